//! The coordinate system beside an ESRI ASCII grid.
#![no_main]

use gridway::formats::{Description, Reader, geojson};

const GRID: &[u8] = b"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n0\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = [("grid.asc", GRID), ("grid.prj", bytes)];
    if let Ok(raster) = Reader::new().parse_among("grid.asc", &files) {
        let _ = Description::of(&raster);
        let _ = geojson([], raster.georef());
    }
});
