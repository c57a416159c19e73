//! The `judge` job: answering, generating and checking for the three judge problems.

mod report;
mod run;
mod source;

pub use report::{
    Answered, Checked, Failed, Generated, MOST_CELLS_SHOWN, NotCompiled, Origin, Report, Working,
};
pub use run::{Built, DEFAULT_TIME_LIMIT, Options, Size, Subject, answer, check, generate, run};
pub use source::clean_source;
