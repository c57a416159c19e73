//! Searching within one leaf.
//!
//! Cells are visited in rounds, with all their headings at once, and one whose scores fall again is
//! visited again. On so few cells that is far quicker than keeping a heap in order.
//!
//! A turn costs the same either way round, so a backward search is a forward one along the reversed
//! moves. The comments here speak of a forward one.

use super::graph::{Graph, Move, Place};
use super::keys::{Key, NO_WAY};
use super::partition::{Home, LEAF_ROOM};
use super::region::Region;
use super::vector::{LANES, LIFT, least, load};
use crate::route::search::cell_before;
use crate::space::{Heading, Pos};
use fearless_simd::{Level, dispatch, prelude::*};

/// The place that stands for every cell beyond the leaf. Its scores are 0, so they never fall.
const OUTSIDE: usize = LEAF_ROOM;
/// A set of places is the bits of one word.
const PLACES: usize = u64::BITS as usize;
const _: () = assert!(OUTSIDE < PLACES);

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Direction {
    /// Scores from a start.
    #[default]
    Forward,
    /// Scores to a goal.
    Backward,
}

/// A leaf of a partition.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'a> {
    pub graph: Graph<'a>,
    pub homes: &'a [Home],
    pub node: u32,
    pub region: &'a Region,
    pub level: Level,
}

impl Leaf<'_> {
    #[inline(always)]
    fn place_of_cell(&self, cell: usize) -> usize {
        let home = self.homes[cell];
        if home.leaf == self.node {
            usize::from(home.place)
        } else {
            OUTSIDE
        }
    }

    #[inline(always)]
    fn place(&self, cell: Place) -> usize {
        self.place_of_cell(self.graph.cell(cell))
    }
}

/// The moves out of a cell, by heading.
#[derive(Clone, Copy, Default)]
struct Links {
    places: [u8; 8],
    steps: [Key; 8],
}

impl Links {
    #[inline(always)]
    fn of(leaf: &Leaf, cell: usize, direction: Direction) -> Self {
        let graph = leaf.graph;
        let offsets = graph.model.shape().offsets();
        let mut links = Self {
            places: [OUTSIDE as u8; 8],
            steps: [NO_WAY; 8],
        };
        if direction == Direction::Forward {
            for heading in graph.exits[cell].iter() {
                let next = cell.wrapping_add(offsets[heading as usize]);
                links.places[heading as usize] = leaf.place_of_cell(next) as u8;
                links.steps[heading as usize] = graph.step(cell, next, heading);
            }
            return links;
        }
        for heading in graph.model.moves.iter() {
            if let Some(before) = cell_before(graph.exits, &offsets, cell, heading) {
                links.places[heading as usize] = leaf.place_of_cell(before) as u8;
                links.steps[heading as usize] = graph.step(before, cell, heading);
            }
        }
        links
    }
}

/// Its tables are by a cell's place in the leaf, and then by heading.
pub(super) struct LeafSearch {
    direction: Direction,
    links: [Links; PLACES],
    /// The places whose links are known.
    linked: u64,
    /// The score on having entered a cell.
    entered: [[Key; 8]; PLACES],
    /// The score on having turned there too.
    turned: [[Key; 8]; PLACES],
    origin: usize,
    first_turns: [Key; 8],
}

impl Default for LeafSearch {
    fn default() -> Self {
        Self {
            direction: Direction::default(),
            links: [Links::default(); PLACES],
            linked: 0,
            entered: [[0; 8]; PLACES],
            turned: [[0; 8]; PLACES],
            origin: 0,
            first_turns: [0; 8],
        }
    }
}

impl LeafSearch {
    /// Must come before the searches of another leaf.
    pub fn reset(&mut self, direction: Direction) {
        self.direction = direction;
        self.linked = 0;
    }

    /// Finds the scores of a traveller on `origin`. Those of `limit` or more may be too high.
    pub fn run(&mut self, leaf: &Leaf, origin: Place, facing: Option<Heading>, limit: Key) {
        self.origin = leaf.place(origin);
        self.first_turns = *leaf.graph.turns(leaf.graph.cell(origin), facing);
        dispatch!(leaf.level, simd => self.visit_all(simd, leaf, limit));
    }

    #[inline(always)]
    fn visit_all<S: Simd>(&mut self, simd: S, leaf: &Leaf, limit: Key) {
        let cells = leaf.region.cells.len();
        self.entered[..cells].fill([NO_WAY; 8]);
        self.turned[..cells].fill([NO_WAY; 8]);
        self.turned[self.origin] = self.first_turns;
        let mut waiting: u64 = 1 << self.origin;
        while waiting != 0 {
            let mut round = waiting;
            while round != 0 {
                let place = round.trailing_zeros() as usize;
                round &= round - 1;
                let cell = leaf.graph.cell(leaf.region.cells[place]);
                if self.linked >> place & 1 == 0 {
                    self.links[place] = Links::of(leaf, cell, self.direction);
                    self.linked |= 1 << place;
                }
                self.turn(simd, leaf, place, cell);
                waiting &= !(1 << place);
                waiting |= self.step(leaf, place, limit);
            }
        }
    }

    #[inline(always)]
    fn turn<S: Simd>(&mut self, simd: S, leaf: &Leaf, place: usize, cell: usize) {
        let turns = leaf.graph.turn_table(cell);
        let (low, high) = self.turned[place].split_at_mut(LANES);
        let mut least_low = load(simd, low) + LIFT;
        let mut least_high = load(simd, high) + LIFT;
        for heading in leaf.graph.model.moves.iter() {
            let entered = self.entered[place][heading as usize] + LIFT;
            let turns = &turns[heading as usize];
            least_low = least(least_low, load(simd, turns) + entered);
            least_high = least(least_high, load(simd, &turns[LANES..]) + entered);
        }
        (least_low - LIFT).store_slice(low);
        (least_high - LIFT).store_slice(high);
    }

    /// Makes each move out of a cell, and returns the places that may gain by it.
    #[inline(always)]
    fn step(&mut self, leaf: &Leaf, place: usize, limit: Key) -> u64 {
        let links = &self.links[place];
        let saving = leaf.graph.keys.split_turn_saving;
        let mut gaining = 0;
        for heading in leaf.graph.model.moves.iter() {
            let heading = heading as usize;
            let next = usize::from(links.places[heading]) % PLACES;
            let key = self.turned[place][heading] + links.steps[heading];
            let known = self.entered[next][heading];
            // To enter a cell is no use if turning there gives the same heading for less.
            let to_beat = known.min(self.turned[next][heading] + saving).min(limit);
            self.entered[next][heading] = known.min(key);
            gaining |= u64::from(key < to_beat) << next;
        }
        gaining
    }

    /// After a forward search, the score on having made a move out of one of the leaf's cells.
    #[inline]
    pub fn key_after(&self, leaf: &Leaf, step: Move) -> Key {
        let place = leaf.place(step.from);
        let heading = step.heading as usize;
        (self.turned[place][heading] + self.links[place].steps[heading]).min(NO_WAY)
    }

    /// After a backward search, the score from a move into one of the leaf's cells.
    #[inline]
    pub fn key_from(&self, leaf: &Leaf, step: Move) -> Key {
        self.turned[leaf.place(step.to)][step.heading as usize]
    }

    /// After a forward search, adds the cells of the way up to the one that `step` leaves.
    pub fn trace_to(&self, leaf: &Leaf, step: Move, points: &mut Vec<Pos>) {
        let first = points.len();
        self.trace(leaf, step.from.pos(), step.heading, points);
        points[first..].reverse();
    }

    /// After a backward search, adds the cells of the way on from the one that `step` enters.
    pub fn trace_from(&self, leaf: &Leaf, step: Move, points: &mut Vec<Pos>) {
        self.trace(leaf, step.to.pos(), step.heading, points);
    }

    /// Follows a score back to the origin. Each move takes a step off it, so that comes to an end.
    fn trace(&self, leaf: &Leaf, mut pos: Pos, mut heading: Heading, points: &mut Vec<Pos>) {
        let model = leaf.graph.model;
        loop {
            points.push(pos);
            let cell = model.shape().index(pos);
            let place = leaf.place_of_cell(cell);
            let key = self.turned[place][heading as usize];
            if place == self.origin && key == self.first_turns[heading as usize] {
                return;
            }
            let turns = &leaf.graph.turn_table(cell)[heading as usize];
            let adds_up = |&before: &Heading| {
                self.entered[place][before as usize] + turns[before as usize] == key
            };
            let before = model.moves.iter().find(adds_up);
            heading = before.expect("a score has a source");
            pos = match self.direction {
                Direction::Forward => pos.ahead(heading.reversed(), 1),
                Direction::Backward => pos.ahead(heading, 1),
            };
        }
    }
}
