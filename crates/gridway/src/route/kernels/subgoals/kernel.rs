//! What the subgoal search supports, and what it keeps between queries.

use super::landmarks::Landmarks;
use super::lanes::{LONGEST_SIDE, Lanes, MOST_CELLS};
use super::prices::Prices;
use super::search::{Frontier, Scratch, Tables};
use super::stored::StoredLinks;
use crate::control::lock;
use crate::error::{ErrorKind, Result};
use crate::memory;
use crate::route::kernels::kernel::{Demand, Kernel};
use crate::route::search::{Field, Outcome, Pool, Search};
use crate::rules::{Change, Feature, Model};
use fearless_simd::dispatch;
use std::sync::{Mutex, OnceLock};

// Rough nanoseconds.
/// For each cell, to find what it sees.
const LANES_TIME: f64 = 30.0;
/// For each pin, to store its links and measure it from the landmarks.
const TABLES_TIME: f64 = 4000.0;

#[derive(Default)]
pub(crate) struct Subgoals {
    /// Whether memory has run short. The thread that is preparing holds it, and the others go on.
    is_out_of_memory: Mutex<bool>,
    lanes: OnceLock<Lanes>,
    tables: OnceLock<Tables>,
    scratch: Pool<Scratch>,
}

impl Kernel for Subgoals {
    fn name(&self) -> &'static str {
        "subgoals"
    }

    fn supports(&self, feature: Feature) -> bool {
        use Feature::*;
        match feature {
            // `accepts` looks at the numbers of these.
            Diagonals | OwnLengths | TurnCosts | ReversalCost | EndHeadings | CostLimit => true,
            // These change nothing without uneven weights or arrows.
            MeanCharge | OneWay => true,
            // A leg could not slide freely, or other things than tips would pin it.
            SomeHeadings | CutCorners | RunLimits | TurnBudget | UnevenWeights | NoTurnCells
            | Arrows | Stops => false,
            // Most cells get no label.
            Field => false,
        }
    }

    fn accepts(&self, search: &Search) -> bool {
        let shape = search.model.shape();
        let has_one_pair = search.trip.starts.len() == 1 && search.trip.goals.len() == 1;
        search.model.moves.has_diagonal()
            && has_one_pair
            && shape.rows.max(shape.cols) <= LONGEST_SIDE
            && shape.cells() < MOST_CELLS
            && Prices::of(search).is_some()
    }

    fn is_quick(&self) -> bool {
        self.lanes.get().is_some()
    }

    fn prepare_for(&self, search: &Search, demand: Demand) -> Result<()> {
        let Ok(mut is_out_of_memory) = self.is_out_of_memory.try_lock() else {
            return Ok(());
        };
        if *is_out_of_memory || self.tables.get().is_some() {
            return Ok(());
        }
        match self.prepare(search, demand) {
            // All of it is only a help.
            Err(error) if error.kind() == ErrorKind::Memory => {
                *is_out_of_memory = true;
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn search(&self, search: &Search, _: Field) -> Result<Outcome> {
        let (Some(lanes), Some(prices)) = (self.lanes.get(), Prices::of(search)) else {
            return Ok(Outcome::Declined);
        };
        self.scratch.with(|scratch| {
            let frontier = Frontier::new(search, lanes, prices, self.tables.get(), scratch);
            dispatch!(search.level, _ => frontier.run())
        })
    }

    fn cell_changed(&mut self, model: &Model, change: Change) {
        let Change { before, after, .. } = change;
        if before.is_wall() == after.is_wall() && before.exits() == after.exits() {
            return;
        }
        if let Some(lanes) = self.lanes.get_mut() {
            lanes.repair(model, change.pos);
        }
        self.tables = OnceLock::new();
        *lock(&self.is_out_of_memory) = false;
    }
}

impl Subgoals {
    /// Finds the lanes and then builds the tables, each once the demand would pay for it.
    fn prepare(&self, search: &Search, demand: Demand) -> Result<()> {
        let shape = search.model.shape();
        let saving = demand.saving(0.0);
        if self.lanes.get().is_none() && saving >= shape.cells() as f64 * LANES_TIME {
            // They leave as much again for searches.
            let bytes = shape.cells() as f64 * Lanes::BYTES_PER_CELL;
            memory::check(2.0 * bytes, String::new)?;
            let lanes = Lanes::new(shape, search.exits()?)?;
            self.lanes.get_or_init(|| lanes);
        }
        let (Some(lanes), Some(prices)) = (self.lanes.get(), Prices::of(search)) else {
            return Ok(());
        };
        if saving >= lanes.pin_count() as f64 * TABLES_TIME {
            let links = StoredLinks::new(lanes, prices)?;
            let longest_route = search.open_cells() as u64 * (prices.straight + prices.turn);
            let landmarks = Landmarks::new(lanes, prices, &links, longest_route, search.level)?;
            self.tables.get_or_init(|| Tables { links, landmarks });
        }
        Ok(())
    }
}
