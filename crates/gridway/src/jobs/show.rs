//! The `show` job: how a file is understood.

use super::drawing::{Medium, Outcome, Terminal};
use super::input::{Holds, Input, Inputs, Reading};
use super::json::Number;
use super::kept::Store;
use super::outputs::Outputs;
use crate::error::Result;
use crate::formats::Description;
use crate::grid::{Legend, Raster};
use crate::render::Picture;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;

/// Everything that `show` takes.
#[derive(Debug)]
pub struct Options {
    pub input: Input,
    pub reading: Reading,
    pub files: Files,
    pub terminal: Terminal,
}

/// The files that `show` can write.
#[derive(Debug, Default, PartialEq)]
pub struct Files {
    pub picture: Option<PathBuf>,
}

/// What a file holds; [`Description`] explains the fields.
#[derive(Debug, Serialize)]
pub struct Report {
    pub format: &'static str,
    pub rows: usize,
    pub cols: usize,
    #[serde(rename = "type")]
    pub value_type: String,
    pub kinds: Vec<Kind>,
    pub range: Option<[Number; 2]>,
    pub nodata: Option<Number>,
    pub nodata_cells: usize,
    pub georeferencing: Option<Georeferencing>,
}

/// One distinct value, and what it means on a plain map.
#[derive(Debug, Serialize)]
pub struct Kind {
    pub value: String,
    pub meaning: Option<&'static str>,
    pub cells: usize,
}

/// Where a raster lies.
#[derive(Debug, Serialize)]
pub struct Georeferencing {
    pub epsg: Option<u32>,
    pub unit: Option<&'static str>,
    /// In GDAL's order.
    pub transform: [f64; 6],
    /// The least and greatest x, then the least and greatest y.
    pub bounds: [f64; 4],
}

impl Report {
    /// What this raster holds.
    pub fn of(raster: &Raster) -> Self {
        let about = Description::of(raster);
        let kinds = about.kinds.into_iter().map(|(value, meaning, cells)| Kind {
            value,
            meaning,
            cells,
        });
        let place = raster.georef().zip(about.bounds);
        Self {
            format: about.format,
            rows: raster.shape().rows,
            cols: raster.shape().cols,
            value_type: about.value_type,
            kinds: kinds.collect(),
            range: about
                .range
                .map(|(least, most)| [Number(least), Number(most)]),
            nodata: raster.nodata().map(Number),
            nodata_cells: about.missing,
            georeferencing: place.map(|(georef, bounds)| Georeferencing {
                epsg: georef.epsg(),
                unit: about.unit,
                transform: georef.transform(),
                bounds,
            }),
        }
    }
}

/// The values of a file, read as [`run`] reads them.
pub fn read(input: Input, reading: Reading) -> Result<Arc<Raster>> {
    Inputs::default().read(input, reading, Holds::Symbols)
}

/// Runs the job.
pub fn run(options: Options) -> Result<Outcome<Report>> {
    let mut outputs = Outputs::<Medium>::new(Store::Disk);
    outputs.picture(options.files.picture.as_deref(), |medium| medium)?;
    let mut inputs = Inputs::of(&options.input);
    let raster = inputs.read(options.input, options.reading, Holds::Symbols)?;
    outputs.refuse_replacing(&inputs)?;

    let report = Report::of(&raster);
    let is_drawn = options.terminal.shows(raster.shape());
    let mut drawing = None;
    if is_drawn || !outputs.is_empty() {
        // What can be read as a map is drawn as one.
        let grid = Legend::new().grid(&raster);
        let picture = match &grid {
            Ok(grid) => Picture::map(grid),
            Err(_) => Picture::raster(&raster),
        };
        let picture = picture.titled(&inputs.title(report.format));
        for (medium, output) in outputs.iter_mut() {
            output.write_bytes(&medium.render(&picture)?)?;
        }
        drawing = is_drawn.then(|| options.terminal.text(&picture));
    }
    let kept = outputs.finish(&inputs)?;
    Ok(Outcome {
        report,
        drawing,
        kept,
    })
}
