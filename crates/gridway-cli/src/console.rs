//! Standard output for results, and standard error for notes and progress.

use gridway::{Event, Result, jobs};
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no progress bar.
const FIRST_BAR: Duration = Duration::from_secs(1);
const BAR_INTERVAL: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 30;
const ERASE_LINE: &str = "\r\x1b[K";
/// A batch could otherwise bury its answers in notes.
const MOST_NOTES: usize = 20;

struct Streams {
    out: BufWriter<Stdout>,
    notes: Vec<String>,
    /// When the progress bar is next drawn; never, unless standard error is a terminal.
    next_bar: Option<Instant>,
    bar_is_shown: bool,
}

impl Streams {
    fn erase_bar(&mut self) {
        if self.bar_is_shown {
            self.bar_is_shown = false;
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }

    fn note(&mut self, text: &str) {
        if self.notes.len() > MOST_NOTES || self.notes.iter().any(|said| said == text) {
            return;
        }
        self.notes.push(text.into());
        self.erase_bar();
        let shown = if self.notes.len() > MOST_NOTES {
            "further notes are left out"
        } else {
            text
        };
        let _ = writeln!(io::stderr(), "note: {shown}");
    }

    fn progress(&mut self, task: &str, fraction: f64) {
        if self.next_bar.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let bar = "━".repeat((fraction * BAR_WIDTH as f64) as usize);
        let percent = fraction * 100.0;
        let _ = self.out.flush();
        let _ = write!(
            io::stderr(),
            "{ERASE_LINE}{task} {bar:·<BAR_WIDTH$} {percent:.0}%"
        );
        self.next_bar = Some(Instant::now() + BAR_INTERVAL);
        self.bar_is_shown = true;
    }
}

/// The command's two streams, which any thread may use.
#[derive(Clone)]
pub struct Console(Arc<Mutex<Streams>>);

impl Console {
    pub fn new() -> Self {
        let is_watched = io::stderr().is_terminal();
        Self(Arc::new(Mutex::new(Streams {
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            notes: Vec::new(),
            next_bar: is_watched.then(|| Instant::now() + FIRST_BAR),
            bar_is_shown: false,
        })))
    }

    fn streams(&self) -> MutexGuard<'_, Streams> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The streams, with no progress bar in the way.
    fn cleared(&self) -> MutexGuard<'_, Streams> {
        let mut streams = self.streams();
        streams.erase_bar();
        streams
    }

    /// Runs `work` on so many threads, with the library's notes and progress shown.
    pub fn listen<T>(&self, threads: Option<usize>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let console = self.clone();
        let show = move |event: Event| {
            match event {
                Event::Note(text) => console.note(text),
                Event::Progress { task, fraction, .. } => {
                    console.streams().progress(task, fraction);
                }
                _ => {}
            }
            true
        };
        jobs::control(threads)?.on_event(show).run(work)
    }

    /// Says something on standard error, unless it has been said before.
    pub fn note(&self, text: &str) {
        self.streams().note(text);
    }

    /// Prints a line.
    pub fn print(&self, text: impl Display) -> io::Result<()> {
        writeln!(self.cleared().out, "{text}")
    }

    /// Prints a line of JSON.
    pub fn print_json(&self, value: &impl Serialize) -> io::Result<()> {
        let mut streams = self.cleared();
        serde_json::to_writer(&mut streams.out, value)?;
        streams.out.write_all(b"\n")
    }

    /// Shows a job's drawing, if it made one. Beside JSON it goes to standard error, so that
    /// standard output stays one object.
    pub fn draw(&self, drawing: Option<String>, beside_json: bool) -> io::Result<()> {
        let Some(drawing) = drawing else {
            return Ok(());
        };
        if beside_json {
            self.streams().erase_bar();
            let _ = io::stderr().write_all(drawing.as_bytes());
            return Ok(());
        }
        self.print(drawing)
    }

    pub fn flush(&self) -> io::Result<()> {
        self.cleared().out.flush()
    }
}
