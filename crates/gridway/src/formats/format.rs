//! The formats that can be read, and how each is recognised.

use super::{esri_ascii, image, moving_ai, npy, ros, vrt};
use crate::error::{Error, Result, bail, quoted};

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
    /// A Windows bitmap.
    Bmp,
    /// A GDAL virtual raster, of sources that are placed cell for cell.
    Vrt,
}

impl std::str::FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.to_ascii_lowercase().replace(['-', '_'], "");
        Ok(match plain.as_str() {
            "text" | "txt" | "csv" | "tsv" | "json" => Self::Text,
            "movingai" | "map" => Self::MovingAi,
            "esriascii" | "asc" => Self::EsriAscii,
            "ros" | "yaml" => Self::Ros,
            "npy" => Self::Npy,
            "png" => Self::Png,
            "pgm" => Self::Pgm,
            "bmp" => Self::Bmp,
            "geotiff" | "tif" | "tiff" => Self::GeoTiff,
            "vrt" => Self::Vrt,
            _ => bail!(
                "{} is not a format: \
                 use text, csv, json, movingai, asc, ros, npy, png, pgm, bmp, geotiff or vrt",
                quoted(name)
            ),
        })
    }
}

impl Format {
    /// The binary format that starts with these bytes, if any does.
    pub(super) fn of_binary(start: &[u8]) -> Option<Self> {
        // A TIFF starts with its byte order and then 42, or 43 for BigTIFF.
        if let [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] = start {
            Some(Self::GeoTiff)
        } else if start.starts_with(npy::MAGIC) {
            Some(Self::Npy)
        } else if image::is_png(start) {
            Some(Self::Png)
        } else if image::is_pgm(start) {
            Some(Self::Pgm)
        } else if image::is_bmp(start) {
            Some(Self::Bmp)
        } else {
            None
        }
    }

    pub(super) fn of_text(text: &str) -> Self {
        if vrt::is_vrt(text) {
            Self::Vrt
        } else if moving_ai::is_map(text) {
            Self::MovingAi
        } else if esri_ascii::is_grid(text) {
            Self::EsriAscii
        } else if ros::is_map(text) {
            Self::Ros
        } else {
            Self::Text
        }
    }
}
