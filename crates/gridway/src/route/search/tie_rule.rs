//! The tie rule, applied afterwards to the costs that a search has found.
//!
//! A move lies on a cheapest route if its cost, with its turn, is exactly the difference between
//! the costs on either side of it. This walks back from the goals along such moves, by Dijkstra's
//! method on turns and then steps, so the first start that it reaches has the best route.

use super::context::Search;
use super::score::Score;
use super::step_back::cell_before;
use super::trail::Trail;
use crate::error::Result;
use crate::memory::Reservation;
use crate::space::{Heading, Headings, Pos};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// For each state in a map that is about to double: its old slot and two new, and the heap.
const BYTES_EACH: usize = 128;

/// A search's costs. They must be final on every cheapest route, and elsewhere never too low.
pub(crate) trait FoundCosts {
    /// The least cost of being on a cell and facing this way, or any way.
    fn facing(&self, cell: usize, heading: Option<Heading>) -> u64;

    fn of_move(&self, from: usize, to: usize, heading: Heading) -> u64;

    fn of_turn(&self, from: Heading, to: Heading) -> u64;
}

/// A cell, and the heading that it is left with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    cell: u32,
    heading: Option<Heading>,
}

/// Stands before every start, so that a first turn is counted like any other, and after every goal.
const OUTSIDE: State = State {
    cell: u32::MAX,
    heading: None,
};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The turns and steps from here to the goal.
    ties: u64,
    state: State,
    next: State,
}

struct Walk<'a, C> {
    search: &'a Search<'a>,
    costs: &'a C,
    exits: &'a [Headings],
    offsets: [usize; 8],
    heap: BinaryHeap<Reverse<Entry>>,
    /// For each settled state, the one after it on the best way to a goal.
    next_state: FxHashMap<State, State>,
}

/// The ends and bends of the best route among those that cost `total`.
pub(crate) fn best_of_the_cheapest(
    search: &Search,
    costs: &impl FoundCosts,
    total: u64,
) -> Result<Vec<Pos>> {
    let mut walk = Walk {
        search,
        costs,
        exits: search.exits()?,
        offsets: search.model.shape().offsets(),
        heap: BinaryHeap::new(),
        next_state: FxHashMap::default(),
    };
    let heading = search.trip.end_facing;
    for cell in search.goal_cells() {
        if costs.facing(cell, heading) == total {
            let state = State {
                cell: cell as u32,
                heading,
            };
            walk.heap.push(Reverse(Entry {
                ties: 0,
                state,
                next: OUTSIDE,
            }));
        }
    }
    let mut memory = Reservation::default();
    while let Some(Reverse(Entry { ties, state, next })) = walk.heap.pop() {
        if state == OUTSIDE {
            return walk.route_from(next);
        }
        if walk.next_state.contains_key(&state) {
            continue;
        }
        if walk.next_state.len() == walk.next_state.capacity() {
            let bytes = (walk.next_state.len() * BYTES_EACH) as f64;
            memory.grow_to(bytes, || "following the route back".into())?;
        }
        walk.next_state.insert(state, next);
        walk.step_back(state, ties);
    }
    unreachable!("a cost that was found belongs to a route")
}

impl<C: FoundCosts> Walk<'_, C> {
    /// The cost of a turn, and what it adds to the ties.
    fn turn(&self, from: Option<Heading>, to: Option<Heading>) -> Score {
        match (from, to) {
            (Some(from), Some(to)) if from != to => Score::new(self.costs.of_turn(from, to), 1, 0),
            _ => Score::ZERO,
        }
    }

    /// Queues each state from which `next` is reached at exactly its cost.
    fn step_back(&mut self, next: State, ties: u64) {
        let Search { model, trip, .. } = *self.search;
        let cell = next.cell as usize;
        let cost = self.costs.facing(cell, next.heading);
        for heading in model.moves.iter() {
            let Some(before) = cell_before(self.exits, &self.offsets, cell, heading) else {
                continue;
            };
            let step = Score::of_move(self.costs.of_move(before, cell, heading));
            let added = step + self.turn(Some(heading), next.heading);
            if self.costs.facing(before, Some(heading)) + added.cost == cost {
                let state = State {
                    cell: before as u32,
                    heading: Some(heading),
                };
                self.heap.push(Reverse(Entry {
                    ties: ties + added.ties,
                    state,
                    next,
                }));
            }
        }
        let first_turn = self.turn(trip.facing, next.heading);
        if first_turn.cost == cost && trip.is_start(model.shape().pos(cell)) {
            self.heap.push(Reverse(Entry {
                ties: ties + first_turn.ties,
                state: OUTSIDE,
                next,
            }));
        }
    }

    fn route_from(&self, mut state: State) -> Result<Vec<Pos>> {
        let pos = |state: State| self.search.model.shape().pos(state.cell as usize);
        // A trail is laid from its last point, so this one comes out backward.
        let mut trail = Trail::ending_at(pos(state));
        while self.next_state[&state] != OUTSIDE {
            state = self.next_state[&state];
            trail.push(pos(state))?;
        }
        let mut points = trail.into_points();
        points.reverse();
        Ok(points)
    }
}
