//! Making a board smaller and plainer, for as long as a program still fails on it.
//!
//! It takes the first change that keeps the failure and starts again, with the boldest changes
//! first. Every change removes cells or makes some plain, so it comes to an end.

use super::board::Board;
use crate::error::Result;
use crate::grid::kind;
use crate::space::{Shape, Window};
use std::ops::Range;

/// What to do with a changed board.
pub(super) enum Verdict {
    /// It still fails, so go on from it.
    Keep,
    Reject,
    /// Reject it, and try no more.
    Stop,
}

/// The last board that `judge` keeps. It is given only valid boards, each with its right answer.
pub(super) fn shrink(
    mut board: Board,
    mut judge: impl FnMut(&Board, u64) -> Result<Verdict>,
) -> Result<Board> {
    while let Some(simpler) = first_kept(&board, &mut judge)? {
        board = simpler;
    }
    Ok(board)
}

fn first_kept(
    board: &Board,
    judge: &mut impl FnMut(&Board, u64) -> Result<Verdict>,
) -> Result<Option<Board>> {
    for changed in smaller_boards(board).chain(plainer_boards(board)) {
        let Some(answer) = changed.valid_answer() else {
            continue;
        };
        match judge(&changed, answer)? {
            Verdict::Keep => return Ok(Some(changed)),
            Verdict::Reject => {}
            Verdict::Stop => break,
        }
    }
    Ok(None)
}

/// A length, then half of it, and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |&length| (length > 1).then_some(length / 2))
}

/// The whole spans of this length along a side, from the last to the first.
fn spans(side: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    let places = (0..side / length).rev();
    places.map(move |place| place * length..(place + 1) * length)
}

/// The boards with some rows or columns cut out, the largest cuts first.
fn smaller_boards(board: &Board) -> impl Iterator<Item = Board> {
    let Shape { rows, cols } = board.shape;
    // A cut takes out the whole of a window's rows, and of its columns.
    let mut cuts = Vec::new();
    for length in halvings(rows.max(cols).div_ceil(2)) {
        if board.problem.is_square() {
            for cut_rows in spans(rows, length) {
                for cut_cols in spans(cols, length) {
                    cuts.push(Window::new(cut_rows.clone(), cut_cols));
                }
            }
        } else {
            cuts.extend(spans(rows, length).map(|cut_rows| Window::new(cut_rows, 0..0)));
            cuts.extend(spans(cols, length).map(|cut_cols| Window::new(0..0, cut_cols)));
        }
    }
    cuts.into_iter().map(|cut| without(board, cut))
}

fn without(board: &Board, cut: Window) -> Board {
    let mut cells = Vec::new();
    for (pos, &cell) in board.shape.positions().zip(&board.cells) {
        if !cut.rows().contains(&pos.row) && !cut.cols().contains(&pos.col) {
            cells.push(cell);
        }
    }
    let shape = Shape {
        rows: board.shape.rows - cut.shape.rows,
        cols: board.shape.cols - cut.shape.cols,
    };
    Board::new(board.problem, shape, cells).with_open_corners()
}

/// The boards with a run of their other cells made plain, the longest runs first.
fn plainer_boards(board: &Board) -> impl Iterator<Item = Board> {
    let plain = if board.is_maze() { b'U' } else { kind::OPEN };
    let others: Vec<_> = (0..board.cells.len())
        .filter(|&index| board.cells[index] != plain)
        .collect();
    let count = others.len();
    let runs = halvings(count.max(1)).flat_map(move |length| {
        let firsts = (0..count).step_by(length);
        firsts.map(move |first| first..count.min(first + length))
    });
    runs.map(move |run| {
        let mut plainer = board.clone();
        for &index in &others[run] {
            plainer.cells[index] = plain;
        }
        plainer
    })
}
