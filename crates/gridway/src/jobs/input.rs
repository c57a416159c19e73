//! A job's inputs, and the record of the files that they came from.

use crate::error::{Result, bail};
use crate::formats::{Format, Reader, mosaic_name};
use crate::grid::{Header, Raster};
use crate::tiles::Source;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a raster comes from.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a job has only a few")]
pub enum Input {
    /// A file; `-` is standard input.
    Path(PathBuf),
    /// Several files, which are one raster; see [`Reader::open_mosaic`].
    Mosaic(Vec<PathBuf>),
    /// A file's content.
    Bytes(Vec<u8>),
    /// The file, or the tiles of a mosaic, with these `names` among these names and contents; see
    /// [`Reader::parse_among`].
    Among {
        names: Vec<String>,
        files: Vec<(String, Vec<u8>)>,
    },
    /// Bare values, which the job may use up.
    Array(Raster),
    /// A raster that the front end keeps.
    Shared(Arc<Raster>),
}

impl Input {
    /// Direction codes with one string for each row. Here `S E` is two arrows, where on a map it
    /// is a start, an open cell and a goal.
    pub fn rows_of_codes(rows: &[String]) -> Result<Self> {
        Raster::from_rows_of_codes(rows).map(Self::Array)
    }
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        Self::Path(path)
    }
}

impl From<Vec<PathBuf>> for Input {
    /// One file by itself, or else a mosaic.
    fn from(paths: Vec<PathBuf>) -> Self {
        match <[PathBuf; 1]>::try_from(paths) {
            Ok([path]) => Self::Path(path),
            Err(paths) => Self::Mosaic(paths),
        }
    }
}

/// How a job's main input is read. By default, as its content says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub format: Option<Format>,
    pub nodata: Option<f64>,
    pub header: Option<bool>,
}

/// What a text grid's cells may hold, which helps to tell a line with its size from a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Symbols,
    AnyNumber,
}

impl Reading {
    fn reader(self, holds: Holds) -> Reader {
        Reader::new()
            .format(self.format)
            .nodata(self.nodata)
            .header(self.header)
            .numbers(holds == Holds::AnyNumber)
    }
}

/// The name of a file or of a mosaic, without its folder.
fn joint_name(paths: &[impl AsRef<Path>]) -> Option<String> {
    let first = paths.first()?.as_ref().file_name()?;
    Some(mosaic_name(first.display(), paths.len()))
}

/// Every file that a job has read. All reading goes through here, so none can be left out of the
/// check that no output replaces an input.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Absolute, as a prepared job may outlive a change of the working folder.
    files: Vec<PathBuf>,
    /// The main input's name, if it is a file.
    name: Option<String>,
    has_read_stdin: bool,
}

impl Inputs {
    /// The record of a job whose main input is `main`, before anything is read.
    pub(super) fn of(main: &Input) -> Self {
        let name = match main {
            Input::Path(path) if path != "-" => joint_name(&[path]),
            Input::Mosaic(paths) => joint_name(paths),
            Input::Among { names, .. } => joint_name(names),
            _ => None,
        };
        Self {
            name,
            ..Self::default()
        }
    }

    pub(super) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// A picture's title: the main file's name, and what was found.
    pub(super) fn title(&self, finding: &str) -> String {
        match &self.name {
            Some(name) => format!("{name}: {finding}"),
            None => finding.to_owned(),
        }
    }

    /// Records a file that is about to be read, and returns its path.
    pub(super) fn file<'a>(&mut self, path: &'a Path) -> Result<&'a Path> {
        // Standard input may be redirected from a file, which this name then leads to.
        const STDIN: &str = "/dev/stdin";
        if path == "-" || path == STDIN {
            if self.has_read_stdin {
                bail!("only one input can be `-`, standard input");
            }
            self.has_read_stdin = true;
            self.add(Path::new(STDIN));
        } else {
            self.add(path);
        }
        Ok(path)
    }

    fn add(&mut self, path: &Path) {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.files.push(absolute);
    }

    /// Records the files that a raster was read from, such as a ROS map's image.
    fn add_origin(&mut self, header: &Header) {
        for path in header.origin.paths.iter() {
            self.add(path);
        }
    }

    /// Reads a raster whole.
    pub(super) fn read(
        &mut self,
        input: Input,
        reading: Reading,
        holds: Holds,
    ) -> Result<Arc<Raster>> {
        let reader = reading.reader(holds);
        let with_nodata = |raster: Arc<Raster>| match reading.nodata {
            Some(nodata) => Arc::new(Arc::unwrap_or_clone(raster).with_nodata(nodata)),
            None => raster,
        };
        let raster = match input {
            Input::Path(path) => Arc::new(reader.read(self.file(&path)?)?),
            Input::Mosaic(paths) => Arc::new(reader.read_mosaic(&paths)?),
            Input::Bytes(bytes) => Arc::new(reader.parse(&bytes)?),
            Input::Among { names, files } => {
                let mut lent = Vec::new();
                for (name, bytes) in &files {
                    lent.push((name.as_str(), bytes.as_slice()));
                }
                Arc::new(reader.parse_mosaic_among(&names, &lent)?)
            }
            Input::Array(raster) => with_nodata(Arc::new(raster)),
            Input::Shared(raster) => with_nodata(raster),
        };
        self.add_origin(raster.header());
        Ok(raster)
    }

    /// Opens a raster of numbers. The cells of a GeoTIFF or a mosaic stay on disk.
    pub(super) fn open(&mut self, input: Input, reading: Reading) -> Result<Arc<dyn Source>> {
        let reader = reading.reader(Holds::AnyNumber);
        let opened = match input {
            Input::Path(path) => reader.open(self.file(&path)?)?,
            Input::Mosaic(paths) => reader.open_mosaic(&paths)?,
            _ => return Ok(self.read(input, reading, Holds::AnyNumber)?),
        };
        self.add_origin(opened.header());
        Ok(Arc::new(opened))
    }
}
