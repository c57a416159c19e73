//! Routing against `pathfinding::astar`, on one thread: `cargo bench --bench route [-- MAP...]`.
//!
//! With no maps named, it draws its own.

mod common;

use common::timed;
use fastrand::Rng;
use gridway::{Cell, Control, Grid, Headings, Legend, Pos, Query, Router, Rules, formats};
use pathfinding::prelude::{astar, bfs_reach};
use std::path::{Path, PathBuf};

const BATCH: usize = 20_000;
/// The peer is too slow for the whole batch, so it answers the first of it.
const PEER_QUERIES: usize = 100;
const STEP: u32 = 100;
const TURN: u32 = 500;
const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

type Spot = (i32, i32);

/// The peer's view of a map: flat, with a border of walls.
struct Plain {
    width: i32,
    open: Vec<bool>,
}

impl Plain {
    fn new(grid: &Grid) -> Self {
        let (rows, cols) = (grid.shape().rows + 2, grid.shape().cols + 2);
        let cell = |index: usize| {
            grid.get((
                (index / cols).wrapping_sub(1),
                (index % cols).wrapping_sub(1),
            ))
        };
        Self {
            width: cols as i32,
            open: (0..rows * cols)
                .map(|index| cell(index).is_some_and(|cell| !cell.is_wall()))
                .collect(),
        }
    }

    fn index(&self, (row, col): Spot) -> usize {
        ((row + 1) * self.width + col + 1) as usize
    }

    fn is_open(&self, spot: Spot) -> bool {
        self.open[self.index(spot)]
    }

    /// A* over cell and heading, with the turns that an empty map would need in its estimate.
    fn with_turns(&self, start: Spot, goal: Spot) -> Option<u32> {
        let successors = |&((row, col), came): &(Spot, u8)| {
            let turn = move |way: u8| {
                if came == 4 {
                    0
                } else {
                    [0, TURN, 2 * TURN, TURN][usize::from((way + 4 - came) % 4)]
                }
            };
            let moves = SIDES
                .into_iter()
                .zip(0..)
                .map(move |(side, way)| (((row + side.0, col + side.1), way), STEP + turn(way)));
            moves.filter(|((spot, _), _)| self.is_open(*spot))
        };
        let estimate = |&((row, col), came): &(Spot, u8)| {
            let (down, right) = (goal.0 - row, goal.1 - col);
            let turns = match SIDES.get(usize::from(came)) {
                None => u32::from(down != 0 && right != 0),
                Some(&(a, b)) if a * down + b * right < 0 => 2,
                Some(&(a, b)) => u32::from(a * right != b * down),
            };
            (down.unsigned_abs() + right.unsigned_abs()) * STEP + turns * TURN
        };
        astar(&(start, 4), successors, estimate, |&(spot, _)| spot == goal).map(|(_, cost)| cost)
    }

    /// Plain octile A*, which knows nothing of turns.
    fn octile(&self, start: Spot, goal: Spot) -> Option<f64> {
        const STRAIGHT: u64 = 470_832;
        const DIAGONAL: u64 = 665_857;
        let successors = |&(row, col): &Spot| {
            let ways = [
                (0, 1),
                (1, 0),
                (0, -1),
                (-1, 0),
                (1, 1),
                (1, -1),
                (-1, 1),
                (-1, -1),
            ]
            .into_iter();
            let free = ways.filter(move |&(a, b)| {
                self.is_open((row + a, col + b))
                    && self.is_open((row + a, col))
                    && self.is_open((row, col + b))
            });
            free.map(move |(a, b)| {
                (
                    (row + a, col + b),
                    if a * b == 0 { STRAIGHT } else { DIAGONAL },
                )
            })
        };
        let estimate = |&(row, col): &Spot| {
            let (a, b) = (
                u64::from(row.abs_diff(goal.0)),
                u64::from(col.abs_diff(goal.1)),
            );
            a.min(b) * DIAGONAL + a.abs_diff(b) * STRAIGHT
        };
        astar(&start, successors, estimate, |&spot| spot == goal)
            .map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }

    /// The cells of a large region, so that every pair has a route.
    fn mainland(&self, random: &mut Rng) -> Vec<Spot> {
        let beside = |&(row, col): &Spot| {
            SIDES
                .map(|(a, b)| (row + a, col + b))
                .into_iter()
                .filter(|&spot| self.is_open(spot))
        };
        let seeds = std::iter::repeat_with(|| random.usize(..self.open.len()))
            .filter(|&index| self.open[index]);
        let spots = seeds
            .take(5)
            .map(|index| (index as i32 / self.width - 1, index as i32 % self.width - 1));
        spots
            .map(|seed| bfs_reach(seed, beside).collect::<Vec<_>>())
            .max_by_key(Vec::len)
            .expect("five regions")
    }
}

fn pos((row, col): Spot) -> Pos {
    Pos::new(row as usize, col as usize)
}

fn cost(router: &Router, &(start, goal): &(Spot, Spot)) -> Option<f64> {
    router
        .route(&Query::between(pos(start), pos(goal)))
        .ok()
        .map(|route| route.cost())
}

/// The whole command: reading, preparing, searching and printing. Returns seconds for each query, and the costs.
fn through_the_command(
    map: &Path,
    pairs: &[(Spot, Spot)],
    folder: &Path,
) -> (f64, Vec<Option<f64>>) {
    let (queries, answers) = (folder.join("queries.csv"), folder.join("answers.jsonl"));
    let lines = pairs
        .iter()
        .map(|(a, b)| format!("{},{},{},{}\n", a.0, a.1, b.0, b.1));
    std::fs::write(
        &queries,
        format!(
            "from_row,from_col,to_row,to_col\n{}",
            lines.collect::<String>()
        ),
    )
    .unwrap();
    let (status, seconds) = timed(3, || {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridway"));
        command
            .arg("route")
            .arg(map)
            .arg("--queries")
            .arg(&queries)
            .args(["--step=100", "--turn=500", "--threads=1"]);
        command
            .stdout(std::fs::File::create(&answers).unwrap())
            .status()
            .unwrap()
    });
    assert!(status.success());
    let cost =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["cost"].as_f64();
    (
        seconds / pairs.len() as f64,
        std::fs::read_to_string(answers)
            .unwrap()
            .lines()
            .take(PEER_QUERIES)
            .map(cost)
            .collect(),
    )
}

/// Opens or closes one cell before each query. Returns the peer's time over gridway's.
fn with_changes(grid: &Grid, rules: &Rules, pairs: &[(Spot, Spot)], random: &mut Rng) -> f64 {
    let (mut router, mut plain) = (Router::new(grid, rules).unwrap(), Plain::new(grid));
    let (mut door, mut totals) = ((0, 0), (0.0, 0.0));
    for (index, pair) in pairs.iter().enumerate() {
        if index % 2 == 0 {
            door = pairs[pairs.len() - 1 - random.usize(..pairs.len() / 2)].0;
        }
        let (place, open) = (plain.index(door), index % 2 == 1 || door == pair.0);
        plain.open[place] = open;
        let (ours, seconds) = timed(1, || {
            router
                .set(pos(door), Cell::from(!open))
                .map(|()| cost(&router, pair))
                .unwrap()
        });
        let (theirs, peer_seconds) = timed(1, || plain.with_turns(pair.0, pair.1));
        assert_eq!(ours, theirs.map(f64::from));
        totals = (totals.0 + peer_seconds, totals.1 + seconds);
    }
    totals.0 / totals.1
}

fn race(map: &Path, folder: &Path) {
    let grid = Legend::new().grid(&formats::read(map).unwrap()).unwrap();
    let (plain, random) = (Plain::new(&grid), &mut Rng::with_seed(1));
    let (land, rules) = (
        plain.mainland(random),
        Rules::new().step(STEP.into()).turn(f64::from(TURN)),
    );
    let pairs: Vec<_> = (0..BATCH)
        .map(|_| {
            (
                land[random.usize(..land.len())],
                land[random.usize(..land.len())],
            )
        })
        .collect();
    let few = &pairs[..PEER_QUERIES];
    let peer: Vec<_> = few
        .iter()
        .map(|&(start, goal)| timed(2, || plain.with_turns(start, goal).map(f64::from)))
        .collect();
    let peer_mean = peer.iter().map(|(_, seconds)| seconds).sum::<f64>() / few.len() as f64;

    let (command, costs) = through_the_command(map, &pairs, folder);
    assert!(costs.iter().eq(peer.iter().map(|(cost, _)| cost)));
    let router = Router::new(&grid, &rules).unwrap();
    pairs.iter().for_each(|pair| _ = cost(&router, pair));
    let prepared = timed(2, || {
        pairs
            .iter()
            .filter_map(|pair| cost(&router, pair))
            .sum::<f64>()
    })
    .1 / BATCH as f64;
    let slow = few
        .iter()
        .zip(&peer)
        .filter(|(_, (_, seconds))| *seconds > 0.01);
    let cold = slow.map(|(pair, (_, seconds))| {
        seconds / timed(2, || cost(&Router::new(&grid, &rules).unwrap(), pair)).1
    });
    let cold = cold
        .reduce(f64::min)
        .map_or("-".into(), |ratio| format!("{ratio:.1}×"));
    let changing = with_changes(&grid, &rules, few, random);

    let diagonal = Router::new(&grid, &Rules::new().moves(Headings::EIGHT)).unwrap();
    let (ours, seconds) = timed(2, || {
        few.iter()
            .filter_map(|pair| cost(&diagonal, pair))
            .sum::<f64>()
    });
    let (theirs, peer_seconds) = timed(2, || {
        few.iter()
            .filter_map(|&(start, goal)| plain.octile(start, goal))
            .sum::<f64>()
    });
    assert!((ours / theirs - 1.0).abs() < 1e-9);
    println!(
        "| {} | {:.1} ms | {:.0}× | {:.0}× | {changing:.0}× | {cold} | {:.1}× |",
        map.file_stem().unwrap().display(),
        peer_mean * 1e3,
        peer_mean / prepared,
        peer_mean / command,
        peer_seconds / seconds,
    );
}

fn own_maps(folder: &Path) -> Vec<PathBuf> {
    let random = &mut Rng::with_seed(2);
    let doors: Vec<usize> = (0..17 * 17 * 2).map(|_| random.usize(1..32)).collect();
    let blocks: Vec<[usize; 4]> = (0..260)
        .map(|_| [512, 512, 40, 40].map(|most| random.usize(..most)))
        .collect();
    let mut draw = |name: &str, is_wall: &dyn Fn(usize, usize, u8) -> bool| {
        let mut row = |row| {
            (0..512)
                .map(|col| {
                    if is_wall(row, col, random.u8(..100)) {
                        '#'
                    } else {
                        '.'
                    }
                })
                .collect::<String>()
        };
        std::fs::write(
            folder.join(name),
            (0..512)
                .map(|number| row(number) + "\n")
                .collect::<String>(),
        )
        .unwrap();
        folder.join(name)
    };
    let door = |row: usize, col: usize, side: usize| doors[(row / 32 * 17 + col / 32) * 2 + side];
    vec![
        draw("rooms.txt", &|r, c, _| {
            (r % 32 == 0 && c % 32 != door(r, c, 0)) || (c % 32 == 0 && r % 32 != door(r, c, 1))
        }),
        draw("blocks.txt", &|r, c, _| {
            blocks
                .iter()
                .any(|b| r.wrapping_sub(b[0]) < b[2] && c.wrapping_sub(b[1]) < b[3])
        }),
        draw("noise.txt", &|_, _, chance| chance < 10),
    ]
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let named: Vec<PathBuf> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .map(PathBuf::from)
        .collect();
    let maps = if named.is_empty() {
        own_maps(folder.path())
    } else {
        named
    };
    println!(
        "| Map | Peer, per query | Prepared | Command, 20,000 pairs | One cell changed | One query, worst | `--moves 8` |"
    );
    println!("|---|---|---|---|---|---|---|");
    Control::new()
        .threads(1)
        .run(|| maps.iter().for_each(|map| race(map, folder.path())));
}
