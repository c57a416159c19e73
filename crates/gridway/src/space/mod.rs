//! Positions, sizes, rectangles and headings.

mod heading;
mod pos;

pub use heading::{Heading, Headings};
pub use pos::{Pos, Shape, Window};
