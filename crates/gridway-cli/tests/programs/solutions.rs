//! Right and wrong programs for the three problems, for `--check` to judge. The first argument names one.

use std::collections::{BTreeSet, HashMap, VecDeque};

type Board = Vec<Vec<u8>>;

fn pedestrian(board: &Board, modulus: u64, no_turn: u8) -> u64 {
    let mut down = vec![0u64; board[0].len()];
    down[0] = 1;
    for row in board {
        let mut right = 0u64;
        for (&cell, down) in row.iter().zip(&mut down) {
            if cell != no_turn {
                right = if cell == b'1' {
                    0
                } else {
                    right.wrapping_add(*down) % modulus
                };
                *down = right;
            }
        }
    }
    down[down.len() - 1]
}

fn every_route(board: &Board, row: usize, col: usize, came_down: bool) -> u64 {
    let on = |down: bool| {
        every_route(
            board,
            row + usize::from(down),
            col + usize::from(!down),
            down,
        )
    };
    match board.get(row).and_then(|cells| cells.get(col)) {
        None | Some(b'1') => 0,
        _ if row + 1 == board.len() && col + 1 == board[0].len() => 1,
        Some(b'2') => on(came_down),
        _ => (on(true) + on(false)) % 20170805,
    }
}

fn ahead(board: &Board, (row, col): (usize, usize), way: usize) -> Option<(usize, usize)> {
    let (row, col) = [
        (row.wrapping_sub(1), col),
        (row, col + 1),
        (row + 1, col),
        (row, col.wrapping_sub(1)),
    ][way];
    board.get(row)?.get(col).map(|_| (row, col))
}

fn racetrack(board: &Board, by_heading: bool, cheapest_first: bool, visit_once: bool) -> u64 {
    let (mut best, mut answer) = (HashMap::new(), u64::MAX);
    let (mut queue, mut heap) = (
        VecDeque::from([(0, (0, 0), 4)]),
        BTreeSet::from([(0, (0, 0), 4)]),
    );
    while let Some((cost, pos, came)) = if cheapest_first {
        heap.pop_first()
    } else {
        queue.pop_front()
    } {
        if pos == (board.len() - 1, board.len() - 1) {
            answer = answer.min(cost);
        }
        for way in 0..4 {
            let Some(next) = ahead(board, pos, way).filter(|&(row, col)| board[row][col] == b'0')
            else {
                continue;
            };
            let cost = cost + if came == 4 || came == way { 100 } else { 600 };
            let known = best
                .entry((next, if by_heading { way } else { 0 }))
                .or_insert(u64::MAX);
            if if visit_once {
                *known == u64::MAX
            } else {
                cost < *known || (cost == *known && !by_heading)
            } {
                *known = cost;
                queue.push_back((cost, next, way));
                heap.insert((cost, next, way));
            }
        }
    }
    answer
}

fn maze(board: &Board, remembers: bool) -> u64 {
    let (mut fates, mut count) = (vec![vec![None; board[0].len()]; board.len()], 0);
    for start in (0..board.len()).flat_map(|row| (0..board[0].len()).map(move |col| (row, col))) {
        let (mut path, mut at) = (Vec::new(), Some(start));
        while let Some((row, col)) = at.filter(|&(row, col)| fates[row][col].is_none()) {
            fates[row][col] = Some(false);
            path.push((row, col));
            at = ahead(
                board,
                (row, col),
                b"URDL"
                    .iter()
                    .position(|&way| way == board[row][col])
                    .unwrap(),
            );
        }
        let escapes = at.is_none_or(|(row, col)| fates[row][col] == Some(true));
        path.into_iter()
            .for_each(|(row, col)| fates[row][col] = remembers.then_some(escapes));
        count += u64::from(escapes);
    }
    count
}

fn main() {
    let board: Board = std::io::stdin()
        .lines()
        .skip(1)
        .map(|line| line.unwrap().replace(' ', "").into())
        .collect();
    let answer = match std::env::args().nth(1).unwrap().as_str() {
        "pedestrian" => pedestrian(&board, 20170805, b'2'),
        "no-modulus" => pedestrian(&board, u64::MAX, b'2'),
        "no-turn-as-open" => pedestrian(&board, 20170805, b'?'),
        "every-route" => every_route(&board, 0, 0, false),
        "racetrack" => racetrack(&board, true, true, false),
        "one-cost-queue" => racetrack(&board, false, false, false),
        "one-cost-heap" => racetrack(&board, false, true, false),
        "visited-flags" => racetrack(&board, true, false, true),
        "maze-escape" => maze(&board, true),
        _ => maze(&board, false),
    };
    println!("{answer}");
}
