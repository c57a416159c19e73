//! Rasters that are read or written a part at a time, so that `flow` need not know about files.

use super::{Raster, Shape, Values, Window};
use crate::Result;

/// A raster that can be read a window at a time: a [`Raster`], or a file from `formats::Reader::open`.
///
/// Its methods are internal, and it is not for other crates to implement.
pub trait Source: Send + Sync + 'static {
    /// The whole raster's size.
    #[doc(hidden)]
    fn extent(&self) -> Shape;

    /// The cells in `window`, with the whole raster's no-data value, georeferencing and origin.
    #[doc(hidden)]
    fn read(&self, window: Window) -> Result<Raster>;

    /// A raster of any size with this one's type, no-data value, georeferencing and origin.
    #[doc(hidden)]
    fn like(&self) -> &Raster;

    /// The size of the blocks that a read must decode whole; `None` if the raster is in memory.
    #[doc(hidden)]
    fn block(&self) -> Option<Shape>;
}

impl Source for Raster {
    fn extent(&self) -> Shape {
        self.shape()
    }

    fn read(&self, window: Window) -> Result<Raster> {
        let mut part = self.with_values(window.shape, self.values.crop(self.shape(), window));
        let (rows, cols) = (window.rows(), self.shape().cols);
        let strays = self.strays.range(rows.start * cols..rows.end * cols).map(|(&i, &c)| (self.shape().pos(i), c));
        part.strays = strays.filter(|(pos, _)| window.contains(*pos)).map(|(pos, c)| (window.index(pos), c)).collect();
        Ok(part)
    }

    fn like(&self) -> &Raster {
        self
    }

    fn block(&self) -> Option<Shape> {
        None
    }
}

impl<S: Source + ?Sized> Source for std::sync::Arc<S> {
    fn extent(&self) -> Shape {
        S::extent(self)
    }

    fn read(&self, window: Window) -> Result<Raster> {
        S::read(self, window)
    }

    fn like(&self) -> &Raster {
        S::like(self)
    }

    fn block(&self) -> Option<Shape> {
        S::block(self)
    }
}

impl Raster {
    /// Other values with the same meaning, no-data value, georeferencing and origin.
    pub(crate) fn with_values(&self, shape: Shape, values: Values) -> Self {
        let mut other = Self::of(shape, values);
        (other.nodata, other.meaning) = (self.nodata, self.meaning);
        (other.georef, other.origin) = (self.georef.clone(), self.origin.clone());
        other
    }
}

/// Somewhere a raster can be written a window at a time: a `formats::Output`.
///
/// Its methods are internal, and it is not for other crates to implement.
pub trait Sink: Send + Sync {
    /// Announces the size. `like` is a raster of any size with the type, no-data value and georeferencing to come.
    #[doc(hidden)]
    fn start(&mut self, shape: Shape, like: &Raster) -> Result<()>;

    /// Encodes the cells of a window whose corner lies on multiples of 256. Any thread may call it.
    #[doc(hidden)]
    fn pack(&self, window: Window, values: &Values) -> Result<Vec<Vec<u8>>>;

    /// Stores what `pack` returned. Calls come in a fixed order, so that a file does not depend on timing.
    #[doc(hidden)]
    fn put(&self, window: Window, packed: Vec<Vec<u8>>) -> Result<()>;
}

/// The side of the blocks in the files that gridway writes.
pub(crate) const BLOCK_SIDE: usize = 256;
