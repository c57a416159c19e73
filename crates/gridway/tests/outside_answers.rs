//! Answers that come from elsewhere. A mistake in the model would pass both a kernel and its plain solver.

use gridway::{BigUint, Cell, ErrorKind, Grid, Query, Router, Routes, Rules, judge};
use pathfinding::prelude::dijkstra;

fn open(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |_| Cell::OPEN).unwrap()
}

fn count(grid: &Grid, rules: &Rules) -> BigUint {
    Routes::new(grid, rules, &Query::new())
        .unwrap()
        .count()
        .unwrap()
}

#[test]
fn the_published_samples() {
    assert_eq!(judge::pedestrian(&[[0; 3]; 3]), Ok(6));
    assert_eq!(
        judge::pedestrian(&[[0, 2, 0, 0, 0, 2], [0, 0, 2, 0, 1, 0], [1, 0, 0, 2, 2, 0]]),
        Ok(2)
    );
    let boards = [
        ("000 000 000", 900),
        (
            "00000001 00000000 00000100 00001000 00010001 00100010 01000100 10000000",
            3800,
        ),
        ("0010 0000 0101 1000", 2100),
        ("000000 011110 001000 100101 010001 000000", 3200),
    ];
    for (board, cost) in boards {
        let rows: Vec<Vec<u8>> = board
            .split(' ')
            .map(|row| row.bytes().map(|digit| digit - b'0').collect())
            .collect();
        assert_eq!(judge::racetrack(&rows), Ok(cost));
    }
    for (maze, cells) in [
        (["DDD"; 3], 9),
        (["DDR", "DLU", "LLL"], 9),
        (["RRD", "RDD", "ULL"], 0),
        (["RRDD", "RRDR", "DULU"], 4),
    ] {
        assert_eq!(judge::maze_escape(&maze), Ok(cells));
    }
}

#[test]
fn what_the_usual_solutions_get_wrong() {
    assert_eq!(judge::pedestrian(&[[0]]), Ok(1));
    assert_eq!(
        judge::racetrack(&[[0, 1], [1, 0]]).unwrap_err().kind(),
        ErrorKind::NoRoute
    );
    assert!(
        judge::maze_escape(&["DQ"])
            .unwrap_err()
            .to_string()
            .contains("`Q`")
    );
    assert_eq!(judge::maze_escape(&["R".repeat(2_000_000)]), Ok(2_000_000));
}

#[test]
fn binomials_on_open_grids() {
    for (rows, cols) in [(1u32, 1u32), (1, 9), (68, 68), (517, 600), (3, 5000)] {
        let binomial = (1..rows).fold(BigUint::from(1u8), |product, k| {
            product * (cols - 1 + k) / k
        });
        let routes = Routes::new(
            &open(rows as usize, cols as usize),
            &Rules::new(),
            &Query::new(),
        )
        .unwrap();
        assert_eq!(
            routes.count_mod(20_170_805).map(BigUint::from),
            Ok(&binomial % 20_170_805u32)
        );
        assert_eq!(routes.count(), Ok(binomial));
    }
}

#[test]
fn sequences_from_the_oeis() {
    let terms = |count: &dyn Fn(usize) -> BigUint| {
        (1..=7)
            .map(|side| count(side).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let kings = Rules::new()
        .moves("E,S,SE".parse().unwrap())
        .cut_corners(true);
    let triangle = |side| Grid::from_fn(side, side, |pos| (pos.row > pos.col).into()).unwrap();
    // A001850, central Delannoy numbers; A000108, Catalan numbers; A006318, large Schröder numbers.
    assert_eq!(
        terms(&|side| count(&open(side, side), &kings)),
        "1 3 13 63 321 1683 8989"
    );
    assert_eq!(
        terms(&|side| count(&triangle(side), &Rules::new())),
        "1 1 2 5 14 42 132"
    );
    assert_eq!(
        terms(&|side| count(&triangle(side), &kings)),
        "1 2 6 22 90 394 1806"
    );
    // A177790, paths with no three equal steps in a row.
    assert_eq!(
        terms(&|side| count(&open(side, side), &Rules::new().max_run(2))),
        "1 2 6 14 34 84 208"
    );
}

#[test]
fn shares_on_every_anti_diagonal_of_a_large_grid_sum_to_one() {
    const SIDE: usize = 2000;
    let grid = Grid::from_fn(SIDE, SIDE, |pos| {
        ((pos.row * 31 + pos.col * pos.col) % 23 == 5).into()
    })
    .unwrap();
    let shares = Routes::new(&grid, &Rules::new(), &Query::new())
        .unwrap()
        .share()
        .unwrap();
    let mut sums = vec![0.0; 2 * SIDE - 1];
    (0..SIDE * SIDE)
        .for_each(|i| sums[i / SIDE + i % SIDE] += shares.get((i / SIDE, i % SIDE)).unwrap());
    assert!(sums.iter().all(|sum| (sum - 1.0).abs() < 1e-9));
}

#[test]
fn racetracks_agree_with_the_pathfinding_crate() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let side = random.usize(2..=30);
        let mut board: Vec<Vec<u8>> = (0..side)
            .map(|_| (0..side).map(|_| (random.u8(..100) < 22).into()).collect())
            .collect();
        board[0][0] = 0;
        let moves = |&(row, col, came): &(usize, usize, usize)| {
            let ahead = [
                (row, col + 1),
                (row + 1, col),
                (row, col.wrapping_sub(1)),
                (row.wrapping_sub(1), col),
            ];
            let free = ahead
                .into_iter()
                .zip(0..)
                .filter(|&((r, c), _)| r < side && c < side && board[r][c] == 0);
            free.map(move |((r, c), way)| {
                (
                    (r, c, way),
                    if came == 4 || came == way { 100 } else { 600 },
                )
            })
        };
        let expected = dijkstra(&(0, 0, 4), moves, |&(row, col, _)| {
            row + col == 2 * side - 2
        })
        .map(|(_, cost)| cost);
        assert_eq!(judge::racetrack(&board).ok(), expected);
    }
}

#[test]
fn totals_that_cannot_be_held_are_errors_and_impossible_moves_are_not() {
    let cost = |rules: Rules| {
        Router::new(&open(3, 40), &rules)?
            .route(&Query::new())
            .map(|route| route.cost())
    };
    assert_eq!(cost(Rules::new().step(1e14)), Ok(41e14));
    assert!(
        cost(Rules::new().step(1e15))
            .unwrap_err()
            .to_string()
            .contains("too large")
    );
    assert!(
        cost(Rules::new().step(1e308))
            .unwrap_err()
            .to_string()
            .contains("too large")
    );
    assert_eq!(
        cost(Rules::new().moves("S".parse().unwrap()))
            .unwrap_err()
            .kind(),
        ErrorKind::NoRoute
    );
}
