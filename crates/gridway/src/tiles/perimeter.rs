//! A numbering of a tile's border cells.

use crate::space::{Pos, Shape, Window};

/// The border cells of a window, each in a numbered slot: the top row, the bottom row, and then the
/// two ends of each row between. A window one cell high or wide has each cell in one slot only.
#[derive(Clone, Copy)]
pub(crate) struct Perimeter(pub Window);

impl Perimeter {
    /// The number of slots.
    pub fn len(self) -> usize {
        let Shape { rows, cols } = self.0.shape;
        rows.min(2) * cols + rows.saturating_sub(2) * cols.min(2)
    }

    /// The cell in a slot, as a position on the whole raster.
    pub fn pos(self, slot: usize) -> Pos {
        let Window { corner, shape } = self.0;
        let (row, col) = if slot < shape.cols {
            (0, slot)
        } else if slot < 2 * shape.cols {
            (shape.rows - 1, slot - shape.cols)
        } else if shape.cols == 1 {
            (slot - 1, 0)
        } else {
            let on_sides = slot - 2 * shape.cols;
            (1 + on_sides / 2, on_sides % 2 * (shape.cols - 1))
        };
        Pos::new(corner.row + row, corner.col + col)
    }

    /// The slot of a border cell.
    pub fn slot(self, pos: Pos) -> usize {
        let Window { corner, shape } = self.0;
        let row = pos.row - corner.row;
        let col = pos.col - corner.col;
        if row == 0 {
            col
        } else if row + 1 == shape.rows {
            shape.cols + col
        } else {
            2 * shape.cols + (row - 1) * shape.cols.min(2) + col.min(1)
        }
    }
}
