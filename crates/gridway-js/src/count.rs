//! `count(grid, options)`.

use crate::arguments::Arguments;
use crate::call::{Reply, Result, call, json};
use crate::files::hand_over;
use crate::request::Request;
use gridway::jobs::count::{self, Files, Options, Questions};
use gridway::jobs::{Store, Terminal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn count(request: &Request) -> Reply {
    call(request, |given| {
        let mut batch = Vec::new();
        let outcome = count::run(options(given)?, |answer| {
            batch.push(serde_json::to_value(answer)?);
            Ok(())
        })?;
        hand_over(request, outcome.kept)?;
        match outcome.report {
            Some(report) => json(&report),
            None => json(&batch),
        }
    })
}

fn options(mut given: Arguments) -> Result<Options> {
    let options = Options {
        map: given.map()?,
        trip: given.ends()?,
        batch: given.batch()?,
        questions: Questions {
            cheapest: given.switch("cheapest")?,
            modulus: given.whole("mod")?,
            coverage: given.switch("coverage")?,
            sample: given.whole("sample")?,
            seed: given.whole("seed")?,
        },
        files: Files {
            store: Store::Memory,
            share: given.output("share")?,
            picture: given.picture()?,
        },
        terminal: Terminal::default(),
    };
    given.finish()?;
    Ok(options)
}
