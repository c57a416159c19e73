//! A file to come, and putting several in their places together.

use super::beside::Beside;
use crate::control::lock;
use crate::error::{Error, Result, bail};
use crate::formats::disk::staged::{self, Mover, StagedFile};
use crate::formats::writer::{RasterFormat, Writer};
use crate::geo::{Crs, Georef};
use crate::grid::{Header, Raster, Values};
use crate::space::Window;
use crate::tiles::Sink;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Writes a raster as `.tif`, `.asc`, `.npy` or `.csv`, by the path's extension.
///
/// An `.asc` gets a `.prj` beside it. GDAL's `.aux.xml`, `.ovr` and `.msk` of the same name are
/// removed, as they describe the file that was there before.
pub fn write(path: impl AsRef<Path>, raster: &Raster) -> Result<()> {
    let mut output = Output::raster(path)?;
    output.write(raster)?;
    Output::finish_all([output])
}

/// A file to come. It is written under another name beside its place, and takes that place in
/// [`Output::finish_all`]; if it is dropped before, nothing has changed. Create it before the long
/// work, so that a bad path fails at once.
pub struct Output {
    name: PathBuf,
    /// Absent for an output of plain bytes.
    format: Option<RasterFormat>,
    /// Present while a raster arrives a window at a time.
    writer: Mutex<Option<Writer<File>>>,
    staged: StagedFile,
    beside: Beside,
}

impl std::fmt::Debug for Output {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Output({})", self.name.display())
    }
}

impl Output {
    /// For a raster, as `.tif`, `.asc`, `.npy` or `.csv`.
    pub fn raster(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let format = RasterFormat::of_name(path).map_err(|error| error.in_file(path.display()))?;
        Self::create(path, Some(format))
    }

    /// For [`Output::write_bytes`].
    pub fn bytes(path: impl AsRef<Path>) -> Result<Self> {
        Self::create(path.as_ref(), None)
    }

    fn create(path: &Path, format: Option<RasterFormat>) -> Result<Self> {
        let staged = StagedFile::create(path).map_err(|error| error.in_file(path.display()))?;
        Ok(Self {
            name: path.into(),
            format,
            writer: Mutex::new(None),
            staged,
            beside: format.map_or_else(Beside::default, |_| Beside::of_raster(path)),
        })
    }

    /// Whether finishing would replace the file at `path`, or remove it as out of date.
    pub fn replaces(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        self.staged.replaces(path) || self.beside.changes(path)
    }

    /// Whether finishing would replace a file that `map` was read from, such as a ROS map's image.
    pub fn replaces_image_of(&self, map: &Raster) -> bool {
        self.replaces_source_of(&map.header)
    }

    /// Whether finishing would replace any file that a raster was read from.
    pub(crate) fn replaces_source_of(&self, header: &Header) -> bool {
        header.origin.paths.iter().any(|path| self.replaces(path))
    }

    /// Whether a raster goes to the file tile by tile, and is never held whole.
    pub fn is_tiled(&self) -> bool {
        !self.format.is_some_and(RasterFormat::is_text)
    }

    /// Adds bytes, such as a picture or GeoJSON.
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.staged.file.write_all(bytes);
        self.named(written.map_err(Error::from))
    }

    /// Writes a raster of numbers.
    pub fn write(&mut self, raster: &Raster) -> Result<()> {
        let format = self.raster_format()?;
        self.state_crs(&raster.header)?;
        self.named(format.write(self.stream()?, raster))
    }

    /// Completes all the files, and only then moves each into its place.
    pub fn finish_all(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut outputs: Vec<_> = outputs.into_iter().collect();
        for output in &outputs {
            if let Some(writer) = lock(&output.writer).take() {
                output.named(writer.finish())?;
            }
        }
        // It is declared after `outputs`, so it is dropped before them, as it must be.
        let mut mover = Mover::new();
        for output in &mut outputs {
            let moved = mover.move_into_place(&mut output.staged);
            output.named(moved)?;
            if let Some(prj) = &mut output.beside.prj {
                let moved = mover.move_into_place(prj);
                output.named(moved)?;
            }
        }
        drop(mover);
        for output in &outputs {
            output.beside.remove_stale();
        }
        Ok(())
    }

    /// Removes the temporary files of all outputs at work, and then runs `leave`, which should end
    /// the process. It is for a handler of interrupts.
    pub fn discard_unfinished(leave: impl FnOnce()) {
        staged::discard_unfinished(leave);
    }

    fn state_crs(&mut self, header: &Header) -> Result<()> {
        let format = self.raster_format()?;
        let unknown = Crs::UNKNOWN;
        let crs = header.georef().map_or(&unknown, Georef::crs);
        self.beside.state_crs(&self.name, format, crs)
    }

    fn named<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.in_file(self.name.display()))
    }

    fn raster_format(&self) -> Result<RasterFormat> {
        let Some(format) = self.format else {
            let name = self.name.display();
            bail!("{name}: this output was not created for a raster");
        };
        Ok(format)
    }

    fn stream(&self) -> Result<File> {
        self.named(self.staged.file.try_clone().map_err(Error::from))
    }
}

impl Sink for Output {
    fn start(&mut self, header: &Header) -> Result<()> {
        self.state_crs(header)?;
        let writer = Writer::start(self.raster_format()?, self.stream()?, header);
        self.writer = Mutex::new(Some(self.named(writer)?));
        Ok(())
    }

    fn pack(&self, window: Window, values: &Values) -> Result<Vec<Vec<u8>>> {
        self.named(self.raster_format()?.pack(window, values))
    }

    fn put(&self, window: Window, packed: Vec<Vec<u8>>) -> Result<()> {
        let Some(writer) = &mut *lock(&self.writer) else {
            bail!("{}: this output was not started", self.name.display());
        };
        self.named(writer.put(window, &packed))
    }
}
