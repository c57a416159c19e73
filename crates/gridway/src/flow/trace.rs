//! The path from each of some points, and the catchment above it.
//!
//! Nothing is walked cell by cell. Each figure is a sum or a path's value, read at the points, so a
//! thousand points take as many passes as two.

use super::arrow::NO_DATA;
use super::drainage::Drainage;
use super::forest::PathValue;
use super::summary::End;
use super::tile::Tile;
use super::{accumulation, points, watershed};
use crate::control::{note, option};
use crate::error::{Result, bail};
use crate::space::Pos;

/// The path from one point, and the catchment above it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// The point.
    pub from: Pos,
    /// How its path ends.
    pub end: End,
    /// The outlet, or the first loop cell reached.
    pub last: Pos,
    /// The moves to `last`.
    pub steps: u64,
    /// The cells that drain through the point, itself included.
    pub upstream: u64,
    /// Whether one of those is on the raster's border, so that the catchment may be cut off. A
    /// whole globe has no border at its sides.
    pub touches_edge: bool,
    /// The index of the next point downstream.
    pub next: Option<usize>,
}

pub(super) fn traces(drainage: &Drainage, points: &[Pos]) -> Result<Vec<Trace>> {
    if points.is_empty() {
        return Ok(Vec::new());
    }
    let counts = accumulation::count_layer(drainage, false);
    let upstream = points::values_at(drainage, &counts, points)?;
    // Under a memory limit there is room for the inflows of one layer at a time.
    drop(counts);
    if let Some(point) = upstream.iter().position(|&cells| cells == 0.0) {
        bail!(
            "the point {} has no data; {} moves a point to a stream nearby",
            points[point],
            option("snap"),
        );
    }
    let edge_cells = edge_cells_above(drainage, points)?;
    let walks = walks(drainage, points)?;
    let next = next_points(drainage, points)?;

    let mut traces = Vec::with_capacity(points.len());
    for (point, &from) in points.iter().enumerate() {
        let walk = walks[point];
        traces.push(Trace {
            from,
            end: walk.end(),
            last: drainage.shape().pos(walk.last_index()),
            steps: walk.steps,
            upstream: upstream[point] as u64,
            touches_edge: edge_cells[point] > 0,
            next: next[point],
        });
    }
    note_cut_catchments(&traces);
    Ok(traces)
}

fn note_cut_catchments(traces: &[Trace]) {
    let mut cut = traces.iter().filter(|trace| trace.touches_edge);
    let Some(first) = cut.next() else {
        return;
    };
    let others = match cut.count() {
        0 => String::new(),
        more => format!(", like {more} more,"),
    };
    note(format!(
        "the catchment of {}{others} reaches the raster's border and may be cut off",
        first.from
    ));
}

/// For each point, how many cells on the raster's border drain through it.
fn edge_cells_above(drainage: &Drainage, points: &[Pos]) -> Result<Vec<u64>> {
    let ones_on_edge = |tile: &Tile| {
        let mut ones = tile.filled(0u64);
        for cell in tile.border_cells() {
            if tile.arrows[cell] != NO_DATA && drainage.lattice.on_border(tile.pos(cell)) {
                ones[cell] = 1;
            }
        }
        ones
    };
    let inflows = drainage.inflows(|tile| Ok(ones_on_edge(tile)))?;
    let solve = |tile: &Tile| {
        let mut counts = ones_on_edge(tile);
        let inflows = drainage.graph.inflows_of(tile.index, &inflows);
        inflows.accumulate(tile, &mut counts, |count| count);
        Ok(counts)
    };
    points::pick(drainage, points, solve, |tile, counts, pos| {
        counts[tile.cell(pos)]
    })
}

/// For each point, the index of the next one downstream.
fn next_points(drainage: &Drainage, points: &[Pos]) -> Result<Vec<Option<usize>>> {
    if points.len() == 1 {
        return Ok(vec![None]);
    }
    let labels = watershed::labels(drainage, points)?;
    let solve = |tile: &Tile| Ok(labels(tile));
    points::pick(drainage, points, solve, |tile, labels, pos| {
        let label_below = labels[tile.next(tile.cell(pos))];
        let next = (label_below as usize).checked_sub(1)?;
        // A point on a loop may come round to itself.
        (points[next] != pos).then_some(next)
    })
}

/// A path as far as the first cell at which it stops: an outlet, or any cell of a loop.
#[derive(Clone, Copy, Default)]
struct Walk {
    steps: u64,
    /// That cell's row-major index above [`Walk::END_BITS`] bits of its [`End`]; 0 if the walk has
    /// not stopped. They share a word so that a walk takes no more memory than a sum.
    stop: u64,
}

impl Walk {
    const END_BITS: u32 = 3;
    const ONE_STEP: Self = Self { steps: 1, stop: 0 };

    fn stopped(index: usize, end: End) -> Self {
        Self {
            steps: 0,
            stop: ((index as u64) << Self::END_BITS) | end as u64,
        }
    }

    fn last_index(self) -> usize {
        (self.stop >> Self::END_BITS) as usize
    }

    fn end(self) -> End {
        let number = self.stop % (1 << Self::END_BITS);
        End::ALL[number as usize - 1]
    }
}

impl PathValue for Walk {
    fn then(self, rest: Self) -> Self {
        if self.stop == 0 {
            Self {
                steps: self.steps + rest.steps,
                stop: rest.stop,
            }
        } else {
            self
        }
    }
}

fn walks(drainage: &Drainage, points: &[Pos]) -> Result<Vec<Walk>> {
    let walks = drainage.path_values(|tile| own_walks(drainage, tile))?;
    let solve = |tile: &Tile| Ok(walks(tile));
    points::pick(drainage, points, solve, |tile, walks, pos| {
        walks[tile.cell(pos)]
    })
}

/// What each cell of a tile adds to a walk: one step, or a stop.
fn own_walks(drainage: &Drainage, tile: &Tile) -> Vec<Walk> {
    let mut walks = tile.filled(Walk::default());
    for (walk, &arrow) in walks.iter_mut().zip(&tile.arrows) {
        if arrow < NO_DATA {
            *walk = Walk::ONE_STEP;
        }
    }
    let stopped = |cell: usize, end| Walk::stopped(drainage.shape().index(tile.pos(cell)), end);
    for cell in drainage.outlets(tile) {
        // An outlet that the tile cannot tell by itself points into another tile's no data.
        walks[cell] = stopped(cell, tile.end_at(cell).unwrap_or(End::NoData));
    }
    let on_own_loops = tile.forest.loops().flatten().map(|&cell| cell as usize);
    for cell in on_own_loops.chain(drainage.shared_loop_cells(tile)) {
        walks[cell] = stopped(cell, End::Loop);
    }
    walks
}
