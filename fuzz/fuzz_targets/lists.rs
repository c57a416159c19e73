//! Query files, scenarios and gauges, in CSV or GeoJSON, and the values of options.
#![no_main]

use gridway::formats::{self, Reader};
use gridway::{ClassCosts, Coordinates, Distance, Encoding, Georef, Headings, Shape};
use gridway::{TurnCosts, Unknown};
use std::os::unix::fs::FileExt;
use std::sync::LazyLock;
use tempfile::NamedTempFile;

/// Lists are read by path alone, so one file is reused, in memory where the system allows.
static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| {
    let in_memory = NamedTempFile::new_in("/dev/shm");
    in_memory.or_else(|_| NamedTempFile::new()).unwrap()
});

/// Nowhere, in degrees, and in a projection, to which longitudes and latitudes are converted.
static PLACES: LazyLock<[Option<Georef>; 3]> = LazyLock::new(|| {
    let degrees = Georef::degrees([0.0, 1.0, 0.0, 9.0, 0.0, -1.0]).unwrap();
    let aux = b"<PAMDataset><SRS>EPSG:32633</SRS>\
        <GeoTransform>5e5, 100, 0, 5e6, 0, -100</GeoTransform></PAMDataset>";
    let files: [(&str, &[u8]); 2] = [("a.pgm", b"P2 1 1 1 0"), ("a.pgm.aux.xml", aux)];
    let projected = Reader::new().parse_among("a.pgm", &files).unwrap();
    [None, Some(degrees), projected.georef().cloned()]
});

fn read_lists(bytes: &[u8]) {
    FILE.as_file().write_all_at(bytes, 0).unwrap();
    FILE.as_file().set_len(bytes.len() as u64).unwrap();
    let shape = Shape { rows: 9, cols: 9 };
    let georef = PLACES[bytes.len() % PLACES.len()].as_ref();
    let _ = formats::read_pairs(FILE.path(), shape, georef);
    let _ = formats::read_gauges(FILE.path(), shape, georef);
}

fn parse_options(value: &str) {
    let _ = value.parse::<TurnCosts>();
    let _ = value.parse::<ClassCosts>();
    let _ = value.parse::<Coordinates>();
    let _ = value.parse::<Distance>();
    let _ = value.parse::<Encoding>();
    let _ = value.parse::<Headings>();
    let _ = value.parse::<Unknown>();
    let _ = gridway::parse_size(value);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_lists(bytes);
    let text = String::from_utf8_lossy(bytes);
    parse_options(text.lines().next().unwrap_or_default());
});
