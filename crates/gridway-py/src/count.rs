//! Counts, shares and samples.

use crate::arrays::{Cells, to_array, tuples};
use crate::call::call;
use crate::drawing::Medium;
use crate::keywords::Keywords;
use gridway::jobs::count::{self, Prepared};
use gridway::jobs::{Drawn, Map};
use gridway::{BigUint, Control};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, module = "gridway._native")]
pub struct Routes {
    prepared: Prepared,
    control: Control,
}

#[pymethods]
impl Routes {
    #[new]
    fn new(py: Python, grid: &Bound<PyAny>, keywords: Keywords) -> PyResult<Self> {
        let control = keywords.control()?;
        let map = keywords.map(grid)?;
        let trip = keywords.trip()?;
        let cheapest = keywords.switch("cheapest")?;
        let modulus = keywords.take("mod")?;
        keywords.finish()?;
        let prepared = call(py, &control, || {
            Prepared::new(Map::read(map)?, &trip, cheapest, modulus)
        })?;
        Ok(Self { prepared, control })
    }

    fn description(&self) -> String {
        self.prepared.describe()
    }

    fn cost(&self) -> Option<f64> {
        self.prepared.routes().cost()
    }

    fn count(&self, py: Python) -> PyResult<BigUint> {
        call(py, &self.control, || self.prepared.count())
    }

    fn cells_on_routes(&self, py: Python) -> PyResult<usize> {
        call(py, &self.control, || {
            self.prepared.routes().cells_on_routes()
        })
    }

    fn share<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let shares = call(py, &self.control, || self.prepared.routes().share())?;
        to_array(py, shares)
    }

    fn sample(&self, py: Python, keywords: Keywords) -> PyResult<Vec<Cells>> {
        let size = keywords.take("n")?;
        let seed = keywords.take("seed")?;
        keywords.finish()?;
        let samples = call(py, &self.control, || self.prepared.sample(size, seed))?;
        Ok(samples.iter().map(|sample| tuples(sample)).collect())
    }

    fn render(&self, py: Python, medium: Medium) -> PyResult<Vec<u8>> {
        call(py, &self.control, || self.prepared.render(medium.into()))
    }

    fn picture(&self, py: Python, path: PathBuf) -> PyResult<()> {
        call(py, &self.control, || self.prepared.write_picture(&path))
    }
}

#[pyfunction]
pub fn footfall<'py>(
    py: Python<'py>,
    grid: &Bound<PyAny>,
    keywords: Keywords,
) -> PyResult<Bound<'py, PyAny>> {
    let control = keywords.control()?;
    let batch = keywords.batch()?;
    let map = keywords.map(grid)?;
    let shared = keywords.shared_trip()?;
    let cheapest = keywords.switch("cheapest")?;
    let weights = keywords.take("weights")?;
    keywords.finish()?;
    let shares = call(py, &control, || {
        count::footfall(Map::read(map)?, &batch, &shared, cheapest, weights)
    })?;
    to_array(py, shares)
}
