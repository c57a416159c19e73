//! Reading a GeoTIFF's first image.

use super::tags;
use crate::error::{Error, Result, bail, invalid, quoted};
use crate::formats::text::number;
use crate::grid::{Raster, Values, stored_nodata};
use crate::space::{Shape, Window};
use crate::{control, memory};
use std::path::Path;
use tiff_reader::{OpenOptions, TiffError, TiffFile};

pub(in crate::formats) struct Tiff {
    file: TiffFile,
    pub shape: Shape,
    pub block: Shape,
    pub header: crate::grid::Header,
    /// Whether each block is absent from the file; empty if none is.
    sparse: Vec<bool>,
    /// The file's own no-data value, which is what an absent block holds.
    fill: Option<f64>,
}

fn damaged(error: TiffError) -> Error {
    invalid!("the TIFF cannot be read: {error}")
}

/// Sizes are checked here, and a cache would only hold blocks that are not asked for again.
fn options() -> OpenOptions {
    OpenOptions {
        block_cache_bytes: 0,
        block_cache_slots: 0,
        decode_output_bytes: usize::MAX,
        ..OpenOptions::default()
    }
}

impl Tiff {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(TiffFile::open_with_options(path, options()).map_err(damaged)?)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new(TiffFile::from_bytes_with_options(bytes, options()).map_err(damaged)?)
    }

    fn new(file: TiffFile) -> Result<Self> {
        let ifd = file.ifd(0).map_err(damaged)?;
        let (layout, shape) = (
            ifd.raster_layout().map_err(damaged)?,
            Shape::checked(ifd.height() as usize, ifd.width() as usize)?,
        );
        if let bands @ 2.. = ifd.samples_per_pixel() {
            bail!(
                "the TIFF has {bands} bands, and a grid has one; take one with `gdal_translate -b 1 in.tif out.tif`"
            );
        }
        let letter = [(1, 'u'), (2, 'i'), (3, 'f')]
            .into_iter()
            .find(|&(format, _)| format == layout.sample_format);
        let values = letter
            .and_then(|(_, letter)| crate::grid::ValueType::named(letter, layout.bytes_per_sample));
        let values = values
            .ok_or_else(|| invalid!("the TIFF's samples are not integers, float32 or float64"))?;
        let (block, sizes) = match ifd.tile_height().zip(ifd.tile_width()) {
            Some((rows, cols)) => (
                Shape::checked(rows as usize, cols as usize)?,
                ifd.tile_byte_counts(),
            ),
            None => (
                Shape::checked(shape.rows.min(ifd.rows_per_strip() as usize), shape.cols)?,
                ifd.strip_byte_counts(),
            ),
        };
        let sizes = sizes.unwrap_or_default();
        if sizes.len() != shape.rows.div_ceil(block.rows) * shape.cols.div_ceil(block.cols) {
            bail!(
                "the header claims {shape} cells, and the file's {} blocks of {block} do not hold them",
                sizes.len()
            );
        }
        memory::check(
            block.cells() as f64 * 3.0 * layout.bytes_per_sample as f64,
            || format!("a block of {block} cells"),
        )?;
        let stated = ifd
            .tag(tags::NO_DATA)
            .and_then(|tag| tag.value.as_str())
            .map(str::trim)
            .filter(|text| !text.is_empty());
        let parse = |text| {
            number(text)
                .ok_or_else(|| invalid!("the no-data value {} is not a number", quoted(text)))
        };
        let nodata = stated
            .map(parse)
            .transpose()?
            .map(|nodata| stored_nodata(nodata, values));
        let mut like = crate::grid::Header::new(shape, values);
        (like.nodata, like.georef) = (nodata, tags::read(ifd)?.map(Into::into));
        like.origin.format = "GeoTIFF";
        let sparse = if sizes.contains(&0) {
            sizes.iter().map(|&size| size == 0).collect()
        } else {
            Vec::new()
        };
        Ok(Self {
            file,
            shape,
            block,
            header: like,
            sparse,
            fill: nodata,
        })
    }

    /// Decodes bands of whole blocks over the threads.
    pub fn read(&self, window: Window) -> Result<Raster> {
        let size = self.header.value_type.size();
        memory::check((window.shape.cells() * size) as f64, || {
            format!("a raster of {} cells", window.shape)
        })?;
        let height = ((1 << 18) / window.shape.cols)
            .max(1)
            .next_multiple_of(self.block.rows);
        let first = window.corner.row / height;
        let band = |index: usize| {
            window.overlap(Window::new(
                (first + index) * height..(first + index + 1) * height,
                window.cols(),
            ))
        };
        let decode = |_: &mut (), index: usize| {
            let Window { corner, shape } = band(index);
            self.file
                .read_window_bytes(0, corner.row, corner.col, shape.rows, shape.cols)
                .map_err(damaged)
        };
        let mut values = self.header.value_type.zeros(window.shape.cells());
        control::in_order(
            "reading",
            window.rows().end.div_ceil(height) - first,
            decode,
            |index, bytes| {
                if bytes.len() != band(index).shape.cells() * size {
                    bail!("the TIFF's samples are packed in a way that is not supported");
                }
                values.paste(window, &bytes, band(index));
                Ok(())
            },
        )?;
        self.fill_sparse(window, &mut values);
        Ok(Raster::like(&self.header, window.shape, values))
    }

    /// The decoder leaves an absent block at 0, which would be a pit or a free move.
    fn fill_sparse(&self, window: Window, values: &mut Values) {
        if self.sparse.is_empty() {
            return;
        }
        let Some(fill) = self.fill.or(self.header.nodata) else {
            return control::note(
                "the file has absent blocks and no no-data value, so they read as 0; see --nodata",
            );
        };
        let (Shape { rows, cols }, across) =
            (self.block, self.shape.cols.div_ceil(self.block.cols));
        for row in window.rows() {
            let blocks = window.corner.col / cols..window.cols().end.div_ceil(cols);
            for right in blocks.filter(|right| self.sparse[row / rows * across + right]) {
                let part =
                    window.overlap(Window::new(row..row + 1, right * cols..(right + 1) * cols));
                let start = window.index(part.corner);
                values.fill(start..start + part.shape.cols, fill);
            }
        }
    }
}
