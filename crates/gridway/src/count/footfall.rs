//! Many trips at once.

use super::cheapest::Prepared;
use super::origin::{Visits, busy_origins};
use super::routes::Routes;
use super::summary::{Counting, Summary};
use super::trips::{TripList, check_weights};
use crate::control;
use crate::error::Result;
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
    ///
    /// For cheapest routes, trips from one start share one search, in any order of the list. So all
    /// pairs of cells take time in proportion to their number, and not to their lengths as well.
    pub fn share(&self, trips: &[(Query, f64)]) -> Result<Raster> {
        self.share_of(trips)
    }

    pub(crate) fn share_of(&self, trips: &(impl TripList + ?Sized)) -> Result<Raster> {
        check_weights(trips)?;
        let mut totals = self.zeros()?;
        let _memory = self.reserve(Some(&totals));
        let left = self.by_origin(trips, Some(&mut totals), None, |_, _| {})?;
        self.one_by_one(trips, &left, Some(&mut totals), |_| Ok(()), |_, ()| Ok(()))?;
        Ok(self.raster(totals))
    }

    /// Calls `answer` on each trip's routes over all threads, and hands the answers to `consume` in
    /// order. With `share`, it also returns [`Footfall::share`] from the same work, which may
    /// round differently. Every trip has a search of its own here.
    pub fn for_each<T: Send>(
        &self,
        trips: &[(Query, f64)],
        share: bool,
        answer: impl Fn(&Routes) -> Result<T> + Sync,
        consume: impl FnMut(usize, T) -> Result<()> + Send,
    ) -> Result<Option<Raster>> {
        check_weights(trips)?;
        let mut totals = if share { Some(self.zeros()?) } else { None };
        let _memory = self.reserve(totals.as_deref());
        let all: Vec<usize> = (0..trips.len()).collect();
        self.one_by_one(trips, &all, totals.as_deref_mut(), answer, consume)?;
        Ok(totals.map(|totals| self.raster(totals)))
    }

    /// [`Footfall::for_each`] for counts and costs alone, which trips from one start can share a
    /// search for. Its map is that of [`Footfall::share`].
    #[cfg_attr(not(any(test, feature = "jobs")), expect(dead_code))]
    pub(crate) fn summarise(
        &self,
        trips: &[(Query, f64)],
        share: bool,
        modulus: Option<u64>,
        mut consume: impl FnMut(usize, Summary) -> Result<()> + Send,
    ) -> Result<Option<Raster>> {
        check_weights(trips)?;
        let mut totals = if share { Some(self.zeros()?) } else { None };
        let _memory = self.reserve(totals.as_deref());
        let counting = modulus.map_or(Counting::Exact, Counting::Modulo);
        let mut known = vec![None; trips.len()];
        let keep = |trip: usize, summary| known[trip] = Some(summary);
        let left = self.by_origin(trips, totals.as_deref_mut(), Some(counting), keep)?;

        // Hands on the known summaries from this trip up to the next that is not known.
        let mut send_from = |first: usize, own: Option<Summary>| {
            if own.is_some() {
                known[first] = own;
            }
            let ready = known[first..].iter_mut().map_while(Option::take);
            for (trip, summary) in (first..).zip(ready) {
                consume(trip, summary)?;
            }
            Ok(())
        };
        send_from(0, None)?;
        let answer = |routes: &Routes| routes.summary(modulus);
        let send = |trip, summary| send_from(trip, Some(summary));
        self.one_by_one(trips, &left, totals.as_deref_mut(), answer, send)?;
        Ok(totals.map(|totals| self.raster(totals)))
    }

    fn reserve(&self, totals: Option<&[f64]>) -> Reservation {
        Reservation::existing(self.model.bytes() + totals.map_or(0, size_of_val))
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

    /// Adds the trips that can share a search to any totals, and returns the indices of the rest.
    /// With `counting`, it also hands their summaries to `keep`, in no useful order.
    fn by_origin(
        &self,
        trips: &(impl TripList + ?Sized),
        mut totals: Option<&mut [f64]>,
        counting: Option<Counting>,
        mut keep: impl FnMut(usize, Summary) + Send,
    ) -> Result<Vec<usize>> {
        let Some(prepared) = &self.cheapest else {
            return Ok((0..trips.count()).collect());
        };
        let mut is_done = vec![false; trips.count()];
        let origins = busy_origins(&self.model, trips);
        let work = |_: &mut (), index: usize| {
            origins[index].visits(&self.model, prepared, trips, counting)
        };
        // Adding in a fixed order keeps the rounding the same on any number of threads.
        let add = |_, visits: Visits| {
            if let Some(totals) = &mut totals {
                for (cell, load) in visits.cells {
                    totals[cell] += load;
                }
            }
            for &trip in &visits.trips {
                is_done[trip] = true;
            }
            for (trip, summary) in visits.trips.into_iter().zip(visits.summaries) {
                keep(trip, summary);
            }
            Ok(())
        };
        control::in_order("counting", origins.len(), work, add)?;
        Ok((0..trips.count()).filter(|&trip| !is_done[trip]).collect())
    }

    /// Answers the trips at the `chosen` indices, and adds their shares to any totals.
    fn one_by_one<T: Send>(
        &self,
        trips: &(impl TripList + ?Sized),
        chosen: &[usize],
        mut totals: Option<&mut [f64]>,
        answer: impl Fn(&Routes) -> Result<T> + Sync,
        mut consume: impl FnMut(usize, T) -> Result<()> + Send,
    ) -> Result<()> {
        let wants_shares = totals.is_some();
        let work = |_: &mut (), place: usize| {
            let index = chosen[place];
            let routes = self.routes(&trips.query(index));
            let routes = routes.map_err(|error| error.at(format!("trip {}", index + 1)))?;
            let shares = if wants_shares {
                Some(routes.shares()?)
            } else {
                None
            };
            Ok((shares, answer(&routes)?))
        };
        control::in_order("counting", chosen.len(), work, |place, (shares, answer)| {
            let index = chosen[place];
            if let Some(totals) = &mut totals
                && let Some(shares) = shares
            {
                shares.add_to(totals, self.model.shape(), trips.weight(index));
            }
            consume(index, answer)
        })
    }
}
