//! An array that stays with its owner, and is read a window at a time.

use crate::error::Result;
use crate::flow::{North, Terrain, TerrainOptions};
use crate::grid::{Header, Raster, Values};
use crate::space::{Shape, Window};
use crate::tiles::Source;

/// Copies the cells in a window out of an array, row by row.
pub type Crop = Box<dyn Fn(Window) -> Result<Values> + Send + Sync>;

/// A raster that is never copied whole.
pub struct Lent {
    header: Header,
    crop: Crop,
}

impl Lent {
    /// `sample` is any part of the array, with the labels of the whole.
    pub fn new(sample: Raster, rows: usize, cols: usize, crop: Crop) -> Result<Self> {
        let header = Header {
            shape: Shape::checked(rows, cols)?,
            ..sample.header
        };
        Ok(Self { header, crop })
    }

    /// The directions of its heights, as ESRI codes.
    pub fn directions(self, north: Option<North>) -> Result<Raster> {
        let options = TerrainOptions::new().north(north.unwrap_or(North::Top));
        Terrain::new(self, &options)?.directions()
    }
}

impl Source for Lent {
    fn read(&self, window: Window) -> Result<Raster> {
        let mut values = (self.crop)(window)?;
        values.snap_to_nodata(self.header.nodata);
        Ok(Raster::like(&self.header, window.shape, values))
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn block(&self) -> Option<Shape> {
        None
    }
}
