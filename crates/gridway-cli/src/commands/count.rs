//! `gridway count`.

use super::path::path;
use crate::console::Console;
use crate::interrupt;
use crate::options::{Common, Drawing, Travel};
use crate::status::Status;
use gridway::Result;
use gridway::jobs::Store;
use gridway::jobs::count::{self, Files, Options, Questions, Report};
use gridway::jobs::words::counted;
use std::io;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway count town.txt
  gridway count grid.json --mod 1000000007
  gridway count town.txt --cheapest --turn 2 --coverage --sample 3
  gridway count town.txt --cheapest --queries trips.csv --share footfall.csv --picture map.png";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    travel: Travel,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
struct Results {
    /// Count modulo M, from 1 to 2^63 - 1
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true)]
    modulus: Option<u64>,
    /// Count only the cheapest routes; moves may then lead back
    #[arg(long)]
    cheapest: bool,
    /// Also count the cells that some route visits
    #[arg(long)]
    coverage: bool,
    /// Write each cell's visits per route, as .tif, .asc, .npy or .csv; with --queries, their
    /// weighted sum
    #[arg(long, value_name = "FILE")]
    share: Option<PathBuf>,
    /// Also give N routes, each equally likely
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// The seed of --sample [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Args {
    fn into_options(self) -> Options {
        Options {
            trip: self.travel.trip(&self.common),
            batch: self.travel.batch(),
            map: self.travel.into_map(&self.common),
            questions: Questions {
                cheapest: self.results.cheapest,
                modulus: self.results.modulus,
                coverage: self.results.coverage,
                sample: self.results.sample,
                seed: self.results.seed,
            },
            terminal: self.drawing.terminal(&self.common),
            files: Files {
                store: Store::Disk,
                share: self.results.share,
                picture: self.drawing.picture,
            },
        }
    }

    pub fn run(self, console: &Console) -> Result<Status> {
        let json = self.common.json;
        let options = self.into_options();
        interrupt::watch_if_writing(&options.files)?;
        let outcome = count::run(options, |answer| console.print_json(answer))?;
        console.draw(outcome.drawing, json)?;
        match outcome.report {
            Some(report) if json => console.print_json(&report)?,
            Some(report) => print_text(&report, console)?,
            None => {}
        }
        Ok(Status::Answered)
    }
}

fn print_text(report: &Report, console: &Console) -> io::Result<()> {
    console.print(report.answer.headline())?;
    if let Some(cells) = report.answer.cells_on_routes {
        console.print(format_args!("{} on routes", counted(cells, "cell")))?;
    }
    for sample in report.answer.samples.iter().flatten() {
        console.print(format_args!("sample: {}", path(sample)))?;
    }
    console.print(format_args!("rules: {}", report.rules))
}
