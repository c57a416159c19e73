//! The files of a mosaic on disk. However many there are, few are open and none stays in memory.
//!
//! A GeoTIFF is closed once its header is read, and opened again when its cells are wanted. A file
//! of another format can only be read whole, so its numbers go to a temporary file, once.

use super::content::Content;
use super::folder::{Folder, STANDARD_INPUT};
use crate::control::lock;
use crate::error::{Error, Result, bail};
use crate::formats::mosaic::{Files, Found};
use crate::formats::reader::Reader;
use crate::grid::{Header, Raster};
use crate::space::{Pos, Shape, Window};
use crate::tiles::Source;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Opens a mosaic's files, and remembers which were read.
pub(super) struct Tiles {
    reader: Reader,
    pub paths_read: Vec<PathBuf>,
    #[cfg(feature = "geotiff")]
    pool: super::pool::Pool,
    scratch: Option<Arc<Mutex<File>>>,
    /// The most memory that opening any one file took.
    opening_bytes: f64,
}

impl Tiles {
    pub fn new(reader: Reader) -> Self {
        Self {
            reader,
            paths_read: Vec::new(),
            #[cfg(feature = "geotiff")]
            pool: super::pool::Pool::default(),
            scratch: None,
            opening_bytes: 0.0,
        }
    }

    /// Counts the memory that parsing a `.vrt` took.
    pub fn count_vrt(&mut self, path: &Path) {
        /// The text, and the tree of its elements.
        const BYTES_PER_BYTE: f64 = 10.0;
        self.opening_bytes = self.opening_bytes.max(BYTES_PER_BYTE * size_of_file(path));
    }

    fn set_aside(&mut self, raster: Raster, path: &Path) -> Result<SetAside> {
        let bytes = raster.values.bytes();
        // The file's content, and its numbers as they are parsed and as they are kept.
        let parsed_bytes = raster.shape().cells() * size_of::<f64>() + bytes.len();
        let opening_bytes = size_of_file(path) + parsed_bytes as f64;
        self.opening_bytes = self.opening_bytes.max(opening_bytes);

        let scratch = match &self.scratch {
            Some(scratch) => Arc::clone(scratch),
            None => Arc::new(Mutex::new(tempfile::tempfile().map_err(no_scratch)?)),
        };
        self.scratch = Some(Arc::clone(&scratch));
        let start = {
            let mut file = lock(&scratch);
            let start = file.seek(SeekFrom::End(0)).map_err(no_scratch)?;
            file.write_all(bytes).map_err(no_scratch)?;
            start
        };
        Ok(SetAside {
            header: raster.header,
            scratch,
            start,
        })
    }
}

fn size_of_file(path: &Path) -> f64 {
    fs::metadata(path).map_or(0.0, |metadata| metadata.len() as f64)
}

fn no_scratch(error: std::io::Error) -> Error {
    let folder = std::env::temp_dir();
    let place = format!("its numbers cannot be kept in {}", folder.display());
    Error::from(error).at(place)
}

impl Files for Tiles {
    fn open(&mut self, path: &Path, band: Option<usize>) -> Result<Found> {
        if path == STANDARD_INPUT {
            bail!("standard input cannot be part of a mosaic");
        }
        let reader = self.reader.for_band(band);
        let mut folder = Folder::around(path);
        let content = Content::open(&reader, path, &mut folder)?;
        self.paths_read.extend_from_slice(&folder.into_paths());
        let name = Some(path.display().to_string());
        match content {
            Content::Vrt(vrt) => {
                self.count_vrt(path);
                Ok(Found::Vrt(vrt))
            }
            Content::Whole(mut raster) => {
                raster.header.origin.file = name;
                let georef = raster.header.georef.take();
                Ok(Found::Raster(
                    Arc::new(self.set_aside(*raster, path)?),
                    georef,
                ))
            }
            #[cfg(feature = "geotiff")]
            Content::Tiff(mut tiff) => {
                tiff.header.origin.file = name;
                let georef = tiff.header.georef.take();
                let closed = self.pool.close(*tiff, path, reader)?;
                Ok(Found::Raster(Arc::new(closed), georef))
            }
        }
    }

    fn identify(&self, path: &Path) -> Result<PathBuf> {
        // A pipe or a device might never end.
        if !fs::metadata(path)?.is_file() {
            bail!("it is not a regular file");
        }
        Ok(fs::canonicalize(path)?)
    }

    /// As in GDAL, a link to a `.vrt` is followed first.
    fn folder_of(&self, vrt: &Path) -> PathBuf {
        let mut path = vrt.to_owned();
        if vrt.is_symlink()
            && let Ok(target) = fs::canonicalize(vrt)
        {
            path = target;
        }
        path.pop();
        path
    }

    fn bytes(&self) -> f64 {
        #[cfg(feature = "geotiff")]
        return self.opening_bytes + self.pool.bytes();
        #[cfg(not(feature = "geotiff"))]
        self.opening_bytes
    }
}

/// A raster whose numbers lie in the temporary file, row after row from `start`.
struct SetAside {
    header: Header,
    scratch: Arc<Mutex<File>>,
    start: u64,
}

impl Source for SetAside {
    fn read(&self, window: Window) -> Result<Raster> {
        let size = self.header.value_type.size();
        let mut values = self.header.value_type.zeros(window.shape.cells());
        let lines = values.bytes_mut().chunks_mut(window.shape.cols * size);
        let mut file = lock(&self.scratch);
        for (row, line) in window.rows().zip(lines) {
            let first = self.header.shape.index(Pos::new(row, window.corner.col));
            file.seek(SeekFrom::Start(self.start + (first * size) as u64))?;
            file.read_exact(line)?;
        }
        Ok(Raster::like(&self.header, window.shape, values))
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn block(&self) -> Option<Shape> {
        Some(Shape { rows: 1, cols: 1 })
    }
}
