//! Routes and counts under `GRIDWAY_MEMORY`.

use crate::{MIB, peak_of};
use gridway::{Cell, ErrorKind, Grid, Headings, Query, Result, Router, Routes, Rules};
use std::process::Command;

const LIMIT: usize = 20 * MIB;

/// The limit is the whole process's, so a test under it runs again in a process of its own.
fn under_the_limit(test: impl FnOnce()) {
    if std::env::var_os("GRIDWAY_MEMORY").is_some() {
        return test();
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", std::thread::current().name().unwrap()]);
    let output = child
        .env("GRIDWAY_MEMORY", LIMIT.to_string())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("ok. 1 passed"), "{printed}");
}

/// One cell in ten is a wall, but none near the first or the last.
fn scattered_walls(side: usize) -> Grid {
    let mut random = fastrand::Rng::with_seed(1);
    Grid::from_fn(side, side, |pos| {
        let is_near_an_end = !(9..2 * side - 9).contains(&(pos.row + pos.col));
        Cell::from(!is_near_an_end && random.u8(..10) == 0)
    })
    .unwrap()
}

#[track_caller]
fn assert_refused_within_the_limit<T>(work: impl FnOnce() -> Result<T>) {
    let mut error = None;
    let peak = peak_of(|| error = work().err());
    assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Memory));
    assert!(peak <= LIMIT, "it took {peak} bytes");
}

#[test]
fn labels_that_outgrow_the_limit_are_refused() {
    under_the_limit(|| {
        let grid = scattered_walls(1000);
        let rules = Rules::new().turn(2.0);
        assert_refused_within_the_limit(|| Router::new(&grid, &rules)?.route(&Query::new()));
    });
}

#[test]
fn a_long_strip_is_refused_before_it_is_prepared() {
    under_the_limit(|| {
        let grid = Grid::from_fn(2_000_000, 1, |_| Cell::OPEN).unwrap();
        let rules = Rules::new().turn(2.0);
        assert_refused_within_the_limit(|| Router::new(&grid, &rules)?.route(&Query::new()));
    });
}

#[test]
fn a_count_that_outgrows_the_limit_is_refused() {
    under_the_limit(|| {
        let grid = scattered_walls(1000);
        assert_refused_within_the_limit(|| Routes::cheapest(&grid, &Rules::new(), &Query::new()));
    });
}

#[test]
fn a_short_count_needs_no_memory_for_the_whole_map() {
    under_the_limit(|| {
        let grid = Grid::from_fn(1500, 1500, |_| Cell::OPEN).unwrap();
        let trip = Query::between((700, 700), (702, 703));
        let routes = Routes::cheapest(&grid, &Rules::new(), &trip).unwrap();
        assert_eq!(routes.count().unwrap().to_string(), "10");
    });
}

#[test]
fn what_another_thread_holds_counts_until_it_lets_go() {
    under_the_limit(|| {
        // One router's search takes over half of the limit.
        let grid = Grid::from_fn(720, 720, |_| Cell::OPEN).unwrap();
        let rules = Rules::new().moves(Headings::EIGHT).turn(1.0);
        let search = || -> Result<Router> {
            let router = Router::new(&grid, &rules)?;
            router.route(&Query::between((0, 0), (5, 9)))?;
            Ok(router)
        };
        let first = std::thread::scope(|scope| scope.spawn(search).join().unwrap()).unwrap();
        assert_eq!(search().unwrap_err().kind(), ErrorKind::Memory);
        drop(first);
        assert!(search().is_ok());
    });
}
