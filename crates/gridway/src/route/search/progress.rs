//! Reporting a search's progress.

use crate::control;
use crate::error::Result;

const STATES_BETWEEN_REPORTS: usize = 1 << 16;

/// Counts settled states, and reports now and then.
pub(crate) struct Progress {
    settled: usize,
    next_report: usize,
    expected: usize,
}

impl Progress {
    pub fn new(expected: usize) -> Self {
        Self {
            settled: 0,
            next_report: STATES_BETWEEN_REPORTS,
            expected,
        }
    }

    pub fn settled(&self) -> f64 {
        self.settled as f64
    }

    /// Fails if the caller wants to stop.
    #[inline]
    pub fn advance(&mut self, states: usize) -> Result<()> {
        self.settled += states;
        if self.settled >= self.next_report {
            self.next_report = self.settled + STATES_BETWEEN_REPORTS;
            control::progress("searching", self.settled, self.expected)?;
        }
        Ok(())
    }
}
