//! Where each cell's arrow finally leads.
//!
//! The method is that of R. Barnes, "Parallel non-divergent flow accumulation for trillion cell
//! digital elevation models" (2017), extended to loops. Threads, a memory limit and Dask all use
//! its three steps:
//!
//! 1. Each `tile` is solved alone, as a `forest`, and reports its `links`: where the path from each
//!    of its border cells ends or leaves.
//! 2. The border cells of all tiles form a small `graph`, which is solved as a forest too.
//! 3. Each tile is solved again with what the graph says of its surroundings, and gives its part of
//!    a `layer`.
//!
//! `drainage` runs the first two steps and holds their result. Each layer has a file for its third
//! step, from `accumulation` to `watershed`, and `trace` and `snap` answer for single points.
//! `catchments` measures what lies above points, `network` links the streams, and `outlines` makes
//! polygons. [`Flow`], in `api` and `hydrology`, is the public face of them all.
//!
//! On a whole globe the `lattice` makes the two sides neighbours. An arrow across that seam leaves
//! its tile like any other, even if it enters the same tile again.
//!
//! A basin's *root* is its outlet, or the first cell of its loop in row-major order.

mod accumulation;
mod api;
pub(crate) mod arrow;
mod arrow_grid;
mod basins;
mod catchments;
#[cfg(feature = "serde")]
pub mod chunks;
mod decoder;
mod detect;
mod distance;
mod drainage;
mod encoding;
mod fate;
mod fit;
mod forest;
mod graph;
mod hand;
mod hydrology;
mod inflows;
mod integer;
mod lattice;
mod layer;
mod links;
mod loader;
mod loops;
mod network;
mod north;
mod outlines;
mod points;
mod recode;
mod sampler;
mod snap;
mod streams;
mod sum;
mod summary;
mod terrain;
mod threshold;
mod tile;
mod trace;
mod watershed;

pub use accumulation::Accumulation;
pub use api::Flow;
pub use catchments::LongestPath;
pub use encoding::Encoding;
pub use hand::Elevation;
pub use layer::Layer;
pub use network::{Link, Network};
pub use north::North;
pub use outlines::{Outlines, Polygon};
pub use snap::Snapped;
pub use streams::Stream;
pub use summary::{End, Summary};
pub use terrain::{Terrain, TerrainOptions};
pub use threshold::Threshold;
pub use trace::Trace;

#[cfg(test)]
pub(crate) use drainage::Tuning;
