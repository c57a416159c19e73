//! The `judge` job: answering, generating and checking for the three judge problems.

mod report;
mod run;
mod source;

pub use report::{Answered, Checked, Failed, Generated, MOST_CELLS_SHOWN, Origin, Report, Working};
pub use run::{DEFAULT_TIME_LIMIT, Options, Size, answer, check, generate, run};
pub use source::clean_source;
