//! What the fuzz targets share. Any answer and any error will do; a panic, a hang or a huge
//! allocation will not.

use gridway::formats::{Description, Format, Reader, geojson};
use gridway::{Encoding, Flow, Legend, Raster};

/// The image that the seed of a ROS map names.
const IMAGE: (&str, &[u8]) = ("grey.pgm", b"P2 3 1 255 254 0 205");

/// Reads bytes as one format, or as the one that they look like.
pub fn read(format: Option<Format>, bytes: &[u8]) {
    // The length chooses the options, so that any real file serves as a seed.
    let numbers = bytes.len().is_multiple_of(2);
    let header = [None, None, None, Some(true), Some(false)][bytes.len() % 5];
    let reader = Reader::new().format(format).numbers(numbers).header(header);
    if let Ok(raster) = reader.parse_among("input", &[("input", bytes), IMAGE]) {
        hand_to_jobs(raster, numbers);
    }
}

/// Hands a small raster to each job.
pub fn hand_to_jobs(raster: Raster, weighted: bool) {
    if raster.shape().cells() >= 400 {
        return;
    }
    let _ = Description::of(&raster);
    let _ = geojson([], raster.georef());
    let _ = Legend::new().weighted(weighted).grid(&raster);
    let _ = Flow::new(raster, Encoding::Esri);
}
