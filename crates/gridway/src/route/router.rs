//! A grid and its rules, prepared once for many queries.

use super::Route;
use super::corners::Corners;
use super::regions::Regions;
use super::search::{Kernel, Outcome, Scratch, Search, Tables, pick_kernel};
use crate::control::{self, lock};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::geo::Ground;
use crate::grid::{Cell, Grid, Raster, kind};
use crate::memory;
use crate::rules::{COST_LIMIT, CostModel, Model, Query, Rules, Trip};
use crate::space::{Headings, Pos, Shape, Window};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};

/// Finds cheapest routes on one grid under one set of [`Rules`].
///
/// Among the cheapest routes it returns one with the fewest turns and, without weights, among those one with the
/// fewest steps; this is not promised with weights and diagonals together.
///
/// Building takes time in proportion to the cells. A query then costs only what it explores, and any number of
/// threads may ask at once. A router that is asked often builds further tables by itself, once they would have paid.
///
/// ```
/// use gridway::{Cell, ErrorKind, Grid, Query, Router, Rules};
///
/// let grid: Grid = "..#..\n.....\n..#..".parse()?;
/// let mut router = Router::new(&grid, &Rules::new().step(100.0).turn(500.0))?;
/// let across = Query::between((0, 0), (0, 4));
/// assert_eq!(router.route(&across)?.cost(), 1600.0);
///
/// router.set((1, 2), Cell::WALL)?;
/// assert_eq!(router.route(&across).unwrap_err().kind(), ErrorKind::NoRoute);
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct Router {
    model: Model,
    tariff: CostModel,
    tables: Tables,
    /// Absent after a wall has opened, which may have joined two of them.
    regions: RwLock<Option<Regions>>,
    regions_outdated: AtomicBool,
    scratch: Mutex<Vec<Scratch>>,
}

impl std::fmt::Debug for Router {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Router({}; {})",
            self.model.shape(),
            self.model.describe()
        )
    }
}

fn no_route(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::NoRoute, reason)
}

impl Router {
    /// Prepares a grid, which may have up to 2^32 cells.
    pub fn new(grid: &Grid, rules: &Rules) -> Result<Self> {
        if u32::try_from(grid.shape().cells()).is_err() {
            bail!(
                "routing takes grids of up to 2^32 cells, and this one is {}",
                grid.shape()
            );
        }
        let model = Model::new(grid, rules, Headings::FOUR)?;
        let open_arrows = |exits: &[Headings]| {
            let cells = exits.iter().zip(model.grid.kinds.iter());
            cells
                .filter(|&(&exits, &cell)| exits != Headings::EIGHT && cell != kind::WALL)
                .count()
        };
        let tables = Tables {
            no_turn_cells: memchr::memchr_iter(kind::NO_TURN, &model.grid.kinds).count(),
            arrow_cells: model
                .grid
                .exits
                .as_deref()
                .map_or(0, |exits| open_arrows(exits)),
            ..Tables::default()
        };
        let (tariff, regions) = (
            CostModel::new(&model),
            RwLock::new(Some(Regions::new(&model))),
        );
        Ok(Self {
            model,
            tariff,
            tables,
            regions,
            regions_outdated: false.into(),
            scratch: Mutex::default(),
        })
    }

    /// The grid, with any changes made since.
    pub fn grid(&self) -> &Grid {
        self.model.bare_grid()
    }

    /// The rules in force, in words.
    pub fn describe_rules(&self) -> String {
        self.model.describe()
    }

    /// Advice on rules that probably do not mean what was intended, such as even steps on cells that are not square.
    pub fn advice(&self) -> Option<String> {
        let shape = self.model.shape();
        let ground =
            Ground::quietly(self.grid().georef()?, shape).filter(|_| !self.model.rules.metric)?;
        let [wide, tall] = [(0, 1), (1, 0)].map(|delta| ground.metres(shape.rows / 2, delta));
        ((wide / tall - 1.0).abs() > 0.02).then(|| {
            format!("cells are {wide:.3} m wide and {tall:.3} m tall but count as square; --metric measures the ground")
        })
    }

    /// Changes one cell, as when a door opens. Only the tables near it are redone.
    pub fn set(&mut self, pos: impl Into<Pos>, cell: Cell) -> Result<()> {
        let (shape, tables) = (self.model.shape(), &mut self.tables);
        for (pos, before) in self.model.set(pos.into(), cell)? {
            let after = self.model.grid.cell(shape.index(pos));
            let change = |has: fn(Cell) -> bool| isize::from(has(after)) - isize::from(has(before));
            tables.no_turn_cells = tables
                .no_turn_cells
                .wrapping_add_signed(change(|cell| cell.kind == kind::NO_TURN));
            tables.arrow_cells = tables
                .arrow_cells
                .wrapping_add_signed(change(|cell| cell.exits != Headings::EIGHT));
            if let Some(exits) = tables.exits.get_mut() {
                let around =
                    Window::around([pos].into_iter()).grown(Shape { rows: 1, cols: 1 }, shape);
                around
                    .positions()
                    .for_each(|pos| exits[shape.index(pos)] = self.model.exits(pos));
            }
            if !after.is_wall() && self.tariff.admit(&self.model, after.weight()) {
                (tables.turn_bounds, tables.corners) = Default::default();
            }
            if before.is_wall() != after.is_wall() {
                tables
                    .corners
                    .get_mut()
                    .into_iter()
                    .for_each(|corners| corners.set(pos, after.is_wall()));
                self.regions_outdated = true.into();
                self.regions
                    .get_mut()
                    .unwrap_or_else(PoisonError::into_inner)
                    .take_if(|_| before.is_wall());
            }
        }
        Ok(())
    }

    /// The cheapest route. If there is none, the error is of kind [`ErrorKind::NoRoute`] and gives the reason.
    pub fn route(&self, query: &Query) -> Result<Route> {
        self.route_with(query, None)
    }

    /// Answers many queries over all threads, and hands each answer to `consume` in order.
    /// An error from `consume` stops the batch.
    pub fn route_all(
        &self,
        queries: &[Query],
        mut consume: impl FnMut(usize, Result<Route>) -> Result<()> + Send,
    ) -> Result<()> {
        const BUNDLE: usize = 64;
        self.prepare_for(queries)?;
        let bundle = (queries.len() / (16 * control::threads())).clamp(1, BUNDLE);
        let answer = |_: &mut (), index: usize| {
            let stop_if_cancelled = |query| match self.route(query) {
                Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
                answer => Ok(answer),
            };
            queries[index * bundle..]
                .iter()
                .take(bundle)
                .map(stop_if_cancelled)
                .collect::<Result<Vec<_>>>()
        };
        control::in_order(
            "routing",
            queries.len().div_ceil(bundle),
            answer,
            |index, answers| {
                (index * bundle..)
                    .zip(answers)
                    .try_for_each(|(index, answer)| consume(index, answer))
            },
        )
    }

    /// Tries a few of a large batch, to see whether the whole will pay for landmarks.
    fn prepare_for(&self, queries: &[Query]) -> Result<()> {
        const TRIALS: usize = 16;
        if queries.len() < 32 * TRIALS {
            return Ok(());
        }
        let trips = queries
            .iter()
            .step_by(queries.len() / TRIALS)
            .filter_map(|query| Trip::new(&self.model, query).ok());
        let mut before = None;
        for trip in trips.filter(|trip| trip.obstacle.is_none() && self.walls_allow(trip)) {
            let search = self.search(&self.tariff, &self.tables, &trip);
            if pick_kernel(&search) == Kernel::Corners {
                let corners = Corners::of(&search);
                let before = *before.get_or_insert(corners.work());
                self.with_scratch(|scratch| search.run(Kernel::Corners, scratch, &mut []))?;
                corners.invest(
                    &search,
                    (corners.work() - before) * (queries.len() / TRIALS),
                )?;
            }
        }
        Ok(())
    }

    /// The cheapest cost from the query's starts to every cell, with NaN where there is none.
    /// Its goals, stops and end heading play no part.
    pub fn field(&self, query: &Query) -> Result<Raster> {
        self.field_with(query, None)
    }

    pub(crate) fn field_with(&self, query: &Query, kernel: Option<Kernel>) -> Result<Raster> {
        let (trip, shape) = (Trip::outward(&self.model, query)?, self.model.shape());
        memory::check(shape.cells() as f64 * 8.0, || {
            format!("a field of {shape} costs")
        })?;
        let mut costs = vec![f64::NAN; shape.cells()];
        self.solve(&trip, kernel, &mut costs)?;
        if costs.iter().any(|cost| cost.is_infinite()) {
            bail!("a cost in the field is too large to hold; scale the costs down");
        }
        Ok(Raster::result(
            shape,
            costs.into(),
            f64::NAN,
            &self.model.grid.georef,
        ))
    }

    pub(crate) fn route_with(&self, query: &Query, kernel: Option<Kernel>) -> Result<Route> {
        let trip = Trip::new(&self.model, query)?;
        trip.require_open_ends()?;
        if self.walls_allow(&trip) {
            let mut found = self.solve(&trip, kernel, &mut [])?;
            // A turn budget seldom binds, so the faster kernels go first without it.
            let budget = self
                .model
                .rules
                .max_turns
                .map_or(usize::MAX, |most| most as usize);
            if found.as_ref().is_some_and(|route| route.turns() > budget) {
                found = self.solve(&trip, Some(Kernel::Strides), &mut [])?;
            }
            if let Some(route) = found {
                return Ok(route);
            }
            // Only a failed search is worth the cost of finding the regions again.
            if self.regions_outdated.load(Relaxed) {
                *self.regions.write().unwrap_or_else(PoisonError::into_inner) =
                    Some(Regions::new(&self.model));
                self.regions_outdated.store(false, Relaxed);
            }
        }
        Err(match trip.max_cost {
            _ if !self.walls_allow(&trip) && trip.vias.is_empty() => {
                no_route("walls cut the goal off from the start")
            }
            _ if !self.walls_allow(&trip) => {
                no_route("walls cut a stop or the goal off from the start")
            }
            Some(limit) => no_route(format!(
                "no route that keeps to the rules costs {limit} or less"
            )),
            None => no_route("no route keeps to the rules"),
        })
    }

    fn walls_allow(&self, trip: &Trip) -> bool {
        self.regions
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .as_ref()
            .is_none_or(|regions| regions.allow(trip))
    }

    fn search<'a>(
        &'a self,
        tariff: &'a CostModel,
        tables: &'a Tables,
        trip: &'a Trip,
    ) -> Search<'a> {
        Search {
            model: &self.model,
            tariff,
            trip,
            tables,
            ceiling: tariff.ceiling(trip.max_cost),
        }
    }

    fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let mut scratch = lock(&self.scratch).pop().unwrap_or_default();
        let outcome = work(&mut scratch);
        lock(&self.scratch).push(scratch);
        outcome
    }

    /// Runs a kernel, in coarser units each time that the costs outgrow them.
    fn solve(
        &self,
        trip: &Trip,
        kernel: Option<Kernel>,
        field: &mut [f64],
    ) -> Result<Option<Route>> {
        let mut coarse: Option<(CostModel, Tables)> = None;
        loop {
            let (tariff, tables) = coarse
                .as_ref()
                .map_or((&self.tariff, &self.tables), |(a, b)| (a, b));
            let search = self.search(tariff, tables, trip);
            let kernel = match kernel.filter(|kernel| kernel.applies(&search)) {
                _ if !field.is_empty() && self.model.has_limits() => Kernel::Strides,
                kernel => kernel.unwrap_or_else(|| pick_kernel(&search)),
            };
            match self.with_scratch(|scratch| search.run(kernel, scratch, field))? {
                Outcome::NoRoute => return Ok(None),
                Outcome::Found(total, _) if total > search.ceiling => return Ok(None),
                Outcome::Found(total, points) if total < COST_LIMIT => {
                    return Ok(Some(Route::new(
                        tariff.checked_value(total)?,
                        points,
                        trip.facing,
                        trip.end_facing,
                    )));
                }
                Outcome::Found(..) | Outcome::TooDear => {}
            }
            let Tables {
                no_turn_cells,
                arrow_cells,
                ..
            } = self.tables;
            coarse = Some((
                tariff.coarser(&self.model)?,
                Tables {
                    no_turn_cells,
                    arrow_cells,
                    ..Tables::default()
                },
            ));
        }
    }

    /// The kernels that are exact for a query, with landmarks built if the corner search is one.
    #[cfg(test)]
    pub(crate) fn kernels(&self, query: &Query, landmarks: bool) -> Vec<Kernel> {
        let trip = Trip::new(&self.model, query).unwrap();
        let search = self.search(&self.tariff, &self.tables, &trip);
        if landmarks && Kernel::Corners.applies(&search) {
            Corners::of(&search).invest(&search, usize::MAX).unwrap();
        }
        Kernel::ALL
            .into_iter()
            .filter(|kernel| kernel.applies(&search))
            .collect()
    }
}
