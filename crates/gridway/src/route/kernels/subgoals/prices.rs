//! The three costs of the subgoal search.

use crate::route::search::{Score, Search};
use crate::rules::COST_LIMIT;
use crate::space::{Heading, Pos};

#[derive(Clone, Copy)]
pub(super) struct Prices {
    pub straight: u64,
    pub diagonal: u64,
    /// For each 45° of a turn.
    pub turn: u64,
}

impl Prices {
    /// `None` unless the legs of this question's routes can slide.
    pub fn of(search: &Search) -> Option<Self> {
        let moves = search.costs.even_move_costs()?;
        let prices = Self {
            straight: moves[Heading::N as usize],
            diagonal: moves[Heading::NE as usize],
            turn: search.costs.turn_cost(1)?,
        };
        let cells_are_square = Heading::ALL.map(|heading| prices.of_move(heading)) == moves;
        let is_sound = cells_are_square
            && prices.cannot_overflow(search)
            && prices.shortcuts_pay()
            && prices.turns_add_up(search);
        is_sound.then_some(prices)
    }

    /// Legs are priced by multiplying, which does not stop at the limit.
    fn cannot_overflow(self, search: &Search) -> bool {
        let cells = search.model.shape().cells() as u64;
        self.diagonal.saturating_add(self.turn) < COST_LIMIT / 16 / cells
    }

    /// A diagonal must beat the two straight moves round it, and two straight moves a zigzag.
    fn shortcuts_pay(self) -> bool {
        self.straight < self.diagonal && self.diagonal < 2 * self.straight
    }

    /// A shortcut merges turns, so they must cost in proportion to their angle. A best route turns
    /// by more than 90° only at an end with a heading, so without one such turns may cost more.
    fn turns_add_up(self, search: &Search) -> bool {
        let has_end_headings = search.trip.facing.is_some() || search.trip.end_facing.is_some();
        (2..=4).all(|angle| {
            let cost = search.costs.turn_cost(angle).unwrap_or(u64::MAX);
            let in_proportion = angle as u64 * self.turn;
            if angle == 2 || has_end_headings {
                cost == in_proportion
            } else {
                cost >= in_proportion
            }
        })
    }

    #[inline]
    pub fn of_move(self, heading: Heading) -> u64 {
        if heading.is_diagonal() {
            self.diagonal
        } else {
            self.straight
        }
    }

    #[inline]
    pub fn of_turn(self, from: Heading, to: Heading) -> Score {
        let angle = from.angle_to(to);
        Score::new(angle as u64 * self.turn, u32::from(angle > 0), 0)
    }

    /// The cost of the moves between two cells if no wall is in the way.
    #[inline]
    pub fn octile(self, from: Pos, to: Pos) -> u64 {
        let rows = from.row.abs_diff(to.row) as u64;
        let cols = from.col.abs_diff(to.col) as u64;
        rows.min(cols) * self.diagonal + rows.abs_diff(cols) * self.straight
    }
}
