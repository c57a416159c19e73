//! The `.prj` file that gives an ESRI ASCII grid its coordinate system.

use crate::common::with_notes;
use gridway::formats::{self, Description, Output, Reader};
use gridway::{Legend, Query, Raster, Router, Rules};
use std::fs;

/// Two open cells side by side. The numbers could be degrees, with the cells on the equator.
const GRID: &str = "ncols 2\nnrows 1\nxllcorner 10\nyllcorner -0.25\ncellsize 0.5\n0 0\n";

/// As ESRI's tools write it, with no EPSG code.
const WGS_84: &str = concat!(
    r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],"#,
    r#"PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#
);

/// Half a degree along the equator.
const HALF_DEGREE: f64 = 6_378_137.0 * std::f64::consts::PI / 360.0;

fn projected(name: &str, ending: &str) -> String {
    format!(r#"PROJCS["{name}",{WGS_84},PROJECTION["Transverse_Mercator"],{ending}]"#)
}

fn utm() -> String {
    projected("WGS_1984_UTM_Zone_33S", r#"UNIT["Meter",1.0]"#)
}

fn read(prj: &str) -> Raster {
    let files = [("dem.asc", GRID.as_bytes()), ("dem.prj", prj.as_bytes())];
    Reader::new().parse_among("dem.asc", &files).unwrap()
}

/// The metres from one cell to the other.
fn step(raster: &Raster) -> f64 {
    let grid = Legend::new().grid(raster).unwrap();
    let router = Router::new(&grid, &Rules::new().metric(true)).unwrap();
    router.route(&Query::new()).unwrap().cost()
}

#[track_caller]
fn assert_system(raster: &Raster, unit: &str, epsg: Option<u32>, metres: f64) {
    assert_eq!(Description::of(raster).unit, Some(unit));
    assert_eq!(raster.georef().unwrap().epsg(), epsg);
    let step = step(raster);
    assert!((step / metres - 1.0).abs() < 1e-6, "a step is {step} m");
}

#[test]
fn degrees_are_measured_on_the_ellipsoid() {
    assert_system(&read(WGS_84), "degrees", Some(4326), HALF_DEGREE);
}

#[test]
fn a_utm_zone_is_in_metres_and_known_by_its_name() {
    assert_system(&read(&utm()), "metres", Some(32733), 0.5);
}

#[test]
fn feet_are_converted_to_metres() {
    let ending = r#"UNIT["US survey foot",0.304800609601219],AUTHORITY["EPSG","2236"]"#;
    let raster = read(&projected("NAD83 / Florida East (ftUS)", ending));
    assert_system(&raster, "feet", Some(2236), 0.5 * 1200.0 / 3937.0);
}

#[test]
fn the_code_of_a_unit_is_not_that_of_the_system() {
    let raster = read(&projected(
        "Local",
        r#"UNIT["metre",1,AUTHORITY["EPSG","9001"]]"#,
    ));
    assert_system(&raster, "metres", None, 0.5);
}

#[test]
fn with_no_prj_the_unit_is_guessed_with_a_note() {
    let raster = Reader::new().parse(GRID.as_bytes()).unwrap();
    let ((), notes) = with_notes(|| assert_system(&raster, "unknown units", None, HALF_DEGREE));
    assert!(notes.contains("taken as degrees"), "{notes:?}");
}

#[test]
fn a_prj_on_disk_is_found_and_counts_as_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let prj = folder.path().join("dem.prj");
    fs::write(folder.path().join("dem.asc"), GRID).unwrap();
    fs::write(&prj, utm()).unwrap();
    let raster = formats::read(folder.path().join("dem.asc")).unwrap();
    assert_eq!(raster.georef().unwrap().epsg(), Some(32733));
    assert!(Output::bytes(&prj).unwrap().replaces_image_of(&raster));
}

#[test]
fn a_code_from_a_prj_reaches_geotiff_and_geojson() {
    let raster = read(&utm());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dem.tif");
    formats::write(&path, &raster).unwrap();
    assert_system(&formats::read(&path).unwrap(), "metres", Some(32733), 0.5);
    assert!(formats::geojson([], raster.georef()).contains("EPSG::32733"));
}
