//! What a move is and what it costs: the one statement of the model, shared by `route` and `count`.
//!
//! [`Rules`] and [`Query`] are what the user asks for. [`Model`] says which moves a grid allows, [`Stride`] what
//! a traveller must remember between moves, and [`Tariff`] what each move and turn costs in whole units.

mod clearance;
mod model;
mod options;
mod query;
mod stride;
mod tariff;
mod turns;

pub use options::{Charge, Rules};
pub use query::Query;
pub use turns::TurnCosts;

pub(crate) use model::Model;
pub(crate) use query::Trip;
pub(crate) use stride::{Gaits, Stride};
pub(crate) use tariff::{TOO_DEAR, Tariff, small_units, units};
