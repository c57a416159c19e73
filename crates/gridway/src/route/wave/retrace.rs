//! Reading the route off the wave's costs, with the tie rule.

use super::prices::heading;
use super::{Label, Wave};
use crate::route::search::{Outcome, Search};
use crate::route::slate::Slate;
use crate::space::{Heading, Pos};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

impl<W: Copy + Into<f64>> Wave<'_, W> {
    /// Walks back from the goals along moves whose costs add up exactly, the fewest turns first.
    /// A state is a cell and the way that it is left; way 8 is a free end.
    pub(super) fn retrace<const LANES: usize>(
        &self,
        labels: &Slate<Label<LANES>>,
        total: u64,
        end_way: usize,
    ) -> Vec<Pos> {
        let (Search { model, trip, .. }, prices) = (*self.search, &self.prices);
        let (shape, begun, counts_turns) =
            (model.shape(), (usize::MAX, 0), !model.moves.has_diagonal());
        let goals = trip
            .goals
            .iter()
            .map(|&goal| shape.index(goal))
            .filter(|&goal| labels.get(goal).facing(end_way) == total);
        let mut queue: VecDeque<_> = goals.map(|goal| ((goal, end_way), None)).collect();
        let mut later = FxHashMap::default();
        while let Some((state @ (cell, way), after)) = queue.pop_front() {
            if later.contains_key(&state) {
                continue;
            }
            later.insert(state, after);
            if state == begun {
                break;
            }
            let (pos, cost) = (shape.pos(cell), labels.get(cell).facing(way));
            let turn = |turns: &[u32; 8]| turns.get(way).map_or(0, |&turn| u64::from(turn));
            let mut step_back = |before, came: Option<usize>| match counts_turns
                && way < 8
                && came.is_some_and(|came| came != way)
            {
                true => queue.push_back((before, Some(state))),
                false => queue.push_front((before, Some(state))),
            };
            // Going straight on is put in front last, so it is tried first.
            for came in (1..=prices.ways).map(|by| (way + by) % prices.ways) {
                let heading = heading(prices.ways, came);
                let Some(before) = shape
                    .neighbour(pos, heading.reversed())
                    .map(|before| shape.index(before))
                else {
                    continue;
                };
                let arrival = || {
                    labels.get(before).facing(came)
                        + self.moves_from(before)(heading, self.weights[cell])
                };
                if self.exits[before].contains(heading)
                    && arrival() + turn(&prices.turns[came]) == cost
                {
                    step_back((before, came), Some(came));
                }
            }
            if trip.starts.binary_search(&pos).is_ok() && turn(&self.first_turns()) == cost {
                step_back(begun, trip.facing.map(|facing| prices.way(facing)));
            }
        }
        std::iter::successors(later[&begun], |state| later[state])
            .map(|(cell, _)| shape.pos(cell))
            .collect()
    }

    /// Prices a route in the tariff's own units.
    pub(super) fn found(&self, cells: Vec<Pos>) -> Outcome {
        let Search {
            model,
            tariff,
            trip,
            ..
        } = *self.search;
        let turn = |from: Option<Heading>, to: Option<Heading>| {
            from.zip(to)
                .and_then(|(a, b)| tariff.turn_cost(a.angle_to(b)))
                .unwrap_or(0)
        };
        let (mut total, mut facing) = (0, trip.facing);
        for pair in cells.windows(2) {
            let (heading, [from, to]) = (
                Heading::of_signs(pair[0].delta_to(pair[1])),
                [0, 1].map(|end| model.shape().index(pair[end])),
            );
            total += turn(facing, heading)
                + heading.map_or(0, |heading| tariff.move_cost(model, from, to, heading));
            facing = heading;
        }
        Outcome::Found(total + turn(facing, trip.end_facing), cells)
    }
}
