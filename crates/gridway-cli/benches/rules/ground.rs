//! The warehouse, and the cells that are laid over other maps.

use fastrand::Rng;
use gridway::{Cell, Grid, Heading, Pos};

/// Shelves of twelve cells between aisles that alternate in direction, inside a free margin.
pub fn warehouse() -> Grid {
    let cell = |Pos { row, col }| {
        if !(6..134).contains(&row) || !(6..494).contains(&col) {
            return Cell::OPEN;
        }
        match (row % 2 == 1, col % 13 == 0) {
            (true, true) => Cell::OPEN,
            (true, false) => Cell::arrow([Heading::E, Heading::W][row / 2 % 2]),
            (false, true) => Cell::arrow([Heading::S, Heading::N][col / 13 % 2]),
            (false, false) => Cell::WALL,
        }
    };
    Grid::from_fn(140, 500, cell).unwrap()
}

/// One open cell in a hundred allows no turn.
pub fn with_no_turn_cells(map: &Grid) -> Grid {
    let mut random = Rng::with_seed(2);
    redrawn(map, |_| {
        if random.u8(..100) == 0 {
            Cell::NO_TURN
        } else {
            Cell::OPEN
        }
    })
}

/// Weights of 1, 2 and 5 in square patches of 16 cells a side.
pub fn with_terrain(map: &Grid) -> Grid {
    redrawn(map, |Pos { row, col }| {
        let mut patch = Rng::with_seed((((row / 16) << 32) + col / 16) as u64);
        Cell::OPEN.with_weight([1.0, 1.0, 1.0, 2.0, 2.0, 5.0][patch.usize(..6)])
    })
}

/// The map with each open cell replaced.
fn redrawn(map: &Grid, mut open_cell: impl FnMut(Pos) -> Cell) -> Grid {
    let cell = |pos| {
        if map.get(pos) == Some(Cell::WALL) {
            Cell::WALL
        } else {
            open_cell(pos)
        }
    };
    Grid::from_fn(map.shape().rows, map.shape().cols, cell).unwrap()
}
