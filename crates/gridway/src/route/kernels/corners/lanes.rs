//! The grid as seen along each of the four headings, so that one piece of code scans them all.

use super::view::{Side, Spot, View};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory::Reservation;
use crate::space::{Heading, Pos, Shape};

/// One of the four headings: 0 to 3 for east, south, west and north.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Facing(pub usize);

impl Facing {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn heading(self) -> Heading {
        Heading::E.turned(2 * self.0)
    }

    /// 0 along rows, and 1 along columns.
    pub fn axis(self) -> usize {
        self.0 % 2
    }

    #[inline]
    pub fn after_turn(self, side: Side) -> Self {
        match side {
            Side::Right => Self((self.0 + 1) % 4),
            Side::Left => Self((self.0 + 3) % 4),
        }
    }
}

/// How a view's spots map to cells of the grid with a border. The sums wrap.
#[derive(Clone, Copy)]
struct Numbering {
    origin: usize,
    per_line: usize,
    per_move: usize,
}

pub(super) struct Lanes {
    views: [View; 4],
    numberings: [Numbering; 4],
    _memory: Reservation,
}

impl Lanes {
    pub fn new(grid: &Grid) -> Result<Self> {
        let shape = grid.shape();
        let bytes =
            2.0 * (View::bytes(shape.rows, shape.cols) + View::bytes(shape.cols, shape.rows));
        let memory = Reservation::new(bytes, || format!("finding the corners of {shape} cells"))?;
        let east = View::facing_east(grid);
        let south = east.turned_right();
        let west = south.turned_right();
        let north = west.turned_right();
        Ok(Self {
            views: [east, south, west, north],
            numberings: numberings(shape),
            _memory: memory,
        })
    }

    #[inline]
    pub fn view(&self, facing: Facing) -> &View {
        &self.views[facing.0]
    }

    pub fn spot(&self, facing: Facing, pos: Pos) -> Spot {
        let mut spot = Spot {
            line: pos.row + 1,
            along: pos.col + 1,
        };
        for view in &self.views[..facing.0] {
            spot = view.after_turn(Side::Right, spot);
        }
        spot
    }

    pub fn pos(&self, facing: Facing, mut spot: Spot) -> Pos {
        for view in &self.views[facing.0..] {
            spot = view.after_turn(Side::Right, spot);
        }
        Pos::new(spot.line - 1, spot.along - 1)
    }

    /// A spot's row-major index on the grid with a border.
    #[inline]
    pub fn cell(&self, facing: Facing, spot: Spot) -> usize {
        let Numbering {
            origin,
            per_line,
            per_move,
        } = self.numberings[facing.0];
        origin
            .wrapping_add(spot.line.wrapping_mul(per_line))
            .wrapping_add(spot.along.wrapping_mul(per_move))
    }

    pub fn set(&mut self, pos: Pos, is_wall: bool) {
        for facing in Facing::ALL {
            let spot = self.spot(facing, pos);
            self.views[facing.0].set(spot, is_wall);
        }
    }
}

fn numberings(shape: Shape) -> [Numbering; 4] {
    let width = shape.cols + 2;
    let last_row = (shape.rows + 1) * width;
    let right = 1usize;
    let down = width;
    let left = right.wrapping_neg();
    let up = down.wrapping_neg();
    [
        Numbering {
            origin: 0,
            per_line: down,
            per_move: right,
        },
        Numbering {
            origin: width - 1,
            per_line: left,
            per_move: down,
        },
        Numbering {
            origin: last_row + width - 1,
            per_line: up,
            per_move: left,
        },
        Numbering {
            origin: last_row,
            per_line: right,
            per_move: up,
        },
    ]
}
