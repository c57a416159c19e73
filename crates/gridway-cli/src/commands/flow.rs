//! `gridway flow`.

use super::path::path;
use crate::console::Console;
use crate::interrupt;
use crate::options::{Common, Drawing};
use crate::status::Status;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway::jobs::flow::{
    self, ArrowOptions, Files, LayerOptions, Options, PointOptions, Report, Summary, Trace, View,
};
use gridway::jobs::json::Measure;
use gridway::jobs::words::{counted, rounded};
use gridway::jobs::{Input, PointList, Store};
use gridway::{Coordinates, Distance, Encoding, End, North, Result, Threshold};
use std::io;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway flow maze.txt --list-loops
  gridway flow d8.tif --accumulation upstream.tif --basins basins.tif
  gridway flow dem.tif --dem --points gauges.csv --snap 500m --catchments catchments.geojson
  gridway flow dem.tif --dem --min-area 10km2 --streams rivers.geojson --hand hand.tif
  gridway flow continent.tif --encoding esri --memory 2G --accumulation upstream.tif";

#[derive(clap::Args)]
pub struct Args {
    /// The arrows, or with --dem the heights; `-` is standard input, and several files are one mosaic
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
    heights: Heights,
    #[command(flatten)]
    rasters: Rasters,
    #[command(flatten)]
    streams: Streams,
    #[command(flatten)]
    points: Points,
    #[command(flatten)]
    drawing: Drawing,
    /// What to draw [default: watershed if there are points, else the raster that is written, else
    /// fate for a few arrows and otherwise rivers]
    #[arg(long, value_parser = view_by_name(), help_heading = "Drawing")]
    view: Option<View>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Heights")]
struct Heights {
    /// The values are heights: fill their hollows, and derive the arrows
    #[arg(long)]
    dem: bool,
    /// Write those arrows, in ESRI codes or the table of --to-encoding
    #[arg(long, value_name = "FILE")]
    directions: Option<PathBuf>,
    /// Write the filled heights
    #[arg(long, value_name = "FILE")]
    filled: Option<PathBuf>,
    /// Keep these points as pits; a list as for --points
    #[arg(long, value_name = "FILE")]
    sinks: Option<PathBuf>,
    /// Make the sinks the only outlets, as for heights clipped to their basin
    #[arg(long)]
    closed: bool,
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
    /// The same arrows in the table of --to-encoding
    #[arg(long, value_name = "FILE")]
    recode: Option<PathBuf>,
    /// The table for --recode and --directions
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    to_encoding: Option<Encoding>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Streams")]
struct Streams {
    /// Their Strahler order as a raster, or their links as .geojson lines
    #[arg(long, value_name = "FILE")]
    streams: Option<PathBuf>,
    /// The first link that each cell drains into, as a raster or as .geojson polygons
    #[arg(long, value_name = "FILE")]
    subbasins: Option<PathBuf>,
    /// Each cell's height above the first stream cell on its path
    #[arg(long, value_name = "FILE")]
    hand: Option<PathBuf>,
    /// The heights for --hand [default: the filled heights of --dem]
    #[arg(long, value_name = "FILE")]
    elevation: Option<PathBuf>,
    /// The accumulation at which a stream begins [default: 1]
    #[arg(long, value_name = "N")]
    min_cells: Option<u64>,
    /// The same as an area, as in 10km2 or 50ha
    #[arg(long, value_name = "AREA", allow_hyphen_values = true)]
    min_area: Option<Threshold>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Points and catchments")]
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
    /// Go on without any point that is off the raster or on no data
    #[arg(long)]
    skip_bad: bool,
    /// Average a raster on any grid over each catchment; repeatable
    #[arg(long, value_name = "NAME=FILE", value_parser = named_file)]
    mean: Vec<(String, PathBuf)>,
    /// GeoJSON polygons of each point's whole catchment, or with no points of each basin
    #[arg(long, value_name = "FILE")]
    catchments: Option<PathBuf>,
    /// GeoJSON lines of the longest flow path into each point
    #[arg(long, value_name = "FILE")]
    longest_path: Option<PathBuf>,
    /// A CSV with each point's own columns, and what was found of it
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

fn named_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    match text.split_once('=') {
        Some((name, file)) if !file.is_empty() => Ok((name.to_owned(), file.into())),
        _ => Err("give a name and a file, as in rain=rain.tif"),
    }
}

/// Gives clap the views' names, for the help and for completions.
fn view_by_name() -> impl TypedValueParser<Value = View> {
    PossibleValuesParser::new(View::NAMES).try_map(|name| name.parse::<View>())
}

impl Args {
    fn into_options(self) -> Options {
        let rasters = self.rasters;
        let means = self.points.mean.into_iter();
        Options {
            arrows: ArrowOptions {
                input: self.file.into(),
                reading: self.common.reading(),
                xy: self.common.xy,
                encoding: self.encoding,
                north: self.north,
                memory: self.memory,
                dem: self.heights.dem,
                sinks: self.heights.sinks.map(PointList::from),
                closed: self.heights.closed,
            },
            layers: LayerOptions {
                metric: self.metric,
                exclude_self: rasters.exclude_self,
                weights: rasters.weights.map(Input::from),
                min_cells: self.streams.min_cells,
                min_area: self.streams.min_area,
                elevation: self.streams.elevation.map(Input::from),
                means: means.map(|(name, file)| (name, file.into())).collect(),
                to_encoding: rasters.to_encoding,
                points: PointOptions {
                    lonlat: self.common.lonlat,
                    at: self.points.at,
                    points: self.points.points.map(PointList::from),
                    skip_bad: self.points.skip_bad,
                    snap: self.points.snap,
                },
            },
            list_loops: self.list_loops,
            view: self.view,
            terminal: self.drawing.terminal(&self.common),
            files: Files {
                store: Store::Disk,
                wgs84: self.common.wgs84,
                fate: rasters.fate,
                basins: rasters.basins,
                accumulation: rasters.accumulation,
                distance: rasters.distance,
                watershed: rasters.watershed,
                streams: self.streams.streams,
                subbasins: self.streams.subbasins,
                hand: self.streams.hand,
                directions: self.heights.directions,
                filled: self.heights.filled,
                catchments: self.points.catchments,
                longest_path: self.points.longest_path,
                report: self.points.report,
                recode: rasters.recode,
                picture: self.drawing.picture,
            },
        }
    }

    pub fn run(self, console: &Console) -> Result<Status> {
        let json = self.common.json;
        let is_dem = self.heights.dem;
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
            print_text(&outcome.report, is_dem, console)?;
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

fn print_text(report: &Report, is_dem: bool, console: &Console) -> io::Result<()> {
    print_summary(&report.summary, is_dem, console)?;
    if let Some(hint) = loop_hint(report) {
        console.print(hint)?;
    }
    for trace in report.traces.iter().flatten() {
        console.print(trace_line(trace))?;
    }
    for point in report.skipped.iter().flatten() {
        let id = point.id.escape_debug();
        console.print(format_args!("{id}: skipped ({})", point.status))?;
    }
    for cells in report.loop_cells.iter().flatten() {
        console.print(format_args!("loop: {}", path(cells)))?;
    }
    Ok(())
}

fn print_summary(summary: &Summary, is_dem: bool, console: &Console) -> io::Result<()> {
    let reading = if is_dem {
        "heights".to_owned()
    } else {
        summary.encoding.to_string()
    };
    console.print(format_args!(
        "{}×{} raster, read as {reading}: {} with data",
        summary.rows,
        summary.cols,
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
    for (name, mean) in trace.means.iter().flat_map(|means| &means.0) {
        let name = name.escape_debug();
        match mean {
            Some(Measure(mean)) => line += &format!("; mean {name} {}", rounded(*mean)),
            None => line += &format!("; no mean {name}"),
        }
    }
    line
}
