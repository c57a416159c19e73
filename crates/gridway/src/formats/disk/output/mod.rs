//! Writing files so that they all appear whole, or none does.

mod beside;
mod file;

pub use file::{Output, write};
