//! Reading a raster from bytes, with the codec of its format.

use super::companions::{Companions, InMemory};
use super::format::Format;
#[cfg(feature = "geotiff")]
use super::geotiff;
use super::mosaic::{Assembler, Files, Found};
use super::text::{self, Hints};
use super::vrt::{self, Vrt};
use super::{decode, esri_ascii, foreign, image, moving_ai, npy, ros, sidecars};
use crate::error::{Result, bail};
use crate::grid::{Header, Meaning, Raster, stored_nodata};
use crate::tiles::Source;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    /// The band, from 0, that a `.vrt` asks of a file that may have several.
    pub(super) band: Option<usize>,
}

/// What a file's bytes hold.
pub(super) enum Decoded {
    Raster(Box<Raster>),
    /// Its cells are in other files.
    Vrt(Box<Vrt>),
}

impl Reader {
    /// Recognises the format and takes the file's word for the rest.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the content suggests.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// Takes this value for no data, in place of the file's own. On a ROS map, it is a grey that
    /// means unknown.
    pub fn nodata(mut self, value: impl Into<Option<f64>>) -> Self {
        self.nodata = value.into();
        self
    }

    /// Whether a text grid's first line is its size or its column numbers, where it could as well
    /// be a row.
    pub fn header(mut self, header: impl Into<Option<bool>>) -> Self {
        self.hints.header = header.into();
        self
    }

    /// Says that cells may hold any number, as weights and direction codes do. A first line that
    /// could be either a size or a row is then an error, unless [`Reader::header`] settles it.
    pub fn numbers(mut self, numbers: bool) -> Self {
        self.hints.numbers = numbers;
        self
    }

    /// Reads the file `name` from among `files`, which are names and contents. Its companions, such
    /// as a ROS map's image, a `.prj`, a mask or a `.vrt`'s sources, are looked for among them
    /// too, by name and in no folder, and never on disk.
    ///
    /// ```
    /// use gridway::formats::Reader;
    ///
    /// let map = b"image: room.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nfree_thresh: 0.196\n";
    /// let image = b"P2 2 1 255  254 0";
    /// let files: [(&str, &[u8]); 2] = [("room.yaml", map), ("room.pgm", image)];
    /// let raster = Reader::new().parse_among("room.yaml", &files)?;
    /// assert_eq!(raster.as_slice::<u8>(), Some(&[0, 1][..]));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn parse_among(&self, name: &str, files: &[(&str, &[u8])]) -> Result<Raster> {
        let raster = Among {
            reader: *self,
            files,
        }
        .read(name);
        let mut raster = raster.map_err(|error| error.in_file(name))?;
        raster.header.origin.file = Some(name.to_owned());
        Ok(raster)
    }

    /// As [`Reader::read_mosaic`], for the files with these `names` among `files`.
    #[cfg(feature = "jobs")]
    pub(crate) fn parse_mosaic_among(
        &self,
        names: &[String],
        files: &[(&str, &[u8])],
    ) -> Result<Raster> {
        let first = match names {
            [] => bail!("name at least one of the files to read"),
            [only] => return self.parse_among(only, files),
            [first, ..] => first,
        };
        let mut among = Among {
            reader: *self,
            files,
        };
        let paths: Vec<&Path> = names.iter().map(Path::new).collect();
        let mut mosaic = self.assembler(&mut among).list(&paths)?;
        mosaic.header.origin.file = Some(super::mosaic::mosaic_name(first, names.len()));
        let raster = mosaic.read(mosaic.header.shape.window());
        raster.map_err(|error| mosaic.header.blame(error))
    }

    /// The format that was asked for, or else the binary one that starts with these bytes.
    pub(super) fn format_of(&self, start: &[u8]) -> Option<Format> {
        self.format.or(Format::of_binary(start))
    }

    /// The reader of one band of a `.vrt`'s source, which is in a format of its own; with no band,
    /// this one.
    pub(super) fn for_band(self, band: Option<usize>) -> Self {
        Self {
            format: self.format.filter(|_| band.is_none()),
            band,
            ..self
        }
    }

    pub(super) fn assembler<'a>(&self, files: &'a mut dyn Files) -> Assembler<'a> {
        Assembler::new(files, self.nodata.is_some())
    }

    pub(super) fn decode(&self, bytes: &[u8], companions: &mut dyn Companions) -> Result<Decoded> {
        let numbers = self.hints.numbers;
        let mut raster = match self.format_of(bytes) {
            Some(Format::Npy) => npy::read(bytes)?,
            Some(Format::Png) => {
                sidecars::add_to_image(image::read_png(bytes, numbers)?, companions)?
            }
            Some(Format::Bmp) => {
                sidecars::add_to_image(image::read_bmp(bytes, numbers)?, companions)?
            }
            Some(Format::Pgm) => sidecars::add_to_image(image::read_pgm(bytes)?, companions)?,
            #[cfg(feature = "geotiff")]
            Some(Format::GeoTiff) => {
                let mut tiff = geotiff::Tiff::from_bytes(bytes.to_vec(), self.band, companions)?;
                // Before the cells are read, as absent blocks may be filled with the value.
                self.override_nodata(&mut tiff.header);
                let raster = tiff.read(tiff.header.shape.window())?;
                return Ok(Decoded::Raster(Box::new(raster)));
            }
            #[cfg(not(feature = "geotiff"))]
            Some(Format::GeoTiff) => {
                bail!("reading a GeoTIFF needs the `geotiff` feature")
            }
            _ => {
                let text = decode::text(bytes)?;
                let format = self.format.unwrap_or_else(|| Format::of_text(&text));
                if format == Format::Vrt {
                    return Ok(Decoded::Vrt(Box::new(vrt::read(&text, self.band)?)));
                }
                self.decode_text(&text, format, companions)?
            }
        };
        if let Some(band @ 1..) = self.band {
            bail!("it has no band {}", band + 1);
        }
        // A ROS map's no-data value is a grey of its image, and none of its own values.
        if raster.header.meaning != Meaning::Occupancy {
            self.override_nodata(&mut raster.header);
        }
        raster.values.snap_to_nodata(raster.header.nodata);
        Ok(Decoded::Raster(Box::new(raster)))
    }

    fn decode_text(
        &self,
        text: &str,
        format: Format,
        companions: &mut dyn Companions,
    ) -> Result<Raster> {
        foreign::refuse(text)?;
        match format {
            Format::MovingAi => moving_ai::read_map(text),
            // Without its header, such a grid is plain text.
            Format::EsriAscii if esri_ascii::is_grid(text) => {
                sidecars::add_to_grid(esri_ascii::read(text, companions)?, companions)
            }
            Format::Ros => ros::read(text, self.nodata, companions),
            _ => text::parse(text, self.hints),
        }
    }

    pub(super) fn override_nodata(&self, header: &mut Header) {
        if let Some(value) = self.nodata {
            header.nodata = Some(stored_nodata(value, header.value_type));
        }
    }
}

/// Files in memory, each with its name.
struct Among<'a> {
    reader: Reader,
    files: &'a [(&'a str, &'a [u8])],
}

impl Among<'_> {
    fn decode(&self, name: &str, band: Option<usize>) -> Result<Decoded> {
        let mut companions = InMemory {
            main: name,
            files: self.files,
        };
        let bytes = companions.get(Path::new(name))?;
        self.reader.for_band(band).decode(bytes, &mut companions)
    }

    fn read(mut self, name: &str) -> Result<Raster> {
        let reader = self.reader;
        match self.decode(name, None)? {
            Decoded::Raster(raster) => Ok(*raster),
            Decoded::Vrt(vrt) => {
                let mosaic = reader.assembler(&mut self).vrt(&vrt, Path::new(name))?;
                mosaic.read(mosaic.header.shape.window())
            }
        }
    }
}

impl Files for Among<'_> {
    fn open(&mut self, path: &Path, band: Option<usize>) -> Result<Found> {
        let name = path.to_string_lossy();
        Ok(match self.decode(&name, band)? {
            Decoded::Raster(mut raster) => {
                raster.header.origin.file = Some(name.into_owned());
                let georef = raster.header.georef.take();
                Found::Raster(Arc::new(*raster), georef)
            }
            Decoded::Vrt(vrt) => Found::Vrt(vrt),
        })
    }

    fn identify(&self, path: &Path) -> Result<PathBuf> {
        Ok(path.file_name().unwrap_or_default().into())
    }

    fn folder_of(&self, _: &Path) -> PathBuf {
        PathBuf::new()
    }

    fn bytes(&self) -> f64 {
        0.0
    }
}
