//! Rasters that are read or written a part at a time, so that no job need know about files.

use crate::error::Result;
use crate::grid::{Header, Raster, Values};
use crate::space::{Shape, Window};

/// A raster that can be read a window at a time: a [`Raster`], or a file from
/// `formats::Reader::open`.
///
/// Its methods are internal, and it is not for other crates to implement.
pub trait Source: Send + Sync + 'static {
    /// The cells in `window`, with the whole raster's no-data value, georeferencing and origin.
    #[doc(hidden)]
    fn read(&self, window: Window) -> Result<Raster>;

    /// The whole raster's size, type, no-data value and place.
    #[doc(hidden)]
    fn header(&self) -> &Header;

    /// The size of the blocks that a read must decode whole; `None` if the raster is in memory.
    #[doc(hidden)]
    fn block(&self) -> Option<Shape>;
}

impl Source for Raster {
    fn read(&self, window: Window) -> Result<Raster> {
        let shape = self.shape();
        let values = self.values.crop(shape, window);
        let mut part = Self::like(&self.header, window.shape, values);
        let rows = window.rows();
        let in_rows = rows.start * shape.cols..rows.end * shape.cols;
        for (&index, &symbol) in self.strays.range(in_rows) {
            let pos = shape.pos(index);
            if window.contains(pos) {
                part.strays.insert(window.index(pos), symbol);
            }
        }
        Ok(part)
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn block(&self) -> Option<Shape> {
        None
    }
}

impl<S: Source + ?Sized> Source for std::sync::Arc<S> {
    fn read(&self, window: Window) -> Result<Raster> {
        S::read(self, window)
    }

    fn header(&self) -> &Header {
        S::header(self)
    }

    fn block(&self) -> Option<Shape> {
        S::block(self)
    }
}

/// Somewhere a raster can be written a window at a time: a `formats::Output`.
///
/// Its methods are internal, and it is not for other crates to implement.
pub trait Sink: Send + Sync {
    /// Announces the raster to come.
    #[doc(hidden)]
    fn start(&mut self, header: &Header) -> Result<()>;

    /// Encodes the cells of a window whose corner lies on multiples of 256, on any thread.
    #[doc(hidden)]
    fn pack(&self, window: Window, values: &Values) -> Result<Vec<Vec<u8>>>;

    /// Stores what `pack` returned. Calls come in a fixed order, so that a file does not depend
    /// on timing.
    #[doc(hidden)]
    fn put(&self, window: Window, packed: Vec<Vec<u8>>) -> Result<()>;
}

/// The side of the blocks in the files that gridway writes.
pub(crate) const BLOCK_SIDE: usize = 256;
