//! The files that `flow` writes.

use super::dem::Dem;
use super::layers::{LayerKind, LayerOptions, Layers};
use super::survey::Survey;
use super::vectors::{VectorKind, Vectors};
use super::view::{Subject, View};
use crate::control::option;
use crate::error::{Result, bail};
use crate::flow::Flow;
use crate::formats::lists::OtherColumns;
use crate::jobs::drawing::Medium;
use crate::jobs::input::Inputs;
use crate::jobs::kept::{Kept, Store};
use crate::jobs::outputs::{Outputs, has_extension};
use std::fmt::Display;
use std::path::PathBuf;

/// The files that `flow` can write.
#[derive(Debug, Default, PartialEq)]
pub struct Files {
    pub store: Store,
    pub fate: Option<PathBuf>,
    pub basins: Option<PathBuf>,
    pub accumulation: Option<PathBuf>,
    pub distance: Option<PathBuf>,
    pub watershed: Option<PathBuf>,
    /// A raster, or lines if its name ends in `.geojson` or `.json`.
    pub streams: Option<PathBuf>,
    /// A raster, or polygons if its name ends in `.geojson` or `.json`.
    pub subbasins: Option<PathBuf>,
    pub hand: Option<PathBuf>,
    pub directions: Option<PathBuf>,
    pub filled: Option<PathBuf>,
    pub catchments: Option<PathBuf>,
    pub longest_path: Option<PathBuf>,
    pub report: Option<PathBuf>,
    /// GeoJSON is in longitude and latitude on WGS 84.
    pub wgs84: bool,
    pub recode: Option<PathBuf>,
    pub picture: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    Layer(LayerKind),
    Filled,
    Vectors { kind: VectorKind, wgs84: bool },
    Picture(Medium),
}

impl Files {
    /// Fails if a file is about points, and there are none.
    pub fn check_with(&self, options: &LayerOptions) -> Result<()> {
        if self.watershed.is_some() {
            options.points.require_for(option("watershed"))?;
        }
        if self.longest_path.is_some() {
            VectorKind::LongestPaths.check_with(options)?;
        }
        if self.report.is_some() {
            VectorKind::Report.check_with(options)?;
        }
        options.check()
    }

    /// The report and the catchments carry all the columns of a list of gauges.
    pub(super) fn other_columns(&self) -> OtherColumns {
        if self.report.is_some() || self.catchments.is_some() {
            OtherColumns::Kept
        } else {
            OtherColumns::Unused
        }
    }

    pub(super) fn create(&self) -> Result<Outputs<Content>> {
        let mut outputs = Outputs::new(self.store);
        let rasters = [
            ("fate", &self.fate, LayerKind::Fate),
            ("basins", &self.basins, LayerKind::Basins),
            ("accumulation", &self.accumulation, LayerKind::Accumulation),
            ("distance", &self.distance, LayerKind::Distance),
            ("watershed", &self.watershed, LayerKind::Watershed),
            ("recode", &self.recode, LayerKind::Recode),
            ("directions", &self.directions, LayerKind::Directions),
            ("hand", &self.hand, LayerKind::Hand),
        ];
        for (name, path, kind) in rasters {
            outputs.raster(name, path.as_deref(), Content::Layer(kind))?;
        }
        outputs.raster("filled", self.filled.as_deref(), Content::Filled)?;
        let wgs84 = self.wgs84;
        let either = [
            (
                "streams",
                &self.streams,
                LayerKind::Streams,
                VectorKind::Streams,
            ),
            (
                "subbasins",
                &self.subbasins,
                LayerKind::Subbasins,
                VectorKind::Subbasins,
            ),
        ];
        for (name, path, layer, kind) in either {
            let path = path.as_deref();
            if path.is_some_and(|path| has_extension(path, &["geojson", "json"])) {
                outputs.bytes(name, path, Content::Vectors { kind, wgs84 })?;
            } else {
                outputs.raster(name, path, Content::Layer(layer))?;
            }
        }
        let texts = [
            ("catchments", &self.catchments, VectorKind::Catchments),
            ("longest-path", &self.longest_path, VectorKind::LongestPaths),
            ("report", &self.report, VectorKind::Report),
        ];
        for (name, path, kind) in texts {
            if let Some(path) = path {
                kind.check_name(name, path)?;
            }
            outputs.bytes(name, path.as_deref(), Content::Vectors { kind, wgs84 })?;
        }
        outputs.picture(self.picture.as_deref(), Content::Picture)?;
        Ok(outputs)
    }

    /// The view of what is written, if that has one.
    pub(super) fn view(&self) -> Option<View> {
        if self.watershed.is_some() {
            Some(View::Watershed)
        } else if self.basins.is_some() {
            Some(View::Basins)
        } else if self.fate.is_some() {
            Some(View::Fate)
        } else if self.accumulation.is_some() || self.streams.is_some() {
            Some(View::Rivers)
        } else {
            None
        }
    }

    /// Fails if a file cannot be made within a limit on memory.
    pub(super) fn refuse_untiled(&self, outputs: &Outputs<Content>) -> Result<()> {
        let untiled = [
            ("streams", &self.streams),
            ("subbasins", &self.subbasins),
            ("longest-path", &self.longest_path),
            ("picture", &self.picture),
        ];
        for (name, path) in untiled {
            if path.is_some() {
                return needs_whole_raster(option(name));
            }
        }
        if let Some(name) = outputs.first_held_whole() {
            bail!(
                "{} cannot be written as text tile by tile ({}); use .tif or .npy",
                option(name),
                option("memory")
            );
        }
        Ok(())
    }
}

/// Refuses an option under a limit on memory.
pub(super) fn needs_whole_raster(name: impl Display) -> Result<()> {
    bail!(
        "{name} needs the whole raster in memory, so it cannot be made tile by tile ({})",
        option("memory")
    )
}

/// Fills the outputs and puts them in place. The rasters are made together, in one pass.
pub(super) fn write(
    mut outputs: Outputs<Content>,
    flow: &Flow,
    dem: Option<&Dem>,
    layers: &Layers,
    survey: Option<Survey>,
    view: View,
    inputs: &Inputs,
) -> Result<Vec<Kept>> {
    let mut vectors = Vectors::new(flow, layers, survey);
    let mut rasters = Vec::new();
    for (content, output) in outputs.iter_mut() {
        match content {
            Content::Layer(kind) => {
                rasters.push((layers.layer(kind, dem)?, output.sink()));
            }
            Content::Filled => flow.copy(
                &Dem::require(dem, "filled")?.terrain.filled_source(),
                output.sink(),
            )?,
            Content::Vectors { kind, wgs84 } => {
                vectors.write(kind, wgs84, &mut |piece| output.write_bytes(piece))?;
            }
            Content::Picture(medium) => {
                let subject = Subject {
                    flow,
                    dem,
                    layers: Some(layers),
                    inputs,
                };
                let picture = subject.picture(view, medium)?;
                output.write_bytes(&medium.render(&picture)?)?;
            }
        }
    }
    flow.write(&mut rasters)?;
    outputs.finish(inputs)
}
