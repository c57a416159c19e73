//! GDAL's virtual rasters, whose sources may be a grid, a GeoTIFF or the `.vrt` itself.
#![no_main]

use gridway::formats::{Format, Reader};

const GRID: &[u8] = include_bytes!("../../crates/gridway/tests/seeds/tiny.asc");
const TIFF: &[u8] = include_bytes!("../../crates/gridway/tests/fixtures/bare.tiff");
const INNER: &[u8] = include_bytes!("../../crates/gridway/tests/seeds/tiny.vrt");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The names are a letter or two from the seed's own, so that a mutation finds them.
    let files = [
        ("tiny.as", bytes),
        ("tiny.asc", GRID),
        ("tiny.a", TIFF),
        ("tiny.sc", INNER),
    ];
    let reader = Reader::new().format(Format::Vrt);
    if let Ok(raster) = reader.parse_among("tiny.as", &files) {
        gridway_fuzz::hand_to_jobs(raster, true);
    }
});
