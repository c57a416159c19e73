//! Only the cheapest routes.
//!
//! **Idea.** The table of costs by state, run backward, gives each state its least cost to a goal.
//! Call a move tight if it costs exactly the difference between its two states.
//!
//! **Why it is exact.** A route is a cheapest one just when it starts at the least total and all
//! its moves are tight. Costs are whole numbers, so that test needs no tolerance. Every tight move
//! leads on to a goal, so a walk from the starts meets only states that lie on cheapest routes. If
//! it meets one again below itself, a loop costs nothing and the routes never run out.

use super::dag::{Dag, Opening};
use crate::control::{self, option};
use crate::error::{Error, Result, bail, invalid};
use crate::route::{CostTable, State, StateSpace};
use crate::rules::{COST_LIMIT, CostModel, Model, MotionTable, Trip};
use crate::space::{Headings, Pos, Shape, Window};

/// A cost, a mark, and for the states on routes a cell and two moves.
const BYTES_EACH: f64 = 48.0;

/// What the searches for cheapest routes on one model share.
pub(super) struct Prepared {
    costs: CostModel,
    exits: Vec<Headings>,
}

impl Prepared {
    pub fn new(model: &Model) -> Self {
        Self {
            costs: CostModel::new(model),
            exits: model.exit_table(model.shape().window()),
        }
    }
}

/// The states on cheapest routes, and the moves between them.
///
/// They are stored by place: the order in which a depth-first search finishes them. That is the
/// reverse of their order as a [`Dag`].
#[derive(Default)]
pub(super) struct Cheapest {
    /// `None` if there is no route.
    pub cost: Option<f64>,
    shape: Shape,
    window: Window,
    openings: Vec<Opening>,
    cells: Vec<usize>,
    may_end: Vec<bool>,
    /// Where each place's moves begin, and where the last one's end.
    first_move: Vec<usize>,
    /// The places that the moves lead to.
    moves: Vec<usize>,
    longest_jump: usize,
}

impl Cheapest {
    pub fn new(model: &Model, prepared: &Prepared, trip: &Trip) -> Result<Self> {
        let motions = MotionTable::new(model, prepared.exits.len(), BYTES_EACH)?;
        let mut coarser: Option<CostModel> = None;
        loop {
            let costs = coarser.as_ref().unwrap_or(&prepared.costs);
            let space = StateSpace::new(model, costs, &prepared.exits, &motions);
            let mut table = CostTable::to_goals(&space, trip)?;
            let graph = Self {
                shape: model.shape(),
                first_move: vec![0],
                ..Self::default()
            };
            let Some(total) = least_total(&space, &mut table, trip)? else {
                return Ok(graph);
            };
            if total < COST_LIMIT {
                let cost = Some(costs.require_exact(costs.value(total))?);
                let graph = Self { cost, ..graph };
                let marks = vec![UNSEEN; space.len()];
                return Walk {
                    space: &space,
                    table: &table,
                    trip,
                    marks,
                    graph,
                }
                .run(total);
            }
            let costs = costs.after_overflow(model)?;
            if !costs.is_accurate_on(model, costs.typical_weight()) {
                bail!(
                    "the cheapest routes cost so much more than an ordinary move that their ties \
                     cannot be judged; lower the greatest weights or turn costs"
                );
            }
            coarser = Some(costs);
        }
    }

    fn moves_of(&self, place: usize) -> &[usize] {
        &self.moves[self.first_move[place]..self.first_move[place + 1]]
    }

    /// A place's state, or a state's place.
    fn flipped(&self, number: usize) -> usize {
        self.cells.len() - 1 - number
    }
}

/// Settles every state that costs no more than a cheapest route, and returns that route's cost.
fn least_total(space: &StateSpace, table: &mut CostTable, trip: &Trip) -> Result<Option<u64>> {
    let starts: Vec<State> = trip
        .starts
        .iter()
        .map(|&pos| space.start(pos, trip.facing))
        .collect();
    let standstills = starts
        .iter()
        .filter_map(|&start| cost_of_ending(space, trip, start));
    let mut best = standstills.min().unwrap_or(u64::MAX);
    while let Some((state, cost)) = table.settle_next()? {
        if cost > best {
            break;
        }
        if let Some((cell, _)) = space.came_from(state)
            && let Ok(start) = starts.binary_search_by_key(&cell, |start| start.cell)
        {
            space.successors(starts[start], |first, more| {
                if first == state {
                    best = best.min(cost + more).min(COST_LIMIT);
                }
            });
        }
    }
    Ok((best != u64::MAX).then_some(best))
}

/// The cost of the last turn, if a route may end in this state.
fn cost_of_ending(space: &StateSpace, trip: &Trip, state: State) -> Option<u64> {
    if !trip.is_goal(space.model.shape().pos(state.cell)) {
        return None;
    }
    space.finish(state, trip.end_facing)
}

/// What the walk knows of a state: one of these, or `FINISHED` plus its place.
const UNSEEN: usize = 0;
const ON_THE_PATH: usize = 1;
const FINISHED: usize = 2;

enum Task {
    Enter(State),
    Finish(State),
}

/// A depth-first search along tight moves.
struct Walk<'a> {
    space: &'a StateSpace<'a>,
    table: &'a CostTable<'a>,
    trip: &'a Trip,
    marks: Vec<usize>,
    graph: Cheapest,
}

impl Walk<'_> {
    fn run(mut self, total: u64) -> Result<Cheapest> {
        let trip = self.trip;
        let mut tasks = Vec::new();
        for &pos in &trip.starts {
            let start = self.space.start(pos, trip.facing);
            self.tight_moves(start, total, |first| tasks.push(Task::Enter(first)));
            while let Some(task) = tasks.pop() {
                match task {
                    Task::Enter(state) => self.enter(state, &mut tasks)?,
                    Task::Finish(state) => self.finish(state)?,
                }
            }
        }

        let mut openings = Vec::new();
        for &pos in &trip.starts {
            let start = self.space.start(pos, trip.facing);
            self.tight_moves(start, total, |first| {
                let state = Some(self.graph.flipped(self.place(first)));
                openings.push(Opening { start: pos, state });
            });
            if cost_of_ending(self.space, trip, start) == Some(total) {
                openings.push(Opening {
                    start: pos,
                    state: None,
                });
            }
        }
        let graph = self.graph;
        let visited = graph.cells.iter().map(|&cell| graph.shape.pos(cell));
        let window = Window::around(visited.chain(trip.starts.iter().copied()));
        Ok(Cheapest {
            openings,
            window,
            ..graph
        })
    }

    /// Visits each state one move on from which the goals cost just what is left of `remaining`.
    fn tight_moves(&self, state: State, remaining: u64, mut visit: impl FnMut(State)) {
        self.space.successors(state, |next, cost| {
            if self
                .table
                .cost(next)
                .is_some_and(|onward| cost + onward == remaining)
            {
                visit(next);
            }
        });
    }

    fn remaining(&self, state: State) -> u64 {
        self.table
            .cost(state)
            .expect("a tight move leads to a settled state")
    }

    fn place(&self, state: State) -> usize {
        self.marks[self.space.index(state)] - FINISHED
    }

    fn enter(&mut self, state: State, tasks: &mut Vec<Task>) -> Result<()> {
        let index = self.space.index(state);
        if self.marks[index] == ON_THE_PATH {
            return Err(free_loop(self.graph.shape.pos(state.cell)));
        }
        if self.marks[index] == UNSEEN {
            self.marks[index] = ON_THE_PATH;
            tasks.push(Task::Finish(state));
            self.tight_moves(state, self.remaining(state), |next| {
                tasks.push(Task::Enter(next))
            });
        }
        Ok(())
    }

    /// Gives a state its place, once all that follow it have theirs.
    fn finish(&mut self, state: State) -> Result<()> {
        let remaining = self.remaining(state);
        let mut moves = std::mem::take(&mut self.graph.moves);
        self.tight_moves(state, remaining, |next| moves.push(self.place(next)));
        let may_end = cost_of_ending(self.space, self.trip, state) == Some(remaining);

        let graph = &mut self.graph;
        let place = graph.cells.len();
        graph.cells.push(state.cell);
        graph.may_end.push(may_end);
        graph.first_move.push(moves.len());
        graph.moves = moves;
        if let Some(&farthest) = graph.moves_of(place).iter().min() {
            graph.longest_jump = graph.longest_jump.max(place - farthest);
        }
        self.marks[self.space.index(state)] = FINISHED + place;
        if (place + 1).is_multiple_of(1 << 16) {
            control::progress("tracing", place, self.marks.len())?;
        }
        Ok(())
    }
}

fn free_loop(pos: Pos) -> Error {
    invalid!(
        "there are infinitely many cheapest routes, as a loop through {pos} costs nothing; \
         give steps or turns a cost with {} or {}",
        option("step"),
        option("turn")
    )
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
        for place in 0..self.cells.len() {
            let onward = self.moves_of(place).iter().map(|&next| moves_left[next]);
            moves_left[place] = 1 + onward.max().unwrap_or(0);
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
        self.shape.pos(self.cells[self.flipped(state)])
    }

    #[inline]
    fn moves(&self, state: usize, mut visit: impl FnMut(usize)) -> bool {
        let place = self.flipped(state);
        for &next in self.moves_of(place) {
            visit(self.flipped(next));
        }
        self.may_end[place]
    }
}
