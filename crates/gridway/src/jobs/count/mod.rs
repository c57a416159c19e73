//! The `count` job: how many routes there are, and which cells carry them.

mod pairs;
mod prepared;
mod report;
mod run;

pub use prepared::{DEFAULT_SAMPLES, Prepared, footfall};
pub use report::{Answer, Questions, Report};
pub use run::{Files, Options, run};
