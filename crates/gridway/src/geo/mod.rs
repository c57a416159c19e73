//! Where a raster lies on the ground, and how large its cells are there.

mod coordinates;
mod georef;

pub use coordinates::Coordinates;
pub use georef::{Distance, Georef};

pub(crate) use georef::{GeoTags, Ground, Radius, Unit};
