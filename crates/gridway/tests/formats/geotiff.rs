//! GeoTIFFs as GDAL writes them. `fixtures/make.py` made them, all of the same raster.

use crate::common::{assert_refused, geotiff_fixtures, numbers, with_notes};
use gridway::Legend;
use gridway::formats::{self, Reader};
use std::fs;

fn expected(row: usize, col: usize) -> Option<f64> {
    let is_missing = row < 16 && col < 32;
    (!is_missing).then_some(((row * 7 + col * 3) % 41) as f64)
}

#[test]
fn every_flavour_holds_the_same_cells_on_disk_and_in_memory() {
    let row_of = |row| (0..50).map(|col| expected(row, col)).collect();
    let cells: Vec<Vec<_>> = (0..40).map(row_of).collect();
    for path in geotiff_fixtures() {
        let from_disk = formats::read(&path).unwrap();
        let from_memory = Reader::new().parse(&fs::read(&path).unwrap()).unwrap();
        assert!(numbers(&from_disk) == cells, "{path:?}");
        assert!(numbers(&from_memory) == cells, "{path:?}");
    }
}

#[test]
fn every_flavour_lies_in_the_same_place() {
    for path in geotiff_fixtures() {
        let input = Reader::new().open(&path).unwrap();
        let georef = input.georef().unwrap();
        let transform = [1000.0, 30.0, 0.0, 9000.0, 0.0, -20.0];
        assert_eq!(georef.transform(), transform, "{path:?}");
        assert_eq!(georef.epsg(), Some(32633), "{path:?}");
    }
}

#[test]
fn an_output_keeps_its_inputs_georeferencing() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.tif");
    for path in geotiff_fixtures() {
        let raster = formats::read(&path).unwrap();
        formats::write(&copy, &raster).unwrap();
        let back = formats::read(&copy).unwrap();
        assert_eq!(back.georef(), raster.georef(), "{path:?}");
    }
}

/// A TIFF of one row of bytes, whose strip holds these LZW codes of nine bits.
fn lzw_tiff(cols: u32, codes: &[u16]) -> Vec<u8> {
    let mut bits = 0u64;
    for (index, &code) in codes.iter().enumerate() {
        bits |= u64::from(code) << (64 - 9 * (index + 1));
    }
    let length = (9 * codes.len() as u32).div_ceil(8);
    let tags: [(u16, u32); 7] = [
        (256, cols),
        (257, 1),
        (258, 8),
        (259, 5),
        (262, 1),
        (273, 8),
        (279, length),
    ];
    let mut file = [&b"II*\0\x10\0\0\0"[..], &bits.to_be_bytes(), &[7, 0]].concat();
    for (code, value) in tags {
        let one_short = [3, 0, 1, 0, 0, 0];
        file.extend([&code.to_le_bytes()[..], &one_short, &value.to_le_bytes()].concat());
    }
    file.extend([0; 4]);
    file
}

#[test]
fn lzw_needs_no_end_code_but_needs_all_its_cells() {
    let raster = Reader::new().parse(&lzw_tiff(3, &[256, 9, 8, 7])).unwrap();
    assert_eq!(raster.as_slice::<u8>().unwrap(), [9, 8, 7]);
    let short = Reader::new().parse(&lzw_tiff(4, &[256, 9, 8, 7]));
    assert_refused(short, "cannot be read");
}

#[test]
fn a_one_bit_tiff_is_read_as_numbers_with_a_note() {
    let file = include_bytes!("../fixtures/one_bit.tiff");
    let (raster, notes) = with_notes(|| Reader::new().parse(file).unwrap());
    assert_eq!(Legend::new().grid(&raster), ".##\n###".parse());
    assert!(notes.contains("1-bit"), "{notes:?}");
}

#[test]
fn a_scale_applies_to_weights_and_not_to_classes() {
    let file = include_bytes!("../fixtures/scaled.tiff");
    let raster = Reader::new().parse(file).unwrap();
    let (weights, notes) = with_notes(|| Legend::new().weighted(true).grid(&raster).unwrap());
    assert_eq!(weights.get((0, 1)).unwrap().weight(), 5.3);
    assert!(weights.get((0, 2)).unwrap().is_wall());
    assert!(notes.contains("scale of 0.1"), "{notes:?}");

    let legend = Legend::new().class_costs("0=1,3=2,7=4".parse().unwrap());
    let (classes, notes) = with_notes(|| legend.grid(&raster).unwrap());
    assert_eq!(classes.get((0, 1)).unwrap().weight(), 2.0);
    assert_eq!(notes, "");
}
