//! What the fuzz targets share. Any answer and any error will do; a panic, a hang or a huge
//! allocation will not.

use gridway::formats::{Description, Format, Reader};
use gridway::{Encoding, Flow, Legend};

/// The image that the seed of a ROS map names.
const IMAGE: (&str, &[u8]) = ("grey.pgm", b"P2 3 1 255 254 0 205");

/// Reads bytes as one format, and hands a small result to each job.
pub fn read(format: Format, bytes: &[u8]) {
    // The length chooses the options, so that any real file serves as a seed.
    let numbers = bytes.len().is_multiple_of(2);
    let header = [None, None, None, Some(true), Some(false)][bytes.len() % 5];
    let reader = Reader::new().format(format).numbers(numbers).header(header);
    if let Ok(raster) = reader.parse_among("input", &[("input", bytes), IMAGE])
        && raster.shape().cells() < 400
    {
        let _ = Description::of(&raster);
        let _ = Legend::new().weighted(numbers).grid(&raster);
        let _ = Flow::new(raster, Encoding::Esri);
    }
}
