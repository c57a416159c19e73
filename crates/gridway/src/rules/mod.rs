//! What a move is and what it costs: the one statement of the model, shared by `route` and `count`.
//!
//! [`Rules`] and [`Query`] are what the user asks for. [`Model`] says which moves a grid allows, [`Motion`] what
//! a traveller must remember between moves, and [`CostModel`] what each move and turn costs in whole units.

mod clearance;
mod costs;
mod model;
mod motion;
mod options;
mod query;
mod turns;

pub use options::{Charge, Rules};
pub use query::Query;
pub use turns::TurnCosts;

pub(crate) use costs::{COST_LIMIT, CostModel, small_units, units};
pub(crate) use model::Model;
pub(crate) use motion::{Motion, MotionTable};
pub(crate) use query::Trip;
