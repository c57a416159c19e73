//! A set of cells, and cutting it in two.

use super::graph::{Move, Place};
use std::ops::Range;

/// Open cells, with the moves among them and across their boundary.
#[derive(Clone, Default)]
pub(super) struct Region {
    pub cells: Vec<Place>,
    pub inner: Vec<Move>,
    pub entering: Vec<Move>,
    pub leaving: Vec<Move>,
}

/// How a region's boundary lies in its two halves.
///
/// A half's entering moves are first those that enter the whole region, in the same order, and then
/// those of the cut. Likewise its leaving moves.
#[derive(Default)]
pub(super) struct Cut {
    /// The moves from the first half into the second, and then those back.
    pub moves: Vec<Move>,
    forward_count: usize,
    /// By half, the places of its outer moves among the region's.
    pub entering: [Vec<u32>; 2],
    pub leaving: [Vec<u32>; 2],
}

impl Cut {
    /// The moves of the cut that leave a half, and so enter the other.
    #[inline]
    pub fn out_of(&self, half: usize) -> Range<usize> {
        if half == 0 {
            0..self.forward_count
        } else {
            self.forward_count..self.moves.len()
        }
    }

    #[inline]
    pub fn in_to(&self, half: usize) -> Range<usize> {
        self.out_of(1 - half)
    }

    pub fn entering_count(&self) -> usize {
        self.entering[0].len() + self.entering[1].len()
    }

    pub fn leaving_count(&self) -> usize {
        self.leaving[0].len() + self.leaving[1].len()
    }
}

/// A straight line between two rows or two columns.
#[derive(Clone, Copy)]
pub(super) struct Line {
    is_between_rows: bool,
    /// The first row or column of the second half.
    at: u16,
}

impl Line {
    #[inline]
    pub fn half_of(self, place: Place) -> usize {
        usize::from(coordinate(place, self.is_between_rows) >= self.at)
    }
}

#[inline]
fn coordinate(place: Place, is_row: bool) -> u16 {
    if is_row { place.row } else { place.col }
}

impl Region {
    /// Cuts the region, given the half that each cell goes to.
    pub fn divide(self, half_of: impl Fn(Place) -> usize) -> (Cut, [Self; 2]) {
        let mut halves = [self.empty_half(), self.empty_half()];
        let mut cut = Cut::default();
        for cell in self.cells {
            halves[half_of(cell)].cells.push(cell);
        }
        for (place, step) in (0..).zip(self.entering) {
            let half = half_of(step.to);
            halves[half].entering.push(step);
            cut.entering[half].push(place);
        }
        for (place, step) in (0..).zip(self.leaving) {
            let half = half_of(step.from);
            halves[half].leaving.push(step);
            cut.leaving[half].push(place);
        }
        for step in self.inner {
            let from = half_of(step.from);
            let to = half_of(step.to);
            if from == to {
                halves[from].inner.push(step);
            } else {
                halves[from].leaving.push(step);
                halves[to].entering.push(step);
            }
        }
        cut.moves.extend(&halves[0].leaving[cut.leaving[0].len()..]);
        cut.forward_count = cut.moves.len();
        cut.moves.extend(&halves[1].leaving[cut.leaving[1].len()..]);
        (cut, halves)
    }

    /// With room for a half of about the usual size.
    fn empty_half(&self) -> Self {
        Self {
            cells: Vec::with_capacity(self.cells.len() / 2 + 1),
            inner: Vec::with_capacity(self.inner.len() / 2),
            entering: Vec::with_capacity(self.entering.len()),
            leaving: Vec::with_capacity(self.leaving.len()),
        }
    }

    /// The least and the greatest row, or column.
    fn extent(&self, of_rows: bool) -> (u16, u16) {
        let mut least = u16::MAX;
        let mut greatest = 0;
        for &cell in &self.cells {
            least = least.min(coordinate(cell, of_rows));
            greatest = greatest.max(coordinate(cell, of_rows));
        }
        (least, greatest)
    }

    /// The line across the middle of the longer side. The region must have two cells or more.
    fn middle_line(&self) -> Line {
        let (top, bottom) = self.extent(true);
        let (left, right) = self.extent(false);
        if bottom - top > right - left {
            Line {
                is_between_rows: true,
                at: top.midpoint(bottom) + 1,
            }
        } else {
            Line {
                is_between_rows: false,
                at: left.midpoint(right) + 1,
            }
        }
    }

    /// The line with the fewest crossings for the pairs of cells that it parts. It leaves each half
    /// an eighth of the cells or more, so that the tree stays shallow.
    pub fn sparsest_line(&self) -> Line {
        let total = self.cells.len();
        let mut best = self.middle_line();
        let mut least_density = f64::INFINITY;
        for is_between_rows in [true, false] {
            let (first, last) = self.extent(is_between_rows);
            let offset = |place| usize::from(coordinate(place, is_between_rows) - first);
            let mut cells = vec![0; usize::from(last - first) + 1];
            for &cell in &self.cells {
                cells[offset(cell)] += 1;
            }
            // By the row or column after the line.
            let mut crossings = vec![0u32; cells.len()];
            for step in &self.inner {
                let (from, to) = (offset(step.from), offset(step.to));
                crossings[from.max(to)] += u32::from(from != to);
            }
            let mut before = 0;
            for at in 1..cells.len() {
                before += cells[at - 1];
                let after = total - before;
                let density = f64::from(crossings[at]) / (before as f64 * after as f64);
                if 8 * before.min(after) >= total && density < least_density {
                    least_density = density;
                    best = Line {
                        is_between_rows,
                        at: first + at as u16,
                    };
                }
            }
        }
        best
    }
}
