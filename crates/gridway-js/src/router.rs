//! `new Router(grid, options)` and its methods.

use crate::arguments::required;
use crate::call::{Reply, call, json};
use crate::guide::NativeGuide;
use crate::request::Request;
use gridway::jobs::json::{Cells, Number};
use gridway::jobs::route::Prepared;
use gridway::jobs::{Map, TripOptions};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct NativeRouter(Prepared);

#[derive(Serialize)]
struct Range {
    cells: Cells,
    costs: Vec<Number>,
}

#[wasm_bindgen]
impl NativeRouter {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &Request) -> Result<Self, JsError> {
        call(request, |mut given| {
            let map = given.map()?;
            given.finish()?;
            Ok(Self(Prepared::new(Map::read(map)?)?))
        })
    }

    pub fn route(&self, request: &Request) -> Reply {
        call(request, |mut given| {
            let trip = given.trip()?;
            let explain = given.switch("explain")?;
            given.finish()?;
            json(&self.0.answer(&trip, explain)?)
        })
    }

    pub fn set(&mut self, request: &Request) -> Reply {
        call(request, |mut given| {
            let at = required(given.positions("at")?, "at")?;
            let kind = required(given.parse("kind")?, "kind")?;
            let weight = given.number("weight")?;
            let lonlat = given.switch("lonlat")?;
            given.finish()?;
            self.0.set(&at, lonlat, kind, weight)?;
            json(&())
        })
    }

    pub fn guide(&self, request: &Request) -> Result<NativeGuide, JsError> {
        call(request, |mut given| {
            let trip = TripOptions {
                to: given.end("to")?,
                end_facing: given.parse("endFacing")?,
                max_cost: given.number("maxCost")?,
                lonlat: given.switch("lonlat")?,
                ..TripOptions::default()
            };
            given.finish()?;
            Ok(NativeGuide::new(self.0.guide(&trip)?))
        })
    }

    pub fn within(&self, request: &Request) -> Reply {
        call(request, |mut given| {
            let trip = TripOptions {
                from: given.end("from")?,
                facing: given.parse("facing")?,
                max_cost: Some(required(given.number("maxCost")?, "maxCost")?),
                lonlat: given.switch("lonlat")?,
                ..TripOptions::default()
            };
            given.finish()?;
            let reached = self.0.within(&trip)?;
            json(&Range {
                cells: Cells(reached.iter().map(|&(pos, _)| pos).collect()),
                costs: reached.iter().map(|&(_, cost)| Number(cost)).collect(),
            })
        })
    }

    pub fn matrix(&self, request: &Request) -> Reply {
        call(request, |mut given| {
            let sites = required(given.sites("sites")?, "sites")?;
            let lonlat = given.switch("lonlat")?;
            let max_cost = given.number("maxCost")?;
            given.finish()?;
            json(&self.0.matrix(&sites, lonlat, max_cost)?)
        })
    }

    pub fn prepare(&self, request: &Request) -> Reply {
        call(request, |_| {
            self.0.prepare()?;
            json(&())
        })
    }
}
