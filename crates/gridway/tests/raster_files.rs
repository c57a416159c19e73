//! Binary and georeferenced formats, and safe writing.

use gridway::formats::{self, Output, Reader};
use gridway::{Accumulation, Encoding, Flow, Georef, Layer, Legend, Raster, Shape, Sink};
use std::fs;
use std::path::{Path, PathBuf};

fn fixtures() -> Vec<PathBuf> {
    let folder =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")).unwrap();
    let mut paths: Vec<_> = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "tif")
        .collect();
    paths.sort();
    paths
}

fn cells(raster: &Raster) -> Vec<Option<f64>> {
    let Shape { rows, cols } = raster.shape();
    (0..rows * cols)
        .map(|index| raster.get((index / cols, index % cols)))
        .collect()
}

#[test]
fn every_flavour_of_geotiff() {
    let cell = |index: usize| {
        (index / 50 >= 16 || index % 50 >= 32)
            .then_some(((index / 50 * 7 + index % 50 * 3) % 41) as f64)
    };
    assert_eq!(fixtures().len(), 8);
    for path in fixtures() {
        for raster in [
            formats::read(&path).unwrap(),
            Reader::new().parse(&fs::read(&path).unwrap()).unwrap(),
        ] {
            assert!(
                cells(&raster).into_iter().eq((0..2000).map(cell)),
                "{path:?}"
            );
            let georef = raster.georef().unwrap();
            assert_eq!(
                (georef.transform(), georef.epsg()),
                ([1000.0, 30.0, 0.0, 9000.0, 0.0, -20.0], Some(32633))
            );
        }
    }
}

#[test]
fn what_is_written_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let values: Vec<f64> = (0..300 * 270)
        .map(|i| {
            if i % 7 == 0 {
                f64::NAN
            } else {
                f64::from(i).sqrt() - 9.0
            }
        })
        .collect();
    let raster = Raster::new(300, 270, values)
        .unwrap()
        .with_georef(Georef::degrees([5.0, 0.25, 0.0, 60.0, 0.0, -0.125]).unwrap());
    for name in ["out.tif", "out.asc", "out.npy", "out.CSV"] {
        formats::write(folder.path().join(name), &raster).unwrap();
        let back = formats::read(folder.path().join(name)).unwrap();
        assert_eq!(cells(&back), cells(&raster), "{name}");
        assert_eq!(
            back.georef().map(Georef::transform),
            raster
                .georef()
                .map(Georef::transform)
                .filter(|_| name.ends_with(['f', 'c']))
        );
    }
}

#[test]
fn a_ros_map_lies_where_its_origin_says() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("room.pgm"),
        b"P5\n# drawn for this test\n3 2\n255\n\xfe\x00\xcd\xfe\xfe\xfe",
    )
    .unwrap();
    let read = |free: f64| {
        let yaml = format!(
            "image: room.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\nfree_thresh: {free}\n"
        );
        fs::write(folder.path().join("room.yaml"), yaml).unwrap();
        formats::read(folder.path().join("room.yaml")).unwrap()
    };
    assert_eq!(cells(&read(0.196))[..3], [Some(0.0), Some(1.0), Some(1.0)]);
    assert_eq!(cells(&read(0.25))[2], Some(0.0));
    assert_eq!(
        read(0.25).georef().unwrap().centre((1, 0).into()),
        (-0.75, 2.25)
    );
    let bare = Legend::new().grid(&formats::read(folder.path().join("room.pgm")).unwrap());
    assert_eq!(bare, ".#.\n...".parse());
}

#[test]
fn an_unfinished_output_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.npy");
    fs::write(&path, "before").unwrap();
    Output::raster(&path)
        .unwrap()
        .write(&Raster::new(1, 1, vec![1u8]).unwrap())
        .unwrap();
    assert_eq!(
        (
            fs::read_to_string(&path).unwrap().as_str(),
            fs::read_dir(&folder).unwrap().count()
        ),
        ("before", 1)
    );
}

#[test]
fn a_memory_limit_gives_the_same_layers() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let codes = (0..700 * 900).map(|_| {
        if random.u8(..) < 3 {
            1 << random.u8(..8)
        } else {
            1u8 << random.u8(..3)
        }
    });
    let raster = Raster::new(700, 900, codes.collect::<Vec<_>>()).unwrap();
    let input = folder.path().join("d8.tif");
    formats::write(&input, &raster).unwrap();
    let open = || Reader::new().open(&input).unwrap();
    let (whole, tiled) = (
        Flow::new(raster, Encoding::Esri).unwrap(),
        Flow::within(open(), Encoding::Esri, 25 << 20).unwrap(),
    );
    assert_eq!(tiled.summary(), whole.summary());
    let sums = [Accumulation::new(), Accumulation::new().weights(open())].map(Layer::Accumulation);
    let layers: Vec<_> = [
        Layer::Basins,
        Layer::Fate,
        Layer::Distance,
        Layer::Watershed(vec![(600, 700).into()]),
    ]
    .into_iter()
    .chain(sums)
    .collect();
    let path = |index: usize| {
        folder
            .path()
            .join(format!("{index}.{}", ["tif", "npy"][index % 2]))
    };
    let mut outputs: Vec<_> = (0..layers.len())
        .map(|index| Output::raster(path(index)).unwrap())
        .collect();
    let sinks = outputs.iter_mut().map(|output| output as &mut dyn Sink);
    tiled
        .write(&mut layers.iter().cloned().zip(sinks).collect::<Vec<_>>())
        .unwrap();
    Output::finish_all(outputs).unwrap();
    for (index, layer) in layers.iter().enumerate() {
        let written = Reader::new().nodata(-1.0).read(path(index)).unwrap();
        assert!(
            cells(&written) == cells(&whole.layer(layer).unwrap().with_nodata(-1.0)),
            "{layer:?}"
        );
    }
    assert!(
        tiled
            .loops()
            .unwrap_err()
            .to_string()
            .contains("--list-loops")
    );
    assert!(
        Flow::within(open(), Encoding::Esri, 1 << 20)
            .unwrap_err()
            .to_string()
            .contains("at least")
    );
}

/// The quick twin of the fuzz targets.
#[test]
fn damaged_files_never_panic() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(2));
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/seeds");
    let mut paths: Vec<_> = fs::read_dir(seeds)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(fixtures())
        .collect();
    paths.sort();
    let (file, shape, mut read) = (folder.path().join("damaged"), Shape { rows: 9, cols: 9 }, 0);
    fs::write(folder.path().join("grey.pgm"), "P2 1 1 255 205").unwrap();
    for original in paths.iter().map(|path| fs::read(path).unwrap()) {
        for _ in 0..250 {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..4) {
                let (place, from) = (
                    random.usize(..bytes.len().clamp(1, 400)),
                    original[random.usize(..original.len())],
                );
                match random.u8(..5) {
                    _ if bytes.is_empty() => {}
                    0 => bytes.truncate(place),
                    1 => bytes.insert(place, from),
                    2 => _ = bytes.remove(place),
                    3 => bytes[place] = from,
                    _ => bytes[place] = random.u8(..),
                }
            }
            fs::write(&file, &bytes).unwrap();
            let raster = Reader::new().numbers(random.bool()).read(&file);
            read += usize::from(raster.is_ok_and(|raster| {
                raster.shape().cells() > 1 << 20 || Legend::new().grid(&raster).is_ok()
            }));
            read += usize::from(
                formats::read_pairs(&file, shape, None).is_ok()
                    || formats::read_gauges(&file, shape, None).is_ok(),
            );
        }
    }
    assert!(read > 100, "only {read} damaged files got past the headers");
}
