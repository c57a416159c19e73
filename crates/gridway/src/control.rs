//! Threads, progress, notes and cancelling: everything about a call that is not its answer.

use crate::error::{Error, ErrorKind, Result};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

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

impl std::fmt::Display for Mention<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (CURRENT.with_borrow(|control| control.spelling), self.value) {
            (Some(spell), _) => f.write_str(&spell(self)),
            (None, Some(value)) => write!(f, "--{} {value}", self.name),
            (None, None) => write!(f, "--{}", self.name),
        }
    }
}

/// Names an option that takes a value: `--step`, or `step=` in Python.
pub(crate) fn option(name: &'static str) -> Mention<'static> {
    Mention {
        name,
        value: None,
        is_switch: false,
    }
}

/// Names an option with a value: `--nodata 5`, or `nodata=5` in Python.
pub(crate) fn option_set(name: &'static str, value: impl std::fmt::Display) -> String {
    Mention {
        name,
        value: Some(&value.to_string()),
        is_switch: false,
    }
    .to_string()
}

/// Names an option that is only turned on: `--metric`, or `metric=True` in Python.
pub(crate) fn switch(name: &'static str) -> Mention<'static> {
    Mention {
        name,
        value: None,
        is_switch: true,
    }
}

type Callback = Arc<dyn Fn(Event) -> bool + Send + Sync>;

/// Sets the thread count for the calls made inside [`Control::run`], and listens to them.
///
/// Outside one, calls use every core and report nothing.
///
/// ```
/// use gridway::{Control, ErrorKind, Grid, Query, Routes, Rules, Cell};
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
    /// Inside a parallel job, the job's progress stands in for that of its parts.
    outer: Option<(&'static str, f64)>,
}

thread_local! {
    static CURRENT: RefCell<Control> = RefCell::default();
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
    pub fn on_event(mut self, callback: impl Fn(Event) -> bool + Send + Sync + 'static) -> Self {
        self.callback = Some(Arc::new(callback));
        self
    }

    /// Sets how errors and notes write an option. By default they write the command's flags.
    pub fn spelling(mut self, spell: fn(&Mention) -> String) -> Self {
        self.spelling = Some(spell);
        self
    }

    /// Runs `work` on this thread under these settings.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Control);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(std::mem::take(&mut self.0));
            }
        }
        let _restore = Restore(CURRENT.replace(self.clone()));
        work()
    }
}

fn current() -> Control {
    CURRENT.with_borrow(Control::clone)
}

/// Reports progress, and fails if the caller wants to stop.
pub(crate) fn progress(task: &'static str, done: usize, total: usize) -> Result<()> {
    let Control {
        callback, outer, ..
    } = current();
    let (task, fraction) = outer.unwrap_or((task, (done as f64 / total.max(1) as f64).min(1.0)));
    match callback {
        Some(callback) if !callback(Event::Progress { task, fraction }) => {
            Err(Error::new(ErrorKind::Cancelled, "cancelled"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn note(text: impl AsRef<str>) {
    if let Some(callback) = current().callback {
        callback(Event::Note(text.as_ref()));
    }
}

pub(crate) fn threads() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    match CURRENT.with_borrow(|control| control.threads) {
        0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
        threads => threads,
    }
}

/// Runs `work` on no more than `most` threads.
pub(crate) fn with_threads<T>(most: usize, work: impl FnOnce() -> T) -> T {
    current().threads(threads().min(most).max(1)).run(work)
}

/// No lock here guards state that a panic could leave half written.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many finished results a thread may hold while an earlier one is still at work.
pub(crate) const RESULTS_AHEAD: usize = 2;

/// Results wait here for their turn.
struct Line<T, F> {
    next: usize,
    waiting: BTreeMap<usize, Result<T>>,
    consume: F,
    failure: Option<Error>,
}

impl<T, F: FnMut(usize, T) -> Result<()>> Line<T, F> {
    fn accept(&mut self, index: usize, result: Result<T>) {
        self.waiting.insert(index, result);
        while self.failure.is_none()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.failure = result
                .and_then(|value| (self.consume)(self.next, value))
                .err();
            self.next += 1;
        }
    }
}

/// Runs `work(scratch, 0..count)` over the threads and hands each result to `consume` in order,
/// so that neither the outcome nor the first error depends on timing.
///
/// The threads are scoped, not pooled: one item starts none, and a forked Python process inherits none.
pub(crate) fn in_order<S: Default, T: Send>(
    task: &'static str,
    count: usize,
    work: impl Fn(&mut S, usize) -> Result<T> + Sync,
    consume: impl FnMut(usize, T) -> Result<()> + Send,
) -> Result<()> {
    let workers = if count > 1 { threads().min(count) } else { 1 };
    let control = current();
    let claimed = AtomicUsize::new(0);
    let line = Mutex::new(Line {
        next: 0,
        waiting: BTreeMap::new(),
        consume,
        failure: None,
    });
    let advanced = Condvar::new();

    /// Releases the other workers if this one panics.
    struct Alarm<'a, T, F>(&'a Mutex<Line<T, F>>);
    impl<T, F> Drop for Alarm<'_, T, F> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                lock(self.0).failure = Some(Error::new(ErrorKind::Cancelled, "cancelled"));
            }
        }
    }

    // Waits until the results before `index` are consumed. It keeps reporting, as only the calling thread may
    // be able to see a request to stop.
    let wait_for = |index: usize| loop {
        let guard = lock(&line);
        if guard.failure.is_some() || guard.next >= index {
            return guard.failure.is_none();
        }
        let next = advanced
            .wait_timeout(guard, Duration::from_millis(50))
            .unwrap_or_else(PoisonError::into_inner)
            .0
            .next;
        if let Err(cancelled) = progress(task, next, count) {
            lock(&line).failure.get_or_insert(cancelled);
        }
    };
    let worker = || {
        let _alarm = Alarm(&line);
        let mut scratch = S::default();
        loop {
            let index = claimed.fetch_add(1, Ordering::Relaxed);
            if index >= count || !wait_for((index + 1).saturating_sub(RESULTS_AHEAD * workers)) {
                return;
            }
            let mut inner = control.clone();
            if count > 1 {
                inner.threads = 1;
                inner
                    .outer
                    .get_or_insert((task, index as f64 / count as f64));
            }
            let result =
                inner.run(|| progress(task, index, count).and_then(|()| work(&mut scratch, index)));
            lock(&line).accept(index, result);
            advanced.notify_all();
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..workers {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || control.run(worker));
        }
        worker();
        wait_for(count);
    });
    lock(&line).failure.take().map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::bail;

    fn collect(
        task: &'static str,
        count: usize,
        work: fn(&mut (), usize) -> Result<usize>,
    ) -> Result<Vec<usize>> {
        let mut results = Vec::new();
        let keep = |_, result| {
            results.push(result);
            Ok(())
        };
        in_order(task, count, work, keep).map(|()| results)
    }

    #[test]
    fn results_and_the_first_error_come_in_order() {
        for threads in [1, 2, 7] {
            Control::new().threads(threads).run(|| {
                let squares = collect("test", 500, |(), i| Ok(i * i)).unwrap();
                assert!(
                    squares
                        .iter()
                        .enumerate()
                        .all(|(i, &square)| square == i * i)
                );
                let failed = collect("test", 500, |(), i| {
                    if i % 100 == 99 { bail!("{i}") } else { Ok(i) }
                });
                assert_eq!(failed.unwrap_err().to_string(), "99");
            });
        }
    }
}
