//! What is found of each point: its trace and its means.

use super::points::Points;
use super::report::{Means, Trace};
use crate::error::{ErrorKind, Result};
use crate::flow::{self, Accumulation, Flow, Layer};
use crate::tiles::Source;
use std::sync::Arc;

/// A raster to average over each catchment.
pub(super) struct Mean {
    pub name: String,
    pub source: Arc<dyn Source>,
}

/// Each list in it has an item for each placed point.
pub(super) struct Survey<'a> {
    pub flow: &'a Flow,
    pub points: &'a Points,
    pub traces: Vec<flow::Trace>,
    /// Each raster's name, and its means.
    pub means: Vec<(&'a str, Vec<Option<f64>>)>,
}

impl<'a> Survey<'a> {
    pub fn new(flow: &'a Flow, points: &'a Points, rasters: &'a [Mean]) -> Result<Self> {
        let cells = points.cells();
        let traces = flow.traces(&cells);
        if traces
            .as_ref()
            .is_err_and(|error| error.kind() != ErrorKind::Cancelled)
        {
            // The flow's own error for a point on no data cannot name the gauge.
            points.require_data(flow)?;
        }
        let traces = traces?;
        let mut means = Vec::new();
        for Mean { name, source } in rasters {
            means.push((name.as_str(), flow.means(&cells, Arc::clone(source))?));
        }
        Ok(Self {
            flow,
            points,
            traces,
            means,
        })
    }

    /// The km² of each catchment.
    pub fn areas(&self) -> Result<Vec<f64>> {
        let layer = Layer::Accumulation(Accumulation::new().metric(true));
        self.flow.values_at(&layer, &self.points.cells())
    }

    /// The name of the next point below the one with this index.
    pub fn next_name(&self, index: usize) -> Option<String> {
        self.traces[index]
            .next
            .map(|next| self.points.placed[next].name())
    }

    /// The traces as the job reports them; with `metric`, also in km² and metres.
    pub fn traces<M: From<f64>>(&self, metric: bool) -> Result<Vec<Trace<M>>> {
        let mut areas = Vec::new();
        let mut distances = Vec::new();
        if metric && !self.traces.is_empty() {
            areas = self.areas()?;
            distances = self
                .flow
                .values_at(&Layer::DistanceMetres, &self.points.cells())?;
        }
        let mut traces = Vec::new();
        for (index, (trace, point)) in self.traces.iter().zip(&self.points.placed).enumerate() {
            let is_gauge = point.entry.id.is_some();
            let next = self.next_name(index);
            let mut means = Vec::new();
            for (name, values) in &self.means {
                means.push((name.to_string(), values[index].map(M::from)));
            }
            traces.push(Trace {
                id: point.entry.id.clone(),
                from: trace.from,
                end: trace.end,
                last: trace.last,
                steps: trace.steps,
                upstream: trace.upstream,
                touches_edge: trace.touches_edge,
                upstream_km2: areas.get(index).copied().map(M::from),
                distance_m: distances.get(index).copied().map(M::from),
                snap_distance: point.moved.or(is_gauge.then_some(0.0)).map(M::from),
                next_gauge: is_gauge.then(|| next.clone()),
                means: (!means.is_empty()).then_some(Means(means)),
                next,
                was_snapped: point.moved.is_some(),
            });
        }
        Ok(traces)
    }
}
