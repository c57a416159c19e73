//! `gridway show`.

use crate::console::Console;
use crate::interrupt;
use crate::options::{Common, Drawing};
use crate::status::Status;
use gridway::Result;
use gridway::jobs::json::Measure;
use gridway::jobs::show::{self, Files, Georeferencing, Options, Report};
use gridway::jobs::words::counted;
use std::io;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway show map.yaml
  gridway show landcover.tif --picture landcover.png";

#[derive(clap::Args)]
pub struct Args {
    /// Any file that gridway reads; `-` is standard input, and several files are one mosaic
    #[arg(required = true)]
    file: Vec<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    pub common: Common,
}

impl Args {
    fn into_options(self) -> Options {
        Options {
            input: self.file.into(),
            reading: self.common.reading(),
            terminal: self.drawing.terminal(&self.common),
            files: Files {
                picture: self.drawing.picture,
            },
        }
    }

    pub fn run(self, console: &Console) -> Result<Status> {
        let json = self.common.json;
        let options = self.into_options();
        interrupt::watch_if_writing(&options.files)?;
        let outcome = show::run(options)?;
        console.draw(outcome.drawing, json)?;
        if json {
            console.print_json(&outcome.report)?;
        } else {
            print_text(&outcome.report, console)?;
        }
        Ok(Status::Answered)
    }
}

fn print_text(report: &Report, console: &Console) -> io::Result<()> {
    console.print(format_args!(
        "{}: {} rows × {} columns of {}",
        report.format, report.rows, report.cols, report.value_type
    ))?;
    for kind in &report.kinds {
        let meaning = kind.meaning.unwrap_or_default();
        let cells = counted(kind.cells, "cell");
        console.print(format_args!("  {:>6}  {meaning:8} {cells}", kind.value))?;
    }
    if report.kinds.is_empty()
        && let Some(range) = report.range
    {
        let [least, most] = range.map(|end| short(end.0));
        console.print(format_args!("values from {least} to {most}"))?;
    }
    let nodata = match report.nodata {
        Some(value) => format!("the value {}", short(value.0)),
        None => "no value is set".into(),
    };
    let missing = counted(report.nodata_cells, "cell");
    console.print(format_args!("no data: {nodata}; {missing}"))?;
    match &report.georeferencing {
        Some(georeferencing) => console.print(place(georeferencing)),
        None => console.print("not georeferenced"),
    }
}

fn place(georeferencing: &Georeferencing) -> String {
    let crs = match georeferencing.epsg {
        Some(code) => format!("EPSG:{code}"),
        None => "no EPSG code".into(),
    };
    let [_, x_per_col, x_per_row, _, y_per_col, y_per_row] = georeferencing.transform;
    let width = short(x_per_col.hypot(y_per_col));
    let height = short(x_per_row.hypot(y_per_row));
    let unit = georeferencing.unit.unwrap_or_default();
    let [west, east, south, north] = georeferencing.bounds.map(short);
    format!(
        "{crs}; cells of {width} × {height} {unit}; \
         x from {west} to {east}, y from {south} to {north}"
    )
}

/// A number as JSON writes it, which keeps a huge one short with an exponent.
fn short(value: f64) -> String {
    match serde_json::to_string(&Measure(value)) {
        Ok(text) if value.is_finite() => text,
        _ => value.to_string(),
    }
}
