//! Growing walls by a radius.
//!
//! Of all the walls in a column, the nearest above and the nearest below cover the widest stretch
//! of a row. So two sweeps, which remember each column's last wall, find every stretch.

use crate::geo::Radius;
use crate::grid::{Grid, kind};
use crate::space::{Pos, Window};

/// The kinds of the cells in `window`, row by row, after the walls in `around` have grown.
pub(super) fn grown_kinds(grid: &Grid, radius: &Radius, window: Window, around: Window) -> Vec<u8> {
    let shape = grid.shape();
    let mut kinds = Vec::with_capacity(window.shape.cells());
    for pos in window.positions() {
        kinds.push(grid.kinds[shape.index(pos)]);
    }
    let mut sweep = Sweep {
        grid,
        radius,
        window,
        around,
        kinds,
    };
    sweep.run(around.rows(), -1);
    sweep.run(around.rows().rev(), 1);
    sweep.kinds
}

struct Sweep<'a> {
    grid: &'a Grid,
    radius: &'a Radius,
    window: Window,
    around: Window,
    kinds: Vec<u8>,
}

impl Sweep<'_> {
    /// Covers each row from the walls in the rows before it, which lie `behind` rows down.
    fn run(&mut self, rows: impl Iterator<Item = usize>, behind: isize) {
        let shape = self.grid.shape();
        let mut rows_since_wall = vec![usize::MAX; self.around.shape.cols];
        for (rows_done, row) in rows.enumerate() {
            let first = shape.index(Pos::new(row, self.around.corner.col));
            for (since, &cell) in rows_since_wall.iter_mut().zip(&self.grid.kinds[first..]) {
                *since = if cell == kind::WALL {
                    0
                } else {
                    since.saturating_add(1)
                };
            }
            if !self.window.rows().contains(&row) {
                continue;
            }
            let mut half_widths = Vec::new();
            for distance in 0..=rows_done as isize {
                match self.radius.half_width(row, distance * behind, shape.cols) {
                    Some(half_width) => half_widths.push(half_width),
                    None => break,
                }
            }
            self.cover_row(row, &rows_since_wall, &half_widths);
        }
    }

    /// A wall `n` rows away covers `half_widths[n]` columns to either side.
    fn cover_row(&mut self, row: usize, rows_since_wall: &[usize], half_widths: &[usize]) {
        let cols = self.around.shape.cols;
        // The stretches that open at each column, less those that close there.
        let mut changes = vec![0i64; cols + 1];
        for (col, &since) in rows_since_wall.iter().enumerate() {
            if let Some(&half_width) = half_widths.get(since) {
                changes[col.saturating_sub(half_width)] += 1;
                changes[(col + half_width + 1).min(cols)] -= 1;
            }
        }
        let mut stretches = 0;
        for (col, change) in self.around.cols().zip(changes) {
            stretches += change;
            if stretches > 0 && self.window.cols().contains(&col) {
                self.kinds[self.window.index(Pos::new(row, col))] = kind::WALL;
            }
        }
    }
}
