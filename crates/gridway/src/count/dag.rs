//! The routes to count, as a graph with no cycles, and the table of the ways on from each of its states.

use super::tally::Tally;
use crate::error::Result;
use crate::space::{Pos, Window};
use crate::{control, memory};

/// States are numbered so that every move leads to a higher number. A route begins at an [`Opening`].
pub(super) trait Dag {
    fn states(&self) -> usize;

    /// No move raises a state's number by more than this.
    fn longest_jump(&self) -> usize;

    /// No route has more moves than this.
    fn longest_route(&self) -> usize;

    /// A window that holds every route.
    fn window(&self) -> Window;

    fn openings(&self) -> &[Opening];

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

/// For each state, the number of ways from it to an end.
pub(super) struct Ways<C> {
    counts: Vec<C>,
    /// All ones if every state is kept; else the table is a ring that holds only the states still needed.
    mask: usize,
}

impl<C: Clone + Default> Ways<C> {
    /// Counts for every state.
    pub fn table<T: Tally<Count = C>>(dag: &impl Dag, tally: &T) -> Result<Self> {
        let mut ways = Self::with_room(dag, tally, dag.states(), usize::MAX)?;
        ways.fill(dag, tally, 0, |_, _| {})?;
        Ok(ways)
    }

    /// Counts for the given states alone, in memory for a few rows. `None` counts as one way.
    pub fn of<T: Tally<Count = C>>(
        dag: &impl Dag,
        tally: &T,
        wanted: &[Option<usize>],
    ) -> Result<Vec<C>> {
        let mut found = vec![tally.one(); wanted.len()];
        let mut order: Vec<_> = wanted
            .iter()
            .enumerate()
            .filter_map(|(place, state)| Some(((*state)?, place)))
            .collect();
        order.sort_unstable();
        let Some(&(lowest, _)) = order.first() else {
            return Ok(found);
        };
        let room = (dag.longest_jump() + 1).next_power_of_two();
        Self::with_room(dag, tally, room.min(dag.states()), room - 1)?.fill(
            dag,
            tally,
            lowest,
            |state, count| {
                while let Some((_, place)) = order.pop_if(|(wanted, _)| *wanted == state) {
                    found[place].clone_from(count);
                }
            },
        )?;
        Ok(found)
    }

    fn with_room<T: Tally<Count = C>>(
        dag: &impl Dag,
        tally: &T,
        room: usize,
        mask: usize,
    ) -> Result<Self> {
        // Two choices a move is the usual case, and near enough for an estimate.
        let bits = (dag.window().shape.rows + dag.window().shape.cols) as f64;
        let bytes = room as f64 * tally.bytes(bits);
        memory::check(bytes, || {
            format!("keeping {room} counts of about {:.0} digits", bits * 0.302)
        })?;
        Ok(Self {
            counts: vec![C::default(); room],
            mask,
        })
    }

    fn fill<T: Tally<Count = C>>(
        &mut self,
        dag: &impl Dag,
        tally: &T,
        lowest: usize,
        mut counted: impl FnMut(usize, &C),
    ) -> Result<()> {
        let one = tally.one();
        for state in (lowest..dag.states()).rev() {
            if state.is_multiple_of(1 << 15) {
                control::progress("counting", dag.states() - state, dag.states() - lowest)?;
            }
            let mut total = std::mem::take(&mut self.counts[state & self.mask]);
            tally.clear(&mut total);
            if dag.moves(state, |next| {
                tally.add(&mut total, &self.counts[next & self.mask])
            }) {
                tally.add(&mut total, &one);
            }
            counted(state, &total);
            self.counts[state & self.mask] = total;
        }
        Ok(())
    }

    /// The ways on from a state of a whole table; for `None`, the one way of ending.
    #[inline]
    pub fn after<T: Tally<Count = C>>(&self, tally: &T, state: Option<usize>) -> C {
        state.map_or_else(|| tally.one(), |state| self.counts[state].clone())
    }
}

pub(super) fn sum<T: Tally>(tally: &T, counts: impl IntoIterator<Item = T::Count>) -> T::Count {
    let mut total = T::Count::default();
    counts
        .into_iter()
        .for_each(|count| tally.add(&mut total, &count));
    total
}

/// The number of routes.
pub(super) fn count<T: Tally>(dag: &impl Dag, tally: &T) -> Result<T::Count> {
    let firsts: Vec<_> = dag.openings().iter().map(|opening| opening.state).collect();
    Ok(sum(tally, Ways::of(dag, tally, &firsts)?))
}
