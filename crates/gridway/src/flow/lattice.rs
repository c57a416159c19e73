//! Which cells are neighbours: on a raster of the whole globe, the first and last columns are too.

use crate::geo::Georef;
use crate::space::{Heading, Pos, Shape};

/// With fewer columns, the cell to the east would also be the one to the west.
const FEWEST_COLS_TO_WRAP: usize = 3;

/// A whole raster's cells. The *seam* is where the two sides of one that wraps meet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub shape: Shape,
    pub wraps: bool,
}

impl Lattice {
    pub fn new(shape: Shape, georef: Option<&Georef>) -> Self {
        let is_globe = georef.is_some_and(|georef| georef.wraps_round_the_globe(shape));
        Self {
            shape,
            wraps: is_globe && shape.cols >= FEWEST_COLS_TO_WRAP,
        }
    }

    /// The cell at a position, which may be one move off the raster. Above or left of the raster,
    /// its row or column has wrapped to `usize::MAX`.
    #[inline]
    pub fn cell_at(self, pos: Pos) -> Option<Pos> {
        if self.shape.contains(pos) {
            Some(pos)
        } else if !self.wraps || pos.row >= self.shape.rows {
            None
        } else if pos.col == self.shape.cols {
            Some(Pos::new(pos.row, 0))
        } else {
            Some(Pos::new(pos.row, self.shape.cols - 1))
        }
    }

    /// The cell one move ahead, if there is one.
    #[inline]
    pub fn neighbour(self, pos: Pos, heading: Heading) -> Option<Pos> {
        self.cell_at(pos.ahead(heading, 1))
    }

    /// Whether a cell lacks some of its eight neighbours.
    pub fn on_border(self, pos: Pos) -> bool {
        if self.wraps {
            pos.row == 0 || pos.row + 1 == self.shape.rows
        } else {
            self.shape.on_border(pos)
        }
    }

    pub fn is_beside_seam(self, pos: Pos) -> bool {
        self.wraps && (pos.col == 0 || pos.col + 1 == self.shape.cols)
    }
}
