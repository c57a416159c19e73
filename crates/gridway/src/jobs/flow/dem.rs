//! The heights of a run, kept beside the flow that follows from them.

use crate::control::{option, switch};
use crate::error::{Result, bail};
use crate::flow::Terrain;
use crate::tiles::Source;
use std::fmt;
use std::sync::Arc;

/// The heights that a flow's arrows follow from.
pub(super) struct Dem {
    /// As they were read: not filled, and with any scale not yet applied.
    pub heights: Arc<dyn Source>,
    pub terrain: Terrain,
}

impl fmt::Debug for Dem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dem({})", self.heights.header().shape)
    }
}

impl Dem {
    /// Fails if there are no heights, which the option `asker` needs.
    pub fn require<'a>(dem: Option<&'a Self>, asker: &'static str) -> Result<&'a Self> {
        let Some(dem) = dem else {
            bail!("{} needs {}", option(asker), switch("dem"));
        };
        Ok(dem)
    }
}
