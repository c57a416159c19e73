//! GeoTIFFs as GDAL writes them. `fixtures/make.py` made them, all of the same raster.

use crate::common::{geotiff_fixtures, numbers};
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
