//! Random rasters of arrows, each solved both by the library and plainly.

use super::plain::{Cell, Plain};
use crate::flow::{Encoding, Flow, Layer, North, Tuning};
use crate::geo::Georef;
use crate::grid::Raster;
use crate::harness::seeds::{assert_close, vector_levels};
use crate::random::Random;
use crate::space::{Pos, Shape};
use crate::tiles::Plan;
use std::sync::Arc;

pub const CELL_WIDTH: f64 = 400.0;
pub const CELL_HEIGHT: f64 = 300.0;
pub const CELL_KM2: f64 = 0.12;

const NORTH: usize = 0;
const EAST: usize = 2;
const SOUTH: usize = 4;
const WEST: usize = 6;

#[derive(Clone, Copy)]
enum Terrain {
    /// Long paths, all roughly this way.
    Slope(usize),
    /// Loops that cross many tiles, with so many per cent of random arrows.
    Rings(usize),
    Noise,
}

/// The arrow that leads clockwise round the raster's centre.
fn ring_arrow(pos: Pos, rows: usize, cols: usize) -> usize {
    let below = rows - 1 - pos.row;
    let to_right = cols - 1 - pos.col;
    let ring = pos.row.min(pos.col).min(below).min(to_right);
    if pos.row == ring && to_right > ring {
        EAST
    } else if to_right == ring && below > ring {
        SOUTH
    } else if below == ring && pos.col > ring {
        WEST
    } else {
        NORTH
    }
}

/// A raster of up to 34×34 cells.
pub fn draw_cells(random: &mut Random) -> Plain {
    let longest = random.pick(&[3, 10, 34]);
    let rows = random.between(1, longest);
    let cols = random.between(1, longest);
    draw_cells_of_size(random, rows, cols)
}

pub fn draw_cells_of_size(random: &mut Random, rows: usize, cols: usize) -> Plain {
    let pits = random.pick(&[0, 0, 5]);
    let gaps = random.pick(&[0, 0, 3, 30]);
    let terrain = match random.below(3) {
        0 => Terrain::Slope(random.below(8)),
        1 => Terrain::Rings(random.pick(&[0, 3, 20])),
        _ => Terrain::Noise,
    };
    let mut cells = Vec::new();
    for index in 0..rows * cols {
        let pos = Pos::new(index / cols, index % cols);
        let arrow = match terrain {
            Terrain::Slope(way) => (way + 7 + random.below(3)) % 8,
            Terrain::Rings(noise) if !random.percent(noise) => ring_arrow(pos, rows, cols),
            _ => random.below(8),
        };
        cells.push(if random.percent(gaps) {
            Cell::NoData
        } else if random.percent(pits) {
            Cell::Pit
        } else {
            Cell::Arrow(arrow)
        });
    }
    Plain::new(rows, cols, cells)
}

pub fn esri_code(cell: Cell) -> u8 {
    match cell {
        Cell::Arrow(arrow) => [64, 128, 1, 2, 4, 8, 16, 32][arrow],
        Cell::Pit => 0,
        Cell::NoData => 247,
    }
}

/// A weight for each cell. Eighths add up exactly in any order.
pub fn draw_weights(random: &mut Random, plain: &Plain) -> Vec<f64> {
    let cells = 0..plain.cells.len();
    cells.map(|_| random.below(99) as f64 / 8.0 - 2.0).collect()
}

pub struct Scene {
    pub flow: Flow,
    pub plain: Plain,
    /// Whether counts and ids were made to have 64 bits.
    pub is_wide: bool,
    /// Whether the codes had north and south exchanged.
    pub is_mirrored: bool,
}

impl Scene {
    /// On a plane or round a globe.
    pub fn draw(random: &mut Random) -> Self {
        if random.percent(60) {
            return Self::draw_flat(random);
        }
        let plain = draw_cells(random).round_the_globe();
        let georef = globe(plain.cols, random.pick(&[-1.0, 1.0]));
        Self::of(random, plain, georef)
    }

    /// On cells of [`CELL_WIDTH`] by [`CELL_HEIGHT`] metres, north-up or south-up.
    pub fn draw_flat(random: &mut Random) -> Self {
        let y_per_row = random.pick(&[-CELL_HEIGHT, CELL_HEIGHT]);
        let transform = [0.0, CELL_WIDTH, 0.0, 0.0, 0.0, y_per_row];
        Self::draw_on(random, Georef::metres(transform).unwrap())
    }

    pub fn draw_on(random: &mut Random, georef: Georef) -> Self {
        let plain = draw_cells(random);
        Self::of(random, plain, georef)
    }

    fn of(random: &mut Random, plain: Plain, georef: Georef) -> Self {
        let north = random.pick(&[North::Top, North::Map]);
        let is_mirrored = is_mirrored(&georef, north);
        let sides = [1, 2, 3, 5, 8, 13, 100];
        let tile = Shape {
            rows: random.pick(&sides),
            cols: random.pick(&sides),
        };
        // Just at the threshold, or just below it.
        let is_wide = random.percent(30);
        let tuning = Tuning {
            level: random.pick(&vector_levels()),
            wide_from: plain.cells.len() + usize::from(!is_wide),
        };
        let flow = solve(&plain, Some((georef, north)), tile, tuning);
        Self {
            flow,
            plain,
            is_wide,
            is_mirrored,
        }
    }

    /// Asserts what a layer holds in every cell.
    #[track_caller]
    pub fn check(&self, layer: Layer, expected: impl Fn(Pos) -> f64) {
        let raster = self.flow.layer(&layer).unwrap();
        for (index, pos) in self.plain.positions().enumerate() {
            assert_close(raster.values.get(index), expected(pos), &(pos, &layer));
        }
    }

    /// The same from a value for each cell, with `missing` in place of those with no data.
    #[track_caller]
    pub fn check_with_data(&self, layer: Layer, missing: f64, expected: impl Fn(usize) -> f64) {
        self.check(layer, |pos| match self.plain.cell(pos) {
            Cell::NoData => missing,
            _ => expected(self.plain.index(pos)),
        });
    }

    /// Up to five cells with data, which may repeat.
    pub fn draw_points(&self, random: &mut Random) -> Vec<Pos> {
        let mut points = Vec::new();
        for _ in 0..5 {
            let pos = Pos::new(random.below(self.plain.rows), random.below(self.plain.cols));
            if self.plain.cell(pos) != Cell::NoData {
                points.push(pos);
            }
        }
        points
    }
}

/// Longitude and latitude all the way round, from 80° on one side of the equator toward the other.
/// `sign` is that of the change in latitude from row to row.
pub fn globe(cols: usize, sign: f64) -> Georef {
    let width = 360.0 / cols as f64;
    Georef::degrees([-180.0, width, 0.0, -80.0 * sign, 0.0, 4.0 * sign]).unwrap()
}

/// Whether the code for north means the row below.
fn is_mirrored(georef: &Georef, north: North) -> bool {
    north == North::Map && georef.transform()[5] > 0.0
}

/// The library's solution of the same cells, from codes in which north has the given meaning.
pub fn solve(plain: &Plain, place: Option<(Georef, North)>, tile: Shape, tuning: Tuning) -> Flow {
    let mut cells = plain.cells.clone();
    if let Some((georef, north)) = &place
        && is_mirrored(georef, *north)
    {
        cells = cells.into_iter().map(Cell::mirrored).collect();
    }
    let codes: Vec<u8> = cells.into_iter().map(esri_code).collect();
    let mut raster = Raster::new(plain.rows, plain.cols, codes).unwrap();
    let north = place.as_ref().map(|&(_, north)| north);
    if let Some((georef, _)) = place {
        raster = raster.with_georef(georef);
    }
    let plan = Plan::of_tiles(raster.shape(), tile);
    Flow::planned(Arc::new(raster), Encoding::Esri, north, &plan, tuning).unwrap()
}
