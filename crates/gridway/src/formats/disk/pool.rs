//! GeoTIFFs that are opened when they are read, and of which only the last few stay open.

use super::content::open_tiff;
use super::folder::Folder;
use crate::control::{Control, lock};
use crate::error::{Result, bail};
use crate::formats::geotiff::Tiff;
use crate::formats::reader::Reader;
use crate::grid::{Header, Raster};
use crate::space::{Shape, Window};
use crate::tiles::Source;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Each may have a mask open beside it, and a process may be allowed only 256 open files.
const MOST_OPEN: usize = 16;

/// The open files, each with its number. The one that was read last comes first.
type OpenFiles = Mutex<VecDeque<(usize, Arc<Tiff>)>>;

#[derive(Default)]
pub(super) struct Pool {
    open: Arc<OpenFiles>,
    files: usize,
    most_blocks: usize,
}

impl Pool {
    /// Closes a file that `reader` has opened, and keeps what it takes to open it again.
    pub fn close(&mut self, tiff: Tiff, path: &Path, reader: Reader) -> Result<Pooled> {
        let shape = tiff.header.shape;
        let blocks = shape.rows.div_ceil(tiff.block.rows) * shape.cols.div_ceil(tiff.block.cols);
        self.most_blocks = self.most_blocks.max(blocks);
        self.files += 1;
        Ok(Pooled {
            number: self.files,
            path: std::path::absolute(path)?,
            reader,
            header: tiff.header,
            block: tiff.block,
            open: Arc::clone(&self.open),
        })
    }

    /// The memory that the open files take.
    pub fn bytes(&self) -> f64 {
        /// A block's place and size, with those of a mask and of overviews.
        const BYTES_PER_BLOCK: f64 = 64.0;
        const BYTES_OF_TAGS: f64 = 8192.0;
        let per_file = BYTES_OF_TAGS + self.most_blocks as f64 * BYTES_PER_BLOCK;
        self.files.min(MOST_OPEN) as f64 * per_file
    }
}

pub(super) struct Pooled {
    number: usize,
    /// Absolute, as the working folder may change.
    path: PathBuf,
    reader: Reader,
    header: Header,
    block: Shape,
    open: Arc<OpenFiles>,
}

impl Pooled {
    fn opened(&self) -> Result<Arc<Tiff>> {
        let tiff = match self.take_if_open() {
            Some(tiff) => tiff,
            None => Arc::new(self.open_again()?),
        };
        let mut open = lock(&self.open);
        open.push_front((self.number, Arc::clone(&tiff)));
        open.truncate(MOST_OPEN);
        Ok(tiff)
    }

    fn take_if_open(&self) -> Option<Arc<Tiff>> {
        let mut open = lock(&self.open);
        let place = open.iter().position(|(number, _)| *number == self.number)?;
        open.remove(place).map(|(_, tiff)| tiff)
    }

    fn open_again(&self) -> Result<Tiff> {
        let mut folder = Folder::around(&self.path);
        // Its notes were given the first time.
        let tiff = Control::new().run(|| open_tiff(&self.reader, &self.path, &mut folder))?;
        match tiff {
            Some(tiff) if is_alike(&tiff.header, &self.header) => Ok(tiff),
            _ => bail!("the file has changed or gone since the mosaic was opened"),
        }
    }
}

fn is_alike(one: &Header, other: &Header) -> bool {
    one.shape == other.shape
        && one.value_type == other.value_type
        && one.nodata.map(f64::to_bits) == other.nodata.map(f64::to_bits)
        && one.scale == other.scale
}

impl Source for Pooled {
    fn read(&self, window: Window) -> Result<Raster> {
        let part = self.opened().and_then(|tiff| tiff.read(window));
        part.map_err(|error| self.header.blame(error))
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn block(&self) -> Option<Shape> {
        Some(self.block)
    }
}
