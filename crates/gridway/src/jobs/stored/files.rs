//! The files that a result was read from, which its outputs must still spare.

use crate::error::Result;
use crate::grid::Raster;
use crate::jobs::input::{Input, Inputs};
use std::path::PathBuf;

/// [`Inputs`] as plain values.
#[derive(Debug)]
pub struct StoredFiles {
    /// Absolute.
    pub paths: Vec<PathBuf>,
    /// The first is the main input, whose name pictures bear.
    pub is_titled: bool,
}

impl StoredFiles {
    pub fn of(inputs: &Inputs) -> Self {
        Self {
            paths: inputs.files().to_vec(),
            is_titled: !inputs.title("").is_empty(),
        }
    }

    pub fn restore(&self) -> Result<Inputs> {
        let mut inputs = match self.paths.first() {
            Some(main) if self.is_titled => Inputs::of(&Input::Path(main.clone())),
            _ => Inputs::default(),
        };
        for path in &self.paths {
            inputs.file(path)?;
        }
        Ok(inputs)
    }

    /// Those of a raster.
    pub fn of_raster(raster: &Raster) -> Self {
        Self {
            paths: raster.header.origin.paths.to_vec(),
            is_titled: false,
        }
    }

    /// Records that a raster was read from these files.
    pub fn attach_to(self, raster: &mut Raster) {
        raster.header.origin.paths = self.paths.into();
    }
}
