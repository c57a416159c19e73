//! `gridway flow`.

mod points;

use crate::console::{Console, counted, path};
use crate::failure::{Outcome, usage};
use crate::files::{Files, has_extension};
use crate::json;
use crate::options::{Common, Drawing};
use gridway::formats::{self, Line, Reader};
use gridway::render::Picture;
use gridway::{Accumulation, Encoding, End, Flow, Layer, Pos, Shape, Sink};
use points::{Points, Traced};
use serde_json::{Value, json};
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway flow maze.txt --list-loops
  gridway flow d8.tif --accumulation upstream.tif --basins basins.tif
  gridway flow d8.tif --points gauges.csv --snap 500m --metric --watershed catchments.tif
  gridway flow continent.tif --encoding esri --memory 2G --accumulation upstream.tif";

#[derive(clap::Args)]
pub struct Args {
    /// The arrows; `-` is standard input
    file: PathBuf,
    /// auto, letters, esri, whitebox, ldd, grass, taudem, richdem, saga, degrees, or the eight codes of
    /// E,SE,S,SW,W,NW,N,NE
    #[arg(
        long,
        value_name = "NAME",
        default_value = "auto",
        allow_hyphen_values = true
    )]
    encoding: Encoding,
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
    /// What to draw [default: the raster that is written, else fate on a small grid and rivers on a large one]
    #[arg(long, help_heading = "Drawing")]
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
    #[arg(long, requires = "accumulation")]
    exclude_self: bool,
    /// Accumulate this raster's values in place of ones
    #[arg(long, value_name = "FILE", requires = "accumulation")]
    weights: Option<PathBuf>,
    /// The moves to the outlet
    #[arg(long, value_name = "FILE")]
    distance: Option<PathBuf>,
    /// 1, 2, … for the first point that each cell drains through, else 0
    #[arg(long, value_name = "FILE", requires = "some_points")]
    watershed: Option<PathBuf>,
    /// The Strahler order of streams, as a raster or as .geojson lines
    #[arg(long, value_name = "FILE")]
    streams: Option<PathBuf>,
    /// The accumulation at which a stream begins
    #[arg(long, value_name = "N", default_value_t = 1, requires = "streams")]
    min_cells: u64,
    /// The same arrows in the table of --to-encoding
    #[arg(long, value_name = "FILE", requires = "to_encoding")]
    recode: Option<PathBuf>,
    /// The table for --recode
    #[arg(
        long,
        value_name = "NAME",
        requires = "recode",
        allow_hyphen_values = true
    )]
    to_encoding: Option<Encoding>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Fate,
    Basins,
    Rivers,
    Watershed,
}

impl Rasters {
    fn streams_are_lines(&self) -> bool {
        self.streams
            .as_ref()
            .is_some_and(|path| has_extension(path, &["geojson", "json"]))
    }

    fn prepare(&self, files: &mut Files) -> Outcome {
        files.raster("--fate", &self.fate)?;
        files.raster("--basins", &self.basins)?;
        files.raster("--accumulation", &self.accumulation)?;
        files.raster("--distance", &self.distance)?;
        files.raster("--watershed", &self.watershed)?;
        files.raster("--recode", &self.recode)?;
        if self.streams_are_lines() {
            files.bytes("--streams", &self.streams)
        } else {
            files.raster("--streams", &self.streams)
        }
    }
}

impl Args {
    pub fn run(&self, console: &Console) -> Outcome {
        let mut files = Files::reading(
            [&self.file]
                .into_iter()
                .chain(&self.rasters.weights)
                .chain(&self.points.points),
        )?;
        self.rasters.prepare(&mut files)?;
        self.drawing.prepare(&mut files)?;
        let input = self.common.reader().numbers(true).open(&self.file)?;
        let given = self.points.read(&input, &self.common)?;
        let weights = self
            .rasters
            .weights
            .as_ref()
            .map(|path| Reader::new().numbers(true).open(path))
            .transpose()?;
        let limit = if self.memory.is_some() {
            self.memory
        } else {
            Flow::limit_for(&input)?
        };
        let flow = match limit {
            Some(limit) => self
                .refuse_untiled(&mut files)
                .and_then(|()| Ok(Flow::within(input, self.encoding, limit)?))?,
            None => Flow::new(input, self.encoding)?,
        };
        let traced = self.points.trace(&flow, given, self.metric)?;
        let points: Vec<_> = traced.iter().map(|traced| traced.trace.from).collect();
        let loops = self.list_loops.then(|| flow.loops()).transpose()?;
        let sums = Accumulation::new()
            .exclude_self(self.rasters.exclude_self)
            .metric(self.metric);
        self.write(
            &flow,
            &weights.into_iter().fold(sums, Accumulation::weights),
            &points,
            &mut files,
        )?;
        let drawn = limit.is_none() && self.drawing.is_wanted(flow.shape(), &self.common);
        self.drawing.finish(
            drawn.then(|| self.picture(&flow, &points)).transpose()?,
            files,
            &self.common,
            console,
        )?;
        if self.common.json {
            flow.summary()
                .first_loop
                .filter(|_| loops.is_none())
                .inspect(|pos| console.note(&first_loop(*pos)));
            return Ok(console.print_json(&self.json(&flow, &traced, loops.as_deref()))?);
        }
        console.print(summary(&flow, loops.is_some()))?;
        traced.iter().try_for_each(|traced| console.print(traced))?;
        Ok(loops
            .iter()
            .flatten()
            .try_for_each(|cells| console.print(format!("loop: {}", path(cells))))?)
    }

    fn refuse_untiled(&self, files: &mut Files) -> Outcome {
        let whole = [
            self.rasters.streams.as_ref().map(|_| "--streams"),
            self.list_loops.then_some("--list-loops"),
        ];
        if let Some(option) = whole
            .into_iter()
            .flatten()
            .chain(self.drawing.asked_by())
            .next()
        {
            return usage(format!(
                "{option} needs the whole raster in memory, so it cannot be made tile by tile (--memory)"
            ));
        }
        match files.all().find(|(_, output)| !output.is_tiled()) {
            Some((option, _)) => usage(format!(
                "{option} cannot be written as text tile by tile (--memory); use .tif or .npy"
            )),
            None => Ok(()),
        }
    }

    fn write(
        &self,
        flow: &Flow,
        sums: &Accumulation,
        points: &[Pos],
        files: &mut Files,
    ) -> Outcome {
        let Rasters {
            min_cells,
            to_encoding,
            ..
        } = self.rasters;
        let layer = |option: &str| match option {
            "--fate" => Some(Layer::Fate),
            "--basins" => Some(Layer::Basins),
            "--accumulation" => Some(Layer::Accumulation(sums.clone())),
            "--distance" => Some(if self.metric {
                Layer::DistanceMetres
            } else {
                Layer::Distance
            }),
            "--watershed" => Some(Layer::Watershed(points.to_vec())),
            "--streams" if !self.rasters.streams_are_lines() => Some(Layer::Streams(min_cells)),
            "--recode" => to_encoding.map(Layer::Recode),
            _ => None,
        };
        let outputs = files
            .all()
            .filter_map(|(option, output)| Some((layer(option)?, output as &mut dyn Sink)));
        flow.write(&mut outputs.collect::<Vec<_>>())?;
        if let Some(output) = files
            .get("--streams")
            .filter(|_| self.rasters.streams_are_lines())
        {
            let lines = flow
                .streams(min_cells)?
                .into_iter()
                .map(|line| Line::new(line.cells).number("order", f64::from(line.order)));
            output.write_bytes(formats::geojson(lines, flow.georef()).as_bytes())?;
        }
        Ok(())
    }

    fn picture(&self, flow: &Flow, points: &[Pos]) -> gridway::Result<Picture<'static>> {
        let Rasters {
            watershed,
            basins,
            fate,
            accumulation,
            streams,
            ..
        } = &self.rasters;
        let written = [
            (watershed, View::Watershed),
            (basins, View::Basins),
            (fate, View::Fate),
            (accumulation, View::Rivers),
            (streams, View::Rivers),
        ];
        let written = written
            .into_iter()
            .find(|(path, _)| path.is_some())
            .map(|(_, view)| view);
        let by_size = if flow.encoding() == Encoding::Letters || flow.shape().cells() <= 2500 {
            View::Fate
        } else {
            View::Rivers
        };
        let (picture, what) = match self.view.or(written).unwrap_or(by_size) {
            View::Fate => (Picture::fates(flow)?, "where paths end"),
            View::Basins => (Picture::basins(flow, &Layer::Basins)?, "basins"),
            View::Rivers => (Picture::rivers(flow)?, "accumulation"),
            View::Watershed => (
                Picture::basins(flow, &Layer::Watershed(points.to_vec()))?,
                "watersheds",
            ),
        };
        Ok(picture
            .with_points(points)
            .titled(&Drawing::title(&self.file, what)))
    }

    fn json(&self, flow: &Flow, traced: &[Traced], loops: Option<&[Vec<Pos>]>) -> Value {
        let (Shape { rows, cols }, summary) = (flow.shape(), flow.summary());
        let mut answer = json!({
            "rows": rows,
            "cols": cols,
            "encoding": flow.encoding().to_string(),
            "cells": summary.cells,
            "ends": End::ALL.iter().map(|&end| (end.to_string(), summary.ending(end))).collect::<Value>(),
            "outlets": summary.outlets,
            "loops": summary.loops,
            "largest_basin": summary.largest_basin,
        });
        if self.points.are_given() {
            answer["traces"] = traced.iter().map(Traced::json).collect();
        }
        loops.inspect(|loops| answer["loop_cells"] = json::paths(loops));
        answer
    }
}

fn first_loop(pos: Pos) -> String {
    format!("the first loop passes through {pos}; --list-loops gives them all")
}

fn summary(flow: &Flow, loops_are_listed: bool) -> String {
    let summary = flow.summary();
    let width = summary.cells.to_string().len();
    let mut lines = vec![format!(
        "{} raster, read as {}: {} with data",
        flow.shape(),
        flow.encoding(),
        counted(summary.cells, "cell")
    )];
    let ends = End::ALL
        .into_iter()
        .zip(["off the edge", "in a pit", "into no data", "in a loop"]);
    lines.extend(ends.map(|(end, place)| format!("  {:width$} end {place}", summary.ending(end))));
    let (outlets, loops) = (
        counted(summary.outlets, "outlet"),
        counted(summary.loops, "loop"),
    );
    lines.push(format!(
        "{outlets}, {loops}; the largest basin has {}",
        counted(summary.largest_basin, "cell")
    ));
    lines.extend(
        summary
            .first_loop
            .filter(|_| !loops_are_listed)
            .map(first_loop),
    );
    lines.join("\n")
}
