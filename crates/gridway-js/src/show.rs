//! A file's cells, for the page to draw and edit.

use crate::call::{Reply, call, json};
use crate::grids::Holds;
use crate::rasters;
use crate::request::Request;
use gridway::jobs::{Map, Symbols, show};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn show(request: &Request) -> Reply {
    call(request, |mut given| {
        let input = given.main_grid(Holds::Map)?;
        let reading = given.reading()?;
        given.finish()?;
        let raster = show::read(input, reading)?;
        rasters::output(request, "raster", &raster)?;
        json(&show::Report::of(&raster))
    })
}

#[wasm_bindgen]
pub fn map(request: &Request) -> Reply {
    call(request, |mut given| {
        let options = given.map()?;
        given.finish()?;
        let cells = Symbols::of(&Map::read(options)?);
        if let Some(weights) = &cells.weights {
            rasters::output(request, "weights", weights)?;
        }
        json(&cells)
    })
}
