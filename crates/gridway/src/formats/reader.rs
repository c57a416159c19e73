//! Recognising a file's format, and reading it.

#[cfg(feature = "geotiff")]
use super::geotiff::Tiff;
use super::{Hints, decode, esri_ascii, image, moving_ai, npy, ros, text};
use crate::error::{Error, Result, bail, invalid, quoted};
use crate::grid::{Raster, stored_nodata};
use crate::memory;
use crate::space::{Shape, Window};
use crate::tiles::Source;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A format that can be read. It parses from its name in lower case, or from a usual extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Characters, separated values, or nested arrays as in JSON.
    Text,
    /// A Moving AI `.map`.
    MovingAi,
    /// An ESRI ASCII grid.
    EsriAscii,
    /// A ROS map's YAML file.
    Ros,
    /// A NumPy array.
    Npy,
    /// A PNG image.
    Png,
    /// A PGM image.
    Pgm,
    /// A GeoTIFF, or a plain TIFF with one band.
    GeoTiff,
}

impl std::str::FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(
            match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
                "text" | "txt" | "csv" | "tsv" | "json" => Self::Text,
                "movingai" | "map" => Self::MovingAi,
                "esriascii" | "asc" => Self::EsriAscii,
                "ros" | "yaml" => Self::Ros,
                "npy" => Self::Npy,
                "png" => Self::Png,
                "pgm" => Self::Pgm,
                "geotiff" | "tif" | "tiff" => Self::GeoTiff,
                _ => bail!(
                    "{} is not a format: use text, csv, json, movingai, asc, ros, npy, png, pgm or geotiff",
                    quoted(name)
                ),
            },
        )
    }
}

impl Format {
    fn of_binary(start: &[u8]) -> Option<Self> {
        match start {
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::GeoTiff),
            _ if start.starts_with(npy::MAGIC) => Some(Self::Npy),
            _ if start.starts_with(image::PNG_MAGIC) => Some(Self::Png),
            _ => image::is_pgm(start).then_some(Self::Pgm),
        }
    }

    fn of_text(text: &str) -> Self {
        match text {
            _ if moving_ai::is_map(text) => Self::MovingAi,
            _ if esri_ascii::is_grid(text) => Self::EsriAscii,
            _ if ros::is_map(text) => Self::Ros,
            _ => Self::Text,
        }
    }
}

/// Reads a file of any format. `-` is standard input.
pub fn read(path: impl AsRef<Path>) -> Result<Raster> {
    Reader::new().read(path)
}

pub(super) fn name_of(path: &Path) -> String {
    if path == "-" {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// A file's or a pipe's bytes. A pipe has no size to check first, so it is checked as it grows.
pub(super) fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    const FIRST_READ: u64 = 1 << 20;
    let (mut pipe, size): (Box<dyn Read>, u64) = match path == "-" {
        true => (Box::new(std::io::stdin()), 0),
        false => File::open(path)
            .and_then(|file| Ok((file.metadata()?.len(), file)))
            .map(|(size, file)| (Box::new(file) as _, size))?,
    };
    let (mut bytes, mut more) = (Vec::new(), FIRST_READ.max(size + 1));
    loop {
        memory::check(2.0 * more as f64, || "reading this input".into())?;
        bytes.reserve_exact(more as usize);
        if (pipe.by_ref().take(more).read_to_end(&mut bytes)? as u64) < more {
            return Ok(bytes);
        }
        // Endless zeros, as from a device, are no format.
        if bytes.starts_with(&[0; 16]) {
            return Ok(bytes);
        }
        more = bytes.len() as u64;
    }
}

/// Reads files with options.
///
/// ```
/// use gridway::formats::Reader;
///
/// let raster = Reader::new().nodata(-1.0).parse(b"4,-1\n2,7\n")?;
/// assert_eq!(raster.get((0, 1)), None);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    nodata: Option<f64>,
    hints: Hints,
}

impl Reader {
    /// Recognises the format and takes the file's word for the rest.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the content suggests.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self {
            format: format.into(),
            ..self
        }
    }

    /// Takes this value for no data, in place of the file's own.
    pub fn nodata(self, value: impl Into<Option<f64>>) -> Self {
        Self {
            nodata: value.into(),
            ..self
        }
    }

    /// Whether a text grid's first line is its size or its column numbers, where it could as well be a row.
    pub fn header(self, header: impl Into<Option<bool>>) -> Self {
        Self {
            hints: Hints {
                header: header.into(),
                ..self.hints
            },
            ..self
        }
    }

    /// Says that cells may hold any number, as weights and direction codes do. A first line that could be either
    /// a size or a row is then an error, unless [`Reader::header`] settles it.
    pub fn numbers(self, numbers: bool) -> Self {
        Self {
            hints: Hints {
                numbers,
                ..self.hints
            },
            ..self
        }
    }

    /// Reads a whole file. `-` is standard input.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Raster> {
        match self.open(path)?.0 {
            Opened::Whole(raster) => Ok(raster),
            #[cfg(feature = "geotiff")]
            Opened::Tiff(tiff) => tiff
                .read(tiff.shape.window())
                .map_err(|error| tiff.header.blame(error)),
        }
    }

    /// Opens a file for [`Flow`](crate::Flow). A GeoTIFF's cells stay on disk; other formats are read whole.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Input> {
        let (path, name) = (path.as_ref(), name_of(path.as_ref()));
        let mut opened = self
            .open_unnamed(path)
            .map_err(|error| error.in_file(&name))?;
        let like = match &mut opened {
            Opened::Whole(raster) => &mut raster.header,
            #[cfg(feature = "geotiff")]
            Opened::Tiff(tiff) => &mut tiff.header,
        };
        like.origin.file = Some(name);
        if path != "-" {
            like.origin.paths = [&[path.to_owned()], &*like.origin.paths].concat().into();
        }
        self.set_nodata(like);
        Ok(Input(opened))
    }

    /// Reads a file's content from memory. A ROS map's image is looked for from the working folder.
    pub fn parse(&self, bytes: &[u8]) -> Result<Raster> {
        let mut raster = self.decode(bytes, Path::new("-"))?;
        self.set_nodata(&mut raster.header);
        Ok(raster)
    }

    fn set_nodata(&self, header: &mut crate::grid::Header) {
        header.nodata = self
            .nodata
            .map(|value| stored_nodata(value, header.value_type))
            .or(header.nodata);
    }

    fn open_unnamed(&self, path: &Path) -> Result<Opened> {
        #[cfg(feature = "geotiff")]
        if path != "-" && path.is_file() {
            let mut start = Vec::new();
            File::open(path)?.take(4).read_to_end(&mut start)?;
            if self.format.or(Format::of_binary(&start)) == Some(Format::GeoTiff) {
                return Ok(Opened::Tiff(Box::new(Tiff::open(path)?)));
            }
        }
        self.decode(&bytes_of(path)?, path).map(Opened::Whole)
    }

    fn decode(&self, bytes: &[u8], path: &Path) -> Result<Raster> {
        match self.format.or(Format::of_binary(bytes)) {
            Some(Format::Npy) => npy::read(bytes),
            Some(Format::Png) => image::read_png(bytes),
            Some(Format::Pgm) => image::read_pgm(bytes),
            #[cfg(feature = "geotiff")]
            Some(Format::GeoTiff) => {
                Tiff::from_bytes(bytes.to_vec()).and_then(|tiff| tiff.read(tiff.shape.window()))
            }
            #[cfg(not(feature = "geotiff"))]
            Some(Format::GeoTiff) => bail!("reading a GeoTIFF needs the `geotiff` feature"),
            _ => {
                let text = decode::text(bytes)?;
                match self.format.unwrap_or_else(|| Format::of_text(&text)) {
                    Format::MovingAi => moving_ai::read_map(&text),
                    Format::EsriAscii if esri_ascii::is_grid(&text) => {
                        esri_ascii::read(&text, projection(path).as_deref())
                    }
                    Format::Ros => ros::read(
                        &text,
                        path.parent()
                            .ok_or_else(|| invalid!("a ROS map needs a folder"))?,
                    ),
                    _ => text::parse(&text, self.hints),
                }
            }
        }
    }
}

/// The coordinate system that GIS tools keep beside an ESRI ASCII grid.
fn projection(path: &Path) -> Option<String> {
    let beside =
        Some(path.with_extension("prj")).filter(|beside| path != "-" && beside.is_file())?;
    std::fs::read_to_string(beside).ok()
}

enum Opened {
    Whole(Raster),
    #[cfg(feature = "geotiff")]
    Tiff(Box<Tiff>),
}

/// A file from [`Reader::open`].
pub struct Input(Opened);

impl std::fmt::Debug for Input {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Input({})", self.header().shape)
    }
}

impl Input {
    /// The size.
    pub fn shape(&self) -> Shape {
        self.header().shape
    }

    /// Where the raster lies on the ground, if that is known.
    pub fn georef(&self) -> Option<&crate::geo::Georef> {
        self.header().georef()
    }
}

impl Source for Input {
    fn read(&self, window: Window) -> Result<Raster> {
        match &self.0 {
            Opened::Whole(raster) => raster.read(window),
            #[cfg(feature = "geotiff")]
            Opened::Tiff(tiff) => tiff.read(window).map_err(|error| tiff.header.blame(error)),
        }
    }

    fn header(&self) -> &crate::grid::Header {
        match &self.0 {
            Opened::Whole(raster) => &raster.header,
            #[cfg(feature = "geotiff")]
            Opened::Tiff(tiff) => &tiff.header,
        }
    }

    fn block(&self) -> Option<Shape> {
        match &self.0 {
            Opened::Whole(_) => None,
            #[cfg(feature = "geotiff")]
            Opened::Tiff(tiff) => Some(tiff.block),
        }
    }
}
