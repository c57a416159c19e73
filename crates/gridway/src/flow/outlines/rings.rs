//! Joining a region's sides into valid polygons.
//!
//! **Idea.** A *walk* follows the sides with the region on its right. At a *pinch*, where two of
//! the region's cells touch only by their corners, it turns right and so keeps to its own cell. It
//! therefore goes round one set of cells that are joined by their edges, which is one polygon. When
//! a walk comes to a pinch for the second time, what it went round in between is cut off as a hole.
//!
//! **Invariant.** No ring passes a corner twice, and rings meet at single corners only.
//!
//! **Why it is exact.** Walks begin at their first corner in row-major order, and in that order.
//! One that sets out to the east is the outside of a new polygon. One that sets out to the south is
//! round holes, with the region on its west. The nearest side further west bounds the same run of
//! cells, so it is of the same polygon, and an earlier walk has taken it.

use super::sides::{Corner, Side};
use crate::space::Pos;

/// Cells that are joined by their edges. Those that touch only at a corner are in different
/// polygons, so that each is valid as GIS tools define it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Polygon {
    /// The outside, clockwise with row 0 at the top, and then each hole, the other way round. A
    /// ring lists each of its corners once. Cell 0,0 lies between the corners 0,0 and 1,1.
    pub rings: Vec<Vec<Pos>>,
}

/// Marks a side that no walk has taken, or a pinch that is not in the ring at work.
const NONE: usize = usize::MAX;

/// The polygons within these sides, in row-major order of their first corners.
pub(super) fn polygons(mut sides: Vec<Side>) -> Vec<Polygon> {
    sides.sort_unstable_by_key(|side| key(side.start));
    let mut joiner = Joiner {
        next: successors(&sides),
        owners: vec![NONE; sides.len()],
        places: vec![NONE; sides.len()],
        western: Vec::new(),
        sides: &sides,
    };
    let mut polygons = Vec::new();
    for (first, side) in sides.iter().enumerate() {
        if joiner.owners[first] != NONE {
            continue;
        }
        if heading(side) == EAST {
            let rings = joiner.walk(first, polygons.len());
            polygons.push(Polygon { rings });
        } else {
            let owner = joiner.polygon_west_of(side.start);
            polygons[owner].rings.extend(joiner.walk(first, owner));
        }
    }
    polygons
}

/// Row-major order in one number, which sorts faster than two.
fn key(corner: Corner) -> u64 {
    (u64::from(corner.row) << 32) | u64::from(corner.col)
}

const EAST: u8 = 0;
const SOUTH: u8 = 1;
const WEST: u8 = 2;
const NORTH: u8 = 3;

fn heading(Side { start, end, .. }: &Side) -> u8 {
    if end.col > start.col {
        EAST
    } else if end.row > start.row {
        SOUTH
    } else if end.col < start.col {
        WEST
    } else {
        NORTH
    }
}

/// The side that follows each. As many end at a corner as start there, so in the order of their
/// ends they pair off with the sides in the order of their starts.
fn successors(sides: &[Side]) -> Vec<usize> {
    let mut by_end: Vec<_> = sides.iter().map(|side| key(side.end)).zip(0..).collect();
    // They are nearly in order already, which the stable sort makes use of.
    by_end.sort_by_key(|&(end, _): &(u64, usize)| end);
    let mut next = vec![0; sides.len()];
    for (mut leaving, &(_, arriving)) in by_end.iter().enumerate() {
        if let Some(pinch) = pinch_at(sides, leaving) {
            let turns_right = heading(&sides[pinch]) == (heading(&sides[arriving]) + 1) % 4;
            leaving = if turns_right { pinch } else { pinch + 1 };
        }
        next[arriving] = leaving;
    }
    next
}

/// If a side starts at a pinch, the first of the two that do.
fn pinch_at(sides: &[Side], side: usize) -> Option<usize> {
    let start = sides[side].start;
    if side > 0 && sides[side - 1].start == start {
        return Some(side - 1);
    }
    let has_twin = sides.get(side + 1).is_some_and(|next| next.start == start);
    has_twin.then_some(side)
}

struct Joiner<'a> {
    /// In the order of their starts.
    sides: &'a [Side],
    next: Vec<usize>,
    /// Each side's polygon.
    owners: Vec<usize>,
    /// For the first side of a pinch, the place of its corner in the ring that last passed it.
    places: Vec<usize>,
    /// Each cell with a side along its west, and that side, in order. The first hole makes it.
    western: Vec<(Corner, usize)>,
}

impl Joiner<'_> {
    /// The rings of one walk, that with its first corner first.
    fn walk(&mut self, first: usize, polygon: usize) -> Vec<Vec<Pos>> {
        let mut rings = vec![Vec::new()];
        let mut ring = Vec::new();
        let mut last_heading = None;
        let mut side = first;
        while self.owners[side] == NONE {
            self.owners[side] = polygon;
            let start = self.sides[side].start;
            let corner = Pos::new(start.row as usize, start.col as usize);
            if let Some(pinch) = pinch_at(self.sides, side) {
                let place = self.places[pinch];
                if ring.get(place) == Some(&corner) {
                    rings.push(ring.split_off(place));
                }
                self.places[pinch] = ring.len();
            }
            let heading = Some(heading(&self.sides[side]));
            if heading != last_heading {
                ring.push(corner);
            }
            last_heading = heading;
            side = self.next[side];
        }
        rings[0] = ring;
        rings
    }

    /// The polygon of the cell just west of the one with this corner.
    fn polygon_west_of(&mut self, corner: Corner) -> usize {
        if self.western.is_empty() {
            for (index, side) in self.sides.iter().enumerate() {
                let col = side.start.col;
                // Only a side that runs north has any such rows.
                for row in side.end.row..side.start.row {
                    self.western.push((Corner { row, col }, index));
                }
            }
            self.western.sort_unstable();
        }
        let before = self.western.partition_point(|&(cell, _)| cell < corner);
        let (_, side) = self.western[before - 1];
        self.owners[side]
    }
}
