//! Giving each question to the fastest kernel that supports it.

use super::kernels::{self, Demand, Kernel};
use super::result::Route;
use super::search::{Field, Outcome, Search, SharedTables};
use super::stops::{self, join_legs};
use crate::error::Result;
use crate::rules::{COST_LIMIT, CellCounts, Change, CostModel, Feature, Model, Trip};
use fearless_simd::Level;
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// In place of a kernel's name, for a route that is joined from its legs.
const LEGS: &str = "legs";

/// How a kernel is chosen. Tests name one; nothing else does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    /// A kernel to use wherever it is exact, whether or not it is the fastest.
    pub kernel: Option<&'static str>,
    pub level: Level,
}

impl Default for Choice {
    fn default() -> Self {
        Self {
            kernel: None,
            level: Level::new(),
        }
    }
}

/// The result of a search, and the name of the kernel that gave it.
pub(super) struct Answer {
    pub route: Option<Route>,
    #[cfg_attr(not(test), expect(dead_code))]
    pub kernel: &'static str,
}

/// The kernels, with all that they have prepared for one model in one unit of cost.
pub(super) struct Solver {
    costs: CostModel,
    cells: CellCounts,
    /// Those of the rules and the cells.
    features: Vec<Feature>,
    tables: SharedTables,
    kernels: Vec<Box<dyn Kernel>>,
    /// The routes found since the last change that could undo a preparation, and their rough
    /// nanoseconds. Both are whole numbers, so their sums do not depend on the order of threads.
    routes_found: AtomicU64,
    time_taken: AtomicU64,
}

impl Solver {
    pub fn new(model: &Model) -> Self {
        Self::with_costs(model, CostModel::new(model), CellCounts::of(&model.grid))
    }

    fn with_costs(model: &Model, costs: CostModel, cells: CellCounts) -> Self {
        let features = features_of_map(model, &costs, cells);
        Self {
            costs,
            cells,
            features,
            tables: SharedTables::default(),
            kernels: kernels::all(),
            routes_found: AtomicU64::new(0),
            time_taken: AtomicU64::new(0),
        }
    }

    /// Follows changes that have been made to the model.
    pub fn update(&mut self, model: &Model, changes: &[Change]) {
        let costs_changed = self.costs.update(model, changes);
        if costs_changed {
            self.tables.costs_changed();
            self.kernels = kernels::all();
        }
        for &change in changes {
            self.cells.replace(change.before, change.after);
            self.tables.cell_changed(model, change);
            for kernel in &mut self.kernels {
                kernel.cell_changed(change);
            }
        }
        self.features = features_of_map(model, &self.costs, self.cells);
        if costs_changed || !self.preparation_outlasts(changes) {
            // A map that keeps changing must not be prepared again after every change.
            self.routes_found = AtomicU64::new(0);
            self.time_taken = AtomicU64::new(0);
        }
    }

    /// Whether the first kernel for this map keeps its preparation through these changes.
    fn preparation_outlasts(&self, changes: &[Change]) -> bool {
        let supports_the_map = |kernel: &&dyn Kernel| {
            self.features
                .iter()
                .all(|&feature| kernel.supports(feature))
        };
        let first = self.kernels.iter().map(Box::as_ref).find(supports_the_map);
        first.is_some_and(|kernel| {
            changes
                .iter()
                .all(|&change| kernel.preparation_outlasts(change))
        })
    }

    /// The demand so far, if `coming` more queries are like those before.
    pub fn demand(&self, coming: usize) -> Demand {
        let found = self.routes_found.load(Relaxed) as f64;
        let time_each = self.time_taken.load(Relaxed) as f64 / found.max(1.0);
        Demand {
            queries: found + coming as f64,
            time_each,
        }
    }

    /// Lets the kernel that would best answer trips like this one prepare what `demand` pays for.
    pub fn prepare_for(
        &self,
        model: &Model,
        trip: &Trip,
        demand: Demand,
        choice: Choice,
    ) -> Result<()> {
        let time = Cell::new(0.0);
        let search = self.search(model, trip, choice.level, &time);
        let features = without_budget(self.features_of(trip));
        match self.candidates(&search, &features, choice.kernel).next() {
            Some(kernel) => kernel.prepare_for(&search, demand),
            None => Ok(()),
        }
    }

    pub fn route(&self, model: &Model, trip: &Trip, choice: Choice) -> Result<Answer> {
        let features = self.features_of(trip);
        // A turn budget seldom binds, and a best route that keeps to it is best under it too.
        if let Some(budget) = model.rules.max_turns {
            let relaxed = without_budget(features.clone());
            let answer = self.solve(model, trip, &relaxed, choice, &mut [])?;
            if answer
                .route
                .as_ref()
                .is_none_or(|route| route.turns() <= budget as usize)
            {
                return Ok(answer);
            }
        }
        self.solve(model, trip, &features, choice, &mut [])
    }

    /// Fills in the cost of every cell that a trip with no goals reaches.
    pub fn field(
        &self,
        model: &Model,
        trip: &Trip,
        choice: Choice,
        field: Field,
    ) -> Result<Answer> {
        let answer = self.solve(model, trip, &self.features_of(trip), choice, field)?;
        let dearest = field.iter().copied().fold(0.0, f64::max);
        self.costs.require_exact(dearest)?;
        Ok(answer)
    }

    /// Runs a kernel, in a coarser unit each time that the costs outgrow it.
    fn solve(
        &self,
        model: &Model,
        trip: &Trip,
        features: &[Feature],
        choice: Choice,
        field: Field,
    ) -> Result<Answer> {
        let mut coarser: Option<Self> = None;
        loop {
            let solver = coarser.as_ref().unwrap_or(self);
            let time = Cell::new(0.0);
            let search = solver.search(model, trip, choice.level, &time);
            let (kernel, outcome) = solver.ask_kernels(&search, features, choice.kernel, field)?;
            let answer = |route| Ok(Answer { route, kernel });
            match outcome {
                Outcome::NoRoute => return answer(None),
                Outcome::Found { cost, .. } if cost > search.ceiling => return answer(None),
                Outcome::Found { cost, points } if cost < COST_LIMIT => {
                    self.routes_found.fetch_add(1, Relaxed);
                    self.time_taken.fetch_add(time.get() as u64, Relaxed);
                    let cost = solver.costs.require_exact(solver.costs.value(cost))?;
                    return answer(Some(Route::new(cost, points, trip)));
                }
                Outcome::Found { .. } | Outcome::Overflow | Outcome::Declined => {}
            }
            let costs = solver.costs.after_overflow(model)?;
            coarser = Some(Self::with_costs(model, costs, self.cells));
        }
    }

    fn features_of(&self, trip: &Trip) -> Vec<Feature> {
        let mut features = trip.features();
        features.extend(&self.features);
        features
    }

    fn search<'a>(
        &'a self,
        model: &'a Model,
        trip: &'a Trip,
        level: Level,
        time: &'a Cell<f64>,
    ) -> Search<'a> {
        let ceiling = self.costs.ceiling(trip.max_cost);
        Search {
            model,
            costs: &self.costs,
            trip,
            tables: &self.tables,
            ceiling,
            level,
            time,
        }
    }

    /// The kernels that are exact for a question and worth asking, the fastest first.
    fn candidates<'a>(
        &'a self,
        search: &'a Search,
        features: &'a [Feature],
        wanted: Option<&'a str>,
    ) -> impl Iterator<Item = &'a dyn Kernel> {
        let all = self.kernels.iter().map(Box::as_ref);
        let named = all
            .clone()
            .filter(move |kernel| wanted.is_some_and(|name| name == kernel.name()));
        let worthwhile = all.filter(|kernel| kernel.pays(search));
        named.chain(worthwhile).filter(|kernel| {
            features.iter().all(|&feature| kernel.supports(feature)) && kernel.accepts(search)
        })
    }

    /// The first outcome that a kernel vouches for, and that kernel's name.
    fn ask_kernels(
        &self,
        search: &Search,
        features: &[Feature],
        wanted: Option<&str>,
        field: Field,
    ) -> Result<(&'static str, Outcome)> {
        if self.should_join_legs(search, features, wanted) {
            let solve = |trip: &Trip| {
                let leg = Search { trip, ..*search };
                let (_, outcome) =
                    self.ask_kernels(&leg, &self.features_of_leg(trip), None, &mut [])?;
                Ok(outcome)
            };
            return Ok((LEGS, join_legs(search, solve)?));
        }
        for kernel in self.candidates(search, features, wanted) {
            match kernel.search(search, field)? {
                Outcome::Declined => {}
                outcome => return Ok((kernel.name(), outcome)),
            }
        }
        unreachable!("the last kernel supports everything, and never declines")
    }

    fn should_join_legs(
        &self,
        search: &Search,
        features: &[Feature],
        wanted: Option<&str>,
    ) -> bool {
        let trip = search.trip;
        if trip.stops.is_empty()
            || trip.starts.len() != 1
            || !features.iter().all(|&feature| stops::supports(feature))
        {
            return false;
        }
        if let Some(name) = wanted {
            return name == LEGS;
        }
        let heading = search.model.moves.iter().next();
        let trip = &Trip {
            facing: heading,
            end_facing: heading,
            ..Trip::any_pair()
        };
        let leg = Search { trip, ..*search };
        let features = self.features_of_leg(trip);
        self.candidates(&leg, &features, None)
            .next()
            .is_some_and(|kernel| kernel.is_quick())
    }

    /// Legs are joined only while a turn budget is set aside.
    fn features_of_leg(&self, trip: &Trip) -> Vec<Feature> {
        without_budget(self.features_of(trip))
    }

    #[cfg(test)]
    pub fn kernel_names(&self) -> Vec<&'static str> {
        self.kernels
            .iter()
            .map(|kernel| kernel.name())
            .chain([LEGS])
            .collect()
    }
}

fn features_of_map(model: &Model, costs: &CostModel, cells: CellCounts) -> Vec<Feature> {
    let mut features = model.features();
    features.extend(cells.features(costs.has_uneven_weights()));
    features
}

fn without_budget(mut features: Vec<Feature>) -> Vec<Feature> {
    features.retain(|&feature| feature != Feature::TurnBudget);
    features
}
