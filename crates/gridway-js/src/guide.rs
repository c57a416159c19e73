//! What `router.guide(goal)` returns.

use crate::arguments::{Arguments, position, required};
use crate::call::{Reply, Result, call, json};
use crate::rasters;
use crate::request::Request;
use gridway::Coordinates;
use gridway::jobs::route::Guide;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct NativeGuide(Guide);

impl NativeGuide {
    pub fn new(guide: Guide) -> Self {
        Self(guide)
    }
}

fn cell(given: &mut Arguments) -> Result<Coordinates> {
    required(given.take("at", |at| position(&at))?, "at")
}

#[wasm_bindgen]
impl NativeGuide {
    pub fn cost(&self, request: &Request) -> Reply {
        call(request, |mut given| {
            json(&self.0.cost(cell(&mut given)?, given.parse("facing")?)?)
        })
    }

    pub fn next(&self, request: &Request) -> Reply {
        call(request, |mut given| {
            let heading = self.0.next(cell(&mut given)?, given.parse("facing")?)?;
            json(&heading.map(|heading| heading.to_string()))
        })
    }

    pub fn costs(&self, request: &Request) -> Reply {
        call(request, |mut given| {
            rasters::output(request, "raster", &self.0.costs(given.parse("facing")?)?)?;
            Ok("{}".into())
        })
    }

    pub fn directions(&self, request: &Request) -> Reply {
        call(request, |_| {
            rasters::output(request, "raster", &self.0.directions()?)?;
            Ok("{}".into())
        })
    }
}
