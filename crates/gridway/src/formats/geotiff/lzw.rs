//! LZW blocks that lack their end code, or run on past their cells.
//!
//! libtiff stops as soon as a block is full, so such files pass unnoticed in GDAL, and some writers
//! make them. The usual decoder refuses them, and then this one is tried.

use crate::space::{Pos, Shape, Window};
use tiff_core::Compression;
use tiff_reader::filters::fix_endianness_and_predict;
use tiff_reader::{Ifd, TiffFile};
use weezl::BitOrder;
use weezl::decode::Configuration;

/// The samples in `window`; `None` unless the image is one band of whole bytes in LZW, and each
/// block holds all its cells.
pub(super) fn read_leniently(
    file: &TiffFile,
    ifd: &Ifd,
    block: Shape,
    window: Window,
) -> Option<Vec<u8>> {
    let layout = ifd.raster_layout().ok()?;
    let is_lzw = ifd.compression() == Compression::Lzw.to_code() && ifd.fill_order() == 1;
    if !is_lzw || layout.samples_per_pixel != 1 || layout.is_bit_packed() {
        return None;
    }
    let offsets = ifd.tile_offsets().or_else(|| ifd.strip_offsets())?;
    let lengths = ifd.tile_byte_counts().or_else(|| ifd.strip_byte_counts())?;
    let size = layout.bytes_per_sample;
    let blocks_across = layout.width.div_ceil(block.cols);

    let mut bytes = vec![0; window.shape.cells() * size];
    for covered in blocks_under(window, block) {
        let index = covered.corner.row / block.rows * blocks_across;
        let index = index + covered.corner.col / block.cols;
        let length = *lengths.get(index)?;
        if length == 0 {
            continue;
        }
        let source = file.source();
        let length = length.min(source.len()) as usize;
        let packed = source.read_exact_at(*offsets.get(index)?, length).ok()?;

        let shared = covered.overlap(window);
        let rows_needed = shared.rows().end - covered.corner.row;
        let mut samples = unpack(&packed, rows_needed * block.cols * size)?;
        for row in samples.chunks_mut(block.cols * size) {
            let bits = layout.bits_per_sample;
            fix_endianness_and_predict(row, bits, 1, file.byte_order(), layout.predictor).ok()?;
        }
        let width = shared.shape.cols * size;
        for row in shared.rows() {
            let first = Pos::new(row, shared.corner.col);
            let part = &samples[covered.index(first) * size..][..width];
            bytes[window.index(first) * size..][..width].copy_from_slice(part);
        }
    }
    Some(bytes)
}

/// The cells of each block that `window` touches.
fn blocks_under(window: Window, block: Shape) -> Vec<Window> {
    let first_top = window.corner.row / block.rows * block.rows;
    let first_left = window.corner.col / block.cols * block.cols;
    let mut blocks = Vec::new();
    for top in (first_top..window.rows().end).step_by(block.rows) {
        for left in (first_left..window.cols().end).step_by(block.cols) {
            blocks.push(Window::new(top..top + block.rows, left..left + block.cols));
        }
    }
    blocks
}

/// The first `length` bytes of a stream, if it has so many.
fn unpack(mut packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut decoder = Configuration::with_tiff_size_switch(BitOrder::Msb, 8)
        .with_yield_on_full_buffer(true)
        .build();
    let mut bytes = vec![0; length];
    let mut filled = 0;
    while filled < length {
        let step = decoder.decode_bytes(packed, &mut bytes[filled..]);
        packed = &packed[step.consumed_in..];
        filled += step.consumed_out;
        let is_stuck = step.status.is_err() || step.consumed_in + step.consumed_out == 0;
        if is_stuck && filled < length {
            return None;
        }
    }
    Some(bytes)
}
