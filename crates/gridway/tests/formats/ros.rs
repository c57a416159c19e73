//! ROS maps, whose image is a second file.

use crate::common::{assert_refused, with_notes};
use gridway::formats::{self, Output, Reader};
use gridway::{Cell, Legend, Pos, Raster, Unknown};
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

fn read_with(reader: Reader, yaml: &str, image: &[u8]) -> Raster {
    let files = [("room.yaml", yaml.as_bytes()), ("room.pgm", image)];
    reader.parse_among("room.yaml", &files).unwrap()
}

fn top_row(legend: Legend, raster: &Raster) -> [Cell; 3] {
    let grid = legend.grid(raster).unwrap();
    [0, 1, 2].map(|col| grid.get((0, col)).unwrap())
}

#[test]
fn an_occupied_cell_is_a_wall_among_weights_too() {
    let classes = Legend::new().class_costs("0=1,1=2".parse().unwrap());
    for legend in [Legend::new().weighted(true), classes] {
        let walls = top_row(legend, &read(0.196)).map(Cell::is_wall);
        assert_eq!(walls, [false, true, true]);
    }
}

#[test]
fn unknown_cells_may_be_opened_or_given_a_weight() {
    let row = |unknown: &str| {
        top_row(
            Legend::new().unknown(unknown.parse().unwrap()),
            &read(0.196),
        )
    };
    assert_eq!(row("open"), [Cell::OPEN, Cell::WALL, Cell::OPEN]);
    let weighing = |weight| Cell::OPEN.with_weight(weight);
    assert_eq!(row("2.5"), [weighing(0.0), Cell::WALL, weighing(2.5)]);
    assert_refused("-1".parse::<Unknown>(), "0 or more");
}

#[test]
fn only_a_ros_map_has_unknown_cells() {
    let legend = Legend::new().unknown(Unknown::Open);
    assert_refused(legend.grid(&"01".parse().unwrap()), "for a ROS map");
}

#[test]
fn a_grey_given_as_no_data_is_unknown() {
    let raster = read_with(Reader::new().nodata(205.0), &yaml(0.25), IMAGE);
    assert_eq!(top_row(Legend::new(), &raster)[2], Cell::WALL);
    let legend = Legend::new().unknown(Unknown::Open);
    assert_eq!(top_row(legend, &raster)[2], Cell::OPEN);
}

#[test]
fn a_graded_cell_is_open_unless_the_map_is_trinary() {
    let modes: [(&str, &[u8], [u8; 3]); 3] = [
        ("trinary", b"P2 3 1 255 255 150 50", [0, 1, 1]),
        ("scale", b"P2 3 1 255 255 150 50", [0, 0, 1]),
        ("raw", b"P2 3 1 255 40 100 255", [0, 1, 1]),
    ];
    for (mode, image, expected) in modes {
        let yaml = format!("{}occupied_thresh: 0.65\nmode: {mode}\n", yaml(0.196));
        let raster = read_with(Reader::new(), &yaml, image);
        assert_eq!(raster.as_slice::<u8>().unwrap(), expected, "{mode}");
    }
}

#[test]
fn a_transparent_cell_is_unknown() {
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 3, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[255, 255, 255, 0, 0, 0]).unwrap();
    writer.finish().unwrap();
    let raster = read_with(Reader::new(), &yaml(0.196), &image);
    assert_eq!(raster.as_slice::<u8>().unwrap(), [0, 1, 1]);
    let legend = Legend::new().unknown(Unknown::Open);
    assert_eq!(top_row(legend, &raster), [Cell::OPEN; 3]);
}

#[test]
fn a_bitmap_quoted_numbers_and_an_unset_yaw_are_read() {
    let yaml = "image: room.pgm\nresolution: '0.5'\norigin: [\"-1\", 2, -nan]\nfree_thresh: 0.2\n";
    let raster = read_with(Reader::new(), yaml, include_bytes!("../seeds/tiny.bmp"));
    assert_eq!(raster.as_slice::<u8>().unwrap(), [0, 1, 0, 0, 0, 1]);
    assert_eq!(raster.georef(), read(0.196).georef());
}
