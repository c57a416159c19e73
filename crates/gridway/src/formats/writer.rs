//! Writing a raster to any stream, whole or a window at a time.

#[cfg(feature = "geotiff")]
use super::geotiff;
use super::{esri_ascii, npy, print};
use crate::control;
use crate::error::{Result, bail};
use crate::grid::{Header, Raster, Values};
use crate::memory;
use crate::space::Window;
use crate::tiles::BLOCK_SIDE;
use std::io::{Seek, Write};
use std::path::Path;

/// A format that a raster can be written in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RasterFormat {
    #[cfg(feature = "geotiff")]
    GeoTiff,
    Npy,
    EsriAscii,
    Csv,
}

impl RasterFormat {
    /// The format that a name's extension asks for.
    pub fn of_name(name: &Path) -> Result<Self> {
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            #[cfg(feature = "geotiff")]
            Some("tif" | "tiff") => Ok(Self::GeoTiff),
            Some("npy") => Ok(Self::Npy),
            Some("asc") => Ok(Self::EsriAscii),
            Some("csv") => Ok(Self::Csv),
            _ => bail!("a raster's name must end in .tif, .asc, .npy or .csv"),
        }
    }

    /// Text must be written in order, so it cannot be written a window at a time.
    pub fn is_text(self) -> bool {
        matches!(self, Self::EsriAscii | Self::Csv)
    }

    /// Encodes a window's cells for [`Writer::put`]. This is the slow part of writing, and any
    /// thread may do it.
    #[cfg_attr(not(feature = "geotiff"), expect(unused_variables))]
    pub fn pack(self, window: Window, values: &Values) -> Result<Vec<Vec<u8>>> {
        #[cfg(feature = "geotiff")]
        if self == Self::GeoTiff {
            return geotiff::pack(window, values);
        }
        Ok(vec![values.bytes().to_vec()])
    }

    /// Writes a whole raster of numbers to an empty stream.
    pub fn write<W: Write + Seek + Send>(self, mut stream: W, raster: &Raster) -> Result<()> {
        if raster.is_text() || !raster.strays.is_empty() {
            bail!("a raster of characters cannot be written as numbers");
        }
        if self.is_text() {
            note_lost_scale(&raster.header);
            return self.write_text(&mut stream, raster);
        }
        let shape = raster.shape();
        let band = |index: usize| {
            let top = index * BLOCK_SIDE;
            Window::new(top..shape.rows.min(top + BLOCK_SIDE), 0..shape.cols)
        };
        let mut writer = Writer::start(self, stream, &raster.header)?;
        control::in_order(
            "writing",
            shape.rows.div_ceil(BLOCK_SIDE),
            |_: &mut (), index| self.pack(band(index), &raster.values.crop(shape, band(index))),
            |index, packed| writer.put(band(index), &packed),
        )?;
        writer.finish()
    }

    fn write_text(self, stream: &mut dyn Write, raster: &Raster) -> Result<()> {
        if self == Self::EsriAscii {
            esri_ascii::write(stream, raster)
        } else {
            print::write_rows(stream, raster, b',', "nan")
        }
    }
}

/// For the formats that cannot hold a scale, which are all but GeoTIFF.
fn note_lost_scale(header: &Header) {
    if header.scale.is_some() {
        control::note(
            "the stored numbers are written without their scale and offset; \
             apply those first, or write a .tif",
        );
    }
}

/// A raster on its way into a stream.
pub(crate) enum Writer<W: Write + Seek> {
    #[cfg(feature = "geotiff")]
    GeoTiff(Box<geotiff::Writer<W>>),
    Npy(npy::Writer<W>),
    /// The windows are gathered, and written as text at the end.
    Text {
        format: RasterFormat,
        stream: W,
        gathered: Box<Raster>,
    },
}

impl<W: Write + Seek> Writer<W> {
    /// Fails at once if the format cannot hold such a raster. The stream must be empty.
    pub fn start(format: RasterFormat, stream: W, header: &Header) -> Result<Self> {
        match format {
            #[cfg(feature = "geotiff")]
            RasterFormat::GeoTiff => {
                let writer = geotiff::Writer::start(stream, header)?;
                Ok(Self::GeoTiff(Box::new(writer)))
            }
            RasterFormat::Npy => {
                note_lost_scale(header);
                Ok(Self::Npy(npy::Writer::start(stream, header)?))
            }
            RasterFormat::EsriAscii | RasterFormat::Csv => {
                note_lost_scale(header);
                if format == RasterFormat::EsriAscii {
                    esri_ascii::check_writable(header)?;
                }
                let cells = header.shape.cells();
                let bytes = cells * header.value_type.size();
                memory::check(bytes as f64, || "this output".into())?;
                let values = header.value_type.zeros(cells);
                Ok(Self::Text {
                    format,
                    stream,
                    gathered: Box::new(Raster::like(header, header.shape, values)),
                })
            }
        }
    }

    /// Stores what [`RasterFormat::pack`] returned for a window.
    pub fn put(&mut self, window: Window, packed: &[Vec<u8>]) -> Result<()> {
        match self {
            #[cfg(feature = "geotiff")]
            Self::GeoTiff(writer) => writer.put(window, packed),
            Self::Npy(writer) => writer.put(window, &packed[0]),
            Self::Text { gathered, .. } => {
                let whole = gathered.shape().window();
                gathered.values.paste(whole, &packed[0], window);
                Ok(())
            }
        }
    }

    /// Completes the stream, once every window has been put.
    pub fn finish(self) -> Result<()> {
        match self {
            #[cfg(feature = "geotiff")]
            Self::GeoTiff(writer) => writer.finish(),
            Self::Npy(writer) => writer.finish(),
            Self::Text {
                format,
                mut stream,
                gathered,
            } => format.write_text(&mut stream, &gathered),
        }
    }
}

#[cfg(all(test, feature = "geotiff"))]
mod tests {
    use super::*;
    use crate::formats::reader::Reader;
    use crate::geo::Georef;
    use crate::grid::ValueType;
    use std::io::Cursor;

    const FORMATS: [RasterFormat; 4] = [
        RasterFormat::GeoTiff,
        RasterFormat::Npy,
        RasterFormat::EsriAscii,
        RasterFormat::Csv,
    ];

    fn encode(format: RasterFormat, raster: &Raster) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        format.write(Cursor::new(&mut bytes), raster)?;
        Ok(bytes)
    }

    fn decode(bytes: &[u8]) -> Raster {
        let reader = Reader::new().header(false);
        reader.parse_among("file", &[("file", bytes)]).unwrap()
    }

    fn entries(raster: &Raster) -> Vec<crate::grid::Entry> {
        let indices = 0..raster.shape().cells();
        indices.map(|index| raster.entry(index)).collect()
    }

    #[test]
    fn every_type_reads_back_from_every_format() {
        let types = "u1 i1 u2 i2 u4 i4 u8 i8 f4 f8".split(' ');
        for name in types {
            let letter = name.chars().next().unwrap();
            let value_type = ValueType::named(letter, name[1..].parse().unwrap()).unwrap();
            let mut values = value_type.zeros(6);
            for (index, value) in [3.0, -7.0, 0.5, 100.0, 0.0, 12.0].into_iter().enumerate() {
                values.fill(index..index + 1, value);
            }
            let raster = Raster::new(2, 3, values).unwrap();
            for format in FORMATS {
                let back = decode(&encode(format, &raster).unwrap());
                assert_eq!(back.shape(), raster.shape(), "{name} as {format:?}");
                assert_eq!(entries(&back), entries(&raster), "{name} as {format:?}");
                if !format.is_text() {
                    assert_eq!(back.values, raster.values, "{name} as {format:?}");
                }
            }
        }
    }

    #[test]
    fn extreme_and_missing_floats_read_back() {
        let values = vec![1e300, -1e-300, f64::NAN, -9999.0, 0.1, 2f64.sqrt()];
        let raster = Raster::new(3, 2, values).unwrap();
        for format in FORMATS {
            let back = decode(&encode(format, &raster).unwrap());
            assert_eq!(entries(&back), entries(&raster), "{format:?}");
        }
    }

    #[test]
    fn windows_in_any_order_make_the_same_raster() {
        let values: Vec<u16> = (0..260 * 258).map(|index| (index % 997) as u16).collect();
        let raster = Raster::new(260, 258, values).unwrap();
        let windows = [
            Window::new(256..260, 256..258),
            Window::new(0..256, 0..258),
            Window::new(256..260, 0..256),
        ];
        for format in FORMATS {
            let mut bytes = Vec::new();
            let mut writer =
                Writer::start(format, Cursor::new(&mut bytes), &raster.header).unwrap();
            for window in windows {
                let part = raster.values.crop(raster.shape(), window);
                writer
                    .put(window, &format.pack(window, &part).unwrap())
                    .unwrap();
            }
            writer.finish().unwrap();
            assert!(entries(&decode(&bytes)) == entries(&raster), "{format:?}");
        }
    }

    #[test]
    fn a_rotated_transform_fits_a_geotiff_and_no_ascii_grid() {
        let transform = [10.0, 3.0, 4.0, 20.0, 4.0, -3.0];
        let raster = Raster::new(1, 1, vec![1u8]).unwrap();
        let raster = raster.with_georef(Georef::metres(transform).unwrap());
        let back = decode(&encode(RasterFormat::GeoTiff, &raster).unwrap());
        assert_eq!(back.georef().unwrap().transform(), transform);
        let refusal = encode(RasterFormat::EsriAscii, &raster).unwrap_err();
        assert!(refusal.to_string().contains("rotated"), "{refusal}");
    }
}
