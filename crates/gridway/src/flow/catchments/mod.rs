//! What is measured over the whole catchments of many points.
//!
//! A point's *zone* is the cells that reach it before any other point, as in `watershed`. Cells are
//! visited once, for their zones. The `nest` of the points then joins zones into catchments, so the
//! work on cells does not grow with the points, however deeply they lie within one another.

mod longest;
mod means;
mod nest;

pub use longest::LongestPath;

pub(super) use longest::longest_paths;
pub(super) use means::means;
pub(super) use nest::Nest;
