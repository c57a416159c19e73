//! The three steps of flow for Dask, with their messages as bytes.

use crate::call::call;
use crate::options::Options;
use crate::raster::{from_array, to_array};
use gridway::chunks::{self, Chunk, Job};
use gridway::{Encoding, Raster, Shape, Window};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

fn damaged(error: postcard::Error) -> PyErr {
    PyValueError::new_err(format!(
        "a message between workers is damaged; do all run the same gridway? {error}"
    ))
}

struct Owned {
    codes: Raster,
    weights: Option<Raster>,
    encoding: Encoding,
    window: Window,
    whole: Shape,
}

impl Owned {
    fn new(
        codes: &Bound<PyAny>,
        weights: Option<&Bound<PyAny>>,
        options: &Options,
    ) -> PyResult<Self> {
        let [top, left, rows, cols, all_rows, all_cols] =
            options.take::<[usize; 6]>("place")?.unwrap_or_default();
        Ok(Self {
            codes: options
                .take("nodata")?
                .into_iter()
                .fold(from_array(codes)?, Raster::with_nodata),
            weights: weights.map(from_array).transpose()?,
            encoding: options.parse("encoding")?.unwrap_or_default(),
            window: Window {
                corner: (top, left).into(),
                shape: Shape { rows, cols },
            },
            whole: Shape {
                rows: all_rows,
                cols: all_cols,
            },
        })
    }

    fn chunk(&self) -> Chunk<'_> {
        let Self {
            encoding,
            window,
            whole,
            ..
        } = *self;
        Chunk {
            codes: &self.codes,
            weights: self.weights.as_ref(),
            encoding,
            window,
            whole,
        }
    }
}

#[pyfunction]
pub fn survey_chunk(
    py: Python,
    codes: &Bound<PyAny>,
    weights: Option<&Bound<PyAny>>,
    options: Options,
) -> PyResult<Vec<u8>> {
    let owned = Owned::new(codes, weights, &options)?;
    postcard::to_stdvec(&call(py, 1, || chunks::survey(&owned.chunk()))?).map_err(damaged)
}

#[pyfunction]
pub fn join_chunks(
    py: Python,
    job: &str,
    heights: Vec<usize>,
    widths: Vec<usize>,
    reports: Vec<PyBackedBytes>,
) -> PyResult<Vec<Vec<u8>>> {
    let job = match job {
        "basins" => Job::Basins,
        "fate" => Job::Fate,
        _ => Job::Accumulation,
    };
    let reports = reports
        .iter()
        .map(|report| postcard::from_bytes(report))
        .collect::<Result<_, _>>()
        .map_err(damaged)?;
    let replies = call(py, 1, || chunks::join(&heights, &widths, reports, job))?;
    replies
        .into_iter()
        .map(|reply| postcard::to_stdvec(&reply).map_err(damaged))
        .collect()
}

#[pyfunction]
pub fn finish_chunk<'py>(
    py: Python<'py>,
    codes: &Bound<PyAny>,
    weights: Option<&Bound<PyAny>>,
    reply: &[u8],
    options: Options,
) -> PyResult<Bound<'py, PyAny>> {
    let (owned, exclude_self) = (
        Owned::new(codes, weights, &options)?,
        options.flag("exclude_self")?,
    );
    let reply = postcard::from_bytes(reply).map_err(damaged)?;
    to_array(
        py,
        owned.window.shape,
        call(py, 1, || {
            chunks::finish(&owned.chunk(), &reply, exclude_self)
        })?,
    )
}
