//! A raster of arrows that is ready for many questions.

use super::dem::Dem;
use super::files::{self, Files};
use super::layers::{LayerKind, LayerOptions, Layers};
use super::report::{Summary, Trace};
use super::vectors::{VectorKind, Vectors};
use super::view::{Subject, View};
use crate::control::{option, option_set, switch};
use crate::error::{Result, bail};
use crate::flow::{Encoding, Flow, North, Terrain, TerrainOptions};
use crate::formats::lists::OtherColumns;
use crate::grid::Raster;
use crate::jobs::drawing::{Drawn, Medium};
use crate::jobs::frame::Frame;
use crate::jobs::guards::Given;
use crate::jobs::input::{Input, Inputs, Reading};
use crate::jobs::point_list::PointList;
use crate::space::Pos;
use crate::tiles::Source;
use std::sync::Arc;

/// A raster of arrows or of heights, and how to read it.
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
    /// The values are heights, from which the arrows follow.
    pub dem: bool,
    /// Points that are kept as pits.
    pub sinks: Option<PointList>,
    /// The sinks are the only outlets.
    pub closed: bool,
}

impl ArrowOptions {
    /// Fails if an option lacks its partner, or contradicts another.
    pub fn check(&self) -> Result<()> {
        let dem = Given(switch("dem"), self.dem);
        let sinks = Given(option("sinks"), self.sinks.is_some());
        sinks.needs(&dem)?;
        Given(switch("closed"), self.closed).needs(&sinks)?;
        let names_table = self.encoding.is_some_and(|table| table != Encoding::Auto);
        Given(option("encoding"), names_table).excludes(&dem)
    }
}

/// The directions of heights as ESRI codes, with nothing else computed.
pub fn directions(options: ArrowOptions) -> Result<Raster> {
    let opened = Opened::new(ArrowOptions {
        dem: true,
        ..options
    })?;
    Terrain::new(opened.source, &opened.terrain.unwrap_or_default())?.directions()
}

/// A raster that is open, but whose arrows have not been followed yet.
pub(super) struct Opened {
    source: Arc<dyn Source>,
    xy: bool,
    encoding: Encoding,
    north: Option<North>,
    /// The limit that was given, or the one that the raster's size forces.
    limit: Option<u64>,
    /// Present if the values are heights.
    terrain: Option<TerrainOptions>,
    pub inputs: Inputs,
}

impl Opened {
    pub fn new(options: ArrowOptions) -> Result<Self> {
        options.check()?;
        let mut inputs = Inputs::of(&options.input);
        let source = inputs.open(options.input, options.reading)?;
        let limit = match options.memory {
            Some(limit) => Some(limit),
            None => Flow::limit_for(&source)?,
        };
        let mut terrain = TerrainOptions::new().closed(options.closed);
        if let Some(sinks) = &options.sinks {
            let header = source.header();
            terrain = terrain.sinks(sinks.cells(header.shape, header.georef(), &mut inputs)?);
        }
        if let Some(north) = options.north {
            terrain = terrain.north(north);
        }
        if let Some(bytes) = limit {
            terrain = terrain.memory(bytes);
        }
        Ok(Self {
            terrain: options.dem.then_some(terrain),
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

    pub fn read_layers(&mut self, options: LayerOptions, files: &Files) -> Result<Layers> {
        let header = self.source.header();
        let frame = Frame {
            shape: header.shape,
            georef: header.georef(),
            xy: self.xy,
        };
        options.read(frame, files.other_columns(), &mut self.inputs)
    }

    pub fn solve(self) -> Result<Prepared> {
        let mut dem = None;
        let flow = match &self.terrain {
            Some(options) => {
                let terrain = Terrain::new(Arc::clone(&self.source), options)?;
                let heights = self.source;
                dem.insert(Dem { heights, terrain }).terrain.flow()?
            }
            None => Flow::open(self.source, self.encoding, self.north, self.limit)?,
        };
        Ok(Prepared {
            is_tiled: flow.is_limited(),
            flow,
            dem,
            inputs: self.inputs,
            xy: self.xy,
        })
    }
}

/// A [`Flow`] that takes questions as users give them.
#[derive(Debug)]
pub struct Prepared {
    pub(super) flow: Flow,
    pub(super) dem: Option<Dem>,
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

    /// Whether the arrows follow from heights.
    pub fn is_dem(&self) -> bool {
        self.dem.is_some()
    }

    /// Reads what the options name, and snaps the points.
    fn layers(&self, options: LayerOptions, others: OtherColumns) -> Result<Layers> {
        let mut layers = options.read(self.frame(), others, &mut Inputs::default())?;
        layers.points.snap(&self.flow)?;
        Ok(layers)
    }

    /// Snaps the points and follows them, with any means; with `metric`, also in km² and metres.
    pub fn traces(&self, options: LayerOptions) -> Result<Vec<Trace<f64>>> {
        let layers = self.layers(options, OtherColumns::Unused)?;
        layers.survey(&self.flow)?.traces(layers.metric)
    }

    /// One layer, in memory. The options should have passed [`LayerOptions::check_for`].
    pub fn layer(&self, kind: LayerKind, options: LayerOptions) -> Result<Raster> {
        let layers = self.layers(options, OtherColumns::Unused)?;
        self.flow.layer(&layers.layer(kind, self.dem.as_ref())?)
    }

    /// The filled heights, in the input's type.
    pub fn filled(&self) -> Result<Raster> {
        Dem::require(self.dem.as_ref(), "filled")?.terrain.filled()
    }

    /// The text of a GeoJSON file or of the report, in memory. The options should have passed
    /// [`VectorKind::check_with`].
    pub fn text(&self, kind: VectorKind, options: LayerOptions, wgs84: bool) -> Result<Vec<u8>> {
        let layers = self.layers(options, OtherColumns::Kept)?;
        let mut text = Vec::new();
        Vectors::new(&self.flow, &layers, None).write(kind, wgs84, &mut |piece| {
            text.extend_from_slice(piece);
            Ok(())
        })?;
        Ok(text)
    }

    /// Writes all the files, or none. They should have passed [`Files::check_with`].
    pub fn write(&self, files: &Files, options: LayerOptions) -> Result<()> {
        let outputs = files.create()?;
        if self.is_tiled {
            files.refuse_untiled(&outputs)?;
        }
        let mut inputs = self.inputs.clone();
        let mut layers = options.read(self.frame(), files.other_columns(), &mut inputs)?;
        outputs.refuse_replacing(&inputs)?;
        layers.points.snap(&self.flow)?;
        let view = self.subject(Some(&layers)).default_view(files.view());
        files::write(
            outputs,
            &self.flow,
            self.dem.as_ref(),
            &layers,
            None,
            view,
            &inputs,
        )?;
        Ok(())
    }

    pub(super) fn subject<'a>(&'a self, layers: Option<&'a Layers>) -> Subject<'a> {
        Subject {
            flow: &self.flow,
            dem: self.dem.as_ref(),
            layers,
            inputs: &self.inputs,
        }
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
            view: view.unwrap_or_else(|| self.subject(None).default_view(None)),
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
        medium.render(&self.prepared.subject(None).picture(self.view, medium)?)
    }
}
