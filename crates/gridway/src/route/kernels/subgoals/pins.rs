//! The places where a wall stops a leg from sliding.
//!
//! Cutting corners exchanges the parts of straight and diagonal moves. So a *side-on* heading here
//! is one that passes a tip with the wall abeam, and a *rounding* heading one that has it behind,
//! and can turn a right angle round it.
//!
//! | Corners | The wall of a tip lies | Side-on | Rounding |
//! |---|---|---|---|
//! | kept | diagonally | diagonal | straight |
//! | cut | straight beside it | straight | diagonal |

use crate::space::{Heading, Headings, Pos};

#[derive(Clone, Copy)]
pub(super) enum Side {
    Right,
    Left,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    /// `heading` after a turn to this side, in steps of 45°.
    #[inline]
    pub const fn turn(self, heading: Heading, eighths: usize) -> Heading {
        match self {
            Self::Right => heading.turned(eighths),
            Self::Left => heading.turned(8 - eighths),
        }
    }
}

/// Whether a diagonal move may pass a wall.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Corners {
    Kept,
    Cut,
}

impl Corners {
    #[inline]
    pub const fn is_rounding(self, heading: Heading) -> bool {
        heading.is_diagonal() == matches!(self, Self::Cut)
    }

    /// Where the wall is that pins a leg on one side.
    #[inline]
    pub const fn to_wall(self, heading: Heading, side: Side) -> Heading {
        side.turn(heading, eighths_to_wall(self.is_rounding(heading)))
    }

    /// Whether a cell with these exits pins a leg: the wall is there, and it ends.
    const fn pins(self, exits: Headings, heading: Heading, side: Side) -> bool {
        let to_wall = self.to_wall(heading, side);
        let is_open_ahead = exits.contains(side.turn(to_wall, 7));
        let is_open_behind = exits.contains(side.turn(to_wall, 1));
        let ends = match self {
            Self::Kept => is_open_ahead && is_open_behind,
            Self::Cut if self.is_rounding(heading) => is_open_behind,
            Self::Cut => is_open_ahead,
        };
        ends && !exits.contains(to_wall)
    }

    /// By a cell's exits, the [`pin_bit`] of each way in which it pins a leg.
    pub fn pin_table(self) -> [u16; 256] {
        std::array::from_fn(|exits| {
            let mut bits = 0;
            for heading in Heading::ALL {
                for side in Side::BOTH {
                    if self.pins(Headings(exits as u8), heading, side) {
                        bits |= pin_bit(heading, side);
                    }
                }
            }
            bits
        })
    }
}

const fn eighths_to_wall(is_rounding: bool) -> usize {
    if is_rounding { 3 } else { 2 }
}

#[inline(always)]
pub(super) fn pin_bit(heading: Heading, side: Side) -> u16 {
    1 << (2 * heading as usize + side as usize)
}

/// A cell beside the end of a wall.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    row: u16,
    col: u16,
    to_wall: Heading,
}

impl Tip {
    pub fn new(pos: Pos, to_wall: Heading) -> Self {
        Self {
            row: pos.row as u16,
            col: pos.col as u16,
            to_wall,
        }
    }

    #[inline]
    pub fn pos(self) -> Pos {
        Pos::new(self.row.into(), self.col.into())
    }
}

/// A way to pass a tip: side-on or rounding, with the wall on the right or on the left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pin(pub u32);

impl Pin {
    pub const FOR_EACH_TIP: usize = 4;

    #[inline]
    pub fn new(tip: usize, is_rounding: bool, side: Side) -> Self {
        let way = 2 * usize::from(is_rounding) + side as usize;
        Self((Self::FOR_EACH_TIP * tip + way) as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn tip(self) -> usize {
        self.index() / Self::FOR_EACH_TIP
    }

    #[inline]
    pub fn side(self) -> Side {
        Side::BOTH[self.index() % 2]
    }

    #[inline]
    pub fn is_rounding(self) -> bool {
        self.0 & 2 != 0
    }

    /// The heading with which it passes its tip.
    #[inline]
    pub fn heading(self, tip: Tip) -> Heading {
        self.side()
            .turn(tip.to_wall, 8 - eighths_to_wall(self.is_rounding()))
    }
}
