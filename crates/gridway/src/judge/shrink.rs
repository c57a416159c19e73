//! Making a board smaller and plainer, for as long as a program still fails on it.
//!
//! Each pass tries one sort of change, the boldest first, and goes on from every board that keeps
//! the failure. Every change removes cells or makes some plain, so the passes come to an end: at a
//! board on which the program fails, and from which no one cut or plain cell leads to another.

use super::board::Board;
use super::mistakes::OneCost;
use super::problem::Problem;
use crate::error::Result;
use crate::grid::kind;
use crate::random::Random;
use crate::space::{Shape, Window};
use std::ops::Range;

/// No smaller track has been found on which one cost for each cell goes wrong.
const LEAST_TRICKY_SIDE: usize = 5;
/// How many cells of a track are drawn again in search of one that can be cut.
const REARRANGEMENTS: usize = 4000;
/// How many of the tracks that are found in that way the program is given.
const MOST_REARRANGED: usize = 12;

/// What to do with a changed board.
pub(super) enum Verdict {
    /// It still fails, so go on from it.
    Keep,
    Reject,
    /// Reject it, and try no more.
    Stop,
}

/// The last board that `judge` keeps. It is also given boards that are not valid, to reject.
pub(super) fn shrink(board: Board, judge: impl FnMut(&Board) -> Result<Verdict>) -> Result<Board> {
    let mut shrinker = Shrinker {
        board,
        judge,
        is_stopped: false,
    };
    loop {
        let before = shrinker.board.clone();
        shrinker.cut()?;
        shrinker.rearrange_and_cut()?;
        shrinker.make_plain()?;
        if shrinker.board == before {
            return Ok(before);
        }
    }
}

struct Shrinker<J> {
    /// The last board that was kept.
    board: Board,
    judge: J,
    is_stopped: bool,
}

impl<J: FnMut(&Board) -> Result<Verdict>> Shrinker<J> {
    /// Goes on from the first of these boards that is kept, and returns whether one was.
    fn keep_first(&mut self, mut candidates: impl Iterator<Item = Board>) -> Result<bool> {
        while !self.is_stopped
            && let Some(candidate) = candidates.next()
        {
            match (self.judge)(&candidate)? {
                Verdict::Keep => {
                    self.board = candidate;
                    return Ok(true);
                }
                Verdict::Reject => {}
                Verdict::Stop => self.is_stopped = true,
            }
        }
        Ok(false)
    }

    /// Cuts out rows and columns, the most at a time first.
    fn cut(&mut self) -> Result<()> {
        let Shape { rows, cols } = self.board.shape;
        for length in halvings(rows.max(cols).div_ceil(2)) {
            while self.keep_first(cut_boards(self.board.clone(), length))? {}
        }
        Ok(())
    }

    /// A track's failure hangs on the lengths of two ways, and soon every cut spoils one of them.
    /// Moving walls first makes room. That takes thousands of tries, so a usual wrong method stands
    /// in for the program, which is given only the few smaller tracks that come of it.
    fn rearrange_and_cut(&mut self) -> Result<()> {
        if self.board.problem != Problem::Racetrack {
            return Ok(());
        }
        for method in [OneCost::Queue, OneCost::Heap] {
            while self.board.shape.rows > LEAST_TRICKY_SIDE && method.fails_on(&self.board) {
                let tracks = rearranged_cuts(self.board.clone(), method);
                if !self.keep_first(tracks.take(MOST_REARRANGED))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Makes runs of the other cells plain, the longest runs first.
    fn make_plain(&mut self) -> Result<()> {
        let plain = plain_cell(&self.board);
        for length in halvings(other_cells(&self.board).len().max(1)) {
            for run in other_cells(&self.board).chunks(length) {
                if self.is_stopped {
                    return Ok(());
                }
                let mut plainer = self.board.clone();
                for &index in run {
                    plainer.cells[index] = plain;
                }
                self.keep_first(std::iter::once(plainer))?;
            }
        }
        Ok(())
    }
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

/// The boards with so many rows or columns cut out; both, where a board must be square.
fn cut_boards(board: Board, length: usize) -> impl Iterator<Item = Board> {
    let Shape { rows, cols } = board.shape;
    // A cut takes out the whole of a window's rows, and of its columns.
    let mut cuts = Vec::new();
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
    cuts.into_iter().map(move |cut| without(&board, cut))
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

/// Tracks one smaller on which the method fails, cut from a random walk among those of this size.
fn rearranged_cuts(mut track: Board, method: OneCost) -> impl Iterator<Item = Board> {
    let mut random = Random::new(0);
    (0..REARRANGEMENTS).filter_map(move |_| {
        let mut changed = track.clone();
        let index = random.below(track.cells.len());
        changed.cells[index] = if random.percent(25) {
            kind::WALL
        } else {
            kind::OPEN
        };
        if changed != track && method.fails_on(&changed) {
            track = changed;
        }
        let row = random.below(track.shape.rows);
        let col = random.below(track.shape.cols);
        let cut = without(&track, Window::new(row..row + 1, col..col + 1));
        method.fails_on(&cut).then_some(cut)
    })
}

fn plain_cell(board: &Board) -> u8 {
    if board.is_maze() { b'U' } else { kind::OPEN }
}

/// The indices of the cells that are not plain.
fn other_cells(board: &Board) -> Vec<usize> {
    let plain = plain_cell(board);
    (0..board.cells.len())
        .filter(|&index| board.cells[index] != plain)
        .collect()
}
