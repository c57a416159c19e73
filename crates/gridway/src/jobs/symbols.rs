//! A map's cells as the symbols of a text grid, for a front end that lets its user edit them.

use super::json::Cells;
use super::map::Map;
use crate::grid::{Cell, Raster, Values};
use crate::space::Pos;
use serde::Serialize;

/// A map's cells, whatever file they came from.
#[derive(Debug, Serialize)]
pub struct Symbols {
    /// One string for each row.
    pub symbols: Vec<String>,
    pub starts: Cells,
    pub goals: Cells,
    /// Present if the map has weights. A wall has NaN.
    #[serde(skip)]
    pub weights: Option<Raster>,
}

impl Symbols {
    pub fn of(map: &Map) -> Self {
        let grid = &map.grid;
        let shape = grid.shape();
        let mut symbols = vec![String::new(); shape.rows];
        let mut weights = Vec::new();
        for pos @ Pos { row, .. } in shape.positions() {
            let cell = grid.get(pos).unwrap_or(Cell::WALL);
            symbols[row].push(symbol_of(cell));
            if grid.is_weighted() {
                weights.push(if cell.is_wall() {
                    f64::NAN
                } else {
                    cell.weight()
                });
            }
        }
        Self {
            symbols,
            starts: Cells(grid.starts().to_vec()),
            goals: Cells(grid.goals().to_vec()),
            weights: grid
                .is_weighted()
                .then(|| Raster::result(shape, Values::F64(weights), f64::NAN, &grid.georef)),
        }
    }
}

fn symbol_of(cell: Cell) -> char {
    if cell.is_wall() {
        return '#';
    }
    let mut exits = cell.exits().iter();
    if let (Some(only), None) = (exits.next(), exits.next()) {
        return match only.arrow() {
            '↑' => '^',
            '→' => '>',
            '↓' => 'v',
            '←' => '<',
            diagonal => diagonal,
        };
    }
    if cell.allows_turn() { '.' } else { '+' }
}
