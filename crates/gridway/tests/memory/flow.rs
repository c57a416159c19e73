//! Flow under a memory limit.

use crate::{MIB, peak_of};
use gridway::formats::{self, Output, Reader};
use gridway::{Accumulation, Control, Encoding, ErrorKind, Flow, Layer, Pos, Raster, Sink, Source};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

/// The part of a limit that the heap must leave to the program's code and stacks.
const OFF_THE_HEAP: usize = 10 * MIB;

/// A GeoTIFF of arrows in a folder of its own. Only one exists at a time, so that no test counts
/// another's memory.
struct Rivers {
    folder: TempDir,
    _alone: MutexGuard<'static, ()>,
}

impl Rivers {
    /// The arrows lead east, south-east and south, and repeat so that they compress quickly.
    fn new(rows: usize, cols: usize) -> Self {
        static ALONE: Mutex<()> = Mutex::new(());
        let rivers = Self {
            _alone: ALONE.lock().unwrap_or_else(PoisonError::into_inner),
            folder: tempfile::tempdir().unwrap(),
        };
        let mut random = fastrand::Rng::with_seed(1);
        let pattern: Vec<u8> = (0..37).map(|_| 1 << random.u8(..3)).collect();
        let mut codes = pattern.repeat((rows * cols).div_ceil(pattern.len()));
        codes.truncate(rows * cols);
        let raster = Raster::new(rows, cols, codes).unwrap();
        formats::write(rivers.path("arrows.tif"), &raster).unwrap();
        rivers
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn open(&self) -> impl Source + use<> {
        Reader::new().open(self.path("arrows.tif")).unwrap()
    }

    fn within(&self, limit: usize) -> gridway::Result<Flow> {
        Flow::within(self.open(), Encoding::Esri, limit as u64)
    }

    /// The layer that takes the most memory. The codes serve as their own weights.
    fn weighted(&self) -> Layer {
        Layer::Accumulation(Accumulation::new().weights(self.open()))
    }
}

fn write(flow: &Flow, layers: &[(Layer, PathBuf)]) {
    let mut outputs = Vec::new();
    for (_, path) in layers {
        outputs.push(Output::raster(path).unwrap());
    }
    let mut sinks = Vec::new();
    for ((layer, _), output) in layers.iter().zip(&mut outputs) {
        sinks.push((layer.clone(), output as &mut dyn Sink));
    }
    flow.write(&mut sinks).unwrap();
    Output::finish_all(outputs).unwrap();
}

#[test]
fn the_heap_stays_within_a_limit() {
    const LIMIT: usize = 18 * MIB;
    const ALLOWED: usize = LIMIT - OFF_THE_HEAP;
    const ROWS: usize = 1024;
    const COLS: usize = 1280;
    // The raster is large enough to tell: a whole layer of sums would not fit.
    const { assert!(ROWS * COLS * size_of::<f64>() > ALLOWED) };

    let rivers = Rivers::new(ROWS, COLS);
    let layers = [
        (rivers.weighted(), rivers.path("weighted.npy")),
        (Layer::Basins, rivers.path("basins.npy")),
    ];
    // The limit leaves room for one thread, so more must not be used just because they are offered.
    let many_threads = Control::new().threads(8);
    let peak = many_threads.run(|| peak_of(|| write(&rivers.within(LIMIT).unwrap(), &layers)));
    // One tile's sums alone take 1 MiB, so a lower figure would be no measurement.
    assert!((MIB..=ALLOWED).contains(&peak), "it took {peak} bytes");
}

fn same_cells(path: &Path, expected: &Raster) -> bool {
    // No cell has this value, so each side shows what it stores, whatever it takes for no data.
    const UNUSED: f64 = -1.0;
    let written = Reader::new().nodata(UNUSED).read(path).unwrap();
    let expected = expected.clone().with_nodata(UNUSED);
    let shape = expected.shape();
    let same_row =
        |row| (0..shape.cols).all(|col| written.get((row, col)) == expected.get((row, col)));
    written.shape() == shape && (0..shape.rows).all(same_row)
}

#[test]
fn a_limit_gives_the_same_layers() {
    let rivers = Rivers::new(270, 530);
    let whole = Flow::new(rivers.open(), Encoding::Esri).unwrap();
    let tiled = rivers.within(20 * MIB).unwrap();
    assert_eq!(tiled.summary(), whole.summary());

    let counts = Layer::Accumulation(Accumulation::new());
    let gauge = Layer::Watershed(vec![Pos::new(260, 520)]);
    let layers = [
        (Layer::Fate, rivers.path("fate.tif")),
        (gauge, rivers.path("watershed.tif")),
        (Layer::Basins, rivers.path("basins.npy")),
        (Layer::Distance, rivers.path("distance.npy")),
        (counts, rivers.path("counts.npy")),
        (rivers.weighted(), rivers.path("weighted.npy")),
    ];
    write(&tiled, &layers);
    for (layer, path) in &layers {
        assert!(same_cells(path, &whole.layer(layer).unwrap()), "{layer:?}");
    }
}

#[test]
fn too_small_a_limit_is_refused() {
    let error = Rivers::new(10, 10).within(MIB).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory);
    assert!(error.to_string().contains("needs at least"), "{error}");
}

#[test]
fn what_needs_the_whole_raster_is_refused_under_a_limit() {
    let rivers = Rivers::new(10, 10);
    let flow = rivers.within(20 * MIB).unwrap();
    let refusal = flow.loops().unwrap_err().to_string();
    assert!(refusal.starts_with("--list-loops needs"), "{refusal}");
    let refusal = flow.streams(1).unwrap_err().to_string();
    assert!(refusal.starts_with("--streams needs"), "{refusal}");
}
