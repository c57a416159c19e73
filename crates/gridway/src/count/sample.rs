//! Routes drawn exactly uniformly, without a table of exact counts.
//!
//! Each choice compares a random fraction with the rounded shares of its options. That is the exact choice unless
//! the fraction falls within the rounding error of a boundary; only then are exact counts worked out, and more
//! random digits drawn.

use super::dag::{Dag, Ways, sum};
use super::tally::{Exact, Rounded, Wide};
use crate::control;
use crate::error::Result;
use crate::random::Random;
use crate::route::waypoints;
use crate::space::Pos;
use num_bigint::BigUint;

/// The bits of a fraction that are drawn at first.
const BITS: u32 = 53;

struct Sampler<'a, D> {
    dag: &'a D,
    ways: Ways<Wide>,
    /// A bound on the error of a rounded share.
    doubt: f64,
    random: Random,
}

impl<D: Dag> Sampler<'_, D> {
    /// Picks an option in proportion to the ways on from it.
    fn choose(&mut self, options: &[Option<usize>]) -> Result<usize> {
        let ways = options
            .iter()
            .map(|&option| self.ways.after(&Rounded, option));
        let total = sum(&Rounded, ways.clone());
        let drawn = self.random.bits() >> (64 - BITS);
        let fraction = drawn as f64 / (1u64 << BITS) as f64;
        let mut low = 0.0;
        for (place, ways) in ways.enumerate() {
            let high = low + ways.share_of(total);
            if low + self.doubt < fraction && fraction < high - self.doubt {
                return Ok(place);
            }
            low = high;
        }

        // The whole fraction is (drawn + rest) / 2^BITS, and only the whole part of rest × total matters.
        let counts = Ways::of(self.dag, &Exact, options)?;
        let total: BigUint = counts.iter().sum();
        let mut rank = (&total * drawn + self.random.below_big(&total)) >> BITS;
        let skipped = counts
            .iter()
            .take_while(|&count| (rank >= *count).then(|| rank -= count).is_some());
        Ok(skipped.count())
    }

    fn route(&mut self, firsts: &[Option<usize>]) -> Result<Vec<Pos>> {
        let opening = self.dag.openings()[self.choose(firsts)?];
        let (mut cells, mut next) = (vec![opening.start], opening.state);
        let mut options = Vec::new();
        while let Some(state) = next {
            cells.push(self.dag.pos(state));
            options.clear();
            if self
                .dag
                .moves_out_of_order(state, |next| options.push(Some(next)))
            {
                options.push(None);
            }
            next = options[self.choose(&options)?];
        }
        let mut kept = waypoints(cells);
        kept.shrink_to_fit();
        Ok(kept)
    }
}

/// `count` routes as waypoints, or none if there is no route. `least_doubt` is 0 but in tests of the exact choice.
pub(super) fn samples(
    dag: &impl Dag,
    count: usize,
    seed: u64,
    least_doubt: f64,
) -> Result<Vec<Vec<Pos>>> {
    let ways = Ways::table(dag, &Rounded)?;
    let firsts: Vec<_> = dag.openings().iter().map(|opening| opening.state).collect();
    if firsts
        .iter()
        .all(|&first| ways.after(&Rounded, first).is_zero())
    {
        return Ok(Vec::new());
    }
    // A count has been through at most nine roundings for each move of its longest route, and a share divides two.
    let roundings = 9 * dag.longest_route() + 2 * firsts.len() + 20;
    let doubt = (2.0 * roundings as f64 * f64::EPSILON).max(least_doubt);
    let mut sampler = Sampler {
        dag,
        ways,
        doubt,
        random: Random::new(seed),
    };
    let draw =
        |index| control::progress("sampling", index, count).and_then(|()| sampler.route(&firsts));
    (0..count).map(draw).collect()
}
