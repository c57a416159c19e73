//! Points and gauges: reading, snapping and tracing them.

use super::report::Trace;
use crate::control::{note, option};
use crate::error::{Result, bail, quoted};
use crate::flow::{Accumulation, Flow, Layer};
use crate::formats;
use crate::geo::{Coordinates, Distance, Ground};
use crate::jobs::frame::Frame;
use crate::jobs::input::Inputs;
use crate::jobs::words::rounded;
use crate::space::Pos;
use std::fmt::Display;
use std::path::PathBuf;

/// A catchment that differs from the stated area by more than this share is probably another's.
const MOST_AREA_ERROR: f64 = 0.2;

/// The points to trace.
#[derive(Debug)]
pub struct PointOptions {
    pub at: Option<Vec<Coordinates>>,
    /// The points of `at` are `LON,LAT` on WGS 84.
    pub lonlat: bool,
    /// A file of gauges, which come after the points of `at`.
    pub points: Option<PathBuf>,
    /// How far each point may move to reach its stream.
    pub snap: Option<Distance>,
}

impl PointOptions {
    pub(super) fn are_given(&self) -> bool {
        self.at.is_some() || self.points.is_some()
    }

    /// Fails unless points are given, which `purpose` needs.
    pub fn require_for(&self, purpose: impl Display) -> Result<()> {
        if !self.are_given() {
            bail!("{purpose} needs {} or {}", option("at"), option("points"));
        }
        Ok(())
    }

    pub(super) fn read(&self, frame: Frame, inputs: &mut Inputs) -> Result<Points> {
        let mut points = Vec::new();
        for pos in frame.cells(self.at.as_deref().unwrap_or_default(), self.lonlat)? {
            points.push(Point {
                id: None,
                pos,
                area_km2: None,
                moved: None,
            });
        }
        if let Some(path) = &self.points {
            for gauge in formats::read_gauges(inputs.file(path)?, frame.shape, frame.georef)? {
                points.push(Point {
                    id: Some(gauge.id),
                    pos: gauge.pos,
                    area_km2: gauge.area_km2,
                    moved: None,
                });
            }
        }
        Ok(Points {
            points,
            radius: self.snap,
        })
    }
}

struct Point {
    /// A gauge has one.
    id: Option<String>,
    pos: Pos,
    /// The stated area of its catchment.
    area_km2: Option<f64>,
    /// How far it moved, once it is snapped.
    moved: Option<f64>,
}

impl Point {
    fn name(&self) -> String {
        self.id.clone().unwrap_or_else(|| self.pos.to_string())
    }
}

/// Points that have been read.
pub(super) struct Points {
    points: Vec<Point>,
    radius: Option<Distance>,
}

impl Points {
    pub fn cells(&self) -> Vec<Pos> {
        self.points.iter().map(|point| point.pos).collect()
    }

    /// Moves each point to its stream, if a radius was given. A note names each gauge whose
    /// catchment is then far from its stated area.
    pub fn snap(&mut self, flow: &Flow) -> Result<()> {
        if let Some(radius) = self.radius {
            self.move_within(radius, flow)?;
        }
        self.note_misfits(flow)
    }

    fn note_misfits(&self, flow: &Flow) -> Result<()> {
        const MOST_NAMED: usize = 10;
        let has_areas = self.points.iter().any(|point| point.area_km2.is_some());
        if !has_areas || Ground::for_areas(flow.georef(), flow.shape(), "an area").is_err() {
            return Ok(());
        }
        let layer = Layer::Accumulation(Accumulation::new().metric(true));
        let areas = flow.values_at(&layer, &self.cells())?;
        let mut misfits = 0;
        for (point, found) in self.points.iter().zip(areas) {
            if let Some(stated) = point.area_km2
                && (found - stated).abs() > MOST_AREA_ERROR * stated
            {
                misfits += 1;
                if misfits <= MOST_NAMED {
                    note(format!(
                        "gauge {} states {} km², but its cell drains {} km²; \
                         check its place and {}",
                        quoted(&point.name()),
                        rounded(stated),
                        rounded(found),
                        option("snap")
                    ));
                }
            }
        }
        if misfits > MOST_NAMED {
            let percent = 100.0 * MOST_AREA_ERROR;
            note(format!(
                "in all, {misfits} gauges are over {percent}% from their stated areas"
            ));
        }
        Ok(())
    }

    fn move_within(&mut self, radius: Distance, flow: &Flow) -> Result<()> {
        let stated: Vec<_> = self
            .points
            .iter()
            .map(|point| (point.pos, point.area_km2))
            .collect();
        for (point, snapped) in self.points.iter_mut().zip(flow.snap(&stated, radius)?) {
            point.pos = snapped.pos;
            point.moved = Some(snapped.distance);
        }
        Ok(())
    }

    /// Follows each point; with `metric`, also in km² and metres.
    pub fn trace<M: From<f64>>(&self, flow: &Flow, metric: bool) -> Result<Vec<Trace<M>>> {
        let cells = self.cells();
        let mut areas = Vec::new();
        let mut distances = Vec::new();
        if metric && !cells.is_empty() {
            let area = Layer::Accumulation(Accumulation::new().metric(true));
            areas = flow.values_at(&area, &cells)?;
            distances = flow.values_at(&Layer::DistanceMetres, &cells)?;
        }
        let mut traces = Vec::new();
        for (index, trace) in flow.traces(&cells)?.into_iter().enumerate() {
            let point = &self.points[index];
            let is_gauge = point.id.is_some();
            let next = trace.next.map(|next| self.points[next].name());
            traces.push(Trace {
                id: point.id.clone(),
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
                next,
                was_snapped: point.moved.is_some(),
            });
        }
        Ok(traces)
    }
}
