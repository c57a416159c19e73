//! Giving each question to the fastest kernel that supports it.

use super::kernels::{self, Kernel};
use super::result::Route;
use super::search::{Field, Outcome, Search, SharedTables};
use crate::error::Result;
use crate::rules::{COST_LIMIT, CellCounts, Change, CostModel, Feature, Model, Trip};
use fearless_simd::Level;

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
    }

    /// Lets the kernel for `trip` know that about `times` queries like it are coming.
    pub fn expect(&self, model: &Model, trip: &Trip, times: usize) -> Result<()> {
        let search = self.search(model, trip, Level::new());
        let mut features = self.features_of(trip);
        features.retain(|&feature| feature != Feature::TurnBudget);
        self.choose(&search, &features, None)
            .prepare(&search, times)
    }

    pub fn route(&self, model: &Model, trip: &Trip, choice: Choice) -> Result<Answer> {
        let features = self.features_of(trip);
        // A turn budget seldom binds, and a best route that keeps to it is best under it too.
        if let Some(budget) = model.rules.max_turns {
            let mut relaxed = features.clone();
            relaxed.retain(|&feature| feature != Feature::TurnBudget);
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
            let search = solver.search(model, trip, choice.level);
            let kernel = solver.choose(&search, features, choice.kernel);
            let answer = |route| {
                Ok(Answer {
                    route,
                    kernel: kernel.name(),
                })
            };
            match kernel.search(&search, field)? {
                Outcome::NoRoute => return answer(None),
                Outcome::Found { cost, .. } if cost > search.ceiling => return answer(None),
                Outcome::Found { cost, points } if cost < COST_LIMIT => {
                    let cost = solver.costs.require_exact(solver.costs.value(cost))?;
                    return answer(Some(Route::new(cost, points, trip)));
                }
                Outcome::Found { .. } | Outcome::Overflow => {}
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

    fn search<'a>(&'a self, model: &'a Model, trip: &'a Trip, level: Level) -> Search<'a> {
        let ceiling = self.costs.ceiling(trip.max_cost);
        Search {
            model,
            costs: &self.costs,
            trip,
            tables: &self.tables,
            ceiling,
            level,
        }
    }

    fn choose(&self, search: &Search, features: &[Feature], wanted: Option<&str>) -> &dyn Kernel {
        let is_exact = |kernel: &&dyn Kernel| {
            features.iter().all(|&feature| kernel.supports(feature)) && kernel.accepts(search)
        };
        let kernels = || self.kernels.iter().map(Box::as_ref);
        let named = kernels()
            .filter(|kernel| Some(kernel.name()) == wanted)
            .find(is_exact);
        let fastest = || {
            kernels()
                .filter(is_exact)
                .find(|kernel| kernel.pays(search))
        };
        named
            .or_else(fastest)
            .expect("the last kernel supports everything")
    }

    #[cfg(test)]
    pub fn kernel_names(&self) -> Vec<&'static str> {
        self.kernels.iter().map(|kernel| kernel.name()).collect()
    }
}

fn features_of_map(model: &Model, costs: &CostModel, cells: CellCounts) -> Vec<Feature> {
    let mut features = model.features();
    features.extend(cells.features(costs.has_uneven_weights()));
    features
}
