//! Moving gauges onto the raster's own rivers.
//!
//! `gauges` gives each point a `search`, and runs them all in one pass over the tiles. A tile that
//! is searched much is first put into `blocks`, most of which a search can then pass over.

mod blocks;
mod gauges;
mod search;

pub use gauges::Snapped;

pub(super) use gauges::snap;
