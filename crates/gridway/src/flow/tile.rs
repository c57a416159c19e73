//! One tile, solved alone: its cells as a sorted [`Forest`].
//!
//! **Idea.** The arrows lie inside a frame one cell wide, which says whether each place beside the
//! tile is off the raster or in another tile. A step is then one addition, with no test for the
//! border. Counting inflows and finding outlets compare each cell with its eight neighbours a whole
//! buffer at a time, which vectorises.
//!
//! **Invariant.** Every cell with data leads to one place: another such cell, or a spare node of
//! the forest, which is a cell with no data, a cell of the frame, or for a pit one more place after
//! the frame.
//!
//! **Why it is exact.** A tile claims only what its own cells prove. An arrow into another tile is
//! an *exit*, and neither an outlet nor part of a loop until the border graph says so.
//!
//! The frame holds none of the neighbours' codes. A halo of them would cost a file's reader the
//! blocks on all sides, and a Dask chunk the chunks on all sides.

use super::arrow::{BEYOND, EDGE, NO_DATA, PIT, SINK, UNKNOWN};
use super::decoder::Decoder;
use super::fit::Fit;
use super::forest::{Amount, Forest, PathValue};
use super::lattice::Lattice;
use super::summary::End;
use crate::error::{Result, bail};
use crate::grid::Raster;
use crate::space::{Pos, Shape, Window};
use crate::tiles::Perimeter;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// The bits of a decoded arrow. Masking with them spares a lookup its bounds check.
const ARROW_BITS: u8 = 0x0f;

/// A *cell* here is an index into `arrows`: row by row, frame included.
#[derive(Default)]
pub(super) struct Tile {
    /// Its number in the tiling.
    pub index: usize,
    pub window: Window,
    pub arrows: Vec<u8>,
    pub cells_with_data: usize,
    /// The pits that were written as a sum of codes. Only [`Tile::decode`] counts them.
    pub sinks: usize,
    /// The outlets that the tile can tell by itself, in order.
    pub outlets: Vec<u32>,
    pub forest: Forest,
    /// What each arrow adds to a cell, wrapping.
    offsets: [usize; 16],
    /// A byte for each cell, while the tile is solved.
    scratch: Vec<u8>,
}

/// Loading and solving. The buffers of the last tile are used again.
impl Tile {
    /// Takes the `codes` that fill `window` of the `whole` raster.
    pub fn decode(
        &mut self,
        codes: &Raster,
        decoder: &Decoder,
        window: Window,
        whole: Lattice,
    ) -> Result<()> {
        let Shape { rows, cols } = window.shape;
        // Cells are numbered in 31 bits, which leaves `links` one for a flag.
        if framed(window).cells() > i32::MAX as usize {
            bail!(
                "a tile of {} cells is too large; use smaller chunks",
                window.shape
            );
        }
        self.move_to(window);
        let lines = self.arrows.chunks_mut(cols + 2).skip(1).take(rows);
        for (row, line) in lines.enumerate() {
            decoder.decode(codes, row * cols, &mut line[1..=cols]);
        }
        self.fill_frame(whole);
        self.clear_flags(codes, decoder)
    }

    /// The arrows, two to a byte. Each of the first half shares a byte with one of the second, so
    /// that packing and unpacking vectorise.
    pub fn packed(&self) -> Vec<u8> {
        let (low, high) = self.arrows.split_at(self.arrows.len().div_ceil(2));
        let mut packed = low.to_vec();
        for (byte, arrow) in packed.iter_mut().zip(high) {
            *byte |= arrow << 4;
        }
        packed
    }

    /// Takes what [`Tile::packed`] gave for the same window.
    pub fn unpack(&mut self, packed: &[u8], window: Window) {
        self.move_to(window);
        let (low, high) = self.arrows.split_at_mut(packed.len());
        for (arrow, byte) in low.iter_mut().zip(packed) {
            *arrow = byte & ARROW_BITS;
        }
        for (arrow, byte) in high.iter_mut().zip(packed) {
            *arrow = byte >> 4;
        }
    }

    fn move_to(&mut self, window: Window) {
        let framed = framed(window);
        self.window = window;
        self.offsets[..8].copy_from_slice(&framed.offsets());
        self.offsets[usize::from(PIT)] = framed.cells();
        self.arrows.resize(framed.cells(), 0);
    }

    fn fill_frame(&mut self, whole: Lattice) {
        let corner = self.window.corner;
        let framed = framed(self.window);
        let frame = Perimeter(framed.window());
        for slot in 0..frame.len() {
            let place = frame.pos(slot);
            // Above or left of the raster, this wraps to a position that is not on it.
            let pos = Pos::new(
                (corner.row + place.row).wrapping_sub(1),
                (corner.col + place.col).wrapping_sub(1),
            );
            let is_cell = whole.cell_at(pos).is_some();
            self.arrows[framed.index(place)] = if is_cell { BEYOND } else { EDGE };
        }
    }

    /// Refuses the first unknown code, and makes sinks plain pits. Both are rare, so one quick
    /// sweep first looks for any.
    fn clear_flags(&mut self, codes: &Raster, decoder: &Decoder) -> Result<()> {
        let flags = self.arrows.iter().fold(0, |flags, arrow| flags | arrow);
        if flags & UNKNOWN != 0
            && let Some(cell) = memchr::memchr(UNKNOWN, &self.arrows)
        {
            let pos = self.pos(cell);
            let entry = codes.entry(self.window.index(pos));
            let fit = Fit::of(decoder.convention.table, codes);
            return Err(codes.header.fault_at(pos, fit.refusal(entry)));
        }
        self.sinks = 0;
        if flags & SINK != 0 {
            self.sinks = memchr::memchr_iter(PIT | SINK, &self.arrows).count();
            for arrow in &mut self.arrows {
                *arrow &= !SINK;
            }
        }
        Ok(())
    }

    /// Finds the outlets and sorts the cells. It must follow [`Tile::decode`] or [`Tile::unpack`].
    pub fn solve(&mut self, level: Level) {
        let missing = memchr::memchr_iter(NO_DATA, &self.arrows).count();
        self.cells_with_data = self.window.shape.cells() - missing;
        dispatch!(level, _ => {
            self.find_outlets();
            self.count_inflows();
        });
        // While sorting, a pit is a spare node, which saves this loop the `min` of `Tile::next`.
        let arrows = &self.arrows[..];
        let is_pit = |cell: &&u32| arrows[**cell as usize] == PIT;
        let pits = self.outlets.iter().filter(is_pit);
        let count = self.cells_with_data - pits.clone().count();
        let offsets = self.offsets;
        let next =
            move |cell: usize| cell.wrapping_add(offsets[usize::from(arrows[cell] & ARROW_BITS)]);
        self.forest.sort(&mut self.scratch, count, next);
        for &pit in pits {
            self.forest.add_root(pit, arrows.len() as u32);
        }
    }

    /// Lists the pits, and the cells that point off the raster or into this tile's no data.
    #[inline(always)]
    fn find_outlets(&mut self) {
        self.outlets.clear();
        if memchr::memchr2(NO_DATA, EDGE, &self.arrows).is_none() {
            let pits = memchr::memchr_iter(PIT, &self.arrows);
            self.outlets.extend(pits.map(|cell| cell as u32));
            return;
        }
        self.compare_with_neighbours(
            |arrow| u8::from(arrow == PIT),
            |is_outlet, arrow, heading, neighbour| {
                // `|` and `&`, as their short-circuit forms would branch.
                let stops = (neighbour == NO_DATA) | (neighbour == EDGE);
                is_outlet | u8::from((arrow == heading) & stops)
            },
        );
        let outlets = memchr::memchr_iter(1, &self.scratch);
        self.outlets.extend(outlets.map(|cell| cell as u32));
    }

    /// Leaves each cell's in-degree in `scratch`.
    #[inline(always)]
    fn count_inflows(&mut self) {
        /// Where a spare node starts: eight inflows cannot bring it down to 1.
        const SPARE: u8 = 64;
        self.compare_with_neighbours(
            |arrow| u8::from(arrow >= PIT) * SPARE,
            |inflows, _, heading, neighbour| {
                let back = heading ^ 4;
                inflows + u8::from(neighbour == back)
            },
        );
    }

    /// Sets each cell's `scratch` to `start(arrow)`, and then for each of the eight headings to
    /// `update(scratch, arrow, heading, the arrow of the neighbour that way)`.
    ///
    /// It is inlined so that it is compiled for each vector level.
    #[inline(always)]
    fn compare_with_neighbours(
        &mut self,
        start: impl Fn(u8) -> u8,
        update: impl Fn(u8, u8, u8, u8) -> u8,
    ) {
        let arrows = &self.arrows[..];
        self.scratch.clear();
        self.scratch
            .extend(arrows.iter().map(|&arrow| start(arrow)));
        // From the tile's first cell to its last. The frame's sides come along, which does no harm.
        let margin = self.stride() + 1;
        let len = arrows.len() - 2 * margin;
        let values = &mut self.scratch[margin..][..len];
        let own = &arrows[margin..][..len];
        // Four headings at a time keep their slices in registers.
        for first in [0, 4] {
            let beside = |heading: u8| {
                let offset = self.offsets[usize::from(first + heading)];
                &arrows[margin.wrapping_add(offset)..][..len]
            };
            let neighbours = [beside(0), beside(1), beside(2), beside(3)];
            for cell in 0..len {
                let mut value = values[cell];
                for (heading, arrows) in (first..).zip(neighbours) {
                    value = update(value, own[cell], heading, arrows[cell]);
                }
                values[cell] = value;
            }
        }
    }
}

/// The size of a window with its frame.
fn framed(window: Window) -> Shape {
    Shape {
        rows: window.shape.rows + 2,
        cols: window.shape.cols + 2,
    }
}

/// Cells, and where they lead.
impl Tile {
    fn stride(&self) -> usize {
        self.window.shape.cols + 2
    }

    /// The cell at a position on the whole raster.
    pub fn cell(&self, pos: Pos) -> usize {
        let corner = self.window.corner;
        (pos.row - corner.row + 1) * self.stride() + (pos.col - corner.col + 1)
    }

    /// A cell's position on the whole raster.
    pub fn pos(&self, cell: usize) -> Pos {
        let corner = self.window.corner;
        Pos::new(
            corner.row + cell / self.stride() - 1,
            corner.col + cell % self.stride() - 1,
        )
    }

    /// Each row's number on the whole raster, and its cells.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.window.rows().map(|row| {
            let first = self.cell(Pos::new(row, self.window.corner.col));
            (row, first..first + self.window.shape.cols)
        })
    }

    /// The cell in a slot of the perimeter.
    pub fn border_cell(&self, slot: usize) -> usize {
        self.cell(Perimeter(self.window).pos(slot))
    }

    /// The cell in each slot of the perimeter.
    pub fn border_cells(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..Perimeter(self.window).len()).map(|slot| self.border_cell(slot))
    }

    /// Where a cell with data leads. A pit leads to the spare place after the frame.
    #[inline]
    pub fn next(&self, cell: usize) -> usize {
        let offset = self.offsets[usize::from(self.arrows[cell] & ARROW_BITS)];
        cell.wrapping_add(offset).min(self.arrows.len())
    }

    /// How the path ends at a cell, if the tile can tell that it is an outlet.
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

    /// The cells from a slot of the perimeter to the exit that its path must be known to reach.
    pub fn path_to_exit(&self, slot: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.border_cell(slot)), |&cell| {
            (!self.is_exit(cell)).then(|| self.next(cell))
        })
    }

    /// The roots that the tile can tell by itself, in order.
    pub fn roots(&self) -> Vec<u32> {
        let mut roots = self.outlets.clone();
        roots.extend(self.forest.loops().map(|cells| cells[0]));
        // These are two sorted runs, which the stable sort merges in linear time.
        roots.sort();
        roots
    }
}

/// Values for each cell. They are laid out as `arrows` is, with one more for where pits lead.
impl Tile {
    /// The same value everywhere.
    pub fn filled<T: Clone>(&self, value: T) -> Vec<T> {
        vec![value; self.arrows.len() + 1]
    }

    /// 1 for each cell with data, else 0.
    pub fn ones<T: From<bool>>(&self) -> Vec<T> {
        let mut ones = Vec::with_capacity(self.arrows.len() + 1);
        ones.extend(self.arrows.iter().map(|&arrow| T::from(arrow <= PIT)));
        ones.push(T::from(false));
        ones
    }

    /// Adds to each cell the amounts of all upstream of it in this tile.
    pub fn accumulate<T: Amount>(&self, amounts: &mut [T]) {
        self.forest.accumulate(amounts);
    }

    /// Replaces each cell's own value by that of its path. `onward` gives, for each slot of the
    /// perimeter, the value of the path after it has left the tile; with none, paths stop there.
    pub fn extend_paths<V: PathValue>(
        &self,
        values: &mut [V],
        onward: impl IntoIterator<Item = V>,
    ) {
        for (cell, rest) in self.border_cells().zip(onward) {
            if self.is_exit(cell) {
                values[self.next(cell)] = rest;
            }
        }
        self.forest.extend_paths(values);
    }

    /// The value in each slot of the perimeter.
    pub fn on_border<T: Copy>(&self, values: &[T]) -> Vec<T> {
        self.border_cells().map(|cell| values[cell]).collect()
    }

    /// The converted values of the tile's own cells, row by row.
    #[inline]
    pub fn unframed<T: Copy, U: Copy>(
        &self,
        values: &[T],
        no_data: U,
        convert: impl Fn(T) -> U,
    ) -> Vec<U> {
        let mut inside = Vec::with_capacity(self.window.shape.cells());
        for (_, cells) in self.rows() {
            if self.cells_with_data == self.window.shape.cells() {
                inside.extend(values[cells].iter().map(|&value| convert(value)));
                continue;
            }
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
