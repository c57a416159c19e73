//! The three judge problems that gridway grew from: their answers, their working, and inputs that break programs.
//!
//! The answers have no size limit. [`Problem`] also explains an answer, generates inputs and checks a program.

mod board;
mod check;
mod escape;
mod explain;
mod generate;
mod mistakes;
mod problem;

pub use board::Board;
pub use check::{Failure, Report, Run};
pub use explain::Explanation;
pub use generate::Kind;
pub use problem::Problem;

use crate::error::{Result, bail};
use crate::grid::Raster;

fn numbers(rows: &[impl AsRef<[u8]>]) -> Result<Raster> {
    let cols = rows.first().map_or(0, |row| row.as_ref().len());
    if let Some(row) = rows.iter().position(|row| row.as_ref().len() != cols) {
        bail!(
            "row {row} has {} cells, and row 0 has {cols}",
            rows[row].as_ref().len()
        );
    }
    Raster::new(
        rows.len(),
        cols,
        rows.iter()
            .flat_map(|row| row.as_ref())
            .copied()
            .collect::<Vec<u8>>(),
    )
}

/// Pedestrian Paradise (Programmers 1832): the routes from corner to corner that move only right or down, modulo
/// 20170805. 0 is open, 1 is closed, and 2 allows no turn.
///
/// ```
/// assert_eq!(gridway::judge::pedestrian(&[[0, 2, 0, 0, 0, 2], [0, 0, 2, 0, 1, 0], [1, 0, 0, 2, 2, 0]])?, 2);
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn pedestrian(city_map: &[impl AsRef<[u8]>]) -> Result<u64> {
    Problem::Pedestrian.answer(&numbers(city_map)?)
}

/// Racetrack Construction (Programmers 67259): the cheapest route from corner to corner, at 100 a step and 500 more
/// a corner. 0 is open and 1 is a wall. With no route, the error is of kind [`NoRoute`](crate::ErrorKind::NoRoute).
///
/// ```
/// assert_eq!(gridway::judge::racetrack(&[[0, 0, 0], [0, 0, 0], [0, 0, 0]])?, 900);
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn racetrack(board: &[impl AsRef<[u8]>]) -> Result<u64> {
    Problem::Racetrack.answer(&numbers(board)?)
}

/// Maze Escape (Baekjoon 17090): the cells from which following `U`, `R`, `D` and `L` leaves the grid.
///
/// ```
/// assert_eq!(gridway::judge::maze_escape(&["RRDD", "RRDR", "DULU"])?, 4);
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn maze_escape(rows: &[impl AsRef<str>]) -> Result<u64> {
    Problem::MazeEscape.answer(&Raster::from_rows(rows)?)
}
