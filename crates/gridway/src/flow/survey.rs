//! What the rest of the raster needs to know about one tile: where the path from each border cell goes.

use super::arrow::NO_DATA;
use super::tile::Tile;
use super::tiling::Rim;
use crate::space::{Pos, Window};
use std::fmt;

/// How a path ends. Its number is its value in [`Layer::Fate`](super::Layer::Fate).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum End {
    /// Its last arrow points off the raster.
    Edge = 1,
    /// It reaches a pit.
    Pit = 2,
    /// Its last arrow points into a cell with no data.
    NoData = 3,
    /// It runs into a loop.
    Loop = 4,
}

impl End {
    /// All four, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Edge, Self::Pit, Self::NoData, Self::Loop];
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["edge", "pit", "nodata", "loop"][*self as usize - 1])
    }
}

/// Where a raster's paths end, in numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Summary {
    /// The cells with data.
    pub cells: u64,
    /// The last cells of paths that are no loop.
    pub outlets: u64,
    /// The number of loops.
    pub loops: u64,
    /// The most cells that share one outlet or loop.
    pub largest_basin: u64,
    /// The first cell, in row-major order, that is on a loop.
    pub first_loop: Option<Pos>,
    pub(crate) ends: [u64; 4],
}

impl Summary {
    /// The number of cells whose path ends this way.
    pub fn ending(&self, end: End) -> u64 {
        self.ends[end as usize - 1]
    }

    /// Counts a basin, at its outlet or at the first cell of its loop.
    pub(crate) fn add_basin(&mut self, end: End, root: impl FnOnce() -> Pos, cells: u64) {
        if end == End::Loop {
            self.loops += 1;
            self.first_loop = self.first_loop.into_iter().chain([root()]).min();
        } else {
            self.outlets += 1;
        }
        self.enlarge(end, 0, cells);
    }

    /// Adds cells to a basin that was counted with `counted` of them.
    pub(super) fn enlarge(&mut self, end: End, counted: u64, more: u64) {
        self.cells += more;
        self.ends[end as usize - 1] += more;
        self.largest_basin = self.largest_basin.max(counted + more);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        (self.cells, self.outlets) = (self.cells + other.cells, self.outlets + other.outlets);
        (self.loops, self.largest_basin) = (
            self.loops + other.loops,
            self.largest_basin.max(other.largest_basin),
        );
        self.first_loop = self.first_loop.into_iter().chain(other.first_loop).min();
        self.ends
            .iter_mut()
            .zip(other.ends)
            .for_each(|(own, more)| *own += more);
    }
}

/// A cell of a tile, with enough to number it if it is a basin's root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mark {
    /// Its row-major index in the tile.
    pub index: u32,
    /// The roots that the tile knows to the left of it.
    pub rank: u32,
}

/// A border cell, and the path from it as far as the tile goes.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Port {
    pub arrow: u8,
    /// `None` if the path leaves the tile.
    pub end: Option<End>,
    /// If it leaves, the slot that it leaves from.
    pub exit: u32,
    /// The tile's cells that share the path's last cell or loop.
    pub cells: u32,
    /// The root if the path ends here, else its first cell in row-major order, which a loop may need.
    pub mark: Mark,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Survey {
    pub ports: Vec<Port>,
    /// For each row, the outlets and first cells of loops that the tile can tell by itself.
    pub roots_in_row: Vec<u32>,
    /// Their basins, as far as they lie in the tile.
    pub summary: Summary,
    pub sinks: usize,
}

/// The outlets and first cells of loops that a tile can tell by itself, in order.
pub(super) fn roots(tile: &Tile) -> Vec<u32> {
    let mut roots = tile.outlets.clone();
    roots.extend(tile.forest.loops().map(|cells| cells[0]));
    roots.sort();
    roots
}

impl Survey {
    pub fn of(tile: &Tile) -> Self {
        let mut counts = tile.ones::<u32>();
        tile.gather(&mut counts);
        let (roots, mut summary) = (roots(tile), Summary::default());
        for root in roots.iter().map(|&root| root as usize) {
            summary.add_basin(
                tile.end_at(root).unwrap_or(End::Loop),
                || tile.pos(root),
                counts[root].into(),
            );
        }
        let before = |cell: usize| roots.partition_point(|&root| (root as usize) < cell) as u32;
        let roots_in_row = tile
            .rows()
            .map(|(_, cells)| before(cells.end) - before(cells.start))
            .collect();
        let Window { corner, .. } = tile.window;
        let mark = |cell: usize| {
            let pos = tile.pos(cell);
            Mark {
                index: tile.window.index(pos) as u32,
                rank: before(cell) - before(cell - (pos.col - corner.col)),
            }
        };
        let port = |(cell, Path { last, cells, first }): (usize, Path)| {
            let (last, arrow) = (last as usize, tile.arrows[cell]);
            match tile.is_exit(last) {
                _ if arrow == NO_DATA => Port {
                    arrow,
                    end: Some(End::NoData),
                    exit: 0,
                    cells: 0,
                    mark: mark(cell),
                },
                true => {
                    let exit = Rim(tile.window).slot(tile.pos(last)) as u32;
                    Port {
                        arrow,
                        end: None,
                        exit,
                        cells,
                        mark: mark(first as usize),
                    }
                }
                false => Port {
                    arrow,
                    end: tile.end_at(last).or(Some(End::Loop)),
                    exit: 0,
                    cells,
                    mark: mark(last),
                },
            }
        };
        let ports = tile
            .rim()
            .zip(paths_from_rim(tile, counts))
            .map(port)
            .collect();
        Self {
            ports,
            roots_in_row,
            summary,
            sinks: tile.sinks,
        }
    }
}

#[derive(Clone, Copy)]
struct Path {
    /// Its last cell in the tile, or the first cell of its loop.
    last: u32,
    /// The count there.
    cells: u32,
    /// Its first cell in row-major order.
    first: u32,
}

/// Walks from each border cell, never over the same cell twice. Few cells are on such a path, so this is quicker
/// than a pass over them all. A walked cell's count is replaced by the number of its path.
fn paths_from_rim(tile: &Tile, mut counts: Vec<u32>) -> Vec<Path> {
    const WALKED: u32 = 1 << 31;
    let (mut paths, mut walk) = (Vec::<Path>::new(), Vec::new());
    for cells in tile.forest.loops() {
        paths.push(Path {
            last: cells[0],
            cells: counts[cells[0] as usize],
            first: cells[0],
        });
        cells
            .iter()
            .for_each(|&cell| counts[cell as usize] = WALKED | (paths.len() as u32 - 1));
    }
    let follow = |mut cell: usize| {
        while counts[cell] & WALKED == 0 {
            let next = tile.next(cell);
            if tile.arrows.get(next).is_some_and(|&arrow| arrow < NO_DATA) {
                walk.push(cell as u32);
                cell = next;
            } else {
                paths.push(Path {
                    last: cell as u32,
                    cells: counts[cell],
                    first: cell as u32,
                });
                counts[cell] = WALKED | (paths.len() as u32 - 1);
            }
        }
        let mut number = counts[cell] & !WALKED;
        while let Some(cell) = walk.pop() {
            if cell < paths[number as usize].first {
                paths.push(Path {
                    first: cell,
                    ..paths[number as usize]
                });
                number = paths.len() as u32 - 1;
            }
            counts[cell as usize] = WALKED | number;
        }
        paths[number as usize]
    };
    tile.rim().map(follow).collect()
}
