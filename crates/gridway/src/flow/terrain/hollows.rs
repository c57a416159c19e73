//! Dividing one tile into hollows.
//!
//! Each cell points to the lowest of itself and its neighbours, with ties going to the first. A
//! *hollow* is all the cells that lead to one bottom. No way down to the bottom rises, so any two
//! cells of a hollow are joined by a way no higher than the higher of them. Water therefore stands
//! at one level in the whole hollow, and only the saddles between hollows matter.

use super::flood::OUTSIDE;
use super::frame::Frame;
use super::saddles::{Saddle, Saddles};
use crate::space::Heading;

/// As a height: somewhere that water leaves by.
pub(super) const OUTLET: f64 = f64::NEG_INFINITY;
/// As a height: somewhere that it cannot go, or not within this tile.
pub(super) const BARRIER: f64 = f64::INFINITY;

/// The first place of the frame is no cell, and stands for the bottom of the outside.
const OUTSIDE_BOTTOM: u32 = 0;

pub(super) struct Hollows {
    /// In the frame. Outlets and barriers count as outside.
    pub of_cells: Vec<u32>,
    pub count: usize,
    /// The first so many are the outside and those on the tile's border.
    pub open: usize,
}

impl Hollows {
    /// `sinks` are the places of cells that are outlets themselves.
    #[inline(always)]
    pub fn new(heights: &[f64], frame: Frame, sinks: &[usize]) -> Self {
        let mut leads_to = lowest_neighbours(heights, frame);
        for &sink in sinks {
            leads_to[sink] = OUTSIDE_BOTTOM;
        }
        let bottoms = follow_to_bottoms(&mut leads_to);

        // Only the bottoms' entries are used.
        const UNNUMBERED: u32 = u32::MAX;
        let mut numbers = vec![UNNUMBERED; frame.len()];
        numbers[OUTSIDE_BOTTOM as usize] = OUTSIDE;
        let mut count = 1;
        let mut number = |bottoms: &[u32]| {
            for &bottom in bottoms {
                if numbers[bottom as usize] == UNNUMBERED {
                    numbers[bottom as usize] = count;
                    count += 1;
                }
            }
            count
        };
        let of_border: Vec<u32> = frame.border().map(|place| leads_to[place]).collect();
        let open = number(&of_border);
        let count = number(&bottoms);
        for entry in &mut leads_to {
            *entry = numbers[*entry as usize];
        }
        Self {
            of_cells: leads_to,
            count: count as usize,
            open: open as usize,
        }
    }

    /// The saddles within the tile.
    #[inline(always)]
    pub fn saddles(&self, heights: &[f64], frame: Frame) -> Vec<Saddle> {
        let mut saddles = Saddles::new();
        let mut crossings = vec![0u8; frame.stride.next_multiple_of(16)];
        let pairs = [
            [0, 1],
            [0, frame.stride],
            [0, frame.stride + 1],
            [1, frame.stride],
        ];
        for row in frame.rows() {
            self.find_crossings(heights, frame, row.clone(), &mut crossings);
            // The crossings of sixteen cells make one word, which has few bits set.
            for (word, cells) in crossings.as_chunks::<16>().0.iter().enumerate() {
                let mut bits = nibbles(cells);
                while bits != 0 {
                    let bit = bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    let cell = row.start + 16 * word + bit / 8 + 8 * (bit / 4 % 2);
                    let [a, b] = pairs[bit % 4].map(|offset| cell + offset);
                    let height = higher(heights[a], heights[b]);
                    saddles.add(self.of_cells[a], self.of_cells[b], height);
                }
            }
        }
        saddles.finish()
    }

    /// For the square of four cells whose top left is each cell of `row`, a bit for each pair that
    /// is in two hollows: its top, its left side, and its two diagonals.
    ///
    /// A diagonal matters only if both other cells of the square are higher. The frame needs no
    /// test: beside an outlet every cell is outside already, and no saddle is as high as a barrier.
    #[inline(always)]
    fn find_crossings(
        &self,
        heights: &[f64],
        frame: Frame,
        row: std::ops::Range<usize>,
        crossings: &mut [u8],
    ) {
        use Heading::{E, S, SE};
        let cols = row.len();
        let own = &self.of_cells[row.clone()][..cols];
        let east = frame.beside(&self.of_cells, &row, E);
        let south = frame.beside(&self.of_cells, &row, S);
        let south_east = frame.beside(&self.of_cells, &row, SE);
        let top_left = &heights[row.clone()][..cols];
        let top_right = frame.beside(heights, &row, E);
        let bottom_left = frame.beside(heights, &row, S);
        let bottom_right = frame.beside(heights, &row, SE);
        let crossings = &mut crossings[..cols];
        for col in 0..cols {
            let falling_is_lower =
                higher(top_left[col], bottom_right[col]) < lower(top_right[col], bottom_left[col]);
            let rising_is_lower =
                higher(top_right[col], bottom_left[col]) < lower(top_left[col], bottom_right[col]);
            crossings[col] = u8::from(own[col] != east[col])
                | u8::from(own[col] != south[col]) << 1
                | u8::from((own[col] != south_east[col]) & falling_is_lower) << 2
                | u8::from((east[col] != south[col]) & rising_is_lower) << 3;
        }
    }
}

/// Four bits from each byte: the first eight in the low half of each byte, the rest in the high.
#[inline(always)]
fn nibbles(bytes: &[u8; 16]) -> u64 {
    let both = u128::from_le_bytes(*bytes);
    both as u64 | ((both >> 64) as u64) << 4
}

/// As `f64::max` with no NaN to allow for, which is one instruction.
#[inline(always)]
pub(super) fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lower(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// For each place, that of the lowest cell round it. The frame leads outside.
#[inline(always)]
fn lowest_neighbours(heights: &[f64], frame: Frame) -> Vec<u32> {
    let mut leads_to = vec![OUTSIDE_BOTTOM; frame.len()];
    let cols = frame.window.shape.cols;
    for row in frame.rows() {
        let first = row.start - frame.stride - 1;
        let around: [_; 3] =
            std::array::from_fn(|down| &heights[first + down * frame.stride..][..cols + 2]);
        let leads_to = &mut leads_to[row][..cols];
        for col in 0..cols {
            let mut lowest = BARRIER;
            let mut offset = 0;
            for (down, heights) in around.iter().enumerate() {
                for right in 0..3 {
                    let height = heights[col + right];
                    offset = if height < lowest {
                        down * frame.stride + right
                    } else {
                        offset
                    };
                    lowest = lower(height, lowest);
                }
            }
            let is_outside = (lowest == OUTLET) | (around[1][col + 1] == BARRIER);
            let place = (first + col + offset) as u32;
            leads_to[col] = if is_outside { OUTSIDE_BOTTOM } else { place };
        }
    }
    leads_to
}

/// Makes each place lead straight to its bottom, and returns the bottoms.
#[inline(always)]
fn follow_to_bottoms(leads_to: &mut [u32]) -> Vec<u32> {
    // A sweep has no branch, and shortens at once all the ways that run with it. After two, few
    // are left for a loop to follow.
    for place in 0..leads_to.len() {
        leads_to[place] = leads_to[leads_to[place] as usize];
    }
    for place in (0..leads_to.len()).rev() {
        leads_to[place] = leads_to[leads_to[place] as usize];
    }
    let mut bottoms = Vec::new();
    for place in 0..leads_to.len() {
        let mut bottom = leads_to[leads_to[place] as usize];
        while leads_to[bottom as usize] != bottom {
            let further = leads_to[leads_to[bottom as usize] as usize];
            leads_to[bottom as usize] = further;
            bottom = further;
        }
        leads_to[place] = bottom;
        if bottom as usize == place {
            bottoms.push(bottom);
        }
    }
    bottoms
}
