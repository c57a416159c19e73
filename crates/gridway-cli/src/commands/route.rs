//! `gridway route`.

use crate::console::{Console, counted, path, rounded};
use crate::failure::{Failure, Outcome};
use crate::files::Files;
use crate::json::{Cells, Number};
use crate::options::{Common, Drawing, Travel};
use gridway::formats::{self, Line, Pair};
use gridway::render::Picture;
use gridway::{Coordinates, Error, ErrorKind, Grid, Query, Route, Router};
use serde::Serialize;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway route maze.txt
  gridway route warehouse.txt --one-way --facing E --turn 3,180=inf
  gridway route map.yaml --xy --from 3,2.8 --to 27,12.8 --clearance 0.3m --turn 5
  gridway route cost.tif --weighted --moves 8 --from 10,20 --to 900,750 --geojson road.geojson";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    travel: Travel,
    /// Pass this cell on the way; repeatable, in order
    #[arg(
        long,
        value_name = "POS",
        allow_hyphen_values = true,
        help_heading = "Trip"
    )]
    via: Vec<Coordinates>,
    /// Write the cheapest cost from the starts to every cell, as .tif, .asc, .npy or .csv
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "queries",
        help_heading = "Results"
    )]
    field: Option<PathBuf>,
    /// Write the route as GeoJSON
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    geojson: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    reachable: bool,
    #[serde(flatten)]
    found: Option<Found<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct Found<'a> {
    cost: Number,
    steps: usize,
    turns: usize,
    waypoints: Cells<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coordinates: Option<Vec<(f64, f64)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length_m: Option<Number>,
}

/// A route, or the reason that there is none.
type Finding = Result<Route, Error>;

/// Sets apart the errors that are not an answer.
fn finding(result: gridway::Result<Route>) -> gridway::Result<Finding> {
    match result {
        Err(error) if error.kind() != ErrorKind::NoRoute => Err(error),
        finding => Ok(finding),
    }
}

fn answer<'a>(finding: &'a Finding, id: Option<&'a str>, grid: &Grid) -> Answer<'a> {
    let found = finding.as_ref().ok().map(|route| Found {
        cost: Number(route.cost()),
        steps: route.steps(),
        turns: route.turns(),
        waypoints: Cells(route.waypoints()),
        coordinates: grid.georef().map(|georef| {
            route
                .waypoints()
                .iter()
                .map(|&pos| georef.centre(pos))
                .collect()
        }),
        length_m: route.length_m(grid).map(rounded).map(Number),
    });
    Answer {
        id,
        reachable: found.is_some(),
        found,
        reason: finding.as_ref().err().map(Error::to_string),
    }
}

fn headline(finding: &Finding, grid: &Grid) -> String {
    match finding {
        Ok(route) => {
            let (steps, turns) = (
                counted(route.steps() as u64, "step"),
                counted(route.turns() as u64, "turn"),
            );
            let length = route
                .length_m(grid)
                .map(|metres| format!(", {metres:.2} m"))
                .unwrap_or_default();
            format!("cost {}, {steps}, {turns}{length}", rounded(route.cost()))
        }
        Err(reason) => format!("no route: {reason}"),
    }
}

impl Args {
    pub fn run(&self, console: &Console) -> Outcome {
        let mut files = self.travel.files()?;
        files.raster("--field", &self.field)?;
        files.bytes("--geojson", &self.geojson)?;
        self.drawing.prepare(&mut files)?;
        let grid = self.travel.grid(&self.common, &files)?;
        let stops = self
            .common
            .positions(&self.via, grid.shape(), grid.georef())?;
        let with_stops = |query| stops.iter().copied().fold(query, Query::via);
        let (pairs, query) = (
            self.travel.pairs(&grid)?,
            with_stops(self.travel.query(&grid, &self.common)?),
        );
        let router = Router::new(&grid, &self.travel.rules())?;
        router.advice().inspect(|advice| console.note(advice));
        match pairs {
            None => self.single(&router, &query, files, console),
            Some(pairs) => {
                let queries: Vec<_> = pairs
                    .iter()
                    .map(|pair| with_stops(self.travel.query_for(pair)))
                    .collect();
                self.batch(&router, &pairs, &queries, files, console)
            }
        }
    }

    fn single(
        &self,
        router: &Router,
        query: &Query,
        mut files: Files,
        console: &Console,
    ) -> Outcome {
        let (finding, grid) = (finding(router.route(query))?, router.grid());
        if let Some(output) = files.get("--field") {
            output.write(&router.field(query)?)?;
        }
        let routes: Vec<_> = finding.iter().map(|route| (None, route.clone())).collect();
        let wanted = self.drawing.is_wanted(grid.shape(), &self.common);
        self.deliver(
            &routes,
            wanted.then(|| headline(&finding, grid)),
            grid,
            files,
            console,
        )?;
        if self.common.json {
            console.print_json(&answer(&finding, None, grid))?;
        } else {
            console.print(headline(&finding, grid))?;
            finding
                .iter()
                .try_for_each(|route| console.print(path(route.waypoints())))?;
            console.print(format!("rules: {}", router.describe_rules()))?;
        }
        finding.map(drop).map_err(|_| Failure::Negative)
    }

    fn batch(
        &self,
        router: &Router,
        pairs: &[Pair],
        queries: &[Query],
        files: Files,
        console: &Console,
    ) -> Outcome {
        let (drawn, mut kept) = (self.drawing.asked_by().is_some(), Vec::new());
        router.route_all(queries, |index, result| {
            let (finding, id) = (finding(result)?, pairs[index].id.as_deref());
            console.print_json(&answer(&finding, id, router.grid()))?;
            kept.extend(
                finding
                    .ok()
                    .filter(|_| drawn || self.geojson.is_some())
                    .map(|route| (id, route)),
            );
            Ok(())
        })?;
        self.deliver(
            &kept,
            drawn.then(|| counted(kept.len() as u64, "route")),
            router.grid(),
            files,
            console,
        )
    }

    /// Writes the files, with a drawing if it has a `title`.
    fn deliver(
        &self,
        routes: &[(Option<&str>, Route)],
        title: Option<String>,
        grid: &Grid,
        mut files: Files,
        console: &Console,
    ) -> Outcome {
        let line = |(id, route): &(Option<&str>, Route)| {
            let line = Line::new(route.waypoints())
                .text("id", *id)
                .number("cost", route.cost());
            let line = line
                .number("steps", route.steps() as f64)
                .number("turns", route.turns() as f64);
            line.number("length_m", route.length_m(grid).map(rounded))
        };
        if let Some(output) = files.get("--geojson") {
            output
                .write_bytes(formats::geojson(routes.iter().map(line), grid.georef()).as_bytes())?;
        }
        let picture = title
            .map(|title| Picture::map(grid).titled(&Drawing::title(&self.travel.file, &title)));
        let picture = picture.map(|map| {
            routes
                .iter()
                .fold(map, |picture, (_, route)| picture.with_route(route))
        });
        self.drawing.finish(picture, files, &self.common, console)
    }
}
