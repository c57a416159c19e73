//! The map, the trip and the rules, which `route` and `count` share.

use super::Common;
use crate::failure::Outcome;
use crate::files::Files;
use gridway::formats::{self, Pair};
use gridway::{
    Charge, ClassCosts, Coordinates, Distance, Grid, Heading, Headings, Legend, Query, Rules,
    TurnCosts,
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Travel {
    /// The map; `-` is standard input
    pub file: PathBuf,
    #[command(flatten)]
    trip: Trip,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    cells: Cells,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Trip")]
struct Trip {
    /// A start, as ROW,COL from 0; repeatable [default: the S marks, or the top left]
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    from: Vec<Coordinates>,
    /// A goal; repeatable [default: the E and G marks, or the bottom right]
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    to: Vec<Coordinates>,
    /// The heading at the start: N, NE, E, SE, S, SW, W or NW [default: free]
    #[arg(long, value_name = "H")]
    facing: Option<Heading>,
    /// The heading at the goal [default: free]
    #[arg(long, value_name = "H")]
    end_facing: Option<Heading>,
    /// Many pairs, from a Moving AI .scen or a CSV of from_row,from_col,to_row,to_col; prints a JSON line for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Moves and turns", allow_negative_numbers = true)]
struct Moves {
    /// 4, 8, or a list such as E,S,SE [default: 4; for count without --cheapest, the two toward the goal]
    #[arg(long)]
    moves: Option<Headings>,
    /// The cost of a move of length 1 [default: 1; 0 with weights]
    #[arg(long, value_name = "COST")]
    step: Option<f64>,
    /// The cost of turning 90°, or by angle as in 5,180=inf or 45=1,90=7 [default: 0]
    #[arg(long, value_name = "COST")]
    turn: Option<TurnCosts>,
    /// Forbid sharper turns
    #[arg(long, value_name = "DEGREES", default_value_t = 180.0)]
    max_angle: f64,
    /// The fewest moves in each straight run
    #[arg(long, value_name = "N")]
    min_run: Option<u32>,
    /// The most moves in each straight run
    #[arg(long, value_name = "N")]
    max_run: Option<u32>,
    /// --min-run does not bind the first and last run
    #[arg(long)]
    free_ends: bool,
    /// The most turns in a route
    #[arg(long, value_name = "K")]
    max_turns: Option<u32>,
    /// The length of a diagonal move [default: √2]
    #[arg(long, value_name = "LENGTH")]
    diagonal: Option<f64>,
    /// Allow a diagonal move that has a wall beside it
    #[arg(long)]
    cut_corners: bool,
    /// Measure moves in metres on the ground
    #[arg(long)]
    metric: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Cells")]
struct Cells {
    /// Make these characters walls
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// Make these characters open cells
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    open: Vec<String>,
    /// Make these characters no-turn cells
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    straight: Vec<String>,
    /// Read arrows as aisles: any move in or out but one against the arrow
    #[arg(long)]
    one_way: bool,
    /// Keep this far from walls: 3 is cells, 0.3m is metres
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    clearance: Option<Distance>,
    /// An aligned grid whose walls, no-turn cells and arrows lie over the map; repeatable
    #[arg(long, value_name = "FILE")]
    overlay: Vec<PathBuf>,
    /// The numbers are weights; no data, NaN, infinity and # are walls
    #[arg(long)]
    weighted: bool,
    /// The numbers are classes with these weights, as in 11=50,21=1,90=inf
    #[arg(long, value_name = "COSTS", allow_hyphen_values = true)]
    class_costs: Option<ClassCosts>,
    /// A move's weight: that of the cell entered, or the mean of both
    #[arg(long, value_name = "enter|mean", default_value = "enter")]
    charge: Charge,
}

impl Travel {
    pub fn files(&self) -> Outcome<Files> {
        Files::reading(
            [&self.file]
                .into_iter()
                .chain(&self.cells.overlay)
                .chain(&self.trip.queries),
        )
    }

    pub fn grid(&self, common: &Common, files: &Files) -> Outcome<Grid> {
        let Cells {
            wall,
            open,
            straight,
            weighted,
            class_costs,
            overlay,
            ..
        } = &self.cells;
        let legend = Legend::new()
            .wall(&wall.concat())
            .open(&open.concat())
            .straight(&straight.concat())
            .weighted(*weighted);
        let legend = class_costs
            .iter()
            .cloned()
            .fold(legend, Legend::class_costs);
        let raster = common
            .reader()
            .numbers(*weighted || class_costs.is_some())
            .read(&self.file)?;
        files.protect(&raster)?;
        let mut grid = legend.grid(&raster)?;
        for path in overlay {
            let raster = formats::read(path)?;
            files.protect(&raster)?;
            legend.overlay(&mut grid, &raster)?;
        }
        Ok(grid)
    }

    pub fn rules(&self) -> Rules {
        let (given, cells) = (&self.moves, &self.cells);
        let mut rules = Rules::new()
            .max_angle(given.max_angle)
            .free_ends(given.free_ends)
            .cut_corners(given.cut_corners);
        rules = rules
            .metric(given.metric)
            .one_way(cells.one_way)
            .charge(cells.charge);
        rules = given.moves.into_iter().fold(rules, Rules::moves);
        rules = given.step.into_iter().fold(rules, Rules::step);
        rules = given.turn.iter().cloned().fold(rules, Rules::turn);
        rules = given.min_run.into_iter().fold(rules, Rules::min_run);
        rules = given.max_run.into_iter().fold(rules, Rules::max_run);
        rules = given.max_turns.into_iter().fold(rules, Rules::max_turns);
        rules = given.diagonal.into_iter().fold(rules, Rules::diagonal);
        cells.clearance.into_iter().fold(rules, Rules::clearance)
    }

    pub fn query(&self, grid: &Grid, common: &Common) -> Outcome<Query> {
        let place = |given| common.positions(given, grid.shape(), grid.georef());
        let query = Query::new()
            .facing(self.trip.facing)
            .end_facing(self.trip.end_facing);
        let query = place(&self.trip.from)?
            .into_iter()
            .fold(query, Query::start);
        Ok(place(&self.trip.to)?.into_iter().fold(query, Query::goal))
    }

    /// The lines of `--queries`, if it was given.
    pub fn pairs(&self, grid: &Grid) -> Outcome<Option<Vec<Pair>>> {
        Ok(self
            .trip
            .queries
            .as_ref()
            .map(|path| formats::read_pairs(path, grid.shape(), grid.georef()))
            .transpose()?)
    }

    /// A line's own headings come before those of the options.
    pub fn query_for(&self, pair: &Pair) -> Query {
        let query = Query::between(pair.start, pair.goal).facing(pair.facing.or(self.trip.facing));
        query.end_facing(pair.end_facing.or(self.trip.end_facing))
    }
}
