//! A raster of arrows that is ready for many questions.

use super::files::{self, Files};
use super::layers::{LayerKind, LayerOptions, Layers};
use super::points::PointOptions;
use super::report::{Summary, Trace};
use super::view::View;
use crate::control::option_set;
use crate::error::{Result, bail};
use crate::flow::{Encoding, Flow, North};
use crate::grid::Raster;
use crate::jobs::drawing::{Drawn, Medium};
use crate::jobs::frame::Frame;
use crate::jobs::input::{Input, Inputs, Reading};
use crate::space::Pos;
use crate::tiles::Source;
use std::sync::Arc;

/// A raster of arrows, and how to read it.
#[derive(Debug)]
pub struct ArrowOptions {
    pub input: Input,
    pub reading: Reading,
    /// Positions are `X,Y`, not `ROW,COL`.
    pub xy: bool,
    pub encoding: Option<Encoding>,
    /// On a south-up raster; by default it is told from the arrows.
    pub north: Option<North>,
    /// The bytes to stay within, by working tile by tile.
    pub memory: Option<u64>,
}

/// A raster that is open, but whose arrows have not been followed yet.
pub(super) struct Opened {
    source: Arc<dyn Source>,
    xy: bool,
    encoding: Encoding,
    north: Option<North>,
    /// The limit that was given, or the one that the raster's size forces.
    limit: Option<u64>,
    pub inputs: Inputs,
}

impl Opened {
    pub fn new(options: ArrowOptions) -> Result<Self> {
        let mut inputs = Inputs::of(&options.input);
        let source = inputs.open(options.input, options.reading)?;
        let limit = match options.memory {
            Some(limit) => Some(limit),
            None => Flow::limit_for(&source)?,
        };
        Ok(Self {
            source,
            xy: options.xy,
            encoding: options.encoding.unwrap_or_default(),
            north: options.north,
            limit,
            inputs,
        })
    }

    pub fn is_tiled(&self) -> bool {
        self.limit.is_some()
    }

    pub fn read_layers(&mut self, options: LayerOptions) -> Result<Layers> {
        let header = self.source.header();
        let frame = Frame {
            shape: header.shape,
            georef: header.georef(),
            xy: self.xy,
        };
        options.read(frame, &mut self.inputs)
    }

    pub fn solve(self) -> Result<Prepared> {
        let is_tiled = self.is_tiled();
        let flow = Flow::open(self.source, self.encoding, self.north, self.limit)?;
        Ok(Prepared {
            flow,
            inputs: self.inputs,
            xy: self.xy,
            is_tiled,
        })
    }
}

/// A [`Flow`] that takes questions as users give them.
#[derive(Debug)]
pub struct Prepared {
    pub(super) flow: Flow,
    pub(super) inputs: Inputs,
    xy: bool,
    is_tiled: bool,
}

impl Prepared {
    /// Reads the arrows and follows them.
    pub fn new(options: ArrowOptions) -> Result<Self> {
        Opened::new(options)?.solve()
    }

    /// Whether it works within a limit on memory, and so should not be drawn unasked.
    pub fn is_tiled(&self) -> bool {
        self.is_tiled
    }

    fn frame(&self) -> Frame<'_> {
        Frame {
            shape: self.flow.shape(),
            georef: self.flow.georef(),
            xy: self.xy,
        }
    }

    /// Where the paths end, in numbers.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.flow)
    }

    /// Each loop's cells, in order.
    pub fn loops(&self) -> Result<Vec<Vec<Pos>>> {
        self.flow.loops()
    }

    /// Snaps the points and follows them; with `metric`, also in km² and metres.
    pub fn traces(&self, points: &PointOptions, metric: bool) -> Result<Vec<Trace<f64>>> {
        let mut points = points.read(self.frame(), &mut Inputs::default())?;
        points.snap(&self.flow)?;
        points.trace(&self.flow, metric)
    }

    /// One layer, in memory. The options should have passed [`LayerOptions::check_for`].
    pub fn layer(&self, kind: LayerKind, options: LayerOptions) -> Result<Raster> {
        let mut layers = options.read(self.frame(), &mut Inputs::default())?;
        layers.points.snap(&self.flow)?;
        self.flow.layer(&layers.layer(kind)?)
    }

    /// Writes all the files, or none. They should have passed [`Files::check_with`].
    pub fn write(&self, files: &Files, options: LayerOptions) -> Result<()> {
        let outputs = files.create()?;
        if self.is_tiled {
            files.refuse_untiled(&outputs)?;
        }
        let mut inputs = self.inputs.clone();
        let mut layers = options.read(self.frame(), &mut inputs)?;
        outputs.refuse_replacing(&inputs)?;
        layers.points.snap(&self.flow)?;
        let view = files.default_view(&self.flow);
        files::write(outputs, &self.flow, &layers, view, &inputs)
    }

    /// A view with no points on it; by default, the one that suits the raster.
    pub fn view(&self, view: Option<View>) -> Result<Viewed<'_>> {
        if view == Some(View::Watershed) {
            bail!(
                "{} needs points; use fate, basins or rivers",
                option_set("view", "watershed")
            );
        }
        Ok(Viewed {
            prepared: self,
            view: view.unwrap_or_else(|| View::suited_to(&self.flow)),
        })
    }
}

/// A flow with the view to draw it in.
pub struct Viewed<'a> {
    prepared: &'a Prepared,
    view: View,
}

impl Drawn for Viewed<'_> {
    fn inputs(&self) -> &Inputs {
        &self.prepared.inputs
    }

    fn render(&self, medium: Medium) -> Result<Vec<u8>> {
        medium.render(&self.view.picture(&self.prepared.flow, &[], self.inputs())?)
    }
}
