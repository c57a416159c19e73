//! What the kernels share, and the choice between them.

use super::corners::{self, Corners};
use super::estimate::TurnBounds;
use super::score::Score;
use super::{cells, headings, strides, wave};
use crate::control;
use crate::error::Result;
use crate::rules::{COST_LIMIT, CostModel, Model, Motion, MotionTable, Trip};
use crate::space::{Heading, Headings, Pos};
use std::sync::OnceLock;

/// The searches, from the fastest to the most general.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    Corners,
    Wave,
    Cells,
    Headings,
    Strides,
}

impl Kernel {
    pub const ALL: [Self; 5] = [
        Self::Corners,
        Self::Wave,
        Self::Cells,
        Self::Headings,
        Self::Strides,
    ];

    /// Whether the kernel is exact here. All but the last ignore a turn budget.
    pub(super) fn applies(self, search: &Search) -> bool {
        let Search { model, trip, .. } = *search;
        let needs_strides =
            model.rules.min_run > 1 || model.rules.max_run.is_some() || !trip.vias.is_empty();
        match self {
            Self::Corners => !needs_strides && corners::applies(search),
            Self::Wave => !needs_strides && wave::applies(search),
            Self::Cells => !needs_strides && cells::applies(search),
            Self::Headings => !needs_strides,
            Self::Strides => true,
        }
    }
}

pub(super) fn pick_kernel(search: &Search) -> Kernel {
    let pays = |kernel: &Kernel| *kernel != Kernel::Wave || wave::pays(search);
    Kernel::ALL
        .into_iter()
        .filter(pays)
        .find(|kernel| kernel.applies(search))
        .unwrap_or(Kernel::Strides)
}

/// Tables that queries share. Each is built by the first query that needs it.
#[derive(Default)]
pub(super) struct Tables {
    pub no_turn_cells: usize,
    pub arrow_cells: usize,
    pub exits: OnceLock<Vec<Headings>>,
    pub corners: OnceLock<Corners>,
    pub motions: OnceLock<Result<MotionTable>>,
    /// By end heading.
    pub turn_bounds: [OnceLock<Box<TurnBounds>>; 9],
}

/// One thread's working memory, kept from query to query.
#[derive(Default)]
pub(super) struct Scratch {
    corners: corners::Scratch,
    wave: wave::Scratch,
    cells: cells::Scratch,
    headings: headings::Scratch,
    strides: strides::Scratch,
}

pub(super) enum Outcome {
    /// The total, and cells of the route in order, with both ends and every turn among them.
    Found(u64, Vec<Pos>),
    NoRoute,
    /// Costs reached [`COST_LIMIT`] first.
    TooDear,
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub model: &'a Model,
    pub tariff: &'a CostModel,
    pub trip: &'a Trip,
    pub tables: &'a Tables,
    /// Routes that cost more units than this are of no interest.
    pub ceiling: u64,
}

/// With no goals, the costs that a search finds: NaN until a cell is reached. Otherwise empty.
pub(super) type Field<'a> = &'a mut [f64];

impl<'a> Search<'a> {
    pub fn run(&self, kernel: Kernel, scratch: &mut Scratch, field: Field) -> Result<Outcome> {
        match kernel {
            Kernel::Corners => corners::search(self, &mut scratch.corners),
            Kernel::Wave => wave::search(self, &mut scratch.wave, field),
            Kernel::Cells => cells::search(self, &mut scratch.cells, field),
            Kernel::Headings => headings::search(self, &mut scratch.headings, field),
            Kernel::Strides => strides::search(self, &mut scratch.strides, field),
        }
    }

    pub fn exits(&self) -> &'a [Headings] {
        self.tables
            .exits
            .get_or_init(|| self.model.exit_table(self.model.shape().window()))
    }

    pub fn turn_bounds(&self) -> &'a TurnBounds {
        let end_facing = self.trip.end_facing;
        self.tables.turn_bounds[end_facing.map_or(8, |heading| heading as usize)]
            .get_or_init(|| Box::new(TurnBounds::new(self.model, self.tariff, end_facing)))
    }

    /// How far above the queue's least entry most others lie.
    pub fn queue_span(&self) -> u64 {
        let step = self
            .tariff
            .least_move_cost(self.model, self.tariff.typical_weight, Heading::E);
        step.saturating_mul(4)
            .saturating_add(self.tariff.turn_cost(2).unwrap_or(0))
    }

    /// A turn through `angle` on a cell, if the cell and the rules allow it.
    #[inline]
    pub fn turn(&self, cell: usize, angle: usize) -> Option<Score> {
        Score::of_turn(self.tariff, angle).filter(|_| angle == 0 || self.model.allows_turn(cell))
    }

    /// The best route of no moves, as its score and its cell.
    pub fn standstill(&self) -> Option<(Score, Pos)> {
        let trip = self.trip;
        let angle = Motion::start(trip.facing).finish(self.model, trip.end_facing)?;
        let done = trip
            .starts
            .iter()
            .filter(|&&pos| trip.is_goal(pos) && trip.stops_passed(0, pos) == trip.vias.len());
        done.filter_map(|&pos| Some((self.turn(self.model.shape().index(pos), angle)?, pos)))
            .min()
    }

    /// Keeps the first cost found for a cell.
    #[inline]
    pub fn record(&self, field: Field, cell: usize, cost: u64) {
        if let Some(slot) = field.get_mut(cell).filter(|slot| slot.is_nan()) {
            *slot = self.tariff.value(cost);
        }
    }

    /// Whether a search must stop at an entry of this cost.
    #[inline]
    pub fn is_beyond_reach(&self, cost: u64) -> bool {
        cost > self.ceiling.min(COST_LIMIT - 1)
    }

    /// The outcome of a search that stopped at `cost` with no route.
    pub fn given_up(&self, cost: u64) -> Outcome {
        if cost >= COST_LIMIT && self.ceiling >= COST_LIMIT {
            Outcome::TooDear
        } else {
            Outcome::NoRoute
        }
    }
}

/// Counts settled states, and reports now and then.
pub(super) struct Pace {
    pub settled: usize,
    expected: usize,
}

impl Pace {
    pub fn new(expected: usize) -> Self {
        Self {
            settled: 0,
            expected,
        }
    }

    #[inline]
    pub fn tick(&mut self) -> Result<()> {
        self.settled += 1;
        if self.settled.is_multiple_of(1 << 16) {
            control::progress("searching", self.settled, self.expected)?;
        }
        Ok(())
    }
}
