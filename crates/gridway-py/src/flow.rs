//! Flow and its layers.

use crate::arrays::{Cells, to_array, tuples};
use crate::call::{brief, call, check_arguments};
use crate::drawing::Medium;
use crate::keywords::Keywords;
use crate::labels::Site;
use crate::raster;
use crate::stored::{State, raster_state};
use gridway::jobs::arrays::Anchor;
use gridway::jobs::flow::{
    ArrowOptions, Files, LayerKind, LayerOptions, PointOptions, Prepared, Summary, View,
};
use gridway::jobs::stored::{self, StoredFiles};
use gridway::jobs::{Drawn, Input};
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
        }
    }
}

impl Keywords<'_> {
    fn arrows(&self, input: Input) -> PyResult<ArrowOptions> {
        let memory = self.object("memory")?.map(|size| size.to_string());
        Ok(ArrowOptions {
            input,
            reading: self.reading()?,
            xy: self.switch("xy")?,
            encoding: self.parse("encoding")?,
            north: self.parse("north")?,
            memory: brief(|| memory.as_deref().map(gridway::parse_size).transpose())?,
            dem: false,
            sinks: None,
            closed: false,
        })
    }

    fn points(&self) -> PyResult<PointOptions> {
        Ok(PointOptions {
            lonlat: self.switch("lonlat")?,
            at: self.positions("at")?,
            points: self.take::<PathBuf>("points")?.map(Into::into),
            skip_bad: false,
            snap: self.parse("snap")?,
        })
    }

    fn layers(&self) -> PyResult<LayerOptions> {
        Ok(LayerOptions {
            metric: self.switch("metric")?,
            exclude_self: self.switch("exclude_self")?,
            weights: self.input("weights")?,
            min_cells: self.take("min_cells")?,
            to_encoding: self.parse("to_encoding")?,
            points: self.points()?,
            ..LayerOptions::default()
        })
    }

    fn flow_files(&self) -> PyResult<Files> {
        Ok(Files {
            wgs84: self.switch("wgs84")?,
            fate: self.take("fate")?,
            basins: self.take("basins")?,
            accumulation: self.take("accumulation")?,
            distance: self.take("distance")?,
            watershed: self.take("watershed")?,
            streams: self.take("streams")?,
            recode: self.take("recode")?,
            ..Files::default()
        })
    }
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
        if let Some(weights) = &mut options.weights {
            brief(|| self.anchor.align(weights))?;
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
        let arrows = call(py, &self.control, || stored::arrows(&self.prepared))?;
        let files = brief(|| Ok(StoredFiles::of(self.view(None)?.inputs())))?;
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
        let points = keywords.points()?;
        let metric = keywords.switch("metric")?;
        keywords.finish()?;
        check_arguments(|| points.require_for("tracing"))?;
        let options = LayerOptions {
            metric,
            points,
            ..LayerOptions::default()
        };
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
