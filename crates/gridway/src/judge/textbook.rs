//! The two problems with numbers as a solver's own program would work them, with full tables.

use super::problem::{CORNER, MODULUS, STEP};
use crate::grid::kind;
use crate::space::{Heading, Pos, Shape};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Pedestrian Paradise: the routes that arrive at each cell, modulo [`MODULUS`].
pub(super) struct RouteCounts {
    pub from_left: Vec<u64>,
    pub from_above: Vec<u64>,
}

impl RouteCounts {
    pub fn new(shape: Shape, kinds: &[u8]) -> Self {
        let mut from_left = vec![0; kinds.len()];
        let mut from_above = vec![0; kinds.len()];
        // The routes that leave a cell one way, given those that arrive that way and the other.
        let leaving = |cell: usize, straight: &[u64], turning: &[u64]| match kinds[cell] {
            kind::WALL => 0,
            _ if cell == 0 => 1,
            kind::NO_TURN => straight[cell],
            _ => (straight[cell] + turning[cell]) % MODULUS,
        };
        for (cell, pos) in shape.positions().enumerate() {
            if kinds[cell] == kind::WALL {
                continue;
            }
            if pos.col > 0 {
                from_left[cell] = leaving(cell - 1, &from_left, &from_above);
            }
            if pos.row > 0 {
                from_above[cell] = leaving(cell - shape.cols, &from_above, &from_left);
            }
        }
        Self {
            from_left,
            from_above,
        }
    }
}

/// A way to reach a cell of a [`Track`]. Arrivals sort by cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    pub cost: u32,
    pub pos: Pos,
    /// `None` before the first move.
    pub heading: Option<Heading>,
}

impl Arrival {
    pub const START: Self = Self {
        cost: 0,
        pos: Pos::new(0, 0),
        heading: None,
    };
}

/// What a change of heading adds to a step. Turning back is two corners.
pub(super) fn corner_cost(before: Heading, after: Heading) -> u32 {
    before.angle_to(after) as u32 / 2 * CORNER
}

/// The board of Racetrack Construction.
#[derive(Clone, Copy)]
pub(super) struct Track<'a> {
    pub shape: Shape,
    kinds: &'a [u8],
}

impl<'a> Track<'a> {
    pub fn new(shape: Shape, kinds: &'a [u8]) -> Self {
        Self { shape, kinds }
    }

    /// The arrival one move on, unless a wall or the edge is in the way.
    pub fn advance(self, from: Arrival, heading: Heading) -> Option<Arrival> {
        let pos = self.shape.neighbour(from.pos, heading)?;
        if self.kinds[self.shape.index(pos)] != kind::OPEN {
            return None;
        }
        let corners = from
            .heading
            .map_or(0, |before| corner_cost(before, heading));
        Some(Arrival {
            cost: from.cost + STEP + corners,
            pos,
            heading: Some(heading),
        })
    }

    /// The least cost of arriving at each cell with each heading, by Dijkstra's method.
    pub fn least_costs(self) -> Vec<[Option<u64>; 8]> {
        let mut costs = vec![[None; 8]; self.shape.cells()];
        costs[0] = [Some(0); 8];
        let mut heap = BinaryHeap::from([Reverse(Arrival::START)]);
        while let Some(Reverse(arrival)) = heap.pop() {
            if let Some(heading) = arrival.heading {
                let least = &mut costs[self.shape.index(arrival.pos)][heading as usize];
                if least.is_some() {
                    continue;
                }
                *least = Some(u64::from(arrival.cost));
            }
            for heading in [Heading::N, Heading::E, Heading::S, Heading::W] {
                if let Some(next) = self.advance(arrival, heading) {
                    heap.push(Reverse(next));
                }
            }
        }
        costs
    }
}
