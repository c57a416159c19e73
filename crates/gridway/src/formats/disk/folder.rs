//! A file on disk, and its companions in the folder around it.

use crate::control::note;
use crate::error::{Result, bail};
use crate::formats::companions::{Companions, extension_of};
use crate::memory;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
#[cfg(feature = "geotiff")]
use tiff_reader::source::{FileSource, SharedSource};

/// The path that stands for standard input.
pub(super) const STANDARD_INPUT: &str = "-";

/// What messages call a path.
pub(super) fn name_of(path: &Path) -> String {
    if path == STANDARD_INPUT {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// A file's or a pipe's bytes.
pub(super) fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    if path == STANDARD_INPUT {
        return read_all(&mut io::stdin(), 0);
    }
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    read_all(&mut file, size)
}

/// A pipe has no size to check against the memory first, so it is checked each time it doubles.
fn read_all(stream: &mut dyn Read, expected_size: u64) -> Result<Vec<u8>> {
    const SMALLEST_READ: u64 = 1 << 20;
    let mut bytes = Vec::new();
    // The byte to spare shows that a file has ended.
    let mut wanted = SMALLEST_READ.max(expected_size + 1);
    loop {
        memory::check(2.0 * wanted as f64, || "reading this input".into())?;
        bytes.reserve_exact(wanted as usize);
        let received = stream.take(wanted).read_to_end(&mut bytes)?;
        // Endless zeros, as from a device, are no format.
        if (received as u64) < wanted || bytes.starts_with(&[0; 16]) {
            return Ok(bytes);
        }
        wanted = bytes.len() as u64;
    }
}

/// Finds a file's companions, and remembers which were read.
pub(super) struct Folder<'a> {
    /// For standard input, the folder is the working one.
    main: &'a Path,
    paths_read: Vec<PathBuf>,
}

impl<'a> Folder<'a> {
    pub fn around(main: &'a Path) -> Self {
        let mut folder = Self {
            main,
            paths_read: Vec::new(),
        };
        if main != STANDARD_INPUT {
            folder.remember(main);
        }
        folder
    }

    /// The main file, and the companions that were read.
    pub fn into_paths(self) -> Arc<[PathBuf]> {
        self.paths_read.into()
    }

    /// The working folder may change before an output is checked against the path.
    fn remember(&mut self, path: &Path) {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.paths_read.push(absolute);
    }

    /// Files that come from Windows may have their extensions in capitals.
    fn find(&self, extension: &str) -> Option<PathBuf> {
        if self.main == STANDARD_INPUT {
            return None;
        }
        let spellings = [extension.to_owned(), extension.to_ascii_uppercase()];
        let paths = spellings.map(|extension| self.main.with_extension(extension));
        paths.into_iter().find(|path| path.is_file())
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        // A pipe or a device might never end.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            bail!("it is not a regular file");
        }
        let bytes = read_all(&mut File::open(path)?, metadata.len())?;
        self.remember(path);
        Ok(bytes)
    }
}

impl Companions for Folder<'_> {
    fn named(&mut self, name: &str) -> Result<Vec<u8>> {
        let folder = self.main.parent().unwrap_or(Path::new(""));
        self.read(&folder.join(name))
    }

    fn with_extension(&mut self, extension: &str) -> Option<Vec<u8>> {
        let path = self.find(extension)?;
        self.read(&path)
            .map_err(|error| note_unread(&path, error))
            .ok()
    }

    #[cfg(feature = "geotiff")]
    fn open_with_extension(&mut self, extension: &str) -> Option<SharedSource> {
        let path = self.find(extension)?;
        let file = FileSource::open(&path)
            .map_err(|error| note_unread(&path, error))
            .ok()?;
        self.remember(&path);
        Some(Arc::new(file))
    }

    fn extension(&self) -> &str {
        extension_of(self.main)
    }
}

fn note_unread(path: &Path, cause: impl std::fmt::Display) {
    note(format!("{} is ignored: {cause}", path.display()));
}
