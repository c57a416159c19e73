//! Many trips at once.

use super::cheapest::Prepared;
use super::routes::Routes;
use crate::control;
use crate::error::{Result, bail};
use crate::grid::{Grid, Raster};
use crate::memory::{self, Reservation};
use crate::rules::{Model, Query, Rules};

/// Counts for many pairs of origin and destination over all threads, and the map of where they all
/// walk.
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
    /// Present if only the cheapest routes count.
    cheapest: Option<Prepared>,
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
            model: Model::new(grid, rules)?,
            cheapest: None,
        })
    }

    /// Each trip takes its cheapest routes, as in [`Routes::cheapest`].
    pub fn cheapest(grid: &Grid, rules: &Rules) -> Result<Self> {
        let model = Model::new(grid, rules)?;
        Ok(Self {
            cheapest: Some(Prepared::new(&model)?),
            model,
        })
    }

    /// The sum over the trips of each one's [`Routes::share`] times its weight.
    pub fn share(&self, trips: &[(Query, f64)]) -> Result<Raster> {
        let mut totals = self.zeros()?;
        self.run(trips, Some(&mut totals), |_| Ok(()), |_, ()| Ok(()))?;
        Ok(self.raster(totals))
    }

    /// Calls `answer` on each trip's routes over all threads, and hands the answers to `consume` in
    /// order. With `share`, it also returns [`Footfall::share`], from the same work.
    pub fn for_each<T: Send>(
        &self,
        trips: &[(Query, f64)],
        share: bool,
        answer: impl Fn(&Routes) -> Result<T> + Sync,
        consume: impl FnMut(usize, T) -> Result<()> + Send,
    ) -> Result<Option<Raster>> {
        let mut totals = if share { Some(self.zeros()?) } else { None };
        self.run(trips, totals.as_deref_mut(), answer, consume)?;
        Ok(totals.map(|totals| self.raster(totals)))
    }

    fn zeros(&self) -> Result<Vec<f64>> {
        let shape = self.model.shape();
        memory::check(shape.cells() as f64 * 8.0, || {
            format!("the footfall of {shape} cells")
        })?;
        Ok(vec![0.0; shape.cells()])
    }

    fn raster(&self, totals: Vec<f64>) -> Raster {
        Raster::result(
            self.model.shape(),
            totals.into(),
            f64::NAN,
            &self.model.grid.georef,
        )
    }

    fn routes(&self, query: &Query) -> Result<Routes> {
        match &self.cheapest {
            Some(prepared) => Routes::cheapest_on(&self.model, prepared, query),
            None => Routes::all_on(&self.model, query),
        }
    }

    fn run<T: Send>(
        &self,
        trips: &[(Query, f64)],
        mut totals: Option<&mut [f64]>,
        answer: impl Fn(&Routes) -> Result<T> + Sync,
        mut consume: impl FnMut(usize, T) -> Result<()> + Send,
    ) -> Result<()> {
        for (number, (_, weight)) in (1..).zip(trips) {
            if !(weight.is_finite() && *weight >= 0.0) {
                bail!("trip {number}: the weight {weight} is not a finite number of 0 or more");
            }
        }
        let wants_shares = totals.is_some();
        let total_bytes = totals.as_deref().map_or(0, size_of_val);
        let _memory = Reservation::existing(self.model.bytes() + total_bytes);
        let work = |_: &mut (), index: usize| {
            let routes = self.routes(&trips[index].0);
            let routes = routes.map_err(|error| error.at(format!("trip {}", index + 1)))?;
            let shares = if wants_shares {
                Some(routes.shares()?)
            } else {
                None
            };
            Ok((shares, answer(&routes)?))
        };
        // Adding in the trips' order keeps the rounding the same on any number of threads.
        control::in_order("counting", trips.len(), work, |index, (shares, answer)| {
            if let Some(totals) = &mut totals
                && let Some(shares) = shares
            {
                shares.add_to(totals, self.model.shape(), trips[index].1);
            }
            consume(index, answer)
        })
    }
}
