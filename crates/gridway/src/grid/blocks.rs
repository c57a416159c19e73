//! Rasters that are read or written a part at a time, so that `flow` need not know about files.

use super::{Raster, Shape, Values, Window};
use crate::Result;

/// A raster that can be read a window at a time: a [`Raster`], or a file from `formats::open`.
///
/// Its methods are internal, and it is not for other crates to implement.
pub trait Source: Send + Sync {
    /// The whole raster's size.
    #[doc(hidden)]
    fn extent(&self) -> Shape;

    /// The cells in `window`, with the whole raster's no-data value and georeferencing.
    #[doc(hidden)]
    fn read(&self, window: Window) -> Result<Raster>;

    /// The size of the blocks that a read must decode whole.
    #[doc(hidden)]
    fn block(&self) -> Shape {
        Shape { rows: 1, cols: 1 }
    }

    /// The raster, if it is in memory already.
    #[doc(hidden)]
    fn in_memory(&mut self) -> Option<&mut Raster> {
        None
    }
}

impl Source for Raster {
    fn extent(&self) -> Shape {
        self.shape()
    }

    fn read(&self, window: Window) -> Result<Raster> {
        let mut part = Raster::of(window.shape, self.values.crop(self.shape(), window));
        (part.nodata, part.meaning, part.georef) = (self.nodata, self.meaning, self.georef.clone());
        part.origin.file.clone_from(&self.origin.file);
        let strays = self.strays.iter().map(|(&index, &symbol)| (self.shape().pos(index), symbol));
        part.strays = strays.filter(|(pos, _)| window.contains(*pos)).map(|(pos, c)| (window.index(pos), c)).collect();
        Ok(part)
    }

    fn in_memory(&mut self) -> Option<&mut Raster> {
        Some(self)
    }
}

/// Somewhere a raster can be written a window at a time: a file from `formats::create`.
///
/// Its methods are internal, and it is not for other crates to implement.
pub trait Sink: Send + Sync {
    /// Announces the size. `like` is a raster of any size with the type, no-data value and georeferencing to come.
    #[doc(hidden)]
    fn start(&mut self, shape: Shape, like: &Raster) -> Result<()>;

    /// Stores the cells of `window`. Threads call this in any order.
    #[doc(hidden)]
    fn put(&self, window: Window, values: &Values) -> Result<()>;
}
