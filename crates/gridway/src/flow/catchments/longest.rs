//! The longest flow path into each point.
//!
//! **Idea.** The length from each cell to the first point below it travels upstream with that
//! point's label. The farthest cell of each zone is kept, and handed down from point to point.
//!
//! **Why it is exact.** A path into a point starts in its own zone, or passes the point just above
//! it, and is then longest if its part above that point is. Lengths are [`Sum`]s, so the same moves
//! in any order tie, and a tie goes to the first cell in row-major order whatever the tiles.

use super::nest::Nest;
use crate::error::Result;
use crate::flow::drainage::Drainage;
use crate::flow::forest::PathValue;
use crate::flow::sum::Sum;
use crate::flow::tile::Tile;
use crate::flow::{distance, points};
use crate::geo::Ground;
use crate::space::{Heading, Pos};
use rustc_hash::FxHashMap;

/// The longest flow path into a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LongestPath {
    /// Its first cell; of several as far away, the first in row-major order.
    pub from: Pos,
    /// Its length from centre to centre. `None` if the cells have no known size, and were taken as
    /// squares.
    pub length_m: Option<f64>,
}

/// A path as far as its first point.
#[derive(Clone, Copy, Default)]
struct Approach {
    /// That point's number from 1, or 0 if the path has met none.
    label: u32,
    length: Sum,
}

impl PathValue for Approach {
    fn then(self, rest: Self) -> Self {
        if self.label != 0 {
            return self;
        }
        Self {
            label: rest.label,
            length: self.length + rest.length,
        }
    }
}

/// The way from a point to the next one below it.
struct Departure {
    point: usize,
    labels: Option<[u32; 2]>,
    length: Sum,
}

/// The farthest cell so far.
#[derive(Clone, Copy)]
struct Farthest {
    from: Pos,
    length: Sum,
}

impl Farthest {
    fn keep_farther(&mut self, other: Self) {
        let own = self.length.value();
        let theirs = other.length.value();
        if theirs > own || (theirs == own && other.from < self.from) {
            *self = other;
        }
    }

    fn extended(self, more: Sum) -> Self {
        Self {
            from: self.from,
            length: self.length + more,
        }
    }
}

pub(in crate::flow) fn longest_paths(
    drainage: &Drainage,
    points: &[Pos],
) -> Result<Vec<LongestPath>> {
    let ground = drainage.ground("a length").ok();
    let by_tile = points::by_tile(drainage, points)?;
    let moves = |tile: &Tile| distance::moves(tile, |row| lengths_in_row(ground.as_ref(), row));
    let approaches = drainage.path_values(|tile| {
        let unlabelled = |length| Approach { label: 0, length };
        let mut own: Vec<_> = moves(tile).into_iter().map(unlabelled).collect();
        // Backwards, so that of several points on one cell the first counts.
        for &point in by_tile.get(&tile.index).into_iter().flatten().rev() {
            own[tile.cell(points[point])] = Approach {
                label: point as u32 + 1,
                length: Sum::default(),
            };
        }
        own
    })?;

    let search = |tile: &Tile| {
        let approaches = approaches(tile);
        let mut departures = Vec::new();
        for &point in by_tile.get(&tile.index).into_iter().flatten() {
            let pos = points[point];
            let cell = tile.cell(pos);
            let lengths = lengths_in_row(ground.as_ref(), pos.row);
            let own = lengths.get(usize::from(tile.arrows[cell])).copied();
            departures.push(Departure {
                point,
                labels: Nest::labels_at(tile, pos, |cell| approaches[cell].label),
                length: Sum::of(own.unwrap_or(0.0)) + approaches[tile.next(cell)].length,
            });
        }
        Ok((farthest_in(tile, &approaches), departures))
    };
    let length = Sum::default();
    let mut farthest: Vec<_> = points
        .iter()
        .map(|&from| Farthest { from, length })
        .collect();
    let mut labels = vec![None; points.len()];
    let mut to_next_point = vec![length; points.len()];
    drainage
        .pass("measuring paths")
        .run(search, |(found, departures)| {
            for (point, candidate) in found {
                farthest[point].keep_farther(candidate);
            }
            for departure in departures {
                labels[departure.point] = departure.labels;
                to_next_point[departure.point] = departure.length;
            }
            Ok(())
        })?;
    let nest = Nest::of_labels(points, labels)?;
    hand_down(&nest, &to_next_point, &mut farthest);

    let path = |&first: &usize| LongestPath {
        from: farthest[first].from,
        length_m: ground.as_ref().map(|_| farthest[first].length.value()),
    };
    Ok(nest.first.iter().map(path).collect())
}

fn lengths_in_row(ground: Option<&Ground>, row: usize) -> [f64; 8] {
    Heading::ALL.map(|heading| match ground {
        Some(ground) => ground.metres(row, heading.delta()),
        None if heading.is_diagonal() => std::f64::consts::SQRT_2,
        None => 1.0,
    })
}

/// The farthest cell of each point's zone, as far as that lies in the tile.
fn farthest_in(tile: &Tile, approaches: &[Approach]) -> FxHashMap<usize, Farthest> {
    let mut found = FxHashMap::<usize, Farthest>::default();
    for (row, cells) in tile.rows() {
        let mut first_col = tile.window.corner.col;
        for run in approaches[cells].chunk_by(|a, b| a.label == b.label) {
            if let Some(point) = (run[0].label as usize).checked_sub(1) {
                let candidate = |offset: usize| Farthest {
                    from: Pos::new(row, first_col + offset),
                    length: run[offset].length,
                };
                let best = found.entry(point).or_insert(candidate(0));
                for offset in 0..run.len() {
                    best.keep_farther(candidate(offset));
                }
            }
            first_col += run.len();
        }
    }
    found
}

/// Turns the farthest cell of each zone into that of each catchment.
fn hand_down(nest: &Nest, to_next_point: &[Sum], farthest: &mut [Farthest]) {
    for &point in &nest.trees {
        if let Some(next) = nest.below[point] {
            let candidate = farthest[point].extended(to_next_point[point]);
            farthest[next].keep_farther(candidate);
        }
    }
    // On a loop, each point's own farthest cell goes round to all the others, and no further.
    for members in &nest.loops {
        let own: Vec<_> = members.iter().map(|&point| farthest[point]).collect();
        for (start, mut candidate) in own.into_iter().enumerate() {
            for step in start..start + members.len() - 1 {
                candidate = candidate.extended(to_next_point[members[step % members.len()]]);
                farthest[members[(step + 1) % members.len()]].keep_farther(candidate);
            }
        }
    }
}
