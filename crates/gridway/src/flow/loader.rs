//! Where each pass gets its tiles' arrows from.

use super::decoder::Decoder;
use super::lattice::Lattice;
use super::tile::Tile;
use crate::error::Result;
use crate::space::Window;
use crate::tiles::{Loader, Plan, Reader, Source, Tiling};
use fearless_simd::Level;
use std::sync::Arc;

/// A raster's arrows, as they are kept between passes.
pub(super) enum Arrows {
    /// As codes in their source, which each pass reads and decodes again.
    Coded(Arc<dyn Source>, Box<Decoder>),
    /// Each tile's own, in half a byte a cell. The source is no longer needed.
    Packed(Vec<Vec<u8>>),
}

/// Loads tiles and solves each alone, for one pass.
pub(super) struct TileLoader<'a> {
    input: Input<'a>,
    tiling: &'a Tiling,
    lattice: Lattice,
    level: Level,
}

/// [`Arrows`], opened for reading.
enum Input<'a> {
    Coded(Reader<'a>, &'a Decoder),
    Packed(&'a [Vec<u8>]),
}

impl<'a> TileLoader<'a> {
    pub fn new(arrows: &'a Arrows, plan: &'a Plan, lattice: Lattice, level: Level) -> Self {
        let input = match arrows {
            Arrows::Coded(source, decoder) => Input::Coded(Reader::new(&**source, plan), decoder),
            Arrows::Packed(tiles) => Input::Packed(tiles),
        };
        Self {
            input,
            tiling: &plan.tiling,
            lattice,
            level,
        }
    }
}

impl Loader for TileLoader<'_> {
    type Tile = Tile;

    fn load(&self, index: usize, spent: Option<Tile>) -> Result<Tile> {
        let mut tile = spent.unwrap_or_default();
        tile.index = index;
        match &self.input {
            Input::Coded(reader, decoder) => {
                let part = reader.read(index)?;
                tile.decode(&part.raster, decoder, part.window, self.lattice)?;
            }
            Input::Packed(tiles) => tile.unpack(&tiles[index], self.tiling.window(index)),
        }
        tile.solve(self.level);
        Ok(tile)
    }

    fn window(tile: &Tile) -> Window {
        tile.window
    }
}
