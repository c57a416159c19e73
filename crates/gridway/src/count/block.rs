//! The plain case of counting: one start, one goal, two moves at a right angle, and only open, wall
//! and no-turn cells.
//!
//! Each cell takes in the routes that come from the left and from above, and passes them on:
//!
//! | Cell | Rightward | Downward |
//! |---|---|---|
//! | open | left + above | left + above |
//! | wall | 0 | 0 |
//! | no turn | left | above |
//!
//! One route enters the start from above, and the count is what leaves the goal downward. The
//! kernels in `modular` and `exact` both work out this recurrence.

use crate::grid::{Grid, kind};
use crate::rules::{Model, Trip};
use crate::space::{Heading, Headings, Pos, Shape, Window};

/// The rectangle from the start to the goal, mirrored so that routes run right and down.
pub(super) struct Block<'a> {
    grid: &'a Grid,
    window: Window,
    upward: bool,
    leftward: bool,
}

impl<'a> Block<'a> {
    /// `None` unless this is the plain case.
    pub fn new(model: &'a Model, trip: &Trip) -> Option<Self> {
        let (&[start], &[goal]) = (&trip.starts[..], &trip.goals[..]) else {
            return None;
        };
        let has_arrows = model.grid.exits.is_some();
        let allows_right_angles = model.turn_costs[2].is_finite();
        let fixes_a_heading = trip.facing.is_some() || trip.end_facing.is_some();
        let is_plain = model.moves == toward(start, goal)
            && allows_right_angles
            && !has_arrows
            && !model.has_limits()
            && !fixes_a_heading;
        if !is_plain {
            return None;
        }
        Some(Self {
            grid: &model.grid,
            window: Window::around([start, goal].into_iter()),
            upward: goal.row < start.row,
            leftward: goal.col < start.col,
        })
    }

    pub fn shape(&self) -> Shape {
        self.window.shape
    }

    /// Copies a row's kinds. Both ends count as open, since neither has a heading to keep.
    pub fn copy_row(&self, row: usize, kinds: &mut [u8]) {
        let Shape { rows, cols } = self.shape();
        let corner = self.window.corner;
        let from_top = if self.upward { rows - 1 - row } else { row };
        let first = Pos::new(corner.row + from_top, corner.col);
        let first = self.grid.shape().index(first);
        kinds.copy_from_slice(&self.grid.kinds[first..first + cols]);
        if self.leftward {
            kinds.reverse();
        }
        if row == 0 {
            kinds[0] = kind::OPEN;
        }
        if row == rows - 1 {
            kinds[cols - 1] = kind::OPEN;
        }
    }
}

/// The two headings from `start` toward `goal`: east and south on a tie.
pub(super) fn toward(start: Pos, goal: Pos) -> Headings {
    let vertical = if goal.row < start.row {
        Heading::N
    } else {
        Heading::S
    };
    let horizontal = if goal.col < start.col {
        Heading::W
    } else {
        Heading::E
    };
    Headings::from_iter([vertical, horizontal])
}
