//! Counts, shares and samples.

use crate::call::{call, rendered};
use crate::options::{Options, tuples};
use crate::raster::result;
use crate::route::Map;
use gridway::render::Picture;
use gridway::{BigUint, Footfall, Grid};
use pyo3::prelude::*;

#[pyclass(frozen, module = "gridway._native")]
pub struct Routes {
    routes: gridway::Routes,
    grid: Grid,
    modulus: Option<u64>,
    threads: usize,
}

#[pymethods]
impl Routes {
    #[new]
    fn new(py: Python, map: &Map, options: Options) -> PyResult<Self> {
        let (query, modulus) = (options.query(&map.frame)?, options.take("mod")?);
        let find = if options.flag("cheapest")? {
            gridway::Routes::cheapest
        } else {
            gridway::Routes::new
        };
        options.finish()?;
        let routes = call(py, map.threads, || find(&map.grid, &map.rules, &query))?;
        Ok(Self {
            routes,
            grid: map.grid.clone(),
            modulus,
            threads: map.threads,
        })
    }

    fn description(&self) -> String {
        format!("{}; {}", self.grid.shape(), self.routes.describe_rules())
    }

    fn cost(&self) -> Option<f64> {
        self.routes.cost()
    }

    fn count(&self, py: Python) -> PyResult<BigUint> {
        call(py, self.threads, || match self.modulus {
            Some(modulus) => self.routes.count_mod(modulus).map(BigUint::from),
            None => self.routes.count(),
        })
    }

    fn cells_on_routes(&self, py: Python) -> PyResult<usize> {
        call(py, self.threads, || self.routes.cells_on_routes())
    }

    fn share<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        result(py, call(py, self.threads, || self.routes.share())?)
    }

    fn sample(&self, py: Python, options: Options) -> PyResult<Vec<Vec<(usize, usize)>>> {
        let (count, seed) = (
            options.take("n")?.unwrap_or(1),
            options.take("seed")?.unwrap_or(0),
        );
        Ok(call(py, self.threads, || self.routes.sample(count, seed))?
            .iter()
            .map(|sample| tuples(sample))
            .collect())
    }

    fn picture(&self, py: Python, kind: &str) -> PyResult<Vec<u8>> {
        call(py, self.threads, || {
            rendered(&Picture::shares(&self.grid, &self.routes.share()?)?, kind)
        })
    }
}

#[pyfunction]
pub fn footfall<'py>(py: Python<'py>, map: &Map, options: Options) -> PyResult<Bound<'py, PyAny>> {
    let trips = options.batch(&map.frame)?;
    let prepare = if options.flag("cheapest")? {
        Footfall::cheapest
    } else {
        Footfall::new
    };
    options.finish()?;
    result(
        py,
        call(py, map.threads, || {
            prepare(&map.grid, &map.rules)?.share(&trips)
        })?,
    )
}
