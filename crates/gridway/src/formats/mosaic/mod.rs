//! Several files, or the sources of a GDAL `.vrt`, as one raster.
//!
//! Each file is opened once, for its header, and becomes a `Piece` of a `Layout`: by its
//! georeferencing in `arrange`, or where a `.vrt` puts it in `assemble`. A `.vrt` inside another
//! adds its own pieces, so a [`Mosaic`] is always one flat list, with an `Index` to search it.

mod arrange;
mod assemble;
mod index;
mod layout;
mod source;
mod storage;

pub(super) use assemble::{Assembler, Files, Found};
pub(super) use source::Mosaic;
