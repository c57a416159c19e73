//! Reading the route off the wave's costs, with the tie rule.
//!
//! A move lies on a cheapest route if its cost, with its turn, is exactly the difference between
//! two labels. This walks back from the goals along such moves by a 0–1 breadth-first search, in
//! which a turn counts 1, so the first start that it reaches has the fewest turns.

use super::label::{ANY_WAY, Label};
use super::terrain::{Terrain, Weight};
use crate::error::Result;
use crate::memory::Reservation;
use crate::route::search::{Search, StateTable};
use crate::space::Pos;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A cell, and the way that it is left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    cell: usize,
    way: usize,
}

/// Stands before every start, so that a first turn is counted like any other.
const BEFORE_THE_START: State = State {
    cell: usize::MAX,
    way: 0,
};

/// For each state in a map that is about to double: its old slot and two new, and the queue.
const BYTES_EACH: usize = 5 * size_of::<(State, Option<State>)>();

#[derive(Default)]
struct Walk {
    /// States, each with the one after it on the route.
    queue: VecDeque<(State, Option<State>)>,
    /// With diagonals the tie rule is not promised, and going on at once is quicker.
    counts_turns: bool,
}

impl Walk {
    /// `arrival` is the way that `state`'s cell is entered from `before`.
    fn step_back(&mut self, state: State, before: State, arrival: Option<usize>) {
        let turns = state.way != ANY_WAY && arrival.is_some_and(|way| way != state.way);
        if turns && self.counts_turns {
            self.queue.push_back((before, Some(state)));
        } else {
            self.queue.push_front((before, Some(state)));
        }
    }
}

/// Every cell of a route that costs `total`.
pub(super) fn retrace<W: Weight, const EXTRAS: usize>(
    terrain: &Terrain<W>,
    labels: &StateTable<Label<EXTRAS>>,
    total: u64,
) -> Result<Vec<Pos>> {
    let model = terrain.search.model;
    let mut walk = Walk {
        counts_turns: !model.moves.has_diagonal(),
        ..Walk::default()
    };
    let way = terrain.last_way();
    for cell in terrain.search.goal_cells() {
        if labels.get(cell).cost_facing(way) == total {
            walk.queue.push_back((State { cell, way }, None));
        }
    }

    let mut next_state = FxHashMap::default();
    let mut memory = Reservation::default();
    while let Some((state, next)) = walk.queue.pop_front() {
        if next_state.contains_key(&state) {
            continue;
        }
        if next_state.len() == next_state.capacity() {
            let bytes = (next_state.len() * BYTES_EACH) as f64;
            memory.grow_to(bytes, || "following the route back".into())?;
        }
        next_state.insert(state, next);
        if state == BEFORE_THE_START {
            break;
        }
        expand(terrain, labels, state, &mut walk);
    }

    let mut cells = Vec::new();
    let mut next = next_state[&BEFORE_THE_START];
    while let Some(state) = next {
        cells.push(model.shape().pos(state.cell));
        next = next_state[&state];
    }
    Ok(cells)
}

/// Steps back to each state from which `state` is reached at exactly its cost.
fn expand<W: Weight, const EXTRAS: usize>(
    terrain: &Terrain<W>,
    labels: &StateTable<Label<EXTRAS>>,
    state: State,
    walk: &mut Walk,
) {
    let Search { model, trip, .. } = *terrain.search;
    let ways = terrain.prices.ways;
    let shape = model.shape();
    let pos = shape.pos(state.cell);
    let cost = labels.get(state.cell).cost_facing(state.way);
    let turn = |turns: &[u32; 8]| turns.get(state.way).map_or(0, |&turn| u64::from(turn));

    // Going straight on is put in front last, so it is tried first.
    for offset in 1..=ways.0 {
        let way = (state.way + offset) % ways.0;
        let heading = ways.heading(way);
        let Some(before) = shape.neighbour(pos, heading.reversed()) else {
            continue;
        };
        let cell = shape.index(before);
        if !terrain.exits[cell].contains(heading) {
            continue;
        }
        let step = terrain.move_cost(&terrain.departure(cell), heading, state.cell);
        let arrival = labels.get(cell).cost_facing(way) + step;
        if arrival + turn(&terrain.prices.turns[way]) == cost {
            walk.step_back(state, State { cell, way }, Some(way));
        }
    }
    if trip.is_start(pos) && turn(&terrain.first_turns()) == cost {
        walk.step_back(state, BEFORE_THE_START, terrain.first_way());
    }
}
