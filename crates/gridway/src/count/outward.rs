//! The cheapest routes from one start to everywhere near it.
//!
//! **Idea.** Dijkstra's method over the states, in which each state keeps a link to every state
//! that reaches it at its least cost. Where turns are free, the heading in which a cell was entered
//! changes nothing that follows, so all the states of that cell are one node.
//!
//! **Invariant.** A node that costs less than every node in the queue has its least cost, and all
//! its links.
//!
//! **Why it is exact.** A route is a cheapest one to its last node just when it follows links all
//! the way. Two moves out of one node never enter the same cell, so even where states are merged,
//! each route is one path along the links.

use super::kernel::forgets_heading;
use crate::control;
use crate::error::Result;
use crate::memory::Reservation;
use crate::route::{PagedTable, State, StateSpace};
use crate::rules::{COST_LIMIT, Model};
use crate::space::{Heading, Pos};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A search settles no more nodes than this, so that 32 bits can number their moves.
pub(super) const MOST_SETTLED: usize = 1 << 28;

/// The node of the start, before any move.
pub(super) const START: usize = 0;

const NO_LINK: u32 = u32::MAX;

/// The memory of a node with a few links, and of what a pass over the nodes keeps for it, twice
/// over for the growth of their lists.
const BYTES_EACH: usize = 2 * 128;

struct Node {
    state: State,
    cost: u64,
    last_link: u32,
}

/// One of the cheapest moves into a node.
struct Link {
    from: u32,
    /// The link into the same node that was found before this one.
    earlier: u32,
}

/// A node in which a route can end, and the route's cost with its last turn.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub node: usize,
    pub total: u64,
}

/// A search that goes on for as long as it is asked to. Nodes are numbered as they are reached.
pub(super) struct Outward<'a> {
    space: &'a StateSpace<'a>,
    merges_headings: bool,
    /// The node of each state that follows a move, or 0.
    numbers: PagedTable,
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// A cost in the high half, and a node in the low.
    queue: BinaryHeap<Reverse<u128>>,
    settled: usize,
    memory: Reservation,
}

impl<'a> Outward<'a> {
    pub fn new(space: &'a StateSpace<'a>, start: State) -> Result<Self> {
        let first = Node {
            state: start,
            cost: 0,
            last_link: NO_LINK,
        };
        Ok(Self {
            space,
            merges_headings: heading_is_of_no_account(space.model),
            numbers: PagedTable::new(space.len())?,
            nodes: vec![first],
            links: Vec::new(),
            queue: BinaryHeap::from([Reverse(START as u128)]),
            settled: 0,
            memory: Reservation::default(),
        })
    }

    /// How many nodes have been reached.
    pub fn reached(&self) -> usize {
        self.nodes.len()
    }

    pub fn settled(&self) -> usize {
        self.settled
    }

    pub fn cell(&self, node: usize) -> usize {
        self.nodes[node].state.cell
    }

    /// Whether every route of this cost or less has been found. `None` asks about all routes.
    pub fn has_passed(&self, cost: Option<u64>) -> bool {
        let Some(&Reverse(entry)) = self.queue.peek() else {
            return true;
        };
        cost.is_some_and(|cost| cost < (entry >> 64) as u64)
    }

    /// The nodes one move before this one on its cheapest routes.
    #[inline]
    pub fn before(&self, node: usize) -> impl Iterator<Item = usize> {
        let last = self.links.get(self.nodes[node].last_link as usize);
        let links = std::iter::successors(last, |link| self.links.get(link.earlier as usize));
        links.map(|link| link.from as usize)
    }

    /// Fills `ends` with the cheapest ways found so far to end at `goal`, and returns their cost.
    #[inline]
    pub fn ends(&self, goal: Pos, end_facing: Option<Heading>, ends: &mut Vec<End>) -> Option<u64> {
        ends.clear();
        let cell = self.space.model.shape().index(goal);
        if cell == self.cell(START) {
            self.offer_end(START, end_facing, ends);
        }
        for state in self.space.arrivals(goal) {
            let node = self.numbers.get(self.space.index(state)) as usize;
            if node != 0 {
                self.offer_end(node, end_facing, ends);
            }
        }
        ends.first().map(|end| end.total)
    }

    #[inline]
    fn offer_end(&self, node: usize, end_facing: Option<Heading>, ends: &mut Vec<End>) {
        let Node { state, cost, .. } = self.nodes[node];
        let Some(last_turn) = self.space.finish(state, end_facing) else {
            return;
        };
        let total = (cost + last_turn).min(COST_LIMIT);
        if ends.first().is_some_and(|best| total < best.total) {
            ends.clear();
        }
        if ends.first().is_none_or(|best| total == best.total) {
            ends.push(End { node, total });
        }
    }

    /// Settles so many more nodes, or all that are left.
    pub fn advance(&mut self, nodes: usize) -> Result<()> {
        let space = self.space;
        let target = self.settled + nodes;
        while self.settled < target
            && let Some(Reverse(entry)) = self.queue.pop()
        {
            let node = entry as u64 as usize;
            let Node { state, cost, .. } = self.nodes[node];
            // The node has been reached more cheaply since.
            if cost != (entry >> 64) as u64 {
                continue;
            }
            if self.settled.is_multiple_of(1 << 10) {
                self.reserve()?;
                control::progress("searching", self.settled, space.len())?;
            }
            self.numbers.make_room(8)?;
            space.successors(state, |next, more| {
                self.offer(node, next, (cost + more).min(COST_LIMIT));
            });
            self.settled += 1;
        }
        Ok(())
    }

    fn reserve(&mut self) -> Result<()> {
        let nodes = self.nodes.len();
        self.memory.grow_to((nodes * BYTES_EACH) as f64, || {
            format!("keeping {nodes} states of cheapest routes")
        })
    }

    #[inline]
    fn offer(&mut self, from: usize, mut state: State, cost: u64) {
        if self.merges_headings && self.space.model.allows_turn(state.cell) {
            state.motion = 0;
        }
        let index = self.space.index(state);
        let mut number = self.numbers.get(index) as usize;
        if number == 0 {
            number = self.nodes.len();
            self.numbers.set(index, number as u64);
            self.nodes.push(Node {
                state,
                cost: u64::MAX,
                last_link: NO_LINK,
            });
        }
        let node = &mut self.nodes[number];
        if cost > node.cost {
            return;
        }
        if cost < node.cost {
            node.cost = cost;
            node.last_link = NO_LINK;
            self.queue
                .push(Reverse(u128::from(cost) << 64 | number as u128));
        }
        self.links.push(Link {
            from: from as u32,
            earlier: node.last_link,
        });
        node.last_link = (self.links.len() - 1) as u32;
    }
}

fn heading_is_of_no_account(model: &Model) -> bool {
    // The features leave out the angles that only a turn to an end heading can have.
    let turns_are_free = model.turn_costs.iter().all(|&cost| cost == 0.0);
    turns_are_free && model.features().into_iter().all(forgets_heading)
}
