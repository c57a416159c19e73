//! Work over threads, with the results handed on in order.
//!
//! Each worker claims the next item, computes it, and adds the result to a reorder buffer. Whoever
//! adds the result that is next in line also consumes it, and any that were waiting behind it. So
//! results are consumed exactly as one thread would consume them, up to the same first error.

use super::settings::{Control, current, progress, threads};
use crate::error::{Error, Result};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How many finished results a thread may hold while an earlier one is still at work.
const RESULTS_AHEAD: usize = 2;

/// How often a waiting thread reports progress.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// Locks, even after a panic: no lock here guards state that one could leave half written.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work(scratch, index)` for each index below `count` over the threads, and hands each result
/// to `consume` in order, so that neither the outcome nor the first error depends on timing.
/// Each thread has a scratch value of its own.
///
/// The threads are scoped, not pooled: one item starts none, and a forked Python process inherits
/// none.
pub(crate) fn in_order<S: Default, T: Send>(
    task: &'static str,
    count: usize,
    work: impl Fn(&mut S, usize) -> Result<T> + Sync,
    consume: impl FnMut(usize, T) -> Result<()> + Send,
) -> Result<()> {
    let batch = Batch {
        task,
        count,
        workers: if count > 1 { threads().min(count) } else { 1 },
        control: current(),
        claimed: AtomicUsize::new(0),
        buffer: Mutex::new(ReorderBuffer {
            consumed: 0,
            waiting: BTreeMap::new(),
            consume,
            failure: None,
        }),
        advanced: Condvar::new(),
    };
    // WebAssembly has no threads, and the code to start them for each caller is large.
    if cfg!(target_family = "wasm") {
        batch.run_worker(&work);
    } else {
        std::thread::scope(|scope| {
            for _ in 1..batch.workers {
                let worker = || batch.control.run(|| batch.run_worker(&work));
                // If the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
            }
            batch.run_worker(&work);
            batch.wait_until_consumed(count);
        });
    }
    match lock(&batch.buffer).failure.take() {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// What the workers of one call to [`in_order`] share.
struct Batch<T, F> {
    task: &'static str,
    count: usize,
    workers: usize,
    /// The caller's settings, which a new thread does not inherit.
    control: Control,
    /// How many items have been given to workers.
    claimed: AtomicUsize,
    buffer: Mutex<ReorderBuffer<T, F>>,
    /// Signalled whenever a result is added to the buffer.
    advanced: Condvar,
}

impl<T, F: FnMut(usize, T) -> Result<()>> Batch<T, F> {
    /// Works on items until none is left or the batch has failed.
    fn run_worker<S: Default>(&self, work: &impl Fn(&mut S, usize) -> Result<T>) {
        let _guard = FailOnPanic(&self.buffer);
        let mut scratch = S::default();
        loop {
            let index = self.claimed.fetch_add(1, Ordering::Relaxed);
            if index >= self.count {
                return;
            }
            // Running far ahead of a slow item would fill the memory with results.
            let must_be_consumed = (index + 1).saturating_sub(RESULTS_AHEAD * self.workers);
            if !self.wait_until_consumed(must_be_consumed) {
                return;
            }
            let result = self.control_for(index).run(|| {
                progress(self.task, index, self.count)?;
                work(&mut scratch, index)
            });
            lock(&self.buffer).add(index, result);
            self.advanced.notify_all();
        }
    }

    /// A lone item keeps all the threads, and reports its own progress.
    fn control_for(&self, index: usize) -> Control {
        if self.count > 1 {
            self.control.for_item(self.task, index, self.count)
        } else {
            self.control.clone()
        }
    }

    /// Waits until so many results are consumed, or returns `false` once the batch has failed.
    fn wait_until_consumed(&self, results: usize) -> bool {
        loop {
            let buffer = lock(&self.buffer);
            if buffer.failure.is_some() {
                return false;
            }
            if buffer.consumed >= results {
                return true;
            }
            let woken = self.advanced.wait_timeout(buffer, REPORT_INTERVAL);
            let (buffer, _) = woken.unwrap_or_else(PoisonError::into_inner);
            let consumed = buffer.consumed;
            drop(buffer);
            // Keep reporting, as only the calling thread may be able to see a request to stop.
            if let Err(cancelled) = progress(self.task, consumed, self.count) {
                lock(&self.buffer).failure.get_or_insert(cancelled);
            }
        }
    }
}

/// Holds each result until all those before it have been consumed.
struct ReorderBuffer<T, F> {
    consumed: usize,
    waiting: BTreeMap<usize, Result<T>>,
    consume: F,
    failure: Option<Error>,
}

impl<T, F: FnMut(usize, T) -> Result<()>> ReorderBuffer<T, F> {
    fn add(&mut self, index: usize, result: Result<T>) {
        self.waiting.insert(index, result);
        while self.failure.is_none()
            && let Some(result) = self.waiting.remove(&self.consumed)
        {
            self.failure = match result {
                Ok(value) => (self.consume)(self.consumed, value).err(),
                Err(error) => Some(error),
            };
            self.consumed += 1;
        }
    }
}

/// Releases the other workers if this one panics, as they would wait for its result for ever.
struct FailOnPanic<'a, T, F>(&'a Mutex<ReorderBuffer<T, F>>);

impl<T, F> Drop for FailOnPanic<'_, T, F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).failure = Some(Error::cancelled("cancelled"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::bail;

    const ITEMS: usize = 500;

    fn results_on(threads: usize, work: fn(usize) -> Result<usize>) -> Result<Vec<usize>> {
        let mut results = Vec::new();
        let keep = |_, result| {
            results.push(result);
            Ok(())
        };
        let control = Control::new().threads(threads);
        control.run(|| in_order("test", ITEMS, |_: &mut (), index| work(index), keep))?;
        Ok(results)
    }

    #[test]
    fn results_come_in_order() {
        let squares: Vec<_> = (0..ITEMS).map(|index| index * index).collect();
        for threads in [1, 2, 7] {
            let results = results_on(threads, |index| Ok(index * index));
            assert_eq!(results.unwrap(), squares);
        }
    }

    #[test]
    fn the_error_is_that_of_the_first_item_to_fail() {
        for threads in [1, 2, 7] {
            let outcome = results_on(threads, |index| {
                if index >= 99 {
                    bail!("{index}");
                }
                Ok(index)
            });
            assert_eq!(outcome.unwrap_err().to_string(), "99");
        }
    }

    #[test]
    #[should_panic]
    fn a_panic_in_one_worker_does_not_hang_the_others() {
        let _ = results_on(3, |index| {
            assert_ne!(index, 99);
            Ok(index)
        });
    }
}
