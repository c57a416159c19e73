//! The files beside a raster: `.aux.xml`, a mask, a world file and `.prj`.
#![no_main]

use gridway::formats::Reader;

type File<'a> = (&'a str, &'a [u8]);

const TIFF: File = (
    "a.tif",
    include_bytes!("../../crates/gridway/tests/fixtures/bare.tiff"),
);
const GRID: File = (
    "a.asc",
    b"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n0\n",
);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The start chooses the companion, so that any real one serves as a seed.
    let (main, companion) = match bytes {
        [b'<', ..] => (TIFF, "a.tif.aux.xml"),
        [b'I', b'I', ..] | [b'M', b'M', ..] => (TIFF, "a.tif.msk"),
        [b'0'..=b'9' | b'-', ..] => (TIFF, "a.tfw"),
        _ => (GRID, "a.prj"),
    };
    if let Ok(raster) = Reader::new().parse_among(main.0, &[main, (companion, bytes)]) {
        gridway_fuzz::hand_to_jobs(raster, true);
    }
});
