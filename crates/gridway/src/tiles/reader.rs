//! Reading any source tile by tile, with a halo.

use super::pass::Loader;
use super::plan::Plan;
use super::source::Source;
use crate::control::lock;
use crate::error::Result;
use crate::grid::Raster;
use crate::space::{Pos, Shape, Window};
use std::collections::VecDeque;
use std::sync::Mutex;

/// A thread may still want the last band when another has moved on to the next.
const BANDS_KEPT: usize = 2;

/// The cells of one tile and of its halo.
pub(crate) struct Part {
    /// The tile itself, on the whole raster.
    pub window: Window,
    /// The tile with its halo, as far as the raster goes.
    pub with_halo: Window,
    /// The cells of `with_halo`.
    pub raster: Raster,
}

/// Reads the [`Part`] of a source under each tile.
///
/// A file's blocks are decoded whole. If they are wider than a tile, as strips are, the reader
/// takes a band of tiles side by side at once, so as not to decode each block again for each tile.
pub(crate) struct Reader<'a> {
    source: &'a dyn Source,
    plan: &'a Plan,
    halo: Shape,
    /// The columns of a band, without its halo; `None` if each tile is read by itself.
    band_cols: Option<usize>,
    /// The newest first.
    bands: Mutex<VecDeque<Band>>,
}

struct Band {
    with_halo: Window,
    raster: Raster,
}

impl<'a> Reader<'a> {
    /// Reads the tiles alone.
    pub fn new(source: &'a dyn Source, plan: &'a Plan) -> Self {
        Self::with_halo(source, plan, 0)
    }

    /// Reads each tile with `width` more cells on every side. From a file, that also decodes the
    /// blocks which the halo touches.
    pub fn with_halo(source: &'a dyn Source, plan: &'a Plan, width: usize) -> Self {
        let tile_cells = (plan.tile.rows + 2 * width) * (plan.tile.cols + 2 * width);
        let tile_bytes = (tile_cells * source.header().value_type.size()) as f64;
        let affordable = (plan.read_ahead / BANDS_KEPT as f64 / tile_bytes) as usize;
        let block_cols = source.block().map_or(1, |block| block.cols);
        let tiles_in_band = block_cols.div_ceil(plan.tile.cols).min(affordable);
        Self {
            source,
            plan,
            halo: Shape {
                rows: width,
                cols: width,
            },
            band_cols: (tiles_in_band > 1).then_some(tiles_in_band * plan.tile.cols),
            bands: Mutex::default(),
        }
    }

    /// The part under the tile with this number.
    pub fn read(&self, index: usize) -> Result<Part> {
        let shape = self.plan.tiling.shape();
        let window = self.plan.tiling.window(index);
        let with_halo = window.grown(self.halo, shape);
        let raster = match self.band_cols {
            Some(cols) => {
                let left = window.corner.col / cols * cols;
                let band = Window::new(window.rows(), left..left + cols);
                self.read_from_band(band.grown(self.halo, shape), with_halo)?
            }
            None => self.source.read(with_halo)?,
        };
        Ok(Part {
            window,
            with_halo,
            raster,
        })
    }

    /// Crops `wanted` from `band`, which has the same rows.
    fn read_from_band(&self, band: Window, wanted: Window) -> Result<Raster> {
        let within_band = Window {
            corner: Pos::new(0, wanted.corner.col - band.corner.col),
            shape: wanted.shape,
        };
        // The lock is held while a band is read, as the other threads want the same one.
        let mut bands = lock(&self.bands);
        if let Some(held) = bands.iter().find(|held| held.with_halo == band) {
            return held.raster.read(within_band);
        }
        bands.truncate(BANDS_KEPT - 1);
        bands.push_front(Band {
            with_halo: band,
            raster: self.source.read(band)?,
        });
        bands[0].raster.read(within_band)
    }
}

impl Loader for Reader<'_> {
    type Tile = Part;

    fn load(&self, index: usize, spent: Option<Part>) -> Result<Part> {
        // Let it go first, so that a thread never holds two.
        drop(spent);
        self.read(index)
    }

    fn window(part: &Part) -> Window {
        part.window
    }
}
