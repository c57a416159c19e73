//! The three steps of flow for Dask, with their messages as bytes.

use crate::arrays::{Cells, tuples, values_to_array};
use crate::call::{brief, call};
use crate::keywords::Keywords;
use crate::labels::{self, from_labelled};
use gridway::chunks::{self, Chunk, Job, Outlet};
use gridway::jobs::arrays::{self, Outlets, Setting};
use gridway::{Control, Encoding, Georef, Pos, Raster, Shape, Window};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pythonize::{depythonize, pythonize};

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
        let py = codes.py();
        let mut codes = from_labelled(codes)?;
        if let Some(nodata) = keywords.take("nodata")? {
            codes = codes.with_nodata(nodata);
        }
        let encoding = keywords.parse("encoding")?.unwrap_or_default();
        let setting: Setting = depythonize(&keywords.part("setting")?)?;
        let (codes, encoding) = call(py, &one_thread(), || setting.prepare(codes, encoding))?;
        let stored = weights.map(from_labelled).transpose()?;
        let mut weights = stored.map(arrays::scaled_weights);
        if let Some(areas) = keywords.take::<Vec<f64>>("areas")? {
            weights = Some(arrays::weights_by_area(weights, codes.shape(), &areas));
        }
        Ok(Self {
            codes,
            weights,
            encoding,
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

/// A whole array, as `gridway.dask._Whole` has it.
#[derive(FromPyObject)]
pub struct Whole<'py> {
    shape: (Option<usize>, Option<usize>),
    place: Option<labels::Place<'py>>,
    coding: labels::Coding,
}

impl Whole<'_> {
    fn shape(&self) -> PyResult<Shape> {
        brief(|| arrays::checked_shape(self.shape.0, self.shape.1))
    }

    fn georef(self, py: Python) -> PyResult<Option<Georef>> {
        self.place.map_or(Ok(None), |place| place.georef(py))
    }
}

/// Checks the codes as a whole, and returns what each chunk must know of them.
#[pyfunction]
pub fn chunk_setting<'py>(
    py: Python<'py>,
    codes: Whole,
    keywords: Keywords,
) -> PyResult<Bound<'py, PyAny>> {
    let north = keywords.parse("north")?;
    let shape = codes.shape()?;
    let georef = codes.georef(py)?;
    let setting = call(py, &one_thread(), || {
        Ok(Setting::new(shape, georef.as_ref(), north))
    })?;
    Ok(pythonize(py, &setting)?)
}

/// Checks the weights as a whole. Returns whether to reverse their rows, and their columns.
#[pyfunction]
pub fn match_weights(py: Python, codes: Whole, weights: Whole) -> PyResult<(bool, bool)> {
    let shape = codes.shape()?;
    let georef = codes.georef(py)?;
    let weights_shape = weights.shape()?;
    let coding = weights.coding.into();
    let weights_georef = weights.georef(py)?;
    let mirror = call(py, &one_thread(), || {
        arrays::match_weights(
            shape,
            georef.as_ref(),
            weights_shape,
            weights_georef.as_ref(),
            coding,
        )
    })?;
    Ok((mirror.rows, mirror.cols))
}

/// The area of a cell in each row.
#[pyfunction]
pub fn row_areas(py: Python, codes: Whole) -> PyResult<Vec<f64>> {
    let shape = codes.shape()?;
    let georef = codes.georef(py)?;
    call(py, &one_thread(), || {
        arrays::row_areas(shape, georef.as_ref())
    })
}

/// The cells of a watershed's points.
#[pyfunction]
pub fn locate_outlets(py: Python, codes: Whole, keywords: Keywords) -> PyResult<Cells> {
    let outlets = Outlets {
        at: keywords.positions("at")?.unwrap_or_default(),
        xy: keywords.switch("xy")?,
        lonlat: keywords.switch("lonlat")?,
        points: keywords.point_list("points")?,
    };
    keywords.finish()?;
    let shape = codes.shape()?;
    let georef = codes.georef(py)?;
    let cells = call(py, &one_thread(), || outlets.cells(shape, georef.as_ref()))?;
    Ok(tuples(&cells))
}

fn outlet((row, col, label): (usize, usize, u32)) -> Outlet {
    let pos = Pos::new(row, col);
    Outlet { pos, label }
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
    let outlets: Option<Vec<_>> = keywords.take("outlets")?;
    let report = call(py, &one_thread(), || match outlets {
        Some(outlets) => {
            chunks::survey_watershed(&owned.chunk(), outlets.into_iter().map(outlet).collect())
        }
        None => chunks::survey(&owned.chunk()),
    })?;
    let missing = call(py, &one_thread(), || {
        arrays::count_missing_weights(&owned.chunk())
    })?;
    postcard::to_stdvec(&(report, missing)).map_err(damaged)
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
        "watershed" => Job::Watershed,
        _ => return Err(PyValueError::new_err(format!("'{job}' is not a job"))),
    };
    let mut decoded = Vec::new();
    let mut all_missing = 0;
    for message in reports {
        let (report, missing): (_, u64) = postcard::from_bytes(&message).map_err(damaged)?;
        decoded.push(report);
        all_missing += missing;
    }
    let replies = call(py, &one_thread(), || {
        arrays::note_missing_weights(all_missing);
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
