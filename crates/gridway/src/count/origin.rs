//! Trips that set out alike, and so can share one `outward` search and its `passes`.
//!
//! Whatever is unusual is left to be counted trip by trip, which also gives its notes and errors:
//! an end on a wall, a loop that costs nothing, a huge total, or a goal that the search gave up on.

use super::cheapest::Prepared;
use super::outward::{MOST_SETTLED, Outward};
use super::passes::{Goal, Passes};
use super::summary::{Counting, Summary};
use super::trips::{Pair, TripList};
use crate::error::{ErrorKind, Result};
use crate::rules::{Model, MotionTable};
use crate::space::{Heading, Pos, Shape, Window};
use rustc_hash::FxHashMap;

/// Fewer trips than this are quicker by a search of their own, which heads for its goal.
const FEWEST_TRIPS: usize = 8;
/// Setting up the search for one trip takes about as long as searching so many cells.
const SETUP_CELLS: usize = 64;
/// With diagonals or paid turns, the search for one trip may keep to a band about this wide.
const BAND_CELLS: usize = 8;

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
    /// One for each of those trips, if they were asked for.
    pub summaries: Vec<Summary>,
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

impl Origin {
    /// Fails only if it is cancelled. Short of memory, it leaves its trips to their own searches,
    /// which need less.
    pub fn visits(
        &self,
        model: &Model,
        prepared: &Prepared,
        list: &(impl TripList + ?Sized),
        counting: Option<Counting>,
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
        match self.visits_to(model, prepared, goals, counting) {
            Err(error) if error.kind() != ErrorKind::Cancelled => Ok(Visits::default()),
            outcome => outcome,
        }
    }

    fn visits_to(
        &self,
        model: &Model,
        prepared: &Prepared,
        goals: Vec<Goal>,
        counting: Option<Counting>,
    ) -> Result<Visits> {
        let cells_apart = self.cells_apart(&goals);
        if cells_apart < self.cells_round(model, &goals) {
            return Ok(Visits::default());
        }
        let motions = MotionTable::new(model, 0, 0.0)?;
        let space = prepared.space(model, &motions);
        let mut search = Outward::new(&space, space.start(self.start, self.facing))?;
        let budget = cells_apart.saturating_mul(motions.moving);
        search_for(&mut search, &goals, budget.min(MOST_SETTLED))?;
        let Some(passes) = Passes::forward(&space, &search, goals) else {
            return Ok(Visits::default());
        };
        let mut summaries = Vec::new();
        if let Some(counting) = counting {
            summaries = passes.summaries(counting)?;
        }
        Ok(Visits {
            trips: passes.trips(),
            cells: passes.back(),
            summaries,
        })
    }

    /// About how many cells the trips would search one by one, if all went well.
    fn cells_apart(&self, goals: &[Goal]) -> usize {
        let mut cells = 0usize;
        for goal in goals {
            let rows = self.start.row.abs_diff(goal.pos.row) + 1;
            let cols = self.start.col.abs_diff(goal.pos.col) + 1;
            let between_its_ends = (rows * cols).min(BAND_CELLS * (rows + cols));
            cells = cells.saturating_add(between_its_ends + SETUP_CELLS);
        }
        cells
    }

    /// About how many cells one search would cover to pass half of the goals.
    fn cells_round(&self, model: &Model, goals: &[Goal]) -> usize {
        let mut distances = Vec::with_capacity(goals.len());
        for goal in goals {
            let (down, right) = self.start.delta_to(goal.pos);
            distances.push(down.unsigned_abs().max(right.unsigned_abs()));
        }
        let (_, &mut median, _) = distances.select_nth_unstable(goals.len() / 2);
        let reach = Shape {
            rows: median,
            cols: median,
        };
        let start = Window::around([self.start].into_iter());
        start.grown(reach, model.shape()).shape.cells()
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
