//! Flow and its layers.

use crate::arrays::{Cells, to_array, tuples};
use crate::call::{brief, call, check_arguments};
use crate::drawing::Medium;
use crate::keywords::Keywords;
use crate::raster;
use gridway::Control;
use gridway::jobs::Drawn;
use gridway::jobs::flow::{ArrowOptions, Files, LayerKind, LayerOptions, PointOptions, Prepared};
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
    fn arrows(&self, grid: &Bound<PyAny>) -> PyResult<ArrowOptions> {
        let memory = self.object("memory")?.map(|size| size.to_string());
        Ok(ArrowOptions {
            input: raster::input(grid)?,
            reading: self.reading()?,
            xy: self.switch("xy")?,
            encoding: self.parse("encoding")?,
            north: None,
            memory: brief(|| memory.as_deref().map(gridway::parse_size).transpose())?,
        })
    }

    fn points(&self) -> PyResult<PointOptions> {
        Ok(PointOptions {
            at: self.positions("at")?,
            points: self.take("points")?,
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
        })
    }

    fn flow_files(&self) -> PyResult<Files> {
        Ok(Files {
            fate: self.take("fate")?,
            basins: self.take("basins")?,
            accumulation: self.take("accumulation")?,
            distance: self.take("distance")?,
            watershed: self.take("watershed")?,
            streams: self.take("streams")?,
            recode: self.take("recode")?,
            picture: None,
        })
    }
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Flow {
    prepared: Prepared,
    control: Control,
}

#[pymethods]
impl Flow {
    #[new]
    fn new(py: Python, grid: &Bound<PyAny>, keywords: Keywords) -> PyResult<Self> {
        let control = keywords.control()?;
        let arrows = keywords.arrows(grid)?;
        keywords.finish()?;
        let prepared = call(py, &control, || Prepared::new(arrows))?;
        Ok(Self { prepared, control })
    }

    #[getter]
    fn is_tiled(&self) -> bool {
        self.prepared.is_tiled()
    }

    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.prepared.summary())?)
    }

    fn layer<'py>(
        &self,
        py: Python<'py>,
        layer: Layer,
        keywords: Keywords,
    ) -> PyResult<Bound<'py, PyAny>> {
        let kind = LayerKind::from(layer);
        let options = keywords.layers()?;
        keywords.finish()?;
        check_arguments(|| options.check_for(kind))?;
        let raster = call(py, &self.control, || self.prepared.layer(kind, options))?;
        to_array(py, raster)
    }

    fn write(&self, py: Python, keywords: Keywords) -> PyResult<()> {
        let files = keywords.flow_files()?;
        let options = keywords.layers()?;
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
        let traces = call(py, &self.control, || self.prepared.traces(&points, metric))?;
        Ok(pythonize(py, &traces)?)
    }

    fn render(&self, py: Python, medium: Medium) -> PyResult<Vec<u8>> {
        call(py, &self.control, || {
            self.prepared.view(None)?.render(medium.into())
        })
    }

    #[pyo3(signature = (path, view = None))]
    fn picture(&self, py: Python, path: PathBuf, view: Option<&str>) -> PyResult<()> {
        call(py, &self.control, || {
            let view = view.map(str::parse).transpose()?;
            self.prepared.view(view)?.write_picture(&path)
        })
    }
}
