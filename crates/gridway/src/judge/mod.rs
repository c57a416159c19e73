//! The three judge problems that gridway grew from: their answers, their working, and inputs that
//! break programs.
//!
//! The answers have no size limit. [`Problem`] also explains an answer, generates inputs and checks
//! a program.

mod answers;
mod board;
mod check;
mod dearer;
mod escape;
mod explain;
mod generate;
mod mistakes;
mod problem;
mod shrink;
mod textbook;

pub use answers::{maze_escape, pedestrian, racetrack};
pub use board::Board;
pub use check::{Failure, Report, Run};
pub use explain::Explanation;
pub use generate::Kind;
pub use problem::Problem;
