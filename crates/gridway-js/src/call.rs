//! What every call does: spell options for JavaScript, pass on notes, and throw errors.

use crate::arguments::Arguments;
use crate::request::Request;
use crate::spelling::spell;
use gridway::{Control, Event};
use serde::Serialize;
use std::fmt::Display;
use std::sync::mpsc;
use wasm_bindgen::JsError;

/// The message of the `Error` that a call will throw.
pub struct Refusal(pub String);

pub type Result<T> = std::result::Result<T, Refusal>;

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Runs `work` on a request's arguments.
pub fn call<T>(
    request: &Request,
    work: impl FnOnce(Arguments) -> Result<T>,
) -> std::result::Result<T, JsError> {
    // The callback must be `Send`, which a JavaScript object is not.
    let (sender, notes) = mpsc::channel();
    let control = Control::new().spelling(spell).on_event(move |event| {
        if let Event::Note(text) = event {
            sender.send(text.to_owned()).ok();
        }
        true
    });
    let result = control.run(|| work(Arguments::of(request)?));
    for note in notes.try_iter() {
        request.note(&note);
    }
    result.map_err(|refusal| JsError::new(&refusal.0))
}

/// An answer as JSON, or the error to throw.
pub type Reply = std::result::Result<String, JsError>;

pub fn json(answer: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(answer)?)
}
