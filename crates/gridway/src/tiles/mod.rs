//! Any raster by tiles, from memory or a file.

mod source;

pub use source::{Sink, Source};

pub(crate) use source::BLOCK_SIDE;
