//! The file system: paths in, and files that appear whole or not at all out.

mod folder;
mod input;
mod output;
mod staged;

pub use input::{Input, read, read_gauges, read_pairs};
pub use output::{Output, write};
