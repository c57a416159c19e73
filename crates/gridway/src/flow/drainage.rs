//! A raster's arrows with their border graph: what every layer and every question starts from.

use super::arrow::NO_DATA;
use super::decoder::Decoder;
use super::forest::{Amount, PathValue};
use super::graph::BorderGraph;
use super::integer::{WIDE_FROM, Width};
use super::lattice::Lattice;
use super::links::TileLinks;
use super::loader::{Arrows, TileLoader};
use super::north::Convention;
use super::tile::Tile;
use crate::control::Mention;
use crate::error::{Result, bail};
use crate::geo::Ground;
use crate::grid::{Header, Raster, ValueType, Values};
use crate::space::Shape;
use crate::tiles::{Bytes, Footprint, LazyRaster, Pass, Plan, Source};
use fearless_simd::Level;
use std::sync::Arc;

/// The memory that flow takes on tiles.
pub(super) const FOOTPRINT: Footprint = Footprint {
    one_output: Bytes {
        // A tile's input, order, sums and output, and finished tiles that wait for their turn.
        per_cell: 72.0,
        // 32 for a link and its place in the graph, and 32 for the output.
        per_border_cell: 64.0,
    },
    further_output: Bytes {
        // The output, and its finished tiles that wait for their turn.
        per_cell: 24.0,
        // A sum that its tile gathers alone, and one that it then receives.
        per_border_cell: 32.0,
    },
};

/// With no limit, the bytes kept for each cell: half for its arrow, and the rest for the graph.
pub(super) const KEPT_PER_CELL: f64 = 1.0;

/// Choices that only tests make otherwise, to reach code that small rasters on one machine do not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub level: Level,
    /// From so many cells on, counts and ids have 64 bits.
    pub wide_from: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            level: Level::new(),
            wide_from: WIDE_FROM,
        }
    }
}

pub(super) struct Drainage {
    /// That of the raster of codes.
    pub header: Header,
    pub convention: Convention,
    pub lattice: Lattice,
    pub plan: Plan,
    pub graph: BorderGraph,
    /// Of counts and ids.
    pub width: Width,
    arrows: Arrows,
    level: Level,
}

impl Drainage {
    /// Solves each tile alone and joins them.
    pub fn new(
        source: &Arc<dyn Source>,
        convention: Convention,
        plan: &Plan,
        tuning: Tuning,
    ) -> Result<Self> {
        let header = source.header().clone();
        let lattice = Lattice::new(header.shape, header.georef());
        let decoder = Decoder::new(convention, &header);
        let mut arrows = Arrows::Coded(Arc::clone(source), Box::new(decoder));
        let keeps_arrows = !plan.is_limited;

        let mut tiles = Vec::new();
        let mut packed_tiles = Vec::new();
        let loader = TileLoader::new(&arrows, plan, lattice, tuning.level);
        Pass::new("following arrows", plan, loader).run(
            |tile| Ok((TileLinks::of(tile), keeps_arrows.then(|| tile.packed()))),
            |(links, packed)| {
                tiles.push(links);
                packed_tiles.extend(packed);
                Ok(())
            },
        )?;
        if keeps_arrows {
            arrows = Arrows::Packed(packed_tiles);
        }
        Ok(Self {
            convention,
            lattice,
            plan: plan.clone(),
            graph: BorderGraph::new(plan.tiling.clone(), lattice, tiles)?,
            width: Width::of(header.shape, tuning.wide_from),
            header,
            arrows,
            level: tuning.level,
        })
    }

    pub fn shape(&self) -> Shape {
        self.header.shape
    }

    /// As [`Drainage::ground`], where only the cells' areas are needed.
    pub fn areas(&self, asker: impl std::fmt::Display) -> Result<Ground> {
        Ground::for_areas(self.header.georef(), self.shape(), &asker.to_string())
            .map_err(|error| self.header.blame(error))
    }

    /// The sizes of cells on the ground. `asker` names what needs them, for the error.
    pub fn ground(&self, asker: impl std::fmt::Display) -> Result<Ground> {
        Ground::new(self.header.georef(), self.shape(), &asker.to_string())
            .map_err(|error| self.header.blame(error))
    }

    /// Fails under a memory limit.
    pub fn require_unlimited(&self, asker: Mention) -> Result<()> {
        if self.plan.is_limited {
            bail!("{asker} needs the whole raster in memory, so it cannot be made tile by tile");
        }
        Ok(())
    }

    /// A pass over the tiles, each solved alone.
    pub fn pass(&self, task: &'static str) -> Pass<'_, TileLoader<'_>> {
        let loader = TileLoader::new(&self.arrows, &self.plan, self.lattice, self.level);
        Pass::new(task, &self.plan, loader)
    }

    /// A raster of this size and place, whose tiles `compute` gives.
    pub fn lazy_raster<'a>(
        &self,
        value_type: ValueType,
        nodata: f64,
        compute: impl Fn(&Tile) -> Result<Values> + Sync + 'a,
    ) -> LazyRaster<'a, Tile> {
        LazyRaster::new(&self.header, value_type, nodata, compute)
    }

    /// Computes a whole raster in memory.
    pub fn assemble(&self, raster: &LazyRaster<Tile>) -> Result<Raster> {
        raster.assemble(self.pass("filling in"))
    }

    /// Each cell's decoded arrow, as a byte.
    pub fn arrows(&self) -> Result<Raster> {
        self.assemble(&self.lazy_raster(ValueType::U8, NO_DATA.into(), |tile| {
            Ok(tile.unframed(&tile.arrows, NO_DATA, |arrow| arrow).into())
        }))
    }

    /// A pass that keeps, of the values that `solve` gives each cell, one for each node.
    fn at_nodes<T: Copy + Send>(
        &self,
        solve: impl Fn(&Tile) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(self.graph.node_count() + 1);
        self.pass("joining tiles")
            .append_to(&mut values, |tile| Ok(tile.on_border(&solve(tile)?)))?;
        Ok(values)
    }

    /// What enters at each node from other tiles, given each cell's `own` amount. It takes a pass.
    pub fn inflows<T: Amount>(
        &self,
        own: impl Fn(&Tile) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let alone = self.at_nodes(|tile| {
            let mut amounts = own(tile)?;
            tile.accumulate(&mut amounts);
            Ok(amounts)
        })?;
        Ok(self.graph.accumulate(|node, _| alone[node]))
    }

    /// The value of the whole path from each node, given each cell's `own` value. It takes a pass.
    pub fn node_paths<V: PathValue>(
        &self,
        own: impl Fn(&Tile) -> Result<Vec<V>> + Sync,
    ) -> Result<Vec<V>> {
        let pieces = self.at_nodes(|tile| {
            let mut values = own(tile)?;
            tile.extend_paths(&mut values, []);
            Ok(values)
        })?;
        Ok(self.graph.extend_paths(pieces))
    }

    /// A function that gives the value of the whole path from each cell of a tile, given each
    /// cell's `own` value. Making it takes a pass.
    pub fn path_values<'a, V: PathValue + 'a>(
        &'a self,
        own: impl Fn(&Tile) -> Vec<V> + Sync + 'a,
    ) -> Result<impl Fn(&Tile) -> Vec<V> + Sync + 'a> {
        let paths = self.node_paths(|tile| Ok(own(tile)))?;
        Ok(move |tile: &Tile| {
            let mut values = own(tile);
            tile.extend_paths(&mut values, self.graph.onward_of(tile.index, &paths));
            values
        })
    }

    /// A tile's cells that lie on loops across tiles.
    pub fn shared_loop_cells(&self, tile: &Tile) -> impl Iterator<Item = usize> {
        let entries = self.graph.loop_entries(tile.index);
        entries.flat_map(|slot| tile.path_to_exit(slot))
    }

    /// All of a tile's outlets: its own, and its exits into another tile's no data.
    pub fn outlets(&self, tile: &Tile) -> Vec<usize> {
        let mut on_loop = tile.filled(false);
        for cell in self.shared_loop_cells(tile) {
            on_loop[cell] = true;
        }
        let mut outlets: Vec<_> = tile.outlets.iter().map(|&cell| cell as usize).collect();
        for root in self.graph.shared_roots_in(tile.index) {
            let cell = tile.cell(root);
            if !on_loop[cell] {
                outlets.push(cell);
            }
        }
        outlets
    }
}
