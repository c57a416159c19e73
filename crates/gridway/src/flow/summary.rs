//! How paths end, and how many end each way.

use crate::space::Pos;
use std::fmt;

/// How a path ends. Its number is its value in [`Layer::Fate`](crate::Layer::Fate).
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
        f.pad(match self {
            Self::Edge => "edge",
            Self::Pit => "pit",
            Self::NoData => "nodata",
            Self::Loop => "loop",
        })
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
    /// The cells of each [`End`], in the order of their numbers.
    ends: [u64; 4],
}

impl Summary {
    /// The number of cells whose path ends this way.
    pub fn ending(&self, end: End) -> u64 {
        self.ends[end as usize - 1]
    }

    /// Counts a basin of so many cells that ends at an outlet.
    pub(super) fn add_outlet(&mut self, end: End, cells: u64) {
        self.outlets += 1;
        self.enlarge_basin(end, 0, cells);
    }

    /// Counts a basin of so many cells that ends in the loop whose first cell is `root`.
    pub(super) fn add_loop(&mut self, root: Pos, cells: u64) {
        self.loops += 1;
        self.keep_first_loop(root);
        self.enlarge_basin(End::Loop, 0, cells);
    }

    /// Adds `more` cells to a basin that was counted with `counted` of them.
    pub(super) fn enlarge_basin(&mut self, end: End, counted: u64, more: u64) {
        self.cells += more;
        self.ends[end as usize - 1] += more;
        self.largest_basin = self.largest_basin.max(counted + more);
    }

    /// Adds the basins of another part of the raster.
    pub(super) fn merge(&mut self, other: &Self) {
        self.cells += other.cells;
        self.outlets += other.outlets;
        self.loops += other.loops;
        self.largest_basin = self.largest_basin.max(other.largest_basin);
        if let Some(root) = other.first_loop {
            self.keep_first_loop(root);
        }
        for (own, more) in self.ends.iter_mut().zip(other.ends) {
            *own += more;
        }
    }

    fn keep_first_loop(&mut self, root: Pos) {
        if self.first_loop.is_none_or(|first| root < first) {
            self.first_loop = Some(root);
        }
    }
}
