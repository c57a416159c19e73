//! The routing kernels against the plain router.

use super::case::Case;
use super::{assert_close, for_seeds, plain_route};
use crate::error::{ErrorKind, Result};
use crate::grid::Cell;
use crate::route::{Route, Router};
use crate::space::Headings;

fn check_answer(
    case: &Case,
    answer: &Result<Route>,
    best: Option<plain_route::Score>,
    context: &dyn std::fmt::Debug,
) {
    let Some(best) = best else {
        return assert_eq!(
            answer.as_ref().map_err(|error| error.kind()),
            Err(ErrorKind::NoRoute),
            "{answer:?} {context:?}"
        );
    };
    let route = answer
        .as_ref()
        .unwrap_or_else(|error| panic!("{error}: {context:?}"));
    let replayed = case.replay(&route.cells().collect::<Vec<_>>());
    let (cost, turns, steps) =
        replayed.unwrap_or_else(|| panic!("{route:?} breaks the rules: {context:?}"));
    assert_eq!(
        (route.turns(), route.steps()),
        (turns, steps),
        "{context:?}"
    );
    assert_close(route.cost(), cost.value(), context);
    assert_close(cost.value(), best.0.value(), context);
    if !case.moves.has_diagonal() {
        assert_eq!(route.cost(), best.0.value(), "{context:?}");
    }
    if !(case.weighted && case.moves.has_diagonal()) {
        assert_eq!(turns, best.1, "{context:?}");
    }
    if !case.weighted {
        assert_eq!(steps, best.2, "{context:?}");
    }
}

fn check(case: &Case, router: &Router, landmarks: bool) {
    let (query, best) = (
        case.query(),
        plain_route::best(case, &plain_route::scores(case)),
    );
    let chosen = router.route(&query);
    check_answer(case, &chosen, best, case);
    for kernel in router.kernels(&query, landmarks) {
        check_answer(
            case,
            &router.route_with(&query, Some(kernel)),
            best,
            &(kernel, case),
        );
    }
    // What a router has prepared depends on its past, and on timing.
    assert_eq!(router.route(&query), chosen, "{case:?}");
    if let Some(cost) = best.map(|best| best.0.value()).filter(|&cost| cost > 0.0) {
        check_answer(
            case,
            &router.route(&query.clone().max_cost(cost * 1.000001)),
            best,
            case,
        );
        check_answer(
            case,
            &router.route(&query.max_cost(cost * 0.9999)),
            None,
            case,
        );
    }
}

fn router(case: &Case) -> Router {
    Router::new(&case.grid(), &case.rules()).unwrap()
}

#[test]
fn every_combination_of_options() {
    for_seeds(2500, |random| {
        let longest = random.pick(&[4, 8, 8, 14]);
        let mut case = Case::any(random, longest);
        case.vias = (0..random.pick(&[0, 0, 0, 0, 1, 3]))
            .map(|_| case.place(random))
            .collect();
        check(&case, &router(&case), random.percent(50));
    });
}

#[test]
fn large_grids_with_any_options() {
    for_seeds(120, |random| {
        let case = Case::any(random, 45);
        check(&case, &router(&case), false);
    });
}

#[test]
fn the_corner_search_with_headings_goals_and_landmarks() {
    for_seeds(400, |random| {
        let longest = random.pick(&[6, 20, 40, 75]);
        let mut case = Case::even(random, longest);
        let router = router(&case);
        for landmarks in [false, true] {
            case.choose_ends(random);
            check(&case, &router, landmarks);
        }
    });
}

#[test]
fn free_turns_on_diagonals_and_weights() {
    for_seeds(300, |random| {
        let mut case = Case::even(random, 32);
        (case.turn, case.facing, case.end_facing) = Default::default();
        case.moves = random.pick(&[Headings::EIGHT, Headings::EIGHT, Headings::FOUR]);
        (case.weighted, case.cut_corners, case.mean) =
            (random.percent(50), random.percent(30), random.percent(50));
        if case.weighted {
            case.cells
                .iter_mut()
                .for_each(|cell| *cell = cell.with_weight(random.between(1, 90) as f64 / 10.0));
        }
        check(&case, &router(&case), false);
    });
}

#[test]
fn the_wave_over_uneven_weights() {
    for_seeds(400, |random| {
        let longest = random.pick(&[5, 12, 32]);
        let mut case = Case::even(random, longest);
        case.moves = random.pick(&[
            Headings::EIGHT,
            Headings::FOUR,
            Headings::FOUR,
            Headings(0b0101_1110),
        ]);
        (case.weighted, case.cut_corners, case.mean, case.metric) = (
            true,
            random.percent(30),
            random.percent(50),
            random.percent(10),
        );
        let weights =
            random.pick::<&[f64]>(&[&[1.0, 2.0], &[0.1, 0.3, 2.5, 2.5], &[1.0, 1.0, 3.0, 4000.0]]);
        let kinds = [random.pick(&[0, 15]), 0, random.pick(&[0, 10])];
        case.cells = (0..case.cells.len())
            .map(|_| case.random_cell(random, kinds, weights))
            .collect();
        case.choose_ends(random);
        check(&case, &router(&case), false);
    });
}

#[test]
fn cells_change_between_queries() {
    for_seeds(200, |random| {
        let (is_even, longest) = (random.percent(60), random.pick(&[5, 18]));
        let mut case = if is_even {
            Case::even(random, longest)
        } else {
            Case::any(random, 10)
        };
        case.cells[0] = if case.weighted {
            Cell::OPEN.with_weight(2.0)
        } else {
            case.cells[0]
        };
        let mut router = router(&case);
        for _ in 0..6 {
            check(&case, &router, random.percent(60));
            for _ in 0..random.between(1, 4) {
                let index = random.below(case.cells.len());
                let odd = if is_even && random.percent(90) { 0 } else { 15 };
                case.cells[index] =
                    case.random_cell(random, [45, odd, odd], &[0.0, 0.3, 2.0, 7000.0]);
                router
                    .set(case.shape.pos(index), case.cells[index])
                    .unwrap();
            }
            case.choose_ends(random);
        }
    });
}

#[test]
fn fields() {
    for_seeds(500, |random| {
        let case = Case::any(random, 12);
        let (router, query) = (router(&case), case.query().end_facing(None));
        let expected = plain_route::field(&case, &plain_route::scores(&case));
        for kernel in router
            .kernels(&query, false)
            .into_iter()
            .map(Some)
            .chain([None])
        {
            let field = router.field_with(&query, kernel).unwrap();
            expected.iter().enumerate().for_each(|(i, &cost)| {
                assert_close(field.values.get(i), cost, &(i, kernel, &case))
            });
        }
    });
}

#[test]
fn a_batch_gives_what_single_queries_give() {
    for_seeds(6, |random| {
        let mut case = Case::even(random, 60);
        let mut query = || {
            case.choose_ends(random);
            case.query()
        };
        let queries: Vec<_> = (0..700).map(|_| query()).collect();
        let (alone, mut answers) = (router(&case), Vec::new());
        let keep = |index, answer| {
            answers.push((index, answer));
            Ok(())
        };
        router(&case).route_all(&queries, keep).unwrap();
        assert!(
            answers
                .into_iter()
                .eq(queries.iter().map(|query| alone.route(query)).enumerate())
        );
    });
}
