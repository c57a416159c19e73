//! The public face of flow.

use super::borders::Borders;
use super::detect::Surveyed;
use super::encoding::Decoder;
use super::plan::Plan;
use super::tile::Tile;
use super::tiles::Tiles;
use super::{Accumulation, Encoding, Layer, Summary, detect};
use crate::control::note;
use crate::error::{Result, bail};
use crate::geo::Georef;
use crate::grid::Raster;
use crate::memory;
use crate::space::Shape;
use crate::tiles::Source;
use std::sync::Arc;

/// A raster of arrows, and where each of them finally leads.
///
/// Each cell is an arrow, a pit or no data. A path ends in one of four ways, an [`End`](super::End); a loop is one of
/// them and no error. Building one, and each layer, takes time in proportion to the cells. On a large raster it holds
/// under a byte a cell, and lets the input go.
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
    pub(super) tiles: Tiles,
    pub(super) borders: Borders,
    decoder: Decoder,
}

impl std::fmt::Debug for Flow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Flow({}; {})", self.shape(), self.encoding())
    }
}

impl Flow {
    /// Follows the arrows of a [`Raster`] or an open file. One too large for memory is worked tile by tile.
    pub fn new(source: impl Source, encoding: Encoding) -> Result<Self> {
        if let Some(limit) = Self::limit_for(&source)? {
            return Self::within(source, encoding, limit);
        }
        let plan = Plan::unlimited(source.header().shape);
        match source.block() {
            // Telling the table takes several passes, so a file is decoded once for them all.
            Some(_) if encoding == Encoding::Auto => Self::planned(
                Arc::new(source.read(source.header().shape.window())?),
                encoding,
                plan,
            ),
            _ => Self::planned(Arc::new(source), encoding, plan),
        }
    }

    /// Follows the arrows of an open file tile by tile, so that the process stays within so many bytes as long as
    /// layers go to [`Flow::write`]. Streams and the list of loops cannot be made this way.
    pub fn within(source: impl Source, encoding: Encoding, bytes: u64) -> Result<Self> {
        let plan = Plan::within(&source, bytes)?;
        Self::planned(Arc::new(source), encoding, plan)
    }

    /// If the raster will not fit in memory, says so in a note and returns a limit for [`Flow::within`].
    pub fn limit_for(source: &impl Source) -> Result<Option<u64>> {
        let limit = Plan::limit_for(source)?;
        if let Some(size) = limit.map(|limit| memory::describe(limit as f64)) {
            note(format!(
                "the raster will not fit in memory, so it is worked tile by tile within {size}"
            ));
        }
        Ok(limit)
    }

    #[cfg(test)]
    pub(crate) fn with_tiles(source: impl Source, encoding: Encoding, tile: Shape) -> Result<Self> {
        Self::planned(Arc::new(source), encoding, Plan::of_tiles(tile))
    }

    fn planned(source: Arc<dyn Source>, encoding: Encoding, plan: Plan) -> Result<Self> {
        let mut tiles = Tiles::new(source, plan);
        let Surveyed {
            decoder,
            borders,
            packed,
        } = match encoding.validate()? {
            Encoding::Auto => detect::detect(&tiles)?,
            named => detect::survey(&tiles, named)?,
        };
        packed.into_iter().for_each(|packed| tiles.keep(packed));
        if let sinks @ 1.. = borders.sinks() {
            note(format!(
                "{sinks} cells hold a sum of codes, as ArcGIS marks a sink; they are read as pits"
            ));
        }
        Ok(Self {
            tiles,
            borders,
            decoder,
        })
    }

    /// The size.
    pub fn shape(&self) -> Shape {
        self.tiles.tiling.shape()
    }

    /// Where the raster lies on the ground, if that is known.
    pub fn georef(&self) -> Option<&Georef> {
        self.tiles.source.header().georef()
    }

    /// The table in use; never [`Encoding::Auto`].
    pub fn encoding(&self) -> Encoding {
        self.decoder.encoding
    }

    /// Where the paths end, in numbers.
    pub fn summary(&self) -> &Summary {
        &self.borders.summary
    }

    /// The cells that drain through each cell, itself included. Short for [`Layer::Accumulation`].
    pub fn accumulation(&self) -> Result<Raster> {
        self.layer(&Layer::Accumulation(Accumulation::new()))
    }

    pub(super) fn each_tile<T: Send>(
        &self,
        task: &'static str,
        chosen: Option<&[usize]>,
        work: impl Fn(&Tile) -> Result<T> + Sync,
        consume: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        self.tiles.each(task, &self.decoder, chosen, work, consume)
    }

    pub(crate) fn require_unlimited(&self, option: &str) -> Result<()> {
        if self.tiles.plan.limit.is_some() {
            bail!("{option} needs the whole raster in memory, so it cannot be made tile by tile");
        }
        Ok(())
    }

    /// Each cell's decoded arrow.
    pub(crate) fn arrows(&self) -> Result<Vec<u8>> {
        self.bytes(|tile| Ok(tile.unframed(&tile.arrows, super::arrow::NO_DATA, |arrow| arrow)))
    }

    pub(super) fn bytes(&self, paint: impl Fn(&Tile) -> Result<Vec<u8>> + Sync) -> Result<Vec<u8>> {
        match self.paint_whole(&crate::grid::Values::U8(vec![]), |tile| {
            Ok(paint(tile)?.into())
        })? {
            crate::grid::Values::U8(bytes) => Ok(bytes),
            other => Ok(other.bytes().to_vec()),
        }
    }
}
