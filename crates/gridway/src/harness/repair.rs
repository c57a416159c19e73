//! Building and repairing the tables of nested dissection.

use super::case::Case;
use super::draw::Mix;
use super::plain_route;
use super::route::check_route;
use super::seeds::for_seeds;
use crate::control::{Control, Event, lock};
use crate::error::{ErrorKind, Result};
use crate::grid::{Cell, Grid};
use crate::random::Random;
use crate::route::{Choice, Router};
use crate::rules::{Query, Rules};
use crate::space::{Heading, Pos};
use std::sync::{Arc, Mutex};

fn dissection() -> Choice {
    Choice {
        kernel: Some("dissection"),
        ..Choice::default()
    }
}

/// Runs `work`, and returns the tasks that it reported with their progress.
fn reports_of(work: impl FnOnce()) -> Vec<(&'static str, f64)> {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&reports);
    let control = Control::new().threads(1).on_event(move |event| {
        if let Event::Progress { task, fraction } = event {
            lock(&shared).push((task, fraction));
        }
        true
    });
    control.run(work);
    lock(&reports).clone()
}

fn has_cut_the_map(reports: &[(&str, f64)]) -> bool {
    reports.iter().any(|&(task, _)| task == "cutting the map")
}

/// Changes a few cells, with weights that the map has already, as others may change its unit.
fn change_cells(random: &mut Random, case: &mut Case, router: &mut Router) {
    let mix = Mix {
        walls: 35,
        no_turn: 20,
        arrows: 20,
    };
    for _ in 0..random.pick(&[1, 1, 3, 20]) {
        let weight = case.cell(case.draw_place(random)).weight();
        let cell = case.draw_cell(random, mix, &[weight]);
        let index = random.below(case.cells.len());
        case.cells[index] = cell;
        router.set(case.shape.pos(index), cell).unwrap();
    }
}

#[test]
fn repaired_tables_are_exact() {
    let mut answers_after_repair = 0;
    for_seeds(80, |random| {
        let mut case = Case::any(random, 28);
        case.min_run = 0;
        case.max_run = None;
        let mut router = case.router();
        router.set_auto_prepare(false);
        let mut is_repaired = false;
        for round in 0..18 {
            case.draw_ends(random);
            case.starts.truncate(1);
            case.goals.truncate(1);
            let query = case.query();
            let reports = reports_of(|| router.prepare_fully(&query, dissection()));
            if !reports.is_empty() {
                is_repaired = !has_cut_the_map(&reports);
            }
            if let Some(route) = router.route_by(&query, dissection()) {
                let best = plain_route::best(&case, &plain_route::scores(&case));
                check_route(&case, route, best, &case);
                answers_after_repair += usize::from(is_repaired);
            }
            if round % 3 == 0 {
                change_cells(random, &mut case, &mut router);
            }
        }
    });
    assert!(answers_after_repair >= 400, "{answers_after_repair}");
}

/// Open ground whose right half is rock, with one cell that the corner search cannot take.
fn quarry() -> Router {
    let cell = |pos: Pos| match (pos.row, pos.col) {
        (20, 20) => Cell::NO_TURN,
        (_, 40..) => Cell::WALL,
        _ => Cell::OPEN,
    };
    let grid = Grid::from_fn(300, 80, cell).unwrap();
    let mut router = Router::new(&grid, &Rules::new().turn(3.0)).unwrap();
    router.set_auto_prepare(false);
    router
}

#[track_caller]
fn assert_answers_from_tables(router: &Router, query: &Query, cost: f64) {
    let route = router.route_by(query, dissection()).unwrap().unwrap();
    assert_eq!(route.cost(), cost);
}

#[test]
fn a_changed_cell_redoes_few_regions() {
    let mut router = quarry();
    let building = reports_of(|| router.prepare().unwrap());
    router.set((3, 3), Cell::WALL).unwrap();
    let repairing = reports_of(|| router.prepare().unwrap());
    assert!(4 * repairing.len() < building.len(), "{repairing:?}");
    assert_answers_from_tables(&router, &Query::between((3, 0), (3, 39)), 47.0);
}

#[test]
fn digging_beyond_the_room_of_the_leaves_cuts_the_map_again() {
    let mut router = quarry();
    router.prepare().unwrap();
    let mut cuts = 0;
    for col in 40..80 {
        for row in 0..10 {
            router.set((row, col), Cell::OPEN).unwrap();
        }
        cuts += usize::from(has_cut_the_map(&reports_of(|| router.prepare().unwrap())));
        let query = Query::between((5, 0), (5, col)).facing(Heading::E);
        assert_answers_from_tables(&router, &query, col as f64);
    }
    assert!((1..10).contains(&cuts), "{cuts}");
}

#[test]
fn the_progress_of_building_only_rises() {
    let mut reports = reports_of(|| quarry().prepare().unwrap());
    reports.retain(|&(task, _)| task == "preparing");
    assert!(reports.is_sorted_by(|a, b| a.1 <= b.1), "{reports:?}");
    assert!(reports.last().unwrap().1 > 0.9);
}

fn prepare_until_half_done(router: &Router) -> Result<()> {
    let goes_on = |event: Event| match event {
        Event::Progress { task, fraction } => task != "preparing" || fraction < 0.5,
        Event::Note(_) => true,
    };
    Control::new().on_event(goes_on).run(|| router.prepare())
}

#[test]
fn building_and_repairing_can_be_cancelled_and_taken_up_again() {
    let mut router = quarry();
    let query = Query::between((3, 0), (3, 39));
    for (cell, cost) in [(Cell::OPEN, 39.0), (Cell::WALL, 47.0), (Cell::OPEN, 39.0)] {
        // So many changes that their repair has a half way.
        for row in (3..300).step_by(10) {
            router.set((row, 3), cell).unwrap();
        }
        let error = prepare_until_half_done(&router).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert!(router.route_by(&query, dissection()).is_none());
        router.prepare().unwrap();
        assert_answers_from_tables(&router, &query, cost);
    }
}
