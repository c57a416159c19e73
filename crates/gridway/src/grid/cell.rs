//! One cell: its exits, whether it allows a turn, and its weight.

use crate::space::{Heading, Headings};

/// The byte that a grid stores for each cell. The values are those of the judge problems.
pub(crate) mod kind {
    pub const OPEN: u8 = 0;
    pub const WALL: u8 = 1;
    pub const NO_TURN: u8 = 2;
}

/// What a traveller may do in a cell, and what entering it costs.
///
/// ```
/// use gridway::{Cell, Heading};
///
/// let ramp = Cell::arrow(Heading::E).with_weight(2.5);
/// assert!(ramp.exits().contains(Heading::E) && !ramp.exits().contains(Heading::W));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub(crate) kind: u8,
    pub(crate) exits: Headings,
    pub(crate) weight: Option<f64>,
}

impl Cell {
    /// Can be left in any direction.
    pub const OPEN: Self = Self {
        kind: kind::OPEN,
        exits: Headings::EIGHT,
        weight: None,
    };
    /// Cannot be entered.
    pub const WALL: Self = Self {
        kind: kind::WALL,
        ..Self::OPEN
    };
    /// Must be left with the heading it was entered with.
    pub const NO_TURN: Self = Self {
        kind: kind::NO_TURN,
        ..Self::OPEN
    };

    /// Can be left only along `heading`; under [`Rules::one_way`](crate::Rules::one_way), an aisle.
    pub const fn arrow(heading: Heading) -> Self {
        Self::OPEN.with_exits(Headings::of(heading))
    }

    /// This cell, left only along `exits`. A wall stays as it is.
    pub const fn with_exits(self, exits: Headings) -> Self {
        if self.is_wall() {
            self
        } else {
            Self { exits, ..self }
        }
    }

    /// This cell with a weight, which must not be negative. NaN or infinity makes a wall, and a
    /// wall stays one.
    pub const fn with_weight(self, weight: f64) -> Self {
        if self.is_wall() || weight.is_nan() || weight == f64::INFINITY {
            return Self::WALL;
        }
        Self {
            // Adding 0 turns −0 into 0.
            weight: Some(weight + 0.0),
            ..self
        }
    }

    /// Whether the cell cannot be entered.
    pub const fn is_wall(self) -> bool {
        self.kind == kind::WALL
    }

    /// Whether the heading may change here.
    pub const fn allows_turn(self) -> bool {
        self.kind == kind::OPEN
    }

    /// The headings along which the cell can be left.
    pub const fn exits(self) -> Headings {
        if self.is_wall() {
            Headings(0)
        } else {
            self.exits
        }
    }

    /// The weight; 0 on a grid without weights.
    pub fn weight(self) -> f64 {
        self.weight.unwrap_or(0.0)
    }
}

/// True is a wall.
impl From<bool> for Cell {
    fn from(wall: bool) -> Self {
        if wall { Self::WALL } else { Self::OPEN }
    }
}
