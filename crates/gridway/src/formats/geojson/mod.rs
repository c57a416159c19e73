//! Routes, streams and catchments as GeoJSON, a feature at a time.

mod collection;
mod feature;
mod lines;
mod polygons;

pub use collection::{geojson, geojson_wgs84};
pub use lines::Line;

#[cfg(feature = "jobs")]
pub(crate) use {
    collection::write_collection,
    feature::{Plane, Properties, json_number},
};
