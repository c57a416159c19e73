//! Only the cheapest routes.
//!
//! A search gives each state its least cost. A move is on a cheapest route if it adds exactly the difference between
//! its two states, and its end leads on to a goal by such moves. Costs are whole numbers, so that test is exact.

use super::dag::{Dag, Opening};
use crate::control;
use crate::error::{Result, bail};
use crate::route::{Queue, Ranked};
use crate::rules::{COST_LIMIT, CostModel, Model, MotionTable, Trip};
use crate::space::{Heading, Headings, Pos, Shape, Window};

/// A cost, a mark, and for the states on routes a cell and two moves.
const BYTES_EACH: f64 = 48.0;

pub(super) struct Cheapest {
    /// `None` if there is no route.
    pub cost: Option<f64>,
    shape: Shape,
    window: Window,
    openings: Vec<Opening>,
    /// These are in the order of finishing a depth-first search, which is the reverse of the states' own.
    cells: Vec<usize>,
    ends: Vec<bool>,
    first_move: Vec<usize>,
    moves: Vec<usize>,
    longest_jump: usize,
}

/// The states of the search: a cell and a stride, as `cell × moving + gait`.
struct Space<'a> {
    model: &'a Model,
    tariff: &'a CostModel,
    trip: &'a Trip,
    motions: &'a MotionTable,
    exits: &'a [Headings],
    offsets: [usize; 8],
}

impl Space<'_> {
    fn turn(&self, cell: usize, angle: usize) -> Option<u64> {
        self.tariff
            .turn_cost(angle)
            .filter(|_| angle == 0 || self.model.allows_turn(cell))
    }

    fn split(&self, state: usize) -> (usize, usize) {
        (state / self.motions.moving, state % self.motions.moving)
    }

    /// Each state one move on, with the cost there.
    fn steps(&self, (cell, gait): (usize, usize), cost: u64) -> impl Iterator<Item = (usize, u64)> {
        self.exits[cell].iter().filter_map(move |exit| {
            let (next, turn) = (
                self.motions.next(gait, exit)?,
                self.turn(cell, self.motions.all[gait].angle_to(exit))?,
            );
            let to = cell.wrapping_add(self.offsets[exit as usize]);
            let cost = cost + turn + self.tariff.move_cost(self.model, cell, to, exit);
            Some((to * self.motions.moving + next, cost.min(COST_LIMIT)))
        })
    }

    /// The total if a route ends here.
    fn finish(&self, (cell, gait): (usize, usize), cost: u64) -> Option<u64> {
        self.trip
            .is_goal(self.model.shape().pos(cell))
            .then_some(())?;
        let angle = self.motions.all[gait].finish(self.model, self.trip.end_facing)?;
        Some((cost + self.turn(cell, angle)?).min(COST_LIMIT))
    }

    fn starts(&self) -> impl Iterator<Item = (usize, usize)> {
        self.trip.starts.iter().map(|&start| {
            (
                self.model.shape().index(start),
                self.motions.start(self.trip.facing),
            )
        })
    }

    /// The least total, and the complement of the least cost of every state that costs no more.
    fn search(&self) -> Result<(Option<u64>, Vec<u64>)> {
        let mut merits = vec![0u64; self.exits.len() * self.motions.moving];
        let mut queue = Queue::<u128>::default();
        let step = self
            .tariff
            .least_move_cost(self.model, self.tariff.typical_weight, Heading::E);
        queue.reset(
            step.saturating_mul(4)
                .saturating_add(self.tariff.turn_cost(2).unwrap_or(0)),
        );
        let mut best = None;
        let mut expand = |from, cost, merits: &mut [u64], queue: &mut Queue<u128>| {
            best = best.into_iter().chain(self.finish(from, cost)).min();
            for (next, cost) in self.steps(from, cost) {
                if !cost > merits[next] {
                    merits[next] = !cost;
                    queue.push(u128::from(cost) << 64 | next as u128);
                }
            }
            best
        };
        let mut limit = self
            .starts()
            .map(|start| expand(start, 0, &mut merits, &mut queue))
            .last()
            .flatten();
        let mut settled = 0usize;
        while let Some(entry) = queue
            .pop()
            .filter(|entry| limit.is_none_or(|limit| entry.cost() <= limit))
        {
            let state = entry as u64 as usize;
            if merits[state] == !entry.cost() {
                limit = expand(self.split(state), entry.cost(), &mut merits, &mut queue);
                settled += 1;
                if settled.is_multiple_of(1 << 16) {
                    control::progress("searching", settled, merits.len())?;
                }
            }
        }
        Ok((limit, merits))
    }
}

/// What the depth-first search knows of a state. Above these, its place in the finishing order plus `KEPT`.
const UNSEEN: usize = 0;
const OPEN: usize = 1;
/// Still open, and reached again from below.
const OPEN_ON_CYCLE: usize = 2;
const DEAD: usize = 3;
const KEPT: usize = 4;

impl Cheapest {
    /// `exits` is the model's exit table for the whole grid.
    pub fn new(model: &Model, tariff: &CostModel, exits: &[Headings], trip: &Trip) -> Result<Self> {
        let (shape, motions) = (
            model.shape(),
            &MotionTable::new(model, exits.len(), BYTES_EACH)?,
        );
        let space = Space {
            model,
            tariff,
            trip,
            motions,
            exits,
            offsets: shape.offsets(),
        };
        let (best, merits) = space.search()?;
        if best == Some(COST_LIMIT) {
            return Self::new(model, &tariff.coarser(model)?, exits, trip);
        }
        let (window, openings, cells, ends, moves) = Default::default();
        let cost = best.map(|best| tariff.checked_value(best)).transpose()?;
        let mut dag = Self {
            cost,
            shape,
            window,
            openings,
            cells,
            ends,
            first_move: vec![0],
            moves,
            longest_jump: 0,
        };
        if let Some(best) = best {
            dag.gather(&space, &merits, best)?;
        }
        Ok(dag)
    }

    /// Keeps the states that lie on cheapest routes.
    fn gather(&mut self, space: &Space, merits: &[u64], best: u64) -> Result<()> {
        let tight = |from, cost| {
            let steps = space.steps(from, cost);
            steps
                .filter(move |&(next, cost)| cost <= best && merits[next] == !cost)
                .map(|(next, _)| next)
        };
        let onward = |state: usize| tight(space.split(state), !merits[state]);
        let mut marks = vec![UNSEEN; merits.len()];
        let (mut stack, mut finished) = (Vec::new(), 0usize);
        for start in space.starts() {
            stack.extend(tight(start, 0).map(|state| (state, false)));
            while let Some((state, leaving)) = stack.pop() {
                if !leaving {
                    match marks[state] {
                        UNSEEN => {
                            marks[state] = OPEN;
                            stack.push((state, true));
                            stack.extend(onward(state).map(|next| (next, false)));
                        }
                        OPEN => marks[state] = OPEN_ON_CYCLE,
                        _ => {}
                    }
                    continue;
                }
                let (ends, moves_before) = (
                    space.finish(space.split(state), !merits[state]) == Some(best),
                    self.moves.len(),
                );
                self.moves
                    .extend(onward(state).filter_map(|next| marks[next].checked_sub(KEPT)));
                if !ends && self.moves.len() == moves_before {
                    marks[state] = DEAD;
                } else if marks[state] == OPEN_ON_CYCLE {
                    let pos = self.shape.pos(space.split(state).0);
                    bail!(
                        "there are infinitely many cheapest routes, as a loop through {pos} costs nothing; \
                         give steps or turns a cost with --step or --turn"
                    );
                } else {
                    let nearest_end = self.moves[moves_before..].iter().min();
                    self.longest_jump = self
                        .longest_jump
                        .max(nearest_end.map_or(0, |next| self.cells.len() - next));
                    marks[state] = KEPT + self.cells.len();
                    self.cells.push(space.split(state).0);
                    self.ends.push(ends);
                    self.first_move.push(self.moves.len());
                }
                finished += 1;
                if finished.is_multiple_of(1 << 16) {
                    control::progress("tracing", finished, merits.len())?;
                }
            }
        }
        for (from, &start) in space.starts().zip(&space.trip.starts) {
            let firsts = tight(from, 0).filter_map(|state| marks[state].checked_sub(KEPT));
            self.openings.extend(firsts.map(|place| Opening {
                start,
                state: Some(self.cells.len() - 1 - place),
            }));
            self.openings.extend(
                (space.finish(from, 0) == Some(best)).then_some(Opening { start, state: None }),
            );
        }
        let cells = self.cells.iter().map(|&cell| self.shape.pos(cell));
        self.window = Window::around(cells.chain(space.trip.starts.iter().copied()));
        Ok(())
    }
}

impl Dag for Cheapest {
    fn states(&self) -> usize {
        self.cells.len()
    }

    fn longest_jump(&self) -> usize {
        self.longest_jump
    }

    fn longest_route(&self) -> usize {
        let mut moves_left = vec![0; self.cells.len()];
        for (place, span) in self.first_move.windows(2).enumerate() {
            moves_left[place] = 1 + self.moves[span[0]..span[1]]
                .iter()
                .map(|&next| moves_left[next])
                .max()
                .unwrap_or(0);
        }
        moves_left.into_iter().max().unwrap_or(0)
    }

    fn window(&self) -> Window {
        self.window
    }

    fn openings(&self) -> &[Opening] {
        &self.openings
    }

    fn pos(&self, state: usize) -> Pos {
        self.shape.pos(self.cells[self.cells.len() - 1 - state])
    }

    #[inline]
    fn moves(&self, state: usize, mut visit: impl FnMut(usize)) -> bool {
        let last = self.cells.len() - 1;
        let place = last - state;
        self.moves[self.first_move[place]..self.first_move[place + 1]]
            .iter()
            .for_each(|next| visit(last - next));
        self.ends[place]
    }
}
