//! The engine alone, on a raster in which each cell holds its own row-major index.

use super::output::{Destination, LazyRaster};
use super::pass::Pass;
use super::perimeter::Perimeter;
use super::plan::{Bytes, Footprint, Plan};
use super::reader::{Part, Reader};
use super::source::{Sink, Source};
use crate::control::{Control, lock};
use crate::error::{ErrorKind, Result};
use crate::grid::{Header, Raster, ValueType, Values};
use crate::memory::parse_size;
use crate::random::Random;
use crate::space::{Pos, Shape, Window};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Stands in for a file in blocks, and counts its reads.
struct Indices {
    header: Header,
    block: Shape,
    reads: AtomicUsize,
}

impl Indices {
    fn new(shape: Shape, block: Shape) -> Self {
        Self {
            header: Header::new(shape, ValueType::U32),
            block,
            reads: AtomicUsize::new(0),
        }
    }

    /// The plain crop.
    fn crop(&self, rows: Range<usize>, cols: Range<usize>) -> Values {
        let whole = self.header.shape;
        assert!(rows.end <= whole.rows && cols.end <= whole.cols);
        let mut values = Vec::new();
        for row in rows {
            values.extend(cols.clone().map(|col| (row * whole.cols + col) as u32));
        }
        values.into()
    }

    fn whole(&self) -> Values {
        self.crop(0..self.header.shape.rows, 0..self.header.shape.cols)
    }
}

impl Source for Indices {
    fn read(&self, window: Window) -> Result<Raster> {
        self.reads.fetch_add(1, Ordering::Relaxed);
        let values = self.crop(window.rows(), window.cols());
        Ok(Raster::like(&self.header, window.shape, values))
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn block(&self) -> Option<Shape> {
        Some(self.block)
    }
}

fn shape(rows: usize, cols: usize) -> Shape {
    Shape { rows, cols }
}

fn draw_shape(random: &mut Random, longest: usize) -> Shape {
    shape(random.between(1, longest), random.between(1, longest))
}

/// Runs `test` on random rasters, blocks and tiles, with one to three threads.
fn for_cases(test: impl Fn(&mut Random, &Indices, &Plan)) {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let source = Indices::new(draw_shape(random, 24), draw_shape(random, 24));
        let plan = Plan::of_tiles(source.header.shape, draw_shape(random, 9));
        let control = Control::new().threads(random.between(1, 3));
        control.run(|| test(random, &source, &plan));
    }
}

fn pass<'a>(source: &'a dyn Source, plan: &'a Plan) -> Pass<'a, Reader<'a>> {
    Pass::new("testing", plan, Reader::new(source, plan))
}

/// The tiles of a plan in row-major order, worked out plainly.
fn windows(plan: &Plan, whole: Shape) -> Vec<Window> {
    let mut windows = Vec::new();
    for top in (0..whole.rows).step_by(plan.tile.rows) {
        for left in (0..whole.cols).step_by(plan.tile.cols) {
            let rows = top..whole.rows.min(top + plan.tile.rows);
            let cols = left..whole.cols.min(left + plan.tile.cols);
            windows.push(Window::new(rows, cols));
        }
    }
    windows
}

fn copy_of(source: &Indices) -> LazyRaster<'static, Part> {
    LazyRaster::new(&source.header, ValueType::U32, -1.0, |part: &Part| {
        Ok(part.raster.values.clone())
    })
}

#[test]
fn a_tile_with_its_halo_is_a_plain_crop() {
    for_cases(|random, file, plan| {
        let whole = file.header.shape;
        let in_memory = Raster::of(whole, file.whole());
        let halo = random.pick(&[0, 1, 2, 7, 30]);
        let grown = |span: Range<usize>, length: usize| {
            span.start.saturating_sub(halo)..length.min(span.end + halo)
        };
        let mut expected = Vec::new();
        for window in windows(plan, whole) {
            let rows = grown(window.rows(), whole.rows);
            let cols = grown(window.cols(), whole.cols);
            let with_halo = Window::new(rows.clone(), cols.clone());
            expected.push((window, with_halo, file.crop(rows, cols)));
        }
        for source in [file as &dyn Source, &in_memory] {
            let pass = Pass::new("testing", plan, Reader::with_halo(source, plan, halo));
            let found = pass.collect(|part| {
                assert_eq!(part.raster.shape(), part.with_halo.shape);
                let values = part.raster.values.clone();
                Ok(vec![(part.window, part.with_halo, values)])
            });
            assert_eq!(found.unwrap(), expected);
        }
    });
}

#[test]
fn a_pass_visits_just_the_chosen_tiles_in_their_order() {
    for_cases(|random, source, plan| {
        let all = windows(plan, source.header.shape);
        let chosen: Vec<_> = (0..5).map(|_| random.below(all.len())).collect();
        let expected: Vec<_> = chosen.iter().map(|&tile| all[tile]).collect();
        let pass = pass(source, plan).only(chosen);
        assert_eq!(pass.collect(|part| Ok(vec![part.window])), Ok(expected));
    });
}

#[test]
fn strips_are_read_once_for_each_row_of_tiles() {
    let source = Indices::new(shape(12, 40), shape(1, 40));
    let plan = Plan::of_tiles(source.header.shape, shape(4, 4));
    let pass = Pass::new("testing", &plan, Reader::with_halo(&source, &plan, 1));
    let one_thread = Control::new().threads(1);
    one_thread.run(|| pass.run(|_| Ok(()), Ok)).unwrap();
    assert_eq!(source.reads.into_inner(), 3);
}

#[test]
fn assembled_tiles_are_the_whole_raster() {
    for_cases(|_, source, plan| {
        let raster = copy_of(source).assemble(pass(source, plan)).unwrap();
        assert_eq!(raster.values, source.whole());
    });
}

/// Keeps all that it is given.
#[derive(Default)]
struct Recorder(Mutex<Vec<(Window, Vec<Vec<u8>>)>>);

impl Sink for Recorder {
    fn start(&mut self, _: &Header) -> Result<()> {
        Ok(())
    }

    fn pack(&self, _: Window, values: &Values) -> Result<Vec<Vec<u8>>> {
        Ok(vec![values.bytes().to_vec()])
    }

    fn put(&self, window: Window, packed: Vec<Vec<u8>>) -> Result<()> {
        lock(&self.0).push((window, packed));
        Ok(())
    }
}

#[test]
fn each_sink_gets_every_tile_in_order() {
    for_cases(|_, source, plan| {
        let mut sinks = [Recorder::default(), Recorder::default()];
        let destinations = sinks
            .each_mut()
            .map(|sink| Destination::start(copy_of(source), sink).unwrap());
        Destination::write_all(&destinations, pass(source, plan)).unwrap();
        drop(destinations);
        let mut expected = Vec::new();
        for window in windows(plan, source.header.shape) {
            let values = source.crop(window.rows(), window.cols());
            expected.push((window, vec![values.bytes().to_vec()]));
        }
        for sink in sinks {
            assert_eq!(*lock(&sink.0), expected);
        }
    });
}

#[test]
fn a_perimeter_has_one_slot_for_each_border_cell() {
    for size in shape(5, 5).positions() {
        let window = Window::new(3..4 + size.row, 7..8 + size.col);
        let on_border = |pos: &Pos| {
            [3, 3 + size.row].contains(&pos.row) || [7, 7 + size.col].contains(&pos.col)
        };
        let border: Vec<_> = window.positions().filter(on_border).collect();
        let perimeter = Perimeter(window);
        assert_eq!(perimeter.len(), border.len());
        for pos in border {
            assert!(perimeter.slot(pos) < perimeter.len());
            assert_eq!(perimeter.pos(perimeter.slot(pos)), pos);
        }
    }
}

fn footprint(per_cell: f64, per_border_cell: f64) -> Footprint {
    let bytes = Bytes {
        per_cell,
        per_border_cell,
    };
    Footprint {
        one_output: bytes,
        further_output: bytes,
    }
}

#[test]
fn the_tiles_follow_the_bytes_that_the_job_states() {
    let source = Indices::new(shape(40_000, 40_000), shape(256, 256));
    let side = |per_cell, per_border_cell| {
        let plan = || Plan::within(&source, footprint(per_cell, per_border_cell), 200 << 20);
        Control::new().threads(1).run(plan).unwrap().tile.rows
    };
    assert_eq!(side(1.0, 1.0), 512);
    assert_eq!(side(1000.0, 1.0), 256);
    assert_eq!(side(1.0, 40.0), 2048);
}

#[test]
fn a_refused_limit_names_one_that_will_do() {
    let source = Indices::new(shape(40_000, 40_000), shape(256, 256));
    let within = |limit| Plan::within(&source, footprint(50.0, 50.0), limit);
    let error = within(20 << 20).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory);
    let message = error.to_string();
    let (_, rest) = message.split_once("at least ").unwrap();
    let least = parse_size(rest.split_once(',').unwrap().0).unwrap();
    assert!(within(least).is_ok());
    assert!(within(least / 100 * 98).is_err());
}
