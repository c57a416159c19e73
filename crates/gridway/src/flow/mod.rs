//! Where each cell's arrow finally leads.
//!
//! A raster is cut into tiles. Each `tile` is solved alone and leaves a `survey` of its border cells. The `borders`
//! of all tiles form a small graph, which is solved the same way, as a `forest`. A second pass `seeds` each tile with
//! what its neighbours send and `paint`s the outputs. Threads, a memory limit and Dask all use this one design.

mod borders;
#[cfg(feature = "serde")]
pub mod chunks;
mod detect;
mod encoding;
mod forest;
mod layer;
mod paint;
mod plan;
mod points;
mod seeds;
mod solved;
mod streams;
mod sum;
mod survey;
mod tile;
mod tiles;
mod tiling;

pub use encoding::Encoding;
pub use layer::{Accumulation, Layer};
pub use points::{Snapped, Trace};
pub use solved::Flow;
pub use streams::Stream;
pub use survey::{End, Summary};

pub(crate) use encoding::arrow;
