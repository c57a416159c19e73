//! What the tables of a partition take, in memory and in rough nanoseconds.
//!
//! The times only decide when to build, and never come from a clock, so that the same calls always
//! prepare the same.

use super::graph::Move;
use super::partition::{Node, NodeKind, Partition};
use super::table::{Strip, strips_of};
use super::vector::LANES;

/// For each cell of a leaf, in a search from one of the moves into it.
const LEAF_CELL_TIME: f64 = 50.0;
/// For an addition and a comparison while building.
const BUILD_OPERATION_TIME: f64 = 0.2;
/// A query reads its tables from memory, not from the cache.
const QUERY_OPERATION_TIME: f64 = 0.4;
/// For a query's two leaves and its route.
pub(super) const LEAST_QUERY_TIME: f64 = 15_000.0;
/// For a region's lists and its turn among the threads.
const REPAIR_REGION_TIME: f64 = 20_000.0;
/// For each move into a region that is not damaged, to search the leaf that it enters.
const REPAIR_MOVE_TIME: f64 = 2_000.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Estimate {
    pub strips: usize,
    /// Of the tables and the partition.
    pub bytes: f64,
    pub build_time: f64,
    /// For a query between cells drawn at random.
    pub query_time: f64,
}

impl NodeKind {
    fn build_time(&self) -> f64 {
        let (entering, leaving) = self.boundary();
        match self {
            Self::Leaf(region) => (entering * region.cells.len()) as f64 * LEAF_CELL_TIME,
            Self::Split { cut, .. } => {
                let across = cut.moves.len() as f64;
                let (entering, leaving) = (entering as f64, leaving as f64);
                let each =
                    across * across + (across * (entering + leaving) + entering * leaving) / 2.0;
                across * each * BUILD_OPERATION_TIME
            }
        }
    }

    /// A repair also needs the through matrix of the half that is not damaged.
    pub fn repair_time(&self) -> f64 {
        let Self::Split { cut, .. } = self else {
            return REPAIR_REGION_TIME + self.build_time();
        };
        let into_half = (cut.entering_count() + cut.moves.len()) as f64 / 2.0;
        REPAIR_REGION_TIME + 1.5 * self.build_time() + into_half * REPAIR_MOVE_TIME
    }
}

impl Estimate {
    pub fn of(partition: &Partition) -> Self {
        let mut estimate = Self::default();
        let mut keys_read = 0.0;
        // Halves come after their region, so each one's cells are known when its region needs them.
        let mut cells = vec![0.0; partition.nodes.len()];
        for (index, node) in partition.nodes.iter().enumerate().rev() {
            estimate.bytes += 2.0 * size_of::<Node>() as f64;
            estimate.build_time += node.kind.build_time();
            match &node.kind {
                NodeKind::Leaf(region) => {
                    cells[index] = region.cells.len() as f64;
                    let moves = region.entering.len() + region.leaving.len();
                    estimate.bytes += (moves * size_of::<Move>()) as f64;
                }
                NodeKind::Split { cut, halves } => {
                    cells[index] = cells[halves[0] as usize] + cells[halves[1] as usize];
                    let strips = strips_of(cut);
                    estimate.strips += strips;
                    keys_read += cells[index] * (strips * LANES) as f64 / 2.0;
                }
            }
        }
        estimate.bytes += estimate.strips as f64 * size_of::<Strip>() as f64;
        estimate.bytes += size_of_val(&partition.homes[..]) as f64;
        estimate.query_time =
            LEAST_QUERY_TIME + keys_read / cells[0].max(1.0) * QUERY_OPERATION_TIME;
        estimate
    }
}
