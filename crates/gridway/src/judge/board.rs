//! An input within a problem's own limits, and making one smaller.

use super::Problem;
use crate::error::Result;
use crate::grid::{Meaning, Raster};
use crate::space::{Pos, Shape};
use std::ops::{Range, RangeInclusive};

/// A valid input for a problem. It prints as the line `ROWS COLS` and then the rows, with spaces between numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) problem: Problem,
    pub(super) shape: Shape,
    /// Numbers, or the letters of a maze.
    pub(super) cells: Vec<u8>,
}

impl std::fmt::Display for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "{} {}", self.shape.rows, self.shape.cols)?;
        self.cells
            .chunks(self.shape.cols)
            .try_for_each(|row| match self.problem {
                Problem::MazeEscape => writeln!(f, "{}", String::from_utf8_lossy(row)),
                _ => writeln!(
                    f,
                    "{}",
                    row.iter()
                        .flat_map(|cell| [' ', char::from(b'0' + cell)])
                        .skip(1)
                        .collect::<String>()
                ),
            })
    }
}

impl Problem {
    /// The lengths that the problem allows a side.
    pub(super) fn sides(self) -> RangeInclusive<usize> {
        match self {
            Self::Pedestrian => 1..=500,
            Self::Racetrack => 3..=25,
            Self::MazeEscape => 3..=500,
        }
    }

    pub(super) fn allows(self, Shape { rows, cols }: Shape) -> bool {
        self.sides().contains(&rows)
            && self.sides().contains(&cols)
            && (self != Self::Racetrack || rows == cols)
    }
}

impl Board {
    /// The size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells, for [`Problem::answer`] and [`Problem::explain`].
    pub fn raster(&self) -> Raster {
        let mut raster = Raster::of(self.shape, self.cells.clone().into());
        raster.header.meaning = if self.problem == Problem::MazeEscape {
            Meaning::Symbols
        } else {
            Meaning::Numbers
        };
        raster
    }

    /// The answer, if the board keeps the problem's limits and guarantees.
    pub(super) fn valid_answer(&self) -> Option<u64> {
        let corners_open = || {
            self.problem == Problem::MazeEscape
                || self.cells[0] + self.cells[self.cells.len() - 1] == 0
        };
        (self.problem.allows(self.shape) && corners_open())
            .then(|| self.problem.answer(&self.raster()).ok())?
    }

    pub(super) fn open_corners(mut self) -> Self {
        if self.problem != Problem::MazeEscape && !self.cells.is_empty() {
            let last = self.cells.len() - 1;
            (self.cells[0], self.cells[last]) = (0, 0);
        }
        self
    }

    fn without(&self, rows: &Range<usize>, cols: &Range<usize>) -> Self {
        let kept = |pos: &Pos| !rows.contains(&pos.row) && !cols.contains(&pos.col);
        let cells = self
            .shape
            .positions()
            .filter(kept)
            .map(|pos| self.cells[self.shape.index(pos)])
            .collect();
        let shape = Shape {
            rows: self.shape.rows - rows.len(),
            cols: self.shape.cols - cols.len(),
        };
        Self {
            problem: self.problem,
            shape,
            cells,
        }
        .open_corners()
    }

    /// The boards with some rows or columns cut out, the largest cuts first.
    fn cuts(&self) -> impl Iterator<Item = Self> {
        let Shape { rows, cols } = self.shape;
        let lengths = std::iter::successors(Some(rows.max(cols).div_ceil(2)), |&length| {
            (length > 1).then_some(length / 2)
        });
        let spans = |side: usize, length: usize| {
            (0..side / length)
                .rev()
                .map(move |i| i * length..(i + 1) * length)
        };
        lengths.flat_map(move |length| {
            let cuts: Vec<_> = match self.problem {
                Problem::Racetrack => spans(rows, length)
                    .flat_map(|a| spans(cols, length).map(move |b| (a.clone(), b)))
                    .collect(),
                _ => spans(rows, length)
                    .map(|cut| (cut, 0..0))
                    .chain(spans(cols, length).map(|cut| (0..0, cut)))
                    .collect(),
            };
            cuts.into_iter()
                .map(|(rows, cols)| self.without(&rows, &cols))
        })
    }

    /// The boards with a run of cells made plain, the longest runs first.
    fn clearings(&self) -> impl Iterator<Item = Self> {
        let plain = if self.problem == Problem::MazeEscape {
            b'U'
        } else {
            0
        };
        let marked: Vec<_> = (0..self.cells.len())
            .filter(|&index| self.cells[index] != plain)
            .collect();
        let lengths = std::iter::successors(Some(marked.len().max(1)), |&length| {
            (length > 1).then_some(length / 2)
        });
        lengths
            .flat_map(move |length| {
                marked
                    .chunks(length)
                    .map(<[usize]>::to_vec)
                    .collect::<Vec<_>>()
            })
            .map(move |run| {
                let mut board = self.clone();
                run.into_iter().for_each(|index| board.cells[index] = plain);
                board
            })
    }

    /// A smaller, plainer valid board that still `fails`, which is given the right answer and returns `None` to stop.
    pub(super) fn shrink(
        mut self,
        mut fails: impl FnMut(&Self, u64) -> Result<Option<bool>>,
    ) -> Result<Self> {
        loop {
            let mut smaller = None;
            for board in self.cuts().chain(self.clearings()) {
                match board
                    .valid_answer()
                    .map_or(Ok(Some(false)), |answer| fails(&board, answer))?
                {
                    Some(false) => continue,
                    verdict => smaller = verdict.map(|_| board),
                }
                break;
            }
            match smaller {
                Some(board) => self = board,
                None => return Ok(self),
            }
        }
    }
}
