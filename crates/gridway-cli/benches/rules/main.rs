//! Many queries under each kind of rule, against `pathfinding::astar`, on one thread:
//! `cargo bench --bench rules [-- MAP...]`.
//!
//! It draws a warehouse of one-way aisles, and lays the other rules over each map that is named.

#[path = "../common/mod.rs"]
mod common;
mod peer;

use common::{print_head, timed};
use fastrand::Rng;
use gridway::{Cell, Control, Grid, Heading, Headings, Legend, Pos, Query, Router, Rules, formats};
use pathfinding::prelude::bfs_reach;
use peer::Peer;
use std::path::Path;

const BATCH: usize = 20_000;
/// The peer is too slow for the whole batch, so it answers the first of it.
const PEER_QUERIES: usize = 100;

/// Shelves of twelve cells between aisles that alternate in direction, inside a free margin.
fn warehouse() -> Grid {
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

/// Weights of 1, 2 and 5 in square patches of 16 cells a side.
fn terrain(Pos { row, col }: Pos) -> Cell {
    let mut patch = Rng::with_seed((((row / 16) << 32) + col / 16) as u64);
    Cell::OPEN.with_weight([1.0, 1.0, 1.0, 2.0, 2.0, 5.0][patch.usize(..6)])
}

/// Pairs from the largest of a few regions.
fn random_pairs(grid: &Grid, random: &mut Rng) -> Vec<(Pos, Pos)> {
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
    (0..BATCH).map(|_| (draw(), draw())).collect()
}

fn costs(router: &Router, queries: &[Query]) -> Vec<Option<f64>> {
    let mut costs = Vec::new();
    let keep = |_, answer: gridway::Result<gridway::Route>| {
        costs.push(answer.ok().map(|route| route.cost()));
        Ok(())
    };
    router.route_all(queries, keep).unwrap();
    costs
}

/// Prints one row. Each ratio is the peer's time over gridway's.
fn race(name: &str, grid: &Grid, moves: Headings, turn: u32) {
    let rules = Rules::new()
        .moves(moves)
        .turn(f64::from(turn))
        .one_way(true);
    let pairs = random_pairs(grid, &mut Rng::with_seed(1));
    let queries: Vec<Query> = pairs
        .iter()
        .map(|&(start, goal)| Query::between(start, goal))
        .collect();

    let peer = Peer::new(grid, moves, turn);
    let theirs = timed(1, || {
        let few = pairs[..PEER_QUERIES].iter();
        few.map(|&(start, goal)| peer.cost(start, goal))
            .collect::<Vec<_>>()
    });
    let whole = timed(1, || costs(&Router::new(grid, &rules).unwrap(), &queries));
    for (ours, theirs) in whole.answer.iter().zip(&theirs.answer) {
        assert_eq!(ours.is_some(), theirs.is_some());
        assert!((ours.unwrap_or(0.0) - theirs.unwrap_or(0.0)).abs() < 1e-6);
    }
    let router = Router::new(grid, &rules).unwrap();
    let preparation = timed(1, || router.prepare().unwrap());
    let some = &queries[..BATCH / 4];
    let prepared = timed(2, || costs(&router, some));

    let peer_seconds = theirs.seconds / PEER_QUERIES as f64;
    println!(
        "| {name} | {:.1} ms | {:.2} s | {:.0}× | {:.0}× |",
        peer_seconds * 1e3,
        preparation.seconds,
        peer_seconds / (prepared.seconds / some.len() as f64),
        peer_seconds / (whole.seconds / BATCH as f64),
    );
}

fn race_on(path: &Path) {
    let map = Legend::new().grid(&formats::read(path).unwrap()).unwrap();
    let mut random = Rng::with_seed(2);
    let no_turn = redrawn(&map, |_| {
        if random.u8(..100) == 0 {
            Cell::NO_TURN
        } else {
            Cell::OPEN
        }
    });
    let patches = redrawn(&map, terrain);
    let rule_sets = [
        ("1% no-turn cells, turn 5", &no_turn, Headings::FOUR, 5),
        ("terrain, turn 5", &patches, Headings::FOUR, 5),
        ("terrain, 8 moves, turn 2", &patches, Headings::EIGHT, 2),
        ("8 moves, turn 2", &map, Headings::EIGHT, 2),
        ("8 moves", &map, Headings::EIGHT, 0),
    ];
    let stem = path.file_stem().unwrap().display();
    for (rules, grid, moves, turn) in rule_sets {
        race(&format!("{stem}: {rules}"), grid, moves, turn);
    }
}

fn main() {
    print_head(&[
        "Map and rules",
        "Peer, per query",
        "Preparation",
        "Prepared",
        "20,000 pairs, with preparation",
    ]);
    Control::new().threads(1).run(|| {
        race("one-way warehouse, turn 1", &warehouse(), Headings::FOUR, 1);
        // Cargo adds `--bench` to the arguments.
        for word in std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with("--"))
        {
            race_on(Path::new(&word));
        }
    });
}
