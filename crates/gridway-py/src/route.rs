//! Routers and routes.

use crate::arrays::{Cells, to_array, tuples};
use crate::call::call;
use crate::drawing::Medium;
use crate::keywords::Keywords;
use gridway::jobs::route::{Details, Found, Prepared};
use gridway::jobs::{Drawn, Inputs, Map};
use gridway::{Control, Grid};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

/// A router that threads share. Its lock is taken only while the GIL is released, since a thread
/// that holds the lock may need the GIL to look for Ctrl-C.
#[derive(Clone)]
struct Shared(Arc<RwLock<Prepared>>);

impl Shared {
    fn read(&self) -> RwLockReadGuard<'_, Prepared> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where a route finds its grid, to be drawn or placed on the ground.
enum Home {
    /// Its router is gone, and with it the memory of the search.
    Grid(Box<Grid>),
    /// A share in the grid itself would make the router copy it at each `set`.
    Router(Shared),
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Route {
    route: gridway::Route,
    home: Home,
    inputs: Arc<Inputs>,
}

impl Route {
    fn with_grid<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(Found) -> gridway::Result<T> + Send,
    ) -> PyResult<T> {
        let on = |grid: &Grid| {
            work(Found {
                route: &self.route,
                grid,
                inputs: &self.inputs,
            })
        };
        call(py, &Control::new(), || match &self.home {
            Home::Grid(grid) => on(grid),
            Home::Router(router) => on(router.read().grid()),
        })
    }

    fn details(&self, py: Python) -> PyResult<Details> {
        self.with_grid(py, |found| Ok(Details::of(found.route, found.grid)))
    }
}

#[pymethods]
impl Route {
    fn totals(&self) -> (f64, usize, usize) {
        (self.route.cost(), self.route.steps(), self.route.turns())
    }

    fn waypoints(&self) -> Cells {
        tuples(self.route.waypoints())
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<isize>>> {
        let numbers = self
            .route
            .cells()
            .flat_map(|pos| [pos.row as isize, pos.col as isize]);
        PyArray1::from_vec(py, numbers.collect()).reshape([self.route.steps() + 1, 2])
    }

    fn coordinates(&self, py: Python) -> PyResult<Option<Vec<(f64, f64)>>> {
        Ok(self.details(py)?.coordinates)
    }

    fn length_m(&self, py: Python) -> PyResult<Option<f64>> {
        Ok(self.details(py)?.length_m.map(|length| length.0))
    }

    fn geojson(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.with_grid(py, |found| found.write_geojson(&path))
    }

    fn render(&self, py: Python, medium: Medium) -> PyResult<Vec<u8>> {
        self.with_grid(py, |found| found.render(medium.into()))
    }

    fn picture(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.with_grid(py, |found| found.write_picture(&path))
    }
}

/// One route, from a router that is not kept.
#[pyfunction]
pub fn route(py: Python, grid: &Bound<PyAny>, keywords: Keywords) -> PyResult<Route> {
    let control = keywords.control()?;
    let map = keywords.map(grid)?;
    let trip = keywords.trip()?;
    keywords.finish()?;
    call(py, &control, || {
        let prepared = Prepared::new(Map::read(map)?)?;
        Ok(Route {
            route: prepared.route(&trip)?,
            home: Home::Grid(Box::new(prepared.grid().clone())),
            inputs: Arc::clone(prepared.inputs()),
        })
    })
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Router {
    prepared: Shared,
    control: Control,
    #[pyo3(get)]
    description: String,
}

impl Router {
    fn keep(&self, route: gridway::Route, inputs: &Arc<Inputs>) -> Route {
        Route {
            route,
            home: Home::Router(self.prepared.clone()),
            inputs: Arc::clone(inputs),
        }
    }

    /// Answers a batch, as [`Prepared::route_all`] does.
    fn route_all(
        &self,
        py: Python,
        keywords: Keywords,
        keep: impl FnMut(Option<gridway::Route>) + Send,
    ) -> PyResult<Inputs> {
        let batch = keywords.batch()?;
        let shared = keywords.shared_trip()?;
        keywords.finish()?;
        call(py, &self.control, || {
            self.prepared.read().route_all(&batch, &shared, keep)
        })
    }
}

#[pymethods]
impl Router {
    #[new]
    fn new(py: Python, grid: &Bound<PyAny>, keywords: Keywords) -> PyResult<Self> {
        let control = keywords.control()?;
        let map = keywords.map(grid)?;
        keywords.finish()?;
        let prepared = call(py, &control, || Prepared::new(Map::read(map)?))?;
        Ok(Self {
            description: prepared.describe(),
            prepared: Shared(Arc::new(RwLock::new(prepared))),
            control,
        })
    }

    fn route(&self, py: Python, keywords: Keywords) -> PyResult<Route> {
        let trip = keywords.trip()?;
        keywords.finish()?;
        call(py, &self.control, || {
            let prepared = self.prepared.read();
            Ok(self.keep(prepared.route(&trip)?, prepared.inputs()))
        })
    }

    fn routes(&self, py: Python, keywords: Keywords) -> PyResult<Vec<Option<Route>>> {
        let mut found = Vec::new();
        let inputs = Arc::new(self.route_all(py, keywords, |route| found.push(route))?);
        let routes = found
            .into_iter()
            .map(|route| Some(self.keep(route?, &inputs)));
        Ok(routes.collect())
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        keywords: Keywords,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let mut costs = Vec::new();
        self.route_all(py, keywords, |route| {
            costs.push(route.map_or(f64::NAN, |route| route.cost()));
        })?;
        Ok(PyArray1::from_vec(py, costs))
    }

    fn field<'py>(&self, py: Python<'py>, keywords: Keywords) -> PyResult<Bound<'py, PyAny>> {
        let trip = keywords.trip()?;
        keywords.finish()?;
        let field = call(py, &self.control, || self.prepared.read().field(&trip))?;
        to_array(py, field)
    }

    fn set(&self, py: Python, cell: &str, keywords: Keywords) -> PyResult<()> {
        let at = keywords.positions("at")?.unwrap_or_default();
        let weight = keywords.take("weight")?;
        keywords.finish()?;
        call(py, &self.control, || {
            let kind = cell.parse()?;
            let lock = self.prepared.0.write();
            lock.unwrap_or_else(PoisonError::into_inner)
                .set(&at, kind, weight)
        })
    }
}
