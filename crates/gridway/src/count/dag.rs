//! The routes to count, as a graph with no cycles, and the number of ways on from each state.
//!
//! The ways on from a state are the sum of those from the states one move on, plus one if a route
//! may end there. Every move leads to a higher number, so one pass from the last state to the first
//! finds each term ready. A move also jumps only so far, so a caller that needs few of the counts
//! keeps only a ring of the latest.

use super::tally::{DIGITS_PER_BIT, Tally};
use crate::control;
use crate::error::Result;
use crate::memory::Reservation;
use crate::space::{Pos, Shape, Window};

/// States are numbered so that every move leads to a higher number. A route begins at an
/// [`Opening`].
pub(super) trait Dag {
    /// The number of states.
    fn states(&self) -> usize;

    /// No move raises a state's number by more than this.
    fn longest_jump(&self) -> usize;

    /// No route has more moves than this.
    fn longest_route(&self) -> usize;

    /// A window that holds every route.
    fn window(&self) -> Window;

    /// Every way for a route to begin.
    fn openings(&self) -> &[Opening];

    /// The cell of a state.
    fn pos(&self, state: usize) -> Pos;

    /// Calls `visit` with each state one move on, and returns whether a route may also end here.
    fn moves(&self, state: usize, visit: impl FnMut(usize)) -> bool;

    /// [`Dag::moves`], for a caller that will not ask about the neighbouring states next.
    fn moves_out_of_order(&self, state: usize, visit: impl FnMut(usize)) -> bool {
        self.moves(state, visit)
    }
}

/// A start, and the state after one first move from it; `None` for a route of no moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub start: Pos,
    pub state: Option<usize>,
}

/// The state of each opening.
pub(super) fn first_states(dag: &impl Dag) -> Vec<Option<usize>> {
    dag.openings().iter().map(|opening| opening.state).collect()
}

/// The length of a ring that holds a state together with all those one move on. It is a power of
/// two, so that a mask finds a state's slot.
pub(super) fn ring_length(dag: &impl Dag) -> usize {
    (dag.longest_jump() + 1).next_power_of_two()
}

/// The number of routes.
pub(super) fn count<T: Tally>(dag: &impl Dag, tally: &T) -> Result<T::Count> {
    let counts = ways_from(dag, tally, &first_states(dag))?;
    Ok(tally.sum(counts))
}

/// The ways on from the given states alone, in memory for a few rows. `None` counts as one way.
pub(super) fn ways_from<T: Tally>(
    dag: &impl Dag,
    tally: &T,
    states: &[Option<usize>],
) -> Result<Vec<T::Count>> {
    let mut counts = vec![tally.one(); states.len()];
    // Each state with its place in `counts`. The pass meets the highest first, so that goes last.
    let mut pending = Vec::new();
    for (place, state) in states.iter().enumerate() {
        if let Some(state) = *state {
            pending.push((state, place));
        }
    }
    pending.sort_unstable();
    let Some(&(lowest, _)) = pending.first() else {
        return Ok(counts);
    };
    let length = ring_length(dag);
    let mut ring = Ways::allocate(dag, tally, length.min(dag.states()), length - 1)?;
    ring.fill(dag, lowest, |state, count| {
        while let Some((_, place)) = pending.pop_if(|(wanted, _)| *wanted == state) {
            counts[place].clone_from(count);
        }
    })?;
    Ok(counts)
}

/// For each state, the number of ways from it to an end.
pub(super) struct Ways<'a, T: Tally> {
    tally: &'a T,
    counts: Vec<T::Count>,
    /// A state's slot is its number under this mask, which is all ones unless the table is a ring.
    mask: usize,
    _memory: Reservation,
}

impl<'a, T: Tally> Ways<'a, T> {
    /// Counts for every state.
    pub fn table(dag: &impl Dag, tally: &'a T) -> Result<Self> {
        let mut ways = Self::allocate(dag, tally, dag.states(), usize::MAX)?;
        ways.fill(dag, 0, |_, _| {})?;
        Ok(ways)
    }

    /// The ways on from a state; for `None`, the one way of ending.
    #[inline]
    pub fn after(&self, state: Option<usize>) -> T::Count {
        match state {
            Some(state) => self.counts[state].clone(),
            None => self.tally.one(),
        }
    }

    /// The ways on from all these states together.
    pub fn after_any(&self, states: &[Option<usize>]) -> T::Count {
        self.tally
            .sum(states.iter().map(|&state| self.after(state)))
    }

    fn allocate(dag: &impl Dag, tally: &'a T, slots: usize, mask: usize) -> Result<Self> {
        // Two choices a move is the usual case, and near enough for an estimate.
        let Shape { rows, cols } = dag.window().shape;
        let bits = (rows + cols) as f64;
        let memory = Reservation::new(slots as f64 * tally.bytes(bits), || {
            let digits = bits * DIGITS_PER_BIT;
            format!("keeping {slots} counts of about {digits:.0} digits")
        })?;
        Ok(Self {
            tally,
            counts: vec![T::Count::default(); slots],
            mask,
            _memory: memory,
        })
    }

    /// Counts from the last state down to `lowest`, and shows each count to `on_count`.
    fn fill(
        &mut self,
        dag: &impl Dag,
        lowest: usize,
        mut on_count: impl FnMut(usize, &T::Count),
    ) -> Result<()> {
        let tally = self.tally;
        let one = tally.one();
        for state in (lowest..dag.states()).rev() {
            if state.is_multiple_of(1 << 15) {
                control::progress("counting", dag.states() - state, dag.states() - lowest)?;
            }
            // In a ring, the slot holds a count that is no longer needed. Its memory is used again.
            let mut total = std::mem::take(&mut self.counts[state & self.mask]);
            tally.clear(&mut total);
            let may_end = dag.moves(state, |next| {
                tally.add(&mut total, &self.counts[next & self.mask]);
            });
            if may_end {
                tally.add(&mut total, &one);
            }
            on_count(state, &total);
            self.counts[state & self.mask] = total;
        }
        Ok(())
    }
}
