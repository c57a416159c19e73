//! The least that the moves across an offset can cost.

use crate::rules::{COST_LIMIT, CostModel, Model};
use crate::space::{Pos, Window};

/// The octile distance in units of cost. It never falls by more than a move costs.
#[derive(Clone, Copy)]
pub(super) struct Octile {
    /// The least cost of changing the row, the column, and both.
    vertical: u64,
    horizontal: u64,
    diagonal: u64,
}

impl Octile {
    pub fn new(model: &Model, costs: &CostModel) -> Self {
        let cheapest_move = |counts: fn((isize, isize)) -> bool| {
            let moves = model.moves.iter().filter(|heading| counts(heading.delta()));
            moves.map(|heading| costs.least_move_cost(heading)).min()
        };
        // An offset that no move can change costs nothing here; a huge bound would read as an
        // overflow.
        let vertical = cheapest_move(|(down, _)| down != 0).unwrap_or(0);
        let horizontal = cheapest_move(|(_, right)| right != 0).unwrap_or(0);
        let diagonal = cheapest_move(|(down, right)| down != 0 && right != 0);
        let diagonal = diagonal.unwrap_or(u64::MAX).min(vertical + horizontal);
        Self {
            vertical,
            horizontal,
            diagonal,
        }
    }

    #[inline]
    pub fn across(&self, (down, right): (isize, isize)) -> u64 {
        let rows = down.unsigned_abs() as u128;
        let cols = right.unsigned_abs() as u128;
        let diagonals = rows.min(cols);
        let cost = diagonals * u128::from(self.diagonal)
            + (rows - diagonals) * u128::from(self.vertical)
            + (cols - diagonals) * u128::from(self.horizontal);
        cost.min(COST_LIMIT.into()) as u64
    }

    /// To the nearest cell of a window that is not empty.
    #[inline]
    pub fn reaching(&self, pos: Pos, window: Window) -> u64 {
        let rows = window.rows();
        let cols = window.cols();
        let nearest = Pos::new(
            pos.row.clamp(rows.start, rows.end - 1),
            pos.col.clamp(cols.start, cols.end - 1),
        );
        self.across(pos.delta_to(nearest))
    }
}
