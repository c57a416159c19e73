//! An input within a problem's own limits.

use super::problem::Problem;
use crate::grid::{Meaning, Raster, kind};
use crate::space::Shape;
use std::fmt;

/// A valid input for a problem. It prints as the line `ROWS COLS` and then the rows, with spaces
/// between numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) problem: Problem,
    pub(super) shape: Shape,
    /// Numbers, or the letters of a maze.
    pub(super) cells: Vec<u8>,
}

impl Board {
    pub(super) fn new(problem: Problem, shape: Shape, cells: Vec<u8>) -> Self {
        Self {
            problem,
            shape,
            cells,
        }
    }

    /// From a word of digits or letters for each row.
    pub(super) fn from_words(problem: Problem, words: &str) -> Self {
        let rows: Vec<_> = words.split(' ').collect();
        let shape = Shape {
            rows: rows.len(),
            cols: rows[0].len(),
        };
        let mut board = Self::new(problem, shape, rows.concat().into_bytes());
        if !board.is_maze() {
            for digit in &mut board.cells {
                *digit -= b'0';
            }
        }
        board
    }

    /// The size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells, for [`Problem::answer`] and [`Problem::explain`].
    pub fn raster(&self) -> Raster {
        let mut raster = Raster::of(self.shape, self.cells.clone().into());
        raster.header.meaning = if self.is_maze() {
            Meaning::Symbols
        } else {
            Meaning::Numbers
        };
        raster
    }

    pub(super) fn is_maze(&self) -> bool {
        self.problem == Problem::MazeEscape
    }

    /// The answer, if the board keeps the problem's limits and guarantees.
    pub(super) fn valid_answer(&self) -> Option<u64> {
        if !self.problem.allows(self.shape) {
            return None;
        }
        let corners = [self.cells[0], self.cells[self.cells.len() - 1]];
        if !self.is_maze() && corners != [kind::OPEN; 2] {
            return None;
        }
        self.problem.answer(&self.raster()).ok()
    }

    /// Opens the start and the goal, as the two problems that have them guarantee.
    pub(super) fn with_open_corners(mut self) -> Self {
        if !self.is_maze() && !self.cells.is_empty() {
            let last = self.cells.len() - 1;
            self.cells[0] = kind::OPEN;
            self.cells[last] = kind::OPEN;
        }
        self
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.shape.rows, self.shape.cols)?;
        for row in self.cells.chunks(self.shape.cols) {
            if self.is_maze() {
                writeln!(f, "{}", String::from_utf8_lossy(row))?;
                continue;
            }
            let mut line = String::new();
            for cell in row {
                line.push(char::from(b'0' + cell));
                line.push(' ');
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
