//! Keyword arguments as the options of `flow`.

use crate::call::brief;
use crate::keywords::Keywords;
use crate::raster;
use gridway::jobs::flow::{ArrowOptions, Files, LayerOptions, PointOptions};
use gridway::jobs::{Input, Store};
use pyo3::prelude::*;

impl Keywords<'_> {
    pub fn arrows(&self, input: Input) -> PyResult<ArrowOptions> {
        let memory = self.object("memory")?.map(|size| size.to_string());
        Ok(ArrowOptions {
            input,
            reading: self.reading()?,
            xy: self.switch("xy")?,
            encoding: self.parse("encoding")?,
            north: self.parse("north")?,
            memory: brief(|| memory.as_deref().map(gridway::parse_size).transpose())?,
            dem: self.switch("dem")?,
            sinks: self.point_list("sinks")?,
            closed: self.switch("closed")?,
        })
    }

    fn points(&self) -> PyResult<PointOptions> {
        Ok(PointOptions {
            lonlat: self.switch("lonlat")?,
            at: self.positions("at")?,
            points: self.point_list("points")?,
            snap: self.parse("snap")?,
            skip_bad: self.switch("skip_bad")?,
        })
    }

    fn means(&self) -> PyResult<Vec<(String, Input)>> {
        let given: Vec<(String, Bound<PyAny>)> = self.take("mean")?.unwrap_or_default();
        let mut means = Vec::new();
        for (name, grid) in given {
            means.push((name, raster::input(&grid)?));
        }
        Ok(means)
    }

    pub fn layers(&self) -> PyResult<LayerOptions> {
        Ok(LayerOptions {
            metric: self.switch("metric")?,
            exclude_self: self.switch("exclude_self")?,
            weights: self.input("weights")?,
            min_cells: self.take("min_cells")?,
            min_area: self.parse("min_area")?,
            elevation: self.input("elevation")?,
            to_encoding: self.parse("to_encoding")?,
            points: self.points()?,
            means: self.means()?,
        })
    }

    pub fn flow_files(&self) -> PyResult<Files> {
        Ok(Files {
            store: Store::Disk,
            wgs84: self.switch("wgs84")?,
            fate: self.take("fate")?,
            basins: self.take("basins")?,
            accumulation: self.take("accumulation")?,
            distance: self.take("distance")?,
            watershed: self.take("watershed")?,
            streams: self.take("streams")?,
            subbasins: self.take("subbasins")?,
            hand: self.take("hand")?,
            directions: self.take("directions")?,
            filled: self.take("filled")?,
            catchments: self.take("catchments")?,
            longest_path: self.take("longest_path")?,
            report: self.take("report")?,
            recode: self.take("recode")?,
            picture: self.take("picture")?,
        })
    }
}
