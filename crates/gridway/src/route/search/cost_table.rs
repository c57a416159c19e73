//! The least cost of every state, from the starts or to the goals, by Dijkstra's method.
//!
//! It keeps a cost for each heading and run, so it can answer for any state, which one cost for
//! each cell cannot. Fields under run limits and counts of cheapest routes are readings of it.

use super::octile::Octile;
use super::paged_table::PagedTable;
use super::progress::Progress;
use super::queue::{Queue, Ranked};
use super::state_space::{State, StateSpace};
use crate::error::Result;
use crate::rules::{COST_LIMIT, Trip};
use crate::space::Window;

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    /// Toward the box around the starts, as A* goes.
    Backward {
        starts: Window,
        octile: Octile,
    },
}

/// A state whose cost is final.
pub(crate) struct Settled {
    pub state: State,
    pub cost: u64,
    /// No route through this state or a later one costs less.
    pub rank: u64,
}

/// Costs by state. It settles states in order of rank, for as long as it is asked to.
pub(crate) struct CostTable<'a> {
    space: &'a StateSpace<'a>,
    direction: Direction,
    /// Each cost's complement, so that the zeros of fresh memory stand for "not reached".
    complements: PagedTable,
    /// A rank in the high half, and a state's index in the low.
    queue: Queue<u128>,
    /// The last cell whose estimate was needed, with that estimate. Its states come together.
    last_estimate: (usize, u64),
    progress: Progress,
}

impl<'a> CostTable<'a> {
    /// The costs of reaching each state from the trip's starts.
    pub fn from_starts(space: &'a StateSpace<'a>, trip: &Trip) -> Result<Self> {
        let mut table = Self::empty(space, Direction::Forward)?;
        for &start in &trip.starts {
            table.make_room()?;
            let start = space.start(start, trip.facing);
            space.successors(start, |state, cost| table.offer(state, cost));
        }
        Ok(table)
    }

    /// The costs of going on from each state to one of the trip's goals.
    pub fn to_goals(space: &'a StateSpace<'a>, trip: &Trip) -> Result<Self> {
        let starts = Window::around(trip.starts.iter().copied());
        let octile = Octile::new(space.model, space.costs);
        let mut table = Self::empty(space, Direction::Backward { starts, octile })?;
        for &goal in &trip.goals {
            table.make_room()?;
            for state in space.arrivals(goal) {
                if let Some(cost) = space.finish(state, trip.end_facing) {
                    table.offer(state, cost);
                }
            }
        }
        Ok(table)
    }

    fn empty(space: &'a StateSpace<'a>, direction: Direction) -> Result<Self> {
        let states = space.len();
        let mut queue = Queue::default();
        queue.reset(space.costs.typical_span());
        let progress = Progress::new(states);
        Ok(Self {
            space,
            direction,
            complements: PagedTable::new(states)?,
            queue,
            last_estimate: (usize::MAX, 0),
            progress,
        })
    }

    /// The least cost found for a state. It is final on any route cheaper than the last rank.
    #[inline]
    pub fn cost(&self, state: State) -> Option<u64> {
        match self.complements.get(self.space.index(state)) {
            0 => None,
            complement => Some(!complement),
        }
    }

    /// One expansion writes on eight cells, or on the motions of one, which seldom fill more pages.
    #[inline]
    fn make_room(&mut self) -> Result<()> {
        self.complements.make_room(8)
    }

    #[inline]
    fn rank(&mut self, state: State, cost: u64) -> u64 {
        let Direction::Backward { starts, octile } = self.direction else {
            return cost;
        };
        if self.last_estimate.0 != state.cell {
            let pos = self.space.model.shape().pos(state.cell);
            self.last_estimate = (state.cell, octile.reaching(pos, starts));
        }
        (cost + self.last_estimate.1).min(COST_LIMIT)
    }

    #[inline]
    fn offer(&mut self, state: State, cost: u64) {
        let cost = cost.min(COST_LIMIT);
        let index = self.space.index(state);
        if !cost > self.complements.get(index) {
            self.complements.set(index, !cost);
            let rank = self.rank(state, cost);
            self.queue.push(u128::from(rank) << 64 | index as u128);
        }
    }

    /// Settles the open state of the least rank.
    #[inline]
    pub fn settle_next(&mut self) -> Result<Option<Settled>> {
        let space = self.space;
        while let Some(entry) = self.queue.pop()? {
            let rank = entry.cost();
            let index = entry as u64 as usize;
            let state = space.state(index);
            let cost = !self.complements.get(index);
            // The state has been reached more cheaply since.
            if self.rank(state, cost) != rank {
                continue;
            }
            self.make_room()?;
            let direction = self.direction;
            let offer = |next, more| self.offer(next, cost + more);
            match direction {
                Direction::Forward => space.successors(state, offer),
                Direction::Backward { .. } => space.predecessors(state, offer),
            }
            self.progress.advance(1)?;
            return Ok(Some(Settled { state, cost, rank }));
        }
        Ok(None)
    }
}
