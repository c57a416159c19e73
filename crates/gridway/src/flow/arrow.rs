//! A decoded cell, in one byte: a [`Heading`](crate::space::Heading) as 0 to 7, or one of these.
//!
//! The order matters: a cell has data if it is at most [`PIT`], and all but the two flags fit in
//! four bits.

pub const PIT: u8 = 8;
pub const NO_DATA: u8 = 9;
/// In a tile's frame: off the raster.
pub const EDGE: u8 = 10;
/// In a tile's frame: in another tile.
pub const BEYOND: u8 = 11;
/// A flag, while decoding, on a pit that was written as a sum of codes.
pub const SINK: u8 = 0x10;
/// A flag, while decoding, for a value that is not in the table.
pub const UNKNOWN: u8 = 0x80;
