//! The plain counter: the ways on from each state, remembered, in big integers.

use super::case::{Case, Cost, State};
use super::plain_route::{self, Score};
use num_bigint::BigUint;
use std::collections::{BTreeMap, BTreeSet};

pub struct Counted {
    pub count: BigUint,
    pub cost: Option<Cost>,
    /// Each cell's visits by all routes together.
    pub visits: Vec<BigUint>,
}

type Links = BTreeMap<State, Vec<State>>;

/// The paths along `links` from `state` to one of `ends`; `None` if they can go round.
fn ways(
    state: State,
    links: &Links,
    ends: &BTreeSet<State>,
    known: &mut BTreeMap<State, Option<BigUint>>,
) -> Option<BigUint> {
    if let Some(known) = known.get(&state) {
        return known.clone();
    }
    known.insert(state, None);
    let mut total = BigUint::from(ends.contains(&state));
    for &next in links.get(&state).into_iter().flatten() {
        total += ways(next, links, ends, known)?;
    }
    known.insert(state, Some(total.clone()));
    Some(total)
}

/// `None` if there are infinitely many routes.
pub fn count(case: &Case, cheapest: bool) -> Option<Counted> {
    let scores = plain_route::scores(case);
    let cost = plain_route::best(case, &scores).map(|best| best.0);
    let is_end = |(state, score): &(&State, &Score)| {
        case.finish(**state)
            .is_some_and(|(more, _)| !cheapest || Some(score.0 + more) == cost)
    };
    let ends: BTreeSet<State> = scores
        .iter()
        .filter(is_end)
        .map(|(state, _)| *state)
        .collect();
    let mut back = Links::new();
    for (&state, score) in &scores {
        let counted = case
            .successors(state)
            .filter(|(next, more, _)| !cheapest || score.0 + *more == scores[next].0);
        counted.for_each(|(next, ..)| back.entry(next).or_default().push(state));
    }
    let (starts, mut ways_to, mut count) = (
        case.first_states().into_iter().collect(),
        BTreeMap::new(),
        BigUint::ZERO,
    );
    for &end in &ends {
        count += ways(end, &back, &starts, &mut ways_to)?;
    }
    let mut forth = Links::new();
    for &state in ways_to.keys() {
        back.get(&state)
            .into_iter()
            .flatten()
            .for_each(|&before| forth.entry(before).or_default().push(state));
    }
    let (mut visits, mut ways_on) = (vec![BigUint::ZERO; case.shape.cells()], BTreeMap::new());
    for (state, before) in ways_to {
        visits[case.shape.index(state.pos)] += before? * ways(state, &forth, &ends, &mut ways_on)?;
    }
    Some(Counted {
        count,
        cost,
        visits,
    })
}
