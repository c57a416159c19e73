//! Each problem's answer in one call, from rows as its statement gives them.

use super::problem::Problem;
use crate::error::{Result, bail};
use crate::grid::Raster;
use crate::support::counted;

/// Pedestrian Paradise (Programmers 1832): the routes from corner to corner that move only right or
/// down, modulo 20170805. 0 is open, 1 is closed, and 2 allows no turn.
///
/// ```
/// let city_map = [[0, 2, 0, 0, 0, 2], [0, 0, 2, 0, 1, 0], [1, 0, 0, 2, 2, 0]];
/// assert_eq!(gridway::judge::pedestrian(&city_map)?, 2);
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn pedestrian(city_map: &[impl AsRef<[u8]>]) -> Result<u64> {
    Problem::Pedestrian.answer(&raster_of_numbers(city_map)?)
}

/// Racetrack Construction (Programmers 67259): the cheapest route from corner to corner, at 100 a
/// step and 500 more a corner. 0 is open and 1 is a wall. With no route, the error is of kind
/// [`NoRoute`](crate::ErrorKind::NoRoute).
///
/// ```
/// assert_eq!(gridway::judge::racetrack(&[[0, 0, 0], [0, 0, 0], [0, 0, 0]])?, 900);
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn racetrack(board: &[impl AsRef<[u8]>]) -> Result<u64> {
    Problem::Racetrack.answer(&raster_of_numbers(board)?)
}

/// Maze Escape (Baekjoon 17090): the cells from which following `U`, `R`, `D` and `L` leaves the
/// grid.
///
/// ```
/// assert_eq!(gridway::judge::maze_escape(&["RRDD", "RRDR", "DULU"])?, 4);
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn maze_escape(rows: &[impl AsRef<str>]) -> Result<u64> {
    Problem::MazeEscape.answer(&Raster::from_rows(rows)?)
}

fn raster_of_numbers(rows: &[impl AsRef<[u8]>]) -> Result<Raster> {
    let cols = rows.first().map_or(0, |row| row.as_ref().len());
    let mut cells = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let row = row.as_ref();
        if row.len() != cols {
            let cells = counted(row.len(), "cell");
            bail!("row {number} has {cells}, and row 0 has {cols}");
        }
        cells.extend_from_slice(row);
    }
    Raster::new(rows.len(), cols, cells)
}
