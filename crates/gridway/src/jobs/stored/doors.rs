//! The weights of cells that a router has shut. Its grid shows only walls there, but they get their
//! weights back when they open, and so they must in a stored router.

use crate::error::Result;
use crate::grid::Cell;
use crate::jobs::map::Map;
use crate::jobs::route::Prepared;

/// A shut cell's row, column and weight.
pub type Door = (usize, usize, f64);

/// The router's shut cells, in the order of the grid.
pub fn shut_doors(prepared: &Prepared) -> Vec<Door> {
    let shut = prepared.router.weights_under_walls();
    let mut doors: Vec<Door> = shut
        .map(|(pos, weight)| (pos.row, pos.col, weight))
        .collect();
    doors.sort_unstable_by_key(|&(row, col, _)| (row, col));
    doors
}

/// Prepares a router whose walls at `shut` have these weights under them.
pub fn prepare_with_doors(mut map: Map, shut: &[Door]) -> Result<Prepared> {
    for &(row, col, weight) in shut {
        map.grid.set((row, col), Cell::OPEN.with_weight(weight))?;
    }
    let mut prepared = Prepared::new(map)?;
    for &(row, col, _) in shut {
        prepared.router.set((row, col), Cell::WALL)?;
    }
    Ok(prepared)
}
