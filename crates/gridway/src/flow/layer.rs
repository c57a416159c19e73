//! The rasters that a flow can give.

use super::Encoding;
use crate::space::Pos;
use crate::tiles::Source;
use std::sync::Arc;

/// A raster to make from a [`Flow`](super::Flow). Counts and ids are `u32`, or `u64` from 2^32 − 1 cells on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Layer {
    /// How each cell's path ends, as the number of its [`End`](super::End); 0 for no data.
    Fate,
    /// Ids from 1, in row-major order of the outlet or of the loop's first cell; 0 for no data.
    Basins,
    /// What drains through each cell. A cell on a loop gets its whole basin.
    Accumulation(Accumulation),
    /// The moves to the outlet; NaN for no data and for cells that end in a loop.
    Distance,
    /// The same in metres on the ground.
    DistanceMetres,
    /// 1, 2, … for the first of these points that each cell drains through, else 0.
    Watershed(Vec<Pos>),
    /// The Strahler order of the cells that at least so many cells drain through, else 0.
    Streams(u64),
    /// The same arrows in another table.
    Recode(Encoding),
}

/// What [`Layer::Accumulation`] sums. By default it counts cells, the cell itself included, with 0 for no data.
///
/// ```
/// use gridway::{Accumulation, Flow, Layer, Raster};
///
/// let flow: Flow = "RRR".parse()?;
/// let rain = Accumulation::new().weights(Raster::new(1, 3, vec![0.5, 2.0, 1.0])?);
/// assert_eq!(flow.layer(&Layer::Accumulation(rain))?.get((0, 2)), Some(3.5));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Accumulation {
    pub(super) exclude_self: bool,
    pub(super) weights: Option<Arc<dyn Source>>,
    pub(super) metric: bool,
}

impl Accumulation {
    /// A count of cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves the cell itself out, as ArcGIS does. A count then has its type's maximum for no data.
    pub fn exclude_self(self, exclude_self: bool) -> Self {
        Self {
            exclude_self,
            ..self
        }
    }

    /// Sums an aligned raster's values in place of ones, as floats. A cell with no weight adds 0, with a note.
    pub fn weights(self, weights: impl Source) -> Self {
        Self {
            weights: Some(Arc::new(weights)),
            ..self
        }
    }

    /// Sums each cell's area in km², times its weight if there are weights.
    pub fn metric(self, metric: bool) -> Self {
        Self { metric, ..self }
    }
}

impl std::fmt::Debug for Accumulation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            exclude_self,
            metric,
            ..
        } = self;
        write!(
            f,
            "Accumulation(exclude_self: {exclude_self}, weighted: {}, metric: {metric})",
            self.weights.is_some()
        )
    }
}
