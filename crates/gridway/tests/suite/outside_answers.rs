//! Answers that come from elsewhere. A mistake in the model would pass both a kernel and its plain
//! solver.

use gridway::{BigUint, Cell, ErrorKind, Grid, Query, Router, Routes, Rules, judge};
use pathfinding::prelude::dijkstra;

fn open(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |_| Cell::OPEN).unwrap()
}

fn routes(grid: &Grid, rules: &Rules) -> Routes {
    Routes::new(grid, rules, &Query::new()).unwrap()
}

/// Rows of numbers, from a word of digits for each.
fn numbers(words: &str) -> Vec<Vec<u8>> {
    let row = |word: &str| word.bytes().map(|digit| digit - b'0').collect();
    words.split(' ').map(row).collect()
}

#[test]
fn pedestrian_answers_its_published_samples() {
    for (city, count) in [("000 000 000", 6), ("020002 002010 100220", 2)] {
        assert_eq!(judge::pedestrian(&numbers(city)), Ok(count));
    }
}

#[test]
fn racetrack_answers_its_published_samples() {
    let samples = [
        ("000 000 000", 900),
        (
            "00000001 00000000 00000100 00001000 00010001 00100010 01000100 10000000",
            3800,
        ),
        ("0010 0000 0101 1000", 2100),
        ("000000 011110 001000 100101 010001 000000", 3200),
    ];
    for (board, cost) in samples {
        assert_eq!(judge::racetrack(&numbers(board)), Ok(cost));
    }
}

#[test]
fn maze_escape_answers_its_published_samples() {
    let samples = [
        (["DDD", "DDD", "DDD"], 9),
        (["DDR", "DLU", "LLL"], 9),
        (["RRD", "RDD", "ULL"], 0),
        (["RRDD", "RRDR", "DULU"], 4),
    ];
    for (maze, cells) in samples {
        assert_eq!(judge::maze_escape(&maze), Ok(cells));
    }
}

fn binomial(all: usize, chosen: usize) -> BigUint {
    let mut product = BigUint::from(1u8);
    for k in 1..=chosen {
        product = product * (all - chosen + k) / k;
    }
    product
}

#[test]
fn counts_on_open_grids_are_binomials() {
    const MODULUS: u64 = 20_170_805;
    for (rows, cols) in [(1, 1), (1, 9), (68, 68), (517, 600), (3, 5000)] {
        let expected = binomial(rows + cols - 2, rows - 1);
        let routes = routes(&open(rows, cols), &Rules::new());
        let residue = routes.count_mod(MODULUS).unwrap();
        assert_eq!(BigUint::from(residue), &expected % MODULUS);
        assert_eq!(routes.count(), Ok(expected));
    }
}

/// Asserts the counts on squares of side 1, 2 and so on, against terms from the OEIS.
fn assert_sequence(grid: fn(usize) -> Grid, rules: &Rules, terms: [u32; 7]) {
    for (side, term) in (1..).zip(terms) {
        assert_eq!(
            routes(&grid(side), rules).count(),
            Ok(term.into()),
            "side {side}"
        );
    }
}

fn square(side: usize) -> Grid {
    open(side, side)
}

/// A square with walls below its diagonal.
fn triangle(side: usize) -> Grid {
    Grid::from_fn(side, side, |pos| (pos.row > pos.col).into()).unwrap()
}

fn with_diagonal() -> Rules {
    Rules::new()
        .moves("E,S,SE".parse().unwrap())
        .cut_corners(true)
}

#[test]
fn a_diagonal_move_gives_the_central_delannoy_numbers() {
    // A001850
    assert_sequence(square, &with_diagonal(), [1, 3, 13, 63, 321, 1683, 8989]);
}

#[test]
fn a_triangle_gives_the_catalan_numbers() {
    // A000108
    assert_sequence(triangle, &Rules::new(), [1, 1, 2, 5, 14, 42, 132]);
}

#[test]
fn a_triangle_with_a_diagonal_move_gives_the_large_schroeder_numbers() {
    // A006318
    assert_sequence(triangle, &with_diagonal(), [1, 2, 6, 22, 90, 394, 1806]);
}

#[test]
fn a_run_limit_of_two_gives_the_paths_with_no_three_equal_steps() {
    // A177790
    assert_sequence(square, &Rules::new().max_run(2), [1, 2, 6, 14, 34, 84, 208]);
}

/// Every route crosses each anti-diagonal once.
#[test]
fn shares_on_each_anti_diagonal_sum_to_one_when_counts_outgrow_a_float() {
    const SIDE: usize = 800;
    let is_wall = |row, col| (row * 31 + col * col) % 23 == 5;
    let grid = Grid::from_fn(SIDE, SIDE, |pos| is_wall(pos.row, pos.col).into()).unwrap();
    let routes = routes(&grid, &Rules::new());
    // An f64 holds counts of up to 1024 bits.
    assert!(routes.count().unwrap().bits() > 1300);

    let shares = routes.share().unwrap();
    let mut sums = vec![0.0; 2 * SIDE - 1];
    for row in 0..SIDE {
        for col in 0..SIDE {
            sums[row + col] += shares.get((row, col)).unwrap();
        }
    }
    for sum in sums {
        assert!((sum - 1.0).abs() < 1e-9, "{sum}");
    }
}

/// Racetrack Construction by the `pathfinding` crate, over a cell and the move that entered it.
fn peer_racetrack(board: &[Vec<u8>]) -> Option<u64> {
    type State = (usize, usize, Option<usize>);
    let side = board.len();
    let successors = |&(row, col, last_move): &State| {
        let neighbours = [
            (row, col + 1),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row.wrapping_sub(1), col),
        ];
        let mut successors = Vec::new();
        for (this_move, (row, col)) in neighbours.into_iter().enumerate() {
            if row < side && col < side && board[row][col] == 0 {
                let is_straight = last_move.is_none_or(|last| last == this_move);
                let cost = if is_straight { 100 } else { 600 };
                successors.push(((row, col, Some(this_move)), cost));
            }
        }
        successors
    };
    let is_goal = |&(row, col, _): &State| row == side - 1 && col == side - 1;
    let (_, cost) = dijkstra(&(0, 0, None), successors, is_goal)?;
    Some(cost)
}

#[test]
fn racetracks_agree_with_the_pathfinding_crate() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let side = random.usize(2..=30);
        let mut board = vec![vec![0; side]; side];
        for cell in board.iter_mut().flatten() {
            *cell = u8::from(random.u8(..100) < 22);
        }
        board[0][0] = 0;
        assert_eq!(judge::racetrack(&board).ok(), peer_racetrack(&board));
    }
}

/// The cost of a route of 41 steps.
fn cost_under(rules: Rules) -> gridway::Result<f64> {
    let route = Router::new(&open(3, 40), &rules)?.route(&Query::new())?;
    Ok(route.cost())
}

#[test]
fn a_total_just_within_a_floats_whole_numbers_is_exact() {
    assert_eq!(cost_under(Rules::new().step(1e14)), Ok(41e14));
}

#[test]
fn a_total_that_cannot_be_held_is_an_error() {
    for step in [1e15, 1e308] {
        let error = cost_under(Rules::new().step(step)).unwrap_err();
        assert!(error.to_string().contains("too large"), "{error}");
    }
}

#[test]
fn moves_that_cannot_reach_the_goal_give_no_route() {
    let error = cost_under(Rules::new().moves("S".parse().unwrap())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoRoute);
}
