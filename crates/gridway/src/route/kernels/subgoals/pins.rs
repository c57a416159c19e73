//! The places where a wall stops a leg from sliding.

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

/// A cell that is diagonally beside a wall, with both cells between them open.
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

/// By a cell's exits, the diagonals along which it is beside a tip.
const TIPS: [Headings; 256] = {
    let mut table = [Headings(0); 256];
    let mut index = 0;
    while index < 4 * 256 {
        let exits = Headings((index / 4) as u8);
        let diagonal = Heading::from_index(2 * index + 1);
        let sides_are_open =
            exits.contains(diagonal.turned(1)) && exits.contains(diagonal.turned(7));
        if sides_are_open && !exits.contains(diagonal) {
            table[index / 4].insert(diagonal);
        }
        index += 1;
    }
    table
};

#[inline]
pub(super) fn tips_beside(exits: Headings) -> Headings {
    TIPS[usize::from(exits.0)]
}

/// Where the wall is that pins a leg on one side: abeam of a diagonal leg, and just behind a
/// straight one.
#[inline]
pub(super) const fn to_wall(heading: Heading, side: Side) -> Heading {
    side.turn(heading, eighths_to_wall(heading.is_diagonal()))
}

const fn eighths_to_wall(is_diagonal: bool) -> usize {
    if is_diagonal { 2 } else { 3 }
}

/// A way to pass a tip: straight or diagonally, with the wall on the right or on the left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pin(pub u32);

impl Pin {
    pub const FOR_EACH_TIP: usize = 4;

    #[inline]
    pub fn new(tip: usize, heading: Heading, side: Side) -> Self {
        let way = 2 * usize::from(heading.is_diagonal()) + side as usize;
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

    /// The heading with which it passes its tip.
    #[inline]
    pub fn heading(self, tip: Tip) -> Heading {
        let is_diagonal = self.0 & 2 != 0;
        self.side()
            .turn(tip.to_wall, 8 - eighths_to_wall(is_diagonal))
    }
}
