//! Standard output for results, and standard error for notes and progress.

use crate::options::Common;
use gridway::{Control, Event};
use serde::Serialize;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
/// A batch could otherwise bury its answers in notes.
const MOST_NOTES: usize = 20;

struct Streams {
    out: BufWriter<Stdout>,
    notes: Vec<String>,
    /// When progress is next drawn; never, unless standard error is a terminal.
    next_draw: Option<Instant>,
    drawn: bool,
}

impl Streams {
    fn clear(&mut self) {
        if std::mem::take(&mut self.drawn) {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }

    fn note(&mut self, text: &str) {
        if self.notes.len() <= MOST_NOTES && !self.notes.iter().any(|said| said == text) {
            self.notes.push(text.into());
            self.clear();
            let text = if self.notes.len() > MOST_NOTES {
                "further notes are left out"
            } else {
                text
            };
            let _ = writeln!(io::stderr(), "note: {text}");
        }
    }

    fn progress(&mut self, task: &str, fraction: f64) {
        if self.next_draw.is_some_and(|due| Instant::now() >= due) {
            let bar = "━".repeat((fraction * 30.0) as usize);
            let _ = self.out.flush();
            let _ = write!(
                io::stderr(),
                "\r\x1b[K{task} {bar:·<30} {:.0}%",
                fraction * 100.0
            );
            (self.next_draw, self.drawn) = (Some(Instant::now() + REDRAW), true);
        }
    }
}

#[derive(Clone)]
pub struct Console(Arc<Mutex<Streams>>);

impl Console {
    pub fn new() -> Self {
        let next_draw = io::stderr()
            .is_terminal()
            .then(|| Instant::now() + PATIENCE);
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        Self(Arc::new(Mutex::new(Streams {
            out,
            notes: Vec::new(),
            next_draw,
            drawn: false,
        })))
    }

    fn streams(&self) -> MutexGuard<'_, Streams> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` with the library's notes and progress shown.
    pub fn listen<T>(&self, options: &Common, work: impl FnOnce() -> T) -> T {
        let console = self.clone();
        let show = move |event: Event| {
            match event {
                Event::Note(text) => console.note(text),
                Event::Progress { task, fraction, .. } => {
                    console.streams().progress(task, fraction)
                }
                _ => {}
            }
            true
        };
        Control::new()
            .threads(options.threads.map_or(0, usize::from))
            .on_event(show)
            .run(work)
    }

    pub fn note(&self, text: &str) {
        self.streams().note(text);
    }

    /// Prints a line.
    pub fn print(&self, text: impl std::fmt::Display) -> io::Result<()> {
        let mut streams = self.streams();
        streams.clear();
        writeln!(streams.out, "{text}")
    }

    pub fn print_json(&self, value: &impl Serialize) -> io::Result<()> {
        let mut streams = self.streams();
        streams.clear();
        serde_json::to_writer(&mut streams.out, value)?;
        streams.out.write_all(b"\n")
    }

    pub fn flush(&self) -> io::Result<()> {
        let mut streams = self.streams();
        streams.clear();
        streams.out.flush()
    }
}

/// `1 step`, `2 steps`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number to nine significant digits, which is all that a cost with diagonals holds.
pub fn rounded(value: f64) -> f64 {
    if value.fract() == 0.0 {
        value
    } else {
        format!("{value:.8e}").parse().unwrap_or(value)
    }
}

/// Cells joined by arrows, without the middle of a long list.
pub fn path(cells: &[gridway::Pos]) -> String {
    const EACH_END: usize = 12;
    let joined = |cells: &[gridway::Pos]| {
        cells
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join(" → ")
    };
    match cells.len().saturating_sub(2 * EACH_END) {
        0..=4 => joined(cells),
        more => format!(
            "{} → … {more} more (--json has all) … → {}",
            joined(&cells[..EACH_END]),
            joined(&cells[EACH_END + more..])
        ),
    }
}
