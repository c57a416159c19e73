//! Writing a tiled, compressed GeoTIFF.

use super::tags::tags_for;
use crate::error::{Error, Result, bail, invalid};
use crate::grid::{Header, Values};
use crate::space::Window;
use crate::tiles::BLOCK_SIDE;
use std::io::{Seek, Write};
use tiff_core::{ByteOrder, Compression, SampleFormat};
use tiff_writer::compress::compress_with_level;
use tiff_writer::{ImageBuilder, ImageHandle, TiffWriter, WriteOptions};

/// The cells are written as they lie in memory.
const BYTE_ORDER: ByteOrder = if cfg!(target_endian = "big") {
    ByteOrder::BigEndian
} else {
    ByteOrder::LittleEndian
};

/// The fastest, so that compressing holds the job up least.
const DEFLATE_LEVEL: u32 = 1;

fn failed(error: tiff_writer::Error) -> Error {
    match error {
        tiff_writer::Error::Io(error) => error.into(),
        error => invalid!("the TIFF cannot be written: {error}"),
    }
}

/// The blocks of a window, row by row. Those at the raster's edge reach past it.
fn blocks(window: Window) -> Vec<Window> {
    let mut blocks = Vec::new();
    for row in window.rows().step_by(BLOCK_SIDE) {
        for col in window.cols().step_by(BLOCK_SIDE) {
            blocks.push(Window::new(row..row + BLOCK_SIDE, col..col + BLOCK_SIDE));
        }
    }
    blocks
}

/// Compresses each block of a window.
pub(crate) fn pack(window: Window, values: &Values) -> Result<Vec<Vec<u8>>> {
    let mut packed = Vec::new();
    for block in blocks(window) {
        let mut cells = values.value_type().zeros(block.shape.cells());
        cells.paste(block, values.bytes(), window);
        let bytes =
            compress_with_level(cells.bytes(), Compression::Deflate, Some(DEFLATE_LEVEL), 0);
        packed.push(bytes.map_err(failed)?);
    }
    Ok(packed)
}

pub(crate) struct Writer<W: Write + Seek> {
    tiff: TiffWriter<W>,
    image: ImageHandle,
    blocks_across: usize,
}

impl<W: Write + Seek> Writer<W> {
    pub fn start(stream: W, header: &Header) -> Result<Self> {
        let image = describe_image(header)?;
        let options = WriteOptions {
            byte_order: BYTE_ORDER,
            ..WriteOptions::auto()
        };
        let mut tiff = TiffWriter::new(stream, options).map_err(failed)?;
        Ok(Self {
            image: tiff.add_image(image).map_err(failed)?,
            tiff,
            blocks_across: header.shape.cols.div_ceil(BLOCK_SIDE),
        })
    }

    /// Stores what [`pack`] returned.
    pub fn put(&mut self, window: Window, packed: &[Vec<u8>]) -> Result<()> {
        for (Window { corner, .. }, bytes) in blocks(window).into_iter().zip(packed) {
            let index = corner.row / BLOCK_SIDE * self.blocks_across + corner.col / BLOCK_SIDE;
            let written = self.tiff.write_block_raw(&self.image, index, bytes);
            written.map_err(failed)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        let mut stream = self.tiff.finish().map_err(failed)?;
        Ok(stream.flush()?)
    }
}

fn describe_image(header: &Header) -> Result<ImageBuilder> {
    let shape = header.shape;
    let (Ok(rows), Ok(cols)) = (u32::try_from(shape.rows), u32::try_from(shape.cols)) else {
        bail!("a TIFF cannot be {shape} cells");
    };
    let sample_format = match header.value_type.letter() {
        'u' => SampleFormat::Uint,
        'i' => SampleFormat::Int,
        _ => SampleFormat::Float,
    };
    let mut image = ImageBuilder::new(cols, rows)
        .sample_format(sample_format)
        .bits_per_sample(8 * header.value_type.size() as u16)
        .compression(Compression::Deflate)
        .tiles(BLOCK_SIDE as u32, BLOCK_SIDE as u32);
    for tag in tags_for(header) {
        image = image.tag(tag);
    }
    Ok(image)
}
