//! Cells, positions, headings, rasters and georeferencing.

mod blocks;
mod cell;
mod georef;
mod heading;
mod legend;
mod map;
mod pos;
mod raster;
mod values;

pub use blocks::{Sink, Source};
pub use cell::Cell;
pub use georef::{Distance, Georef};
pub use heading::{Heading, Headings};
pub use legend::{ClassCosts, Legend};
pub use map::Grid;
pub use pos::{Coordinates, Pos, Shape, Window};
pub use raster::Raster;
pub use values::Values;

pub(crate) use blocks::BLOCK_SIDE;
pub(crate) use cell::kind;
pub(crate) use georef::{GeoTags, Ground, Radius, Unit};
pub(crate) use map::Weights;
pub(crate) use raster::{Entry, Meaning, Origin, stored_nodata};
pub(crate) use values::{Sample, each_type};
