//! The points and gauges of `gridway flow`.

use crate::console::{counted, rounded};
use crate::failure::Outcome;
use crate::json::{self, Number};
use crate::options::Common;
use gridway::formats::{self, Input};
use gridway::{Accumulation, Coordinates, Distance, End, Flow, Layer, Pos, Trace};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Points", group = clap::ArgGroup::new("some_points").args(["at", "points"]).multiple(true))]
pub struct Points {
    /// Trace this point downstream and measure its catchment; repeatable
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    at: Vec<Coordinates>,
    /// The same for a CSV of gauges: id, then row,col or x,y or lon,lat, and optionally area_km2
    #[arg(long, value_name = "FILE")]
    pub points: Option<PathBuf>,
    /// Move each point within R (cells, or 500m) to the best match of its area, else to the largest accumulation
    #[arg(
        long,
        value_name = "R",
        requires = "some_points",
        allow_hyphen_values = true
    )]
    snap: Option<Distance>,
}

/// A point as it was given.
pub struct Given {
    id: Option<String>,
    pos: Pos,
    area_km2: Option<f64>,
}

pub struct Traced {
    pub trace: Trace,
    id: Option<String>,
    /// The id of the next gauge downstream.
    next: Option<String>,
    snapped: Option<f64>,
    upstream_km2: Option<f64>,
    distance_m: Option<f64>,
}

impl Points {
    pub fn are_given(&self) -> bool {
        !self.at.is_empty() || self.points.is_some()
    }

    pub fn read(&self, input: &Input, common: &Common) -> Outcome<Vec<Given>> {
        let (shape, georef) = (input.shape(), input.georef());
        let plain = common
            .positions(&self.at, shape, georef)?
            .into_iter()
            .map(|pos| Given {
                id: None,
                pos,
                area_km2: None,
            });
        let gauges = self
            .points
            .as_ref()
            .map(|path| formats::read_gauges(path, shape, georef))
            .transpose()?;
        let gauges = gauges.into_iter().flatten().map(|gauge| Given {
            id: Some(gauge.id),
            pos: gauge.pos,
            area_km2: gauge.area_km2,
        });
        Ok(plain.chain(gauges).collect())
    }

    pub fn trace(&self, flow: &Flow, given: Vec<Given>, metric: bool) -> Outcome<Vec<Traced>> {
        let stated: Vec<_> = given
            .iter()
            .map(|point| (point.pos, point.area_km2))
            .collect();
        let snapped = self
            .snap
            .map(|radius| flow.snap(&stated, radius))
            .transpose()?;
        let place = |index: usize| {
            snapped
                .as_ref()
                .map_or(given[index].pos, |snapped| snapped[index].pos)
        };
        let points: Vec<_> = (0..given.len()).map(place).collect();
        let measure = |layer| {
            (metric && !points.is_empty())
                .then(|| flow.values_at(&layer, &points))
                .transpose()
        };
        let (areas, distances) = (
            measure(Layer::Accumulation(Accumulation::new().metric(true)))?,
            measure(Layer::DistanceMetres)?,
        );
        let traced = |(index, trace): (usize, Trace)| Traced {
            id: given[index].id.clone(),
            next: trace.next.map(|next| {
                given[next]
                    .id
                    .clone()
                    .unwrap_or_else(|| points[next].to_string())
            }),
            snapped: snapped
                .as_ref()
                .map(|snapped| rounded(snapped[index].distance)),
            upstream_km2: areas.as_ref().map(|areas| rounded(areas[index])),
            distance_m: distances
                .as_ref()
                .map(|distances| rounded(distances[index])),
            trace,
        };
        Ok(flow
            .traces(&points)?
            .into_iter()
            .enumerate()
            .map(traced)
            .collect())
    }
}

impl Traced {
    pub fn json(&self) -> Value {
        let (trace, is_gauge) = (&self.trace, self.id.is_some());
        let number = |value: Option<f64>| value.map(|value| json!(Number(value)));
        json::object([
            ("id", self.id.as_deref().map(Value::from)),
            ("from", Some(json!(json::cell(trace.from)))),
            ("end", Some(trace.end.to_string().into())),
            ("last", Some(json!(json::cell(trace.last)))),
            ("steps", Some(trace.steps.into())),
            ("upstream", Some(trace.upstream.into())),
            ("touches_edge", Some(trace.touches_edge.into())),
            ("upstream_km2", number(self.upstream_km2)),
            ("distance_m", number(self.distance_m)),
            (
                "snap_distance",
                number(self.snapped.or(is_gauge.then_some(0.0))),
            ),
            ("next_gauge", is_gauge.then(|| json!(self.next))),
        ])
    }
}

impl std::fmt::Display for Traced {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Trace {
            from,
            end,
            last,
            steps,
            upstream,
            touches_edge,
            ..
        } = self.trace;
        self.id
            .iter()
            .try_for_each(|id| write!(f, "{} at ", id.escape_debug()))?;
        write!(f, "{from}")?;
        self.snapped
            .iter()
            .try_for_each(|distance| write!(f, " (moved {distance:.1})"))?;
        write!(f, ": {} upstream", counted(upstream, "cell"))?;
        self.upstream_km2
            .iter()
            .try_for_each(|area| write!(f, " ({area:.2} km²)"))?;
        let place = match end {
            End::Edge => "the edge",
            End::Pit => "a pit",
            End::Loop => "a loop",
            _ => "no data",
        };
        let warning = if touches_edge {
            ", perhaps cut off by the border"
        } else {
            ""
        };
        write!(
            f,
            "{warning}; {} to {place} at {last}",
            counted(steps, "step")
        )?;
        self.next
            .iter()
            .try_for_each(|next| write!(f, "; next is {}", next.escape_debug()))
    }
}
