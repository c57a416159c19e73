//! Grids as Python hands them over, and rasters that it keeps.

use crate::arrays::values_to_array;
use crate::call::{brief, call};
use crate::keywords::Keywords;
use crate::labels::{Site, from_labelled};
use crate::stored::{State, raster_state};
use gridway::Control;
use gridway::jobs::arrays::{self, Anchor};
use gridway::jobs::stored::StoredFiles;
use gridway::jobs::{self, Input, Reading};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};
use std::path::PathBuf;
use std::sync::Arc;

/// A grid in one of the forms that `_convert.grid` gives it.
pub fn input(given: &Bound<PyAny>) -> PyResult<Input> {
    if let Ok(raster) = given.cast::<Raster>() {
        Ok(Input::Shared(Arc::clone(&raster.get().0)))
    } else if let Ok(text) = given.cast::<PyBytes>() {
        Ok(Input::Bytes(text.as_bytes().to_vec()))
    } else if given.is_instance_of::<PyList>() {
        let rows: Vec<String> = given.extract()?;
        brief(|| gridway::Raster::from_rows(&rows)).map(Input::Array)
    } else if given.is_exact_instance_of::<PyTuple>() {
        given.extract::<Vec<PathBuf>>().map(Input::from)
    } else if given.hasattr("__fspath__")? {
        given.extract().map(Input::Path)
    } else {
        from_labelled(given).map(Input::Array)
    }
}

/// The same, for a grid of direction codes.
pub fn codes_input(given: &Bound<PyAny>) -> PyResult<Input> {
    if !given.is_instance_of::<PyList>() {
        return input(given);
    }
    let rows: Vec<String> = given.extract()?;
    brief(|| Input::rows_of_codes(&rows))
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Raster(Arc<gridway::Raster>);

#[pymethods]
impl Raster {
    #[new]
    fn new(py: Python, grid: &Bound<PyAny>, keywords: Keywords) -> PyResult<Self> {
        let control = keywords.control()?;
        let transform: Option<Vec<f64>> = keywords.take("transform")?;
        let options = jobs::raster::Options {
            input: input(grid)?,
            reading: keywords.reading()?,
            transform: brief(|| transform.as_deref().map(arrays::gdal_order).transpose())?,
            degrees: keywords.switch("degrees")?,
        };
        keywords.finish()?;
        call(py, &control, || jobs::raster::read(options)).map(Self)
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<State<'py>> {
        raster_state(py, &self.0, StoredFiles::of_raster(&self.0))
    }

    #[staticmethod]
    fn restore(state: Keywords) -> PyResult<Self> {
        Ok(Self(Arc::new(state.stored_raster()?)))
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values_to_array(py, self.0.shape(), self.0.values().clone())
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.shape().rows, self.0.shape().cols)
    }

    #[getter]
    fn is_text(&self) -> bool {
        self.0.is_text()
    }

    #[getter]
    fn nodata(&self) -> Option<f64> {
        self.0.nodata()
    }

    #[getter]
    fn transform(&self) -> Option<[f64; 6]> {
        Some(self.0.georef()?.transform())
    }

    #[getter]
    fn epsg(&self) -> Option<u32> {
        self.0.georef()?.epsg()
    }

    fn site(&self, py: Python) -> PyResult<Site> {
        Site::new(py, self.0.shape(), self.0.georef())
    }
}

#[pyfunction]
pub fn write(py: Python, path: PathBuf, values: &Bound<PyAny>, keywords: Keywords) -> PyResult<()> {
    let mut values = input(values)?;
    let like = keywords.input("like")?;
    let nodata = keywords.take("nodata")?;
    keywords.finish()?;
    call(py, &Control::new(), || {
        if let Some(like) = &like {
            Anchor::new(like, Reading::default()).require(&mut values)?;
        }
        let nodata = arrays::store_gaps(&mut values, nodata);
        jobs::raster::write(&path, values, like, nodata)
    })
}

#[pyfunction]
pub fn judge(py: Python, problem: &str, grid: &Bound<PyAny>) -> PyResult<u64> {
    let input = input(grid)?;
    call(py, &Control::new(), || {
        let answered = jobs::judge::answer(problem.parse()?, input, Reading::default(), false)?;
        Ok(answered.answer)
    })
}
