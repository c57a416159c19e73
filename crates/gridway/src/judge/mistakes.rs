//! The usual wrong methods, so that the generator can look for inputs that break them.

use super::board::Board;
use super::problem::{MODULUS, Problem};
use super::textbook::{Arrival, RouteCounts, Track};
use crate::grid::kind;
use crate::space::{Heading, Headings};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Orders in which programs commonly try the four moves.
const ORDERS: [[Heading; 4]; 4] = {
    use Heading::{E, N, S, W};
    [[E, S, W, N], [S, E, N, W], [N, S, W, E], [W, E, N, S]]
};

/// How many of the wrong methods a board fails to expose, or `None` if it is no valid input.
pub(super) fn undetected(board: &Board) -> Option<usize> {
    let right = board.valid_answer()?;
    let exposed = match board.problem {
        Problem::Pedestrian => exposed_in_city(board, right),
        Problem::Racetrack => exposed_on_track(Track::new(board.shape, &board.cells), right),
        // Both ends must occur, for a walk that meets an earlier one to be able to take the wrong
        // one.
        Problem::MazeEscape => vec![right > 0, right < board.cells.len() as u64],
    };
    Some(exposed.iter().filter(|&&is_exposed| !is_exposed).count())
}

/// Taking no-turn cells as open, taking them as closed, and leaving the last sum unreduced.
fn exposed_in_city(board: &Board, right: u64) -> Vec<bool> {
    let counts = RouteCounts::new(board.shape, &board.cells);
    let goal = board.cells.len() - 1;
    vec![
        answer_with_no_turn_as(board, kind::OPEN) != Some(right),
        answer_with_no_turn_as(board, kind::WALL) != Some(right),
        counts.from_left[goal] + counts.from_above[goal] >= MODULUS,
    ]
}

fn answer_with_no_turn_as(board: &Board, replacement: u8) -> Option<u64> {
    let mut misread = board.clone();
    for cell in &mut misread.cells {
        if *cell == kind::NO_TURN {
            *cell = replacement;
        }
    }
    misread.valid_answer()
}

fn exposed_on_track(track: Track, right: u64) -> Vec<bool> {
    let mut answers = vec![one_cost_with_heap(track)];
    for order in ORDERS {
        answers.push(one_cost_with_queue(track, order));
        answers.push(first_arrivals_only(track, order));
    }
    answers
        .iter()
        .map(|&cost| u64::from(cost) != right)
        .collect()
}

/// The two ways of keeping one cost for each cell of a track.
#[derive(Clone, Copy)]
pub(super) enum OneCost {
    Queue,
    Heap,
}

impl OneCost {
    /// Whether the board is a valid track on which this method is wrong.
    pub fn fails_on(self, board: &Board) -> bool {
        let track = Track::new(board.shape, &board.cells);
        let cost = match self {
            Self::Queue => one_cost_with_queue(track, ORDERS[0]),
            Self::Heap => one_cost_with_heap(track),
        };
        board
            .valid_answer()
            .is_some_and(|right| right != u64::from(cost))
    }
}

/// Keeps one cost for each cell, with ties, and takes the cheapest arrival next.
fn one_cost_with_heap(track: Track) -> u32 {
    let mut best = vec![u32::MAX; track.shape.cells()];
    let mut expanded = vec![Headings::default(); track.shape.cells()];
    let mut heap = BinaryHeap::from([Reverse(Arrival::START)]);
    while let Some(Reverse(arrival)) = heap.pop() {
        if let Some(heading) = arrival.heading
            && !add_new(&mut expanded[track.shape.index(arrival.pos)], heading)
        {
            continue;
        }
        for heading in ORDERS[0] {
            let Some(next) = track.advance(arrival, heading) else {
                continue;
            };
            let cell = track.shape.index(next.pos);
            if next.cost <= best[cell] {
                best[cell] = next.cost;
                heap.push(Reverse(next));
            }
        }
    }
    best[best.len() - 1]
}

/// Keeps one cost for each cell, with ties, and goes breadth first.
fn one_cost_with_queue(track: Track, order: [Heading; 4]) -> u32 {
    let mut best = vec![u32::MAX; track.shape.cells()];
    let mut tied = vec![Headings::default(); track.shape.cells()];
    breadth_first(track, order, |cell, heading, cost| {
        if cost < best[cell] {
            best[cell] = cost;
            tied[cell] = Headings::default();
        }
        cost == best[cell] && add_new(&mut tied[cell], heading)
    })
}

/// Marks each cell and heading as visited, as if the first arrival were the cheapest.
fn first_arrivals_only(track: Track, order: [Heading; 4]) -> u32 {
    let mut visited = vec![Headings::default(); track.shape.cells()];
    breadth_first(track, order, |cell, heading, _| {
        add_new(&mut visited[cell], heading)
    })
}

/// The least cost at the goal, following only the arrivals for which `admits(cell, heading, cost)`.
fn breadth_first(
    track: Track,
    order: [Heading; 4],
    mut admits: impl FnMut(usize, Heading, u32) -> bool,
) -> u32 {
    let goal = track.shape.cells() - 1;
    let mut least = u32::MAX;
    let mut queue = VecDeque::from([Arrival::START]);
    while let Some(arrival) = queue.pop_front() {
        for heading in order {
            let Some(next) = track.advance(arrival, heading) else {
                continue;
            };
            let cell = track.shape.index(next.pos);
            if admits(cell, heading, next.cost) {
                queue.push_back(next);
                if cell == goal {
                    least = least.min(next.cost);
                }
            }
        }
    }
    least
}

/// Adds a heading to a set, and returns whether it is new there.
fn add_new(set: &mut Headings, heading: Heading) -> bool {
    let is_new = !set.contains(heading);
    set.insert(heading);
    is_new
}
