//! `gridway show`.

use crate::console::{Console, counted, rounded};
use crate::failure::Outcome;
use crate::files::Files;
use crate::json::Number;
use crate::options::{Common, Drawing};
use gridway::formats::Description;
use gridway::render::Picture;
use gridway::{Legend, Raster};
use serde_json::{Value, json};
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  gridway show map.yaml
  gridway show landcover.tif --picture landcover.png";

#[derive(clap::Args)]
pub struct Args {
    /// Any file that gridway reads; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    pub common: Common,
}

impl Args {
    pub fn run(&self, console: &Console) -> Outcome {
        let mut files = Files::reading([&self.file])?;
        self.drawing.prepare(&mut files)?;
        let raster = self.common.reader().read(&self.file)?;
        files.protect(&raster)?;
        let (about, drawn) = (
            Description::of(&raster),
            self.drawing.is_wanted(raster.shape(), &self.common),
        );
        let grid = drawn.then(|| Legend::new().grid(&raster).ok());
        let picture = grid.as_ref().map(|grid| {
            grid.as_ref()
                .map_or_else(|| Picture::raster(&raster), Picture::map)
        });
        let picture =
            picture.map(|picture| picture.titled(&Drawing::title(&self.file, about.format)));
        self.drawing.finish(picture, files, &self.common, console)?;
        Ok(if self.common.json {
            console.print_json(&json(&raster, &about))
        } else {
            console.print(text(&raster, &about))
        }?)
    }
}

fn json(raster: &Raster, about: &Description) -> Value {
    let kinds = about
        .kinds
        .iter()
        .map(|(value, meaning, cells)| json!({"value": value, "meaning": meaning, "cells": cells}));
    let georef = raster.georef().map(|georef| {
        json!({"epsg": georef.epsg(), "unit": about.unit, "transform": georef.transform(), "bounds": about.bounds})
    });
    json!({
        "format": about.format,
        "rows": raster.shape().rows,
        "cols": raster.shape().cols,
        "type": about.value_type,
        "kinds": kinds.collect::<Value>(),
        "range": about.range.map(|(least, most)| [Number(least), Number(most)]),
        "nodata": raster.nodata().map(Number),
        "nodata_cells": about.missing,
        "georeferencing": georef,
    })
}

fn text(raster: &Raster, about: &Description) -> String {
    let (shape, short) = (raster.shape(), |value: f64| {
        json!(Number(rounded(value)))
            .to_string()
            .replace("null", &value.to_string())
    });
    let mut lines = vec![format!(
        "{}: {} rows × {} columns of {}",
        about.format, shape.rows, shape.cols, about.value_type
    )];
    for (value, meaning, cells) in &about.kinds {
        lines.push(format!(
            "  {value:>6}  {:8} {}",
            meaning.unwrap_or_default(),
            counted(*cells as u64, "cell")
        ));
    }
    let range = about.range.filter(|_| about.kinds.is_empty());
    lines.extend(
        range.map(|(least, most)| format!("values from {} to {}", short(least), short(most))),
    );
    let nodata = raster.nodata().map_or("no value is set".into(), |value| {
        format!("the value {}", short(value))
    });
    lines.push(format!(
        "no data: {nodata}; {}",
        counted(about.missing as u64, "cell")
    ));
    lines.push(match raster.georef().zip(about.bounds) {
        None => "not georeferenced".into(),
        Some((georef, bounds)) => {
            let ([west, east, south, north], t) = (bounds.map(short), georef.transform());
            let crs = georef.epsg().map_or("no EPSG code".into(), |code| format!("EPSG:{code}"));
            let (wide, tall, unit) = (short(t[1].hypot(t[4])), short(t[2].hypot(t[5])), about.unit.unwrap_or_default());
            format!("{crs}; cells of {wide} × {tall} {unit}; x from {west} to {east}, y from {south} to {north}")
        }
    });
    lines.join("\n")
}
