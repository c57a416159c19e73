//! The rasters that a flow can give.

use super::accumulation::{self, Accumulation};
use super::drainage::Drainage;
use super::encoding::Encoding;
use super::hand::{self, Elevation};
use super::recode::Codes;
use super::threshold::Threshold;
use super::tile::Tile;
use super::{basins, distance, fate, network, recode, streams, watershed};
use crate::control::{option, switch};
use crate::error::Result;
use crate::space::Pos;
use crate::tiles::LazyRaster;

/// A raster to make from a [`Flow`](crate::Flow). Counts and ids are `u32`, or `u64` from 2^32 − 1
/// cells on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Layer {
    /// How each cell's path ends, as the number of its [`End`](crate::End); 0 for no data.
    Fate,
    /// Ids from 1, in row-major order of the outlet or of the loop's first cell; 0 for no data.
    Basins,
    /// What drains through each cell. A cell on a loop gets its whole basin.
    Accumulation(Accumulation),
    /// The moves to the outlet; NaN for no data and for cells that end in a loop.
    Distance,
    /// The same in metres on the ground.
    DistanceMetres,
    /// 1, 2, … for the first of these points that each cell drains through, else 0.
    Watershed(Vec<Pos>),
    /// The Strahler order of the cells that at least so many cells drain through, else 0.
    Streams(u64),
    /// The same arrows in another table.
    Recode(Encoding),
    /// As [`Layer::Streams`], for streams that begin at any threshold.
    Orders(Threshold),
    /// The id of the first [`Link`](crate::Link) that each cell drains into, else 0; always `u32`.
    Subbasins(Threshold),
    /// Each cell's height above the first stream cell on its path, in the unit of the heights. NaN
    /// if it meets no stream, or if either has no height.
    Hand(Threshold, Elevation),
    /// [`Layer::Watershed`] with a number for each point, for a list from which some were dropped.
    #[doc(hidden)]
    NumberedWatershed(Vec<Pos>, Vec<u32>),
}

impl Layer {
    /// Fails at once if the layer cannot be made, so that no long work is lost.
    pub(super) fn check(&self, drainage: &Drainage) -> Result<()> {
        match self {
            Self::Accumulation(options) => accumulation::check(drainage, options),
            Self::Streams(_) | Self::Orders(_) => drainage.require_unlimited(option("streams")),
            Self::Subbasins(_) => drainage.require_unlimited(option("subbasins")),
            Self::Hand(_, elevation) => hand::check(drainage, elevation),
            Self::Recode(encoding) => Codes::of(*encoding).map(drop),
            _ => Ok(()),
        }
    }

    /// Solves the border graph for this layer, after which each tile can be computed by itself.
    pub(super) fn prepare<'a>(&'a self, drainage: &'a Drainage) -> Result<LazyRaster<'a, Tile>> {
        self.check(drainage)?;
        match self {
            Self::Fate => Ok(fate::layer(drainage)),
            Self::Basins => Ok(basins::layer(drainage)),
            Self::Accumulation(options) => accumulation::layer(drainage, options),
            Self::Distance => distance::layer(drainage, None),
            Self::DistanceMetres => {
                let ground = drainage.ground(switch("metric"))?;
                distance::layer(drainage, Some(ground))
            }
            Self::Watershed(points) => watershed::layer(drainage, points, None),
            Self::NumberedWatershed(points, numbers) => {
                watershed::layer(drainage, points, Some(numbers))
            }
            Self::Streams(cells) => streams::layer(drainage, Threshold::Cells(*cells)),
            Self::Orders(threshold) => streams::layer(drainage, *threshold),
            Self::Subbasins(threshold) => network::subbasins(drainage, *threshold),
            Self::Hand(threshold, elevation) => hand::layer(drainage, *threshold, elevation),
            Self::Recode(encoding) => recode::layer(drainage, *encoding),
        }
    }
}
