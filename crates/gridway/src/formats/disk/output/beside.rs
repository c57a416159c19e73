//! The files that lie beside a raster and describe it, which must change when it is replaced.

use crate::control::note;
use crate::error::{Error, Result};
use crate::formats::disk::staged::{StagedFile, folder_of, resolve};
use crate::formats::writer::RasterFormat;
use crate::geo::Crs;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// GDAL keeps overviews, statistics and masks under a raster's whole name with these after it.
const SUFFIXES: [&str; 4] = [".aux.xml", ".ovr", ".msk", ".msk.ovr"];

/// Files with these extensions also take their coordinate system from a `.prj` of the same stem. A
/// world file stands for its image, whose system is often kept that way.
const SHARERS: [&str; 13] = [
    "shp", "bil", "bip", "bsq", "flt", "sdat", "grd", "xyz", "txt", "tfw", "pgw", "jgw", "wld",
];

/// The changes beside an output that go with putting it in place.
#[derive(Default)]
pub(super) struct Beside {
    /// The new `.prj`.
    pub prj: Option<StagedFile>,
    /// Files that describe what the output replaces.
    stale: Vec<PathBuf>,
}

impl Beside {
    pub fn of_raster(path: &Path) -> Self {
        let mut beside = Self::default();
        for suffix in SUFFIXES {
            beside.stale.push(with_suffix(path, suffix));
        }
        beside
    }

    /// Prepares the `.prj` that an ESRI ASCII grid needs, or the removal of one that it outdates.
    pub fn state_crs(&mut self, path: &Path, format: RasterFormat, crs: &Crs) -> Result<()> {
        if format != RasterFormat::EsriAscii {
            return Ok(());
        }
        let prj = path.with_extension("prj");
        let text = crs.to_prj();
        if fs::read(&prj).ok().as_deref() == text.as_deref().map(str::as_bytes) {
            return Ok(());
        }
        if prj.exists()
            && let Some(sharer) = find_sharer(path)
        {
            note(format!(
                "{} also belongs to {}, so it is left as it is, and may not fit {}",
                prj.display(),
                sharer.display(),
                path.display()
            ));
        } else if let Some(text) = text {
            let staged = stage(&prj, &text).map_err(|error| error.in_file(prj.display()))?;
            self.prj = Some(staged);
        } else if path.exists() {
            self.stale.push(prj);
        } else if prj.exists() {
            note(format!(
                "{} was there before, so it is left as it is, and may not fit {}",
                prj.display(),
                path.display()
            ));
        }
        Ok(())
    }

    /// Whether the file at `path` would be replaced or removed.
    pub fn changes(&self, path: &Path) -> bool {
        if self.prj.as_ref().is_some_and(|prj| prj.replaces(path)) {
            return true;
        }
        let Some(path) = resolve(path) else {
            return false;
        };
        // Removing a link leaves the file that it leads to.
        let mut removed = self.stale.iter().filter(|stale| !stale.is_symlink());
        removed.any(|stale| resolve(stale).as_ref() == Some(&path))
    }

    /// The output is in its place by now, so a file that cannot be removed is no error.
    pub fn remove_stale(&self) {
        for path in &self.stale {
            if let Err(error) = fs::remove_file(path)
                && error.kind() != io::ErrorKind::NotFound
                && path.exists()
            {
                let path = path.display();
                note(format!(
                    "{path} is out of date, and cannot be removed: {error}"
                ));
            }
        }
    }
}

/// Another file that the `.prj` of the grid at `path` describes.
fn find_sharer(path: &Path) -> Option<PathBuf> {
    for entry in fs::read_dir(folder_of(path)).ok()?.flatten() {
        let other = path.with_file_name(entry.file_name());
        if other == path || other.file_stem() != path.file_stem() || !other.is_file() {
            continue;
        }
        let extension = other.extension().unwrap_or_default();
        let is_listed = SHARERS
            .iter()
            .any(|one| extension.eq_ignore_ascii_case(one));
        if is_listed || is_ascii_grid(&other) {
            return Some(other);
        }
    }
    None
}

/// ESRI ASCII grids go by many extensions, and by none.
fn is_ascii_grid(path: &Path) -> bool {
    const HEADER_BYTES: u64 = 512;
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut start));
    let header = String::from_utf8_lossy(&start).to_ascii_lowercase();
    read.is_ok() && header.contains("ncols") && header.contains("nrows")
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn stage(path: &Path, text: &str) -> Result<StagedFile> {
    let mut staged = StagedFile::create(path)?;
    let written = staged.file.write_all(text.as_bytes());
    written.map_err(Error::from)?;
    Ok(staged)
}
