//! Building every region's tables, from the leaves up.

use super::graph::{Graph, Move};
use super::keys::NO_WAY;
use super::matrix::Matrix;
use super::merge::{self, Tables};
use super::partition::{NodeKind, Partition};
use super::region::{Cut, Region};
use crate::control;
use crate::error::Result;
use fearless_simd::{Level, dispatch};

/// The tables by node. The nodes of one depth do not depend on one another, so threads share them.
pub(super) fn build(graph: Graph, partition: &Partition, level: Level) -> Result<Vec<Tables>> {
    let nodes = &partition.nodes;
    let mut by_depth: Vec<Vec<usize>> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        if node.depth == by_depth.len() {
            by_depth.push(Vec::new());
        }
        by_depth[node.depth].push(index);
    }

    let mut tables: Vec<Tables> = nodes.iter().map(|_| Tables::default()).collect();
    // The through matrices of the depth below, by node. Nothing needs them after their parents.
    let mut below = vec![Matrix::default(); nodes.len()];
    for indices in by_depth.iter().rev() {
        let work = |_: &mut (), item: usize| {
            Ok(match &nodes[indices[item]].kind {
                NodeKind::Leaf(leaf) => (
                    Tables::default(),
                    through_leaf(graph, partition, leaf, level),
                ),
                NodeKind::Split { cut, halves } => {
                    let halves = halves.map(|half| &below[half as usize]);
                    merge_halves(cut, halves, true, level)
                }
            })
        };
        let mut finished = vec![Matrix::default(); nodes.len()];
        control::in_order("preparing", indices.len(), work, |item, (own, through)| {
            tables[indices[item]] = own;
            finished[indices[item]] = through;
            Ok(())
        })?;
        below = finished;
    }
    Ok(tables)
}

/// A region's tables and its through matrix. The inward table serves only queries.
fn merge_halves(
    cut: &Cut,
    halves: [&Matrix; 2],
    for_queries: bool,
    level: Level,
) -> (Tables, Matrix) {
    dispatch!(level, _ => {
        let across = merge::across(cut, halves);
        let outward = merge::outward(cut, halves, &across);
        let through = merge::through(cut, halves, &outward);
        let mut inward = Matrix::default();
        if for_queries {
            inward = merge::inward(cut, halves, &across);
        }
        (Tables { across, outward, inward }, through)
    })
}

fn through_leaf(graph: Graph, partition: &Partition, leaf: &Region, level: Level) -> Matrix {
    let leaf_of = |cell| partition.homes[graph.cell(cell)].leaf;
    let mut region = leaf.clone();
    for &cell in &leaf.cells {
        for heading in graph.exits[graph.cell(cell)].iter() {
            let step = Move::new(cell.pos(), heading);
            if leaf_of(step.to) == leaf_of(cell) {
                region.inner.push(step);
            }
        }
    }
    through_region(graph, region, level)
}

/// Merges a small region up from its single cells, and keeps no tables on the way.
fn through_region(graph: Graph, region: Region, level: Level) -> Matrix {
    if region.entering.is_empty() || region.leaving.is_empty() {
        return Matrix::new(region.entering.len(), region.leaving.len());
    }
    if region.cells.len() == 1 {
        return through_cell(graph, &region);
    }
    let line = region.middle_line();
    let (cut, halves) = region.divide(|cell| line.half_of(cell));
    let [first, second] = halves.map(|half| through_region(graph, half, level));
    merge_halves(&cut, [&first, &second], false, level).1
}

fn through_cell(graph: Graph, region: &Region) -> Matrix {
    let cell = graph.cell(region.cells[0]);
    let mut through = Matrix::new(region.entering.len(), region.leaving.len());
    for (col, leaving) in region.leaving.iter().enumerate() {
        let step = graph.step(cell, graph.cell(leaving.to), leaving.heading);
        for (row, entering) in region.entering.iter().enumerate() {
            let turn = graph.turn(cell, Some(entering.heading), Some(leaving.heading));
            through.row_mut(row)[col] = (turn + step).min(NO_WAY);
        }
    }
    through
}
