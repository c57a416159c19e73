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

/// What messages call so many files, by the name of the first.
pub(crate) fn mosaic_name(first: impl std::fmt::Display, files: usize) -> String {
    if files == 1 {
        return first.to_string();
    }
    format!("{first} and {} more", files - 1)
}
