//! `flow(grid, options)`.

use crate::arguments::{Arguments, is_not};
use crate::call::{Reply, Result, call, json};
use crate::files::hand_over;
use crate::grids::{Holds, input};
use crate::request::Request;
use gridway::jobs::flow::{self, ArrowOptions, Files, LayerOptions, Options, PointOptions};
use gridway::jobs::{Input, Store, Terminal};
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn flow(request: &Request) -> Reply {
    call(request, |mut given| {
        let options = Options {
            arrows: arrows(&mut given)?,
            layers: layers(&mut given)?,
            list_loops: given.switch("listLoops")?,
            files: files(&mut given)?,
            view: given.parse("view")?,
            terminal: Terminal::default(),
        };
        given.finish()?;
        let outcome = flow::run(options)?;
        hand_over(request, outcome.kept)?;
        json(&outcome.report)
    })
}

fn arrows(given: &mut Arguments) -> Result<ArrowOptions> {
    Ok(ArrowOptions {
        input: given.main_grid(Holds::Codes)?,
        reading: given.reading()?,
        xy: given.switch("xy")?,
        encoding: given.parse("encoding")?,
        north: given.parse("north")?,
        memory: None,
        dem: given.switch("dem")?,
        sinks: given.point_list("sinks")?,
        closed: given.switch("closed")?,
    })
}

fn layers(given: &mut Arguments) -> Result<LayerOptions> {
    let request = given.request;
    Ok(LayerOptions {
        metric: given.switch("metric")?,
        exclude_self: given.switch("excludeSelf")?,
        weights: given.grid("weights")?,
        min_cells: given.whole("minCells")?,
        min_area: given.parse("minArea")?,
        elevation: given.grid("elevation")?,
        to_encoding: given.parse("toEncoding")?,
        points: PointOptions {
            at: given.positions("at")?,
            lonlat: given.switch("lonlat")?,
            points: given.point_list("points")?,
            snap: given.parse("snap")?,
            skip_bad: given.switch("skipBad")?,
        },
        means: (given.take("mean", |named| means(request, named))?).unwrap_or_default(),
    })
}

fn means(request: &Request, named: Value) -> Result<Vec<(String, Input)>> {
    let Value::Object(named) = named else {
        return Err(is_not(&named, "an object of grids by name"));
    };
    let mut means = Vec::new();
    for (name, grid) in named {
        means.push((name, input(request, grid, Holds::Map)?));
    }
    Ok(means)
}

fn files(given: &mut Arguments) -> Result<Files> {
    Ok(Files {
        store: Store::Memory,
        fate: given.output("fate")?,
        basins: given.output("basins")?,
        accumulation: given.output("accumulation")?,
        distance: given.output("distance")?,
        watershed: given.output("watershed")?,
        streams: given.raster_or_geojson("streams")?,
        subbasins: given.raster_or_geojson("subbasins")?,
        hand: given.output("hand")?,
        directions: given.output("directions")?,
        filled: given.output("filled")?,
        catchments: given.output("catchments")?,
        longest_path: given.output("longestPath")?,
        report: given.output("report")?,
        wgs84: given.switch("wgs84")?,
        recode: given.output("recode")?,
        picture: given.picture()?,
    })
}
