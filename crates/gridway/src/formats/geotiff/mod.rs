//! GeoTIFF, read and written a window at a time.

mod band;
mod lzw;
mod mask;
mod read;
mod tags;
mod write;

pub(super) use band::unreadable;
pub(super) use mask::Mask;
pub(super) use read::Tiff;
pub(super) use write::{Writer, pack};
