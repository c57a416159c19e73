//! What the rest of the raster needs to know of a tile: where the path from each border cell goes.
//!
//! Flow enters a tile only at a border cell, and from there has one way to go. So a link for each
//! border cell stands in for the whole tile, and what is kept grows with its perimeter alone.

use super::arrow::{NO_DATA, PIT};
use super::summary::{End, Summary};
use super::tile::Tile;
use crate::tiles::Perimeter;

/// A cell of a tile, with enough to number it if it is a basin's root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RankedCell {
    /// Its row-major index in the tile's window.
    pub index: u32,
    /// How many of the tile's own roots lie to the left of it in its row.
    pub rank: u32,
}

/// A border cell, and the path from it as far as the tile goes.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Link {
    /// The border cell's own arrow.
    pub arrow: u8,
    /// How the path ends; `None` if it leaves the tile.
    pub end: Option<End>,
    /// If it leaves, the slot that it leaves from.
    pub exit: u32,
    /// How many of the tile's cells drain to the same exit, outlet or loop.
    pub cells: u32,
    /// The root, if the path ends in the tile. Otherwise the path's first cell in row-major order,
    /// which may prove to be the root of a loop across tiles.
    pub root: RankedCell,
}

impl Link {
    /// Whether this link, which is in `slot`, points straight into another tile.
    pub fn is_exit(&self, slot: usize) -> bool {
        self.end.is_none() && self.exit as usize == slot
    }
}

/// All that is kept of a tile that was solved alone.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TileLinks {
    /// One for each slot of the perimeter.
    pub links: Vec<Link>,
    /// For each row, the number of roots that the tile can tell by itself.
    pub roots_in_row: Vec<u32>,
    /// The basins of those roots, as far as they lie in the tile.
    pub summary: Summary,
    /// The pits that were written as a sum of codes.
    pub sinks: usize,
}

impl TileLinks {
    pub fn of(tile: &Tile) -> Self {
        let mut counts = tile.ones::<u32>();
        tile.accumulate(&mut counts);

        let roots = tile.roots();
        let mut summary = Summary::default();
        for &root in &roots {
            let root = root as usize;
            match tile.end_at(root) {
                Some(end) => summary.add_outlet(end, counts[root].into()),
                None => summary.add_loop(tile.pos(root), counts[root].into()),
            }
        }
        let roots_in_row = tile
            .rows()
            .map(|(_, cells)| roots_before(&roots, cells.end) - roots_before(&roots, cells.start))
            .collect();

        let mut walker = Walker::new(tile, counts);
        let links = tile
            .border_cells()
            .map(|cell| link(tile, &roots, cell, walker.path_from(cell)))
            .collect();
        Self {
            links,
            roots_in_row,
            summary,
            sinks: tile.sinks,
        }
    }
}

fn roots_before(roots: &[u32], cell: usize) -> u32 {
    roots.partition_point(|&root| (root as usize) < cell) as u32
}

fn ranked(tile: &Tile, roots: &[u32], cell: usize) -> RankedCell {
    let pos = tile.pos(cell);
    let row_start = cell - (pos.col - tile.window.corner.col);
    RankedCell {
        index: tile.window.index(pos) as u32,
        rank: roots_before(roots, cell) - roots_before(roots, row_start),
    }
}

fn link(tile: &Tile, roots: &[u32], cell: usize, path: Path) -> Link {
    let arrow = tile.arrows[cell];
    let last = path.last as usize;
    if arrow == NO_DATA {
        Link {
            arrow,
            end: Some(End::NoData),
            exit: 0,
            cells: 0,
            root: ranked(tile, roots, cell),
        }
    } else if tile.is_exit(last) {
        Link {
            arrow,
            end: None,
            exit: Perimeter(tile.window).slot(tile.pos(last)) as u32,
            cells: path.count,
            root: ranked(tile, roots, path.least as usize),
        }
    } else {
        Link {
            arrow,
            end: Some(tile.end_at(last).unwrap_or(End::Loop)),
            exit: 0,
            cells: path.count,
            root: ranked(tile, roots, last),
        }
    }
}

/// A path, as far as it lies in the tile.
#[derive(Clone, Copy)]
struct Path {
    /// Its last cell, or the first cell of its loop.
    last: u32,
    /// The accumulation there.
    count: u32,
    /// Its first cell in row-major order.
    least: u32,
}

/// Walks from border cells, never over the same cell twice. Few cells are on such a path, so this
/// is quicker than a sweep over them all.
struct Walker<'a> {
    tile: &'a Tile,
    /// Each cell's accumulation, or once it is walked, [`WALKED`] with the number of its path.
    states: Vec<u32>,
    paths: Vec<Path>,
    /// The cells of the walk in progress.
    stack: Vec<u32>,
}

/// A bit that no count in a tile reaches.
const WALKED: u32 = 1 << 31;

impl<'a> Walker<'a> {
    /// Takes the loops as walked already, so that every walk ends.
    fn new(tile: &'a Tile, counts: Vec<u32>) -> Self {
        let mut walker = Self {
            tile,
            states: counts,
            paths: Vec::new(),
            stack: Vec::new(),
        };
        for cells in tile.forest.loops() {
            let number = walker.add_path_ending_at(cells[0]);
            for &cell in cells {
                walker.states[cell as usize] = WALKED | number;
            }
        }
        walker
    }

    fn add_path(&mut self, path: Path) -> u32 {
        self.paths.push(path);
        self.paths.len() as u32 - 1
    }

    fn add_path_ending_at(&mut self, cell: u32) -> u32 {
        self.add_path(Path {
            last: cell,
            count: self.states[cell as usize],
            least: cell,
        })
    }

    fn path_from(&mut self, mut cell: usize) -> Path {
        // Down to a walked cell, or to the last one in the tile.
        while self.states[cell] & WALKED == 0 {
            let next = self.tile.next(cell);
            let goes_on = matches!(self.tile.arrows.get(next), Some(0..=PIT));
            if goes_on {
                self.stack.push(cell as u32);
                cell = next;
            } else {
                self.states[cell] = WALKED | self.add_path_ending_at(cell as u32);
            }
        }
        // And back up. A cell shares the path below it, unless it comes before all of that path.
        let mut number = self.states[cell] & !WALKED;
        while let Some(cell) = self.stack.pop() {
            let below = self.paths[number as usize];
            if cell < below.least {
                number = self.add_path(Path {
                    least: cell,
                    ..below
                });
            }
            self.states[cell as usize] = WALKED | number;
        }
        self.paths[number as usize]
    }
}
