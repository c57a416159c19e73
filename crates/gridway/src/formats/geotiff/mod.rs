//! GeoTIFF, read and written a window at a time.

mod projection;
mod read;
mod tags;
mod write;

pub(super) use read::Tiff;
pub(super) use write::{Writer, pack};
