//! The counting kernels against the plain counter.

use super::case::Case;
use super::plain_count::{self, Counted};
use super::{assert_close, for_seeds};
use crate::BigUint;
use crate::count::{Footfall, Kernel, Routes};
use crate::random::Random;
use crate::rules::Query;
use crate::space::{Heading, Headings, Pos};
use fearless_simd::Level;
use std::collections::BTreeMap;

fn kernels() -> Vec<Kernel> {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            Level::new().as_sse4_2().map(Level::Sse4_2),
            Level::new().as_avx2().map(Level::Avx2),
        ]
        .into_iter()
        .flatten(),
    );
    levels
        .into_iter()
        .map(Kernel::Vectors)
        .chain([Kernel::Rows, Kernel::General])
        .collect()
}

fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    let float = |number: &BigUint| number.to_string().parse::<f64>().unwrap();
    if *part == BigUint::ZERO {
        0.0
    } else {
        float(part) / float(whole)
    }
}

fn cells_of(waypoints: &[Pos]) -> Vec<Pos> {
    let moves = crate::route::legs(waypoints)
        .flat_map(|leg| (1..=leg.steps).map(move |n| leg.from.ahead(leg.heading, n)));
    [waypoints[0]].into_iter().chain(moves).collect()
}

fn check(
    case: &Case,
    routes: &Routes,
    Counted {
        count,
        cost,
        visits,
    }: Counted,
    cheapest: bool,
    random: &mut Random,
) {
    let modulus = random.pick(&[
        1,
        2,
        10,
        20_170_805,
        (1 << 31) - 1,
        1 << 31,
        1 << 32,
        (1 << 63) - 1,
    ]);
    let remainder = u64::try_from(&count % modulus).unwrap();
    assert_eq!(routes.count_mod(modulus), Ok(remainder), "{case:?}");
    for kernel in kernels() {
        assert_eq!(
            routes.count_with(kernel).as_ref(),
            Ok(&count),
            "{kernel:?} {case:?}"
        );
        let modulus = if matches!(kernel, Kernel::Vectors(_)) {
            modulus.min(1 << 31)
        } else {
            modulus
        };
        assert_eq!(
            routes.count_mod_with(modulus, kernel).map(BigUint::from),
            Ok(&count % modulus),
            "{kernel:?} {case:?}"
        );
    }
    assert_close(
        routes.cost().unwrap_or(f64::NAN),
        cost.filter(|_| cheapest)
            .map_or(f64::NAN, |cost| cost.value()),
        case,
    );
    let shares = routes.share().unwrap();
    visits.iter().enumerate().for_each(|(i, visits)| {
        assert_close(shares.values.get(i), ratio(visits, &count), &(i, case))
    });
    assert_eq!(
        routes.cells_on_routes(),
        Ok(visits
            .iter()
            .filter(|&visits| *visits > BigUint::ZERO)
            .count())
    );
    let samples = routes.sample(3, random.bits()).unwrap();
    assert_eq!(samples.len(), if count == BigUint::ZERO { 0 } else { 3 });
    for sample in samples {
        let replayed = case
            .replay(&cells_of(&sample))
            .unwrap_or_else(|| panic!("{sample:?} is no route: {case:?}"));
        assert!(!cheapest || Some(replayed.0) == cost, "{sample:?} {case:?}");
    }
}

/// Moves within a half plane, which cannot lead back.
fn onward_case(random: &mut Random, longest: usize) -> Case {
    let (mut case, first) = (Case::any(random, longest), random.pick(&Heading::ALL));
    case.moves = [first]
        .into_iter()
        .chain(
            (1..4)
                .filter(|_| random.percent(70))
                .map(|by| first.turned(by)),
        )
        .collect();
    case.choose_ends(random);
    case.goals.extend([(); 2].map(|()| case.place(random)));
    case
}

#[test]
fn all_routes_under_any_options() {
    for_seeds(1200, |random| {
        let longest = random.pick(&[4, 9, 9, 32]);
        let case = onward_case(random, longest);
        let routes = Routes::new(&case.grid(), &case.rules(), &case.query()).unwrap();
        check(
            &case,
            &routes,
            plain_count::count(&case, false).unwrap(),
            false,
            random,
        );
    });
}

#[test]
fn corner_to_corner_in_every_direction() {
    for_seeds(150, |random| {
        let longest = random.pick(&[3, 40, 100]);
        let mut case = Case {
            facing: None,
            end_facing: None,
            ..Case::even(random, longest)
        };
        let kinds = [random.pick(&[0, 8]), random.pick(&[0, 22]), 0];
        case.cells = (0..case.cells.len())
            .map(|_| case.random_cell(random, kinds, &[]))
            .collect();
        let (rows, cols) = (case.shape.rows - 1, case.shape.cols - 1);
        let corner = random.pick(&[
            Pos::new(0, 0),
            Pos::new(0, 0),
            Pos::new(rows, 0),
            Pos::new(0, cols),
            Pos::new(rows, cols),
        ]);
        let start = if random.percent(25) {
            case.place(random)
        } else {
            corner
        };
        let goal = Pos::new(rows - corner.row, cols - corner.col);
        let across = if goal.col < start.col {
            Heading::W
        } else {
            Heading::E
        };
        case.moves = Headings::from_iter([
            across,
            if goal.row < start.row {
                Heading::N
            } else {
                Heading::S
            },
        ]);
        (case.starts, case.goals) = (vec![start], vec![goal]);
        let routes = Routes::new(&case.grid(), &crate::rules::Rules::new(), &case.query()).unwrap();
        check(
            &case,
            &routes,
            plain_count::count(&case, false).unwrap(),
            false,
            random,
        );
    });
}

#[test]
fn cheapest_routes_under_any_options() {
    for_seeds(1200, |random| {
        let longest = random.pick(&[3, 7, 7, 12, 30]);
        let case = if longest == 30 {
            Case::even(random, longest)
        } else {
            Case::any(random, longest)
        };
        // The plain counter recurses, once for each move.
        let count = || {
            std::thread::scope(|scope| {
                let plain = std::thread::Builder::new()
                    .stack_size(1 << 26)
                    .spawn_scoped(scope, || plain_count::count(&case, true));
                plain.unwrap().join().unwrap()
            })
        };
        match (
            Routes::cheapest(&case.grid(), &case.rules(), &case.query()),
            count(),
        ) {
            (Ok(routes), Some(counted)) => check(&case, &routes, counted, true, random),
            (Err(error), None) => assert!(error.to_string().contains("infinitely many"), "{error}"),
            (found, counted) => {
                panic!(
                    "{found:?}, but the count is {:?}: {case:?}",
                    counted.map(|counted| counted.count)
                )
            }
        }
    });
}

#[test]
fn samples_are_uniform_whether_floats_or_exact_counts_decide() {
    let grid = "....\n.#..\n..+.\n....".parse().unwrap();
    let rules = crate::rules::Rules::new().moves("E,S,SE".parse().unwrap());
    let routes = Routes::new(&grid, &rules, &Query::new()).unwrap();
    let count = u32::try_from(routes.count().unwrap()).unwrap() as usize;
    for least_doubt in [0.0, 0.2] {
        let mut seen = BTreeMap::<_, f64>::new();
        let samples = routes.sample_with(1000 * count, 5, least_doubt).unwrap();
        samples
            .into_iter()
            .for_each(|sample| *seen.entry(sample).or_default() += 1.0);
        let chi_squared: f64 = seen
            .values()
            .map(|times| (times - 1000.0).powi(2) / 1000.0)
            .sum();
        assert_eq!(seen.len(), count);
        assert!(
            count > 8 && chi_squared < count as f64 + 4.0 * (2.0 * count as f64).sqrt(),
            "{chi_squared} of {count}"
        );
    }
}

#[test]
fn footfall_is_the_weighted_sum_of_shares() {
    for_seeds(60, |random| {
        let (mut case, cheapest) = (onward_case(random, 10), random.percent(50));
        let (mut trips, mut expected) = (Vec::new(), vec![0.0; case.shape.cells()]);
        for weight in [1.0, 0.0, 2.5, 40.0] {
            case.choose_ends(random);
            let Counted { count, visits, .. } = plain_count::count(&case, cheapest).unwrap();
            expected
                .iter_mut()
                .zip(&visits)
                .for_each(|(total, visits)| *total += weight * ratio(visits, &count));
            trips.push((case.query(), weight));
        }
        let prepare = if cheapest {
            Footfall::cheapest
        } else {
            Footfall::new
        };
        let map = prepare(&case.grid(), &case.rules())
            .unwrap()
            .share(&trips)
            .unwrap();
        expected
            .iter()
            .enumerate()
            .for_each(|(i, &share)| assert_close(map.values.get(i), share, &case));
    });
}
