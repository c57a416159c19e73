//! The `route` job: the cheapest route, for one trip or a batch.

mod found;
mod prepared;
mod report;
mod run;

pub use found::Found;
pub use prepared::{CellKind, Prepared};
pub use report::{Answer, Details, Report};
pub use run::{Files, Options, run};
