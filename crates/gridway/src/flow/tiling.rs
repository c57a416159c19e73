//! How a raster is cut into tiles, and how a tile's border cells are numbered.

use crate::space::{Pos, Shape, Window};

/// Tiles in row-major order, between cuts that may be uneven.
#[derive(Clone, Debug)]
pub(super) struct Tiling {
    /// From 0 to the raster's height.
    row_cuts: Vec<usize>,
    col_cuts: Vec<usize>,
}

impl Tiling {
    pub fn even(shape: Shape, tile: Shape) -> Self {
        let cuts = |length: usize, side: usize| (0..length).step_by(side).chain([length]).collect();
        Self {
            row_cuts: cuts(shape.rows, tile.rows),
            col_cuts: cuts(shape.cols, tile.cols),
        }
    }

    #[cfg(feature = "serde")]
    pub fn of_sizes(heights: &[usize], widths: &[usize]) -> Self {
        let cuts = |sizes: &[usize]| {
            let ends = sizes.iter().scan(0, |end, size| {
                Some(*end + size).inspect(|&next| *end = next)
            });
            std::iter::once(0).chain(ends).collect()
        };
        Self {
            row_cuts: cuts(heights),
            col_cuts: cuts(widths),
        }
    }

    pub fn shape(&self) -> Shape {
        Shape {
            rows: self.row_cuts[self.row_cuts.len() - 1],
            cols: self.col_cuts[self.across()],
        }
    }

    /// The number of tiles side by side.
    pub fn across(&self) -> usize {
        self.col_cuts.len() - 1
    }

    pub fn count(&self) -> usize {
        (self.row_cuts.len() - 1) * self.across()
    }

    pub fn window(&self, tile: usize) -> Window {
        let (down, right) = (tile / self.across(), tile % self.across());
        Window::new(
            self.row_cuts[down]..self.row_cuts[down + 1],
            self.col_cuts[right]..self.col_cuts[right + 1],
        )
    }

    pub fn tile_at(&self, pos: Pos) -> usize {
        let place = |cuts: &[usize], at: usize| cuts.partition_point(|&cut| cut <= at) - 1;
        place(&self.row_cuts, pos.row) * self.across() + place(&self.col_cuts, pos.col)
    }

    /// The tiles that share a cell with `window`.
    pub fn tiles_under(&self, window: Window) -> impl Iterator<Item = usize> + use<> {
        let (first, last) = (
            self.tile_at(window.corner),
            self.tile_at(window.pos(window.shape.cells() - 1)),
        );
        let across = self.across();
        let row = move |down: usize| down * across + first % across..=down * across + last % across;
        (first / across..=last / across).flat_map(row)
    }
}

/// A tile's border cells, each in a numbered slot: the top row, the bottom row, then the ends of the rows between.
#[derive(Clone, Copy)]
pub(super) struct Rim(pub Window);

impl Rim {
    pub fn len(self) -> usize {
        let Shape { rows, cols } = self.0.shape;
        rows.min(2) * cols + rows.saturating_sub(2) * cols.min(2)
    }

    pub fn pos(self, slot: usize) -> Pos {
        let (Shape { rows, cols }, corner) = (self.0.shape, self.0.corner);
        let (row, col) = match slot.checked_sub(2 * cols) {
            None if slot < cols => (0, slot),
            None => (rows - 1, slot - cols),
            Some(side) if cols == 1 => (1 + side, 0),
            Some(side) => (1 + side / 2, side % 2 * (cols - 1)),
        };
        Pos::new(corner.row + row, corner.col + col)
    }

    pub fn slot(self, pos: Pos) -> usize {
        let (Shape { rows, cols }, corner) = (self.0.shape, self.0.corner);
        match (pos.row - corner.row, pos.col - corner.col) {
            (0, col) => col,
            (row, col) if row + 1 == rows => cols + col,
            (row, col) => 2 * cols + (row - 1) * cols.min(2) + col.min(1),
        }
    }
}
