//! The tables that queries read, and the one array that holds them all.
//!
//! A table has a row for each move that crosses a cut in one direction. It is stored in panels of
//! [`LANES`] columns, so that a product reads it once from end to end, and a column lies together.

use super::keys::{Key, NO_WAY};
use super::matrix::Matrix;
use super::region::Cut;
use super::vector::{LANES, LIFT, least, load};
use crate::memory;
use fearless_simd::prelude::*;
use std::ops::Range;

/// One row of a panel. Its keys are lifted.
pub(super) type Strip = [Key; LANES];

/// A table of so many rows also keeps the least of each column, by which a product skips panels.
const ROWS_FOR_FLOORS: usize = 12;

/// A region's tables, by what their columns are.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// To each move of the cut.
    Across,
    /// To each move that leaves the region.
    Outward,
    /// *From* each move that enters the region.
    Inward,
}

impl Part {
    const ALL: [Self; 3] = [Self::Across, Self::Outward, Self::Inward];

    #[inline(always)]
    fn panels(self, cut: &Cut) -> usize {
        let cols = match self {
            Self::Across => cut.moves.len(),
            Self::Outward => cut.leaving_count(),
            Self::Inward => cut.entering_count(),
        };
        cols.div_ceil(LANES)
    }
}

/// The strips for each panel of the tables out of a half.
#[inline(always)]
fn height(cut: &Cut, half: usize) -> usize {
    let rows = cut.out_of(half).len();
    rows + usize::from(rows >= ROWS_FOR_FLOORS)
}

/// The strips of all of a region's tables.
pub(super) fn strips_of(cut: &Cut) -> usize {
    let panels: usize = Part::ALL.iter().map(|part| part.panels(cut)).sum();
    panels * (height(cut, 0) + height(cut, 1))
}

/// Lays out a region's matrices, given in the order of [`Part`], as [`Store::table`] reads them.
pub(super) fn pack(cut: &Cut, matrices: [&Matrix; 3]) -> Vec<Strip> {
    let mut strips = vec![[NO_WAY + LIFT; LANES]; strips_of(cut)];
    let mut rest = &mut strips[..];
    for (part, matrix) in Part::ALL.into_iter().zip(matrices) {
        for half in 0..2 {
            let own;
            (own, rest) = rest.split_at_mut(part.panels(cut) * height(cut, half));
            pack_table(matrix, cut.out_of(half), part.panels(cut), own);
        }
    }
    strips
}

fn pack_table(matrix: &Matrix, rows: Range<usize>, panels: usize, strips: &mut [Strip]) {
    let height = rows.len();
    let (floors, body) = strips.split_at_mut(strips.len() - panels * height);
    for (row, crossing) in rows.enumerate() {
        let keys = matrix.row(crossing);
        for (col, &key) in keys.iter().enumerate() {
            body[col / LANES * height + row][col % LANES] = key + LIFT;
        }
        for (floor, &key) in floors.as_flattened_mut().iter_mut().zip(keys) {
            *floor = (*floor).min(key + LIFT);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    rows: usize,
    /// By panel, or empty.
    floors: &'a [Strip],
    body: &'a [Strip],
}

impl<'a> Table<'a> {
    #[inline(always)]
    fn panel(&self, panel: usize) -> &'a [Strip] {
        &self.body[panel * self.rows..][..self.rows]
    }

    #[inline(always)]
    pub fn get(&self, row: usize, col: usize) -> Key {
        self.body[col / LANES * self.rows + row][col % LANES] - LIFT
    }

    #[inline(always)]
    pub fn column(self, col: usize) -> impl Iterator<Item = Key> + 'a {
        let strips = self.panel(col / LANES).iter();
        strips.map(move |strip| strip[col % LANES] - LIFT)
    }

    /// Lowers `target` to the least of each row plus its weight. `target` stands for whole panels,
    /// from `first_panel` on.
    #[inline(always)]
    pub fn combine<S: Simd>(
        &self,
        simd: S,
        weights: &[Key],
        first_panel: usize,
        target: &mut [Key],
    ) {
        let lightest = weights.iter().copied().min().unwrap_or(NO_WAY);
        if lightest >= NO_WAY {
            return;
        }
        let (weight_pairs, last_weight) = weights.as_chunks::<2>();
        for (panel, target) in (first_panel..).zip(target.as_chunks_mut::<LANES>().0) {
            let mut even = load(simd, target) + LIFT;
            if let Some(floor) = self.floors.get(panel)
                && even.simd_le(load(simd, floor) + lightest).all_true()
            {
                continue;
            }
            // Two minima, so that each need not wait for the one before.
            let mut odd = even;
            let (strip_pairs, last_strip) = self.panel(panel).as_chunks::<2>();
            for (strips, weights) in strip_pairs.iter().zip(weight_pairs) {
                even = least(even, load(simd, &strips[0]) + weights[0]);
                odd = least(odd, load(simd, &strips[1]) + weights[1]);
            }
            if let ([strip], &[weight]) = (last_strip, last_weight) {
                even = least(even, load(simd, strip) + weight);
            }
            (least(even, odd) - LIFT).store_slice(target);
        }
    }
}

/// Every region's tables. One large array can have huge pages, which a query's scattered reads
/// gain much by.
#[derive(Default)]
pub(super) struct Store {
    /// It never grows beyond its first capacity.
    strips: Vec<Strip>,
    /// By node, the room that its tables have.
    slots: Vec<Range<usize>>,
}

impl Store {
    pub fn new(nodes: usize, capacity: usize) -> Self {
        let mut strips = memory::zeroed(capacity);
        strips.clear();
        Self {
            strips,
            slots: vec![0..0; nodes],
        }
    }

    /// The strips that are in no slot yet.
    pub fn spare(&self) -> usize {
        self.strips.capacity() - self.strips.len()
    }

    /// How many of those a node would take for tables of so many strips.
    pub fn growth(&self, node: usize, strips: usize) -> usize {
        match self.slots[node].len() {
            0 => strips,
            room if strips <= room => 0,
            // Tables that have grown once may well again.
            _ => strips + strips / 8,
        }
    }

    pub fn set(&mut self, node: usize, packed: &[Strip]) {
        let growth = self.growth(node, packed.len());
        if growth == 0 {
            self.strips[self.slots[node].start..][..packed.len()].copy_from_slice(packed);
            return;
        }
        let start = self.strips.len();
        self.strips.extend_from_slice(packed);
        self.strips.resize(start + growth, Strip::default());
        self.slots[node] = start..start + growth;
    }

    /// The table whose rows are the moves of a node's cut that lead out of `half`.
    #[inline(always)]
    pub fn table(&self, node: u32, cut: &Cut, part: Part, half: usize) -> Table<'_> {
        let heights = [height(cut, 0), height(cut, 1)];
        let panels = part.panels(cut);
        let mut start = self.slots[node as usize].start + half * panels * heights[0];
        for earlier in &Part::ALL[..part as usize] {
            start += earlier.panels(cut) * (heights[0] + heights[1]);
        }
        let rows = cut.out_of(half).len();
        let strips = &self.strips[start..][..panels * heights[half]];
        let (floors, body) = strips.split_at(strips.len() - panels * rows);
        Table { rows, floors, body }
    }
}
