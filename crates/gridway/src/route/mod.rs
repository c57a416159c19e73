//! The cheapest route.
//!
//! [`Router`] holds what queries share. `search::pick_kernel` gives each query to the fastest of five exact
//! searches: a `wave` over uneven weights, or one that keeps a label for each corner, each cell, each cell and
//! heading, or each cell and stride.

mod cells;
mod corners;
mod estimate;
mod headings;
mod queue;
mod regions;
mod result;
mod router;
mod score;
mod search;
mod slate;
mod strides;
mod wave;

pub use result::{Leg, Route};
pub use router::Router;

pub(crate) use queue::{Queue, Ranked};
pub(crate) use result::{legs, waypoints};
