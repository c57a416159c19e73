//! GeoTIFF, read and written a window at a time.

mod read;
mod tags;
mod write;

pub(super) use read::{Tiff, unreadable};
pub(super) use write::{Writer, pack};
