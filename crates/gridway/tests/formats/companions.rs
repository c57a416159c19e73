//! The files that GDAL keeps beside a raster: `.aux.xml`, world files and masks.

use crate::common::{assert_refused, numbers, with_notes};
use gridway::formats::{self, Output, Reader};
use gridway::{Raster, Result};
use std::fs;

/// It holds `0 3 255` above `7 7 7`, and its mask hides the first 7.
const BARE: &[u8] = include_bytes!("../fixtures/bare.tiff");
const MASK: &[u8] = include_bytes!("../fixtures/bare.tiff.msk");
const AUX: &[u8] = include_bytes!("../seeds/tiny.aux.xml");
const WORLD: &[u8] = include_bytes!("../seeds/tiny.tfw");
const PLACED: &[u8] = include_bytes!("../fixtures/tiled_lzw.tif");

fn read(reader: Reader, tiff: &[u8], companions: &[(&str, &[u8])]) -> Result<Raster> {
    let files = [&[("a.tif", tiff)], companions].concat();
    reader.parse_among("a.tif", &files)
}

fn transform(tiff: &[u8], companions: &[(&str, &[u8])]) -> [f64; 6] {
    let raster = read(Reader::new(), tiff, companions).unwrap();
    raster.georef().unwrap().transform()
}

#[test]
fn a_mask_hides_its_cells_and_no_value() {
    let raster = read(Reader::new(), BARE, &[("a.tif.msk", MASK)]).unwrap();
    let top = [Some(0.0), Some(3.0), Some(255.0)];
    assert_eq!(numbers(&raster), [top, [None, Some(7.0), Some(7.0)]]);
}

#[test]
fn a_given_no_data_value_adds_to_a_mask() {
    let raster = read(Reader::new().nodata(3.0), BARE, &[("a.tif.msk", MASK)]).unwrap();
    assert_eq!([raster.get((0, 1)), raster.get((1, 0))], [None, None]);
}

#[test]
fn a_mask_of_another_size_is_refused() {
    let raster = read(Reader::new(), PLACED, &[("a.tif.msk", MASK)]);
    assert_refused(raster, "the .msk file beside it is 2×3");
}

#[test]
fn an_aux_xml_gives_no_data_and_the_coordinate_system() {
    let raster = read(Reader::new(), BARE, &[("a.tif.aux.xml", AUX)]).unwrap();
    assert_eq!(raster.get((0, 1)), None);
    assert_eq!(raster.georef().unwrap().epsg(), Some(32632));
}

#[test]
fn a_damaged_aux_xml_is_ignored_with_a_note() {
    let companions = [("a.tif.aux.xml", &AUX[..40])];
    let (raster, notes) = with_notes(|| read(Reader::new(), BARE, &companions).unwrap());
    assert_eq!(raster.get((0, 1)), Some(3.0));
    assert!(notes.contains("damaged"), "{notes:?}");
}

#[test]
fn a_world_file_gives_the_first_cells_centre() {
    for name in ["a.tfw", "a.tifw", "a.wld"] {
        let expected = [100.0, 10.0, 0.0, 200.0, 0.0, -5.0];
        assert_eq!(transform(BARE, &[(name, WORLD)]), expected, "{name}");
    }
}

#[test]
fn an_aux_xml_outranks_the_tags_and_they_a_world_file() {
    assert_eq!(transform(PLACED, &[("a.tfw", WORLD)])[0], 1000.0);
    assert_eq!(transform(PLACED, &[("a.tif.aux.xml", AUX)])[0], 500_000.0);
}

#[test]
fn an_output_knows_that_it_would_replace_a_companion() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("a.tif"), BARE).unwrap();
    for (name, content) in [
        ("a.tfw", WORLD),
        ("a.tif.msk", MASK),
        ("a.tif.aux.xml", AUX),
    ] {
        fs::write(path(name), content).unwrap();
        let raster = formats::read(path("a.tif")).unwrap();
        let output = Output::bytes(path(name)).unwrap();
        assert!(output.replaces_image_of(&raster), "{name}");
    }
}
