//! Refusing a job that will not fit before it allocates, and allocating large arrays.

mod limit;
mod pages;
mod size;
mod system;

pub use size::parse_size;

pub(crate) use limit::{Reservation, available, bytes_of, check};
pub(crate) use pages::zeroed;
pub(crate) use size::describe;
