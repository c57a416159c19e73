//! Rasters as files hold them, and the grids of cells that routes travel on.

mod cell;
mod header;
mod legend;
mod map;
mod raster;
mod values;

pub use cell::Cell;
pub use header::Header;
pub use legend::{ClassCosts, Legend};
pub use map::Grid;
pub use raster::Raster;
pub use values::Values;

pub(crate) use cell::kind;
pub(crate) use header::{Entry, Meaning, Origin, stored_nodata};
pub(crate) use map::Weights;
pub(crate) use values::{Sample, ValueType, each_type};
