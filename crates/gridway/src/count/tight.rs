//! Which moves lie on cheapest routes.
//!
//! Each state has a least cost to a goal. A move is tight if it costs exactly the difference
//! between its two states. Costs are whole numbers, so that test needs no tolerance.

use crate::control;
use crate::error::Result;
use crate::memory::Reservation;
use crate::route::{CostTable, Settled, State, StateSpace};
use crate::rules::{COST_LIMIT, Trip};
use num_bigint::BigUint;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The cheapest ways on from the starts, and from the states that those lead to.
pub(super) trait TightMoves {
    fn for_each(&self, state: State, visit: impl FnMut(State));

    /// Whether ending here is one of those ways.
    fn may_end(&self, state: State) -> bool;
}

fn is_at_goal(space: &StateSpace, trip: &Trip, state: State) -> bool {
    trip.is_goal(space.model.shape().pos(state.cell))
}

fn start_states(space: &StateSpace, trip: &Trip) -> Vec<State> {
    trip.starts
        .iter()
        .map(|&pos| space.start(pos, trip.facing))
        .collect()
}

/// The start that `state` is one move from, with the cost of that move.
fn start_before(space: &StateSpace, starts: &[State], state: State) -> Option<(State, u64)> {
    let (cell, _) = space.came_from(state)?;
    let start = starts[starts
        .binary_search_by_key(&cell, |start| start.cell)
        .ok()?];
    let mut found = None;
    space.successors(start, |first, cost| {
        if first == state {
            found = Some((start, cost));
        }
    });
    found
}

/// Read off the table of costs by state, run backward.
pub(super) struct Bounded<'a> {
    space: &'a StateSpace<'a>,
    trip: &'a Trip,
    table: CostTable<'a>,
    /// The cost of a cheapest route, or [`COST_LIMIT`] if that does not fit.
    pub total: u64,
}

impl<'a> Bounded<'a> {
    /// Settles every state that could lie on a cheapest route. `None` if there is no route.
    pub fn new(space: &'a StateSpace<'a>, trip: &'a Trip) -> Result<Option<Self>> {
        const NO_ROUTE: u64 = u64::MAX;
        let table = CostTable::to_goals(space, trip)?;
        let mut own = Self {
            space,
            trip,
            table,
            total: NO_ROUTE,
        };
        let starts = start_states(space, trip);
        let standstills = starts.iter().filter_map(|&start| own.ending(start));
        own.total = standstills.min().unwrap_or(NO_ROUTE);
        while let Some(Settled { state, cost, rank }) = own.table.settle_next()? {
            if rank > own.total {
                break;
            }
            if let Some((_, first)) = start_before(space, &starts, state) {
                own.total = own.total.min(cost + first).min(COST_LIMIT);
            }
        }
        Ok((own.total != NO_ROUTE).then_some(own))
    }

    fn ending(&self, state: State) -> Option<u64> {
        if !is_at_goal(self.space, self.trip, state) {
            return None;
        }
        self.space.finish(state, self.trip.end_facing)
    }

    fn remaining(&self, state: State) -> Option<u64> {
        if self.space.has_moved(state) {
            self.table.cost(state)
        } else {
            Some(self.total)
        }
    }
}

impl TightMoves for Bounded<'_> {
    fn for_each(&self, state: State, mut visit: impl FnMut(State)) {
        let remaining = self.remaining(state);
        self.space.successors(state, |next, cost| {
            if self.table.cost(next).map(|onward| cost + onward) == remaining {
                visit(next);
            }
        });
    }

    fn may_end(&self, state: State) -> bool {
        self.ending(state) == self.remaining(state)
    }
}

/// The same in big integers, for totals that do not fit in the table. It is many times slower.
pub(super) struct Unbounded<'a> {
    space: &'a StateSpace<'a>,
    trip: &'a Trip,
    /// By state.
    costs: Vec<Option<BigUint>>,
    /// `None` if there is no route.
    pub total: Option<BigUint>,
    _memory: Reservation,
}

impl<'a> Unbounded<'a> {
    pub fn new(space: &'a StateSpace<'a>, trip: &'a Trip) -> Result<Self> {
        const BYTES_EACH: f64 = 100.0;
        let states = space.len();
        let memory = Reservation::new(states as f64 * BYTES_EACH, || {
            format!("a search over {states} states with very large costs")
        })?;
        let mut own = Self {
            space,
            trip,
            costs: vec![None; states],
            total: None,
            _memory: memory,
        };
        let starts = start_states(space, trip);
        own.total = starts.iter().filter_map(|&start| own.ending(start)).min();

        let mut heap = BinaryHeap::new();
        for state in trip.goals.iter().flat_map(|&goal| space.arrivals(goal)) {
            if let Some(cost) = own.ending(state) {
                heap.push(Reverse((cost, space.index(state))));
            }
        }
        let mut settled = 0usize;
        while let Some(Reverse((cost, index))) = heap.pop() {
            if own.total.as_ref().is_some_and(|total| cost > *total) {
                break;
            }
            if own.costs[index].is_some() {
                continue;
            }
            let state = space.state(index);
            if let Some((start, _)) = start_before(space, &starts, state) {
                let total = &cost + space.unbounded_cost(start, state);
                if own.total.as_ref().is_none_or(|best| total < *best) {
                    own.total = Some(total);
                }
            }
            space.predecessors(state, |before, _| {
                if own.costs[space.index(before)].is_none() {
                    let cost = &cost + space.unbounded_cost(before, state);
                    heap.push(Reverse((cost, space.index(before))));
                }
            });
            own.costs[index] = Some(cost);
            settled += 1;
            if settled.is_multiple_of(1 << 12) {
                control::progress("searching", settled, states)?;
            }
        }
        Ok(own)
    }

    fn ending(&self, state: State) -> Option<BigUint> {
        if !is_at_goal(self.space, self.trip, state) {
            return None;
        }
        self.space.unbounded_finish(state, self.trip.end_facing)
    }

    fn remaining(&self, state: State) -> Option<&BigUint> {
        if self.space.has_moved(state) {
            self.costs[self.space.index(state)].as_ref()
        } else {
            self.total.as_ref()
        }
    }
}

impl TightMoves for Unbounded<'_> {
    fn for_each(&self, state: State, mut visit: impl FnMut(State)) {
        self.space.successors(state, |next, _| {
            if let Some(onward) = self.remaining(next)
                && self.remaining(state) == Some(&(onward + self.space.unbounded_cost(state, next)))
            {
                visit(next);
            }
        });
    }

    fn may_end(&self, state: State) -> bool {
        self.ending(state).as_ref() == self.remaining(state)
    }
}
