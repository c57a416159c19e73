//! The GeoJSON files of `flow`, and its report.

use super::layers::{LayerOptions, Layers};
use super::survey::Survey;
use super::table::{Table, measure};
use crate::control::{option, option_set};
use crate::error::{Result, bail};
use crate::flow::{Flow, Network, Outlines, Polygon};
use crate::formats::Line;
use crate::formats::geojson::{Plane, Properties, write_collection};
use crate::geo::Ground;
use crate::jobs::outputs::has_extension;
use std::path::Path;

/// Takes a file's text piece by piece.
type Write<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<()> + Send);

/// A file of text that `flow` can make. All but the report are GeoJSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorKind {
    /// Each point's whole catchment, or with no points each basin.
    Catchments,
    LongestPaths,
    Streams,
    Subbasins,
    /// A CSV with a line for each point.
    Report,
}

impl VectorKind {
    /// Fails if this is about points, and there are none.
    pub fn check_with(self, options: &LayerOptions) -> Result<()> {
        match self {
            Self::LongestPaths => options.points.require_for(option("longest-path"))?,
            Self::Report => options.points.require_for(option("report"))?,
            Self::Catchments | Self::Streams | Self::Subbasins => {}
        }
        options.check()
    }

    /// Fails if the path that the option `name` gave asks for some other format.
    pub(super) fn check_name(self, name: &'static str, path: &Path) -> Result<()> {
        const OTHERS: [&str; 12] = [
            "tif", "tiff", "asc", "npy", "shp", "gpkg", "kml", "fgb", "parquet", "xls", "xlsx",
            "ods",
        ];
        let (format, rivals) = match self {
            Self::Report => ("csv", ["geojson", "json"]),
            _ => ("geojson", ["csv", "tsv"]),
        };
        if has_extension(path, &OTHERS) || has_extension(path, &rivals) {
            let given = option_set(name, path.display());
            bail!("{given} names a format that it cannot write; use .{format}");
        }
        Ok(())
    }
}

/// Writes such files, and works out only once what several of them need.
pub(super) struct Vectors<'a> {
    flow: &'a Flow,
    layers: &'a Layers,
    /// Present if the points were traced already, until the table takes it.
    survey: Option<Survey<'a>>,
    table: Option<Table<'a>>,
}

impl<'a> Vectors<'a> {
    pub fn new(flow: &'a Flow, layers: &'a Layers, survey: Option<Survey<'a>>) -> Self {
        Self {
            flow,
            layers,
            survey,
            table: None,
        }
    }

    fn table(&mut self) -> Result<&Table<'a>> {
        let table = match (self.table.take(), self.survey.take()) {
            (Some(table), _) => table,
            (None, Some(survey)) => Table::new(survey)?,
            (None, None) => Table::new(self.layers.survey(self.flow)?)?,
        };
        Ok(self.table.insert(table))
    }

    pub fn write(&mut self, kind: VectorKind, wgs84: bool, write: Write) -> Result<()> {
        let flow = self.flow;
        let plane = || {
            if wgs84 {
                Plane::wgs84(flow.shape(), flow.georef())
            } else {
                Ok(Plane::own(flow.georef()))
            }
        };
        match kind {
            VectorKind::Report => write(self.table()?.csv().as_bytes()),
            VectorKind::Catchments if self.layers.points.are_given => {
                catchments(&plane()?, self.table()?, write)
            }
            VectorKind::Catchments => {
                let names = ["upstream", "upstream_km2"];
                regions(&plane()?, flow, &flow.basin_outlines()?, names, write)
            }
            VectorKind::LongestPaths => longest_paths(&plane()?, self.table()?, write),
            VectorKind::Streams => streams(
                &plane()?,
                &flow.network(self.layers.stream_threshold())?,
                write,
            ),
            VectorKind::Subbasins => {
                let outlines = flow.subbasin_outlines(self.layers.threshold_for("subbasins"))?;
                regions(&plane()?, flow, &outlines, ["cells", "area_km2"], write)
            }
        }
    }
}

fn catchments(plane: &Plane, table: &Table, write: Write) -> Result<()> {
    let outlines = table.survey.flow.catchments(&table.survey.points.cells())?;
    let feature = |index, text: &mut Vec<u8>| {
        plane.write_polygons(&outlines.polygons(index), &table.properties(index), text)
    };
    write_collection(plane, outlines.count(), feature, write)
}

fn longest_paths(plane: &Plane, table: &Table, write: Write) -> Result<()> {
    let list_cells = table.survey.flow.path_lister()?;
    let feature = |index: usize, text: &mut Vec<u8>| {
        let point = &table.survey.points.placed[index];
        let path = &table.longest[index];
        let cells = list_cells(path, point.pos);
        let mut properties = Properties::default();
        properties.set("id", point.name());
        properties.set("steps", cells.len() - 1);
        properties.set("length_m", measure(path.length_m));
        plane.write_line(&Line::stepwise(cells, properties), text)
    };
    write_collection(plane, table.longest.len(), feature, write)
}

fn streams(plane: &Plane, network: &Network, write: Write) -> Result<()> {
    let feature = |index, text: &mut Vec<u8>| {
        let link = network.link(index);
        let mut properties = Properties::default();
        properties.set("id", link.id);
        properties.set("next_id", link.next_id);
        properties.set("order", link.order);
        properties.set("length_m", measure(link.length_m));
        properties.set("upstream", link.upstream);
        properties.set("upstream_km2", measure(link.upstream_km2));
        plane.write_line(&Line::stepwise(link.cells, properties), text)
    };
    write_collection(plane, network.count(), feature, write)
}

/// Regions with ids from 1, and with their cells and km² under these names.
fn regions(
    plane: &Plane,
    flow: &Flow,
    outlines: &Outlines,
    [cells_name, area_name]: [&'static str; 2],
    write: Write,
) -> Result<()> {
    let ground = Ground::for_areas(flow.georef(), flow.shape(), "an area").ok();
    let km2_above = ground.map(|ground| km2_above_rows(&ground, flow.shape().rows));
    let feature = |index, text: &mut Vec<u8>| {
        let polygons = outlines.polygons(index);
        let km2 = km2_above
            .as_ref()
            .map(|above| area(&polygons, |row| above[row]));
        let mut properties = Properties::default();
        properties.set("id", index + 1);
        properties.set(cells_name, area(&polygons, |row| row as f64) as u64);
        properties.set(area_name, measure(km2));
        plane.write_polygons(&polygons, &properties, text)
    };
    write_collection(plane, outlines.count(), feature, write)
}

/// For each row and for the bottom, the area of one column of cells above it.
fn km2_above_rows(ground: &Ground, rows: usize) -> Vec<f64> {
    let mut above = vec![0.0];
    for row in 0..rows {
        above.push(above[row] + ground.square_km(row));
    }
    above
}

/// The area above the polygons' bottom edges, less that above their top edges.
fn area(polygons: &[Polygon], above: impl Fn(usize) -> f64) -> f64 {
    let mut total = 0.0;
    for ring in polygons.iter().flat_map(|polygon| &polygon.rings) {
        let base = above(ring[0].row);
        for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            total += (from.col as f64 - to.col as f64) * (above(from.row) - base);
        }
    }
    total
}
