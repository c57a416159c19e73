//! The files that `flow` writes.

use super::layers::{LayerKind, LayerOptions, Layers};
use super::view::View;
use crate::control::option;
use crate::error::{Result, bail};
use crate::flow::Flow;
use crate::formats::Line;
use crate::jobs::drawing::Medium;
use crate::jobs::frame;
use crate::jobs::input::Inputs;
use crate::jobs::outputs::{Outputs, has_extension};
use crate::tiles::Sink;
use std::fmt::Display;
use std::path::PathBuf;

/// The files that `flow` can write.
#[derive(Debug, Default, PartialEq)]
pub struct Files {
    pub fate: Option<PathBuf>,
    pub basins: Option<PathBuf>,
    pub accumulation: Option<PathBuf>,
    pub distance: Option<PathBuf>,
    pub watershed: Option<PathBuf>,
    /// A raster, or lines if its name ends in `.geojson` or `.json`.
    pub streams: Option<PathBuf>,
    /// Those lines are in longitude and latitude on WGS 84.
    pub wgs84: bool,
    pub recode: Option<PathBuf>,
    pub picture: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    Layer(LayerKind),
    StreamLines { wgs84: bool },
    Picture(Medium),
}

impl Files {
    /// Fails if a file is about points, and there are none.
    pub fn check_with(&self, options: &LayerOptions) -> Result<()> {
        if self.watershed.is_some() {
            options.points.require_for(option("watershed"))?;
        }
        Ok(())
    }

    pub(super) fn create(&self) -> Result<Outputs<Content>> {
        let mut outputs = Outputs::new();
        let rasters = [
            ("fate", &self.fate, LayerKind::Fate),
            ("basins", &self.basins, LayerKind::Basins),
            ("accumulation", &self.accumulation, LayerKind::Accumulation),
            ("distance", &self.distance, LayerKind::Distance),
            ("watershed", &self.watershed, LayerKind::Watershed),
            ("recode", &self.recode, LayerKind::Recode),
        ];
        for (name, path, kind) in rasters {
            outputs.raster(name, path.as_deref(), Content::Layer(kind))?;
        }
        let streams = self.streams.as_deref();
        if streams.is_some_and(|path| has_extension(path, &["geojson", "json"])) {
            let wgs84 = self.wgs84;
            outputs.bytes("streams", streams, Content::StreamLines { wgs84 })?;
        } else {
            outputs.raster("streams", streams, Content::Layer(LayerKind::Streams))?;
        }
        outputs.picture(self.picture.as_deref(), Content::Picture)?;
        Ok(outputs)
    }

    /// The view of what is written, or else the one that suits the raster.
    pub(super) fn default_view(&self, flow: &Flow) -> View {
        if self.watershed.is_some() {
            View::Watershed
        } else if self.basins.is_some() {
            View::Basins
        } else if self.fate.is_some() {
            View::Fate
        } else if self.accumulation.is_some() || self.streams.is_some() {
            View::Rivers
        } else {
            View::suited_to(flow)
        }
    }

    /// Fails if a file cannot be made within a limit on memory.
    pub(super) fn refuse_untiled(&self, outputs: &Outputs<Content>) -> Result<()> {
        if self.streams.is_some() {
            return needs_whole_raster(option("streams"));
        }
        if self.picture.is_some() {
            return needs_whole_raster(option("picture"));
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
    layers: &Layers,
    view: View,
    inputs: &Inputs,
) -> Result<()> {
    let mut rasters = Vec::new();
    for (content, output) in outputs.iter_mut() {
        match content {
            Content::Layer(kind) => rasters.push((layers.layer(kind)?, output as &mut dyn Sink)),
            Content::StreamLines { wgs84 } => {
                output.write_bytes(&stream_lines(flow, layers.min_cells, wgs84)?)?;
            }
            Content::Picture(medium) => {
                let picture = view.picture(flow, &layers.points.cells(), inputs)?;
                output.write_bytes(&medium.render(&picture)?)?;
            }
        }
    }
    flow.write(&mut rasters)?;
    outputs.finish(inputs)
}

fn stream_lines(flow: &Flow, min_cells: u64, wgs84: bool) -> Result<Vec<u8>> {
    let lines = flow
        .streams(min_cells)?
        .into_iter()
        .map(|stream| Line::new(stream.cells).number("order", f64::from(stream.order)));
    frame::geojson(lines, flow.shape(), flow.georef(), wgs84)
}
