//! What the fuzz targets share. Any answer and any error will do; a panic, a hang or a huge allocation will not.

use gridway::formats::{Description, Format, Reader};
use gridway::{Encoding, Flow, Legend};

/// Reads bytes as one format, and hands a small result to each job.
pub fn read(format: Format, bytes: &[u8]) {
    let (numbers, header) = (
        bytes.len().is_multiple_of(2),
        [None, None, None, Some(true), Some(false)][bytes.len() % 5],
    );
    let read = Reader::new()
        .format(format)
        .numbers(numbers)
        .header(header)
        .parse(bytes);
    if let Some(raster) = read.ok().filter(|raster| raster.shape().cells() < 400) {
        let _ = (
            Description::of(&raster),
            Legend::new().weighted(numbers).grid(&raster),
        );
        let _ = Flow::new(raster, Encoding::Esri);
    }
}
