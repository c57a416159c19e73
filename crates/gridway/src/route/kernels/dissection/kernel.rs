//! What nested dissection supports, and when it is worth building.

use super::build::build;
use super::graph::{Graph, LONGEST_SIDE};
use super::keys::Keys;
use super::merge::Tables;
use super::partition::{Partition, Size};
use super::query::{Query, Scratch};
use super::unpack::Tree;
use crate::control::lock;
use crate::error::{ErrorKind, Result};
use crate::memory::{self, Reservation};
use crate::route::kernels::kernel::{Demand, Kernel};
use crate::route::search::{Field, Outcome, Pool, Search};
use crate::rules::{Change, Feature, Model};
use std::sync::{Mutex, OnceLock};

// Rough nanoseconds. They only decide when to build, and never come from a clock, so that the same
// calls always prepare the same.
/// For each move of the map, to cut it up.
const CUTTING_TIME: f64 = 300.0;
/// For each move of the map, to merge the leaves up from their cells.
const LEAF_TIME: f64 = 400.0;
const BUILD_OPERATION_TIME: f64 = 0.3;
/// A query reads its tables from memory, not from the cache.
const QUERY_OPERATION_TIME: f64 = 0.8;
/// For a query's two leaves and its route.
const QUERY_TIME: f64 = 15_000.0;

/// The lists of moves while the map is being cut.
const CUTTING_BYTES_PER_MOVE: f64 = 40.0;
/// The tables may take this much for each cell and heading, or [`ALWAYS_ALLOWED`].
const BYTES_PER_STATE: f64 = 128.0;
const ALWAYS_ALLOWED: f64 = (128 << 20) as f64;

#[derive(Default)]
pub(crate) struct Dissection {
    /// Held by the thread that is preparing. The others go on with the other kernels.
    stage: Mutex<Stage>,
    ready: OnceLock<Ready>,
    scratch: Pool<Scratch>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Untried,
    /// The map is cut, so the cost of the tables is known.
    Cut(Box<Plan>),
    /// The tables are built, or never will be.
    Settled,
}

struct Plan {
    keys: Keys,
    partition: Partition,
    size: Size,
}

struct Ready {
    plan: Box<Plan>,
    tables: Vec<Tables>,
    _memory: Reservation,
}

impl Kernel for Dissection {
    fn name(&self) -> &'static str {
        "dissection"
    }

    fn supports(&self, feature: Feature) -> bool {
        use Feature::*;
        match feature {
            Diagonals | SomeHeadings | CutCorners | OwnLengths | TurnCosts | ReversalCost
            | MeanCharge | OneWay | UnevenWeights | NoTurnCells | Arrows | EndHeadings
            | CostLimit => true,
            // A vertex is a move, and holds nothing else of a route's past.
            RunLimits | TurnBudget | Stops => false,
            // Most cells are in no table.
            Field => false,
        }
    }

    fn accepts(&self, search: &Search) -> bool {
        let shape = search.model.shape();
        let has_one_pair = search.trip.starts.len() == 1 && search.trip.goals.len() == 1;
        has_one_pair && shape.rows.max(shape.cols) <= LONGEST_SIDE
    }

    fn is_quick(&self) -> bool {
        self.ready.get().is_some()
    }

    fn prepare_for(&self, search: &Search, demand: Demand) -> Result<()> {
        let Ok(mut stage) = self.stage.try_lock() else {
            return Ok(());
        };
        match self.advance(&mut stage, search, demand) {
            // The tables are only a help.
            Err(error) if error.kind() == ErrorKind::Memory => {
                *stage = Stage::Settled;
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn search(&self, search: &Search, _: Field) -> Result<Outcome> {
        let Search {
            model,
            costs,
            trip,
            level,
            ..
        } = *search;
        let Some(Ready { plan, tables, .. }) = self.ready.get() else {
            return Ok(Outcome::Declined);
        };
        let keys = &plan.keys;
        let graph = Graph {
            model,
            keys,
            exits: search.exits()?,
        };
        let tree = Tree {
            graph,
            partition: &plan.partition,
            tables,
        };
        self.scratch.with(|scratch| {
            let mut query = Query::run(tree, trip, level, scratch);
            if !keys.is_trusted(query.best()) {
                return Ok(Outcome::Declined);
            }
            if !keys.is_coarsened {
                return search.found(keys.cost(query.best()), || Ok(query.points()));
            }
            // Only the route itself gives the cost in the router's finer unit.
            let points = query.points();
            let cost = costs.route_cost(model, trip, &points);
            Ok(Outcome::Found { cost, points })
        })
    }

    fn cell_changed(&mut self, _: &Model, _: Change) {
        self.ready = OnceLock::new();
        *lock(&self.stage) = Stage::Untried;
    }
}

impl Dissection {
    /// Cuts the map and then builds the tables, each once the demand would pay for it.
    fn advance(&self, stage: &mut Stage, search: &Search, demand: Demand) -> Result<()> {
        if matches!(stage, Stage::Settled) || demand.saving(QUERY_TIME) <= 0.0 {
            return Ok(());
        }
        let model = search.model;
        let headings = model.moves.iter().count() as f64;
        let moves = search.open_cells() as f64 * headings;
        if matches!(stage, Stage::Untried) {
            if demand.saving(QUERY_TIME) < moves * (CUTTING_TIME + LEAF_TIME) {
                return Ok(());
            }
            *stage = cut(search, moves)?;
        }
        let Stage::Cut(plan) = stage else {
            return Ok(());
        };
        let size = plan.size;
        let allowed = ALWAYS_ALLOWED.max(BYTES_PER_STATE * headings * model.shape().cells() as f64);
        if size.bytes > allowed {
            *stage = Stage::Settled;
            return Ok(());
        }
        let query_time = QUERY_TIME + size.query_operations * QUERY_OPERATION_TIME;
        let build_time = moves * LEAF_TIME + size.build_operations * BUILD_OPERATION_TIME;
        if demand.saving(query_time) < build_time {
            return Ok(());
        }
        // They leave as much again for the matrices that they are built from, and for searches.
        memory::check(2.0 * size.bytes, String::new)?;
        let memory = Reservation::new(size.bytes, String::new)?;
        let graph = Graph {
            model,
            keys: &plan.keys,
            exits: search.exits()?,
        };
        let tables = build(graph, &plan.partition, search.level)?;
        if let Stage::Cut(plan) = std::mem::replace(stage, Stage::Settled) {
            self.ready.get_or_init(|| Ready {
                plan,
                tables,
                _memory: memory,
            });
        }
        Ok(())
    }
}

fn cut(search: &Search, moves: f64) -> Result<Stage> {
    let model = search.model;
    let Some(keys) = Keys::new(model, search.costs) else {
        return Ok(Stage::Settled);
    };
    let bytes = moves * CUTTING_BYTES_PER_MOVE + 12.0 * model.shape().cells() as f64;
    let _memory = Reservation::new(bytes, String::new)?;
    let partition = Partition::new(Graph {
        model,
        keys: &keys,
        exits: search.exits()?,
    })?;
    let size = partition.size();
    Ok(Stage::Cut(Box::new(Plan {
        keys,
        partition,
        size,
    })))
}
