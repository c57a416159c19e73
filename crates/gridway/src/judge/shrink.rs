//! Making a board smaller and plainer, for as long as a program still fails on it.
//!
//! Each pass tries one sort of change, the boldest first, and goes on from every board that keeps
//! the failure. Every change removes cells or makes some plain, so the passes come to an end: at a
//! board on which the program fails, and from which no one change leads to another such.

use super::board::Board;
use super::mistakes::defeats_one_cost;
use super::problem::Problem;
use crate::error::Result;
use crate::grid::kind;
use crate::space::{Shape, Window};
use std::ops::Range;

/// A track has about the fourth power of its side in patched cuts, too many past this side.
const LONGEST_PATCHED: usize = 9;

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
        shrinker.cut_and_patch()?;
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

    /// A cut often opens a short way through a track, or closes a way that the failure needs, and
    /// one changed cell mends that. Such boards are many, so only the promising ones are tried.
    fn cut_and_patch(&mut self) -> Result<()> {
        if self.board.problem != Problem::Racetrack {
            return Ok(());
        }
        while self.board.shape.rows <= LONGEST_PATCHED {
            let patched = cut_boards(self.board.clone(), 1).flat_map(patched_tracks);
            if !self.keep_first(patched.filter(defeats_one_cost))? {
                break;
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

/// The tracks with one wall added or taken away.
fn patched_tracks(track: Board) -> impl Iterator<Item = Board> {
    (0..track.cells.len()).map(move |index| {
        let mut patched = track.clone();
        let is_open = track.cells[index] == kind::OPEN;
        patched.cells[index] = if is_open { kind::WALL } else { kind::OPEN };
        patched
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
