//! A file that is written under another name beside its place, and moved there when it is whole.

use crate::control::lock;
use crate::error::{Error, Result, bail};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use tempfile::TempPath;

/// The temporary files at work. It is locked while one is made or moved, so that
/// [`discard_unfinished`] never finds a file unlisted, or only some of a job's files in place.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// If it is dropped before it is moved, the temporary file goes and nothing has changed.
pub(super) struct StagedFile {
    /// The place that it will take, through any links.
    target: PathBuf,
    pub file: File,
    /// Absent once the file is in its place.
    temporary: Option<TempPath>,
}

impl Drop for StagedFile {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            lock(&UNFINISHED).retain(|path| **path != **temporary);
        }
    }
}

impl StagedFile {
    /// Fails if the file at `path` could not be made or replaced.
    pub fn create(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            check_replaceable(existing)?;
        }
        let folder = folder_of(path);
        let unusable = |error: io::Error| {
            Error::from(error).at(format!("the folder {} cannot be used", folder.display()))
        };
        let target = if existing.is_some() {
            fs::canonicalize(path)?
        } else if let Some(name) = path.file_name()
            && path != "-"
        {
            fs::canonicalize(folder).map_err(unusable)?.join(name)
        } else {
            bail!("an output needs a file's name");
        };

        let mut unfinished = lock(&UNFINISHED);
        // Unlike tempfile's own way, `File::create_new` gives a new file the usual permissions.
        let made = tempfile::Builder::new()
            .prefix(".gridway-")
            .make_in(folder_of(&target), |path| File::create_new(path));
        // Only the error's kind is kept, as its text names the temporary file.
        let made = made.map_err(|error| unusable(error.kind().into()))?;
        let (file, temporary) = made.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        unfinished.push(temporary.to_path_buf());
        Ok(Self {
            target,
            file,
            temporary: Some(temporary),
        })
    }

    /// Whether `path`, which need not exist yet, leads to this file's place.
    pub fn replaces(&self, path: &Path) -> bool {
        resolve(path).is_some_and(|path| path == self.target)
    }
}

fn check_replaceable(existing: &Metadata) -> Result<()> {
    if !existing.is_file() {
        bail!("this is not a regular file, so it cannot be replaced");
    }
    if existing.permissions().readonly() {
        bail!("the file is read-only");
    }
    Ok(())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if folder != "" => folder,
        _ => Path::new("."),
    }
}

/// A path through any links. Only its folder has to exist.
pub(super) fn resolve(path: &Path) -> Option<PathBuf> {
    if let Ok(existing) = fs::canonicalize(path) {
        return Some(existing);
    }
    let folder = fs::canonicalize(folder_of(path)).ok()?;
    Some(folder.join(path.file_name()?))
}

/// Moves files into their places, and holds off [`discard_unfinished`] while it lives. No
/// [`StagedFile`] may be made or dropped on the same thread meanwhile.
pub(super) struct Mover(MutexGuard<'static, Vec<PathBuf>>);

impl Mover {
    pub fn new() -> Self {
        Self(lock(&UNFINISHED))
    }

    pub fn move_into_place(&mut self, staged: &mut StagedFile) -> Result<()> {
        if let Some(temporary) = staged.temporary.take() {
            self.0.retain(|path| **path != *temporary);
            let moved = temporary.persist(&staged.target);
            moved.map_err(|failure| failure.error)?;
        }
        Ok(())
    }
}

/// Removes every temporary file, and runs `leave` before another can be made or moved.
pub(super) fn discard_unfinished(leave: impl FnOnce()) {
    let unfinished = lock(&UNFINISHED);
    for path in unfinished.iter() {
        // The process is ending, and could do nothing about a failure.
        let _ = fs::remove_file(path);
    }
    leave();
}
