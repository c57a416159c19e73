//! Arrows in memory, to be followed cell by cell.

use super::arrow::NO_DATA;
use super::lattice::Lattice;
use crate::grid::Raster;
use crate::space::{Heading, Pos};

/// A view of a raster of decoded arrows.
#[derive(Clone, Copy)]
pub(super) struct ArrowGrid<'a> {
    pub lattice: Lattice,
    pub arrows: &'a [u8],
}

impl<'a> ArrowGrid<'a> {
    /// The raster must hold a byte for each cell of the lattice.
    pub fn of(raster: &'a Raster, lattice: Lattice) -> Self {
        Self {
            lattice,
            arrows: raster.values.bytes(),
        }
    }

    pub fn arrow(self, pos: Pos) -> u8 {
        self.arrows[self.lattice.shape.index(pos)]
    }

    pub fn has_data(self, pos: Pos) -> bool {
        self.arrow(pos) != NO_DATA
    }

    /// The cell that `pos` leads to; `None` for an outlet.
    pub fn next(self, pos: Pos) -> Option<Pos> {
        let heading = *Heading::ALL.get(usize::from(self.arrow(pos)))?;
        let next = self.lattice.neighbour(pos, heading)?;
        self.has_data(next).then_some(next)
    }

    /// The cells that lead to `pos`.
    pub fn inflows(self, pos: Pos) -> impl Iterator<Item = Pos> {
        Heading::ALL.into_iter().filter_map(move |heading| {
            let behind = self.lattice.neighbour(pos, heading.reversed())?;
            (self.arrow(behind) == heading as u8).then_some(behind)
        })
    }

    /// The cells from `start` to `end`, or to the outlet if its path does not pass there. It must
    /// do one or the other.
    pub fn path(self, start: Pos, end: Pos) -> Vec<Pos> {
        let onward = |&pos: &Pos| if pos == end { None } else { self.next(pos) };
        std::iter::successors(Some(start), onward).collect()
    }

    /// The cells of the loop that `start` lies on, in order from there.
    pub fn loop_from(self, start: Pos) -> Vec<Pos> {
        let mut cells = vec![start];
        let mut pos = start;
        while let Some(next) = self.next(pos)
            && next != start
        {
            cells.push(next);
            pos = next;
        }
        cells
    }
}
