//! One numbering of the border cells of all the tiles.

use super::frame::Frame;
use crate::flow::lattice::Lattice;
use crate::space::{Heading, Headings, Pos, Window};
use crate::tiles::{Perimeter, Tiling};
use std::ops::Range;

pub(super) struct Border {
    pub tiling: Tiling,
    pub lattice: Lattice,
    /// The number of each tile's first border cell, and last how many there are.
    starts: Vec<usize>,
}

/// A border cell.
#[derive(Clone, Copy)]
pub(super) struct BorderCell {
    pub tile: usize,
    pub number: usize,
}

impl Border {
    pub fn new(tiling: Tiling, lattice: Lattice) -> Self {
        let mut starts = vec![0];
        for tile in 0..tiling.count() {
            starts.push(starts[tile] + Perimeter(tiling.window(tile)).len());
        }
        Self {
            tiling,
            lattice,
            starts,
        }
    }

    pub fn len(&self) -> usize {
        self.starts[self.tiling.count()]
    }

    /// The numbers of one tile's border cells, by slot.
    pub fn of_tile(&self, tile: usize) -> Range<usize> {
        self.starts[tile]..self.starts[tile + 1]
    }

    /// The number and position of each of a tile's border cells.
    pub fn cells(&self, tile: usize) -> impl Iterator<Item = (usize, Pos)> + use<> {
        let perimeter = Perimeter(self.tiling.window(tile));
        let first = self.starts[tile];
        (0..perimeter.len()).map(move |slot| (first + slot, perimeter.pos(slot)))
    }

    /// What lies round one tile.
    pub fn round(&self, tile: usize) -> Surroundings {
        let frame = Frame::new(self.tiling.window(tile));
        let Window { corner, shape } = frame.window;
        let rows = [
            corner.row.wrapping_sub(1),
            corner.row,
            corner.row + shape.rows,
        ];
        let cols = [
            corner.col.wrapping_sub(1),
            corner.col,
            corner.col + shape.cols,
        ];
        let tile_at = |row, col| {
            let tile = self
                .tiling
                .tile_at(self.lattice.cell_at(Pos::new(row, col))?);
            Some(Neighbour {
                tile,
                perimeter: Perimeter(self.tiling.window(tile)),
                first: self.starts[tile],
            })
        };
        let mut tiles = rows.map(|row| cols.map(|col| tile_at(row, col)));
        tiles[1][1] = None;
        Surroundings {
            frame,
            lattice: self.lattice,
            tiles,
        }
    }
}

#[derive(Clone, Copy)]
struct Neighbour {
    tile: usize,
    perimeter: Perimeter,
    /// The number of its first border cell.
    first: usize,
}

/// The tiles under one tile's frame. Across the globe's seam, that tile may be among them.
pub(super) struct Surroundings {
    pub frame: Frame,
    lattice: Lattice,
    /// By row and column: before the tile, level with it, or after it.
    tiles: [[Option<Neighbour>; 3]; 3],
}

impl Surroundings {
    /// The cell at a position of the frame. `None` off the raster, and within the tile.
    #[inline(always)]
    pub fn cell_at(&self, pos: Pos) -> Option<BorderCell> {
        let Window { corner, shape } = self.frame.window;
        let third = |place: usize, first: usize, length: usize| {
            let offset = place.wrapping_sub(first);
            usize::from(offset < length) + 2 * usize::from(offset == length)
        };
        let row = third(pos.row, corner.row, shape.rows);
        let col = third(pos.col, corner.col, shape.cols);
        let neighbour = self.tiles[row][col].as_ref()?;
        Some(BorderCell {
            tile: neighbour.tile,
            number: neighbour.first + neighbour.perimeter.slot(self.lattice.cell_at(pos)?),
        })
    }

    /// The neighbours of one of the tile's border cells that lie in the frame.
    #[inline(always)]
    pub fn beside(&self, pos: Pos) -> impl Iterator<Item = BorderCell> {
        let window = self.frame.window;
        let sides = [
            (Heading::N, pos.row == window.rows().start),
            (Heading::E, pos.col + 1 == window.cols().end),
            (Heading::S, pos.row + 1 == window.rows().end),
            (Heading::W, pos.col == window.cols().start),
        ];
        let mut outward = Headings::default();
        for (side, is_on_it) in sides {
            if is_on_it {
                for eighths in [7, 0, 1] {
                    outward.insert(side.turned(eighths));
                }
            }
        }
        outward
            .iter()
            .filter_map(move |heading| self.cell_at(pos.ahead(heading, 1)))
    }

    /// For each place of the frame that is on the raster, the number of the cell there.
    pub fn ring(&self) -> impl Iterator<Item = (usize, usize)> {
        let found = |pos| Some((self.frame.place(pos), self.cell_at(pos)?.number));
        self.frame.ring().filter_map(found)
    }
}
