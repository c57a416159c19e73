//! Flow and its layers.

use crate::call::{call, exception, rendered};
use crate::options::{Frame, Options, tuples};
use crate::raster::{Given, result};
use gridway::formats::{self, Line, Output, Reader};
use gridway::render::Picture;
use gridway::{Accumulation, Distance, End, Layer, Pos, Sink};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use std::path::PathBuf;

#[pyclass(frozen, module = "gridway._native")]
pub struct Flow {
    flow: gridway::Flow,
    frame: Frame,
    threads: usize,
    is_limited: bool,
}

/// A point's id, if it is a gauge, its cell, and how far it was snapped.
type Point = (Option<String>, Pos, Option<f64>);

fn cells(points: &[Point]) -> Vec<Pos> {
    points.iter().map(|point| point.1).collect()
}

impl Flow {
    /// The points `at`, then the gauges of `points`, after any `snap`.
    fn points(&self, py: Python, options: &Options) -> PyResult<Vec<Point>> {
        let (at, path) = (
            options.positions("at", &self.frame)?,
            options.take::<PathBuf>("points")?,
        );
        let radius = options.parse::<Distance>("snap")?;
        call(py, self.threads, || {
            let gauges = path
                .map(|path| formats::read_gauges(path, self.flow.shape(), self.flow.georef()))
                .transpose()?;
            let gauges = gauges
                .into_iter()
                .flatten()
                .map(|gauge| (Some(gauge.id), (gauge.pos, gauge.area_km2)));
            let (ids, stated): (Vec<_>, Vec<_>) = at
                .into_iter()
                .map(|pos| (None, (pos, None)))
                .chain(gauges)
                .unzip();
            let placed: Vec<_> = match radius {
                Some(radius) => self
                    .flow
                    .snap(&stated, radius)?
                    .iter()
                    .map(|to| (to.pos, Some(to.distance)))
                    .collect(),
                None => stated.iter().map(|&(pos, _)| (pos, None)).collect(),
            };
            Ok(ids
                .into_iter()
                .zip(placed)
                .map(|(id, (pos, moved))| (id, pos, moved))
                .collect())
        })
    }

    fn layer_named(&self, py: Python, name: &str, options: &Options) -> PyResult<Layer> {
        let layer = match name {
            "fate" => Layer::Fate,
            "basins" => Layer::Basins,
            "distance" if options.flag("metric")? => Layer::DistanceMetres,
            "distance" => Layer::Distance,
            "watershed" => Layer::Watershed(cells(&self.points(py, options)?)),
            "streams" => Layer::Streams(options.take("min_cells")?.unwrap_or(1)),
            "recode" => Layer::Recode(options.parse("to_encoding")?.unwrap_or_default()),
            "accumulation" => {
                let sums = Accumulation::new()
                    .exclude_self(options.flag("exclude_self")?)
                    .metric(options.flag("metric")?);
                let open =
                    |given: Given| call(py, self.threads, || given.open(Reader::new(), None));
                let weights = options
                    .take::<Bound<PyAny>>("weights")?
                    .map(|given| open(given.extract()?))
                    .transpose()?;
                Layer::Accumulation(weights.into_iter().fold(sums, Accumulation::weights))
            }
            _ => return Err(PyValueError::new_err(format!("'{name}' is not a layer"))),
        };
        options.finish().map(|()| layer)
    }
}

#[pymethods]
impl Flow {
    #[new]
    fn new(py: Python, given: Given, options: Options) -> PyResult<Self> {
        let (reader, nodata, encoding) = (
            options.reader()?,
            options.take("nodata")?,
            options.parse("encoding")?,
        );
        let (xy, threads) = (options.flag("xy")?, options.threads()?);
        let limit = options
            .take::<String>("memory")?
            .map(|size| gridway::parse_size(&size))
            .transpose()
            .map_err(exception)?;
        options.finish()?;
        let flow = call(py, threads, || match (given.open(reader, nodata)?, limit) {
            (source, Some(limit)) => {
                gridway::Flow::within(source, encoding.unwrap_or_default(), limit)
            }
            (source, None) => gridway::Flow::new(source, encoding.unwrap_or_default()),
        })?;
        let frame = Frame {
            shape: flow.shape(),
            georef: flow.georef().cloned(),
            xy,
        };
        Ok(Self {
            flow,
            frame,
            threads,
            is_limited: limit.is_some(),
        })
    }

    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (summary, facts) = (self.flow.summary(), PyDict::new(py));
        facts.set_item("rows", self.flow.shape().rows)?;
        facts.set_item("cols", self.flow.shape().cols)?;
        facts.set_item("encoding", self.flow.encoding().to_string())?;
        facts.set_item("cells", summary.cells)?;
        facts.set_item(
            "ends",
            End::ALL
                .map(|end| (end.to_string(), summary.ending(end)))
                .into_py_dict(py)?,
        )?;
        facts.set_item("outlets", summary.outlets)?;
        facts.set_item("loops", summary.loops)?;
        facts.set_item("largest_basin", summary.largest_basin)?;
        Ok(facts)
    }

    fn layer<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        options: Options,
    ) -> PyResult<Bound<'py, PyAny>> {
        let layer = self.layer_named(py, name, &options)?;
        result(py, call(py, self.threads, || self.flow.layer(&layer))?)
    }

    fn write(&self, py: Python, wanted: Vec<(String, PathBuf, Options)>) -> PyResult<()> {
        let (mut layers, mut outputs) = (Vec::new(), Vec::new());
        for (name, path, options) in wanted {
            let output = Output::raster(path).map_err(exception)?;
            if self.is_limited && !output.is_tiled() {
                return Err(PyValueError::new_err(format!(
                    "{name} cannot be written as text tile by tile; use .tif or .npy"
                )));
            }
            layers.push(self.layer_named(py, &name, &options)?);
            outputs.push(output);
        }
        call(py, self.threads, || {
            let sinks = outputs.iter_mut().map(|output| output as &mut dyn Sink);
            self.flow
                .write(&mut layers.into_iter().zip(sinks).collect::<Vec<_>>())?;
            Output::finish_all(outputs)
        })
    }

    fn stream_lines(&self, py: Python, options: Options) -> PyResult<String> {
        let min_cells = options.take("min_cells")?.unwrap_or(1);
        call(py, self.threads, || {
            let lines = self.flow.streams(min_cells)?.into_iter();
            Ok(formats::geojson(
                lines.map(|line| Line::new(line.cells).number("order", f64::from(line.order))),
                self.flow.georef(),
            ))
        })
    }

    fn loops(&self, py: Python) -> PyResult<Vec<Vec<(usize, usize)>>> {
        Ok(call(py, self.threads, || self.flow.loops())?
            .iter()
            .map(|cells| tuples(cells))
            .collect())
    }

    fn traces<'py>(&self, py: Python<'py>, options: Options) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (points, metric) = (self.points(py, &options)?, options.flag("metric")?);
        let (traces, areas, lengths) = call(py, self.threads, || {
            let measure = |layer| {
                metric
                    .then(|| self.flow.values_at(&layer, &cells(&points)))
                    .transpose()
            };
            let areas = measure(Layer::Accumulation(Accumulation::new().metric(true)))?;
            Ok((
                self.flow.traces(&cells(&points))?,
                areas,
                measure(Layer::DistanceMetres)?,
            ))
        })?;
        let facts = |(index, trace): (usize, gridway::Trace)| {
            let (facts, (id, _, moved)) = (PyDict::new(py), &points[index]);
            id.iter().try_for_each(|id| facts.set_item("id", id))?;
            facts.set_item("from", (trace.from.row, trace.from.col))?;
            facts.set_item("end", trace.end.to_string())?;
            facts.set_item("last", (trace.last.row, trace.last.col))?;
            facts.set_item("steps", trace.steps)?;
            facts.set_item("upstream", trace.upstream)?;
            facts.set_item("touches_edge", trace.touches_edge)?;
            areas
                .iter()
                .try_for_each(|areas| facts.set_item("upstream_km2", areas[index]))?;
            lengths
                .iter()
                .try_for_each(|lengths| facts.set_item("distance_m", lengths[index]))?;
            moved
                .or(id.as_ref().map(|_| 0.0))
                .iter()
                .try_for_each(|moved| facts.set_item("snap_distance", moved))?;
            let name = |next: usize| {
                points[next]
                    .0
                    .clone()
                    .unwrap_or_else(|| points[next].1.to_string())
            };
            id.iter()
                .try_for_each(|_| facts.set_item("next_gauge", trace.next.map(name)))?;
            Ok(facts)
        };
        traces.into_iter().enumerate().map(facts).collect()
    }

    fn picture(&self, py: Python, view: &str, kind: &str) -> PyResult<Vec<u8>> {
        let draw: fn(&gridway::Flow) -> _ = match view {
            "fate" => Picture::fates,
            "basins" => |flow| Picture::basins(flow, &Layer::Basins),
            "rivers" => Picture::rivers,
            _ => {
                return Err(PyValueError::new_err(format!(
                    "'{view}' is not a view: use fate, basins or rivers"
                )));
            }
        };
        call(py, self.threads, || rendered(&draw(&self.flow)?, kind))
    }
}
