//! Positions, sizes and rectangles.

use super::heading::Heading;
use crate::error::{Result, bail};
use std::fmt;
use std::ops::Range;

/// A cell's place, counted from 0, with row 0 on top. Positions sort in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// Rows run from north to south.
    pub row: usize,
    /// Columns run from west to east.
    pub col: usize,
}

impl Pos {
    /// The cell in this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell `moves` ahead. Past the top or left side it wraps to a position that no grid
    /// contains.
    pub(crate) fn ahead(self, heading: Heading, moves: usize) -> Self {
        let (down, right) = heading.delta();
        let moves = moves as isize;
        Self::new(
            self.row.wrapping_add_signed(down * moves),
            self.col.wrapping_add_signed(right * moves),
        )
    }

    /// The rows down and columns right from here to `other`.
    pub(crate) fn delta_to(self, other: Self) -> (isize, isize) {
        (
            other.row as isize - self.row as isize,
            other.col as isize - self.col as isize,
        )
    }

    /// The square of the distance in a straight line, in cells.
    pub(crate) fn squared_distance_to(self, other: Self) -> u128 {
        let rows = self.row.abs_diff(other.row) as u128;
        let cols = self.col.abs_diff(other.col) as u128;
        rows * rows + cols * cols
    }
}

impl From<(usize, usize)> for Pos {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A grid's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shape {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Shape {
    /// An array of 16 bytes a cell must still have a size that Rust allows.
    const MOST_CELLS: usize = isize::MAX as usize / 16;

    /// Fails on a grid with no cells, or with too many to address.
    pub(crate) fn checked(rows: usize, cols: usize) -> Result<Self> {
        match rows.checked_mul(cols) {
            Some(0) => bail!("the grid is empty: it is {rows}×{cols} cells"),
            Some(cells) if cells <= Self::MOST_CELLS => Ok(Self { rows, cols }),
            _ => bail!("a grid of {rows}×{cols} cells is too large to hold"),
        }
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Whether `pos` is on the grid.
    pub fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// The row-major index of a position.
    pub(crate) fn index(self, pos: Pos) -> usize {
        pos.row * self.cols + pos.col
    }

    /// The position of a row-major index.
    pub(crate) fn pos(self, index: usize) -> Pos {
        Pos::new(index / self.cols, index % self.cols)
    }

    /// Every position, row by row.
    pub(crate) fn positions(self) -> impl Iterator<Item = Pos> {
        self.window().positions()
    }

    /// The cell one move ahead, if it is on the grid.
    pub(crate) fn neighbour(self, pos: Pos, heading: Heading) -> Option<Pos> {
        let next = pos.ahead(heading, 1);
        self.contains(next).then_some(next)
    }

    /// What each heading adds to a row-major index, wrapping.
    pub(crate) fn offsets(self) -> [usize; 8] {
        Heading::ALL.map(|heading| {
            let (down, right) = heading.delta();
            (down * self.cols as isize + right) as usize
        })
    }

    pub(crate) fn on_border(self, pos: Pos) -> bool {
        pos.row == 0 || pos.col == 0 || pos.row + 1 == self.rows || pos.col + 1 == self.cols
    }

    /// The window of the whole grid.
    pub(crate) fn window(self) -> Window {
        Window {
            corner: Pos::default(),
            shape: self,
        }
    }

    /// Fails unless `pos` is on the grid. `role` says what it is, such as "start".
    pub(crate) fn require(self, role: &str, pos: Pos) -> Result<()> {
        if !self.contains(pos) {
            let last = Pos::new(self.rows - 1, self.cols - 1);
            bail!(
                "the {role} {pos} is outside the {self} grid, \
                 whose cells run from 0,0 to {last} as ROW,COL"
            );
        }
        Ok(())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    /// The top-left cell.
    pub corner: Pos,
    /// The size.
    pub shape: Shape,
}

impl Window {
    pub(crate) fn new(rows: Range<usize>, cols: Range<usize>) -> Self {
        Self {
            corner: Pos::new(rows.start, cols.start),
            shape: Shape {
                rows: rows.len(),
                cols: cols.len(),
            },
        }
    }

    /// The smallest window that holds all these cells; an empty one if there are none.
    pub(crate) fn around(mut cells: impl Iterator<Item = Pos>) -> Self {
        let Some(first) = cells.next() else {
            return Self::default();
        };
        let mut least = first;
        let mut most = first;
        for pos in cells {
            least = Pos::new(least.row.min(pos.row), least.col.min(pos.col));
            most = Pos::new(most.row.max(pos.row), most.col.max(pos.col));
        }
        Self::new(least.row..most.row + 1, least.col..most.col + 1)
    }

    pub(crate) fn rows(self) -> Range<usize> {
        self.corner.row..self.corner.row + self.shape.rows
    }

    pub(crate) fn cols(self) -> Range<usize> {
        self.corner.col..self.corner.col + self.shape.cols
    }

    pub(crate) fn contains(self, pos: Pos) -> bool {
        self.rows().contains(&pos.row) && self.cols().contains(&pos.col)
    }

    /// Every position, row by row.
    pub(crate) fn positions(self) -> impl Iterator<Item = Pos> {
        self.rows()
            .flat_map(move |row| self.cols().map(move |col| Pos::new(row, col)))
    }

    /// The cells that are in both windows, which may be none.
    pub(crate) fn overlap(self, other: Self) -> Self {
        let shared = |a: Range<usize>, b: Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Self::new(
            shared(self.rows(), other.rows()),
            shared(self.cols(), other.cols()),
        )
    }

    /// This window with a margin of rows and columns, cut to the grid.
    pub(crate) fn grown(self, margin: Shape, grid: Shape) -> Self {
        let grow =
            |span: Range<usize>, by| span.start.saturating_sub(by)..span.end.saturating_add(by);
        let rows = grow(self.rows(), margin.rows);
        let cols = grow(self.cols(), margin.cols);
        Self::new(rows, cols).overlap(grid.window())
    }

    /// The row-major index, within the window, of a position on the whole grid.
    pub(crate) fn index(self, pos: Pos) -> usize {
        (pos.row - self.corner.row) * self.shape.cols + pos.col - self.corner.col
    }

    /// The position on the whole grid of a row-major index within the window.
    pub(crate) fn pos(self, index: usize) -> Pos {
        let inside = self.shape.pos(index);
        Pos::new(self.corner.row + inside.row, self.corner.col + inside.col)
    }
}
