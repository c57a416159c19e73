//! One tile, solved alone.
//!
//! Its arrows lie inside a frame of spare cells, so no step tests for the border. Counting inflows and finding
//! outlets compare each cell with its eight neighbours a whole buffer at a time, which vectorises.

use super::arrow::{BEYOND, EDGE, NO_DATA, PIT, SINK, UNKNOWN};
use super::encoding::Decoder;
use super::forest::{Amount, Forest, Stretch};
use super::survey::End;
use super::tiling::Rim;
use crate::error::{Result, bail};
use crate::grid::Raster;
use crate::space::{Pos, Shape, Window};
use fearless_simd::{Level, dispatch};

/// Cells are numbered row by row, frame included.
#[derive(Default)]
pub(super) struct Tile {
    /// Its place in the tiling.
    pub index: usize,
    pub window: Window,
    pub arrows: Vec<u8>,
    /// The cells with data.
    pub cells: usize,
    /// The pits that were written as a sum of codes.
    pub sinks: usize,
    /// The outlets that the tile can tell by itself, in order.
    pub outlets: Vec<u32>,
    pub forest: Forest,
    offsets: [usize; 16],
    waiting: Vec<u8>,
}

impl Tile {
    /// Takes `part`, which is `window` of a raster of size `whole`.
    pub fn load(
        &mut self,
        part: &Raster,
        decoder: &Decoder,
        window: Window,
        whole: Shape,
    ) -> Result<()> {
        let framed = Shape {
            rows: window.shape.rows + 2,
            cols: window.shape.cols + 2,
        };
        if framed.cells() > i32::MAX as usize {
            bail!(
                "a tile of {} cells is too large; use smaller chunks",
                window.shape
            );
        }
        self.place(window);
        for (row, line) in self
            .arrows
            .chunks_mut(framed.cols)
            .skip(1)
            .take(window.shape.rows)
            .enumerate()
        {
            decoder.decode(
                part,
                row * window.shape.cols,
                &mut line[1..=window.shape.cols],
            );
        }
        let frame = Rim(framed.window());
        for inside in (0..frame.len()).map(|slot| frame.pos(slot)) {
            let (row, col) = (
                window.corner.row + inside.row,
                window.corner.col + inside.col,
            );
            let on_raster = whole.contains(Pos::new(row.wrapping_sub(1), col.wrapping_sub(1)));
            self.arrows[framed.index(inside)] = if on_raster { BEYOND } else { EDGE };
        }
        self.check(part, decoder)?;
        self.solve();
        Ok(())
    }

    /// The arrows, two to a byte.
    pub fn packed(&self) -> Vec<u8> {
        let (low, high) = self.arrows.split_at(self.arrows.len().div_ceil(2));
        let mut packed = low.to_vec();
        packed
            .iter_mut()
            .zip(high)
            .for_each(|(byte, arrow)| *byte |= arrow << 4);
        packed
    }

    pub fn load_packed(&mut self, packed: &[u8], window: Window) {
        self.place(window);
        let (low, high) = self.arrows.split_at_mut(packed.len());
        low.iter_mut()
            .zip(packed)
            .for_each(|(arrow, byte)| *arrow = byte & 15);
        high.iter_mut()
            .zip(packed)
            .for_each(|(arrow, byte)| *arrow = byte >> 4);
        self.solve();
    }

    fn place(&mut self, window: Window) {
        let framed = Shape {
            rows: window.shape.rows + 2,
            cols: window.shape.cols + 2,
        };
        self.window = window;
        self.offsets[..8].copy_from_slice(&framed.offsets());
        self.offsets[usize::from(PIT)] = framed.cells();
        self.arrows.resize(framed.cells(), 0);
    }

    fn solve(&mut self) {
        self.cells = self.window.shape.cells() - memchr::memchr_iter(NO_DATA, &self.arrows).count();
        dispatch!(Level::new(), _ => {
            self.find_outlets();
            self.count_inflows();
        });
        // A pit leads to itself here, and its count wraps out of the way.
        let (arrows, mut offsets) = (&self.arrows[..], self.offsets);
        offsets[usize::from(PIT)] = 0;
        let next = |cell: usize| cell.wrapping_add(offsets[usize::from(arrows[cell] & 15)]);
        self.forest.sort(&mut self.waiting, self.cells, next);
    }

    fn check(&mut self, part: &Raster, decoder: &Decoder) -> Result<()> {
        let flags = self.arrows.iter().fold(0, |flags, arrow| flags | arrow);
        if flags & UNKNOWN != 0 {
            let pos = self.pos(memchr::memchr(UNKNOWN, &self.arrows).unwrap_or(0));
            return Err(part.header.fault_at(
                pos,
                decoder.encoding.refusal(part.entry(self.window.index(pos))),
            ));
        }
        self.sinks = 0;
        if flags & SINK != 0 {
            self.sinks = memchr::memchr_iter(PIT | SINK, &self.arrows).count();
            self.arrows.iter_mut().for_each(|arrow| *arrow &= !SINK);
        }
        Ok(())
    }

    /// Sets `waiting` from each cell's arrow, then lets each of its neighbours in turn change it.
    #[inline(always)]
    fn compare(&mut self, own: impl Fn(u8) -> u8, with: impl Fn(u8, u8, u8, u8) -> u8) {
        /// Few enough cells to stay in the first cache for all eight headings.
        const RUN: usize = 4096;
        self.waiting.clear();
        self.waiting
            .extend(self.arrows.iter().map(|&arrow| own(arrow)));
        let first = self.width() + 1;
        let inner = &mut self.waiting[first..self.arrows.len() - first];
        for (run, start) in inner.chunks_mut(RUN).zip((first..).step_by(RUN)) {
            for heading in 0..8 {
                let neighbours =
                    &self.arrows[start.wrapping_add(self.offsets[usize::from(heading)])..];
                for ((value, &arrow), &neighbour) in
                    run.iter_mut().zip(&self.arrows[start..]).zip(neighbours)
                {
                    *value = with(*value, arrow, heading, neighbour);
                }
            }
        }
    }

    #[inline(always)]
    fn find_outlets(&mut self) {
        let stops = |arrow: u8| (arrow == NO_DATA) | (arrow == EDGE);
        self.compare(
            |arrow| u8::from(arrow == PIT),
            |is, arrow, to, ahead| is | u8::from((arrow == to) & stops(ahead)),
        );
        self.outlets.clear();
        self.outlets
            .extend(memchr::memchr_iter(1, &self.waiting).map(|cell| cell as u32));
    }

    #[inline(always)]
    fn count_inflows(&mut self) {
        const SPARE: u8 = 64;
        self.compare(
            |arrow| u8::from(arrow > PIT) * SPARE,
            |sum, _, to, ahead| sum + u8::from(ahead == to ^ 4),
        );
    }

    fn width(&self) -> usize {
        self.window.shape.cols + 2
    }

    pub fn cell(&self, pos: Pos) -> usize {
        (pos.row - self.window.corner.row + 1) * self.width() + pos.col - self.window.corner.col + 1
    }

    pub fn pos(&self, cell: usize) -> Pos {
        Pos::new(
            self.window.corner.row + cell / self.width() - 1,
            self.window.corner.col + cell % self.width() - 1,
        )
    }

    /// The cell in each slot of the rim.
    pub fn rim(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..Rim(self.window).len()).map(|slot| self.in_slot(slot))
    }

    pub fn in_slot(&self, slot: usize) -> usize {
        self.cell(Rim(self.window).pos(slot))
    }

    /// Each row's number on the whole raster, and its cells.
    pub fn rows(&self) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
        let first = |row| self.cell(Pos::new(row, self.window.corner.col));
        self.window
            .rows()
            .map(move |row| (row, first(row)..first(row) + self.window.shape.cols))
    }

    /// Where a cell with data leads. A pit leads to a spare place after the last cell.
    #[inline]
    pub fn next(&self, cell: usize) -> usize {
        cell.wrapping_add(self.offsets[usize::from(self.arrows[cell] & 15)])
            .min(self.arrows.len())
    }

    /// How the path ends at a cell, if the tile can tell that it does.
    pub fn end_at(&self, cell: usize) -> Option<End> {
        match self.arrows.get(self.next(cell)) {
            None => Some(End::Pit),
            Some(&NO_DATA) => Some(End::NoData),
            Some(&EDGE) => Some(End::Edge),
            Some(_) => None,
        }
    }

    /// Whether a cell's arrow points into another tile.
    pub fn is_exit(&self, cell: usize) -> bool {
        self.arrows.get(self.next(cell)) == Some(&BEYOND)
    }

    /// The cells from one on a loop across tiles to where that loop leaves this tile.
    pub fn path_out(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |&cell| {
            (!self.is_exit(cell)).then(|| self.next(cell))
        })
    }

    /// One value for each cell, and one for where pits lead.
    pub fn filled<T: Clone>(&self, value: T) -> Vec<T> {
        vec![value; self.arrows.len() + 1]
    }

    /// 1 for each cell with data.
    pub fn ones<T: Amount + From<bool>>(&self) -> Vec<T> {
        self.arrows
            .iter()
            .map(|&arrow| arrow <= PIT)
            .chain([false])
            .map(T::from)
            .collect()
    }

    pub fn gather<T: Amount>(&self, amounts: &mut [T]) {
        self.forest.gather(amounts, |cell| self.next(cell));
    }

    pub fn descend<S: Stretch>(&self, stretches: &mut [S]) {
        self.forest.descend(stretches, |cell| self.next(cell));
    }

    /// The values of the tile's own cells, row by row.
    #[inline]
    pub fn unframed<T: Copy, U: Copy>(
        &self,
        values: &[T],
        no_data: U,
        convert: impl Fn(T) -> U,
    ) -> Vec<U> {
        let mut inside = Vec::with_capacity(self.window.shape.cells());
        for (_, cells) in self.rows() {
            let row = values[cells.clone()].iter().zip(&self.arrows[cells]);
            inside.extend(row.map(|(&value, &arrow)| {
                if arrow == NO_DATA {
                    no_data
                } else {
                    convert(value)
                }
            }));
        }
        inside
    }
}
