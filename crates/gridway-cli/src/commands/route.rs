//! `gridway route`.

use super::path::path;
use crate::console::Console;
use crate::interrupt;
use crate::options::{Common, Drawing, Travel};
use crate::status::Status;
use gridway::jobs::route::{self, Details, Files, Matrix, Options, Reply, Report, Spacing};
use gridway::jobs::words::rounded;
use gridway::jobs::{Sites, Store, TripOptions};
use gridway::{Coordinates, Result};
use std::io;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway route board.txt
  gridway route warehouse.txt --one-way --facing E --turn 3,180=inf
  gridway route warehouse.txt --stops picks.csv --any-order --turn 3
  gridway route map.yaml --xy --from 3,2.8 --to 27,12.8 --clearance 0.3m --turn 5
  gridway route cost.tif --weighted --moves 8 --from 10,20 --to 900,750 --geojson road.geojson
  gridway route dem.tif --dem --moves 8 --metric --max-grade 10 --profile road.csv
  gridway route circuit.txt --queries nets.csv --apart --crossing 30 --turn 5 --picture board.png";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    travel: Travel,
    #[command(flatten)]
    reach: Reach,
    #[command(flatten)]
    sites: SiteLists,
    #[command(flatten)]
    wires: Wires,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Trip")]
struct Reach {
    /// A dearer route is no route, and a field ends there
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// If no goal can be reached, go to the cell nearest to one
    #[arg(long)]
    nearest: bool,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Stops and sites (a FILE has row,col or x,y, and may have id and facing)"
)]
struct SiteLists {
    /// Pass this cell on the way; repeatable, in order
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    via: Vec<Coordinates>,
    /// Pass these sites on the way, in place of --via
    #[arg(long, value_name = "FILE")]
    stops: Option<PathBuf>,
    /// Pass the stops in the cheapest order
    #[arg(long)]
    any_order: bool,
    /// Print the cost from each site to each, as CSV, in place of a route
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Routes that keep apart (a search, and not a proof)")]
struct Wires {
    /// With --queries, no two routes share a cell
    #[arg(long)]
    apart: bool,
    /// Let them cross at right angles, at this cost in the search
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    crossing: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Results (a raster is .tif, .asc, .npy or .csv)")]
struct Results {
    /// Write the cheapest cost from the starts to every cell
    #[arg(long, value_name = "FILE")]
    field: Option<PathBuf>,
    /// Write the cheapest cost from every cell to the goals
    #[arg(long, value_name = "FILE")]
    field_to: Option<PathBuf>,
    /// Write each cell's first move toward the goals, in ESRI codes
    #[arg(long, value_name = "FILE")]
    directions: Option<PathBuf>,
    /// Write the cost of the cheapest route through each cell
    #[arg(long, value_name = "FILE")]
    corridor: Option<PathBuf>,
    /// Write the route's distances, heights and grades as CSV
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Write the route as GeoJSON
    #[arg(long, value_name = "FILE")]
    geojson: Option<PathBuf>,
    /// With --queries, print each cost and no route, which is quicker
    #[arg(long)]
    costs_only: bool,
    /// Name the search that found each route; the names may change
    #[arg(long)]
    show_kernel: bool,
}

fn listed(path: PathBuf) -> Sites {
    Sites::List(path.into())
}

fn given(positions: Vec<Coordinates>) -> Option<Sites> {
    let sites: Vec<_> = positions.into_iter().map(|at| (at, None)).collect();
    (!sites.is_empty()).then_some(Sites::Given(sites))
}

impl Args {
    fn into_options(self) -> Options {
        Options {
            trip: TripOptions {
                via: given(self.sites.via),
                stops: self.sites.stops.map(listed),
                any_order: self.sites.any_order,
                nearest: self.reach.nearest,
                max_cost: self.reach.max_cost,
                ..self.travel.trip(&self.common)
            },
            batch: self.travel.batch(),
            spacing: Spacing {
                apart: self.wires.apart,
                crossing: self.wires.crossing,
            },
            matrix: self.sites.matrix.map(listed),
            costs_only: self.results.costs_only,
            show_kernel: self.results.show_kernel,
            map: self.travel.into_map(&self.common),
            terminal: self.drawing.terminal(&self.common),
            files: Files {
                store: Store::Disk,
                field: self.results.field,
                field_to: self.results.field_to,
                directions: self.results.directions,
                corridor: self.results.corridor,
                profile: self.results.profile,
                geojson: self.results.geojson,
                wgs84: self.common.wgs84,
                picture: self.drawing.picture,
            },
        }
    }

    pub fn run(self, console: &Console) -> Result<Status> {
        let json = self.common.json;
        let options = self.into_options();
        interrupt::watch_if_writing(&options.files)?;
        let outcome = route::run(options, |answer| console.print_json(answer))?;
        console.draw(outcome.drawing, json)?;
        match &outcome.report {
            Reply::Trip(report) if json => console.print_json(report)?,
            Reply::Trip(report) => print_text(report, console)?,
            Reply::Matrix(matrix) if json => console.print_json(matrix)?,
            Reply::Matrix(matrix) => print_csv(matrix, console)?,
            Reply::Batch => {}
        }
        match outcome.report {
            Reply::Trip(report) if !report.answer.reachable => Ok(Status::Negative),
            _ => Ok(Status::Answered),
        }
    }
}

fn print_csv(matrix: &Matrix, console: &Console) -> io::Result<()> {
    for line in matrix.csv_lines() {
        console.print(line)?;
    }
    Ok(())
}

fn print_text(report: &Report, console: &Console) -> io::Result<()> {
    console.print(report.answer.headline())?;
    if let Some(route) = &report.answer.route {
        console.print(path(&route.waypoints))?;
        if let Some(climb) = &route.climb {
            console.print(climb.describe())?;
        }
        print_stops(route, &report.stop_ids, console)?;
    }
    if let Some(kernel) = report.answer.kernel {
        console.print(format_args!("kernel: {kernel}"))?;
    }
    console.print(format_args!("rules: {}", report.rules))
}

fn print_stops(route: &Details, ids: &[String], console: &Console) -> io::Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    if let Some(order) = &route.order {
        // An id could otherwise break the line, or move the cursor.
        let shown = |&stop: &usize| ids[stop].replace(char::is_control, " ");
        let names: Vec<_> = order.iter().map(shown).collect();
        let proof = if route.optimal == Some(true) {
            "proven the cheapest"
        } else {
            "not proven the cheapest"
        };
        console.print(format_args!("order: {} ({proof})", names.join(" → ")))?;
    }
    let costs = route.leg_costs.iter();
    let costs: Vec<_> = costs.map(|cost| rounded(cost.0).to_string()).collect();
    console.print(format_args!("legs: {}", costs.join(" + ")))
}
