//! The public face of flow.

use super::accumulation::Accumulation;
use super::drainage::{Drainage, FOOTPRINT, KEPT_PER_CELL, Tuning};
use super::encoding::Encoding;
use super::layer::Layer;
use super::north::North;
use super::snap::{self, Snapped};
use super::streams::{self, Stream};
use super::summary::Summary;
use super::trace::{self, Trace};
use super::{detect, loops, points};
use crate::control::{note, option, switch};
use crate::error::{Result, bail};
use crate::geo::{Distance, Georef};
use crate::grid::{Raster, Values};
use crate::memory;
use crate::space::{Pos, Shape};
use crate::tiles::{Destination, Plan, Sink, Source};
use std::fmt;
use std::sync::Arc;

/// A raster of arrows, and where each of them finally leads.
///
/// Each cell is an arrow, a pit or no data. A path ends in one of four ways, an
/// [`End`](crate::End); a loop is one of them and no error. Building a `Flow`, and each layer,
/// takes time in proportion to the cells. On a large raster it holds under a byte a cell, and lets
/// the input go.
///
/// ```
/// use gridway::{Encoding, End, Flow, Raster};
///
/// let codes = Raster::new(2, 2, vec![1u8, 4, 1, 4])?;
/// let flow = Flow::new(codes, Encoding::Esri)?;
/// assert_eq!(flow.summary().ending(End::Edge), 4);
/// assert_eq!(flow.accumulation()?.get((1, 1)), Some(4.0));
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct Flow {
    pub(super) drainage: Drainage,
    /// The limit on memory that it works within, if any.
    pub(super) limit: Option<u64>,
}

impl fmt::Debug for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Flow({}; {})", self.shape(), self.encoding())
    }
}

impl Flow {
    /// Follows the arrows of a [`Raster`] or an open file. One too large for memory is worked tile
    /// by tile.
    ///
    /// On latitude and longitude, a raster 360° wide wraps round. On a south-up raster, [`North`]
    /// is told from the arrows, with a note.
    pub fn new(source: impl Source, encoding: Encoding) -> Result<Self> {
        Self::open(source, encoding, None, None)
    }

    /// Follows the arrows of an open file tile by tile, so that the process stays within so many
    /// bytes as long as layers go to [`Flow::write`]. Streams, sub-basins and the list of loops
    /// cannot be made this way.
    pub fn within(source: impl Source, encoding: Encoding, bytes: u64) -> Result<Self> {
        Self::open(source, encoding, None, Some(bytes))
    }

    /// As [`Flow::new`], or given `bytes` as [`Flow::within`], for a raster whose north is known.
    ///
    /// ```
    /// use gridway::{Encoding, End, Flow, Georef, North, Raster};
    ///
    /// let south_up = Georef::metres([0.0, 30.0, 0.0, 0.0, 0.0, 30.0])?;
    /// let north_then_pit = Raster::new(2, 1, vec![64u8, 0])?.with_georef(south_up);
    /// let flow = Flow::with_north(north_then_pit, Encoding::Esri, North::Map, None)?;
    /// assert_eq!(flow.summary().ending(End::Pit), 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn with_north(
        source: impl Source,
        encoding: Encoding,
        north: North,
        bytes: Option<u64>,
    ) -> Result<Self> {
        Self::open(source, encoding, Some(north), bytes)
    }

    /// What every constructor does. With no `limit`, one is set only if the raster needs it.
    pub(crate) fn open(
        source: impl Source,
        encoding: Encoding,
        north: Option<North>,
        mut limit: Option<u64>,
    ) -> Result<Self> {
        if limit.is_none() {
            limit = Self::limit_for(&source)?;
        }
        let shape = source.header().shape;
        let plan = match limit {
            Some(bytes) => Plan::within(&source, FOOTPRINT, bytes)?,
            None => Plan::unlimited(shape),
        };
        // Telling the table takes several passes, so a file is decoded once for them all.
        let is_file = source.block().is_some();
        let source: Arc<dyn Source> = if is_file && encoding == Encoding::Auto && limit.is_none() {
            Arc::new(source.read(shape.window())?)
        } else {
            Arc::new(source)
        };
        let flow = Self::planned(source, encoding, north, &plan, Tuning::default())?;
        Ok(Self { limit, ..flow })
    }

    /// If the raster will not fit in memory, says so in a note and returns a limit for
    /// [`Flow::within`].
    pub fn limit_for(source: &impl Source) -> Result<Option<u64>> {
        let limit = Plan::limit_for(source, KEPT_PER_CELL)?;
        if let Some(bytes) = limit {
            note(format!(
                "the raster will not fit in memory, so it is worked tile by tile within {}",
                memory::describe(bytes as f64)
            ));
        }
        Ok(limit)
    }

    /// Follows the arrows by a given plan.
    pub(crate) fn planned(
        source: Arc<dyn Source>,
        encoding: Encoding,
        north: Option<North>,
        plan: &Plan,
        tuning: Tuning,
    ) -> Result<Self> {
        let drainage = detect::solve(&source, encoding, north, plan, tuning)?;
        note_sinks(&drainage);
        Ok(Self {
            drainage,
            limit: None,
        })
    }

    /// The size.
    pub fn shape(&self) -> Shape {
        self.drainage.shape()
    }

    /// Where the raster lies on the ground, if that is known.
    pub fn georef(&self) -> Option<&Georef> {
        self.drainage.header.georef()
    }

    /// The table in use; never [`Encoding::Auto`].
    pub fn encoding(&self) -> Encoding {
        self.drainage.convention.table
    }

    /// Where the paths end, in numbers.
    pub fn summary(&self) -> &Summary {
        &self.drainage.graph.summary
    }

    /// The cells that drain through each cell, itself included. Short for [`Layer::Accumulation`].
    pub fn accumulation(&self) -> Result<Raster> {
        self.layer(&Layer::Accumulation(Accumulation::new()))
    }

    /// One layer, in memory. It takes one pass over the cells, or two for weights, areas, distances
    /// and watersheds, and little memory beyond the result.
    ///
    /// ```
    /// use gridway::{Flow, Layer};
    ///
    /// let flow: Flow = "LLR".parse()?;
    /// let basins = flow.layer(&Layer::Basins)?;
    /// assert_eq!([basins.get((0, 1)), basins.get((0, 2))], [Some(1.0), Some(2.0)]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn layer(&self, layer: &Layer) -> Result<Raster> {
        self.drainage.assemble(&layer.prepare(&self.drainage)?)
    }

    /// Writes layers tile by tile, in one pass if memory allows.
    pub fn write(&self, outputs: &mut [(Layer, &mut dyn Sink)]) -> Result<()> {
        let drainage = &self.drainage;
        for (layer, _) in outputs.iter() {
            layer.check(drainage)?;
        }
        for together in outputs.chunks_mut(drainage.plan.outputs_per_pass) {
            let mut destinations = Vec::new();
            for (layer, sink) in together {
                destinations.push(Destination::start(layer.prepare(drainage)?, &mut **sink)?);
            }
            Destination::write_all(&destinations, drainage.pass("writing"))?;
        }
        Ok(())
    }

    /// A layer's values at some points, without making all of it; NaN for no data in a layer of
    /// floats.
    pub fn values_at(&self, layer: &Layer, points: &[Pos]) -> Result<Vec<f64>> {
        points::values_at(&self.drainage, &layer.prepare(&self.drainage)?, points)
    }

    /// Follows each point downstream and measures its catchment. A point with no data is an error.
    /// It takes a few passes over the cells, however many points there are.
    ///
    /// ```
    /// use gridway::{End, Flow, Pos};
    ///
    /// let flow: Flow = "RRD\nUU.".parse()?;
    /// let trace = &flow.traces(&[Pos::new(0, 1)])?[0];
    /// assert_eq!((trace.end, trace.last), (End::Pit, Pos::new(1, 2)));
    /// assert_eq!((trace.steps, trace.upstream), (2, 4));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn traces(&self, points: &[Pos]) -> Result<Vec<Trace>> {
        trace::traces(&self.drainage, points)
    }

    /// Moves each point within `radius`: to the cell whose catchment is nearest to the point's
    /// stated area in km², or with none stated, to the largest accumulation. Of equal cells it
    /// takes the closest, then the first. The time grows with the cells in reach of any point
    /// and with the number of points, and hardly with the radius.
    pub fn snap(&self, points: &[(Pos, Option<f64>)], radius: Distance) -> Result<Vec<Snapped>> {
        let mut snapped = Vec::with_capacity(points.len());
        for (found, (from, _)) in self.try_snap(points, radius)?.into_iter().zip(points) {
            let Some(found) = found else {
                let snap = option("snap");
                bail!("the point {from} has no cell with data within the {snap} radius");
            };
            snapped.push(found);
        }
        Ok(snapped)
    }

    /// As [`Flow::snap`], with `None` for a point that has no cell with data in reach.
    pub(crate) fn try_snap(
        &self,
        points: &[(Pos, Option<f64>)],
        radius: Distance,
    ) -> Result<Vec<Option<Snapped>>> {
        snap::snap(&self.drainage, points, radius)
    }

    /// The streams: the cells that at least `min_cells` cells drain through, cut at their
    /// confluences. It takes two bytes a cell, besides the result.
    pub fn streams(&self, min_cells: u64) -> Result<Vec<Stream>> {
        streams::streams(&self.drainage, min_cells)
    }

    /// Each loop's cells in order, from its first in row-major order. The loops come in the order
    /// of those.
    pub fn loops(&self) -> Result<Vec<Vec<Pos>>> {
        loops::loops(&self.drainage)
    }

    /// Whether it works within a limit on memory.
    pub(crate) fn is_limited(&self) -> bool {
        self.limit.is_some()
    }

    /// Each cell's decoded arrow.
    pub(crate) fn arrows(&self) -> Result<Vec<u8>> {
        match self.drainage.arrows()?.into_values() {
            Values::U8(arrows) => Ok(arrows),
            _ => unreachable!("arrows are bytes"),
        }
    }
}

fn note_sinks(drainage: &Drainage) {
    /// ArcGIS leaves far fewer than one cell in so many as a sink.
    const CELLS_PER_SINK: u64 = 4;
    let sinks: usize = drainage.graph.tiles.iter().map(|tile| tile.sinks).sum();
    if sinks == 0 {
        return;
    }
    let mut text =
        format!("{sinks} cells hold a sum of codes, as ArcGIS marks a sink; they are read as pits");
    if sinks as u64 * CELLS_PER_SINK > drainage.graph.summary.cells {
        text += &format!(
            ", but so many suggest that the raster holds heights, which need {}, \
             or another table's codes",
            switch("dem")
        );
    }
    note(text);
}
