//! Polygons along the edges of cells.
//!
//! One pass finds the `sides` between cells of different labels. A region is a span of labels, and
//! its outline is the sides that have one of them inside and none of them outside. Those are joined
//! into `rings` only when the region is asked for, so the polygons are never all in memory.

mod regions;
mod rings;
mod sides;

pub use regions::Outlines;
pub use rings::Polygon;
