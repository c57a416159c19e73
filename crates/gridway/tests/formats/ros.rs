//! ROS maps, whose image is a second file.

use crate::common::{assert_refused, with_notes};
use gridway::formats::{self, Output, Reader};
use gridway::{Pos, Raster};
use std::fs;

/// Free, occupied and unknown, above a row that is free.
const IMAGE: &[u8] = b"P5\n3 2\n255\n\xfe\x00\xcd\xfe\xfe\xfe";

fn yaml(free_thresh: f64) -> String {
    format!(
        "image: room.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\n\
         free_thresh: {free_thresh}\n"
    )
}

fn read(free_thresh: f64) -> Raster {
    let yaml = yaml(free_thresh);
    let files = [("room.yaml", yaml.as_bytes()), ("room.pgm", IMAGE)];
    Reader::new().parse_among("room.yaml", &files).unwrap()
}

#[test]
fn occupied_and_unknown_cells_are_walls() {
    assert_eq!(read(0.196).as_slice::<u8>().unwrap(), [0, 1, 1, 0, 0, 0]);
}

#[test]
fn a_threshold_that_opens_unknown_cells_gets_a_note() {
    let (raster, notes) = with_notes(|| read(0.25));
    assert_eq!(raster.get((0, 2)), Some(0.0));
    assert!(notes.contains("grey 205"), "{notes:?}");
}

#[test]
fn the_origin_is_the_bottom_left_corner() {
    let centre = read(0.196).georef().unwrap().centre(Pos::new(1, 0));
    assert_eq!(centre, (-0.75, 2.25));
}

#[test]
fn a_missing_image_is_named() {
    let yaml = yaml(0.196);
    let map = Reader::new().parse_among("room.yaml", &[("room.yaml", yaml.as_bytes())]);
    assert_refused(map, "room.yaml: its image room.pgm");
}

#[test]
fn an_output_knows_that_it_would_replace_the_image() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("room.yaml"), yaml(0.196)).unwrap();
    fs::write(path("room.pgm"), IMAGE).unwrap();
    let map = formats::read(path("room.yaml")).unwrap();
    let replaces = |name| Output::bytes(path(name)).unwrap().replaces_image_of(&map);
    assert!(replaces("room.pgm"));
    assert!(!replaces("room.png"));
}
