//! One band of one image in a TIFF. Its cells are stored in blocks, which are tiles or strips of
//! whole rows, and each block is decoded whole.

use super::lzw;
use crate::control;
use crate::error::{Error, Result, bail, invalid};
use crate::grid::{ValueType, Values};
use crate::memory;
use crate::space::{Shape, Window};
use std::sync::Arc;
use tiff_core::{Compression, SampleFormat};
use tiff_reader::source::SharedSource;
use tiff_reader::{ByteOrder, Ifd, OpenOptions, RasterLayout, TiffError, TiffFile};

pub(crate) fn unreadable(error: TiffError) -> Error {
    let options = match error {
        TiffError::UnsupportedBitsPerSample(_) => "-ot Float64",
        TiffError::UnsupportedCompression(_) | TiffError::DecompressionFailed { .. } => {
            "-co COMPRESS=DEFLATE"
        }
        _ => return invalid!("the TIFF cannot be read: {error}"),
    };
    invalid!(
        "the TIFF cannot be read: {error}; \
         if GDAL reads it, convert it with `gdal_translate {options} in.tif out.tif`"
    )
}

/// Reads a file's directories. The cells stay in `source` until they are asked for.
pub(super) fn open(source: SharedSource) -> Result<Arc<TiffFile>> {
    // Sizes are checked here, and a cache would only hold blocks that are not asked for again.
    let options = OpenOptions {
        block_cache_bytes: 0,
        block_cache_slots: 0,
        decode_output_bytes: usize::MAX,
        ..OpenOptions::default()
    };
    let file = TiffFile::from_source_with_options(source, options).map_err(unreadable)?;
    Ok(Arc::new(file))
}

pub(super) struct Band {
    file: Arc<TiffFile>,
    /// The image's number in the file.
    image: usize,
    /// The band's number in the image.
    number: usize,
    layout: RasterLayout,
    pub value_type: ValueType,
    pub shape: Shape,
    pub block: Shape,
    /// Whether each block is absent from the file; empty if none is.
    absent: Vec<bool>,
}

impl Band {
    pub fn new(file: &Arc<TiffFile>, image: usize, number: usize) -> Result<Self> {
        let ifd = file.ifd(image).map_err(unreadable)?;
        let layout = ifd.raster_layout().map_err(unreadable)?;
        let value_type = value_type_of(&layout)?;
        let shape = Shape::checked(layout.height, layout.width)?;
        let block = block_of(ifd, shape)?;
        // Decoding holds a few copies of a block.
        let cell_bytes = value_type.size() * layout.samples_per_pixel;
        let block_bytes = block.cells() as f64 * cell_bytes as f64;
        memory::check(3.0 * block_bytes, || format!("a block of {block} cells"))?;
        Ok(Self {
            file: Arc::clone(file),
            image,
            number,
            layout,
            value_type,
            shape,
            block,
            absent: absent_blocks(ifd, shape, block, number)?,
        })
    }

    fn ifd(&self) -> &Ifd {
        &self.file.ifds()[self.image]
    }

    pub fn bits(&self) -> u16 {
        self.layout.bits_per_sample
    }

    pub fn has_absent_blocks(&self) -> bool {
        !self.absent.is_empty()
    }

    /// Decodes slabs of whole blocks over the threads. An absent block reads as 0.
    pub fn read(&self, window: Window) -> Result<Values> {
        /// Enough to be worth handing to a thread.
        const SLAB_CELLS: usize = 1 << 18;
        let shape = window.shape;
        let bytes = shape.cells() as f64 * self.value_type.size() as f64;
        memory::check(bytes, || format!("a raster of {shape} cells"))?;

        let height = (SLAB_CELLS / shape.cols)
            .max(1)
            .next_multiple_of(self.block.rows);
        let slabs = window.corner.row / height..window.rows().end.div_ceil(height);
        let slab = |index: usize| {
            let top = (slabs.start + index) * height;
            window.overlap(Window::new(top..top + height, window.cols()))
        };
        let mut values = self.value_type.zeros(shape.cells());
        control::in_order(
            "reading",
            slabs.len(),
            |_: &mut (), index| self.decode(slab(index)),
            |index, bytes| {
                values.paste(window, &bytes, slab(index));
                Ok(())
            },
        )?;
        Ok(values)
    }

    fn decode(&self, window: Window) -> Result<Vec<u8>> {
        let mut bytes = self.decompress(window)?;
        let compression = Compression::from_code(self.ifd().compression());
        // GDAL puts the samples in the file's byte order before it hands them to LERC.
        if compression == Some(Compression::Lerc) && self.file.byte_order() == ByteOrder::BigEndian
        {
            for sample in bytes.chunks_mut(self.layout.bytes_per_sample) {
                sample.reverse();
            }
        }
        if bytes.len() != window.shape.cells() * self.value_type.size() {
            bail!("the TIFF's samples are packed in a way that is not supported");
        }
        Ok(bytes)
    }

    fn decompress(&self, window: Window) -> Result<Vec<u8>> {
        let (file, image) = (&self.file, self.image);
        let (row, col) = (window.corner.row, window.corner.col);
        let Shape { rows, cols } = window.shape;
        let bytes = if self.layout.samples_per_pixel == 1 {
            file.read_window_bytes(image, row, col, rows, cols)
        } else {
            file.read_band_window_bytes(image, self.number, row, col, rows, cols)
        };
        if let Err(TiffError::DecompressionFailed { .. }) = bytes
            && let Some(bytes) = lzw::read_leniently(file, self.ifd(), self.block, window)
        {
            return Ok(bytes);
        }
        bytes.map_err(unreadable)
    }

    /// Puts `value` in the cells of absent blocks, among `values` that cover `window`.
    pub fn fill_absent_blocks(&self, window: Window, values: &mut Values, value: f64) {
        let width = self.block.cols;
        let blocks_across = self.shape.cols.div_ceil(width);
        for row in window.rows() {
            let block_row = row / self.block.rows;
            for block_col in window.corner.col / width..window.cols().end.div_ceil(width) {
                if self.absent[block_row * blocks_across + block_col] {
                    let left = block_col * width;
                    let part = window.overlap(Window::new(row..row + 1, left..left + width));
                    let start = window.index(part.corner);
                    values.fill(start..start + part.shape.cols, value);
                }
            }
        }
    }
}

fn value_type_of(layout: &RasterLayout) -> Result<ValueType> {
    let size = layout.bytes_per_sample;
    let value_type = match SampleFormat::from_code(layout.sample_format) {
        Some(SampleFormat::Uint) => ValueType::named('u', size),
        Some(SampleFormat::Int) => ValueType::named('i', size),
        Some(SampleFormat::Float) => ValueType::named('f', size),
        None => None,
    };
    value_type.ok_or_else(|| invalid!("the TIFF's samples are not integers, float32 or float64"))
}

fn block_of(ifd: &Ifd, shape: Shape) -> Result<Shape> {
    if let Some(rows) = ifd.tile_height()
        && let Some(cols) = ifd.tile_width()
    {
        return Shape::checked(rows as usize, cols as usize);
    }
    Shape::checked(shape.rows.min(ifd.rows_per_strip() as usize), shape.cols)
}

/// Whether each block of a band is absent. The list is empty if none is.
fn absent_blocks(ifd: &Ifd, shape: Shape, block: Shape, band: usize) -> Result<Vec<bool>> {
    let sizes = if ifd.is_tiled() {
        ifd.tile_byte_counts()
    } else {
        ifd.strip_byte_counts()
    };
    let sizes = sizes.unwrap_or_default();
    let has_plane_for_each_band = ifd.planar_configuration() == 2;
    let planes = if has_plane_for_each_band {
        usize::from(ifd.samples_per_pixel())
    } else {
        1
    };
    let in_plane = shape.rows.div_ceil(block.rows) * shape.cols.div_ceil(block.cols);
    if sizes.len() != in_plane.saturating_mul(planes) {
        bail!(
            "the header claims {shape} cells, and the file's {} blocks of {block} do not hold them",
            sizes.len()
        );
    }
    let plane = if has_plane_for_each_band { band } else { 0 };
    let sizes = &sizes[plane * in_plane..][..in_plane];
    let mut absent = Vec::new();
    if sizes.contains(&0) {
        absent.extend(sizes.iter().map(|&size| size == 0));
    }
    Ok(absent)
}
