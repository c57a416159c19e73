//! The rasters of `flow`, and the options that shape them.

use super::points::{PointOptions, Points};
use crate::control::option;
use crate::error::{Result, bail};
use crate::flow::{Accumulation, Encoding, Layer};
use crate::jobs::frame::Frame;
use crate::jobs::input::{Input, Inputs, Reading};

/// The accumulation at which a stream begins, when none is given.
pub const DEFAULT_MIN_CELLS: u64 = 1;

/// A raster that `flow` can make; [`Layer`] explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Fate,
    Basins,
    Accumulation,
    Distance,
    Watershed,
    Streams,
    Recode,
}

/// What shapes the layers. Each layer takes the options that concern it.
#[derive(Debug)]
pub struct LayerOptions {
    /// Accumulation in km² and distance in metres.
    pub metric: bool,
    pub exclude_self: bool,
    pub weights: Option<Input>,
    pub min_cells: Option<u64>,
    pub to_encoding: Option<Encoding>,
    pub points: PointOptions,
}

/// [`LayerOptions`], with their files read and their defaults filled in.
pub(super) struct Layers {
    pub metric: bool,
    pub min_cells: u64,
    pub points: Points,
    accumulation: Accumulation,
    to_encoding: Option<Encoding>,
}

impl LayerOptions {
    /// Fails if this layer is about points, and there are none.
    pub fn check_for(&self, kind: LayerKind) -> Result<()> {
        if kind == LayerKind::Watershed {
            self.points.require_for("a watershed")?;
        }
        Ok(())
    }

    pub(super) fn read(self, frame: Frame, inputs: &mut Inputs) -> Result<Layers> {
        let points = self.points.read(frame, inputs)?;
        let mut accumulation = Accumulation::new()
            .exclude_self(self.exclude_self)
            .metric(self.metric);
        if let Some(weights) = self.weights {
            accumulation = accumulation.weights(inputs.open(weights, Reading::default())?);
        }
        Ok(Layers {
            metric: self.metric,
            min_cells: self.min_cells.unwrap_or(DEFAULT_MIN_CELLS),
            points,
            accumulation,
            to_encoding: self.to_encoding,
        })
    }
}

impl Layers {
    pub fn layer(&self, kind: LayerKind) -> Result<Layer> {
        Ok(match kind {
            LayerKind::Fate => Layer::Fate,
            LayerKind::Basins => Layer::Basins,
            LayerKind::Accumulation => Layer::Accumulation(self.accumulation.clone()),
            LayerKind::Distance if self.metric => Layer::DistanceMetres,
            LayerKind::Distance => Layer::Distance,
            LayerKind::Watershed => Layer::Watershed(self.points.cells()),
            LayerKind::Streams => Layer::Streams(self.min_cells),
            LayerKind::Recode => match self.to_encoding {
                Some(encoding) => Layer::Recode(encoding),
                None => bail!("{} needs {}", option("recode"), option("to-encoding")),
            },
        })
    }
}
