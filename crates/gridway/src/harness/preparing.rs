//! What a router prepares by itself, on maps that call for one kernel or another.

use crate::error::Result;
use crate::grid::{Cell, Grid};
use crate::route::{Choice, Route, Router};
use crate::rules::{Query, Rules};
use crate::space::{Heading, Headings, Pos};

/// The kernel that answers the last of a batch of one query.
fn kernel_after(times: usize, grid: &Grid, rules: &Rules, query: Query) -> Option<&'static str> {
    let mut kernel = None;
    let router = Router::new(grid, rules).unwrap();
    let keep = |_, route: Result<Route>| {
        kernel = route?.kernel();
        Ok(())
    };
    router.route_all(&vec![query; times], keep).unwrap();
    kernel
}

fn eight_moves() -> Rules {
    Rules::new().moves(Headings::EIGHT).turn(2.0)
}

fn one_long_wall(pos: Pos) -> Cell {
    (pos.col == 20 && pos.row < 35).into()
}

#[test]
fn trips_with_stops_prepare_for_their_legs() {
    let grid = Grid::from_fn(40, 40, one_long_wall).unwrap();
    let query = Query::between((0, 0), (5, 5)).via((0, 39));
    assert_eq!(kernel_after(50, &grid, &eight_moves(), query), Some("legs"));
}

#[test]
fn pillars_are_not_left_to_the_subgoal_search() {
    let across = Query::between((1, 1), (30, 118));
    for (cell, suits) in [
        (one_long_wall as fn(Pos) -> Cell, true),
        (|pos| (pos.row % 4 == 0 && pos.col % 4 == 0).into(), false),
    ] {
        let router = Router::new(&Grid::from_fn(120, 120, cell).unwrap(), &eight_moves()).unwrap();
        router.prepare().unwrap();
        let kernel = router.route(&across).unwrap().kernel();
        assert_eq!(kernel == Some("subgoals"), suits, "{kernel:?}");
    }
}

#[test]
fn prepared_tables_know_when_arrows_leave_no_route() {
    let westward = |pos: Pos| match pos.col {
        10 => Cell::arrow(Heading::W),
        _ => Cell::OPEN,
    };
    let router = Router::new(&Grid::from_fn(20, 20, westward).unwrap(), &Rules::new()).unwrap();
    router.prepare().unwrap();
    let by_dissection = Choice {
        kernel: Some("dissection"),
        ..Default::default()
    };
    let eastward = Query::between((0, 0), (19, 19));
    assert_eq!(router.route_by(&eastward, by_dissection), Some(None));
}
