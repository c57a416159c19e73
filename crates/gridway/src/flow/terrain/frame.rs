//! A tile's cells in an array with one more cell on every side, so that each has eight neighbours.

use crate::space::{Heading, Pos, Window};
use crate::tiles::Perimeter;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub window: Window,
    /// From one row to the next.
    pub stride: usize,
}

impl Frame {
    pub fn new(window: Window) -> Self {
        Self {
            window,
            stride: window.shape.cols + 2,
        }
    }

    /// The size of the array.
    pub fn len(self) -> usize {
        (self.window.shape.rows + 2) * self.stride
    }

    /// The place of a cell of the tile or of its frame. A row or column of −1 has wrapped.
    #[inline]
    pub fn place(self, pos: Pos) -> usize {
        let row = pos.row.wrapping_sub(self.window.corner.row).wrapping_add(1);
        let col = pos.col.wrapping_sub(self.window.corner.col).wrapping_add(1);
        row * self.stride + col
    }

    /// The places of each of the tile's rows.
    pub fn rows(self) -> impl Iterator<Item = Range<usize>> {
        let shape = self.window.shape;
        let row = move |row| row * self.stride + 1..row * self.stride + 1 + shape.cols;
        (1..=shape.rows).map(row)
    }

    /// What a move adds to a place, with wrapping.
    #[inline]
    pub fn offset(self, heading: Heading) -> usize {
        let (down, right) = heading.delta();
        (down * self.stride as isize + right) as usize
    }

    /// The values that lie one move from those of `row`.
    #[inline(always)]
    pub fn beside<'a, T>(self, values: &'a [T], row: &Range<usize>, heading: Heading) -> &'a [T] {
        &values[row.start.wrapping_add(self.offset(heading))..][..row.len()]
    }

    /// [`Frame::beside`] for eight headings.
    #[inline(always)]
    pub fn around<'a, T>(
        self,
        values: &'a [T],
        row: &Range<usize>,
        headings: &[Heading; 8],
    ) -> [&'a [T]; 8] {
        // `map` would hide the slices' lengths from the loops that read them.
        let mut around = [&values[row.clone()]; 8];
        for (beside, &heading) in around.iter_mut().zip(headings) {
            *beside = self.beside(values, row, heading);
        }
        around
    }

    /// The places of the tile's border cells, by slot.
    pub fn border(self) -> impl Iterator<Item = usize> {
        let perimeter = Perimeter(self.window);
        (0..perimeter.len()).map(move |slot| self.place(perimeter.pos(slot)))
    }

    /// The positions of the frame itself, which may be off the raster.
    pub fn ring(self) -> impl Iterator<Item = Pos> {
        let Window { corner, shape } = self.window;
        let above = corner.row.wrapping_sub(1);
        let left = corner.col.wrapping_sub(1);
        let below = corner.row + shape.rows;
        let right = corner.col + shape.cols;
        let cols = [left].into_iter().chain(corner.col..=right);
        let ends = cols.flat_map(move |col| [Pos::new(above, col), Pos::new(below, col)]);
        let rows = self.window.rows();
        ends.chain(rows.flat_map(move |row| [Pos::new(row, left), Pos::new(row, right)]))
    }

    /// Puts a frame of `outside` round the tile's own values.
    pub fn framed<T: Copy>(self, values: &[T], outside: T) -> Vec<T> {
        let mut framed = vec![outside; self.len()];
        for (row, own) in self.rows().zip(values.chunks(self.window.shape.cols)) {
            framed[row].copy_from_slice(own);
        }
        framed
    }

    /// The tile's own values, converted.
    #[inline(always)]
    pub fn unframed<T: Copy, U>(self, values: &[T], convert: impl Fn(T) -> U) -> Vec<U> {
        let mut own = Vec::with_capacity(self.window.shape.cells());
        for row in self.rows() {
            own.extend(values[row].iter().map(|&value| convert(value)));
        }
        own
    }
}
