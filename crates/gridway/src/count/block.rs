//! The plain case: one start, one goal, two moves at a right angle, and only open, wall and no-turn cells.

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
    pub fn new(model: &'a Model, trip: &Trip) -> Option<Self> {
        let (&[start], &[goal]) = (&trip.starts[..], &trip.goals[..]) else {
            return None;
        };
        let (upward, leftward) = (goal.row < start.row, goal.col < start.col);
        let plain = model.moves == toward(start, goal)
            && model.grid.exits.is_none()
            && model.turn_costs[2].is_finite()
            && !model.has_limits()
            && trip.facing.or(trip.end_facing).is_none();
        plain.then(|| Self {
            grid: &model.grid,
            window: Window::around([start, goal].into_iter()),
            upward,
            leftward,
        })
    }

    pub fn shape(&self) -> Shape {
        self.window.shape
    }

    /// Copies a row's kinds. Both ends count as open, since neither has a heading to keep.
    pub fn copy_row(&self, row: usize, kinds: &mut [u8]) {
        let (rows, Shape { cols, .. }) = (self.window.rows(), self.shape());
        let first = Pos::new(
            if self.upward {
                rows.end - 1 - row
            } else {
                rows.start + row
            },
            self.window.corner.col,
        );
        kinds.copy_from_slice(&self.grid.kinds[self.grid.shape().index(first)..][..cols]);
        if self.leftward {
            kinds.reverse();
        }
        if row == 0 {
            kinds[0] = kind::OPEN;
        }
        if row + 1 == rows.len() {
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
    Headings::from_iter([
        vertical,
        if goal.col < start.col {
            Heading::W
        } else {
            Heading::E
        },
    ])
}
