//! How a raster is cut into tiles.

use crate::space::{Pos, Shape, Window};

/// Tiles between cuts that may be uneven. They are numbered in row-major order.
#[derive(Clone, Debug)]
pub(crate) struct Tiling {
    /// From 0 to the raster's height.
    row_cuts: Vec<usize>,
    /// From 0 to the raster's width.
    col_cuts: Vec<usize>,
}

impl Tiling {
    /// Tiles of one size, but for those that the bottom and the right side cut short.
    pub fn even(shape: Shape, tile: Shape) -> Self {
        fn cuts(length: usize, side: usize) -> Vec<usize> {
            (0..length).step_by(side).chain([length]).collect()
        }
        Self {
            row_cuts: cuts(shape.rows, tile.rows),
            col_cuts: cuts(shape.cols, tile.cols),
        }
    }

    /// Tiles of these heights from the top down, and these widths from left to right.
    #[cfg(feature = "serde")]
    pub fn of_sizes(heights: &[usize], widths: &[usize]) -> Self {
        fn cuts(sizes: &[usize]) -> Vec<usize> {
            let mut cuts = vec![0];
            let mut end = 0;
            for size in sizes {
                end += size;
                cuts.push(end);
            }
            cuts
        }
        Self {
            row_cuts: cuts(heights),
            col_cuts: cuts(widths),
        }
    }

    /// The whole raster's size.
    pub fn shape(&self) -> Shape {
        Shape {
            rows: self.row_cuts[self.down()],
            cols: self.col_cuts[self.across()],
        }
    }

    /// The number of tiles one below another.
    fn down(&self) -> usize {
        self.row_cuts.len() - 1
    }

    /// The number of tiles side by side.
    pub fn across(&self) -> usize {
        self.col_cuts.len() - 1
    }

    pub fn count(&self) -> usize {
        self.down() * self.across()
    }

    /// The cells of a tile.
    pub fn window(&self, tile: usize) -> Window {
        let row = tile / self.across();
        let col = tile % self.across();
        Window::new(
            self.row_cuts[row]..self.row_cuts[row + 1],
            self.col_cuts[col]..self.col_cuts[col + 1],
        )
    }

    /// The tile that holds a cell.
    pub fn tile_at(&self, pos: Pos) -> usize {
        interval(&self.row_cuts, pos.row) * self.across() + interval(&self.col_cuts, pos.col)
    }

    /// The tiles that share a cell with `window`, which must not be empty.
    pub fn tiles_under(&self, window: Window) -> impl Iterator<Item = usize> + use<> {
        let top = interval(&self.row_cuts, window.rows().start);
        let bottom = interval(&self.row_cuts, window.rows().end - 1);
        let left = interval(&self.col_cuts, window.cols().start);
        let right = interval(&self.col_cuts, window.cols().end - 1);
        let across = self.across();
        (top..=bottom).flat_map(move |row| row * across + left..=row * across + right)
    }
}

/// The number of the last cut at or before `place`.
fn interval(cuts: &[usize], place: usize) -> usize {
    cuts.partition_point(|&cut| cut <= place) - 1
}
