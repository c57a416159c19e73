//! The three steps of flow for Dask, with their messages as bytes.

use crate::arrays::{from_array, values_to_array};
use crate::call::call;
use crate::keywords::Keywords;
use gridway::chunks::{self, Chunk, Job};
use gridway::{Control, Encoding, Pos, Raster, Shape, Window};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

/// Dask runs many tasks at once, so each keeps to one thread.
fn one_thread() -> Control {
    Control::new().threads(1)
}

fn damaged(error: postcard::Error) -> PyErr {
    PyValueError::new_err(format!(
        "a message between workers is damaged; do all run the same gridway? {error}"
    ))
}

/// A chunk's corner and size, and the whole raster's size, as `gridway.dask._Place` has them.
#[derive(FromPyObject)]
pub struct Place {
    top: usize,
    left: usize,
    rows: usize,
    cols: usize,
    all_rows: usize,
    all_cols: usize,
}

/// A [`Chunk`] that owns its rasters.
struct OwnedChunk {
    codes: Raster,
    weights: Option<Raster>,
    encoding: Encoding,
    place: Place,
}

impl OwnedChunk {
    fn new(
        codes: &Bound<PyAny>,
        weights: Option<&Bound<PyAny>>,
        place: Place,
        keywords: &Keywords,
    ) -> PyResult<Self> {
        let mut codes = from_array(codes)?;
        if let Some(nodata) = keywords.take("nodata")? {
            codes = codes.with_nodata(nodata);
        }
        Ok(Self {
            codes,
            weights: weights.map(from_array).transpose()?,
            encoding: keywords.parse("encoding")?.unwrap_or_default(),
            place,
        })
    }

    fn chunk(&self) -> Chunk<'_> {
        let place = &self.place;
        Chunk {
            codes: &self.codes,
            weights: self.weights.as_ref(),
            encoding: self.encoding,
            window: Window {
                corner: Pos::new(place.top, place.left),
                shape: Shape {
                    rows: place.rows,
                    cols: place.cols,
                },
            },
            whole: Shape {
                rows: place.all_rows,
                cols: place.all_cols,
            },
        }
    }
}

#[pyfunction]
pub fn survey_chunk(
    py: Python,
    codes: &Bound<PyAny>,
    weights: Option<&Bound<PyAny>>,
    place: Place,
    keywords: Keywords,
) -> PyResult<Vec<u8>> {
    let owned = OwnedChunk::new(codes, weights, place, &keywords)?;
    let report = call(py, &one_thread(), || chunks::survey(&owned.chunk()))?;
    postcard::to_stdvec(&report).map_err(damaged)
}

#[pyfunction]
pub fn join_chunks(
    py: Python,
    job: &str,
    heights: Vec<usize>,
    widths: Vec<usize>,
    reports: Vec<PyBackedBytes>,
) -> PyResult<Vec<Vec<u8>>> {
    // The job travels to the workers by name, as a native value cannot be pickled.
    let job = match job {
        "accumulation" => Job::Accumulation,
        "basins" => Job::Basins,
        "fate" => Job::Fate,
        _ => return Err(PyValueError::new_err(format!("'{job}' is not a job"))),
    };
    let mut decoded = Vec::new();
    for report in reports {
        decoded.push(postcard::from_bytes(&report).map_err(damaged)?);
    }
    let replies = call(py, &one_thread(), || {
        chunks::join(&heights, &widths, decoded, job)
    })?;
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
    place: Place,
    keywords: Keywords,
) -> PyResult<Bound<'py, PyAny>> {
    let owned = OwnedChunk::new(codes, weights, place, &keywords)?;
    let exclude_self = keywords.switch("exclude_self")?;
    let reply = postcard::from_bytes(reply).map_err(damaged)?;
    let values = call(py, &one_thread(), || {
        chunks::finish(&owned.chunk(), &reply, exclude_self)
    })?;
    values_to_array(py, owned.codes.shape(), values)
}
