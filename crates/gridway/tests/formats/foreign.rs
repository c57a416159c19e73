//! Files that are mistaken for a grid, or for another kind of grid.

use crate::common::{assert_all_refused, assert_refused};
use gridway::formats::Reader;
use gridway::{Grid, Legend};

#[test]
fn a_document_is_named_for_what_it_is() {
    let cases = [
        ("<?xml version=\"1.0\"?>\n<map tilewidth=\"8\"/>", "Tiled"),
        (r#"{"layers": [{"data": [0, 1]}], "tilewidth": 8}"#, "Tiled"),
        ("<kml>\n</kml>\n", "XML"),
        (
            r#"{"type": "FeatureCollection", "features": []}"#,
            "GeoJSON",
        ),
    ];
    assert_all_refused(&cases, |bytes| Reader::new().parse(bytes));
}

#[test]
fn arrows_are_not_taken_for_a_tag() {
    let raster = Reader::new().parse(b"<vv>\n<x.>\n").unwrap();
    assert_eq!(raster.shape().cells(), 8);
}

#[test]
fn an_overlay_of_numbers_is_told_that_it_holds_no_weights() {
    let mut grid: Grid = "..".parse().unwrap();
    let legend = Legend::new().weighted(true);
    let outcome = legend.overlay(&mut grid, &"07".parse().unwrap());
    assert_refused(outcome, "an overlay holds no weights");
}
