//! The plain router: Dijkstra's method over every state.

use super::case::{Case, Cost, State};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// Cost, turns and steps.
pub type Score = (Cost, usize, usize);

pub fn scores(case: &Case) -> BTreeMap<State, Score> {
    let mut settled = BTreeMap::new();
    let mut heap: BinaryHeap<_> = case
        .first_states()
        .into_iter()
        .map(|state| Reverse((Score::default(), state)))
        .collect();
    while let Some(Reverse((score @ (cost, turns, steps), state))) = heap.pop() {
        if *settled.entry(state).or_insert(score) == score
            && heap.peek() != Some(&Reverse((score, state)))
        {
            for (next, more, turned) in case
                .successors(state)
                .filter(|(next, ..)| !settled.contains_key(next))
            {
                heap.push(Reverse((
                    (cost + more, turns + usize::from(turned), steps + 1),
                    next,
                )));
            }
        }
    }
    settled
}

pub fn best(case: &Case, scores: &BTreeMap<State, Score>) -> Option<Score> {
    let finished = |(&state, &(cost, turns, steps)): (&State, &Score)| {
        case.finish(state)
            .map(|(more, turned)| (cost + more, turns + usize::from(turned), steps))
    };
    scores.iter().filter_map(finished).min()
}

pub fn field(case: &Case, scores: &BTreeMap<State, Score>) -> Vec<f64> {
    let mut field = vec![f64::NAN; case.shape.cells()];
    for (state, (cost, ..)) in scores.iter().filter(|(state, _)| case.may_stop(**state)) {
        field[case.shape.index(state.pos)] = field[case.shape.index(state.pos)].min(cost.value());
    }
    field
}
