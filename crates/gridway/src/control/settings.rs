//! The settings in force on this thread, and the events that are sent under them.

use crate::error::{Error, Result};
use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// What the library tells a [`Control`]'s callback.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Long work has advanced. Sent many times a second, from any thread.
    #[non_exhaustive]
    Progress {
        /// A few words that name the work.
        task: &'static str,
        /// The part that is done, from 0 to 1.
        fraction: f64,
    },
    /// Something the user should know, such as a title line that was skipped.
    Note(&'a str),
}

/// An option that a message names, for [`Control::spelling`] to write as its caller would type it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mention<'a> {
    /// The command's name for it, without the dashes in front: `max-run`.
    pub name: &'static str,
    /// The value that the message suggests, as the command takes it.
    pub value: Option<&'a str>,
    /// Whether the option is one that is only turned on.
    pub is_switch: bool,
}

type Callback = Arc<dyn Fn(Event) -> bool + Send + Sync>;

/// Sets the thread count for the calls made inside [`Control::run`], and listens to them.
///
/// Outside one, calls use every core and report nothing.
///
/// ```
/// use gridway::{Cell, Control, ErrorKind, Grid, Query, Routes, Rules};
///
/// let grid = Grid::from_fn(300, 300, |_| Cell::OPEN)?;
/// let give_up = Control::new().threads(1).on_event(|_| false);
/// let outcome = give_up.run(|| Routes::new(&grid, &Rules::new(), &Query::new())?.count());
/// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Control {
    threads: usize,
    callback: Option<Callback>,
    spelling: Option<fn(&Mention) -> String>,
    /// Inside parallel work, the progress of the whole stands in for that of its parts.
    outer_progress: Option<Progress>,
    /// Where the work at hand begins and ends within a longer one, as fractions of that.
    part: Option<Range<f64>>,
}

#[derive(Clone, Copy)]
struct Progress {
    task: &'static str,
    fraction: f64,
}

impl Progress {
    fn new(task: &'static str, done: usize, total: usize) -> Self {
        let fraction = (done as f64 / total.max(1) as f64).min(1.0);
        Self { task, fraction }
    }
}

thread_local! {
    static CURRENT: RefCell<Control> = RefCell::default();
}

/// Puts the earlier settings back when it is dropped, even by a panic.
struct Restore(Control);

impl Drop for Restore {
    fn drop(&mut self) {
        CURRENT.set(std::mem::take(&mut self.0));
    }
}

impl Control {
    /// Every core, and no callback.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads; 0 means one per core. Results never depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Receives progress and notes. Answer `false` to progress to cancel the call.
    ///
    /// The library prints nothing itself, so this is the way to see its notes:
    ///
    /// ```
    /// use gridway::{Control, Event, Grid, Query, Routes, Rules};
    ///
    /// let (sender, notes) = std::sync::mpsc::channel();
    /// let listening = Control::new().on_event(move |event| {
    ///     if let Event::Note(text) = event {
    ///         sender.send(text.to_owned()).unwrap();
    ///     }
    ///     true
    /// });
    /// let grid: Grid = "..\n.#".parse()?;
    /// listening.run(|| Routes::new(&grid, &Rules::new(), &Query::new()))?;
    /// assert!(notes.try_recv().unwrap().starts_with("there is no route"));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn on_event(mut self, callback: impl Fn(Event) -> bool + Send + Sync + 'static) -> Self {
        self.callback = Some(Arc::new(callback));
        self
    }

    /// Sets how errors and notes write an option. By default they write the command's flags.
    ///
    /// Like `jobs`, this serves gridway's own front ends and is no stable API.
    #[doc(hidden)]
    pub fn spelling(mut self, spell: fn(&Mention) -> String) -> Self {
        self.spelling = Some(spell);
        self
    }

    /// Runs `work` on this thread under these settings.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        let _restore = Restore(CURRENT.replace(self.clone()));
        work()
    }

    /// The settings for one of several items that run side by side. It starts no threads of its
    /// own, and reports the progress of the whole.
    pub(super) fn for_item(&self, task: &'static str, index: usize, count: usize) -> Self {
        let mut control = self.clone().threads(1);
        if control.outer_progress.is_none() {
            control.outer_progress = Some(Progress::new(task, index, count));
        }
        control
    }
}

/// A copy of the settings in force, so that a callback may itself call the library.
pub(super) fn current() -> Control {
    CURRENT.with_borrow(Control::clone)
}

pub(super) fn current_spelling() -> Option<fn(&Mention) -> String> {
    CURRENT.with_borrow(|control| control.spelling)
}

/// Reports progress, and fails if the caller wants to stop.
pub(crate) fn progress(task: &'static str, done: usize, total: usize) -> Result<()> {
    let control = current();
    let Some(callback) = control.callback else {
        return Ok(());
    };
    let own = Progress::new(task, done, total);
    let Progress { task, mut fraction } = control.outer_progress.unwrap_or(own);
    if let Some(part) = control.part {
        fraction = part.start + fraction * (part.end - part.start);
    }
    if callback(Event::Progress { task, fraction }) {
        Ok(())
    } else {
        Err(Error::cancelled("cancelled"))
    }
}

/// Tells the user something that is no error.
pub(crate) fn note(text: impl AsRef<str>) {
    if let Some(callback) = current().callback {
        callback(Event::Note(text.as_ref()));
    }
}

/// How many threads the running call may use.
pub(crate) fn threads() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    match CURRENT.with_borrow(|control| control.threads) {
        0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
        threads => threads,
    }
}

/// Runs `work` on no more than `most` threads.
pub(crate) fn with_threads<T>(most: usize, work: impl FnOnce() -> T) -> T {
    let allowed = threads().min(most).max(1);
    current().threads(allowed).run(work)
}

/// Runs `work` with its progress shown as that of these items among `total`.
pub(crate) fn as_part<T>(items: Range<usize>, total: usize, work: impl FnOnce() -> T) -> T {
    let fraction = |items: usize| items as f64 / total.max(1) as f64;
    let part = Some(fraction(items.start)..fraction(items.end));
    Control { part, ..current() }.run(work)
}
