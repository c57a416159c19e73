//! Basin ids: each root is labelled with its number, and labels travel upstream.
//!
//! **Idea.** Roots are numbered from 1 in row-major order over the whole raster, but no list of
//! them all is made, as every cell may be one. Each tile reports only how many it has in each row.
//!
//! **Invariant.** A root's id is 1 plus the number of roots before it.
//!
//! **Why it is exact.** Each of those is of just one of three kinds: a tile's own root in an
//! earlier row or in a tile to the left, which a running total counts; one of the same tile to the
//! left in the same row, which the rank counts; or a shared root, of which there is a sorted list.
//! The tiling moves roots from kind to kind, and never changes their sum.

use super::drainage::Drainage;
use super::graph::BorderGraph;
use super::integer::{Integer, Width};
use super::links::RankedCell;
use super::tile::Tile;
use crate::grid::Values;
use crate::space::Pos;
use crate::tiles::LazyRaster;

pub(super) fn layer(drainage: &Drainage) -> LazyRaster<'_, Tile> {
    let numbering = Numbering::new(&drainage.graph);
    drainage.lazy_raster(drainage.width.value_type(), 0.0, move |tile| {
        Ok(numbering.of_tile(tile.index).ids(tile, drainage.width))
    })
}

/// The ids of a whole raster's basins.
pub(super) struct Numbering<'a> {
    graph: &'a BorderGraph,
    /// For each row of the raster and each tile across, the tiles' own roots that come before.
    own_roots_before: Vec<u64>,
    /// Each node's basin.
    node_ids: Vec<u64>,
}

impl<'a> Numbering<'a> {
    pub fn new(graph: &'a BorderGraph) -> Self {
        let mut numbering = Self {
            graph,
            own_roots_before: running_totals(graph),
            node_ids: Vec::new(),
        };
        numbering.node_ids = numbering.label_nodes();
        numbering
    }

    fn label_nodes(&self) -> Vec<u64> {
        let mut ids = Vec::with_capacity(self.graph.node_count() + 1);
        for (tile, own) in self.graph.tiles.iter().enumerate() {
            for link in &own.links {
                ids.push(link.end.map_or(0, |_| self.id(tile, link.root)));
            }
        }
        for shared in self.graph.shared_loops() {
            ids[shared.node] = self.id(shared.tile, shared.ranked);
        }
        self.graph.extend_paths(ids)
    }

    /// The id that a root at this cell has, or would have.
    fn id(&self, tile: usize, cell: RankedCell) -> u64 {
        let tiling = &self.graph.tiling;
        let pos = tiling.window(tile).pos(cell.index as usize);
        let row_of_tile = pos.row * tiling.across() + tile % tiling.across();
        let own_roots = self.own_roots_before[row_of_tile] + u64::from(cell.rank);
        1 + own_roots + self.graph.shared_roots_before(pos) as u64
    }

    pub fn of_tile(&self, tile: usize) -> TileNumbering {
        let shape = self.graph.tiling.window(tile).shape;
        let first_id = |row: usize| {
            let index = (row * shape.cols) as u32;
            self.id(tile, RankedCell { index, rank: 0 })
        };
        TileNumbering {
            first_ids: (0..shape.rows).map(first_id).collect(),
            shared_roots: self.graph.shared_roots_in(tile),
            onward: self.graph.onward_of(tile, &self.node_ids),
        }
    }
}

fn running_totals(graph: &BorderGraph) -> Vec<u64> {
    let across = graph.tiling.across();
    let mut totals = Vec::with_capacity(graph.tiling.shape().rows * across);
    let mut total = 0;
    for side_by_side in graph.tiles.chunks(across) {
        for row in 0..side_by_side[0].roots_in_row.len() {
            for tile in side_by_side {
                totals.push(total);
                total += u64::from(tile.roots_in_row[row]);
            }
        }
    }
    totals
}

/// What one tile needs of a [`Numbering`].
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TileNumbering {
    /// The id of the first root in each of its rows.
    first_ids: Vec<u64>,
    shared_roots: Vec<Pos>,
    /// The id that follows each slot of its perimeter.
    onward: Vec<u64>,
}

impl TileNumbering {
    /// The id of each cell's basin.
    pub fn ids(&self, tile: &Tile, width: Width) -> Values {
        match width {
            Width::U32 => self.ids_as::<u32>(tile),
            Width::U64 => self.ids_as::<u64>(tile),
        }
    }

    fn ids_as<T: Integer>(&self, tile: &Tile) -> Values {
        let mut roots = tile.roots();
        roots.extend(self.shared_roots.iter().map(|&pos| tile.cell(pos) as u32));
        roots.sort();
        let mut roots = roots.into_iter().map(|root| root as usize).peekable();

        let mut ids = tile.filled(T::default());
        for ((_, cells), &first_id) in tile.rows().zip(&self.first_ids) {
            let mut id = first_id;
            while let Some(root) = roots.next_if(|root| cells.contains(root)) {
                ids[root] = T::narrowed(id);
                id += 1;
            }
        }
        tile.extend_paths(&mut ids, self.onward.iter().map(|&id| T::narrowed(id)));
        T::wrap(tile.unframed(&ids, T::default(), |id| id))
    }
}
