//! The quick twin of the fuzz targets: a damaged file may give any answer or error, but no panic.

use crate::common::{file_of, files_in, geotiff_fixtures};
use fastrand::Rng;
use gridway::formats::{self, Reader};
use gridway::{Legend, Shape};
use std::fs;
use std::path::Path;

const TRIES_PER_FILE: usize = 250;

/// A copy with a few changes near its start, where the headers are.
fn damaged(original: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..4) {
        if bytes.is_empty() {
            break;
        }
        let place = random.usize(..bytes.len().min(400));
        let familiar = original[random.usize(..original.len())];
        match random.u8(..5) {
            0 => bytes.truncate(place),
            1 => bytes.insert(place, familiar),
            2 => _ = bytes.remove(place),
            3 => bytes[place] = familiar,
            _ => bytes[place] = random.u8(..),
        }
    }
    bytes
}

#[test]
fn a_damaged_raster_never_panics() {
    let mut random = Rng::with_seed(2);
    let mut accepted = 0;
    for path in [files_in("seeds"), geotiff_fixtures()].concat() {
        let original = fs::read(path).unwrap();
        for _ in 0..TRIES_PER_FILE {
            let bytes = damaged(&original, &mut random);
            let files = [
                ("file", &bytes[..]),
                ("grey.pgm", b"P2 1 1 255 205"),
                ("tiny.asc", include_bytes!("../seeds/tiny.asc")),
            ];
            let reader = Reader::new().numbers(random.bool());
            if let Ok(raster) = reader.parse_among("file", &files)
                && raster.shape().cells() <= 1 << 20
                && Legend::new().grid(&raster).is_ok()
            {
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100, "only {accepted} got past the headers");
}

#[test]
fn a_damaged_prj_never_loses_the_grid() {
    let mut random = Rng::with_seed(3);
    let grid = include_bytes!("../seeds/tiny.asc");
    for _ in 0..TRIES_PER_FILE {
        let prj = damaged(include_bytes!("../seeds/utm.prj"), &mut random);
        let files = [("tiny.asc", &grid[..]), ("tiny.prj", &prj)];
        let raster = Reader::new().parse_among("tiny.asc", &files).unwrap();
        assert!(raster.georef().is_some());
    }
}

/// How many damaged copies of a list `is_read` accepts.
fn accepted_lists(original: &[u8], is_read: fn(&Path) -> bool) -> usize {
    let mut random = Rng::with_seed(4);
    let mut accepted = 0;
    for _ in 0..TRIES_PER_FILE {
        let file = file_of(&damaged(original, &mut random));
        accepted += usize::from(is_read(file.path()));
    }
    accepted
}

#[test]
fn a_damaged_list_never_panics() {
    const SHAPE: Shape = Shape { rows: 9, cols: 9 };
    let pairs = |path: &Path| formats::read_pairs(path, SHAPE, None).is_ok();
    let gauges = |path: &Path| formats::read_gauges(path, SHAPE, None).is_ok();
    let accepted = [
        accepted_lists(include_bytes!("../seeds/pairs.csv"), pairs),
        accepted_lists(include_bytes!("../seeds/tiny.scen"), pairs),
        accepted_lists(include_bytes!("../seeds/gauges.csv"), gauges),
    ];
    assert!(!accepted.contains(&0), "{accepted:?} got past the headers");
}
