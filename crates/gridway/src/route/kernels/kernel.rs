//! What a kernel is.

use crate::error::Result;
use crate::route::search::{Field, Outcome, Search};
use crate::rules::{Change, Feature};
use std::panic::{RefUnwindSafe, UnwindSafe};

/// An exact search, with whatever it keeps between queries for one model in one unit of cost.
pub(crate) trait Kernel: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn name(&self) -> &'static str;

    /// Whether the kernel stays exact with this feature. Match on every one by name.
    fn supports(&self, feature: Feature) -> bool;

    /// Whether the question's own numbers meet any further conditions of the kernel.
    fn accepts(&self, _search: &Search) -> bool {
        true
    }

    /// Whether it is likely to beat the more general kernels.
    fn pays(&self, _search: &Search) -> bool {
        true
    }

    /// Hears that about `times` queries like this one are coming.
    fn prepare(&self, _search: &Search, _times: usize) -> Result<()> {
        Ok(())
    }

    /// Answers a question that it supports and accepts.
    fn search(&self, search: &Search, field: Field) -> Result<Outcome>;

    /// Brings what it has prepared up to date.
    fn cell_changed(&mut self, change: Change);
}
