//! The straight runs of cell edges between different labels, found tile by tile.

use crate::control::option;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::flow::drainage::Drainage;
use crate::flow::tile::Tile;
use crate::memory;
use crate::space::Window;

/// A side itself, and its share of the work of joining the largest region's.
const BYTES_PER_SIDE: usize = 48;

/// A corner of cells: that of the cell with this row and column which is nearest to 0,0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Corner {
    pub row: u32,
    pub col: u32,
}

/// A run of edges. With row 0 at the top, `inside` is on the right from `start` to `end`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub start: Corner,
    pub end: Corner,
    pub inside: u32,
    pub outside: u32,
}

/// The sides of every label but 0. `labels` gives a tile's own cells, row by row. It fails if the
/// sides would take more than `room` bytes.
pub(super) fn find(
    drainage: &Drainage,
    labels: impl Fn(&Tile) -> Result<Vec<u32>> + Sync,
    room: Option<u64>,
) -> Result<Vec<Side>> {
    let shape = drainage.shape();
    if shape.rows.max(shape.cols) >= u32::MAX as usize {
        bail!("a raster of {shape} cells is too long for polygons");
    }
    let mut sides = Sides::default();
    // The labels just above and just left of the tiles to come.
    let mut above = vec![0; shape.cols];
    let mut left = Vec::new();
    let mut checked = 0;
    let trace = |tile: &Tile| Ok(Traced::new(tile.window, &labels(tile)?));
    drainage.pass("outlining").run(trace, |tile| {
        let rows = tile.window.rows();
        let cols = tile.window.cols();
        let nothing = vec![0; rows.len()];
        if cols.start == 0 {
            left.clone_from(&nothing);
        }
        sides.0.extend(tile.inner.0);
        sides.add_level(rows.start, cols.start, &above[cols.clone()], &tile.top);
        sides.add_upright(cols.start, rows.start, &left, &tile.left);
        if cols.end == shape.cols {
            sides.add_upright(cols.end, rows.start, &tile.right, &nothing);
        }
        above[cols].copy_from_slice(&tile.bottom);
        left = tile.right;
        require_room(sides.0.len(), room, &mut checked)
    })?;
    sides.add_level(shape.rows, 0, &above, &vec![0; shape.cols]);
    Ok(sides.0)
}

/// The machine is asked only when the sides have doubled since `checked`.
fn require_room(count: usize, room: Option<u64>, checked: &mut usize) -> Result<()> {
    let bytes = count as f64 * BYTES_PER_SIDE as f64;
    if room.is_some_and(|room| bytes > room as f64) {
        let message = format!(
            "the polygons have too many corners to be made within {}; raise it, or write a raster",
            option("memory")
        );
        return Err(Error::new(ErrorKind::Memory, message));
    }
    if count > 2 * *checked {
        *checked = count;
        memory::check(bytes, || format!("polygons of over {count} corners"))?;
    }
    Ok(())
}

/// The sides within one tile, and the labels along its borders.
struct Traced {
    window: Window,
    inner: Sides,
    top: Vec<u32>,
    bottom: Vec<u32>,
    left: Vec<u32>,
    right: Vec<u32>,
}

impl Traced {
    fn new(window: Window, labels: &[u32]) -> Self {
        let width = window.shape.cols;
        let lines: Vec<_> = labels.chunks(width).collect();
        let mut inner = Sides::default();
        for (row, pair) in (window.corner.row + 1..).zip(lines.windows(2)) {
            inner.add_level(row, window.corner.col, pair[0], pair[1]);
        }
        // Few columns have a side in them, and finding which goes along the rows.
        let mut has_side = vec![false; width - 1];
        for line in &lines {
            for ((flag, west), east) in has_side.iter_mut().zip(*line).zip(&line[1..]) {
                *flag |= west != east;
            }
        }
        let column = |col: usize| lines.iter().map(|line| line[col]).collect::<Vec<_>>();
        for west in (0..width - 1).filter(|&west| has_side[west]) {
            let col = window.corner.col + west + 1;
            inner.add_upright(col, window.corner.row, &column(west), &column(west + 1));
        }
        Self {
            window,
            inner,
            top: lines[0].to_vec(),
            bottom: lines[lines.len() - 1].to_vec(),
            left: column(0),
            right: column(width - 1),
        }
    }
}

#[derive(Default)]
struct Sides(Vec<Side>);

impl Sides {
    /// Those along the top of `row`, from `first_col` on.
    fn add_level(&mut self, row: usize, first_col: usize, above: &[u32], below: &[u32]) {
        self.add_runs(below, above, |offset| Corner {
            row: row as u32,
            col: (first_col + offset) as u32,
        });
    }

    /// Those along the left of `col`, from `first_row` on.
    fn add_upright(&mut self, col: usize, first_row: usize, west: &[u32], east: &[u32]) {
        self.add_runs(west, east, |offset| Corner {
            row: (first_row + offset) as u32,
            col: col as u32,
        });
    }

    /// Goes along a line with these labels on its right and left.
    fn add_runs(&mut self, right: &[u32], left: &[u32], corner: impl Fn(usize) -> Corner) {
        if right == left {
            return;
        }
        let mut end = 0;
        while end < right.len() {
            let start = end;
            end += 1;
            if right[start] == left[start] {
                continue;
            }
            while end < right.len() && right[end] == right[start] && left[end] == left[start] {
                end += 1;
            }
            self.add(corner(start), corner(end), right[start], left[start]);
            self.add(corner(end), corner(start), left[start], right[start]);
        }
    }

    fn add(&mut self, start: Corner, end: Corner, inside: u32, outside: u32) {
        if inside != 0 {
            self.0.push(Side {
                start,
                end,
                inside,
                outside,
            });
        }
    }
}
