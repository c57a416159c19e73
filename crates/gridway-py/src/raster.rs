//! Rasters to and from NumPy arrays and files.

use crate::call::{call, exception};
use crate::options::Options;
use gridway::formats::{self, Output, Reader};
use gridway::{Georef, Shape, Values};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};
use std::path::PathBuf;
use std::sync::Arc;

/// The one copy that an array undergoes. Python has made it C-ordered and aligned.
pub fn from_array(array: &Bound<PyAny>) -> PyResult<gridway::Raster> {
    fn copy<T: Element + Copy>(array: &Bound<PyAny>) -> Option<PyResult<gridway::Raster>>
    where
        for<'a> &'a [T]: Into<Values>,
    {
        let array = array
            .cast::<PyArray2<T>>()
            .ok()
            .filter(|array| array.is_c_contiguous())?;
        let read = || {
            let (borrowed, shape) = (array.try_readonly()?, array.shape());
            gridway::Raster::new(shape[0], shape[1], borrowed.as_slice()?).map_err(exception)
        };
        Some(read())
    }
    let unsigned = [copy::<u8>, copy::<u16>, copy::<u32>, copy::<u64>];
    let others = [
        copy::<f32>,
        copy::<f64>,
        copy::<i8>,
        copy::<i16>,
        copy::<i32>,
        copy::<i64>,
    ];
    let copied = unsigned
        .into_iter()
        .chain(others)
        .find_map(|copy| copy(array));
    copied.unwrap_or_else(|| {
        Err(PyTypeError::new_err(
            "a grid must be a 2-D array of numbers",
        ))
    })
}

/// Hands the values to NumPy with no copy.
pub fn to_array(
    py: Python<'_>,
    Shape { rows, cols }: Shape,
    values: Values,
) -> PyResult<Bound<'_, PyAny>> {
    macro_rules! by_type {
        ($($variant:ident)*) => {
            match values {
                $(Values::$variant(values) => Ok(PyArray1::from_vec(py, values).reshape([rows, cols])?.into_any()),)*
                _ => Err(PyTypeError::new_err("NumPy has no type for these values")),
            }
        };
    }
    by_type!(U8 I8 U16 I16 U32 I32 U64 I64 F32 F64)
}

pub fn result(py: Python<'_>, raster: gridway::Raster) -> PyResult<Bound<'_, PyAny>> {
    to_array(py, raster.shape(), raster.into_values())
}

/// A grid as Python hands it over.
pub enum Given {
    Path(PathBuf),
    Text(Vec<u8>),
    Held(Arc<gridway::Raster>),
}

impl<'a, 'py> FromPyObject<'a, 'py> for Given {
    type Error = PyErr;

    fn extract(given: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        Ok(if let Ok(raster) = given.cast::<Raster>() {
            Self::Held(raster.get().0.clone())
        } else if let Ok(text) = given.cast::<PyBytes>() {
            Self::Text(text.as_bytes().to_vec())
        } else if given.is_instance_of::<PyList>() {
            Self::Held(
                gridway::Raster::from_rows(&given.extract::<Vec<String>>()?)
                    .map_err(exception)?
                    .into(),
            )
        } else if given.hasattr("__fspath__")? {
            Self::Path(given.extract()?)
        } else {
            Self::Held(from_array(&given)?.into())
        })
    }
}

impl Given {
    pub fn load(
        self,
        reader: Reader,
        nodata: Option<f64>,
    ) -> gridway::Result<Arc<gridway::Raster>> {
        match (self, nodata) {
            (Self::Path(path), _) => reader.nodata(nodata).read(path).map(Arc::new),
            (Self::Text(text), _) => reader.nodata(nodata).parse(&text).map(Arc::new),
            (Self::Held(raster), Some(nodata)) => {
                Ok(Arc::unwrap_or_clone(raster).with_nodata(nodata).into())
            }
            (Self::Held(raster), None) => Ok(raster),
        }
    }

    /// As [`Given::load`], but a GeoTIFF stays on disk.
    pub fn open(
        self,
        reader: Reader,
        nodata: Option<f64>,
    ) -> gridway::Result<Arc<dyn gridway::Source>> {
        Ok(match self {
            Self::Path(path) => Arc::new(reader.numbers(true).nodata(nodata).open(path)?),
            other => other.load(reader.numbers(true), nodata)?,
        })
    }
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Raster(Arc<gridway::Raster>);

#[pymethods]
impl Raster {
    #[new]
    fn new(py: Python, given: Given, options: Options) -> PyResult<Self> {
        let (reader, nodata, threads) = (
            options.reader()?,
            options.take("nodata")?,
            options.threads()?,
        );
        let place = if options.flag("degrees")? {
            Georef::degrees
        } else {
            Georef::metres
        };
        let transform = options.take::<[f64; 6]>("transform")?;
        options.finish()?;
        call(py, threads, || {
            match (given.load(reader.numbers(true), nodata)?, transform) {
                (raster, Some(transform)) => Ok(Self(
                    Arc::unwrap_or_clone(raster)
                        .with_georef(place(transform)?)
                        .into(),
                )),
                (raster, None) => Ok(Self(raster)),
            }
        })
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_array(py, self.0.shape(), self.0.values().clone())
    }

    fn facts(&self) -> ((usize, usize), bool, Option<f64>) {
        (
            (self.0.shape().rows, self.0.shape().cols),
            self.0.is_text(),
            self.0.nodata(),
        )
    }

    fn place(&self) -> Option<([f64; 6], Option<u32>)> {
        self.0
            .georef()
            .map(|georef| (georef.transform(), georef.epsg()))
    }

    fn write(&self, py: Python, path: PathBuf, like: Option<&Self>) -> PyResult<()> {
        call(py, 0, || match like {
            Some(like) => formats::write(path, &(*self.0).clone().placed_like(&like.0)?),
            None => formats::write(path, &self.0),
        })
    }

    fn judge(&self, py: Python, problem: &str) -> PyResult<u64> {
        call(py, 0, || {
            problem.parse::<gridway::judge::Problem>()?.answer(&self.0)
        })
    }
}

/// Writes a file whole or not at all.
#[pyfunction]
pub fn write_bytes(py: Python, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    call(py, 1, || {
        let mut output = Output::bytes(path)?;
        output.write_bytes(bytes)?;
        Output::finish_all([output])
    })
}
