//! A command's output files: checked before the work, and put in place together after it.

use crate::failure::{Outcome, usage};
use gridway::Raster;
use gridway::formats::Output;
use std::path::{Path, PathBuf};

pub struct Files {
    inputs: Vec<PathBuf>,
    /// With the option that names each.
    outputs: Vec<(&'static str, Output)>,
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|extension| found.eq_ignore_ascii_case(extension))
    })
}

impl Files {
    pub fn reading<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Outcome<Self> {
        let inputs: Vec<_> = inputs
            .into_iter()
            .map(|path| {
                if path == "-" {
                    "/dev/stdin".into()
                } else {
                    path.clone()
                }
            })
            .collect();
        if inputs.iter().filter(|path| *path == "/dev/stdin").count() > 1 {
            return usage("only one input can be `-`, standard input");
        }
        Ok(Self {
            inputs,
            outputs: Vec::new(),
        })
    }

    pub fn raster(&mut self, option: &'static str, path: &Option<PathBuf>) -> Outcome {
        path.iter()
            .try_for_each(|path| self.add(option, path, |path| Output::raster(path)))
    }

    pub fn bytes(&mut self, option: &'static str, path: &Option<PathBuf>) -> Outcome {
        path.iter()
            .try_for_each(|path| self.add(option, path, |path| Output::bytes(path)))
    }

    fn add(
        &mut self,
        option: &'static str,
        path: &Path,
        create: fn(&Path) -> gridway::Result<Output>,
    ) -> Outcome {
        crate::interrupt::watch()?;
        let output = create(path)?;
        if self.inputs.iter().any(|input| output.replaces(input)) {
            return usage(format!(
                "{option} {} would overwrite an input; choose another name",
                path.display()
            ));
        }
        if let Some((other, _)) = self
            .outputs
            .iter()
            .find(|(_, earlier)| earlier.replaces(path))
        {
            return usage(format!("{other} and {option} both name {}", path.display()));
        }
        self.outputs.push((option, output));
        Ok(())
    }

    /// A ROS map's image is an input too, but is known only once the map is read.
    pub fn protect(&self, map: &Raster) -> Outcome {
        match self
            .outputs
            .iter()
            .find(|(_, output)| output.replaces_image_of(map))
        {
            Some((option, _)) => usage(format!(
                "{option} would overwrite the map's image; choose another name"
            )),
            None => Ok(()),
        }
    }

    pub fn all(&mut self) -> impl Iterator<Item = (&'static str, &mut Output)> {
        self.outputs
            .iter_mut()
            .map(|(option, output)| (*option, output))
    }

    /// The output that an option names, if it was given.
    pub fn get(&mut self, option: &str) -> Option<&mut Output> {
        self.all()
            .find(|(name, _)| *name == option)
            .map(|(_, output)| output)
    }

    pub fn finish(self) -> Outcome {
        Ok(Output::finish_all(
            self.outputs.into_iter().map(|(_, output)| output),
        )?)
    }
}
