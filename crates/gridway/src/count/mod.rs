//! How many routes there are, and which cells carry them.
//!
//! The routes to count form a graph with no cycles, a [`dag::Dag`]: all moves in a `sweep`, or the
//! moves of the `cheapest` routes. Counts, shares and samples all come from one table over it, of
//! the ways on from each state. The plain corner-to-corner count, on a `block`, has two kernels of
//! its own, `modular` and `exact`. The cheapest footfall of many trips from one `origin` shares one
//! search, `outward`, and two `passes` over it.

mod block;
mod cheapest;
mod dag;
mod exact;
mod footfall;
mod kernel;
mod modular;
mod origin;
mod outward;
mod passes;
mod routes;
mod sample;
mod share;
mod summary;
mod sweep;
mod tally;
mod tight;
mod trips;

pub use footfall::Footfall;
pub use routes::Routes;

#[cfg(feature = "jobs")]
pub(crate) use summary::Summary;
#[cfg(feature = "jobs")]
pub(crate) use trips::{Pair, TripList};

#[cfg(test)]
pub(crate) use kernel::Kernel;
