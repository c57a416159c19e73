//! What `flow` answers.

use crate::flow::{Encoding, End, Flow};
use crate::jobs::json::{self, Cells, Measure};
use crate::space::Pos;
use serde::{Serialize, Serializer};

/// The report of a whole run.
#[derive(Debug, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub summary: Summary,
    /// Present when points were given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traces: Option<Vec<Trace<Measure>>>,
    /// Present when bad points were to be skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Vec<Skipped>>,
    /// Present when the loops were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loop_cells: Option<Vec<Cells>>,
}

/// The raster, and where its paths end.
#[derive(Debug, Serialize)]
pub struct Summary {
    pub rows: usize,
    pub cols: usize,
    #[serde(serialize_with = "json::as_text")]
    pub encoding: Encoding,
    /// The cells with data.
    pub cells: u64,
    pub ends: Ends,
    pub outlets: u64,
    pub loops: u64,
    pub largest_basin: u64,
    #[serde(skip)]
    pub first_loop: Option<Pos>,
}

/// The cells whose paths end in each way.
#[derive(Debug, Serialize)]
pub struct Ends {
    pub edge: u64,
    pub pit: u64,
    pub nodata: u64,
    #[serde(rename = "loop")]
    pub in_loop: u64,
}

impl Summary {
    pub(super) fn of(flow: &Flow) -> Self {
        let summary = flow.summary();
        Self {
            rows: flow.shape().rows,
            cols: flow.shape().cols,
            encoding: flow.encoding(),
            cells: summary.cells,
            ends: Ends {
                edge: summary.ending(End::Edge),
                pit: summary.ending(End::Pit),
                nodata: summary.ending(End::NoData),
                in_loop: summary.ending(End::Loop),
            },
            outlets: summary.outlets,
            loops: summary.loops,
            largest_basin: summary.largest_basin,
            first_loop: summary.first_loop,
        }
    }
}

/// The path from one point and the catchment above it, as in [`crate::flow::Trace`].
///
/// Lengths and areas are of type `M`: a [`Measure`] for JSON, or `f64` to keep every digit.
#[derive(Debug, Serialize)]
pub struct Trace<M> {
    /// Present for a gauge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(serialize_with = "json::as_pair")]
    pub from: Pos,
    #[serde(serialize_with = "json::as_text")]
    pub end: End,
    #[serde(serialize_with = "json::as_pair")]
    pub last: Pos,
    pub steps: u64,
    pub upstream: u64,
    pub touches_edge: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upstream_km2: Option<M>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_m: Option<M>,
    /// Present for a gauge, and for any point that was snapped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snap_distance: Option<M>,
    /// Present for a gauge, and then null if no point lies downstream.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_gauge: Option<Option<String>>,
    /// Present when means were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub means: Option<Means<M>>,
    /// The name of the next point downstream, for any point.
    #[serde(skip)]
    pub next: Option<String>,
    #[serde(skip)]
    pub was_snapped: bool,
}

/// Each raster's name with its mean, if it has a value in the catchment. It is written as a map.
#[derive(Debug)]
pub struct Means<M>(pub Vec<(String, Option<M>)>);

impl<M: Serialize> Serialize for Means<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, mean)| (name, mean)))
    }
}

/// A point that has no trace.
#[derive(Debug, Serialize)]
pub struct Skipped {
    /// A gauge's id, or another point's position as it was given.
    pub id: String,
    /// `no_position`, `off_raster` or `no_data`.
    pub status: &'static str,
}
