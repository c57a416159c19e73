//! The maps that the routing benchmarks run on, and pairs of cells on them.

mod drawn;

use fastrand::Rng;
use gridway::{Grid, Legend, Pos, formats};
use pathfinding::prelude::bfs_reach;
use std::path::{Path, PathBuf};

/// The maps named on the command line. With none, these of `rooms`, `blocks` and `noise` are drawn
/// into `folder`.
pub fn named_or(own: &[&str], folder: &Path) -> Vec<PathBuf> {
    // Cargo adds `--bench` to the arguments.
    let named = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"));
    let mut maps: Vec<_> = named.map(PathBuf::from).collect();
    if maps.is_empty() {
        maps = drawn::draw_all(folder);
        maps.retain(|map| own.contains(&name(map)));
    }
    maps
}

pub fn name(map: &Path) -> &str {
    map.file_stem().unwrap().to_str().unwrap()
}

pub fn read(map: &Path) -> Grid {
    Legend::new().grid(&formats::read(map).unwrap()).unwrap()
}

/// Starts and goals from the largest of a few regions, so that walls part no pair.
pub fn random_pairs(grid: &Grid, count: usize) -> Vec<(Pos, Pos)> {
    let mut random = Rng::with_seed(1);
    let shape = grid.shape();
    let is_open = |pos: &Pos| grid.get(*pos).is_some_and(|cell| !cell.is_wall());
    let neighbours = |&Pos { row, col }: &Pos| {
        let beside = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        beside.map(Pos::from).into_iter().filter(is_open)
    };
    let mut region = Vec::new();
    let seeds =
        std::iter::repeat_with(|| Pos::new(random.usize(..shape.rows), random.usize(..shape.cols)));
    for seed in seeds.filter(is_open).take(5) {
        let reached: Vec<Pos> = bfs_reach(seed, neighbours).collect();
        if reached.len() > region.len() {
            region = reached;
        }
    }
    let mut draw = || region[random.usize(..region.len())];
    (0..count).map(|_| (draw(), draw())).collect()
}
