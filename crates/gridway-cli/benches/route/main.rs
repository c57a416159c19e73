//! Routing against `pathfinding::astar`, on one thread: `cargo bench --bench route [-- MAP...]`.
//!
//! With no maps named, it draws its own.

#[path = "../common/mod.rs"]
mod common;
#[path = "../maps/mod.rs"]
mod maps;
mod peer;

use common::{Timed, print_head, timed};
use fastrand::Rng;
use gridway::{Cell, Control, Grid, Pos, Query, Router, Rules};
use peer::{Peer, Point, STEP, TURN};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

const BATCH: usize = 20_000;
/// The peer is too slow for the whole batch, so it answers the first of it.
const PEER_QUERIES: usize = 100;
/// A lone query is timed only if it takes the peer this many seconds.
const SLOW_QUERY: f64 = 0.01;

#[derive(Clone, Copy)]
struct Pair {
    start: Point,
    goal: Point,
}

/// The peer's cost for a pair, and its time.
type PeerAnswer = Timed<Option<f64>>;

fn rules() -> Rules {
    Rules::new().step(f64::from(STEP)).turn(f64::from(TURN))
}

fn pos((row, col): Point) -> Pos {
    Pos::new(row as usize, col as usize)
}

fn cost(router: &Router, pair: Pair) -> Option<f64> {
    let query = Query::between(pos(pair.start), pos(pair.goal));
    router.route(&query).ok().map(|route| route.cost())
}

fn total_cost(pairs: &[Pair], cost: impl Fn(Pair) -> Option<f64>) -> f64 {
    pairs.iter().copied().filter_map(cost).sum()
}

fn random_pairs(grid: &Grid) -> Vec<Pair> {
    let point = |pos: Pos| (pos.row as i32, pos.col as i32);
    let pair = |(start, goal)| Pair {
        start: point(start),
        goal: point(goal),
    };
    maps::random_pairs(grid, BATCH)
        .into_iter()
        .map(pair)
        .collect()
}

/// The seconds a query of the whole command: reading, preparing, searching and printing.
fn command_seconds(map: &Path, pairs: &[Pair], expected: &[PeerAnswer]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let queries = folder.path().join("queries.csv");
    let answers = folder.path().join("answers.jsonl");
    let mut table = String::from("from_row,from_col,to_row,to_col\n");
    for Pair { start, goal } in pairs {
        table += &format!("{},{},{},{}\n", start.0, start.1, goal.0, goal.1);
    }
    fs::write(&queries, table).unwrap();

    let run = timed(3, || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridway"));
        command.arg("route").arg(map).arg("--queries").arg(&queries);
        command.args([format!("--step={STEP}"), format!("--turn={TURN}")]);
        command.arg("--threads=1");
        command.stdout(File::create(&answers).unwrap());
        command.status().unwrap()
    });
    assert!(run.answer.success());

    let printed = fs::read_to_string(answers).unwrap();
    assert_eq!(printed.lines().count(), pairs.len());
    for (line, peer) in printed.lines().zip(expected) {
        let answer: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(answer["cost"].as_f64(), peer.answer);
    }
    run.seconds / pairs.len() as f64
}

/// The seconds a query of a router that has already answered the whole batch once.
fn prepared_seconds(grid: &Grid, pairs: &[Pair]) -> f64 {
    let router = Router::new(grid, &rules()).unwrap();
    let answer_all = || total_cost(pairs, |pair| cost(&router, pair));
    answer_all();
    timed(2, answer_all).seconds / pairs.len() as f64
}

/// The least ratio over the peer's slow queries, with a new router for each.
fn worst_lone_ratio(grid: &Grid, pairs: &[Pair], peer_answers: &[PeerAnswer]) -> Option<f64> {
    let rules = rules();
    let mut ratios = Vec::new();
    for (&pair, peer) in pairs.iter().zip(peer_answers) {
        if peer.seconds > SLOW_QUERY {
            let ours = timed(2, || cost(&Router::new(grid, &rules).unwrap(), pair));
            ratios.push(peer.seconds / ours.seconds);
        }
    }
    ratios.into_iter().reduce(f64::min)
}

/// The ratio when a cell closes before one query, and opens again before the next.
fn ratio_with_changes(grid: &Grid, pairs: &[Pair], random: &mut Rng) -> f64 {
    let mut router = Router::new(grid, &rules()).unwrap();
    let mut peer = Peer::new(grid);
    let mut our_seconds = 0.0;
    let mut peer_seconds = 0.0;
    for two in pairs.chunks(2) {
        let door = pairs[pairs.len() - 1 - random.usize(..pairs.len() / 2)].start;
        for (&pair, closes) in two.iter().zip([true, false]) {
            // The peer would set out from a closed start.
            let is_wall = closes && door != pair.start;
            peer.set_open(door, !is_wall);
            let ours = timed(1, || {
                router.set(pos(door), Cell::from(is_wall)).unwrap();
                cost(&router, pair)
            });
            let theirs = timed(1, || peer.cost_with_turns(pair.start, pair.goal));
            assert_eq!(ours.answer, theirs.answer);
            our_seconds += ours.seconds;
            peer_seconds += theirs.seconds;
        }
    }
    peer_seconds / our_seconds
}

/// Prints one map's row. Each ratio is the peer's time over gridway's.
fn race(map: &Path) {
    let grid = maps::read(map);
    let peer = Peer::new(&grid);
    let pairs = random_pairs(&grid);
    let few = &pairs[..PEER_QUERIES];

    let mut peer_answers = Vec::new();
    for pair in few {
        peer_answers.push(timed(2, || peer.cost_with_turns(pair.start, pair.goal)));
    }
    let peer_total: f64 = peer_answers.iter().map(|answer| answer.seconds).sum();
    let peer_seconds = peer_total / few.len() as f64;

    let command = peer_seconds / command_seconds(map, &pairs, &peer_answers);
    let prepared = peer_seconds / prepared_seconds(&grid, &pairs);
    let lone = match worst_lone_ratio(&grid, few, &peer_answers) {
        Some(ratio) => format!("{ratio:.1}×"),
        None => "-".to_owned(),
    };
    let changing = ratio_with_changes(&grid, few, &mut Rng::with_seed(3));
    println!(
        "| {} | {:.1} ms | {prepared:.0}× | {command:.0}× | {changing:.0}× | {lone} |",
        maps::name(map),
        peer_seconds * 1e3,
    );
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let maps = maps::named_or(&["rooms", "blocks", "noise"], folder.path());
    print_head(&[
        "Map",
        "Peer, per query",
        "Prepared",
        "Command, 20,000 pairs",
        "One cell changed",
        "One query, worst",
    ]);
    let one_thread = Control::new().threads(1);
    for map in &maps {
        one_thread.run(|| race(map));
    }
}
