//! The `judge` job: answering, generating and checking for the three judge problems.

mod report;
mod run;

pub use report::{Answered, Checked, Failed, Generated, MOST_CELLS_SHOWN, Report, Working};
pub use run::{Options, Size, answer, run};
