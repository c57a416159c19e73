//! Telling the table and north, on rivers that steepest descent makes of random hills.

use super::plain::{Cell, MOVES};
use crate::control::{Control, Event};
use crate::error::Result;
use crate::flow::{Encoding, Flow, Tuning};
use crate::geo::Georef;
use crate::grid::Raster;
use crate::harness::seeds::for_seeds;
use crate::random::Random;
use crate::space::Shape;
use crate::tiles::Plan;
use std::sync::{Arc, mpsc};

const SIDE: usize = 40;

/// A table's codes clockwise from north, and then its pit's, or NaN if it has none.
type Codes = [f64; 9];

const ESRI: Codes = [64., 128., 1., 2., 4., 8., 16., 32., 0.];
const WHITEBOX: Codes = [128., 1., 2., 4., 8., 16., 32., 64., 0.];
const LDD: Codes = [8., 9., 6., 3., 2., 1., 4., 7., 5.];
const TABLES: [(Encoding, Codes); 10] = [
    (Encoding::Esri, ESRI),
    (Encoding::Esri, [64., 128., 1., 2., 4., 8., 16., 32., -2.]),
    (Encoding::Whitebox, WHITEBOX),
    (Encoding::Ldd, LDD),
    (Encoding::Grass, [2., 1., 8., 7., 6., 5., 4., 3., 0.]),
    (Encoding::Taudem, [3., 2., 1., 8., 7., 6., 5., 4., f64::NAN]),
    (Encoding::Richdem, [3., 4., 5., 6., 7., 8., 1., 2., 0.]),
    (Encoding::Saga, [8., 1., 2., 3., 4., 5., 6., 7., f64::NAN]),
    (Encoding::Clockwise, [1., 2., 3., 4., 5., 6., 7., 8., 9.]),
    (Encoding::Clockwise, [1., 2., 3., 4., 5., 6., 7., 8., 0.]),
];

/// The steepest way down from each cell of some rough waves, [`SIDE`] cells wide.
fn draw_rivers(random: &mut Random, rows: usize) -> Vec<Cell> {
    let phase = random.below(100) as f64;
    let mut heights = Vec::new();
    for index in 0..rows * SIDE {
        let down = ((index / SIDE) as f64 / 3.0 + phase).sin();
        let across = ((index % SIDE) as f64 / 4.0 + phase).cos();
        heights.push(down + across + random.below(1000) as f64 / 4000.0);
    }
    let mut cells = Vec::new();
    for (index, height) in heights.iter().enumerate() {
        let mut steepest = 0.0;
        let mut cell = Cell::Pit;
        for (arrow, (down, right)) in MOVES.into_iter().enumerate() {
            let row = (index / SIDE).wrapping_add_signed(down);
            let col = (index % SIDE).wrapping_add_signed(right);
            if row >= rows || col >= SIDE {
                continue;
            }
            let slope = (height - heights[row * SIDE + col]) / (down as f64).hypot(right as f64);
            if slope > steepest {
                steepest = slope;
                cell = Cell::Arrow(arrow);
            }
        }
        cells.push(cell);
    }
    cells
}

fn written(cells: &[Cell], codes: Codes) -> Raster {
    let code_of = |cell: &Cell| match *cell {
        Cell::Arrow(arrow) => codes[arrow],
        Cell::Pit => codes[8],
        Cell::NoData => f64::NAN,
    };
    let values: Vec<_> = cells.iter().map(code_of).collect();
    Raster::new(cells.len() / SIDE, SIDE, values).unwrap()
}

fn south_up(raster: Raster) -> Raster {
    raster.with_georef(Georef::metres([0.0, 30.0, 0.0, 0.0, 0.0, 30.0]).unwrap())
}

fn with_notes(solve: impl FnOnce() -> Result<Flow>) -> (Flow, String) {
    let (sender, notes) = mpsc::channel();
    let listening = Control::new().on_event(move |event| {
        if let Event::Note(text) = event {
            sender.send(text.to_owned()).unwrap();
        }
        true
    });
    let flow = listening.run(solve).unwrap();
    (flow, notes.try_iter().collect())
}

fn told(raster: Raster) -> Encoding {
    Flow::new(raster, Encoding::Auto).unwrap().encoding()
}

#[test]
fn every_table_is_told_from_its_rivers() {
    for_seeds(5, |random| {
        let cells = draw_rivers(random, SIDE);
        for (table, codes) in TABLES {
            assert_eq!(told(written(&cells, codes)), table);
        }
    });
}

#[test]
fn either_meaning_of_north_is_told_together_with_the_table() {
    for_seeds(3, |random| {
        let cells = draw_rivers(random, SIDE);
        let mirrored: Vec<_> = cells.iter().map(|cell| cell.mirrored()).collect();
        for (table, codes) in TABLES {
            let expected = Flow::new(written(&cells, codes), table).unwrap();
            for (stored, meaning) in [(&cells, "the row above"), (&mirrored, "y grows")] {
                let encoding = random.pick(&[table, Encoding::Auto]);
                let raster = south_up(written(stored, codes));
                let (flow, notes) = with_notes(|| Flow::new(raster, encoding));
                assert_eq!(flow.arrows().unwrap(), expected.arrows().unwrap());
                assert!(notes.contains(meaning), "{notes}");
            }
        }
    });
}

#[test]
fn a_stray_loop_does_not_hide_a_table_that_only_a_rare_one_rivals() {
    for_seeds(5, |random| {
        let mut cells = draw_rivers(random, SIDE);
        cells[..2].copy_from_slice(&[Cell::Arrow(2), Cell::Arrow(6)]);
        assert_eq!(told(written(&cells, LDD)), Encoding::Ldd);
    });
}

/// Read as Whitebox's, these codes are south, south-east and east, which can never cross.
#[test]
fn a_table_gains_nothing_by_having_no_arrows_that_could_cross() {
    for_seeds(5, |random| {
        let downhill = |_| Cell::Arrow(3 + random.below(3));
        let cells: Vec<_> = (0..SIDE * SIDE).map(downhill).collect();
        assert_eq!(told(written(&cells, ESRI)), Encoding::Esri);
    });
}

#[test]
fn the_evidence_is_the_same_at_any_size_of_tile() {
    for_seeds(2, |random| {
        let raster = Arc::new(written(&draw_rivers(random, 300), WHITEBOX));
        let notes = [256, 512].map(|side| {
            let tile = Shape {
                rows: side,
                cols: side,
            };
            let plan = Plan::of_tiles(raster.shape(), tile);
            let tuning = Tuning::default();
            with_notes(|| Flow::planned(raster.clone(), Encoding::Auto, None, &plan, tuning)).1
        });
        assert!(notes[0].contains("read as whitebox"), "{}", notes[0]);
        assert_eq!(notes[0], notes[1]);
    });
}
