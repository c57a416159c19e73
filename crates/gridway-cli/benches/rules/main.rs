//! Many queries under each kind of rule, against other crates, on one thread:
//! `cargo bench --features peers --bench rules [-- [--only=WORDS] MAP...]`.
//!
//! It draws a warehouse of one-way aisles, and lays the other rules over each map that is named, or
//! else over one of its own. `--only` keeps the rows whose name holds these words. Without the
//! feature, `pathfinding` is the only peer.

mod astar;
#[path = "../common/mod.rs"]
mod common;
mod ground;
#[cfg(feature = "peers")]
mod hierarchy;
#[cfg(feature = "peers")]
mod jump_points;
#[path = "../maps/mod.rs"]
mod maps;
mod peer;

use astar::AStar;
use common::{Timed, print_head, timed};
use gridway::{Control, Headings, Pos, Query, Route, Router};
use peak_alloc::PeakAlloc;
use peer::{Course, Peer};
use std::path::Path;
use std::time::Instant;

/// It counts the memory. It also writes out all zeroed memory, which slows a new router a little.
#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const BATCH: usize = 20_000;
/// A sample is as many of the first pairs as can be answered in so many seconds.
const SAMPLE_SECONDS: f64 = 2.0;
/// The whole batch is left out if it would take longer than this.
const BATCH_SECONDS: f64 = 8.0;
/// Costs that differ by less are equal. A peer has a fraction for √2.
const TOLERANCE: f64 = 1e-6;

/// What is ready for queries, and what that took.
struct Preparation<T> {
    ready: T,
    seconds: f64,
    kept_bytes: usize,
    peak_bytes: usize,
}

impl<T> Preparation<T> {
    fn new(prepare: impl FnMut() -> T) -> Self {
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let run = timed(1, prepare);
        Self {
            ready: run.answer,
            seconds: run.seconds,
            kept_bytes: HEAP.current_usage().saturating_sub(before),
            peak_bytes: HEAP.peak_usage().saturating_sub(before),
        }
    }

    fn describe(&self) -> String {
        format!(
            "{:.3} s, {:.1} MB ({:.1})",
            self.seconds,
            self.kept_bytes as f64 / 1e6,
            self.peak_bytes as f64 / 1e6
        )
    }
}

/// The costs of the first pairs, in order.
type Costs = Timed<Vec<Option<f64>>>;

fn seconds_each(costs: &Costs) -> f64 {
    costs.seconds / costs.answer.len() as f64
}

fn sample(pairs: &[(Pos, Pos)], mut cost: impl FnMut(Pos, Pos) -> Option<f64>) -> Costs {
    timed(1, || {
        let began = Instant::now();
        let mut costs = Vec::new();
        for &(start, goal) in pairs {
            costs.push(cost(start, goal));
            if began.elapsed().as_secs_f64() > SAMPLE_SECONDS {
                break;
            }
        }
        costs
    })
}

/// A new router answers the pairs as one batch, and prepares as it sees fit.
fn batch(course: Course, pairs: &[(Pos, Pos)]) -> Costs {
    let query = |&(start, goal)| Query::between(start, goal);
    let queries: Vec<Query> = pairs.iter().map(query).collect();
    timed(1, || {
        let router = Router::new(course.grid, &course.rules()).unwrap();
        let mut costs = Vec::new();
        let keep = |_, answer: gridway::Result<Route>| {
            costs.push(answer.ok().map(|route| route.cost()));
            Ok(())
        };
        router.route_all(&queries, keep).unwrap();
        costs
    })
}

/// Checks the pairs that both have answered, and says how they compare.
fn compare<P: Peer>(ours: &Costs, theirs: &Costs) -> String {
    let mut longer = 0;
    let mut worst_excess = 0.0;
    for (ours, theirs) in ours.answer.iter().zip(&theirs.answer) {
        assert_eq!(ours.is_some(), theirs.is_some());
        let (Some(ours), Some(theirs)) = (ours, theirs) else {
            continue;
        };
        assert!(*ours < theirs + TOLERANCE, "{ours} is above {theirs}");
        if *theirs > ours + TOLERANCE {
            assert!(!P::IS_EXACT, "{ours} is below {theirs}");
            longer += 1;
            worst_excess = f64::max(worst_excess, theirs / ours - 1.0);
        }
    }
    let pairs = ours.answer.len().min(theirs.answer.len());
    if longer == 0 {
        format!("{pairs} equal")
    } else {
        let percent = 100.0 * worst_excess;
        format!("{longer} of {pairs} longer, by up to {percent:.2}%")
    }
}

fn is_chosen(name: &str) -> bool {
    std::env::args().all(|word| {
        let words = word.strip_prefix("--only=");
        words.is_none_or(|words| name.contains(words))
    })
}

/// Prints one row. Each ratio is the peer's time for a query, without its preparation, over
/// gridway's.
fn race<P: Peer>(name: &str, course: Course) {
    /// So few pairs pay for little preparation.
    const FEW: usize = 100;

    if !is_chosen(name) {
        return;
    }
    let pairs = maps::random_pairs(course.grid, BATCH);
    let mut peer = Preparation::new(|| P::new(course));
    let theirs = sample(&pairs, |start, goal| peer.ready.cost(start, goal));
    let ratio = |ours: &Costs| {
        compare::<P>(ours, &theirs);
        format!("{:.1}×", seconds_each(&theirs) / seconds_each(ours))
    };

    let router = Preparation::new(|| {
        let router = Router::new(course.grid, &course.rules()).unwrap();
        router.prepare().unwrap();
        router
    });
    let prepared = sample(&pairs, |start, goal| {
        let route = router.ready.route(&Query::between(start, goal));
        route.ok().map(|route| route.cost())
    });
    let few = ratio(&batch(course, &pairs[..FEW]));
    let whole = if seconds_each(&prepared) * (BATCH as f64) < BATCH_SECONDS {
        ratio(&batch(course, &pairs))
    } else {
        "-".to_owned()
    };
    println!(
        "| {name} | {} | {} | {:.0} µs | {} | {} | {} | {whole} | {few} |",
        P::NAME,
        peer.describe(),
        seconds_each(&theirs) * 1e6,
        compare::<P>(&prepared, &theirs),
        router.describe(),
        ratio(&prepared),
    );
}

fn race_in_warehouse() {
    let name = "one-way warehouse, turn 1";
    let grid = ground::warehouse();
    let course = Course::new(&grid, Headings::FOUR, 1);
    race::<AStar>(name, course);
    #[cfg(feature = "peers")]
    race::<hierarchy::Hierarchy>(name, course);
}

fn race_on(path: &Path) {
    let name = |rules| format!("{}: {rules}", maps::name(path));
    let even = maps::read(path);
    let no_turn = ground::with_no_turn_cells(&even);
    let terrain = ground::with_terrain(&even);
    let rule_sets = [
        ("1% no-turn cells, turn 5", &no_turn, Headings::FOUR, 5),
        ("terrain, turn 5", &terrain, Headings::FOUR, 5),
        ("terrain, 8 moves, turn 2", &terrain, Headings::EIGHT, 2),
        ("even, 8 moves, turn 2", &even, Headings::EIGHT, 2),
        ("even, 8 moves", &even, Headings::EIGHT, 0),
    ];
    for (rules, grid, moves, turn) in rule_sets {
        race::<AStar>(&name(rules), Course::new(grid, moves, turn));
    }
    #[cfg(feature = "peers")]
    {
        let course = Course {
            cuts_corners: true,
            ..Course::new(&even, Headings::EIGHT, 0)
        };
        race::<jump_points::JumpPoints>(&name("even, 8 moves, corners cut"), course);
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    print_head(&[
        "Map and rules",
        "Peer",
        "Peer's preparation, memory (peak)",
        "Peer, per query",
        "Peer's routes",
        "gridway's preparation, memory (peak)",
        "Prepared",
        "20,000 pairs, with preparation",
        "100 pairs, with preparation",
    ]);
    Control::new().threads(1).run(|| {
        race_in_warehouse();
        for map in maps::named_or(&["rooms"], folder.path()) {
            race_on(&map);
        }
    });
    if !cfg!(feature = "peers") {
        println!("\n`--features peers` adds `fast_paths` and `grid_pathfinding`.");
    }
}
