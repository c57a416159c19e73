//! Writing a tiled, compressed GeoTIFF.

use super::tags;
use crate::error::{Error, Result, invalid};
use crate::formats::esri_ascii::nodata_text;
use crate::grid::{Values, each_type};
use crate::space::Window;
use crate::tiles::BLOCK_SIDE;
use std::fs::File;
use tiff_core::{ByteOrder, Compression, Predictor, Tag, TagValue};
use tiff_writer::compress::{BlockEncodingOptions, compress_block};
use tiff_writer::{ImageBuilder, ImageHandle, TiffWriteSample, TiffWriter, WriteOptions};

pub(in crate::formats) struct Writer {
    tiff: TiffWriter<File>,
    image: ImageHandle,
    across: usize,
}

fn failed(error: tiff_writer::Error) -> Error {
    match error {
        tiff_writer::Error::Io(error) => error.into(),
        error => invalid!("the TIFF cannot be written: {error}"),
    }
}

/// The blocks of a window, row by row.
fn blocks(window: Window) -> impl Iterator<Item = Window> {
    let row = move |row| {
        window
            .cols()
            .step_by(BLOCK_SIDE)
            .map(move |col| Window::new(row..row + BLOCK_SIDE, col..col + BLOCK_SIDE))
    };
    window.rows().step_by(BLOCK_SIDE).flat_map(row)
}

pub(in crate::formats) fn pack(window: Window, values: &Values) -> Result<Vec<Vec<u8>>> {
    let options = BlockEncodingOptions {
        byte_order: ByteOrder::LittleEndian,
        compression: Compression::Deflate,
        predictor: Predictor::None,
        samples_per_pixel: 1,
        row_width_pixels: BLOCK_SIDE,
        jpeg_options: None,
        jpeg_sampling: None,
        // The fastest level, so that compressing holds the job up least.
        deflate_level: Some(1),
    };
    let pack_block = |block: Window| {
        let mut cells = values.value_type().zeros(block.shape.cells());
        cells.paste(block, values.bytes(), window);
        each_type!(&cells, cells => compress_block(cells, options, 0)).map_err(failed)
    };
    blocks(window).map(pack_block).collect()
}

impl Writer {
    pub fn start(file: File, like: &crate::grid::Header) -> Result<Self> {
        let shape = like.shape;
        fn typed<T: TiffWriteSample>(_: &[T], image: ImageBuilder) -> ImageBuilder {
            image.sample_type::<T>()
        }
        let sides = u32::try_from(shape.cols)
            .ok()
            .zip(u32::try_from(shape.rows).ok());
        let (cols, rows) = sides.ok_or_else(|| invalid!("a TIFF cannot be {shape} cells"))?;
        let image = ImageBuilder::new(cols, rows)
            .compression(Compression::Deflate)
            .tiles(BLOCK_SIDE as u32, BLOCK_SIDE as u32);
        let nodata = like
            .nodata
            .map(|nodata| Tag::new(tags::NO_DATA, TagValue::Ascii(nodata_text(nodata))));
        let extra = like
            .georef()
            .map(tags::written)
            .into_iter()
            .flatten()
            .chain(nodata);
        let image = extra.fold(
            each_type!(&like.value_type.zeros(0), values => typed(values, image)),
            ImageBuilder::tag,
        );
        let mut tiff = TiffWriter::new(file, WriteOptions::auto()).map_err(failed)?;
        Ok(Self {
            image: tiff.add_image(image).map_err(failed)?,
            tiff,
            across: shape.cols.div_ceil(BLOCK_SIDE),
        })
    }

    pub fn put(&mut self, window: Window, packed: &[Vec<u8>]) -> Result<()> {
        blocks(window)
            .zip(packed)
            .try_for_each(|(Window { corner, .. }, bytes)| {
                let index = corner.row / BLOCK_SIDE * self.across + corner.col / BLOCK_SIDE;
                self.tiff
                    .write_block_raw(&self.image, index, bytes)
                    .map_err(failed)
            })
    }

    pub fn finish(self) -> Result<()> {
        self.tiff.finish().map(drop).map_err(failed)
    }
}
