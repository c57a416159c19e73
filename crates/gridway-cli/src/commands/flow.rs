//! `gridway flow`.

use super::path::path;
use crate::console::Console;
use crate::interrupt;
use crate::options::{Common, Drawing};
use crate::status::Status;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway::jobs::Input;
use gridway::jobs::flow::{
    self, ArrowOptions, Files, LayerOptions, Options, PointOptions, Report, Summary, Trace, View,
};
use gridway::jobs::json::Measure;
use gridway::jobs::words::{counted, rounded};
use gridway::{Coordinates, Distance, Encoding, End, North, Result};
use std::io;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway flow maze.txt --list-loops
  gridway flow d8.tif --accumulation upstream.tif --basins basins.tif
  gridway flow d8.tif --points gauges.csv --snap 500m --metric --watershed catchments.tif
  gridway flow continent.tif --encoding esri --memory 2G --accumulation upstream.tif";

#[derive(clap::Args)]
pub struct Args {
    /// The arrows; `-` is standard input, and several files are one mosaic
    #[arg(required = true)]
    file: Vec<PathBuf>,
    /// auto, letters, esri, whitebox, ldd, grass, taudem, richdem, saga, degrees, clockwise, or the
    /// eight codes of E,SE,S,SW,W,NW,N,NE and optionally a pit's [default: auto]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    encoding: Option<Encoding>,
    /// On a south-up raster, whether north is the row above or the way that y grows [default: as
    /// the arrows suggest]
    #[arg(long, value_name = "top|map")]
    north: Option<North>,
    /// Give accumulation in km² and distance in metres
    #[arg(long)]
    metric: bool,
    /// List each loop's cells
    #[arg(long)]
    list_loops: bool,
    /// Stay within this much memory by working tile by tile, as in 256M
    #[arg(long, value_name = "SIZE", value_parser = gridway::parse_size)]
    memory: Option<u64>,
    #[command(flatten)]
    rasters: Rasters,
    #[command(flatten)]
    points: Points,
    #[command(flatten)]
    drawing: Drawing,
    /// What to draw [default: the raster that is written, else fate on a small grid and rivers on
    /// a large one]
    #[arg(long, value_parser = view_by_name(), help_heading = "Drawing")]
    view: Option<View>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rasters, as .tif, .asc, .npy or .csv")]
struct Rasters {
    /// How each path ends: 0 no data, 1 edge, 2 pit, 3 into no data, 4 loop
    #[arg(long, value_name = "FILE")]
    fate: Option<PathBuf>,
    /// Basin ids from 1, in row-major order of their outlets
    #[arg(long, value_name = "FILE")]
    basins: Option<PathBuf>,
    /// The cells that drain through each cell, itself included
    #[arg(long, value_name = "FILE")]
    accumulation: Option<PathBuf>,
    /// Leave the cell itself out of the accumulation, as ArcGIS does
    #[arg(long)]
    exclude_self: bool,
    /// Accumulate this raster's values in place of ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The moves to the outlet
    #[arg(long, value_name = "FILE")]
    distance: Option<PathBuf>,
    /// 1, 2, … for the first point that each cell drains through, else 0
    #[arg(long, value_name = "FILE")]
    watershed: Option<PathBuf>,
    /// The Strahler order of streams, as a raster or as .geojson lines
    #[arg(long, value_name = "FILE")]
    streams: Option<PathBuf>,
    /// The accumulation at which a stream begins [default: 1]
    #[arg(long, value_name = "N")]
    min_cells: Option<u64>,
    /// The same arrows in the table of --to-encoding
    #[arg(long, value_name = "FILE")]
    recode: Option<PathBuf>,
    /// The table for --recode
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    to_encoding: Option<Encoding>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Points")]
struct Points {
    /// Trace this point downstream and measure its catchment; repeatable
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    at: Option<Vec<Coordinates>>,
    /// The same for a CSV of gauges: id, then row,col or x,y or lon,lat, and optionally area_km2
    #[arg(long, value_name = "FILE")]
    points: Option<PathBuf>,
    /// Move each point within R (cells, or 500m) to the best match of its area, else to the
    /// largest accumulation
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    snap: Option<Distance>,
}

/// Gives clap the views' names, for the help and for completions.
fn view_by_name() -> impl TypedValueParser<Value = View> {
    PossibleValuesParser::new(View::NAMES).try_map(|name| name.parse::<View>())
}

impl Args {
    fn into_options(self) -> Options {
        let rasters = self.rasters;
        Options {
            arrows: ArrowOptions {
                input: self.file.into(),
                reading: self.common.reading(),
                xy: self.common.xy,
                encoding: self.encoding,
                north: self.north,
                memory: self.memory,
            },
            layers: LayerOptions {
                metric: self.metric,
                exclude_self: rasters.exclude_self,
                weights: rasters.weights.map(Input::from),
                min_cells: rasters.min_cells,
                to_encoding: rasters.to_encoding,
                points: PointOptions {
                    lonlat: self.common.lonlat,
                    at: self.points.at,
                    points: self.points.points,
                    snap: self.points.snap,
                },
            },
            list_loops: self.list_loops,
            view: self.view,
            terminal: self.drawing.terminal(&self.common),
            files: Files {
                wgs84: self.common.wgs84,
                fate: rasters.fate,
                basins: rasters.basins,
                accumulation: rasters.accumulation,
                distance: rasters.distance,
                watershed: rasters.watershed,
                streams: rasters.streams,
                recode: rasters.recode,
                picture: self.drawing.picture,
            },
        }
    }

    pub fn run(self, console: &Console) -> Result<Status> {
        let json = self.common.json;
        let options = self.into_options();
        interrupt::watch_if_writing(&options.files)?;
        let outcome = flow::run(options)?;
        console.draw(outcome.drawing, json)?;
        if json {
            if let Some(hint) = loop_hint(&outcome.report) {
                console.note(&hint);
            }
            console.print_json(&outcome.report)?;
        } else {
            print_text(&outcome.report, console)?;
        }
        Ok(Status::Answered)
    }
}

/// Where to find a loop, if there are any and they are not listed.
fn loop_hint(report: &Report) -> Option<String> {
    if report.loop_cells.is_some() {
        return None;
    }
    let pos = report.summary.first_loop?;
    Some(format!(
        "the first loop passes through {pos}; --list-loops gives them all"
    ))
}

fn print_text(report: &Report, console: &Console) -> io::Result<()> {
    print_summary(&report.summary, console)?;
    if let Some(hint) = loop_hint(report) {
        console.print(hint)?;
    }
    for trace in report.traces.iter().flatten() {
        console.print(trace_line(trace))?;
    }
    for cells in report.loop_cells.iter().flatten() {
        console.print(format_args!("loop: {}", path(cells)))?;
    }
    Ok(())
}

fn print_summary(summary: &Summary, console: &Console) -> io::Result<()> {
    console.print(format_args!(
        "{}×{} raster, read as {}: {} with data",
        summary.rows,
        summary.cols,
        summary.encoding,
        counted(summary.cells, "cell")
    ))?;
    let width = summary.cells.to_string().len();
    let ends = [
        (summary.ends.edge, "off the edge"),
        (summary.ends.pit, "in a pit"),
        (summary.ends.nodata, "into no data"),
        (summary.ends.in_loop, "in a loop"),
    ];
    for (cells, place) in ends {
        console.print(format_args!("  {cells:width$} end {place}"))?;
    }
    console.print(format_args!(
        "{}, {}; the largest basin has {}",
        counted(summary.outlets, "outlet"),
        counted(summary.loops, "loop"),
        counted(summary.largest_basin, "cell")
    ))
}

fn trace_line(trace: &Trace<Measure>) -> String {
    let mut line = match &trace.id {
        Some(id) => format!("{} at {}", id.escape_debug(), trace.from),
        None => trace.from.to_string(),
    };
    if trace.was_snapped
        && let Some(Measure(distance)) = trace.snap_distance
    {
        line += &format!(" (moved {:.1})", rounded(distance));
    }
    line += &format!(": {} upstream", counted(trace.upstream, "cell"));
    if let Some(Measure(area)) = trace.upstream_km2 {
        line += &format!(" ({:.2} km²)", rounded(area));
    }
    if trace.touches_edge {
        line += ", perhaps cut off by the border";
    }
    let end = match trace.end {
        End::Edge => "the edge",
        End::Pit => "a pit",
        End::Loop => "a loop",
        _ => "no data",
    };
    let steps = counted(trace.steps, "step");
    line += &format!("; {steps} to {end} at {}", trace.last);
    if let Some(next) = &trace.next {
        line += &format!("; next is {}", next.escape_debug());
    }
    line
}
