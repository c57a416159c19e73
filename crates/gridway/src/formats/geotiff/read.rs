//! Reading a GeoTIFF's first image. Its cells are stored in blocks, which are tiles or strips of
//! whole rows, and each block is decoded whole.

use super::tags;
use crate::control::{self, note, option};
use crate::error::{Error, Result, bail, invalid};
use crate::grid::{Header, Raster, ValueType, Values, stored_nodata};
use crate::memory;
use crate::space::{Shape, Window};
use std::sync::Arc;
use tiff_core::SampleFormat;
use tiff_reader::source::{BytesSource, SharedSource};
use tiff_reader::{Ifd, OpenOptions, TiffError, TiffFile};

pub(crate) struct Tiff {
    file: TiffFile,
    pub header: Header,
    pub block: Shape,
    /// Whether each block is absent from the file; empty if none is.
    absent: Vec<bool>,
    /// What an absent block holds, even if the caller takes another value for no data.
    own_nodata: Option<f64>,
}

pub(crate) fn unreadable(error: TiffError) -> Error {
    invalid!("the TIFF cannot be read: {error}")
}

impl Tiff {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::from_source(Arc::new(BytesSource::new(bytes)))
    }

    /// Reads the header. The cells stay in `source` until they are asked for.
    pub fn from_source(source: SharedSource) -> Result<Self> {
        // Sizes are checked here, and a cache would only hold blocks that are not asked for again.
        let options = OpenOptions {
            block_cache_bytes: 0,
            block_cache_slots: 0,
            decode_output_bytes: usize::MAX,
            ..OpenOptions::default()
        };
        let file = TiffFile::from_source_with_options(source, options).map_err(unreadable)?;
        let ifd = file.ifd(0).map_err(unreadable)?;
        let value_type = value_type_of(ifd)?;
        let shape = Shape::checked(ifd.height() as usize, ifd.width() as usize)?;
        let (block, absent) = blocks_of(ifd, shape)?;
        // Decoding holds a few copies of a block.
        let block_bytes = block.cells() as f64 * value_type.size() as f64;
        memory::check(3.0 * block_bytes, || format!("a block of {block} cells"))?;

        let mut header = Header::new(shape, value_type);
        header.nodata = tags::read_nodata(ifd)?.map(|nodata| stored_nodata(nodata, value_type));
        header.georef = tags::read_georef(ifd)?.map(Arc::new);
        header.origin.format = "GeoTIFF";
        Ok(Self {
            file,
            own_nodata: header.nodata,
            header,
            block,
            absent,
        })
    }

    /// Decodes bands of whole blocks over the threads.
    pub fn read(&self, window: Window) -> Result<Raster> {
        /// Enough to be worth handing to a thread.
        const BAND_CELLS: usize = 1 << 18;
        let shape = window.shape;
        let bytes = shape.cells() * self.header.value_type.size();
        memory::check(bytes as f64, || format!("a raster of {shape} cells"))?;

        let height = (BAND_CELLS / shape.cols)
            .max(1)
            .next_multiple_of(self.block.rows);
        let bands = window.corner.row / height..window.rows().end.div_ceil(height);
        let band = |index: usize| {
            let top = (bands.start + index) * height;
            window.overlap(Window::new(top..top + height, window.cols()))
        };
        let mut values = self.header.value_type.zeros(shape.cells());
        control::in_order(
            "reading",
            bands.len(),
            |_: &mut (), index| self.decode(band(index)),
            |index, bytes| {
                values.paste(window, &bytes, band(index));
                Ok(())
            },
        )?;
        if !self.absent.is_empty() {
            self.fill_absent_blocks(window, &mut values);
        }
        Ok(Raster::like(&self.header, shape, values))
    }

    fn decode(&self, Window { corner, shape }: Window) -> Result<Vec<u8>> {
        let bytes = self
            .file
            .read_window_bytes(0, corner.row, corner.col, shape.rows, shape.cols)
            .map_err(unreadable)?;
        if bytes.len() != shape.cells() * self.header.value_type.size() {
            bail!("the TIFF's samples are packed in a way that is not supported");
        }
        Ok(bytes)
    }

    /// The decoder leaves an absent block at 0, which would be a pit or a free move.
    fn fill_absent_blocks(&self, window: Window, values: &mut Values) {
        let Some(nodata) = self.own_nodata.or(self.header.nodata) else {
            note(format!(
                "the file has absent blocks and no no-data value, so they read as 0; see {}",
                option("nodata")
            ));
            return;
        };
        let width = self.block.cols;
        let blocks_across = self.header.shape.cols.div_ceil(width);
        for row in window.rows() {
            let block_row = row / self.block.rows;
            for block_col in window.corner.col / width..window.cols().end.div_ceil(width) {
                if self.absent[block_row * blocks_across + block_col] {
                    let left = block_col * width;
                    let part = window.overlap(Window::new(row..row + 1, left..left + width));
                    let start = window.index(part.corner);
                    values.fill(start..start + part.shape.cols, nodata);
                }
            }
        }
    }
}

fn value_type_of(ifd: &Ifd) -> Result<ValueType> {
    let layout = ifd.raster_layout().map_err(unreadable)?;
    let bands = ifd.samples_per_pixel();
    if bands > 1 {
        bail!(
            "the TIFF has {bands} bands, and a grid has one; \
             take one with `gdal_translate -b 1 in.tif out.tif`"
        );
    }
    let value_type = match SampleFormat::from_code(layout.sample_format) {
        Some(SampleFormat::Uint) => ValueType::named('u', layout.bytes_per_sample),
        Some(SampleFormat::Int) => ValueType::named('i', layout.bytes_per_sample),
        Some(SampleFormat::Float) => ValueType::named('f', layout.bytes_per_sample),
        None => None,
    };
    value_type.ok_or_else(|| invalid!("the TIFF's samples are not integers, float32 or float64"))
}

/// The size of a block, and whether each is absent. The list is empty if none is.
fn blocks_of(ifd: &Ifd, shape: Shape) -> Result<(Shape, Vec<bool>)> {
    let (block, sizes) = if let Some(rows) = ifd.tile_height()
        && let Some(cols) = ifd.tile_width()
    {
        let tile = Shape::checked(rows as usize, cols as usize)?;
        (tile, ifd.tile_byte_counts())
    } else {
        let rows = shape.rows.min(ifd.rows_per_strip() as usize);
        (Shape::checked(rows, shape.cols)?, ifd.strip_byte_counts())
    };
    let sizes = sizes.unwrap_or_default();
    let needed = shape.rows.div_ceil(block.rows) * shape.cols.div_ceil(block.cols);
    if sizes.len() != needed {
        bail!(
            "the header claims {shape} cells, and the file's {} blocks of {block} do not hold them",
            sizes.len()
        );
    }
    let mut absent = Vec::new();
    if sizes.contains(&0) {
        absent.extend(sizes.iter().map(|&size| size == 0));
    }
    Ok((block, absent))
}
