//! Where a raster lies on the ground, and how large its cells are there.
//!
//! A [`Georef`] is a `Transform`, from cells to map coordinates, and a `Crs`, which says what those
//! coordinates mean. `Ground` measures cells with it, and `Radius` lays a [`Distance`] on them.

mod coordinates;
mod crs;
mod distance;
mod geo_keys;
mod georef;
mod ground;
mod transform;
mod wkt;

pub use coordinates::Coordinates;
pub use distance::Distance;
pub use georef::Georef;

pub(crate) use crs::{Crs, Unit};
pub(crate) use distance::Radius;
pub(crate) use geo_keys::GeoKeys;
pub(crate) use georef::Placement;
pub(crate) use ground::Ground;
