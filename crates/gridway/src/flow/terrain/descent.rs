//! Each cell's steepest way down the filled surface, as far as one tile can tell.

use super::frame::Frame;
use crate::geo::{Georef, Ground};
use crate::space::{Heading, Shape};
use std::f64::consts::SQRT_2;

/// A cell's state, in a byte. The low bits are an index into the order of ties, or one of these.
pub(super) mod state {
    pub const PIT: u8 = 8;
    pub const NO_DATA: u8 = 9;
    /// A flat cell whose way is not known yet.
    pub const UNDECIDED: u8 = 10;
    pub const WAY: u8 = 0x0f;
    /// A flag: the cell has no lower neighbour and is no outlet.
    pub const FLAT: u8 = 0x10;
    /// A flag on a flat cell.
    pub const BESIDE_HIGHER: u8 = 0x20;
}

/// The headings in the order that breaks ties. A set of neighbours has a bit for each, in this
/// order, so that its lowest bit wins.
pub(super) type Order = [Heading; 8];

/// The distances between cells.
pub(super) enum Spacing {
    Cells,
    OnTheGround(Ground),
    /// In the map's own units, where the ground's differ along a row.
    OnTheMap(Georef),
}

impl Spacing {
    pub fn new(georef: Option<&Georef>, shape: Shape) -> Self {
        match georef {
            None => Self::Cells,
            Some(georef) => match Ground::quietly(georef, shape) {
                Some(ground) => Self::OnTheGround(ground),
                None => Self::OnTheMap(georef.clone()),
            },
        }
    }

    fn distance(&self, row: usize, heading: Heading) -> f64 {
        let (down, right) = heading.delta();
        match self {
            Self::Cells if heading.is_diagonal() => SQRT_2,
            Self::Cells => 1.0,
            Self::OnTheGround(ground) => ground.metres(row, (down, right)),
            Self::OnTheMap(georef) => {
                let [_, x_per_col, x_per_row, _, y_per_col, y_per_row] = georef.transform();
                let x = x_per_col * right as f64 + x_per_row * down as f64;
                let y = y_per_col * right as f64 + y_per_row * down as f64;
                (x * x + y * y).sqrt()
            }
        }
    }
}

/// A tile's cells, in its frame.
pub(super) struct Descent {
    pub states: Vec<u8>,
    /// The neighbours of each that have its own height.
    pub level_with: Vec<u8>,
}

impl Descent {
    /// `heights` are filled, with the frame's from the other tiles, and NaN where there is none.
    /// Cells beside those are outlets wherever `drains_out` says so.
    #[inline(always)]
    pub fn new(
        heights: &[f64],
        frame: Frame,
        order: &Order,
        spacing: &Spacing,
        drains_out: impl Fn(usize) -> bool,
    ) -> Self {
        let mut descent = Self {
            states: vec![state::NO_DATA; frame.len()],
            level_with: vec![0; frame.len()],
        };
        let mut found = vec![0; frame.window.shape.cols];
        for (places, row) in frame.rows().zip(frame.window.rows()) {
            let per_distance = order.map(|heading| 1.0 / spacing.distance(row, heading));
            let neighbours = frame.around(heights, &places, order);
            let own = &heights[places.clone()];
            let any_beside_a_gap = descend_row(own, neighbours, per_distance, &mut found);
            let states = &mut descent.states[places.clone()];
            let level_with = &mut descent.level_with[places.clone()];
            for ((state, level_with), &found) in states.iter_mut().zip(level_with).zip(&found) {
                *state = found as u8;
                *level_with = (found >> 8) as u8;
            }
            if !any_beside_a_gap {
                continue;
            }
            for (place, &found) in places.zip(&found) {
                if found & FLAT_BESIDE_A_GAP != 0 {
                    descent.settle_beside_gap(place, heights, frame, order, drains_out(place));
                }
            }
        }
        descent
    }

    /// For a cell with no lower neighbour, and some with no height.
    fn settle_beside_gap(
        &mut self,
        place: usize,
        heights: &[f64],
        frame: Frame,
        order: &Order,
        is_outlet: bool,
    ) {
        let around = order.map(|heading| heights[place.wrapping_add(frame.offset(heading))]);
        if is_outlet && let Some(way) = around.iter().position(|height| height.is_nan()) {
            self.states[place] = way as u8;
        } else if !around.iter().any(|&height| height > heights[place]) {
            self.states[place] &= !state::BESIDE_HIGHER;
        }
    }

    /// Points each flat cell to the first neighbour of its height in this tile that is not flat.
    /// `level_with` is left with only those neighbours, and any in other tiles.
    #[inline(always)]
    pub fn leave_flats(&mut self, frame: Frame, order: &Order) {
        let cols = frame.window.shape.cols;
        for row in frame.rows() {
            let around = frame.around(&self.states, &row, order);
            let ways_out = &mut self.level_with[row.clone()][..cols];
            for col in 0..cols {
                let mut flat = 0;
                for (way, states) in around.iter().enumerate() {
                    flat |= u8::from(states[col] & state::FLAT != 0) << way;
                }
                ways_out[col] &= !flat;
            }
            for (state, &ways_out) in self.states[row].iter_mut().zip(&*ways_out) {
                let mut way = state::UNDECIDED;
                for index in (0..8).rev() {
                    way = if ways_out & 1 << index != 0 {
                        index
                    } else {
                        way
                    };
                }
                let is_flat = *state & state::FLAT != 0;
                *state = if is_flat {
                    *state & !state::WAY | way
                } else {
                    *state
                };
            }
        }
    }
}

const FLAT_BESIDE_A_GAP: u64 = 1 << 16;

/// Gives each cell its state, with its level neighbours in the next byte. All is in 64 bits and
/// has no branch, so that it vectorises. Returns whether any cell is [`FLAT_BESIDE_A_GAP`].
#[inline(always)]
fn descend_row(
    own: &[f64],
    neighbours: [&[f64]; 8],
    per_distance: [f64; 8],
    found: &mut [u64],
) -> bool {
    let cols = own.len();
    let found = &mut found[..cols];
    let mut any = 0;
    for col in 0..cols {
        let mut steepest = -1.0;
        let mut way = 0;
        let mut level_with = 0;
        let mut sum = 0.0;
        for index in 0..8 {
            let drop = own[col] - neighbours[index][col];
            let slope = drop * per_distance[index];
            let is_steeper = (drop > 0.0) & (slope > steepest);
            steepest = if is_steeper { slope } else { steepest };
            way = if is_steeper { index as u64 } else { way };
            level_with |= if drop == 0.0 { 0x100 << index } else { 0 };
            sum += drop;
        }
        let beside_higher = if level_with == 0xff00 {
            0
        } else {
            state::BESIDE_HIGHER
        };
        let gap = if sum.is_nan() { FLAT_BESIDE_A_GAP } else { 0 };
        let flat = u64::from(state::FLAT | state::UNDECIDED | beside_higher) | level_with | gap;
        let with_data = if steepest >= 0.0 { way } else { flat };
        found[col] = if own[col].is_nan() {
            state::NO_DATA.into()
        } else {
            with_data
        };
        any |= found[col];
    }
    any & FLAT_BESIDE_A_GAP != 0
}
