//! A job's output files: checked before the work, and put in place together after it.

use super::input::Inputs;
use crate::control::{option, option_set};
use crate::error::{Result, bail};
use crate::formats::Output;
use std::path::{Path, PathBuf};

struct Entry<C> {
    /// The option that names the file, for messages.
    option: &'static str,
    path: PathBuf,
    content: C,
    output: Output,
}

/// Files to come, each with what it is to hold. A job lists those contents in an enum `C`.
///
/// Until [`Outputs::finish`] they have temporary names, so dropping the set changes no file.
pub(super) struct Outputs<C> {
    entries: Vec<Entry<C>>,
}

/// Whether a path ends in one of these extensions, in any case.
pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.iter().any(|one| found.eq_ignore_ascii_case(one))
}

impl<C: Copy> Outputs<C> {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
        }
    }

    /// Adds a raster, if the option gave it a path.
    pub fn raster(&mut self, name: &'static str, path: Option<&Path>, content: C) -> Result<()> {
        match path {
            Some(path) => self.add(name, path, content, Output::raster(path)?),
            None => Ok(()),
        }
    }

    /// Adds a file of any other kind, if the option gave it a path.
    pub fn bytes(&mut self, name: &'static str, path: Option<&Path>, content: C) -> Result<()> {
        match path {
            Some(path) => self.add(name, path, content, Output::bytes(path)?),
            None => Ok(()),
        }
    }

    fn add(&mut self, name: &'static str, path: &Path, content: C, output: Output) -> Result<()> {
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
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (C, &mut Output)> {
        self.entries
            .iter_mut()
            .map(|entry| (entry.content, &mut entry.output))
    }

    /// Puts all the files in place, unless one would replace an input.
    pub fn finish(self, inputs: &Inputs) -> Result<()> {
        self.refuse_replacing(inputs)?;
        Output::finish_all(self.entries.into_iter().map(|entry| entry.output))
    }
}

/// Writes one file, whole or not at all, and never over an input.
pub(super) fn write_alone(
    name: &'static str,
    path: &Path,
    inputs: &Inputs,
    make: impl Fn() -> Result<Vec<u8>>,
) -> Result<()> {
    let mut outputs = Outputs::new();
    outputs.bytes(name, Some(path), ())?;
    outputs.refuse_replacing(inputs)?;
    for ((), output) in outputs.iter_mut() {
        output.write_bytes(&make()?)?;
    }
    outputs.finish(inputs)
}
