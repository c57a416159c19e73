//! From positions as a user gives them to cells.

use crate::error::Result;
use crate::geo::{Coordinates, Georef};
use crate::grid::Grid;
use crate::space::{Pos, Shape};

/// A raster's size and place, and how positions on it are given.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub shape: Shape,
    pub georef: Option<&'a Georef>,
    /// Positions are `X,Y`, not `ROW,COL`.
    pub xy: bool,
}

impl<'a> Frame<'a> {
    pub fn of(grid: &'a Grid, xy: bool) -> Self {
        Self {
            shape: grid.shape(),
            georef: grid.georef(),
            xy,
        }
    }

    pub fn cell(self, given: Coordinates) -> Result<Pos> {
        if self.xy {
            given.as_xy(self.shape, self.georef)
        } else {
            given.as_row_col()
        }
    }

    pub fn cells(self, given: &[Coordinates]) -> Result<Vec<Pos>> {
        given.iter().map(|&one| self.cell(one)).collect()
    }
}
