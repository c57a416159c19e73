//! The cheapest footfall of all the trips from one start, by one pass forward and one back
//! (U. Brandes, 2001).
//!
//! **Idea.** One `outward` search serves every goal. The pass forward counts the ways from the
//! start to each node. Each trip's weight is then split among its ends, and the pass back splits
//! what each node carries among the nodes before it, both in proportion to those ways.
//!
//! **Invariant.** The pass back reaches a node after all that follow it, so the node then carries
//! the sum over the trips of the weight times the part of their routes that pass it.
//!
//! **Why it is exact.** A cheapest route through a node may begin with any cheapest way to that
//! node, wherever it goes on to. So the routes of every trip split alike among the links into a
//! node, and their weights can travel together.
//!
//! Whatever is unusual is left to be counted trip by trip, which also gives its notes and errors: an
//! end on a wall, a loop that costs nothing, a huge total, or a goal that the search gave up on.

use super::cheapest::Prepared;
use super::outward::{End, MOST_SETTLED, Outward, START};
use super::share::LEAST_SHARE;
use super::tally::{Rounded, Tally, WideFloat};
use super::trips::{Pair, TripList};
use crate::error::{ErrorKind, Result};
use crate::route::StateSpace;
use crate::rules::{COST_LIMIT, Model, MotionTable};
use crate::space::{Heading, Pos};
use rustc_hash::FxHashMap;

/// Fewer trips than this are quicker by a search of their own, which heads for its goal.
const FEWEST_TRIPS: usize = 8;
/// Setting up the search for one trip takes about as long as searching so many cells.
const SETUP_CELLS: usize = 64;

/// Pairs that set out from one cell in one heading.
pub(super) struct Origin {
    start: Pos,
    facing: Option<Heading>,
    /// Their indices in the list.
    trips: Vec<usize>,
}

/// What a pass from one origin found.
#[derive(Default)]
pub(super) struct Visits {
    /// Cells, with what to add to their footfall. A cell may come more than once.
    pub cells: Vec<(usize, f64)>,
    /// The indices of the trips that this covers.
    pub trips: Vec<usize>,
}

/// The origins that have enough trips to be worth a pass, in the order of their first trips.
pub(super) fn busy_origins(model: &Model, list: &(impl TripList + ?Sized)) -> Vec<Origin> {
    let is_open = |pos| model.shape().contains(pos) && !model.grid.is_wall(pos);
    let mut origins = Vec::new();
    let mut numbers = FxHashMap::default();
    for index in 0..list.count() {
        if let Some(pair) = list.pair(index, model)
            && is_open(pair.start)
            && is_open(pair.goal)
        {
            let Pair { start, facing, .. } = pair;
            let number = *numbers.entry((start, facing)).or_insert(origins.len());
            if number == origins.len() {
                origins.push(Origin {
                    start,
                    facing,
                    trips: Vec::new(),
                });
            }
            origins[number].trips.push(index);
        }
    }
    origins.retain(|origin| origin.trips.len() >= FEWEST_TRIPS);
    origins
}

/// The far end of one of an origin's trips.
struct Goal {
    trip: usize,
    pos: Pos,
    end_facing: Option<Heading>,
    weight: f64,
}

impl Origin {
    /// Fails only if it is cancelled. Short of memory, it leaves its trips to their own searches,
    /// which need less.
    pub fn visits(
        &self,
        model: &Model,
        prepared: &Prepared,
        list: &(impl TripList + ?Sized),
    ) -> Result<Visits> {
        let mut goals = Vec::with_capacity(self.trips.len());
        for &trip in &self.trips {
            let pair = list.pair(trip, model).expect("an origin holds only pairs");
            goals.push(Goal {
                trip,
                pos: pair.goal,
                end_facing: pair.end_facing,
                weight: list.weight(trip),
            });
        }
        match self.visits_to(model, prepared, &goals) {
            Err(error) if error.kind() != ErrorKind::Cancelled => Ok(Visits::default()),
            outcome => outcome,
        }
    }

    fn visits_to(&self, model: &Model, prepared: &Prepared, goals: &[Goal]) -> Result<Visits> {
        let motions = MotionTable::new(model, 0, 0.0)?;
        let space = prepared.space(model, &motions);
        let mut search = Outward::new(&space, space.start(self.start, self.facing))?;
        let budget = self.cells_apart(goals).saturating_mul(motions.moving);
        search_for(&mut search, goals, budget.min(MOST_SETTLED))?;
        Ok(Passes::new(&space, &search).run(goals).unwrap_or_default())
    }

    /// About how many cells the trips would search one by one: the box between each one's ends.
    fn cells_apart(&self, goals: &[Goal]) -> usize {
        let mut cells = 0usize;
        for goal in goals {
            let rows = self.start.row.abs_diff(goal.pos.row) + 1;
            let cols = self.start.col.abs_diff(goal.pos.col) + 1;
            cells = cells.saturating_add(rows * cols + SETUP_CELLS);
        }
        cells
    }
}

/// Searches until it has passed every goal, or has settled about `budget` nodes. The budget keeps
/// one goal that is far off or walled in from drawing the search over the whole grid.
fn search_for(search: &mut Outward, goals: &[Goal], budget: usize) -> Result<()> {
    let mut ends = Vec::new();
    for goal in goals {
        while !search.has_passed(search.ends(goal.pos, goal.end_facing, &mut ends)) {
            if search.settled() >= budget {
                return Ok(());
            }
            search.advance(search.settled() / 8 + 16)?;
        }
        if search.has_passed(None) {
            break;
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// The nodes before it are being counted.
    Open,
    Counted,
}

/// The two passes, over the nodes that lie on routes to the goals.
struct Passes<'a> {
    space: &'a StateSpace<'a>,
    search: &'a Outward<'a>,
    marks: Vec<Mark>,
    /// By node, the cheapest routes to it.
    ways: Vec<WideFloat>,
    /// By node, the weight that it carries.
    loads: Vec<f64>,
    /// The counted nodes, each after all those before it on a route.
    order: Vec<usize>,
    stack: Vec<usize>,
}

impl<'a> Passes<'a> {
    fn new(space: &'a StateSpace<'a>, search: &'a Outward<'a>) -> Self {
        let nodes = search.reached();
        let mut passes = Self {
            space,
            search,
            marks: vec![Mark::Unseen; nodes],
            ways: vec![WideFloat::default(); nodes],
            loads: vec![0.0; nodes],
            order: Vec::with_capacity(nodes),
            stack: Vec::new(),
        };
        passes.marks[START] = Mark::Counted;
        passes.ways[START] = Rounded.one();
        passes.order.push(START);
        passes
    }

    /// `None` if a loop that costs nothing lies on a route.
    fn run(mut self, goals: &[Goal]) -> Option<Visits> {
        let mut trips = Vec::with_capacity(goals.len());
        let mut least_weight = f64::INFINITY;
        let mut ends = Vec::new();
        for goal in goals {
            let total = self.search.ends(goal.pos, goal.end_facing, &mut ends);
            if !self.search.has_passed(total) || total.is_some_and(|total| !self.fits(total)) {
                continue;
            }
            for end in &ends {
                self.count_ways_to(end.node)?;
            }
            self.load(&ends, goal.weight);
            if goal.weight > 0.0 {
                least_weight = least_weight.min(goal.weight);
            }
            trips.push(goal.trip);
        }
        let cells = self.pass_back(least_weight * LEAST_SHARE);
        Some(Visits { cells, trips })
    }

    fn fits(&self, total: u64) -> bool {
        let costs = self.space.costs;
        total < COST_LIMIT && costs.require_exact(costs.value(total)).is_ok()
    }

    /// The pass forward, as far as one node needs it. It goes depth first, since the order of cost
    /// would not do for moves that cost nothing. `None` if it meets a loop.
    #[inline]
    fn count_ways_to(&mut self, end: usize) -> Option<()> {
        self.stack.push(end);
        while let Some(&node) = self.stack.last() {
            if self.marks[node] == Mark::Counted {
                self.stack.pop();
                continue;
            }
            self.marks[node] = Mark::Open;
            let waiting = self.stack.len();
            let mut ways = WideFloat::default();
            for before in self.search.before(node) {
                match self.marks[before] {
                    Mark::Unseen => self.stack.push(before),
                    Mark::Open => return None,
                    Mark::Counted => Rounded.add(&mut ways, &self.ways[before]),
                }
            }
            if self.stack.len() == waiting {
                self.ways[node] = ways;
                self.marks[node] = Mark::Counted;
                self.order.push(node);
            }
        }
        Some(())
    }

    /// Splits a trip's weight among its ends.
    #[inline]
    fn load(&mut self, ends: &[End], weight: f64) {
        let routes = Rounded.sum(ends.iter().map(|end| self.ways[end.node]));
        for end in ends {
            let share = self.ways[end.node].share_of(routes).max(LEAST_SHARE);
            self.loads[end.node] += weight * share;
        }
    }

    /// Each loaded node's cell and load. No load rounds below `least`.
    fn pass_back(mut self, least: f64) -> Vec<(usize, f64)> {
        let mut cells = Vec::with_capacity(self.order.len());
        for &node in self.order.iter().rev() {
            let load = self.loads[node];
            if load == 0.0 {
                continue;
            }
            cells.push((self.search.cell(node), load));
            for before in self.search.before(node) {
                let share = self.ways[before].share_of(self.ways[node]);
                self.loads[before] += (load * share).max(least);
            }
        }
        cells
    }
}
