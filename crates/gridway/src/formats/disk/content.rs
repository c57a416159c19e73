//! One file on disk, opened as far as its format needs.

use super::folder::{Folder, bytes_of};
use crate::error::Result;
#[cfg(feature = "geotiff")]
use crate::formats::geotiff::Tiff;
use crate::formats::reader::{Decoded, Reader};
use crate::formats::vrt::Vrt;
use crate::grid::Raster;
use std::path::Path;

pub(super) enum Content {
    Whole(Box<Raster>),
    #[cfg(feature = "geotiff")]
    Tiff(Box<Tiff>),
    Vrt(Box<Vrt>),
}

impl Content {
    pub fn open(reader: &Reader, path: &Path, folder: &mut Folder) -> Result<Self> {
        #[cfg(feature = "geotiff")]
        if let Some(tiff) = open_tiff(reader, path, folder)? {
            return Ok(Self::Tiff(Box::new(tiff)));
        }
        Self::decode(reader, &bytes_of(path)?, folder)
    }

    pub fn decode(reader: &Reader, bytes: &[u8], folder: &mut Folder) -> Result<Self> {
        Ok(match reader.decode(bytes, folder)? {
            Decoded::Raster(raster) => Self::Whole(raster),
            Decoded::Vrt(vrt) => Self::Vrt(vrt),
        })
    }
}

/// A GeoTIFF can be read a window at a time, unless it comes through a pipe.
#[cfg(feature = "geotiff")]
pub(super) fn open_tiff(reader: &Reader, path: &Path, folder: &mut Folder) -> Result<Option<Tiff>> {
    use super::folder::STANDARD_INPUT;
    use crate::formats::format::Format;
    use std::io::Read;
    use tiff_reader::source::FileSource;

    if path == STANDARD_INPUT || !path.is_file() {
        return Ok(None);
    }
    let mut start = Vec::new();
    std::fs::File::open(path)?.take(4).read_to_end(&mut start)?;
    if reader.format_of(&start) != Some(Format::GeoTiff) {
        return Ok(None);
    }
    let file = FileSource::open(path).map_err(crate::formats::geotiff::unreadable)?;
    let mut tiff = Tiff::from_source(std::sync::Arc::new(file), reader.band, folder)?;
    reader.override_nodata(&mut tiff.header);
    Ok(Some(tiff))
}
