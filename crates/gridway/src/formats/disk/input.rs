//! Reading rasters and lists by path.

use super::content::Content;
use super::folder::{Folder, STANDARD_INPUT, bytes_of, name_of};
use super::tiles::Tiles;
use crate::error::Result;
#[cfg(feature = "geotiff")]
use crate::formats::geotiff::Tiff;
use crate::formats::lists::{
    Gauge, GaugeList, NamedSite, OtherColumns, Pair, parse_gauges, parse_pairs, parse_sites,
};
use crate::formats::mosaic::{Mosaic, mosaic_name};
use crate::formats::reader::Reader;
use crate::geo::{Compass, Georef};
use crate::grid::{Header, Raster};
use crate::space::{Headings, Shape, Window};
use crate::tiles::Source;
use std::path::Path;

/// Reads a file of any format. `-` is standard input.
pub fn read(path: impl AsRef<Path>) -> Result<Raster> {
    Reader::new().read(path)
}

/// Reads a Moving AI `.scen`, or a CSV with the columns `from_row,from_col,to_row,to_col` (or
/// `from_x`, …) and optionally `id`, `facing`, `end_facing` and `weight`, for a grid of this size
/// and place. A facing that is a yaw becomes the nearest of all eight headings.
pub fn read_pairs(
    path: impl AsRef<Path>,
    shape: Shape,
    georef: Option<&Georef>,
) -> Result<Vec<Pair>> {
    let moves = Headings::EIGHT;
    read_pair_list(path.as_ref(), shape, Compass { georef, moves })
}

/// As [`read_pairs`], for any moves.
pub(crate) fn read_pair_list(path: &Path, shape: Shape, compass: Compass) -> Result<Vec<Pair>> {
    let pairs = bytes_of(path).and_then(|bytes| parse_pairs(&bytes, shape, compass));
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
    let gauges = read_gauge_list(path, shape, georef, OtherColumns::Unused)?.into_gauges();
    gauges.map_err(|error| error.in_file(name_of(path)))
}

/// As [`read_gauges`], with every column and every line.
pub(crate) fn read_gauge_list(
    path: &Path,
    shape: Shape,
    georef: Option<&Georef>,
    others: OtherColumns,
) -> Result<GaugeList> {
    let list = bytes_of(path).and_then(|bytes| parse_gauges(&bytes, shape, georef, others));
    list.map_err(|error| error.in_file(name_of(path)))
}

/// Reads GeoJSON points, or a CSV with the columns `row,col`, `x,y` or `lon,lat`, and optionally
/// `id` and `facing`, for a grid of this size and place. A facing that is a yaw becomes the nearest
/// of the `moves`.
pub fn read_sites(
    path: impl AsRef<Path>,
    shape: Shape,
    georef: Option<&Georef>,
    moves: Headings,
) -> Result<Vec<NamedSite>> {
    let path = path.as_ref();
    let compass = Compass { georef, moves };
    let sites = bytes_of(path).and_then(|bytes| parse_sites(&bytes, shape, compass));
    sites.map_err(|error| error.in_file(name_of(path)))
}

impl Reader {
    /// Reads a whole file. `-` is standard input.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Raster> {
        self.open(path)?.into_raster()
    }

    /// Opens a file for [`Flow`](crate::Flow). The cells of a GeoTIFF or a `.vrt` stay on disk;
    /// other formats are read whole.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Input> {
        let path = path.as_ref();
        let name = name_of(path);
        let mut folder = Folder::around(path);
        let content = Content::open(self, path, &mut folder);
        let input = content.and_then(|content| Input::of(self, content, path, folder));
        let mut input = input.map_err(|error| error.in_file(&name))?;
        input.header_mut().origin.file = Some(name);
        Ok(input)
    }

    /// Opens several files as one raster, whose cells stay on disk. They must share a coordinate
    /// system, a cell size and a lattice. Gaps are no data, and where files overlap, the last that
    /// has data wins. The options apply to each file.
    ///
    /// It takes about a kilobyte for each file, and few of them are open at a time.
    ///
    /// ```no_run
    /// use gridway::formats::Reader;
    /// use gridway::{Encoding, Flow};
    ///
    /// let mosaic = Reader::new().open_mosaic(&["west.tif", "east.tif"])?;
    /// let flow = Flow::within(mosaic, Encoding::Esri, 256 << 20)?;
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn open_mosaic(&self, paths: &[impl AsRef<Path>]) -> Result<Input> {
        let paths: Vec<_> = paths.iter().map(AsRef::as_ref).collect();
        if let [only] = paths[..] {
            return self.open(only);
        }
        let mut tiles = Tiles::new(*self);
        let mut mosaic = self.assembler(&mut tiles).list(&paths)?;
        let origin = &mut mosaic.header.origin;
        origin.file = Some(mosaic_name(name_of(paths[0]), paths.len()));
        origin.paths = tiles.paths_read.into();
        Ok(Input(Cells::Mosaic(Box::new(mosaic))))
    }

    /// Reads all of what [`Reader::open_mosaic`] opens.
    pub fn read_mosaic(&self, paths: &[impl AsRef<Path>]) -> Result<Raster> {
        self.open_mosaic(paths)?.into_raster()
    }

    /// Reads a file's content from memory. A ROS map's image and a `.vrt`'s sources are looked for
    /// from the working folder; see [`Reader::parse_among`] to give those from memory too.
    pub fn parse(&self, bytes: &[u8]) -> Result<Raster> {
        let path = Path::new(STANDARD_INPUT);
        let mut folder = Folder::around(path);
        let content = Content::decode(self, bytes, &mut folder)?;
        Input::of(self, content, path, folder)?.into_raster()
    }
}

enum Cells {
    Whole(Box<Raster>),
    #[cfg(feature = "geotiff")]
    Tiff(Box<Tiff>),
    Mosaic(Box<Mosaic>),
}

/// A file from [`Reader::open`], or several from [`Reader::open_mosaic`].
pub struct Input(Cells);

impl std::fmt::Debug for Input {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Input({})", self.shape())
    }
}

impl Input {
    /// The content of the file at `path`, whose companions came from `folder`.
    fn of(reader: &Reader, content: Content, path: &Path, folder: Folder) -> Result<Self> {
        let mut paths = folder.into_paths().to_vec();
        let mut input = Self(match content {
            Content::Whole(raster) => Cells::Whole(raster),
            #[cfg(feature = "geotiff")]
            Content::Tiff(tiff) => Cells::Tiff(tiff),
            Content::Vrt(vrt) => {
                let mut tiles = Tiles::new(*reader);
                tiles.count_vrt(path);
                let mosaic = reader.assembler(&mut tiles).vrt(&vrt, path)?;
                paths.append(&mut tiles.paths_read);
                Cells::Mosaic(Box::new(mosaic))
            }
        });
        input.header_mut().origin.paths = paths.into();
        Ok(input)
    }

    fn header_mut(&mut self) -> &mut Header {
        match &mut self.0 {
            Cells::Whole(raster) => &mut raster.header,
            #[cfg(feature = "geotiff")]
            Cells::Tiff(tiff) => &mut tiff.header,
            Cells::Mosaic(mosaic) => &mut mosaic.header,
        }
    }

    fn into_raster(self) -> Result<Raster> {
        match self.0 {
            Cells::Whole(raster) => Ok(*raster),
            _ => self.read(self.shape().window()),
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
        let part = match &self.0 {
            Cells::Whole(raster) => raster.read(window),
            #[cfg(feature = "geotiff")]
            Cells::Tiff(tiff) => tiff.read(window),
            Cells::Mosaic(mosaic) => mosaic.read(window),
        };
        part.map_err(|error| self.header().blame(error))
    }

    fn header(&self) -> &Header {
        match &self.0 {
            Cells::Whole(raster) => &raster.header,
            #[cfg(feature = "geotiff")]
            Cells::Tiff(tiff) => &tiff.header,
            Cells::Mosaic(mosaic) => &mosaic.header,
        }
    }

    fn block(&self) -> Option<Shape> {
        match &self.0 {
            Cells::Whole(_) => None,
            #[cfg(feature = "geotiff")]
            Cells::Tiff(tiff) => Some(tiff.block),
            Cells::Mosaic(mosaic) => mosaic.block(),
        }
    }
}
