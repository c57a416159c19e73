//! `route(grid, options)`.

use crate::arguments::Arguments;
use crate::call::{Reply, Result, call, json};
use crate::files::hand_over;
use crate::request::Request;
use gridway::jobs::route::{self, Files, Options, Spacing};
use gridway::jobs::{Store, Terminal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn route(request: &Request) -> Reply {
    call(request, |given| {
        let mut batch = Vec::new();
        let outcome = route::run(options(given)?, |answer| {
            batch.push(serde_json::to_value(answer)?);
            Ok(())
        })?;
        hand_over(request, outcome.kept)?;
        match outcome.report {
            route::Reply::Trip(report) => json(&report),
            route::Reply::Matrix(matrix) => json(&matrix),
            route::Reply::Batch => json(&batch),
        }
    })
}

fn options(mut given: Arguments) -> Result<Options> {
    let options = Options {
        map: given.map()?,
        trip: given.trip()?,
        batch: given.batch()?,
        spacing: Spacing {
            apart: given.switch("apart")?,
            crossing: given.number("crossing")?,
        },
        matrix: given.sites("matrix")?,
        costs_only: given.switch("costsOnly")?,
        show_kernel: given.switch("showKernel")?,
        files: Files {
            store: Store::Memory,
            field: given.output("field")?,
            field_to: given.output("fieldTo")?,
            directions: given.output("directions")?,
            corridor: given.output("corridor")?,
            profile: given.output("profile")?,
            geojson: given.output("geojson")?,
            wgs84: given.switch("wgs84")?,
            picture: given.picture()?,
        },
        terminal: Terminal::default(),
    };
    given.finish()?;
    Ok(options)
}
