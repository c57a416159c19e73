//! The usual wrong methods, so that the generator can look for inputs that break them.

use super::problem::{CORNER, MODULUS, STEP};
use super::{Board, Problem};
use crate::space::{Heading, Pos};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A cost, a cell, and the heading that it was entered with.
type Arrival = (u32, Pos, Option<Heading>);

/// Orders in which programs commonly try the four moves.
const ORDERS: [[Heading; 4]; 4] = {
    use Heading::{E, N, S, W};
    [[E, S, W, N], [S, E, N, W], [N, S, W, E], [W, E, N, S]]
};

impl Board {
    pub(super) fn moves(
        &self,
        (cost, pos, came): Arrival,
        order: [Heading; 4],
    ) -> impl Iterator<Item = Arrival> {
        order.into_iter().filter_map(move |heading| {
            let next = self
                .shape
                .neighbour(pos, heading)
                .filter(|&next| self.cells[self.shape.index(next)] == 0)?;
            let corners = came.map_or(0, |came| came.angle_to(heading) as u32 / 2);
            Some((cost + STEP + corners * CORNER, next, Some(heading)))
        })
    }

    /// Keeps one cost for each cell, with ties, and takes the cheapest arrival next.
    fn one_cost_with_heap(&self) -> u32 {
        let (mut best, mut expanded) = (
            vec![u32::MAX; self.cells.len()],
            vec![[false; 8]; self.cells.len()],
        );
        let mut heap = BinaryHeap::from([Reverse((0, Pos::default(), None))]);
        while let Some(Reverse(arrival @ (_, pos, came))) = heap.pop() {
            if !std::mem::replace(
                &mut expanded[self.shape.index(pos)][came.map_or(1, |came| came as usize)],
                true,
            ) {
                for next @ (cost, pos, _) in self.moves(arrival, ORDERS[0]) {
                    let best = &mut best[self.shape.index(pos)];
                    heap.extend((cost <= *best).then_some(Reverse(next)));
                    *best = cost.min(*best);
                }
            }
        }
        best[best.len() - 1]
    }

    /// Goes breadth first, and follows the arrivals that `admits` lets through.
    fn breadth_first(
        &self,
        order: [Heading; 4],
        mut admits: impl FnMut(usize, usize, u32) -> bool,
    ) -> u32 {
        let (mut queue, mut least) = (VecDeque::from([(0, Pos::default(), None)]), u32::MAX);
        while let Some(arrival) = queue.pop_front() {
            for next @ (cost, pos, came) in self.moves(arrival, order) {
                if admits(
                    self.shape.index(pos),
                    came.map_or(1, |came| came as usize),
                    cost,
                ) {
                    queue.push_back(next);
                    least = if self.shape.index(pos) + 1 == self.cells.len() {
                        least.min(cost)
                    } else {
                        least
                    };
                }
            }
        }
        least
    }

    fn one_cost_with_queue(&self, order: [Heading; 4]) -> u32 {
        let mut best = vec![(u32::MAX, 8); self.cells.len()];
        self.breadth_first(order, |cell, heading, cost| {
            let admitted =
                cost < best[cell].0 || (cost == best[cell].0 && best[cell].1 >> heading & 1 == 0);
            if admitted {
                best[cell] = (
                    cost,
                    if cost < best[cell].0 { 0 } else { best[cell].1 } | 1 << heading,
                );
            }
            admitted
        })
    }

    fn visited_flags(&self, order: [Heading; 4]) -> u32 {
        let mut visited = vec![[false; 8]; self.cells.len()];
        self.breadth_first(order, |cell, heading, _| {
            !std::mem::replace(&mut visited[cell][heading], true)
        })
    }

    /// For each wrong method, whether this board, whose answer is `right`, exposes it.
    pub(super) fn exposed(&self, right: u64) -> Vec<bool> {
        match self.problem {
            Problem::Racetrack => {
                let queued = ORDERS
                    .into_iter()
                    .flat_map(|order| [self.one_cost_with_queue(order), self.visited_flags(order)]);
                queued
                    .chain([self.one_cost_with_heap()])
                    .map(|cost| u64::from(cost) != right)
                    .collect()
            }
            Problem::Pedestrian => {
                let with_no_turn_as = |kind| {
                    let cells = self
                        .cells
                        .iter()
                        .map(|&cell| if cell == 2 { kind } else { cell })
                        .collect();
                    Self { cells, ..*self }.valid_answer() != Some(right)
                };
                let [from_left, from_above] = super::explain::arrivals(self.shape, &self.cells);
                let last_sum_overflows = from_left
                    .last()
                    .zip(from_above.last())
                    .is_some_and(|(a, b)| a + b >= MODULUS);
                vec![with_no_turn_as(0), with_no_turn_as(1), last_sum_overflows]
            }
            // Both ends must occur, for a walk that meets an earlier one to be able to take the wrong one.
            Problem::MazeEscape => vec![right > 0, right < self.cells.len() as u64],
        }
    }
}
