//! The rasters of `flow`, and the options that shape them.

use super::dem::Dem;
use super::points::{PointOptions, Points};
use super::survey::{Mean, Survey};
use super::table;
use crate::control::{note, option, switch};
use crate::error::{Result, bail};
use crate::flow::{Accumulation, Elevation, Encoding, Flow, Layer, Threshold};
use crate::formats::lists::OtherColumns;
use crate::jobs::frame::Frame;
use crate::jobs::guards::Given;
use crate::jobs::input::{Input, Inputs, Reading};
use crate::tiles::Source;
use std::sync::Arc;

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
    /// As `Recode`, in ESRI codes unless another table is given.
    Directions,
    Subbasins,
    Hand,
}

/// What shapes the layers. Each layer takes the options that concern it.
#[derive(Debug, Default)]
pub struct LayerOptions {
    /// Accumulation in km² and distance in metres.
    pub metric: bool,
    pub exclude_self: bool,
    pub weights: Option<Input>,
    pub min_cells: Option<u64>,
    pub min_area: Option<Threshold>,
    /// The heights for HAND, in place of the filled ones.
    pub elevation: Option<Input>,
    pub to_encoding: Option<Encoding>,
    pub points: PointOptions,
    /// Rasters to average over each point's catchment, each with its name.
    pub means: Vec<(String, Input)>,
}

/// [`LayerOptions`], with their files read and their defaults filled in.
pub(super) struct Layers {
    pub metric: bool,
    /// Where a stream begins, if that was given.
    pub threshold: Option<Threshold>,
    /// With any scale not yet applied.
    pub elevation: Option<Arc<dyn Source>>,
    means: Vec<Mean>,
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
        self.check()
    }

    /// Fails if the options do not go together, whatever is made of them.
    pub fn check(&self) -> Result<()> {
        let min_cells = Given(option("min-cells"), self.min_cells.is_some());
        Given(option("min-area"), self.min_area.is_some()).excludes(&min_cells)?;
        if !self.means.is_empty() {
            self.points.require_for(option("mean"))?;
        }
        table::check_names(self.means.iter().map(|(name, _)| name.as_str()))
    }

    pub(super) fn read(
        self,
        frame: Frame,
        others: OtherColumns,
        inputs: &mut Inputs,
    ) -> Result<Layers> {
        self.check()?;
        let points = self.points.read(frame, others, inputs)?;
        let mut means = Vec::new();
        for (name, input) in self.means {
            let source = inputs.open(input, Reading::default())?;
            means.push(Mean { name, source });
        }
        let mut elevation = None;
        if let Some(input) = self.elevation {
            let source = inputs.open(input, Reading::default())?;
            source
                .header()
                .require_aligned("raster of heights", frame.shape, frame.georef)?;
            elevation = Some(source);
        }
        let mut accumulation = Accumulation::new()
            .exclude_self(self.exclude_self)
            .metric(self.metric);
        if let Some(weights) = self.weights {
            accumulation = accumulation.weights(inputs.open(weights, Reading::default())?);
        }
        Ok(Layers {
            metric: self.metric,
            threshold: self.min_area.or(self.min_cells.map(Threshold::Cells)),
            elevation,
            means,
            points,
            accumulation,
            to_encoding: self.to_encoding,
        })
    }
}

impl Layers {
    /// Traces the points, which must have been snapped.
    pub fn survey<'a>(&'a self, flow: &'a Flow) -> Result<Survey<'a>> {
        Survey::new(flow, &self.points, &self.means)
    }

    pub fn stream_threshold(&self) -> Threshold {
        self.threshold
            .unwrap_or(Threshold::Cells(DEFAULT_MIN_CELLS))
    }

    /// The same for `asker`, of which the default makes little sense.
    pub fn threshold_for(&self, asker: &'static str) -> Threshold {
        if self.threshold.is_none() {
            note(format!(
                "every cell counts as a stream for {}; say where streams begin with {} or {}",
                option(asker),
                option("min-area"),
                option("min-cells")
            ));
        }
        self.stream_threshold()
    }

    fn heights(&self, dem: Option<&Dem>) -> Result<Elevation> {
        match (&self.elevation, dem) {
            (Some(heights), _) => Ok(Elevation::new(Arc::clone(heights))),
            (None, Some(dem)) => Ok(Elevation::new(dem.terrain.filled_source())),
            (None, None) => {
                bail!(
                    "{} needs {} or {}",
                    option("hand"),
                    switch("dem"),
                    option("elevation")
                )
            }
        }
    }

    pub fn layer(&self, kind: LayerKind, dem: Option<&Dem>) -> Result<Layer> {
        Ok(match kind {
            LayerKind::Fate => Layer::Fate,
            LayerKind::Basins => Layer::Basins,
            LayerKind::Accumulation => Layer::Accumulation(self.accumulation.clone()),
            LayerKind::Distance if self.metric => Layer::DistanceMetres,
            LayerKind::Distance => Layer::Distance,
            LayerKind::Watershed => self.points.watershed(),
            LayerKind::Streams => Layer::Orders(self.stream_threshold()),
            LayerKind::Subbasins => Layer::Subbasins(self.threshold_for("subbasins")),
            LayerKind::Hand => {
                let heights = self.heights(dem)?;
                Layer::Hand(self.threshold_for("hand"), heights)
            }
            LayerKind::Directions => Layer::Recode(self.to_encoding.unwrap_or(Encoding::Esri)),
            LayerKind::Recode => match self.to_encoding {
                Some(encoding) => Layer::Recode(encoding),
                None => bail!("{} needs {}", option("recode"), option("to-encoding")),
            },
        })
    }
}
