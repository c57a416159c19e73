//! A job's output files: checked before the work, and put in place together after it.

use super::input::Inputs;
use super::kept::{Buffer, Kept, Store};
use crate::control::{option, option_set};
use crate::error::{Result, bail};
use crate::formats::Output;
use crate::grid::Raster;
use crate::tiles::Sink;
use std::path::{Path, PathBuf};

/// What one output is written to.
#[allow(clippy::large_enum_variant, reason = "a job has only a few")]
pub(super) enum Target {
    File(Output),
    Memory(Buffer),
}

impl Target {
    pub fn write(&mut self, raster: &Raster) -> Result<()> {
        match self {
            Self::File(file) => file.write(raster)?,
            Self::Memory(buffer) => buffer.write(raster),
        }
        Ok(())
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::File(file) => file.write_bytes(bytes)?,
            Self::Memory(buffer) => buffer.write_bytes(bytes),
        }
        Ok(())
    }

    /// For a raster that comes a window at a time.
    pub fn sink(&mut self) -> &mut dyn Sink {
        match self {
            Self::File(file) => file,
            Self::Memory(buffer) => buffer,
        }
    }

    fn replaces(&self, path: &Path) -> bool {
        matches!(self, Self::File(file) if file.replaces(path))
    }

    fn is_tiled(&self) -> bool {
        matches!(self, Self::File(file) if file.is_tiled())
    }
}

struct Entry<C> {
    /// The option that names the file, for messages.
    option: &'static str,
    path: PathBuf,
    content: C,
    output: Target,
}

/// Files to come, each with what it is to hold. A job lists those contents in an enum `C`.
///
/// Until [`Outputs::finish`] they have temporary names, so dropping the set changes no file.
pub(super) struct Outputs<C> {
    store: Store,
    entries: Vec<Entry<C>>,
}

/// Whether a path ends in one of these extensions, in any case.
pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.iter().any(|one| found.eq_ignore_ascii_case(one))
}

impl<C: Copy> Outputs<C> {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            entries: Vec::new(),
        }
    }

    /// Adds a raster, if the option gave it a path.
    pub fn raster(&mut self, name: &'static str, path: Option<&Path>, content: C) -> Result<()> {
        match path {
            Some(path) => self.add(name, path, content, || Output::raster(path)),
            None => Ok(()),
        }
    }

    /// Adds a file of any other kind, if the option gave it a path.
    pub fn bytes(&mut self, name: &'static str, path: Option<&Path>, content: C) -> Result<()> {
        match path {
            Some(path) => self.add(name, path, content, || Output::bytes(path)),
            None => Ok(()),
        }
    }

    fn add(
        &mut self,
        name: &'static str,
        path: &Path,
        content: C,
        create_file: impl FnOnce() -> Result<Output>,
    ) -> Result<()> {
        let output = match self.store {
            Store::Disk => Target::File(create_file()?),
            Store::Memory => Target::Memory(Buffer::default()),
        };
        for earlier in &self.entries {
            if earlier.output.replaces(path) {
                bail!(
                    "{} and {} both name {}",
                    option(earlier.option),
                    option(name),
                    path.display()
                );
            }
        }
        self.entries.push(Entry {
            option: name,
            path: path.to_owned(),
            content,
            output,
        });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Fails if an output would replace a file that was read.
    pub fn refuse_replacing(&self, inputs: &Inputs) -> Result<()> {
        for entry in &self.entries {
            if inputs
                .files()
                .iter()
                .any(|file| entry.output.replaces(file))
            {
                bail!(
                    "{} would overwrite an input; choose another name",
                    option_set(entry.option, entry.path.display())
                );
            }
        }
        Ok(())
    }

    /// The option of the first raster that must be held whole to be written, as text must.
    pub fn first_held_whole(&self) -> Option<&'static str> {
        let entry = self.entries.iter().find(|entry| !entry.output.is_tiled())?;
        Some(entry.option)
    }

    /// Each file with what it is to hold.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (C, &mut Target)> {
        self.entries
            .iter_mut()
            .map(|entry| (entry.content, &mut entry.output))
    }

    /// Puts all the files in place, unless one would replace an input. Returns what is in memory.
    pub fn finish(self, inputs: &Inputs) -> Result<Vec<Kept>> {
        self.refuse_replacing(inputs)?;
        let mut files = Vec::new();
        let mut kept = Vec::new();
        for entry in self.entries {
            match entry.output {
                Target::File(file) => files.push(file),
                Target::Memory(buffer) => kept.push(Kept {
                    option: entry.option,
                    content: buffer.finish(),
                }),
            }
        }
        Output::finish_all(files)?;
        Ok(kept)
    }
}

/// Writes one file, whole or not at all, and never over an input.
pub(super) fn write_alone(
    name: &'static str,
    path: &Path,
    inputs: &Inputs,
    make: impl Fn() -> Result<Vec<u8>>,
) -> Result<()> {
    let mut outputs = Outputs::new(Store::Disk);
    outputs.bytes(name, Some(path), ())?;
    outputs.refuse_replacing(inputs)?;
    for ((), output) in outputs.iter_mut() {
        output.write_bytes(&make()?)?;
    }
    outputs.finish(inputs)?;
    Ok(())
}
