//! Maps, routers and routes.

use crate::call::{call, exception, rendered};
use crate::options::{Frame, Options, tuples};
use crate::raster::{Given, result};
use gridway::formats::{Line, Reader, geojson};
use gridway::render::Picture;
use gridway::{Cell, ErrorKind, Grid, Heading, Rules};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

/// A grid with its rules.
#[pyclass(frozen, module = "gridway._native")]
pub struct Map {
    pub grid: Grid,
    pub rules: Rules,
    pub frame: Frame,
    pub threads: usize,
}

#[pymethods]
impl Map {
    #[new]
    fn new(py: Python, given: Given, overlays: Vec<Given>, options: Options) -> PyResult<Self> {
        let ((legend, numbers), reader, nodata) = (
            options.legend()?,
            options.reader()?,
            options.take("nodata")?,
        );
        let (rules, xy, threads) = (options.rules()?, options.flag("xy")?, options.threads()?);
        options.finish()?;
        let grid = call(py, threads, || {
            let mut grid = match Arc::try_unwrap(given.load(reader.numbers(numbers), nodata)?) {
                Ok(own) => legend.take(own)?,
                Err(shared) => legend.grid(&shared)?,
            };
            overlays.into_iter().try_for_each(|overlay| {
                legend.overlay(&mut grid, &*overlay.load(Reader::new(), None)?)
            })?;
            Ok(grid)
        })?;
        Ok(Self {
            frame: Frame {
                shape: grid.shape(),
                georef: grid.georef().cloned(),
                xy,
            },
            grid,
            rules,
            threads,
        })
    }

    fn picture(&self, py: Python, route: &Route, kind: &str) -> PyResult<Vec<u8>> {
        call(py, 1, || {
            rendered(&Picture::map(&self.grid).with_route(&route.route), kind)
        })
    }
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Route {
    route: gridway::Route,
    #[pyo3(get)]
    length_m: Option<f64>,
    #[pyo3(get)]
    coordinates: Option<Vec<(f64, f64)>>,
}

impl Route {
    fn on(grid: &Grid, route: gridway::Route) -> Self {
        let coordinates = grid.georef().map(|georef| {
            route
                .waypoints()
                .iter()
                .map(|&pos| georef.centre(pos))
                .collect()
        });
        Self {
            length_m: route.length_m(grid),
            coordinates,
            route,
        }
    }
}

#[pymethods]
impl Route {
    fn totals(&self) -> (f64, usize, usize) {
        (self.route.cost(), self.route.steps(), self.route.turns())
    }

    fn waypoints(&self) -> Vec<(usize, usize)> {
        tuples(self.route.waypoints())
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<isize>>> {
        let cells = self
            .route
            .cells()
            .flat_map(|pos| [pos.row as isize, pos.col as isize]);
        PyArray1::from_vec(py, cells.collect()).reshape([self.route.steps() + 1, 2])
    }

    fn geojson(&self, py: Python, map: &Bound<PyAny>) -> PyResult<String> {
        let georef = map
            .cast::<Map>()
            .map(|map| &map.get().frame)
            .or(map.cast::<Router>().map(|router| &router.get().frame))?;
        let line = Line::new(self.route.waypoints())
            .number("cost", self.route.cost())
            .number("length_m", self.length_m);
        let line = line
            .number("steps", self.route.steps() as f64)
            .number("turns", self.route.turns() as f64);
        call(py, 1, || Ok(geojson([line], georef.georef.as_ref())))
    }
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Router {
    /// Taken only while the GIL is released.
    router: RwLock<gridway::Router>,
    frame: Frame,
    threads: usize,
    #[pyo3(get)]
    description: String,
    #[pyo3(get)]
    advice: Option<String>,
}

impl Router {
    fn shared(&self) -> RwLockReadGuard<'_, gridway::Router> {
        self.router.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Answers a batch, with `None` where there is no route.
    fn each<T: Send>(
        &self,
        py: Python,
        options: &Options,
        keep: fn(&Grid, gridway::Route) -> T,
    ) -> PyResult<Vec<Option<T>>> {
        let queries: Vec<_> = options
            .batch(&self.frame)?
            .into_iter()
            .map(|(query, _)| query)
            .collect();
        options.finish()?;
        call(py, self.threads, || {
            let (router, mut answers) = (self.shared(), Vec::with_capacity(queries.len()));
            router.route_all(&queries, |_, answer| {
                answers.push(match answer {
                    Err(error) if error.kind() == ErrorKind::NoRoute => None,
                    answer => Some(keep(router.grid(), answer?)),
                });
                Ok(())
            })?;
            Ok(answers)
        })
    }
}

#[pymethods]
impl Router {
    #[new]
    fn new(py: Python, map: &Map) -> PyResult<Self> {
        let router = call(py, map.threads, || {
            gridway::Router::new(&map.grid, &map.rules)
        })?;
        let (description, advice) = (
            format!("{}; {}", map.grid.shape(), router.describe_rules()),
            router.advice(),
        );
        Ok(Self {
            router: router.into(),
            frame: map.frame.clone(),
            threads: map.threads,
            description,
            advice,
        })
    }

    fn route(&self, py: Python, options: Options) -> PyResult<Route> {
        let query = options.query(&self.frame)?;
        options.finish()?;
        call(py, self.threads, || {
            let router = self.shared();
            Ok(Route::on(router.grid(), router.route(&query)?))
        })
    }

    fn routes(&self, py: Python, options: Options) -> PyResult<Vec<Option<Route>>> {
        self.each(py, &options, Route::on)
    }

    fn costs<'py>(&self, py: Python<'py>, options: Options) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let costs = self.each(py, &options, |_, route| route.cost())?;
        Ok(PyArray1::from_vec(
            py,
            costs
                .into_iter()
                .map(|cost| cost.unwrap_or(f64::NAN))
                .collect(),
        ))
    }

    fn field<'py>(&self, py: Python<'py>, options: Options) -> PyResult<Bound<'py, PyAny>> {
        let query = options.query(&self.frame)?;
        options.finish()?;
        result(py, call(py, self.threads, || self.shared().field(&query))?)
    }

    fn set(&self, py: Python, at: [f64; 2], kind: &str, weight: Option<f64>) -> PyResult<()> {
        let cell = match kind {
            "open" => Cell::OPEN,
            "wall" => Cell::WALL,
            "straight" => Cell::NO_TURN,
            heading => heading
                .parse::<Heading>()
                .map(Cell::arrow)
                .map_err(|error| {
                    PyValueError::new_err(format!(
                        "a cell is 'open', 'wall', 'straight' or an arrow; {}",
                        exception(error).value(py)
                    ))
                })?,
        };
        let (pos, cell) = (
            self.frame.pos(at)?,
            weight.into_iter().fold(cell, Cell::with_weight),
        );
        call(py, 1, || {
            self.router
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .set(pos, cell)
        })
    }

    fn picture(&self, py: Python, route: &Route, kind: &str) -> PyResult<Vec<u8>> {
        call(py, 1, || {
            rendered(
                &Picture::map(self.shared().grid()).with_route(&route.route),
                kind,
            )
        })
    }
}
