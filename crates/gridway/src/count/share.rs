//! Each cell's visits per route.
//!
//! Of the routes through a state, the part that takes a move is the ways on from there over the ways on from here.
//! So one pass from the starts hands each state's share on to the next, in plain floats: only the table of ways
//! needs a wide range.

use super::dag::{Dag, Ways, sum};
use super::tally::Rounded;
use crate::control;
use crate::error::Result;

/// A share never rounds below this, so it is 0 exactly where no route goes.
const LEAST_SHARE: f64 = 1e-300;

/// The shares of the cells in the graph's window, row by row.
pub(super) fn shares(dag: &impl Dag) -> Result<Vec<f64>> {
    let ways = Ways::table(dag, &Rounded)?;
    let ways_after = |state| ways.after(&Rounded, state);
    let total = sum(
        &Rounded,
        dag.openings()
            .iter()
            .map(|opening| ways_after(opening.state)),
    );
    let window = dag.window();
    let mut shares = vec![0.0; window.shape.cells()];

    let mut entering = Vec::new();
    for opening in dag
        .openings()
        .iter()
        .filter(|opening| !ways_after(opening.state).is_zero())
    {
        let share = ways_after(opening.state).share_of(total).max(LEAST_SHARE);
        shares[window.index(opening.start)] += share;
        entering.extend(opening.state.map(|state| (state, share)));
    }
    entering.sort_by_key(|&(state, _)| std::cmp::Reverse(state));

    let mask = (dag.longest_jump() + 1).next_power_of_two() - 1;
    let mut ring = vec![0.0; mask + 1];
    for state in 0..dag.states() {
        if state.is_multiple_of(1 << 16) {
            control::progress("sharing", state, dag.states())?;
        }
        let mut share = std::mem::take(&mut ring[state & mask]);
        while let Some((_, more)) = entering.pop_if(|(first, _)| *first == state) {
            share += more;
        }
        if share > 0.0 {
            shares[window.index(dag.pos(state))] += share;
            let here = ways_after(Some(state));
            dag.moves(state, |next| {
                let there = ways_after(Some(next));
                if !there.is_zero() {
                    ring[next & mask] += (share * there.share_of(here)).max(LEAST_SHARE);
                }
            });
        }
    }
    Ok(shares)
}
