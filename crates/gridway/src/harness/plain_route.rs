//! The plain router: Dijkstra's method over every state.

use super::case::Case;
use super::plain_model::{Score, State};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub type Scores = FxHashMap<State, Score>;

/// The least score of every state that can be reached.
pub fn scores(case: &Case) -> Scores {
    let mut settled = Scores::default();
    let mut heap = BinaryHeap::new();
    for state in case.first_states() {
        heap.push(Reverse((Score::default(), state)));
    }
    while let Some(Reverse((score, state))) = heap.pop() {
        if settled.contains_key(&state) {
            continue;
        }
        settled.insert(state, score);
        for (next, more) in case.successors(state) {
            if !settled.contains_key(&next) {
                heap.push(Reverse((score + more, next)));
            }
        }
    }
    settled
}

/// The score of the best route.
pub fn best(case: &Case, scores: &Scores) -> Option<Score> {
    let total = |(&state, &score): (&State, &Score)| Some(score + case.finish(state)?);
    scores.iter().filter_map(total).min()
}

/// Each cell's least cost, or NaN.
pub fn field(case: &Case, scores: &Scores) -> Vec<f64> {
    let mut field = vec![f64::NAN; case.shape.cells()];
    for (&state, score) in scores {
        if case.may_stop(state) {
            let cell = case.shape.index(state.pos);
            field[cell] = field[cell].min(score.cost.value());
        }
    }
    field
}
