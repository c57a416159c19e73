//! The plain counter: the ways to and from each state, in big integers.

use super::case::Case;
use super::plain_model::{Cost, State};
use super::plain_route;
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Counted {
    pub count: BigUint,
    pub cost: Option<Cost>,
    /// Each cell's visits by all routes together.
    pub visits: Vec<BigUint>,
}

/// Counts the paths along some links to a set of ends, by recursion with a memory.
#[derive(Default)]
struct Paths {
    links: FxHashMap<State, Vec<State>>,
    ends: FxHashSet<State>,
    /// `None` while a state is being counted.
    known: FxHashMap<State, Option<BigUint>>,
}

impl Paths {
    fn link(&mut self, from: State, to: State) {
        self.links.entry(from).or_default().push(to);
    }

    fn links_of(&self, state: State) -> Vec<State> {
        self.links.get(&state).cloned().unwrap_or_default()
    }

    /// `None` if the paths can go round.
    fn from(&mut self, state: State) -> Option<BigUint> {
        if let Some(known) = self.known.get(&state) {
            return known.clone();
        }
        self.known.insert(state, None);
        let mut total = BigUint::from(self.ends.contains(&state));
        for next in self.links_of(state) {
            total += self.from(next)?;
        }
        self.known.insert(state, Some(total.clone()));
        Some(total)
    }
}

/// `None` if there are infinitely many routes.
pub fn count(case: &Case, only_cheapest: bool) -> Option<Counted> {
    // The recursion is as deep as a route is long.
    let roomy = std::thread::Builder::new().stack_size(1 << 26);
    std::thread::scope(|scope| {
        let counter = roomy.spawn_scoped(scope, || count_here(case, only_cheapest));
        counter.unwrap().join().unwrap()
    })
}

fn count_here(case: &Case, only_cheapest: bool) -> Option<Counted> {
    let scores = plain_route::scores(case);
    let cost = plain_route::best(case, &scores).map(|best| best.cost);
    let mut backward = Paths::default();
    let mut forward = Paths::default();
    backward.ends.extend(case.first_states());
    for (&state, score) in &scores {
        if let Some(last_turn) = case.finish(state)
            && (!only_cheapest || Some(score.cost + last_turn.cost) == cost)
        {
            forward.ends.insert(state);
        }
        for (next, more) in case.successors(state) {
            if !only_cheapest || score.cost + more.cost == scores[&next].cost {
                backward.link(next, state);
            }
        }
    }

    let mut count = BigUint::ZERO;
    for &end in &forward.ends {
        count += backward.from(end)?;
    }
    // Only the states that the count met lie on routes.
    for &state in backward.known.keys() {
        for before in backward.links_of(state) {
            forward.link(before, state);
        }
    }
    let mut visits = vec![BigUint::ZERO; case.shape.cells()];
    for (state, ways_to) in backward.known {
        visits[case.shape.index(state.pos)] += ways_to? * forward.from(state)?;
    }
    Some(Counted {
        count,
        cost,
        visits,
    })
}
