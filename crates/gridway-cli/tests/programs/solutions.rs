//! Right and wrong programs for the three problems, for `--check` to judge. The first argument
//! names one.

use std::collections::{BTreeSet, HashMap, VecDeque};

type Board = Vec<Vec<u8>>;
type Pos = (usize, usize);

const MODULUS: u64 = 20170805;
/// The four headings, as Maze Escape writes them.
const HEADINGS: &[u8] = b"URDL";
/// The heading at the start, from which no move is a turn.
const NO_HEADING: usize = HEADINGS.len();

/// Sweeps the rows, with the routes that leave each cell downward and to the right.
fn pedestrian(board: &Board, modulus: u64, no_turn: u8) -> u64 {
    let mut down = vec![0u64; board[0].len()];
    down[0] = 1;
    for row in board {
        let mut right = 0u64;
        for (&cell, down) in row.iter().zip(&mut down) {
            if cell == b'1' {
                right = 0;
                *down = 0;
            } else if cell != no_turn {
                right = right.wrapping_add(*down) % modulus;
                *down = right;
            }
        }
    }
    down[down.len() - 1]
}

/// Walks each route by itself, in exponential time.
fn every_route(board: &Board, (row, col): Pos, came_down: bool) -> u64 {
    let down = || every_route(board, (row + 1, col), true);
    let right = || every_route(board, (row, col + 1), false);
    match board.get(row).and_then(|cells| cells.get(col)) {
        None | Some(b'1') => 0,
        _ if row + 1 == board.len() && col + 1 == board[0].len() => 1,
        Some(b'2') if came_down => down(),
        Some(b'2') => right(),
        _ => (down() + right()) % MODULUS,
    }
}

fn ahead(board: &Board, (row, col): Pos, heading: usize) -> Option<Pos> {
    let (row, col) = match HEADINGS[heading] {
        b'U' => (row.checked_sub(1)?, col),
        b'R' => (row, col + 1),
        b'D' => (row + 1, col),
        _ => (row, col.checked_sub(1)?),
    };
    (row < board.len() && col < board[0].len()).then_some((row, col))
}

/// Which arrivals at a cell a search goes on from.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// The right way.
    CheapestByHeading,
    /// Loses a dearer arrival that would save a turn.
    CheapestByCell,
    /// Loses a cheaper arrival that comes later.
    FirstByHeading,
}

#[derive(Clone, Copy)]
enum Order {
    CheapestFirst,
    OldestFirst,
}

fn racetrack(board: &Board, keep: Keep, order: Order) -> u64 {
    let start = (0, (0, 0), NO_HEADING);
    let goal = (board.len() - 1, board.len() - 1);
    let mut queue = VecDeque::from([start]);
    let mut heap = BTreeSet::from([start]);
    let mut best = HashMap::new();
    let mut answer = u64::MAX;
    loop {
        let arrival = match order {
            Order::CheapestFirst => heap.pop_first(),
            Order::OldestFirst => queue.pop_front(),
        };
        let Some((cost, pos, came)) = arrival else {
            return answer;
        };
        if pos == goal {
            answer = answer.min(cost);
        }
        for heading in 0..HEADINGS.len() {
            let next = match ahead(board, pos, heading) {
                Some((row, col)) if board[row][col] == b'0' => (row, col),
                _ => continue,
            };
            let is_straight = came == NO_HEADING || came == heading;
            let cost = cost + if is_straight { 100 } else { 600 };
            let slot = if keep == Keep::CheapestByCell {
                0
            } else {
                heading
            };
            let known = best.entry((next, slot)).or_insert(u64::MAX);
            let goes_on = match keep {
                Keep::CheapestByHeading => cost < *known,
                Keep::CheapestByCell => cost <= *known,
                Keep::FirstByHeading => *known == u64::MAX,
            };
            if goes_on {
                *known = cost;
                queue.push_back((cost, next, heading));
                heap.insert((cost, next, heading));
            }
        }
    }
}

/// Follows the path from each cell. Unless it `remembers` their fates, that takes quadratic time.
fn maze(board: &Board, remembers: bool) -> u64 {
    let mut fates = vec![vec![None; board[0].len()]; board.len()];
    let mut count = 0;
    for row in 0..board.len() {
        for col in 0..board[0].len() {
            let (path, escapes) = follow(board, &mut fates, (row, col));
            for (row, col) in path {
                fates[row][col] = remembers.then_some(escapes);
            }
            count += u64::from(escapes);
        }
    }
    count
}

/// The cells of unknown fate on the path from `start`, and whether it escapes.
fn follow(board: &Board, fates: &mut [Vec<Option<bool>>], start: Pos) -> (Vec<Pos>, bool) {
    let mut path = Vec::new();
    let mut at = Some(start);
    while let Some((row, col)) = at {
        if let Some(escapes) = fates[row][col] {
            return (path, escapes);
        }
        // A path that comes back here has found a loop.
        fates[row][col] = Some(false);
        path.push((row, col));
        let heading = HEADINGS.iter().position(|&one| one == board[row][col]);
        at = ahead(board, (row, col), heading.unwrap());
    }
    (path, true)
}

fn main() {
    let board: Board = std::io::stdin()
        .lines()
        .skip(1)
        .map(|line| line.unwrap().replace(' ', "").into())
        .collect();
    let answer = match std::env::args().nth(1).unwrap().as_str() {
        "pedestrian" => pedestrian(&board, MODULUS, b'2'),
        "no-modulus" => pedestrian(&board, u64::MAX, b'2'),
        "no-turn-as-open" => pedestrian(&board, MODULUS, b'?'),
        "every-route" => every_route(&board, (0, 0), false),
        "racetrack" => racetrack(&board, Keep::CheapestByHeading, Order::CheapestFirst),
        "one-cost-queue" => racetrack(&board, Keep::CheapestByCell, Order::OldestFirst),
        "one-cost-heap" => racetrack(&board, Keep::CheapestByCell, Order::CheapestFirst),
        "visited-flags" => racetrack(&board, Keep::FirstByHeading, Order::OldestFirst),
        "maze-escape" => maze(&board, true),
        "no-memory" => maze(&board, false),
        other => panic!("{other} is not a method"),
    };
    println!("{answer}");
}
