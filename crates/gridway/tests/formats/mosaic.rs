//! Several files as one raster.

use crate::common::{assert_refused, numbers, with_notes};
use fastrand::Rng;
use gridway::formats::{self, Reader};
use gridway::{Encoding, ErrorKind, Flow, Georef, Raster, Result, Values};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

/// Files in a folder of their own, in the order that they were added.
struct Tiles {
    folder: TempDir,
    paths: Vec<PathBuf>,
}

impl Tiles {
    fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            paths: Vec::new(),
        }
    }

    fn add(mut self, name: &str, raster: Raster) -> Self {
        let path = self.folder.path().join(name);
        formats::write(&path, &raster).unwrap();
        self.paths.push(path);
        self
    }

    fn beside(self, name: &str, text: &str) -> Self {
        fs::write(self.folder.path().join(name), text).unwrap();
        self
    }

    fn read(&self) -> Result<Raster> {
        Reader::new().read_mosaic(&self.paths)
    }
}

/// The place of a tile of 10 m cells that starts in this row and column.
fn at(row: f64, col: f64) -> Georef {
    Georef::metres([
        500.0 + 10.0 * col,
        10.0,
        0.0,
        900.0 - 10.0 * row,
        0.0,
        -10.0,
    ])
    .unwrap()
}

/// A tile of two cells side by side, from this column on.
fn pair(col: f64, values: impl Into<Values>) -> Raster {
    Raster::new(1, 2, values).unwrap().with_georef(at(0.0, col))
}

#[test]
fn random_tiles_give_what_painting_them_in_order_does() {
    const SIDE: usize = 24;
    let mut random = Rng::with_seed(1);
    for _ in 0..40 {
        let mut painted = vec![vec![None; SIDE]; SIDE];
        let mut tiles = Tiles::new();
        let mut corners = vec![(0, 0), (SIDE - 1, SIDE - 1)];
        corners
            .extend((0..random.usize(..8)).map(|_| (random.usize(..SIDE), random.usize(..SIDE))));
        random.shuffle(&mut corners);
        let choices = random.u8(1..4);
        for (number, (top, left)) in corners.into_iter().enumerate() {
            let rows = random.usize(1..=SIDE - top);
            let cols = random.usize(1..=SIDE - left);
            let bytes: Vec<u8> = (0..rows * cols).map(|_| random.u8(..4)).collect();
            let values: Values = match random.u8(..choices) {
                0 => bytes.into(),
                1 => Vec::from_iter(bytes.into_iter().map(|byte| 1 - i32::from(byte))).into(),
                _ => Vec::from_iter(bytes.into_iter().map(|byte| f32::from(byte) / 2.0)).into(),
            };
            let mut tile = Raster::new(rows, cols, values).unwrap();
            if let nodata @ 0..2 = random.u8(..choices) {
                tile = tile.with_nodata(nodata.into());
            }
            for (row, line) in numbers(&tile).into_iter().enumerate() {
                for (col, number) in line.into_iter().enumerate() {
                    let cell = &mut painted[top + row][left + col];
                    *cell = number.or(*cell);
                }
            }
            let name = format!("{number}.{}", ["tif", "asc"][random.usize(..2)]);
            tiles = tiles.add(&name, tile.with_georef(at(top as f64, left as f64)));
        }
        let mosaic = tiles.read().unwrap();
        assert_eq!(numbers(&mosaic), painted);
        assert_eq!(
            mosaic.georef().unwrap().transform(),
            at(0.0, 0.0).transform()
        );
    }
}

#[test]
fn tiles_that_agree_keep_their_type_and_no_data_value() {
    let tile = |col| pair(col, vec![1i16, 2]).with_nodata(-9.0);
    let tiles = Tiles::new().add("a.tif", tile(0.0)).add("b.tif", tile(3.0));
    let mosaic = tiles.read().unwrap();
    assert_eq!(mosaic.as_slice::<i16>().unwrap(), [1, 2, -9, 1, 2]);
    assert_eq!(mosaic.nodata(), Some(-9.0));
}

#[test]
fn tiles_with_no_gap_need_no_value_for_one() {
    let tiles = Tiles::new().add("a.tif", pair(1.0, vec![0u8, 255]));
    let mosaic = tiles.add("b.tif", pair(0.0, vec![3u8, 4])).read().unwrap();
    assert_eq!(mosaic.as_slice::<u8>().unwrap(), [3, 4, 255]);
    assert_eq!(mosaic.nodata(), None);
}

#[test]
fn a_gap_is_no_data_though_every_byte_may_be_data() {
    let tiles = Tiles::new().add("a.tif", pair(0.0, vec![0u8, 255]));
    let tiles = tiles.add("b.tif", pair(3.0, vec![1u8, 2]));
    let (mosaic, notes) = with_notes(|| tiles.read().unwrap());
    let expected = [Some(0.0), Some(255.0), None, Some(1.0), Some(2.0)];
    assert_eq!(numbers(&mosaic), [expected]);
    assert!(notes.contains("leave gaps"), "{notes}");
}

#[test]
fn a_given_no_data_value_applies_to_each_file() {
    let tiles = Tiles::new().add("a.tif", pair(0.0, vec![1u8, 2]));
    let tiles = tiles.add("b.tif", pair(0.0, vec![7u8, 3]).with_nodata(3.0));
    let mosaic = Reader::new().nodata(7.0).read_mosaic(&tiles.paths).unwrap();
    assert_eq!(numbers(&mosaic), [[Some(1.0), Some(3.0)]]);
}

#[test]
fn scales_that_differ_are_applied() {
    let tenths = "<PAMDataset><PAMRasterBand><Scale>0.1</Scale></PAMRasterBand></PAMDataset>";
    let tiles = Tiles::new()
        .add("a.tif", pair(0.0, vec![15i16, -1]).with_nodata(-1.0))
        .beside("a.tif.aux.xml", tenths)
        .add("b.tif", pair(2.0, vec![15i16, -1]));
    let (mosaic, notes) = with_notes(|| tiles.read().unwrap());
    assert_eq!(
        numbers(&mosaic),
        [[Some(1.5), None, Some(15.0), Some(-1.0)]]
    );
    assert!(notes.contains("differ in their scale"), "{notes}");
}

#[test]
fn a_huge_integer_is_not_rounded() {
    let tiles = Tiles::new().add("a.tif", pair(0.0, vec![1, (1i64 << 60) + 1]));
    let outcome = tiles.add("b.tif", pair(5.0, vec![1i64, 2])).read();
    assert_refused(outcome, "a.tif: cell 0,1");
}

#[test]
fn a_mismatch_is_named_with_its_two_files() {
    let metres = |transform| Georef::metres(transform).unwrap();
    let cases = [
        (at(0.0, 2.5), "0.50 of a column apart"),
        (at(1e6, 1e6), "lie far apart"),
        (at(1e300, 0.0), "lie far apart"),
        (
            metres([520.0, 5.0, 0.0, 900.0, 0.0, -5.0]),
            "10 × 10 and 5 × 5",
        ),
        (metres([520.0, 10.0, 0.0, 890.0, 0.0, 10.0]), "flipped"),
    ];
    for (georef, cause) in cases {
        let tiles = Tiles::new().add("a.tif", pair(0.0, vec![1u8, 2]));
        let tiles = tiles.add("b.tif", pair(0.0, vec![1u8, 2]).with_georef(georef));
        for words in ["a.tif", "b.tif", cause] {
            assert_refused(tiles.read(), words);
        }
    }
}

#[test]
fn files_in_two_systems_are_refused() {
    let zone = |code| format!("<PAMDataset><SRS>EPSG:{code}</SRS></PAMDataset>");
    let tiles = Tiles::new()
        .add("a.tif", pair(0.0, vec![1u8, 2]))
        .add("b.tif", pair(2.0, vec![1u8, 2]))
        .beside("a.tif.aux.xml", &zone(32632))
        .beside("b.tif.aux.xml", &zone(32633));
    assert_refused(tiles.read(), "EPSG:32632 and EPSG:32633");
    let tiles = tiles.beside("b.tif.aux.xml", &zone(4326));
    for words in ["a.tif", "b.tif", "EPSG:32632 and EPSG:4326"] {
        assert_refused(tiles.read(), words);
    }
}

#[test]
fn a_file_with_no_place_is_refused() {
    let tiles = Tiles::new().add("a.tif", pair(0.0, vec![1u8, 2]));
    let tiles = tiles.add("b.npy", pair(2.0, vec![1u8, 2]));
    assert_refused(tiles.read(), "b.npy is not georeferenced");
}

#[test]
fn a_file_that_changes_after_opening_is_an_error() {
    let tiles = Tiles::new().add("a.tif", pair(0.0, vec![1u8, 1]));
    let tiles = tiles.add("b.tif", pair(2.0, vec![1u8, 1]));
    let mosaic = Reader::new().open_mosaic(&tiles.paths).unwrap();
    let _tiles = tiles.add("b.tif", pair(2.0, vec![1f32, 1.0]));
    assert_refused(
        Flow::new(mosaic, Encoding::Esri),
        "b.tif: the file has changed",
    );
}

#[test]
fn flow_by_tiles_over_many_files_is_that_of_the_whole() {
    const SIDE: usize = 540;
    const TILE: usize = 90;
    let mut random = Rng::with_seed(2);
    let codes: Vec<u8> = (0..SIDE * SIDE).map(|_| 1 << random.u8(..3)).collect();
    let mut tiles = Tiles::new();
    for top in (0..SIDE).step_by(TILE) {
        for left in (0..SIDE).step_by(TILE) {
            let lines = codes.chunks(SIDE).skip(top).take(TILE);
            let part: Vec<u8> = lines
                .flat_map(|line| &line[left..][..TILE])
                .copied()
                .collect();
            let tile = Raster::new(TILE, TILE, part).unwrap();
            let tile = tile.with_georef(at(top as f64, left as f64));
            tiles = tiles.add(&format!("{top}-{left}.tif"), tile);
        }
    }
    let within = |bytes| {
        let mosaic = Reader::new().open_mosaic(&tiles.paths)?;
        Flow::within(mosaic, Encoding::Esri, bytes)?.accumulation()
    };
    let whole = Flow::new(Raster::new(SIDE, SIDE, codes).unwrap(), Encoding::Esri).unwrap();
    let expected = whole.accumulation().unwrap();
    assert!(within(20 << 20).unwrap().values() == expected.values());
    assert_eq!(within(1 << 20).unwrap_err().kind(), ErrorKind::Memory);
}

#[cfg(target_os = "linux")]
#[test]
fn few_files_are_open_at_a_time() {
    let mut tiles = Tiles::new();
    for number in 0..100 {
        let tile = pair(2.0 * f64::from(number), vec![1u8, 1]);
        tiles = tiles.add(&format!("{number}.tif"), tile);
    }
    let mosaic = std::sync::Arc::new(Reader::new().open_mosaic(&tiles.paths).unwrap());
    let flow = Flow::new(mosaic.clone(), Encoding::Esri).unwrap();
    assert_eq!(flow.summary().largest_basin, 200);
    let links = fs::read_dir("/proc/self/fd").unwrap();
    let targets = links.filter_map(|link| fs::read_link(link.ok()?.path()).ok());
    let open = targets.filter(|target| target.starts_with(tiles.folder.path()));
    assert!((1..=16).contains(&open.count()));
}

#[test]
fn an_output_knows_every_file_of_a_mosaic() {
    let tiles = Tiles::new().add("a.tif", pair(0.0, vec![1u8, 1]));
    let tiles = tiles.add("b.asc", pair(2.0, vec![1u8, 1]));
    let mosaic = tiles.read().unwrap();
    for path in &tiles.paths {
        let output = formats::Output::raster(path).unwrap();
        assert!(output.replaces_image_of(&mosaic));
    }
}

#[test]
fn a_mosaic_is_written_where_its_files_lie() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.tif");
    // One of these ties its cells' centres to the map, as SRTM's tiles do.
    for path in crate::common::geotiff_fixtures() {
        let Some(expected) = formats::read(&path)
            .unwrap()
            .georef()
            .map(Georef::transform)
        else {
            continue;
        };
        formats::write(&copy, &Reader::new().read_mosaic(&[&path, &path]).unwrap()).unwrap();
        let written = formats::read(&copy).unwrap().georef().unwrap().transform();
        for (term, expected) in written.into_iter().zip(expected) {
            assert!((term - expected).abs() < 1e-9, "{path:?}");
        }
    }
}
