//! `gridway route`.

use super::path::path;
use crate::console::Console;
use crate::interrupt;
use crate::options::{Common, Drawing, Travel};
use crate::status::Status;
use gridway::jobs::route::{self, Files, Options, Report};
use gridway::{Coordinates, Result};
use std::io;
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
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    field: Option<PathBuf>,
    /// Write the route as GeoJSON
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    geojson: Option<PathBuf>,
    /// With --queries, print each cost and no route, which is quicker
    #[arg(long, help_heading = "Results")]
    costs_only: bool,
    /// Name the search that found each route; the names are for diagnosis, and may change
    #[arg(long, help_heading = "Results")]
    show_kernel: bool,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    pub common: Common,
}

impl Args {
    fn into_options(self) -> Options {
        Options {
            trip: self.travel.trip(self.via, &self.common),
            batch: self.travel.batch(),
            costs_only: self.costs_only,
            show_kernel: self.show_kernel,
            map: self.travel.into_map(&self.common),
            terminal: self.drawing.terminal(&self.common),
            files: Files {
                field: self.field,
                geojson: self.geojson,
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
        let Some(report) = outcome.report else {
            return Ok(Status::Answered);
        };
        if json {
            console.print_json(&report)?;
        } else {
            print_text(&report, console)?;
        }
        if report.answer.reachable {
            Ok(Status::Answered)
        } else {
            Ok(Status::Negative)
        }
    }
}

fn print_text(report: &Report, console: &Console) -> io::Result<()> {
    console.print(report.answer.headline())?;
    if let Some(route) = &report.answer.route {
        console.print(path(&route.waypoints))?;
    }
    if let Some(kernel) = report.answer.kernel {
        console.print(format_args!("kernel: {kernel}"))?;
    }
    console.print(format_args!("rules: {}", report.rules))
}
