//! The files that lie beside a raster and describe it, which must change when it is replaced.

use crate::control::note;
use crate::error::{Error, Result};
use crate::formats::disk::staged::StagedFile;
use crate::formats::writer::RasterFormat;
use crate::geo::Crs;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// GDAL keeps overviews, statistics and masks under a raster's whole name with these after it.
const SUFFIXES: [&str; 4] = [".aux.xml", ".ovr", ".msk", ".msk.ovr"];

/// Files with these extensions also take their coordinate system from a `.prj` of the same stem.
const SHARERS: [&str; 5] = ["shp", "bil", "flt", "sdat", "txt"];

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
        let mut sharers = SHARERS.iter().map(|other| path.with_extension(other));
        if prj.exists()
            && let Some(sharer) = sharers.find(|other| other.exists())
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
        }
        Ok(())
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
