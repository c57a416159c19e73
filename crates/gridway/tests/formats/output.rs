//! Writing files.

use crate::common::{assert_refused, numbers};
use gridway::formats::{self, Output};
use gridway::{Georef, Raster};
use std::fs;

fn one_cell() -> Raster {
    Raster::new(1, 1, vec![1u8]).unwrap()
}

#[test]
fn what_is_written_reads_back() {
    // Over 256 rows, so that it is written in two bands.
    let value = |index: u32| match index % 7 {
        0 => f64::NAN,
        _ => f64::from(index).sqrt() - 9.0,
    };
    let transform = [5.0, 0.25, 0.0, 60.0, 0.0, -0.125];
    let raster = Raster::new(300, 5, (0..1500).map(value).collect::<Vec<_>>()).unwrap();
    let raster = raster.with_georef(Georef::degrees(transform).unwrap());

    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("out.tif", Some(transform)),
        ("out.asc", Some(transform)),
        ("out.npy", None),
        ("out.CSV", None),
    ];
    for (name, transform) in files {
        let path = folder.path().join(name);
        formats::write(&path, &raster).unwrap();
        let back = formats::read(&path).unwrap();
        assert!(numbers(&back) == numbers(&raster), "{name}");
        assert_eq!(back.georef().map(Georef::transform), transform, "{name}");
    }
}

#[test]
fn an_unfinished_output_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.npy");
    fs::write(&path, "before").unwrap();
    let mut output = Output::raster(&path).unwrap();
    output.write(&one_cell()).unwrap();
    drop(output);
    assert_eq!(fs::read_to_string(&path).unwrap(), "before");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_failed_move_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("blocked");
    let outputs = [&blocked, &folder.path().join("next")].map(|path| Output::bytes(path).unwrap());
    fs::create_dir(&blocked).unwrap();
    assert_refused(Output::finish_all(outputs), "blocked");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_bad_path_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    assert_refused(Output::raster(path("out.txt")), "must end in .tif");
    assert_refused(Output::raster(path("absent/out.tif")), "cannot be used");
    assert_refused(Output::bytes(folder.path()), "not a regular file");
}
