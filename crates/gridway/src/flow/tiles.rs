//! Reading a raster tile by tile, over the threads.

use super::encoding::Decoder;
use super::plan::Plan;
use super::tile::Tile;
use super::tiling::Tiling;
use crate::control::{self, lock};
use crate::error::Result;
use crate::grid::Raster;
use crate::space::{Pos, Window};
use crate::tiles::Source;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

/// Reads the part under each tile. A file in strips is read many tiles wide, so as not to decode each strip for each.
pub(super) struct Reader<'a> {
    source: &'a dyn Source,
    /// The columns to read at once, if more than a tile's.
    span: Option<usize>,
    /// Two, because a thread may still want the last span when another has moved on.
    recent: Mutex<VecDeque<(Window, Raster)>>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a dyn Source, plan: &Plan) -> Self {
        let tile_bytes = (plan.tile.cells() * source.header().value_type.size()) as f64;
        let tiles = source
            .block()
            .map_or(1, |block| block.cols.div_ceil(plan.tile.cols));
        let tiles = tiles.min((plan.read_ahead / 2.0 / tile_bytes) as usize);
        Self {
            source,
            span: (tiles > 1).then_some(tiles * plan.tile.cols),
            recent: Mutex::default(),
        }
    }

    pub fn read(&self, window: Window) -> Result<Raster> {
        let Some(span) = self.span else {
            return self.source.read(window);
        };
        let left = window.corner.col / span * span;
        let wide = Window::new(
            window.rows(),
            left..self.source.header().shape.cols.min(left + span),
        );
        let within = Window {
            corner: Pos::new(0, window.corner.col - left),
            ..window
        };
        let mut recent = lock(&self.recent);
        if let Some((_, raster)) = recent.iter().find(|(held, _)| *held == wide) {
            return raster.read(within);
        }
        recent.truncate(1);
        recent.push_front((wide, self.source.read(wide)?));
        recent[0].1.read(within)
    }
}

pub(super) struct Tiles {
    pub source: Arc<dyn Source>,
    pub tiling: Tiling,
    pub plan: Plan,
    /// Each tile's decoded arrows, once they stand in for the source.
    packed: Vec<Vec<u8>>,
}

impl Tiles {
    pub fn new(source: Arc<dyn Source>, plan: Plan) -> Self {
        Self {
            tiling: Tiling::even(source.header().shape, plan.tile),
            source,
            plan,
            packed: Vec::new(),
        }
    }

    /// Lets the source go, as later passes need only half a byte for each arrow.
    pub fn keep(&mut self, packed: Vec<Vec<u8>>) {
        let like = self.source.header();
        (self.source, self.packed) = (
            Arc::new(Raster::like(
                like,
                Default::default(),
                like.value_type.zeros(0),
            )),
            packed,
        );
    }

    fn run<S: Default, T: Send>(
        &self,
        task: &'static str,
        chosen: Option<&[usize]>,
        work: impl Fn(&mut S, usize) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |scratch: &mut S, place: usize| {
            work(scratch, chosen.map_or(place, |chosen| chosen[place]))
        };
        let count = chosen.map_or(self.tiling.count(), <[usize]>::len);
        control::with_threads(self.plan.threads, || {
            control::in_order(task, count, work, |_, result| consume(result))
        })
    }

    /// Runs `work` on the raw part under each tile, and hands the results to `consume` in order.
    pub fn each_part<T: Send>(
        &self,
        work: impl Fn(usize, Raster) -> Result<T> + Sync,
        consume: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let reader = Reader::new(&*self.source, &self.plan);
        self.run(
            "reading codes",
            None,
            |_: &mut (), tile| work(tile, reader.read(self.tiling.window(tile))?),
            consume,
        )
    }

    /// The same on each chosen tile, or on all, once it is solved alone.
    pub fn each<T: Send>(
        &self,
        task: &'static str,
        decoder: &Decoder,
        chosen: Option<&[usize]>,
        work: impl Fn(&Tile) -> Result<T> + Sync,
        consume: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let reader = Reader::new(&*self.source, &self.plan);
        let solve = |tile: &mut Tile, index: usize| {
            let window = self.tiling.window(index);
            tile.index = index;
            match self.packed.get(index) {
                Some(packed) => tile.load_packed(packed, window),
                None => tile.load(&reader.read(window)?, decoder, window, self.tiling.shape())?,
            }
            work(tile)
        };
        self.run(task, chosen, solve, consume)
    }
}
