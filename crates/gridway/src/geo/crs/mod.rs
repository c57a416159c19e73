//! Coordinate reference systems: what map coordinates measure, and where on Earth they are.
//!
//! Files state a system in four notations: well-known text, a PROJ string, GeoTIFF keys and
//! ArcInfo's older `.prj`. Each is read into one `Definition`, which the EPSG table completes. A
//! `Crs` is that definition with the words in which it came, so that outputs can repeat them. A
//! `Projector` moves points between two systems.

mod arc_info;
mod definition;
mod epsg;
#[cfg(feature = "epsg")]
mod epsg_table;
mod geo_keys;
mod proj_string;
mod projection;
mod projector;
mod state_plane;
mod system;
mod vertical;
mod wkt;
mod wkt_tree;

pub(crate) use definition::US_SURVEY_FOOT;
pub(crate) use geo_keys::GeoKeys;
pub(crate) use projector::Projector;
pub(crate) use system::{Crs, Unit};
pub(crate) use vertical::FOOT;
