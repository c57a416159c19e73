//! Each job's options, defaults, guards and report, stated once for gridway's own front ends.
//!
//! **This is no stable API.** It changes with any release, so the command and the packages
//! are built against exactly this version of the library.
//!
//! A front end converts its arguments to a job's `Options`, and the report to its own values. It
//! decides nothing. An option that was not given is `None` or `false`, and the job supplies its
//! default. Front ends fill the structs in field by field, so a new option does not compile until
//! each has passed it on. Every job's `run` takes the same steps:
//!
//! 1. check that the options go together;
//! 2. create the outputs under temporary names, so that a bad path fails at once;
//! 3. read the inputs, and refuse any output that would replace a file that was read;
//! 4. do the work, and put all the outputs in place together;
//! 5. return a report, whose `Serialize` is the job's JSON.
//!
//! A job's `Prepared` is the part of its run that a front end may keep, to ask many questions.

mod answer;
pub mod arrays;
pub mod count;
mod drawing;
pub mod flow;
mod frame;
mod guards;
mod input;
pub mod json;
pub mod judge;
mod kept;
mod lines;
mod map;
mod outputs;
mod point_list;
pub mod raster;
pub mod route;
mod rule_values;
pub mod show;
mod sites;
pub mod stored;
mod symbols;
mod trip;
pub mod words;

pub use crate::control::Mention;
pub use crate::geo::Facing;
pub use answer::YesOrNo;
pub use drawing::{Drawn, Medium, Outcome, Terminal};
pub use guards::control;
pub use input::{Input, Inputs, Reading};
pub use kept::{Kept, KeptContent, Store};
pub use map::{CellOptions, Map, MapOptions, RuleOptions};
pub use point_list::PointList;
pub use rule_values::{Body, Grade, Inflation, RunLimit};
pub use sites::{GivenSite, Sites};
pub use symbols::Symbols;
pub use trip::{Batch, TripOptions};

/// The seed of samples and of generated inputs, when none is given.
pub const DEFAULT_SEED: u64 = 0;
