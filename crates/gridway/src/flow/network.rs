//! The streams as numbered links, and the sub-basin of each.
//!
//! A link's own cells run from its head to just before the next head. So the first link that a cell
//! drains into is that of the first such last cell on its path, and sub-basins are the watersheds
//! of those cells.

use super::accumulation::{self, Accumulation};
use super::arrow_grid::ArrowGrid;
use super::drainage::Drainage;
use super::lattice::Lattice;
use super::streams::{self, Orders};
use super::threshold::Threshold;
use super::tile::Tile;
use super::{points, watershed};
use crate::control;
use crate::error::{Result, bail};
use crate::geo::Ground;
use crate::grid::Raster;
use crate::space::{Heading, Pos};
use crate::tiles::LazyRaster;
use std::fmt;

/// A stretch of stream from a source or a confluence to the next confluence or the outlet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// From 1, in row-major order of the first cells. Loops that no stream enters come last.
    pub id: usize,
    /// The link that it flows into.
    pub next_id: Option<usize>,
    /// Its Strahler order.
    pub order: u8,
    /// Its cells, downstream. The last is the first of the next link, if there is one.
    pub cells: Vec<Pos>,
    /// Its length along those cells, if they have a known size.
    pub length_m: Option<f64>,
    /// The cells that drain through it, not counting what joins it at the next link.
    pub upstream: u64,
    /// Their area, if they have a known size.
    pub upstream_km2: Option<f64>,
}

/// The links of a flow's streams. It holds two bytes for each cell and 32 for each link, and lists
/// a link's cells when it is asked for.
pub struct Network {
    arrows: Raster,
    lattice: Lattice,
    orders: Vec<u8>,
    starts: Starts,
    ground: Option<Ground>,
    upstream: Vec<f64>,
    /// Empty if the cells have no known size.
    areas: Vec<f64>,
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({} links)", self.count())
    }
}

impl Network {
    pub(super) fn new(drainage: &Drainage, threshold: Threshold) -> Result<Self> {
        let arrows = streams::network(drainage, threshold)?;
        let grid = ArrowGrid::of(&arrows, drainage.lattice);
        let starts = Starts::new(drainage, &arrows)?;
        let ends = starts.ends(grid)?;
        let counts = accumulation::count_layer(drainage, false);
        let upstream = points::values_at(drainage, &counts, &ends)?;
        let mut areas = Vec::new();
        if drainage.areas("an area").is_ok() {
            let metric = Accumulation::new().metric(true);
            areas = points::values_at(drainage, &accumulation::layer(drainage, &metric)?, &ends)?;
        }
        drop(ends);
        Ok(Self {
            orders: Orders::of(grid)?.by_cell,
            lattice: drainage.lattice,
            ground: drainage.ground("a length").ok(),
            arrows,
            starts,
            upstream,
            areas,
        })
    }

    /// The number of links.
    pub fn count(&self) -> usize {
        self.starts.cells.len()
    }

    /// The link with this index, which is its id less 1. It panics if there is no such link.
    pub fn link(&self, index: usize) -> Link {
        let grid = ArrowGrid::of(&self.arrows, self.lattice);
        let start = self.starts.cells[index];
        let cells = streams::cells_to_next_head(grid, start);
        let next = match cells[1..].last() {
            Some(&last) if last == start => Some(index),
            Some(last) => self.starts.heads().binary_search(last).ok(),
            None => None,
        };
        Link {
            id: index + 1,
            next_id: next.map(|next| next + 1),
            order: self.orders[self.lattice.shape.index(start)],
            length_m: self
                .ground
                .as_ref()
                .map(|ground| length(ground, grid, &cells)),
            upstream: self.upstream[index] as u64,
            upstream_km2: self.areas.get(index).copied(),
            cells,
        }
    }
}

fn length(ground: &Ground, grid: ArrowGrid, cells: &[Pos]) -> f64 {
    let mut metres = 0.0;
    for &pos in &cells[..cells.len() - 1] {
        let heading = Heading::from_index(grid.arrow(pos).into());
        metres += ground.metres(pos.row, heading.delta());
    }
    metres
}

/// The first cell of each link.
pub(super) struct Starts {
    /// The heads in row-major order, and then a cell of each loop that no stream enters.
    cells: Vec<Pos>,
    head_count: usize,
}

impl Starts {
    fn new(drainage: &Drainage, network: &Raster) -> Result<Self> {
        let mut cells = streams::heads(drainage, network)?;
        let head_count = cells.len();
        cells.extend(streams::headless_loops(drainage, network)?);
        cells.shrink_to_fit();
        Ok(Self { cells, head_count })
    }

    fn heads(&self) -> &[Pos] {
        &self.cells[..self.head_count]
    }

    /// The last of each link's own cells.
    fn ends(&self, network: ArrowGrid) -> Result<Vec<Pos>> {
        const LINKS_BETWEEN_REPORTS: usize = 4096;
        let mut ends = Vec::with_capacity(self.cells.len());
        for (done, &start) in self.cells.iter().enumerate() {
            if done % LINKS_BETWEEN_REPORTS == 0 {
                control::progress("linking streams", done, self.cells.len())?;
            }
            let mut end = start;
            while let Some(next) = network.next(end)
                && next != start
                && !streams::is_head(network, next)
            {
                end = next;
            }
            ends.push(end);
        }
        Ok(ends)
    }
}

/// The id of the first link that each cell drains into, or 0.
pub(super) fn subbasins(drainage: &Drainage, threshold: Threshold) -> Result<LazyRaster<'_, Tile>> {
    let arrows = streams::network(drainage, threshold)?;
    let ends = Starts::new(drainage, &arrows)?.ends(ArrowGrid::of(&arrows, drainage.lattice))?;
    if ends.len() >= u32::MAX as usize {
        bail!("there are too many links to number; let streams begin further down");
    }
    watershed::layer(drainage, ends, None)
}
