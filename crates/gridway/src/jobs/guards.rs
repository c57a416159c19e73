//! Checks of options that several jobs share.

use crate::control::{Control, option};
use crate::error::{Result, bail};
use std::fmt::Display;

/// The settings for a job on so many threads; by default, one per core.
pub fn control(threads: Option<usize>) -> Result<Control> {
    match threads {
        None => Ok(Control::new()),
        Some(0) => bail!("{} must be 1 or more", option("threads")),
        Some(threads) => Ok(Control::new().threads(threads)),
    }
}

/// An option as a message names it, and whether the user gave it.
pub(super) struct Given<N>(pub N, pub bool);

impl<N: Display> Given<N> {
    /// Fails if this option was given without `other`.
    pub fn needs(&self, other: &Given<impl Display>) -> Result<()> {
        if self.1 && !other.1 {
            bail!("{} needs {}", self.0, other.0);
        }
        Ok(())
    }

    /// Fails if both options were given.
    pub fn excludes(&self, other: &Given<impl Display>) -> Result<()> {
        if self.1 && other.1 {
            bail!("{} cannot go with {}", self.0, other.0);
        }
        Ok(())
    }
}
