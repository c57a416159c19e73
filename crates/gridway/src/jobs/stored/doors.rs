//! The weights of cells that a router has shut. Its grid shows only walls there, but they get their
//! weights back when they open, and so they must in a stored router.

use crate::error::Result;
use crate::geo::Coordinates;
use crate::grid::{Cell, Grid};
use crate::jobs::frame::Frame;
use crate::jobs::map::Map;
use crate::jobs::route::Prepared;
use crate::space::Pos;
use std::collections::BTreeMap;

/// A shut cell's row, column and weight.
pub type Door = (usize, usize, f64);

/// The last weight of each cell that was edited.
#[derive(Debug)]
pub struct Doors {
    xy: bool,
    weights: BTreeMap<Pos, f64>,
}

impl Doors {
    /// Prepares a router whose walls at `shut` have these weights under them.
    pub fn prepare(mut map: Map, shut: &[Door]) -> Result<(Prepared, Self)> {
        let mut doors = Self {
            xy: map.xy,
            weights: BTreeMap::new(),
        };
        let mut positions = Vec::new();
        for &(row, col, weight) in shut {
            let pos = Pos::new(row, col);
            map.grid.set(pos, Cell::OPEN.with_weight(weight))?;
            doors.weights.insert(pos, weight);
            positions.push(doors.coordinates(pos, &map.grid));
        }
        let mut router = Prepared::new(map)?;
        router.set(&positions, false, "wall".parse()?, None)?;
        Ok((router, doors))
    }

    fn coordinates(&self, pos: Pos, grid: &Grid) -> Coordinates {
        match grid.georef() {
            _ if !self.xy => Coordinates(pos.row as f64, pos.col as f64),
            None => Coordinates(pos.col as f64, pos.row as f64),
            Some(georef) => {
                let (x, y) = georef.centre(pos);
                Coordinates(x, y)
            }
        }
    }

    /// Records the weights of cells that are about to be edited.
    pub fn record(&mut self, grid: &Grid, at: &[Coordinates], lonlat: bool) -> Result<()> {
        for pos in Frame::of(grid, self.xy).cells(at, lonlat)? {
            if let Some(weight) = grid.get(pos).and_then(|cell| cell.weight) {
                self.weights.insert(pos, weight);
            }
        }
        Ok(())
    }

    /// Those that are walls on `grid`.
    pub fn shut(&self, grid: &Grid) -> Vec<Door> {
        let shut = self.weights.iter().filter(|&(&pos, _)| grid.is_wall(pos));
        shut.map(|(pos, &weight)| (pos.row, pos.col, weight))
            .collect()
    }
}
