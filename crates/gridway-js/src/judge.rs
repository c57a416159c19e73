//! `judge(problem, input)`, and the page's check of a solution.

use crate::arguments::{Arguments, required};
use crate::call::{Reply, Result, call, json};
use crate::grids::Holds;
use crate::request::Request;
use gridway::jobs::judge;
use gridway::judge::{Problem, Run};
use serde::Deserialize;
use std::io;
use std::time::Duration;
use wasm_bindgen::prelude::*;

fn problem(given: &mut Arguments) -> Result<Problem> {
    required(given.parse("problem")?, "problem")
}

#[wasm_bindgen]
pub fn judge(request: &Request) -> Reply {
    call(request, |mut given| {
        let problem = problem(&mut given)?;
        let input = given.main_grid(Holds::Map)?;
        let reading = given.reading()?;
        let explain = given.switch("explain")?;
        given.finish()?;
        let answered = judge::answer(problem, input, reading, explain)?;
        if explain {
            json(&answered)
        } else {
            json(&answered.answer.to_string())
        }
    })
}

#[wasm_bindgen]
pub fn generate(request: &Request) -> Reply {
    call(request, |mut given| {
        let problem = problem(&mut given)?;
        let kind = required(given.parse("kind")?, "kind")?;
        let seed = given.whole("seed")?;
        let size = given.parse("size")?;
        given.finish()?;
        json(&judge::generate(problem, kind, seed, size)?)
    })
}

/// What a solution did with one input.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Attempt {
    Printed(String),
    Crashed(String),
}

#[wasm_bindgen]
pub fn check(request: &Request) -> Reply {
    call(request, |mut given| {
        let problem = problem(&mut given)?;
        let seed = given.whole("seed")?;
        given.finish()?;
        // Nothing can stop a function from inside its own thread, so the caller keeps the time.
        let checked = judge::check(problem, seed, Duration::MAX, |board| {
            let attempt = serde_json::from_str(&request.solve(&board.to_string()));
            Ok(match attempt.map_err(io::Error::from)? {
                Attempt::Printed(output) => Run::Printed(output),
                Attempt::Crashed(description) => Run::Crashed(description),
            })
        })?;
        json(&checked)
    })
}

#[wasm_bindgen]
pub fn clean(request: &Request) -> Reply {
    call(request, |mut given| {
        let source = required(given.text("source")?, "source")?;
        json(&judge::clean_source(&source))
    })
}
