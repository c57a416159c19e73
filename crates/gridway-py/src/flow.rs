//! Flow and its layers.

use crate::arrays::{Cells, to_array, tuples};
use crate::call::{brief, call, check_arguments};
use crate::drawing::Medium;
use crate::keywords::Keywords;
use crate::labels::Site;
use crate::lent::lend;
use crate::raster;
use crate::stored::{State, raster_state};
use gridway::jobs::arrays::Anchor;
use gridway::jobs::flow::{LayerKind, LayerOptions, Prepared, Summary, VectorKind, View};
use gridway::jobs::stored::{self, StoredFiles};
use gridway::jobs::{self, Drawn, Input, Map};
use gridway::{Control, Encoding, Shape};
use pyo3::prelude::*;
use pythonize::pythonize;
use std::path::PathBuf;

#[pyclass(
    frozen,
    from_py_object,
    module = "gridway._native",
    rename_all = "UPPERCASE"
)]
#[derive(Clone, Copy)]
pub enum Layer {
    Fate,
    Basins,
    Accumulation,
    Distance,
    Watershed,
    Streams,
    Recode,
    Directions,
    Subbasins,
    Hand,
}

impl From<Layer> for LayerKind {
    fn from(layer: Layer) -> Self {
        match layer {
            Layer::Fate => Self::Fate,
            Layer::Basins => Self::Basins,
            Layer::Accumulation => Self::Accumulation,
            Layer::Distance => Self::Distance,
            Layer::Watershed => Self::Watershed,
            Layer::Streams => Self::Streams,
            Layer::Recode => Self::Recode,
            Layer::Directions => Self::Directions,
            Layer::Subbasins => Self::Subbasins,
            Layer::Hand => Self::Hand,
        }
    }
}

#[pyclass(
    frozen,
    from_py_object,
    module = "gridway._native",
    rename_all = "SCREAMING_SNAKE_CASE"
)]
#[derive(Clone, Copy)]
pub enum Vector {
    Catchments,
    LongestPaths,
    Streams,
    Subbasins,
    Report,
}

impl From<Vector> for VectorKind {
    fn from(vector: Vector) -> Self {
        match vector {
            Vector::Catchments => Self::Catchments,
            Vector::LongestPaths => Self::LongestPaths,
            Vector::Streams => Self::Streams,
            Vector::Subbasins => Self::Subbasins,
            Vector::Report => Self::Report,
        }
    }
}

/// The directions of heights. An array that needs no other option is read in place.
#[pyfunction]
pub fn directions<'py>(
    py: Python<'py>,
    grid: &Bound<PyAny>,
    keywords: Keywords,
) -> PyResult<Bound<'py, PyAny>> {
    let control = keywords.control()?;
    let mut options = keywords.arrows(Map::no_input())?;
    keywords.finish()?;
    check_arguments(|| options.check())?;
    let is_plain = options.sinks.is_none() && options.memory.is_none();
    if is_plain && let Some(heights) = lend(grid, options.reading.nodata)? {
        return to_array(
            py,
            call(py, &control, || heights.directions(options.north))?,
        );
    }
    options.input = raster::codes_input(grid)?;
    to_array(py, call(py, &control, || jobs::flow::directions(options))?)
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Flow {
    prepared: Prepared,
    anchor: Anchor,
    /// The table that it was first read in. A pickle holds the arrows in another.
    encoding: Encoding,
    control: Control,
}

impl Flow {
    fn prepare(py: Python, input: Input, keywords: Keywords) -> PyResult<Self> {
        let control = keywords.control()?;
        let arrows = keywords.arrows(input)?;
        keywords.finish()?;
        check_arguments(|| arrows.check())?;
        let anchor = Anchor::new(&arrows.input, arrows.reading);
        let prepared = call(py, &control, || Prepared::new(arrows))?;
        Ok(Self {
            encoding: prepared.summary().encoding,
            prepared,
            anchor,
            control,
        })
    }

    fn layers(&self, keywords: &Keywords) -> PyResult<LayerOptions> {
        let mut options = keywords.layers()?;
        for array in options.weights.iter_mut().chain(&mut options.elevation) {
            brief(|| self.anchor.align(array))?;
        }
        Ok(options)
    }

    fn view(&self, view: Option<View>) -> gridway::Result<impl Drawn> {
        self.prepared.view(view.or(stored::view_of(self.encoding)))
    }
}

#[pymethods]
impl Flow {
    #[new]
    fn new(py: Python, grid: &Bound<PyAny>, keywords: Keywords) -> PyResult<Self> {
        Self::prepare(py, raster::codes_input(grid)?, keywords)
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<State<'py>> {
        let files = brief(|| Ok(StoredFiles::of(self.view(None)?.inputs())))?;
        if self.prepared.is_dem() {
            let filled = call(py, &self.control, || self.prepared.filled())?;
            let sinks = call(py, &self.control, || stored::sinks(&self.prepared))?;
            let state = raster_state(py, &filled, files)?;
            state.set_item("sinks", sinks.map(String::into_bytes))?;
            return Ok(state);
        }
        let arrows = call(py, &self.control, || stored::arrows(&self.prepared))?;
        let state = raster_state(py, &arrows, files)?;
        state.set_item("table", stored::TABLE.to_string())?;
        let north = call(py, &self.control, || stored::north(&self.prepared, &arrows))?;
        state.set_item("north", north.to_string())?;
        state.set_item("encoding", self.encoding.to_string())?;
        Ok(state)
    }

    #[staticmethod]
    fn restore(py: Python, state: Keywords, keywords: Keywords) -> PyResult<Self> {
        let flow = Self::prepare(py, Input::Array(state.stored_raster()?), keywords)?;
        Ok(Self {
            encoding: state.parse("encoding")?.unwrap_or(flow.encoding),
            ..flow
        })
    }

    #[getter]
    fn is_tiled(&self) -> bool {
        self.prepared.is_tiled()
    }

    fn site(&self, py: Python) -> PyResult<Site> {
        let Summary { rows, cols, .. } = self.prepared.summary();
        let georef = call(py, &self.control, || self.anchor.place())?;
        Site::new(py, Shape { rows, cols }, georef.as_deref())
    }

    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut summary = self.prepared.summary();
        summary.encoding = self.encoding;
        Ok(pythonize(py, &summary)?)
    }

    fn layer<'py>(
        &self,
        py: Python<'py>,
        layer: Layer,
        keywords: Keywords,
    ) -> PyResult<Bound<'py, PyAny>> {
        let kind = LayerKind::from(layer);
        let options = self.layers(&keywords)?;
        keywords.finish()?;
        check_arguments(|| options.check_for(kind))?;
        let raster = call(py, &self.control, || self.prepared.layer(kind, options))?;
        to_array(py, raster)
    }

    fn filled<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_array(py, call(py, &self.control, || self.prepared.filled())?)
    }

    fn text(&self, py: Python, vector: Vector, keywords: Keywords) -> PyResult<Vec<u8>> {
        let kind = VectorKind::from(vector);
        let wgs84 = keywords.switch("wgs84")?;
        let options = self.layers(&keywords)?;
        keywords.finish()?;
        check_arguments(|| kind.check_with(&options))?;
        call(py, &self.control, || {
            self.prepared.text(kind, options, wgs84)
        })
    }

    fn write(&self, py: Python, keywords: Keywords) -> PyResult<()> {
        let files = keywords.flow_files()?;
        let options = self.layers(&keywords)?;
        keywords.finish()?;
        check_arguments(|| files.check_with(&options))?;
        call(py, &self.control, || self.prepared.write(&files, options))
    }

    fn loops(&self, py: Python) -> PyResult<Vec<Cells>> {
        let loops = call(py, &self.control, || self.prepared.loops())?;
        Ok(loops.iter().map(|cells| tuples(cells)).collect())
    }

    fn traces<'py>(&self, py: Python<'py>, keywords: Keywords) -> PyResult<Bound<'py, PyAny>> {
        let options = self.layers(&keywords)?;
        keywords.finish()?;
        check_arguments(|| options.points.require_for("tracing"))?;
        let traces = call(py, &self.control, || self.prepared.traces(options))?;
        Ok(pythonize(py, &traces)?)
    }

    fn render(&self, py: Python, medium: Medium) -> PyResult<Vec<u8>> {
        call(py, &self.control, || self.view(None)?.render(medium.into()))
    }

    #[pyo3(signature = (path, view = None))]
    fn picture(&self, py: Python, path: PathBuf, view: Option<&str>) -> PyResult<()> {
        call(py, &self.control, || {
            let view = view.map(str::parse).transpose()?;
            self.view(view)?.write_picture(&path)
        })
    }
}
