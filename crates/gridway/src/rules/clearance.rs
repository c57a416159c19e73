//! Growing walls by a radius, in time proportional to the cells whatever the radius.
//!
//! Of all the walls in a column, the nearest above and below cover the widest stretch of a row. So two sweeps
//! that remember each column's last wall find every stretch.

use crate::geo::Radius;
use crate::grid::{Grid, kind};
use crate::space::{Pos, Window};

/// The kinds of the cells in `window`, row by row, after the walls in `around` have grown.
pub(super) fn grown_kinds(grid: &Grid, radius: &Radius, window: Window, around: Window) -> Vec<u8> {
    let shape = grid.shape();
    let mut kinds: Vec<u8> = window
        .positions()
        .map(|pos| grid.kinds[shape.index(pos)])
        .collect();
    // Stretches that open at each column, less those that close there.
    let mut opened = vec![0i64; around.shape.cols + 1];
    let mut half_widths = Vec::new();
    for downward in [true, false] {
        let mut rows_since_wall = vec![usize::MAX; around.shape.cols];
        for step in 0..around.shape.rows {
            let row = if downward {
                around.corner.row + step
            } else {
                around.rows().end - 1 - step
            };
            let line =
                &grid.kinds[shape.index(Pos::new(row, around.corner.col))..][..around.shape.cols];
            for (since, &cell) in rows_since_wall.iter_mut().zip(line) {
                *since = if cell == kind::WALL {
                    0
                } else {
                    since.saturating_add(1)
                };
            }
            if !window.rows().contains(&row) {
                continue;
            }
            let toward_walls = if downward { -1 } else { 1 };
            half_widths.clear();
            half_widths.extend(
                (0..=step as isize)
                    .map_while(|up| radius.half_width(row, up * toward_walls, shape.cols)),
            );
            opened.fill(0);
            for (col, &since) in rows_since_wall.iter().enumerate() {
                if let Some(&half) = half_widths.get(since) {
                    opened[col.saturating_sub(half)] += 1;
                    opened[(col + half + 1).min(around.shape.cols)] -= 1;
                }
            }
            let mut open = 0;
            for (col, change) in around.cols().zip(&opened) {
                open += change;
                if open > 0 && window.cols().contains(&col) {
                    kinds[window.index(Pos::new(row, col))] = kind::WALL;
                }
            }
        }
    }
    kinds
}
