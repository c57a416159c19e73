//! The public face of counting, and the choice of kernel.

use super::block::{Block, toward};
use super::cheapest::Cheapest;
use super::dag::{self, Dag};
use super::sweep::{Reading, Sweep};
use super::tally::{Exact, Modulo};
use super::{exact, modular, sample, share};
use crate::error::{Result, bail};
use crate::grid::{Grid, Raster};
use crate::rules::{CostModel, Model, Query, Rules, Trip};
use crate::space::{Headings, Pos, Window};
use crate::{control, memory};
use fearless_simd::Level;
use num_bigint::BigUint;
use std::sync::OnceLock;

/// The ways to count. The first two need a [`Block`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Vectors(Level),
    Rows,
    /// Also the fallback of the other two.
    #[cfg_attr(not(test), expect(dead_code))]
    General,
}

fn pick_kernel(modulus: Option<u64>) -> Kernel {
    if modulus.is_some_and(|modulus| modulus > modular::VECTOR_LIMIT) {
        Kernel::Rows
    } else {
        Kernel::Vectors(Level::new())
    }
}

/// A rounded count for each state, and a share for each cell.
const TABLE_BYTES: f64 = 20.0;

/// Evaluates `$body` with `$dag` bound to the graph of routes, of which `$bytes` will be kept for each state.
macro_rules! with_dag {
    ($routes:expr, $bytes:expr, $dag:ident => $body:expr) => {
        match &$routes.cheapest {
            Some($dag) => $body,
            None => {
                let $dag = &Sweep::new(&$routes.model, &$routes.trip, $bytes)?;
                $body
            }
        }
    };
}

/// A set of routes: how many there are, which cells carry them, and samples of them.
///
/// Counting takes time in proportion to the cells (times the digits, for an exact count) and memory for a few rows.
/// Shares and samples take memory in proportion to the cells, however long the counts are.
///
/// ```
/// use gridway::{Grid, Query, Routes, Rules};
///
/// let grid: Grid = "...\n.#.\n...".parse()?;
/// let routes = Routes::new(&grid, &Rules::new(), &Query::new())?;
/// assert_eq!(routes.count()?.to_string(), "2");
/// assert_eq!(routes.share()?.get((0, 2)), Some(0.5));
/// assert_eq!(routes.cells_on_routes()?, 8);
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct Routes {
    model: Model,
    trip: Trip,
    cheapest: Option<Cheapest>,
    cells_on_routes: OnceLock<usize>,
}

impl std::fmt::Debug for Routes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Routes({}; {})",
            self.model.shape(),
            self.model.describe()
        )
    }
}

impl Routes {
    /// Every route. The moves must not be able to lead back to a cell; by default they are the two headings from
    /// the first start toward the first goal. Several starts and goals give the routes of all their pairs.
    pub fn new(grid: &Grid, rules: &Rules, query: &Query) -> Result<Self> {
        Self::every(&Model::new(grid, rules, Headings::FOUR)?, query)
    }

    /// Only the routes at the least cost over all starts and goals, whatever their turns.
    /// It is an error if there are infinitely many.
    pub fn cheapest(grid: &Grid, rules: &Rules, query: &Query) -> Result<Self> {
        let model = Model::new(grid, rules, Headings::FOUR)?;
        Self::least(&model, &Prices::new(&model), query)
    }

    fn every(model: &Model, query: &Query) -> Result<Self> {
        let (mut model, [starts, goals]) = (model.clone(), query.ends(&model.grid));
        let shape = model.shape();
        model.moves = model.rules.moves.unwrap_or(toward(starts[0], goals[0]));
        Reading::for_moves(model.moves, shape)?;
        // A budget that no route could use up would only multiply the states.
        model
            .rules
            .max_turns
            .take_if(|most| *most as usize > 2 * (shape.rows + shape.cols));
        Ok(Self {
            trip: trip(&model, query)?,
            model,
            cheapest: None,
            cells_on_routes: OnceLock::new(),
        })
    }

    fn least(model: &Model, prices: &Prices, query: &Query) -> Result<Self> {
        let trip = trip(model, query)?;
        let cheapest = Some(Cheapest::new(model, &prices.tariff, &prices.exits, &trip)?);
        Ok(Self {
            model: model.clone(),
            trip,
            cheapest,
            cells_on_routes: OnceLock::new(),
        })
    }

    /// The rules in force, in words.
    pub fn describe_rules(&self) -> String {
        self.model.describe()
    }

    /// The cost of the cheapest routes, if those are what is counted and there are any.
    pub fn cost(&self) -> Option<f64> {
        self.cheapest.as_ref()?.cost
    }

    /// The number of routes.
    pub fn count(&self) -> Result<BigUint> {
        self.count_with(pick_kernel(None))
    }

    /// The number of routes modulo any number from 1 to 2^63 − 1.
    pub fn count_mod(&self, modulus: u64) -> Result<u64> {
        self.count_mod_with(modulus, pick_kernel(Some(modulus)))
    }

    fn block(&self) -> Option<Block<'_>> {
        Block::new(&self.model, &self.trip).filter(|_| self.cheapest.is_none())
    }

    pub(crate) fn count_with(&self, kernel: Kernel) -> Result<BigUint> {
        match (self.block(), kernel) {
            (Some(block), Kernel::Vectors(level)) => exact::count(&block, level),
            _ => with_dag!(self, 0.0, dag => dag::count(dag, &Exact)),
        }
    }

    pub(crate) fn count_mod_with(&self, modulus: u64, kernel: Kernel) -> Result<u64> {
        if !(1..1 << 63).contains(&modulus) {
            bail!("--mod must be from 1 to 2^63 - 1, not {modulus}");
        }
        match (self.block(), kernel) {
            (Some(block), Kernel::Vectors(level)) => {
                modular::count_in_vectors(&block, modulus as u32, level)
            }
            (Some(block), Kernel::Rows) => modular::count_in_rows(&block, modulus),
            (None, _) | (_, Kernel::General) => {
                with_dag!(self, 0.0, dag => dag::count(dag, &Modulo(modulus)))
            }
        }
    }

    fn shares(&self) -> Result<(Window, Vec<f64>)> {
        let (window, shares) =
            with_dag!(self, TABLE_BYTES, dag => (dag.window(), share::shares(dag)?));
        self.cells_on_routes
            .get_or_init(|| shares.iter().filter(|&&share| share > 0.0).count());
        Ok((window, shares))
    }

    /// Each cell's visits per route, on average. It is 0 exactly where no route goes, and otherwise at least 1e-300.
    pub fn share(&self) -> Result<Raster> {
        let ((window, mut shares), shape) = (self.shares()?, self.model.shape());
        if window != shape.window() {
            let part = std::mem::replace(&mut shares, vec![0.0; shape.cells()]);
            add_window(&mut shares, &self.model, window, &part, 1.0);
        }
        Ok(Raster::result(
            shape,
            shares.into(),
            f64::NAN,
            &self.model.grid.georef,
        ))
    }

    /// The number of cells that at least one route visits.
    pub fn cells_on_routes(&self) -> Result<usize> {
        if self.cells_on_routes.get().is_none() {
            self.shares()?;
        }
        Ok(self.cells_on_routes.get().copied().unwrap_or(0))
    }

    /// `count` routes as waypoints, each route exactly as likely as any other; none if there is no route.
    /// The same seed gives the same routes on every machine.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Vec<Vec<Pos>>> {
        self.sample_with(count, seed, 0.0)
    }

    pub(crate) fn sample_with(
        &self,
        count: usize,
        seed: u64,
        least_doubt: f64,
    ) -> Result<Vec<Vec<Pos>>> {
        let shape = self.model.shape();
        memory::check(
            count as f64 * 8.0 * (8 + shape.rows + shape.cols) as f64,
            || format!("keeping {count} samples"),
        )?;
        with_dag!(self, TABLE_BYTES, dag => sample::samples(dag, count, seed, least_doubt))
    }
}

/// A trip with no starts or no goals left becomes one with no routes.
fn trip(model: &Model, query: &Query) -> Result<Trip> {
    let mut trip = Trip::new(model, query)?;
    if !trip.vias.is_empty() || trip.max_cost.is_some() {
        bail!("counting takes neither stops on the way nor a cost limit");
    }
    if let Some(reason) = &trip.obstacle {
        control::note(format!("there is no route: {reason}"));
        (trip.starts, trip.goals) = Default::default();
    }
    Ok(trip)
}

/// What the searches for cheapest routes share.
struct Prices {
    tariff: CostModel,
    exits: Vec<Headings>,
}

impl Prices {
    fn new(model: &Model) -> Self {
        Self {
            tariff: CostModel::new(model),
            exits: model.exit_table(model.shape().window()),
        }
    }
}

fn add_window(totals: &mut [f64], model: &Model, window: Window, part: &[f64], weight: f64) {
    for (row, line) in window.rows().zip(part.chunks(window.shape.cols.max(1))) {
        let totals = &mut totals[model.shape().index(Pos::new(row, window.corner.col))..];
        totals
            .iter_mut()
            .zip(line)
            .for_each(|(total, share)| *total += weight * share);
    }
}

/// Counts for many pairs of origin and destination over all threads, and the map of where they all walk.
///
/// ```
/// use gridway::{Footfall, Grid, Query, Rules};
///
/// let grid: Grid = "..\n..".parse()?;
/// let trips = [(Query::between((0, 0), (1, 1)), 10.0), (Query::between((0, 0), (0, 1)), 1.0)];
/// let map = Footfall::new(&grid, &Rules::new())?.share(&trips)?;
/// assert_eq!(map.get((0, 1)), Some(6.0));
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct Footfall {
    model: Model,
    prices: Option<Prices>,
}

impl std::fmt::Debug for Footfall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Footfall({})", self.model.shape())
    }
}

impl Footfall {
    /// Each trip takes all its routes, as in [`Routes::new`].
    pub fn new(grid: &Grid, rules: &Rules) -> Result<Self> {
        Ok(Self {
            model: Model::new(grid, rules, Headings::FOUR)?,
            prices: None,
        })
    }

    /// Each trip takes its cheapest routes, as in [`Routes::cheapest`].
    pub fn cheapest(grid: &Grid, rules: &Rules) -> Result<Self> {
        let model = Model::new(grid, rules, Headings::FOUR)?;
        Ok(Self {
            prices: Some(Prices::new(&model)),
            model,
        })
    }

    /// The sum over the trips of each one's [`Routes::share`] times its weight.
    pub fn share(&self, trips: &[(Query, f64)]) -> Result<Raster> {
        let mut totals = vec![0.0; self.model.shape().cells()];
        self.run(trips, Some(&mut totals), |_| Ok(()), |_, ()| Ok(()))?;
        Ok(self.raster(totals))
    }

    /// Calls `answer` on each trip's routes over all threads, and hands the answers to `consume` in order.
    /// With `share`, it also returns [`Footfall::share`], from the same work.
    pub fn for_each<T: Send>(
        &self,
        trips: &[(Query, f64)],
        share: bool,
        answer: impl Fn(&Routes) -> Result<T> + Sync,
        consume: impl FnMut(usize, T) -> Result<()> + Send,
    ) -> Result<Option<Raster>> {
        let mut totals = share.then(|| vec![0.0; self.model.shape().cells()]);
        self.run(trips, totals.as_deref_mut(), answer, consume)?;
        Ok(totals.map(|totals| self.raster(totals)))
    }

    fn raster(&self, totals: Vec<f64>) -> Raster {
        Raster::result(
            self.model.shape(),
            totals.into(),
            f64::NAN,
            &self.model.grid.georef,
        )
    }

    fn run<T: Send>(
        &self,
        trips: &[(Query, f64)],
        mut totals: Option<&mut [f64]>,
        answer: impl Fn(&Routes) -> Result<T> + Sync,
        mut consume: impl FnMut(usize, T) -> Result<()> + Send,
    ) -> Result<()> {
        if let Some(place) = trips
            .iter()
            .position(|(_, weight)| !(0.0..f64::INFINITY).contains(weight))
        {
            bail!(
                "trip {}: the weight {} is not a finite number of 0 or more",
                place + 1,
                trips[place].1
            );
        }
        let wants_shares = totals.is_some();
        let work = |_: &mut (), index: usize| {
            let routes = match &self.prices {
                Some(prices) => Routes::least(&self.model, prices, &trips[index].0),
                None => Routes::every(&self.model, &trips[index].0),
            };
            let routes = routes.map_err(|error| error.at(format!("trip {}", index + 1)))?;
            Ok((
                wants_shares.then(|| routes.shares()).transpose()?,
                answer(&routes)?,
            ))
        };
        // Adding in the trips' order keeps the rounding the same on any number of threads.
        control::in_order("counting", trips.len(), work, |index, (shares, answer)| {
            if let Some((totals, (window, part))) = totals.as_deref_mut().zip(shares) {
                add_window(totals, &self.model, window, &part, trips[index].1);
            }
            consume(index, answer)
        })
    }
}
