//! The temporary folder in which a solution is compiled and run.

use std::fs::{self, File};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

/// The folders in use, for the handler of interrupts to remove. The lock is held to add a file to
/// one, so that none appears in a folder that is being removed.
static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn in_use() -> MutexGuard<'static, Vec<PathBuf>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the folders in use, and keeps others from being made while `leave` runs.
#[cfg(unix)]
pub fn remove_folders_then(leave: impl FnOnce()) {
    let folders = in_use();
    for folder in folders.iter() {
        // The process is ending, and could do nothing about a failure.
        let _ = fs::remove_dir_all(folder);
    }
    leave();
}

/// It is removed when it is dropped.
pub struct Folder {
    /// With no links in it, as tools spell it in their messages.
    path: PathBuf,
    temporary: Option<TempDir>,
}

impl Folder {
    pub fn new() -> io::Result<Self> {
        let mut folders = in_use();
        let temporary = TempDir::with_prefix("gridway-").map_err(|error| {
            io::Error::other(format!("a temporary folder cannot be made: {error}"))
        })?;
        // On Windows a canonical path has a prefix that many tools do not take.
        let path = if cfg!(unix) {
            temporary.path().canonicalize()?
        } else {
            temporary.path().to_owned()
        };
        folders.push(path.clone());
        Ok(Self {
            path,
            temporary: Some(temporary),
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn create(&self, name: &str) -> io::Result<File> {
        let _folders = in_use();
        File::create(self.path(name))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let _folders = in_use();
        fs::write(self.path(name), text)
    }

    pub fn read(&self, name: &str) -> io::Result<String> {
        let bytes = fs::read(self.path(name))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// A command that works in this folder, and keeps its own temporary files here.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.path).env("TMPDIR", &self.path);
        command
    }

    /// A message with this folder left out of its paths.
    pub fn without_path(&self, message: &str) -> String {
        let prefix = format!("{}{MAIN_SEPARATOR}", self.path.display());
        let without_urls = message.replace(&format!("file://{prefix}"), "");
        without_urls.replace(&prefix, "")
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let mut folders = in_use();
        drop(self.temporary.take());
        folders.retain(|folder| *folder != self.path);
    }
}
