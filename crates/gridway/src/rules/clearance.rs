//! Growing walls by a radius.
//!
//! Of all the walls in a column, the nearest above and the nearest below cover the widest stretch
//! of a row. So two sweeps, which remember each column's last wall, find every stretch.

use crate::control;
use crate::error::Result;
use crate::geo::Radius;
use crate::grid::{Grid, kind};
use crate::memory;
use crate::space::{Pos, Window};

/// The kinds of the cells in `window`, row by row, after the walls in `around` have grown.
pub(super) fn grown_kinds(
    grid: &Grid,
    radius: &Radius,
    window: Window,
    around: Window,
) -> Result<Vec<u8>> {
    let shape = grid.shape();
    let bytes = window.shape.cells() + 24 * around.shape.cols;
    memory::check(bytes as f64, || format!("a clearance on {shape} cells"))?;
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
        rows_done: 0,
    };
    sweep.run(around.rows(), -1)?;
    sweep.run(around.rows().rev(), 1)?;
    Ok(sweep.kinds)
}

struct Sweep<'a> {
    grid: &'a Grid,
    radius: &'a Radius,
    window: Window,
    around: Window,
    kinds: Vec<u8>,
    /// In both sweeps together.
    rows_done: usize,
}

impl Sweep<'_> {
    /// Covers each row from the walls in the rows before it, which lie `behind` rows down.
    fn run(&mut self, rows: impl Iterator<Item = usize>, behind: isize) -> Result<()> {
        let shape = self.grid.shape();
        let rows_between_reports = (1 << 16) / self.around.shape.cols + 1;
        let rows_are_alike = self.rows_are_alike();
        let mut rows_since_wall = vec![usize::MAX; self.around.shape.cols];
        let mut half_widths = Vec::new();
        for (rows_before, row) in rows.enumerate() {
            self.rows_done += 1;
            if self.rows_done.is_multiple_of(rows_between_reports) {
                control::progress("growing walls", self.rows_done, 2 * self.around.shape.rows)?;
            }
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
            if !rows_are_alike {
                half_widths.clear();
            }
            self.extend_half_widths(&mut half_widths, row, behind, rows_before);
            self.cover_row(row, &rows_since_wall, &half_widths);
        }
        Ok(())
    }

    /// Whether distances are the same from every row, as they are but on latitude and longitude.
    fn rows_are_alike(&self) -> bool {
        let size = |row| [(0, 1), (1, 0)].map(|delta| self.radius.measure(row, delta));
        let first = size(self.around.corner.row);
        self.around.rows().all(|row| size(row) == first)
    }

    /// Follows the edge of the circle round a cell in `row`, for up to `most` rows. Each half width
    /// is near the one before, so the whole takes time in proportion to the radius.
    fn extend_half_widths(
        &self,
        half_widths: &mut Vec<usize>,
        row: usize,
        behind: isize,
        most: usize,
    ) {
        let cols = self.grid.shape().cols;
        while half_widths.len() <= most {
            let down = half_widths.len() as isize * behind;
            let covers = |width: usize| self.radius.covers(row, (down, width as isize));
            if !covers(0) {
                return;
            }
            let mut width = half_widths.last().copied().unwrap_or(0);
            while !covers(width) {
                width -= 1;
            }
            while width < cols && covers(width + 1) {
                width += 1;
            }
            half_widths.push(width);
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
