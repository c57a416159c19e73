//! Each cell's visits per route.
//!
//! Of the routes through a state, the part that takes a move is the ways on from there over the
//! ways on from here. So one pass from the starts hands each state's share on to the next, in plain
//! floats: only the table of ways needs a wide range. Every move leads to a higher state, so a
//! state's share is complete when the pass reaches it.

use super::dag::{Dag, Ways, first_states, ring_length};
use super::tally::Rounded;
use crate::control;
use crate::error::Result;
use crate::memory::Reservation;
use std::cmp::Reverse;

/// A share never rounds below this, so it is 0 exactly where no route goes.
pub(super) const LEAST_SHARE: f64 = 1e-300;

/// The shares of the cells in the graph's window, row by row.
pub(super) fn shares(dag: &impl Dag) -> Result<Vec<f64>> {
    let ways = Ways::table(dag, &Rounded)?;
    let total = ways.after_any(&first_states(dag));
    let window = dag.window();
    let bytes = window.shape.cells() as f64 * 8.0;
    let _memory = Reservation::new(bytes, || format!("the shares of {} cells", window.shape))?;
    let mut shares = vec![0.0; window.shape.cells()];

    // Each first state with its share. The pass meets the lowest first, so that goes last.
    let mut entering = Vec::new();
    for opening in dag.openings() {
        let routes = ways.after(opening.state);
        if routes.is_zero() {
            continue;
        }
        let share = routes.share_of(total).max(LEAST_SHARE);
        shares[window.index(opening.start)] += share;
        if let Some(state) = opening.state {
            entering.push((state, share));
        }
    }
    entering.sort_by_key(|&(state, _)| Reverse(state));

    // What has been handed so far to the states just ahead.
    let mut ring = vec![0.0; ring_length(dag)];
    let mask = ring.len() - 1;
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
            let from_here = ways.after(Some(state));
            dag.moves(state, |next| {
                let from_next = ways.after(Some(next));
                if !from_next.is_zero() {
                    ring[next & mask] += (share * from_next.share_of(from_here)).max(LEAST_SHARE);
                }
            });
        }
    }
    Ok(shares)
}
