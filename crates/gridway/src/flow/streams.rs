//! Streams, with their Strahler orders.
//!
//! **Idea.** The *network* is the raster's arrows with no data in place of each cell that too few
//! cells drain through. Accumulation never falls along a path, so a path that is in the network
//! stays in it. Orders are found by walking down it from each cell for as long as all the inflows
//! of the next cell have theirs.
//!
//! **Invariant.** A cell gets its order once, and only after all that lead to it.
//!
//! **Why it is exact.** The walk that orders a cell's last inflow goes on to that cell, so none is
//! missed but the cells of loops, which wait for one another. Each loop is then one confluence of
//! all that enters it.
//!
//! An order is neither a sum nor a path's value, so the border graph cannot carry it, and the whole
//! network is held in memory: two bytes a cell.

use super::arrow::NO_DATA;
use super::arrow_grid::ArrowGrid;
use super::drainage::Drainage;
use super::lattice::Lattice;
use super::loops::loops;
use super::threshold::{StreamCells, Threshold};
use super::tile::Tile;
use crate::control::{self, option};
use crate::error::Result;
use crate::grid::{Raster, ValueType};
use crate::memory;
use crate::space::Pos;
use crate::tiles::{LazyRaster, Pass, Reader, Source};

/// A position, and at worst a stream of its own.
const BYTES_PER_LISTED_CELL: f64 = 64.0;

/// A stretch of stream from a source or a confluence to the next confluence or the outlet.
///
/// On a whole globe it is also cut where it leaves one side of the raster for the other, so that a
/// line through its cells never runs across the map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stream {
    /// Its Strahler order: 1 from a source, and one more where two of the highest order meet.
    pub order: u8,
    /// Its cells, downstream. The last is the first of the next stream, if there is one on the
    /// same side.
    pub cells: Vec<Pos>,
}

/// Each cell's order, or 0 off the streams.
pub(super) fn layer(
    drainage: &Drainage,
    threshold: Threshold,
) -> Result<LazyRaster<'static, Tile>> {
    let network = network(drainage, threshold)?;
    let orders = Orders::of(ArrowGrid::of(&network, drainage.lattice))?;
    let orders = Raster::of(drainage.shape(), orders.by_cell.into());
    Ok(drainage.lazy_raster(ValueType::U8, 0.0, move |tile| {
        Ok(orders.read(tile.window)?.values)
    }))
}

/// The streams in row-major order of their heads, and then the loops that no stream enters.
pub(super) fn streams(drainage: &Drainage, min_cells: u64) -> Result<Vec<Stream>> {
    let raster = network(drainage, Threshold::Cells(min_cells))?;
    let network = ArrowGrid::of(&raster, drainage.lattice);
    let orders = Orders::of(network)?;
    let cells = orders.by_cell.iter().filter(|&&order| order > 0).count();
    memory::check(cells as f64 * BYTES_PER_LISTED_CELL, || {
        format!("streams of {cells} cells")
    })?;

    let mut starts = heads(drainage, &raster)?;
    starts.extend(headless_loops(drainage, &raster)?);
    let mut streams = Vec::with_capacity(starts.len());
    for start in starts {
        let order = orders.at(start);
        let cells = cells_to_next_head(network, start);
        if drainage.lattice.wraps {
            streams.extend(cut_at_seam(&cells).map(|cells| Stream { order, cells }));
        } else {
            streams.push(Stream { order, cells });
        }
    }
    Ok(streams)
}

/// The pieces of a stream on either side of the seam.
fn cut_at_seam(cells: &[Pos]) -> impl Iterator<Item = Vec<Pos>> {
    let is_on_one_side = |from: &Pos, to: &Pos| from.col.abs_diff(to.col) <= 1;
    // The last cell starts the next stream or is the outlet, so alone it would be no line.
    let cells = match cells {
        [.., before, last] if !is_on_one_side(before, last) => &cells[..cells.len() - 1],
        _ => cells,
    };
    cells.chunk_by(is_on_one_side).map(<[Pos]>::to_vec)
}

/// The arrows of the stream cells; no data elsewhere.
pub(super) fn network(drainage: &Drainage, threshold: Threshold) -> Result<Raster> {
    drainage.require_unlimited(option("streams"))?;
    let streams = StreamCells::new(drainage, threshold)?;
    let arrows = |tile: &Tile| Ok(streams.arrows(tile)?.into());
    drainage.assemble(&drainage.lazy_raster(ValueType::U8, NO_DATA.into(), arrows))
}

/// The first cell of each loop of the network that no stream enters.
pub(super) fn headless_loops(drainage: &Drainage, network: &Raster) -> Result<Vec<Pos>> {
    let network = ArrowGrid::of(network, drainage.lattice);
    let mut starts = Vec::new();
    for cells in loops(drainage)? {
        let has_head = cells.iter().any(|&pos| is_head(network, pos));
        if network.has_data(cells[0]) && !has_head {
            starts.push(cells[0]);
        }
    }
    Ok(starts)
}

/// Whether a stream begins at a cell: it is a source or a confluence.
pub(super) fn is_head(network: ArrowGrid, pos: Pos) -> bool {
    network.has_data(pos) && network.inflows(pos).count() != 1
}

/// All heads, in row-major order. A cell's neighbours decide it, so a halo of one cell will do,
/// except beside the seam.
pub(super) fn heads(drainage: &Drainage, network: &Raster) -> Result<Vec<Pos>> {
    let whole = ArrowGrid::of(network, drainage.lattice);
    let reader = Reader::with_halo(network, &drainage.plan, 1);
    let mut heads = Pass::new("finding streams", &drainage.plan, reader).collect(|part| {
        let nearby = ArrowGrid::of(&part.raster, Lattice::new(part.with_halo.shape, None));
        let corner = part.with_halo.corner;
        let mut heads = Vec::new();
        for row in part.window.rows() {
            for col in part.window.cols() {
                let pos = Pos::new(row, col);
                let begins = if whole.lattice.is_beside_seam(pos) {
                    is_head(whole, pos)
                } else {
                    is_head(nearby, Pos::new(row - corner.row, col - corner.col))
                };
                if begins {
                    heads.push(pos);
                }
            }
        }
        Ok(heads)
    })?;
    heads.sort_unstable();
    Ok(heads)
}

/// The cells from `start` to the next head, to the outlet, or round a loop to `start` again.
pub(super) fn cells_to_next_head(network: ArrowGrid, start: Pos) -> Vec<Pos> {
    let mut cells = vec![start];
    let mut pos = start;
    while let Some(next) = network.next(pos) {
        cells.push(next);
        if next == start || is_head(network, next) {
            break;
        }
        pos = next;
    }
    cells
}

/// The Strahler orders of a network.
pub(super) struct Orders<'a> {
    network: ArrowGrid<'a>,
    /// 0 off the streams.
    pub by_cell: Vec<u8>,
}

/// Marks a stream cell with no order yet. Order n takes 2^(n−1) sources, so none is as high.
const PENDING: u8 = u8::MAX;

impl<'a> Orders<'a> {
    pub fn of(network: ArrowGrid<'a>) -> Result<Self> {
        let shape = network.lattice.shape;
        memory::check(shape.cells() as f64, || {
            format!("a result of {shape} cells")
        })?;
        let mut by_cell = memory::zeroed(shape.cells());
        for (order, &arrow) in by_cell.iter_mut().zip(network.arrows) {
            *order = if arrow == NO_DATA { 0 } else { PENDING };
        }
        let mut orders = Self { network, by_cell };
        for row in 0..shape.rows {
            control::progress("ordering streams", row, shape.rows)?;
            for col in 0..shape.cols {
                let pos = Pos::new(row, col);
                if orders.at(pos) == PENDING {
                    orders.walk_down_from(pos);
                }
            }
        }
        for index in 0..shape.cells() {
            if orders.by_cell[index] == PENDING {
                orders.order_loop(shape.pos(index));
            }
        }
        Ok(orders)
    }

    fn at(&self, pos: Pos) -> u8 {
        self.by_cell[self.network.lattice.shape.index(pos)]
    }

    fn set(&mut self, pos: Pos, order: u8) {
        self.by_cell[self.network.lattice.shape.index(pos)] = order;
    }

    /// The orders of the cells that lead to `pos`.
    fn entering(&self, pos: Pos) -> impl Iterator<Item = u8> {
        self.network.inflows(pos).map(|inflow| self.at(inflow))
    }

    fn walk_down_from(&mut self, mut pos: Pos) {
        while self.entering(pos).all(|order| order != PENDING) {
            self.set(pos, confluence(self.entering(pos)));
            match self.network.next(pos) {
                Some(next) => pos = next,
                None => return,
            }
        }
    }

    fn order_loop(&mut self, start: Pos) {
        let cells = self.network.loop_from(start);
        let entering = cells.iter().flat_map(|&pos| self.entering(pos));
        // The pending inflows are the loop's own cells.
        let order = confluence(entering.filter(|&order| order != PENDING));
        for pos in cells {
            self.set(pos, order);
        }
    }
}

/// The order below a meeting of streams: the highest, and one more if two have it. With no streams,
/// that makes a source 1.
fn confluence(orders: impl Iterator<Item = u8>) -> u8 {
    let mut highest = 0;
    let mut second = 0;
    for order in orders {
        second = second.max(highest.min(order));
        highest = highest.max(order);
    }
    highest + u8::from(highest == second)
}
