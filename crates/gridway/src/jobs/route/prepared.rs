//! A map that is ready for many trips.

use super::found::FoundTrip;
use super::guide::Guide;
use super::matrix::Matrix;
use super::report::{Answer, Finding};
use super::spacing::Spacing;
use crate::control::note;
use crate::error::{Error, ErrorKind, Result, invalid, quoted};
use crate::geo::Coordinates;
use crate::grid::{Cell, Grid, Raster};
use crate::jobs::frame::{Frame, TripFrame};
use crate::jobs::input::Inputs;
use crate::jobs::map::Map;
use crate::jobs::sites::Sites;
use crate::jobs::trip::{Batch, PlacedTrip, TripOptions};
use crate::route::{Route, Router};
use crate::rules::Query;
use crate::space::{Headings, Pos};
use std::str::FromStr;
use std::sync::Arc;

/// A [`Router`] that takes trips as users give them.
#[derive(Debug)]
pub struct Prepared {
    pub(in crate::jobs) router: Router,
    xy: bool,
    moves: Headings,
    inputs: Arc<Inputs>,
}

/// A route, with the files that its map and its stops came from.
pub struct Sourced {
    pub route: Route,
    pub inputs: Inputs,
}

/// Sets "no route", which is an answer, apart from the errors.
pub(super) fn finding<T>(result: Result<T>) -> Result<Finding<T>> {
    match result {
        Ok(found) => Ok(Ok(found)),
        Err(error) if error.kind() == ErrorKind::NoRoute => Ok(Err(error.to_string())),
        Err(error) => Err(error),
    }
}

/// A reason names a stop by its cell, which its user may never have typed.
fn with_stop_ids(reason: String, trip: &PlacedTrip) -> String {
    for stop in &trip.stops {
        let cell = stop.site.pos.to_string();
        let by_cell = format!("the stop {cell}");
        if let Some((before, after)) = reason.split_once(&by_cell)
            && !after.starts_with(|next: char| next.is_ascii_digit())
            && stop.id != cell
        {
            return format!("{before}the stop {} at {cell}{after}", quoted(&stop.id));
        }
    }
    reason
}

impl Prepared {
    /// Prepares the map, with a note if its rules probably do not mean what was intended.
    pub fn new(map: Map) -> Result<Self> {
        let router = Router::new(&map.grid, &map.rules)?;
        if let Some(advice) = router.advice() {
            note(advice);
        }
        if let Some(georef) = map.grid.georef()
            && georef.wraps_round_the_globe(map.grid.shape())
        {
            note("the map goes round the globe, but no route crosses its left or right edge");
        }
        Ok(Self {
            router,
            xy: map.xy,
            moves: map.frame().moves,
            inputs: Arc::new(map.inputs),
        })
    }

    /// The grid, with any changes made since.
    pub fn grid(&self) -> &Grid {
        self.router.grid()
    }

    /// The grid as the traveller meets it, if the rules make that differ from [`Prepared::grid`].
    pub fn passable_grid(&self) -> Option<&Grid> {
        let passable = self.router.passable_grid();
        (!std::ptr::eq(passable, self.grid())).then_some(passable)
    }

    /// The files that the map came from.
    pub fn inputs(&self) -> &Arc<Inputs> {
        &self.inputs
    }

    /// The grid's size and the rules, in words.
    pub fn describe(&self) -> String {
        format!("{}; {}", self.grid().shape(), self.router.describe_rules())
    }

    fn frame(&self) -> TripFrame<'_> {
        TripFrame {
            frame: Frame::of(self.grid(), self.xy),
            moves: self.moves,
        }
    }

    /// Builds what would make many queries quicker; see [`Router::prepare`].
    pub fn prepare(&self) -> Result<()> {
        self.router.prepare()
    }

    /// Sets whether queries may prepare; see [`Router::set_auto_prepare`].
    pub fn set_auto_prepare(&mut self, enabled: bool) {
        self.router.set_auto_prepare(enabled);
    }

    /// Lays a trip on the map, for an answer that keeps no record of its files.
    fn place(&self, trip: &TripOptions) -> Result<PlacedTrip> {
        trip.place(self.frame(), &mut Inputs::default())
    }

    /// The cheapest route; see [`Router::route`].
    pub fn route(&self, trip: &TripOptions) -> Result<Sourced> {
        self.sourced(trip, |query| self.router.route(query))
    }

    /// As [`Prepared::route`]. If there is none, the error has the full reason.
    pub fn explained_route(&self, trip: &TripOptions) -> Result<Sourced> {
        self.sourced(trip, |query| self.route_or_explain(query))
    }

    fn sourced(
        &self,
        trip: &TripOptions,
        solve: impl FnOnce(&Query) -> Result<Route>,
    ) -> Result<Sourced> {
        let mut inputs = Inputs::clone(&self.inputs);
        let route = solve(&trip.place(self.frame(), &mut inputs)?.query())?;
        Ok(Sourced { route, inputs })
    }

    /// A trip's answer, as the job reports it. With `explain`, no route has the full reason.
    pub fn answer(&self, trip: &TripOptions, explain: bool) -> Result<Answer> {
        let finding = self.find(&self.place(trip)?, explain)?;
        Ok(Answer::of_route(None, &finding, self.grid(), false))
    }

    pub(super) fn find(&self, trip: &PlacedTrip, explain: bool) -> Result<Finding<Route>> {
        let query = trip.query();
        let result = if explain {
            self.route_or_explain(&query)
        } else {
            self.router.route(&query)
        };
        Ok(finding(result)?.map_err(|reason| with_stop_ids(reason, trip)))
    }

    fn route_or_explain(&self, query: &Query) -> Result<Route> {
        let short_reason = match finding(self.router.route(query))? {
            Ok(route) => return Ok(route),
            Err(reason) => reason,
        };
        let reason = self.router.why_no_route(query)?.unwrap_or(short_reason);
        Err(Error::new(ErrorKind::NoRoute, reason))
    }

    /// Why there is no route, or `None` if there is one; see [`Router::why_no_route`].
    pub fn why_no_route(&self, trip: &TripOptions) -> Result<Option<String>> {
        self.router.why_no_route(&self.place(trip)?.query())
    }

    /// The cheapest cost to every cell; see [`Router::field`].
    pub fn field(&self, trip: &TripOptions) -> Result<Raster> {
        self.router.field(&self.place(trip)?.query())
    }

    /// The cost of the cheapest route through each cell; see [`Router::corridor`].
    pub fn corridor(&self, trip: &TripOptions) -> Result<Raster> {
        self.router.corridor(&self.place(trip)?.query())
    }

    /// The cells within the trip's limit on cost; see [`Router::within`].
    pub fn within(&self, trip: &TripOptions) -> Result<Vec<(Pos, f64)>> {
        self.router.within(&self.place(trip)?.query())
    }

    /// The way to the trip's goals from everywhere; see [`Router::guide`].
    pub fn guide(&self, trip: &TripOptions) -> Result<Guide> {
        let guide = self.router.guide(&self.place(trip)?.inward())?;
        Ok(Guide::new(guide, self.frame(), trip.lonlat))
    }

    /// The cost from each site to each; see [`Router::matrix`].
    pub fn matrix(&self, sites: &Sites, lonlat: bool, max_cost: Option<f64>) -> Result<Matrix> {
        let sites = sites.place(self.frame(), lonlat, &mut Inputs::default())?;
        Matrix::of(&self.router, sites, max_cost)
    }

    /// Hands each trip's route to `keep` in order, or the reason that it has none, with what a
    /// picture shows of the trip. Returns the files that the map and the batch came from.
    pub fn route_all(
        &self,
        batch: &Batch,
        shared: &TripOptions,
        spacing: Spacing,
        mut keep: impl FnMut(Finding<Arc<Route>>, FoundTrip) + Send,
    ) -> Result<Inputs> {
        spacing.check()?;
        let mut inputs = Inputs::clone(&self.inputs);
        let shared = shared.place(self.frame(), &mut inputs)?;
        let trips = batch.read(&shared, self.frame(), &mut inputs)?;
        spacing.route_all(&self.router, &trips, |index, result| {
            let finding = finding(result)?.map(Arc::new);
            let id = trips.ids[index].clone();
            let route = finding.as_ref().ok().cloned();
            keep(
                finding,
                FoundTrip::new(id, route, &trips.queries[index], self.grid()),
            );
            Ok(())
        })?;
        Ok(inputs)
    }

    /// Each trip's cost, with NaN where there is no route.
    pub fn costs(&self, batch: &Batch, shared: &TripOptions) -> Result<Vec<f64>> {
        let mut inputs = Inputs::clone(&self.inputs);
        let shared = shared.place(self.frame(), &mut inputs)?;
        let trips = batch.read(&shared, self.frame(), &mut inputs)?;
        let mut costs = Vec::with_capacity(trips.queries.len());
        self.router.cost_all(&trips.queries, |_, result| {
            costs.push(finding(result)?.unwrap_or(f64::NAN));
            Ok(())
        })?;
        Ok(costs)
    }

    /// Changes cells; see [`Router::set`].
    pub fn set(
        &mut self,
        at: &[Coordinates],
        lonlat: bool,
        kind: CellKind,
        weight: Option<f64>,
    ) -> Result<()> {
        let cell = match weight {
            Some(weight) => kind.0.with_weight(weight),
            None => kind.0,
        };
        let positions = self.frame().frame.cells(at, lonlat)?;
        // A position off the map must not leave those before it changed.
        for &pos in &positions {
            self.grid().shape().require("cell", pos)?;
        }
        for pos in positions {
            self.router.set(pos, cell)?;
        }
        Ok(())
    }
}

/// What a cell is to become. It parses from `open`, `wall`, `straight` or an arrow such as `NE`.
#[derive(Clone, Copy, Debug)]
pub struct CellKind(Cell);

impl CellKind {
    /// The kind when none is given.
    pub const DEFAULT: &str = "open";
}

impl FromStr for CellKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(match text {
            "open" => Cell::OPEN,
            "wall" => Cell::WALL,
            "straight" => Cell::NO_TURN,
            heading => Cell::arrow(heading.parse().map_err(|error| {
                invalid!("a cell is 'open', 'wall', 'straight' or an arrow; {error}")
            })?),
        }))
    }
}
