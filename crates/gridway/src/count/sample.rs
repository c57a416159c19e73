//! Routes drawn exactly uniformly, without a table of exact counts.
//!
//! **Idea.** A walk that takes each option in proportion to the ways on from it gives every route
//! the same chance. Lay the options' shares end to end from 0 to 1, and draw a random fraction.
//!
//! **Why it is exact.** The shares come from rounded counts, with a known bound on their error. If
//! the fraction is further than that from every boundary, exact shares would give the same choice.
//! Only otherwise are exact counts worked out, and more digits of the same fraction drawn.

use super::dag::{Dag, Ways, first_states, ways_from};
use super::tally::{Exact, Rounded};
use crate::control;
use crate::error::Result;
use crate::random::Random;
use crate::route::waypoints;
use crate::space::Pos;
use num_bigint::BigUint;

/// The bits of a fraction that are drawn at first: as many as an `f64` holds.
const BITS: u32 = 53;

/// `count` routes as waypoints, or none if there is no route.
///
/// `least_error` is 0 but in tests, which raise it to force the exact choice.
pub(super) fn samples(
    dag: &impl Dag,
    count: usize,
    seed: u64,
    least_error: f64,
) -> Result<Vec<Vec<Pos>>> {
    let ways = Ways::table(dag, &Rounded)?;
    let first_states = first_states(dag);
    if ways.after_any(&first_states).is_zero() {
        return Ok(Vec::new());
    }
    let mut sampler = Sampler {
        dag,
        ways,
        error: share_error(dag).max(least_error),
        random: Random::new(seed),
    };
    let mut routes = Vec::new();
    for index in 0..count {
        control::progress("sampling", index, count)?;
        routes.push(sampler.route(&first_states)?);
    }
    Ok(routes)
}

/// A bound on the error of a boundary between rounded shares.
fn share_error(dag: &impl Dag) -> f64 {
    // A count is a sum of up to eight moves and an end, so it has been through at most nine
    // roundings for each move of its longest route. A choice then sums its options twice: for the
    // total, and for the boundaries.
    let roundings = 9 * dag.longest_route() + 2 * dag.openings().len() + 20;
    // A share divides two such counts.
    2.0 * roundings as f64 * f64::EPSILON
}

struct Sampler<'a, D> {
    dag: &'a D,
    ways: Ways<'a, Rounded>,
    /// See [`share_error`].
    error: f64,
    random: Random,
}

impl<D: Dag> Sampler<'_, D> {
    /// Draws one route, as waypoints.
    fn route(&mut self, first_states: &[Option<usize>]) -> Result<Vec<Pos>> {
        let opening = self.dag.openings()[self.choose(first_states)?];
        let mut cells = vec![opening.start];
        let mut next = opening.state;
        let mut options = Vec::new();
        while let Some(state) = next {
            cells.push(self.dag.pos(state));
            options.clear();
            let may_end = self
                .dag
                .moves_out_of_order(state, |next| options.push(Some(next)));
            if may_end {
                options.push(None);
            }
            next = options[self.choose(&options)?];
        }
        let mut route = waypoints(cells);
        route.shrink_to_fit();
        Ok(route)
    }

    /// The place of an option, picked in proportion to the ways on from it. `None` is to end.
    fn choose(&mut self, options: &[Option<usize>]) -> Result<usize> {
        let drawn = self.random.bits() >> (64 - BITS);
        match self.choose_by_rounded_counts(options, drawn) {
            Some(place) => Ok(place),
            None => self.choose_by_exact_counts(options, drawn),
        }
    }

    /// `None` if the fraction is too near a boundary to tell.
    fn choose_by_rounded_counts(&self, options: &[Option<usize>], drawn: u64) -> Option<usize> {
        let fraction = drawn as f64 / (1u64 << BITS) as f64;
        let total = self.ways.after_any(options);
        let mut low = 0.0;
        for (place, &option) in options.iter().enumerate() {
            let high = low + self.ways.after(option).share_of(total);
            if low + self.error < fraction && fraction < high - self.error {
                return Some(place);
            }
            low = high;
        }
        None
    }

    fn choose_by_exact_counts(&mut self, options: &[Option<usize>], drawn: u64) -> Result<usize> {
        let counts = ways_from(self.dag, &Exact, options)?;
        let total: BigUint = counts.iter().sum();
        // The whole fraction is (drawn + rest) / 2^BITS, with the rest uniform from 0 to 1. It
        // picks the route of rank ⌊fraction × total⌋, for which only ⌊rest × total⌋ matters.
        let mut rank = (&total * drawn + self.random.below_big(&total)) >> BITS;
        let mut place = 0;
        while rank >= counts[place] {
            rank -= &counts[place];
            place += 1;
        }
        Ok(place)
    }
}
