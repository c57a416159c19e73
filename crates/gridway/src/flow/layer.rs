//! The rasters that a flow can give.

use super::accumulation::{self, Accumulation};
use super::drainage::Drainage;
use super::encoding::Encoding;
use super::recode::Codes;
use super::tile::Tile;
use super::{basins, distance, fate, recode, streams, watershed};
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
}

impl Layer {
    /// Fails at once if the layer cannot be made, so that no long work is lost.
    pub(super) fn check(&self, drainage: &Drainage) -> Result<()> {
        match self {
            Self::Accumulation(options) => accumulation::check(drainage, options),
            Self::Streams(_) => drainage.require_unlimited(option("streams")),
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
            Self::Watershed(points) => watershed::layer(drainage, points),
            Self::Streams(min_cells) => streams::layer(drainage, *min_cells),
            Self::Recode(encoding) => recode::layer(drainage, *encoding),
        }
    }
}
