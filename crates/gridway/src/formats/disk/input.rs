//! Reading rasters and lists by path.

use super::folder::{Folder, STANDARD_INPUT, bytes_of, name_of};
use crate::error::Result;
#[cfg(feature = "geotiff")]
use crate::formats::geotiff::Tiff;
use crate::formats::lists::{Gauge, Pair, parse_gauges, parse_pairs};
use crate::formats::reader::Reader;
use crate::geo::Georef;
use crate::grid::{Header, Raster};
use crate::space::{Shape, Window};
use crate::tiles::Source;
use std::path::Path;

/// Reads a file of any format. `-` is standard input.
pub fn read(path: impl AsRef<Path>) -> Result<Raster> {
    Reader::new().read(path)
}

/// Reads a Moving AI `.scen`, or a CSV with the columns `from_row,from_col,to_row,to_col` (or
/// `from_x`, …) and optionally `id`, `facing`, `end_facing` and `weight`, for a grid of this size
/// and place.
pub fn read_pairs(
    path: impl AsRef<Path>,
    shape: Shape,
    georef: Option<&Georef>,
) -> Result<Vec<Pair>> {
    let path = path.as_ref();
    let pairs = bytes_of(path).and_then(|bytes| parse_pairs(&bytes, shape, georef));
    pairs.map_err(|error| error.in_file(name_of(path)))
}

/// Reads a CSV with the columns `id`, then `row,col`, `x,y` or `lon,lat`, and optionally
/// `area_km2`, for a raster of this size and place.
pub fn read_gauges(
    path: impl AsRef<Path>,
    shape: Shape,
    georef: Option<&Georef>,
) -> Result<Vec<Gauge>> {
    let path = path.as_ref();
    let gauges = bytes_of(path).and_then(|bytes| parse_gauges(&bytes, shape, georef));
    gauges.map_err(|error| error.in_file(name_of(path)))
}

impl Reader {
    /// Reads a whole file. `-` is standard input.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Raster> {
        self.open(path)?.into_raster()
    }

    /// Opens a file for [`Flow`](crate::Flow). A GeoTIFF's cells stay on disk; other formats are
    /// read whole.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Input> {
        Input::open(self, path.as_ref())
    }

    /// Reads a file's content from memory. A ROS map's image is looked for from the working folder;
    /// see [`Reader::parse_among`] to give that from memory too.
    pub fn parse(&self, bytes: &[u8]) -> Result<Raster> {
        let mut folder = Folder::around(Path::new(STANDARD_INPUT));
        let mut raster = self.decode(bytes, &mut folder)?;
        raster.header.origin.paths = folder.into_paths();
        Ok(raster)
    }
}

#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
enum Content {
    Whole(Raster),
    #[cfg(feature = "geotiff")]
    Tiff(Box<Tiff>),
}

impl Content {
    fn open(reader: &Reader, path: &Path, folder: &mut Folder) -> Result<Self> {
        #[cfg(feature = "geotiff")]
        if let Some(tiff) = open_tiff(reader, path, folder)? {
            return Ok(Self::Tiff(Box::new(tiff)));
        }
        reader.decode(&bytes_of(path)?, folder).map(Self::Whole)
    }
}

/// A GeoTIFF can be read a window at a time, unless it comes through a pipe.
#[cfg(feature = "geotiff")]
fn open_tiff(reader: &Reader, path: &Path, folder: &mut Folder) -> Result<Option<Tiff>> {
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
    let mut tiff = Tiff::from_source(std::sync::Arc::new(file), folder)?;
    reader.override_nodata(&mut tiff.header);
    Ok(Some(tiff))
}

/// A file from [`Reader::open`].
pub struct Input(Content);

impl std::fmt::Debug for Input {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Input({})", self.shape())
    }
}

impl Input {
    fn open(reader: &Reader, path: &Path) -> Result<Self> {
        let name = name_of(path);
        let mut folder = Folder::around(path);
        let content = Content::open(reader, path, &mut folder);
        let mut content = content.map_err(|error| error.in_file(&name))?;
        let header = match &mut content {
            Content::Whole(raster) => &mut raster.header,
            #[cfg(feature = "geotiff")]
            Content::Tiff(tiff) => &mut tiff.header,
        };
        header.origin.file = Some(name);
        header.origin.paths = folder.into_paths();
        Ok(Self(content))
    }

    fn into_raster(self) -> Result<Raster> {
        match self.0 {
            Content::Whole(raster) => Ok(raster),
            #[cfg(feature = "geotiff")]
            Content::Tiff(_) => self.read(self.shape().window()),
        }
    }

    /// The size.
    pub fn shape(&self) -> Shape {
        self.header().shape
    }

    /// Where the raster lies on the ground, if that is known.
    pub fn georef(&self) -> Option<&Georef> {
        self.header().georef()
    }
}

impl Source for Input {
    fn read(&self, window: Window) -> Result<Raster> {
        match &self.0 {
            Content::Whole(raster) => raster.read(window),
            #[cfg(feature = "geotiff")]
            Content::Tiff(tiff) => tiff.read(window).map_err(|error| tiff.header.blame(error)),
        }
    }

    fn header(&self) -> &Header {
        match &self.0 {
            Content::Whole(raster) => &raster.header,
            #[cfg(feature = "geotiff")]
            Content::Tiff(tiff) => &tiff.header,
        }
    }

    fn block(&self) -> Option<Shape> {
        match &self.0 {
            Content::Whole(_) => None,
            #[cfg(feature = "geotiff")]
            Content::Tiff(tiff) => Some(tiff.block),
        }
    }
}
