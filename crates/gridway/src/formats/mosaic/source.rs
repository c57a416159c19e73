//! Reading a window of a mosaic from the pieces under it.

use super::index::Index;
use super::layout::{Layout, Piece};
use super::storage;
use crate::control;
use crate::error::Result;
use crate::grid::{Header, Raster, Sample, each_type};
use crate::memory;
use crate::space::{Pos, Shape, Window};
use crate::tiles::Source;

/// A file is read in slabs of about so many cells, so that no second copy of a large one is held.
const SLAB_CELLS: usize = 1 << 18;
/// A piece, its nodes in the index, its file's header, and each copy of the file's path.
const BYTES_PER_PIECE: f64 = 1536.0;

/// Files as one raster. A gap is no data, and a later file's data covers an earlier one's.
pub(crate) struct Mosaic {
    pub header: Header,
    pieces: Vec<Piece>,
    index: Index,
    block: Shape,
}

/// A part of one piece, on the mosaic.
struct Slab<'a> {
    piece: &'a Piece,
    window: Window,
}

impl Mosaic {
    /// `file_bytes` is the memory that the files take beyond the blocks that are being read.
    pub(super) fn new(layout: Layout, format: &'static str, file_bytes: f64) -> Result<Self> {
        let pieces = layout.pieces;
        let index = Index::new(pieces.iter().map(|piece| piece.window));
        let has_gaps = !index.covers(layout.shape.window());
        let mut header = storage::header_for(&pieces, layout.shape, has_gaps)?;
        header.georef = layout.georef;
        header.origin.format = format;
        Ok(Self {
            block: block_for(&pieces, &header, file_bytes),
            header,
            pieces,
            index,
        })
    }

    /// What to read for a window, from the lowest piece up. Slabs end where a file's blocks do.
    fn slabs(&self, window: Window) -> Vec<Slab<'_>> {
        let mut slabs = Vec::new();
        for number in self.index.under(window) {
            let piece = &self.pieces[number];
            let wanted = piece.window.overlap(window);
            let block_rows = piece.file.block().map_or(1, |block| block.rows);
            let height = (SLAB_CELLS / wanted.shape.cols)
                .max(1)
                .next_multiple_of(block_rows);
            let mut top = wanted.corner.row;
            let mut top_in_file = piece.in_file(wanted).corner.row;
            while top < wanted.rows().end {
                let rows = height - top_in_file % height;
                let window = wanted.overlap(Window::new(top..top + rows, wanted.cols()));
                slabs.push(Slab { piece, window });
                top += rows;
                top_in_file += rows;
            }
        }
        slabs
    }
}

impl Source for Mosaic {
    fn read(&self, window: Window) -> Result<Raster> {
        let header = &self.header;
        let shape = window.shape;
        let bytes = shape.cells() as f64 * header.value_type.size() as f64;
        memory::check(bytes, || format!("a mosaic of {shape} cells"))?;
        let mut values = header.value_type.zeros(shape.cells());
        // With no such value there is no gap, but every file that has a cell may hold NaN in it.
        let no_data = header.nodata.unwrap_or(f64::NAN);
        values.fill(0..shape.cells(), no_data);

        let slabs = self.slabs(window);
        control::in_order(
            "reading",
            slabs.len(),
            |_: &mut (), number| {
                let Slab { piece, window } = slabs[number];
                storage::read(piece, piece.in_file(window), header)
            },
            |number, part| {
                let from = slabs[number].window;
                let part = part.bytes();
                each_type!(&mut values, cells => overlay(cells, window, part, from, no_data));
                Ok(())
            },
        )?;
        Ok(Raster::like(header, shape, values))
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn block(&self) -> Option<Shape> {
        Some(self.block)
    }
}

/// Copies the cells with data from `part`, which covers `from`, to `cells`, which cover `to`.
fn overlay<T: Sample>(cells: &mut [T], to: Window, part: &[u8], from: Window, no_data: f64) {
    let part: &[T] = bytemuck::cast_slice(part);
    for (row, line) in from.rows().zip(part.chunks(from.shape.cols)) {
        let start = to.index(Pos::new(row, from.corner.col));
        for (cell, &value) in cells[start..].iter_mut().zip(line) {
            let number = value.to_f64();
            let has_data = !number.is_nan() && number != no_data;
            *cell = if has_data { value } else { *cell };
        }
    }
}

/// A block that stands for all that a mosaic holds, as a plan allows a thread three copies of one.
/// It is as wide as the widest of the files' own, so that strips are read in bands.
fn block_for(pieces: &[Piece], header: &Header, file_bytes: f64) -> Shape {
    const COPIES: f64 = 3.0;
    let value_bytes = header.value_type.size() as f64;
    let mut cols = 1;
    let mut reading_bytes: f64 = 0.0;
    for piece in pieces {
        let block = piece.file.block().unwrap_or(Shape { rows: 1, cols: 1 });
        cols = cols.max(block.cols.min(header.shape.cols));
        let stored_bytes = piece.header().value_type.size() as f64;
        let slab_cells = (SLAB_CELLS + block.cells()).min(piece.window.shape.cells()) as f64;
        let mut bytes = (COPIES * block.cells() as f64 + slab_cells) * stored_bytes;
        if !storage::is_native(piece, header) {
            bytes += slab_cells * value_bytes;
        }
        reading_bytes = reading_bytes.max(bytes);
    }
    let bytes = reading_bytes + file_bytes + pieces.len() as f64 * BYTES_PER_PIECE;
    let rows = (bytes / (COPIES * value_bytes * cols as f64)).ceil() as usize;
    Shape { rows, cols }
}
