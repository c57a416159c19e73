//! Searching within one leaf.
//!
//! States wait first in, first out, and one whose score falls again waits again. On so few cells
//! that seldom happens, and it is far quicker than keeping a heap in order.

use super::graph::{Graph, Move, Place};
use super::keys::{Key, NO_WAY};
use super::partition::{LEAF_CELLS, Partition};
use crate::route::search::cell_before;
use crate::space::{Heading, Pos};
use std::collections::VecDeque;

/// A state is a cell's place in the leaf, times 8, plus a heading.
const STATES: usize = 8 * LEAF_CELLS;
const NO_STATE: u16 = u16::MAX;

/// A leaf of a partition.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    pub graph: Graph<'a>,
    pub partition: &'a Partition,
    pub node: u32,
    pub cells: &'a [Place],
}

impl Leaf<'_> {
    /// The first state of a cell, if it lies in this leaf.
    #[inline]
    fn states_of(&self, cell: usize) -> Option<usize> {
        let home = self.partition.homes[cell];
        (home.leaf == self.node).then_some(8 * usize::from(home.place))
    }

    #[inline]
    fn state(&self, place: Place, heading: Heading) -> usize {
        8 * usize::from(self.partition.homes[self.graph.cell(place)].place) + heading as usize
    }
}

/// Forward, a state is a move *out of* a cell, and its key is the score on having made it.
/// Backward, it is a move *into* a cell, and its key is the score from there to the end.
pub(super) struct LeafSearch {
    keys: [Key; STATES],
    /// The state that each was reached from.
    links: [u16; STATES],
    is_waiting: [bool; STATES],
    waiting: VecDeque<u16>,
}

impl Default for LeafSearch {
    fn default() -> Self {
        Self {
            keys: [NO_WAY; STATES],
            links: [NO_STATE; STATES],
            is_waiting: [false; STATES],
            waiting: VecDeque::new(),
        }
    }
}

impl LeafSearch {
    /// A search runs until nothing waits, so only the keys are left to clear.
    fn clear(&mut self, leaf: Leaf) {
        self.keys[..8 * leaf.cells.len()].fill(NO_WAY);
    }

    #[inline(always)]
    fn offer(&mut self, state: usize, key: Key, link: u16) {
        if key >= self.keys[state] {
            return;
        }
        self.keys[state] = key;
        self.links[state] = link;
        if !self.is_waiting[state] {
            self.is_waiting[state] = true;
            self.waiting.push_back(state as u16);
        }
    }

    #[inline(always)]
    fn take_next(&mut self) -> Option<(Key, usize)> {
        let state = usize::from(self.waiting.pop_front()?);
        self.is_waiting[state] = false;
        Some((self.keys[state], state))
    }

    /// Finds the scores of the moves from a traveller on `start`, up to a score of `limit`.
    pub fn forward(&mut self, leaf: Leaf, start: Place, facing: Option<Heading>, limit: Key) {
        let graph = leaf.graph;
        let offsets = graph.model.shape().offsets();
        self.clear(leaf);
        let mut cell = graph.cell(start);
        let mut heading = facing;
        let mut key = 0;
        let mut link = NO_STATE;
        loop {
            if let Some(states) = leaf.states_of(cell) {
                let turns = graph.turns(cell, heading);
                for exit in graph.exits[cell].iter() {
                    let next = cell.wrapping_add(offsets[exit as usize]);
                    let turned = key + turns[exit as usize];
                    let state = states + exit as usize;
                    if turned < self.keys[state].min(limit) {
                        self.offer(state, turned + graph.step(cell, next, exit), link);
                    }
                }
            }
            let Some((own_key, state)) = self.take_next() else {
                return;
            };
            cell = graph
                .cell(leaf.cells[state / 8])
                .wrapping_add(offsets[state % 8]);
            heading = Some(Heading::from_index(state));
            key = own_key;
            link = state as u16;
        }
    }

    /// Finds the scores from the moves to the end of a route on `goal`.
    pub fn backward(&mut self, leaf: Leaf, goal: Place, end_facing: Option<Heading>) {
        let graph = leaf.graph;
        let offsets = graph.model.shape().offsets();
        self.clear(leaf);
        for arrival in graph.model.moves.iter() {
            let turn = graph.turn(graph.cell(goal), Some(arrival), end_facing);
            self.offer(leaf.state(goal, arrival), turn, NO_STATE);
        }
        while let Some((key, state)) = self.take_next() {
            let heading = Heading::from_index(state);
            let to = graph.cell(leaf.cells[state / 8]);
            let Some(from) = cell_before(graph.exits, &offsets, to, heading) else {
                continue;
            };
            let Some(states) = leaf.states_of(from) else {
                continue;
            };
            let key = key + graph.step(from, to, heading);
            // A turn costs the same either way round.
            let turns = graph.turns(from, Some(heading));
            for arrival in graph.model.moves.iter() {
                self.offer(
                    states + arrival as usize,
                    key + turns[arrival as usize],
                    state as u16,
                );
            }
        }
    }

    /// After a forward search, the score on having made a move out of one of the leaf's cells.
    #[inline]
    pub fn key_after(&self, leaf: Leaf, step: Move) -> Key {
        self.keys[leaf.state(step.from, step.heading)]
    }

    /// After a backward search, the score from a move into one of the leaf's cells.
    #[inline]
    pub fn key_from(&self, leaf: Leaf, step: Move) -> Key {
        self.keys[leaf.state(step.to, step.heading)]
    }

    /// After a forward search, adds the cells of the way up to the one that `step` leaves.
    pub fn trace_to(&self, leaf: Leaf, step: Move, points: &mut Vec<Pos>) {
        let first = points.len();
        self.follow_links(leaf, leaf.state(step.from, step.heading), points);
        points[first..].reverse();
    }

    /// After a backward search, adds the cells of the way on from the one that `step` enters.
    pub fn trace_from(&self, leaf: Leaf, step: Move, points: &mut Vec<Pos>) {
        self.follow_links(leaf, leaf.state(step.to, step.heading), points);
    }

    fn follow_links(&self, leaf: Leaf, state: usize, points: &mut Vec<Pos>) {
        let mut state = state as u16;
        while state != NO_STATE {
            points.push(leaf.cells[usize::from(state / 8)].pos());
            state = self.links[usize::from(state)];
        }
    }
}
