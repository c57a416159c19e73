//! Any raster by tiles, over the threads and within a memory limit.
//!
//! A job makes a `Plan`, which cuts the raster into a `Tiling`, and then runs one `Pass` over the
//! tiles after another. A pass gets each tile from a `Loader`: a `Reader`, which gives the cells of
//! any [`Source`] with a halo round them, or the job's own. It hands results on in the order of the
//! tiles, or puts the tiles of a `LazyRaster` together, in memory or in a [`Sink`].
//!
//! A halo serves what depends on near cells alone. For what may depend on cells at any distance, a
//! job keeps a few values for each tile's `Perimeter`, and joins those between two passes. What it
//! must keep of every cell goes on a `Shelf`.

mod output;
mod pass;
mod perimeter;
mod plan;
mod reader;
mod scaled;
mod shelf;
mod source;
#[cfg(test)]
mod tests;
mod tiling;

pub use source::{Sink, Source};

pub(crate) use output::{Destination, LazyRaster};
pub(crate) use pass::{Loader, Numbered, Numbers, Pass};
pub(crate) use perimeter::Perimeter;
pub(crate) use plan::{Bytes, Footprint, Plan};
pub(crate) use reader::{Part, Reader};
pub(crate) use scaled::scaled;
pub(crate) use shelf::Shelf;
pub(crate) use source::BLOCK_SIDE;
pub(crate) use tiling::Tiling;
