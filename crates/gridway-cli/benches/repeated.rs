//! Work that could repeat itself, beside work of the same size that cannot, on one thread:
//! `cargo bench --bench repeated [-- MAP...]`. The stops are made on each map.
//!
//! Here a ratio is the first time over the second, so a small one is good.

mod common;
mod maps;

use common::{print_head, timed};
use fastrand::Rng;
use gridway::{Cell, Control, Distance, Footfall, Grid, Pos, Query, Router, Routes, Rules};
use std::path::Path;

fn print_row(work: &str, seconds: f64, beside: &str, its_seconds: f64) {
    println!(
        "| {work} | {:.1} ms | {beside} | {:.1} ms | {:.1}× |",
        seconds * 1e3,
        its_seconds * 1e3,
        seconds / its_seconds
    );
}

/// The cost of each query, from a new router.
fn route_costs(grid: &Grid, rules: &Rules, queries: &[Query]) -> Vec<f64> {
    let router = Router::new(grid, rules).unwrap();
    let cost = |query| router.route(query).unwrap().cost();
    queries.iter().map(cost).collect()
}

fn stops_in_order(map: &Path) {
    const STOPS: usize = 15;
    const TURN: f64 = 3.0;

    let grid = maps::read(map);
    let rules = Rules::new().turn(TURN);
    let pairs = maps::random_pairs(&grid, STOPS + 2);
    let places: Vec<Pos> = pairs.iter().map(|&(place, _)| place).collect();
    let mut tour = Query::between(places[0], places[STOPS + 1]);
    for &stop in &places[1..=STOPS] {
        tour = tour.via(stop);
    }
    let tour = [tour];
    let leg = |&[from, to]: &[Pos; 2]| Query::between(from, to);
    let legs: Vec<Query> = places.array_windows().map(leg).collect();

    let joined = timed(3, || route_costs(&grid, &rules, &tour)[0]);
    let apart = timed(3, || route_costs(&grid, &rules, &legs).iter().sum::<f64>());
    // The tour also pays for turning at its stops: at most to turn back at each.
    let at_stops = joined.answer - apart.answer;
    assert!((0.0..=STOPS as f64 * 2.0 * TURN).contains(&at_stops));
    let work = format!("{}: {STOPS} stops in order, turn {TURN}", maps::name(map));
    print_row(&work, joined.seconds, "its legs apart", apart.seconds);
}

fn short_counts() {
    const SIDE: usize = 500;
    const STEPS: usize = 20;

    let grid = Grid::from_fn(SIDE, SIDE, |_| Cell::OPEN).unwrap();
    let rules = Rules::new();
    let mut random = Rng::with_seed(1);
    let mut queries = Vec::new();
    for _ in 0..2000 {
        let start = Pos::new(random.usize(..SIDE - STEPS), random.usize(..SIDE - STEPS));
        let down = random.usize(..=STEPS);
        let goal = Pos::new(start.row + down, start.col + STEPS - down);
        queries.push(Query::between(start, goal));
    }
    let trips: Vec<_> = queries.iter().map(|query| (query.clone(), 1.0)).collect();

    let counted = timed(3, || {
        let mut costs = Vec::new();
        let answer = |routes: &Routes| Ok((routes.count()?, routes.cost()));
        let keep = |_, (_, cost)| {
            costs.extend(cost);
            Ok(())
        };
        let footfall = Footfall::cheapest(&grid, &rules).unwrap();
        footfall.for_each(&trips, false, answer, keep).unwrap();
        costs
    });
    let routed = timed(3, || route_costs(&grid, &rules, &queries));
    assert_eq!(counted.answer, routed.answer);
    let work = format!("counting 2,000 cheapest trips of {STEPS} steps, {SIDE}×{SIDE}");
    print_row(&work, counted.seconds, "routing them", routed.seconds);
}

/// The time to build a router, among one wall in a thousand cells.
fn clearance(side: usize) {
    let mut random = Rng::with_seed(1);
    let grid = Grid::from_fn(side, side, |_| Cell::from(random.u16(..1000) == 0)).unwrap();
    let seconds = |radius| {
        let rules = Rules::new().clearance(Distance::Cells(radius));
        timed(3, || Router::new(&grid, &rules).unwrap()).seconds
    };
    let work = format!("clearance 1000, {side}×{side}");
    print_row(&work, seconds(1000.0), "clearance 10", seconds(10.0));
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    print_head(&["Work", "Time", "Beside", "Time", "Ratio"]);
    Control::new().threads(1).run(|| {
        for map in maps::named_or(&["rooms"], folder.path()) {
            stops_in_order(&map);
        }
        short_counts();
        clearance(2000);
        clearance(4000);
    });
}
