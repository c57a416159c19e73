//! Everything about a call that is not its answer: threads, progress, notes, cancelling, and how
//! its messages spell an option.
//!
//! The settings belong to the running thread, so no function has to pass them along.

mod parallel;
mod settings;
mod spelling;

pub use settings::{Control, Event, Mention};

pub(crate) use parallel::{in_order, lock};
pub(crate) use settings::{as_part, note, progress, threads, with_threads};
pub(crate) use spelling::{option, option_set, switch};
