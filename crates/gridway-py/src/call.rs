//! Calling the library: without the GIL, stopping on Ctrl-C, with notes as warnings and errors as exceptions.

use gridway::render::Picture;
use gridway::{Control, Error, ErrorKind, Event};
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyValueError};
use pyo3::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pyo3::import_exception!(gridway._errors, NoRoute);

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const MOST_NOTES: usize = 20;

pub fn exception(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::NoRoute => NoRoute::new_err(error.to_string()),
        ErrorKind::Io(kind) => std::io::Error::new(kind, error.to_string()).into(),
        ErrorKind::Memory => PyMemoryError::new_err(error.to_string()),
        ErrorKind::Cancelled => PyKeyboardInterrupt::new_err(()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

struct Heard {
    notes: Vec<String>,
    interrupt: Option<PyErr>,
    next_check: Instant,
}

fn lock(heard: &Mutex<Heard>) -> MutexGuard<'_, Heard> {
    heard.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn call<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce() -> gridway::Result<T> + Send,
) -> PyResult<T> {
    let heard = Arc::new(Mutex::new(Heard {
        notes: vec![],
        interrupt: None,
        next_check: Instant::now() + SIGNAL_INTERVAL,
    }));
    let (listener, caller) = (heard.clone(), std::thread::current().id());
    let listen = move |event: Event| {
        let mut heard = lock(&listener);
        match event {
            Event::Note(text) if heard.notes.len() < MOST_NOTES => heard.notes.push(text.into()),
            // Python handles signals on its main thread alone.
            Event::Progress { .. }
                if std::thread::current().id() == caller && Instant::now() >= heard.next_check =>
            {
                drop(heard);
                let interrupt = Python::attach(|py| py.check_signals().err());
                heard = lock(&listener);
                (heard.interrupt, heard.next_check) = (
                    heard.interrupt.take().or(interrupt),
                    Instant::now() + SIGNAL_INTERVAL,
                );
            }
            _ => {}
        }
        heard.interrupt.is_none()
    };
    let outcome = py.detach(|| Control::new().threads(threads).on_event(listen).run(work));
    let interrupt = lock(&heard).interrupt.take();
    let notes = std::mem::take(&mut lock(&heard).notes);
    interrupt.map_or(Ok(()), Err)?;
    for note in notes {
        py.import("gridway._errors")?
            .call_method1("note", (note,))?;
    }
    outcome.map_err(exception)
}

/// A picture as `png`, `svg` or `text`.
pub fn rendered(picture: &Picture, kind: &str) -> gridway::Result<Vec<u8>> {
    match kind {
        "png" => picture.png(),
        "svg" => picture.svg().map(String::into_bytes),
        _ => Ok(picture.terminal(100, false).into_bytes()),
    }
}
