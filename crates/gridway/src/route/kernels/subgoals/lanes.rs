//! The tips of the walls, and how far each cell sees along each heading.

use super::pins::{Pin, Side, Tip, tips_beside, to_wall};
use crate::control;
use crate::error::Result;
use crate::memory::{self, Reservation};
use crate::rules::Model;
use crate::space::{Heading, Headings, Pos, Shape};

/// Distances are kept in 16 bits.
pub(super) const LONGEST_SIDE: usize = u16::MAX as usize;
/// A cell has one tip at most, on average, and pins are numbered in 32 bits.
pub(super) const MOST_CELLS: usize = u32::MAX as usize / Pin::FOR_EACH_TIP;

/// What lies ahead of one cell along one heading.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Zeroable)]
pub(super) struct Sight {
    run: u16,
    /// By side: 1 more than the moves to the first pin, or 0 if a wall comes first.
    pins: [u16; 2],
}

impl Sight {
    /// From a cell with these exits. `next` is the sight from the next cell, if it can be entered.
    #[inline(always)]
    fn new(exits: Headings, heading: Heading, next: Option<Self>) -> Self {
        let mut sight = Self::default();
        if let Some(next) = next {
            sight.run = next.run + 1;
            sight.pins = next.pins.map(|pin| pin + u16::from(pin > 0));
        }
        for side in Side::BOTH {
            if tips_beside(exits).contains(to_wall(heading, side)) {
                sight.pins[side as usize] = 1;
            }
        }
        sight
    }

    /// How many moves can be made.
    #[inline]
    pub fn run(self) -> usize {
        self.run.into()
    }

    /// The moves to the first pin on one side, which may be on this very cell.
    #[inline]
    pub fn pin(self, side: Side) -> Option<usize> {
        usize::from(self.pins[side as usize]).checked_sub(1)
    }
}

#[inline(always)]
fn pin_bit(heading: Heading, side: Side) -> u16 {
    1 << (2 * heading as usize + side as usize)
}

pub(super) struct Lanes {
    shape: Shape,
    offsets: [usize; 8],
    sights: Vec<[Sight; 8]>,
    /// For each cell, a bit for each heading and side on which it sees a pin. Most lanes have none,
    /// and these bits stay in the cache.
    sees_pins: Vec<u16>,
    /// By the grid's vertices: 1 more than the number of the tip there, or 0 if it never had one.
    numbers: Vec<u32>,
    /// One that a change has done away with stays here, though no lane leads to it.
    tips: Vec<Tip>,
    _memory: Reservation,
}

impl Lanes {
    pub const BYTES_PER_CELL: f64 =
        (size_of::<[Sight; 8]>() + size_of::<u16>() + size_of::<u32>()) as f64;

    pub fn new(shape: Shape, exits: &[Headings]) -> Result<Self> {
        use Heading::*;
        let memory = Reservation::new(shape.cells() as f64 * Self::BYTES_PER_CELL, String::new)?;
        let mut lanes = Self {
            shape,
            offsets: shape.offsets(),
            sights: memory::zeroed(shape.cells()),
            sees_pins: memory::zeroed(shape.cells()),
            numbers: memory::zeroed(shape.cells()),
            tips: Vec::new(),
            _memory: memory,
        };
        // Each sweep looks toward the cells that it has done.
        for row in 0..shape.rows {
            control::progress("preparing", row, 2 * shape.rows)?;
            for col in 0..shape.cols {
                let cell = row * shape.cols + col;
                lanes.note_tips(Pos::new(row, col), exits[cell]);
                lanes.look_round(cell, exits[cell], [W, NW, N, NE]);
            }
        }
        for row in (0..shape.rows).rev() {
            control::progress("preparing", 2 * shape.rows - row, 2 * shape.rows)?;
            for cell in (row * shape.cols..(row + 1) * shape.cols).rev() {
                lanes.look_round(cell, exits[cell], [E, SE, S, SW]);
            }
        }
        Ok(lanes)
    }

    #[inline(always)]
    fn look_round(&mut self, cell: usize, exits: Headings, headings: [Heading; 4]) {
        if exits == Headings(0) {
            return;
        }
        for heading in headings {
            self.set_sight(cell, heading, self.look(cell, exits, heading));
        }
    }

    #[inline(always)]
    fn set_sight(&mut self, cell: usize, heading: Heading, sight: Sight) {
        self.sights[cell][heading as usize] = sight;
        let bits = &mut self.sees_pins[cell];
        for side in Side::BOTH {
            *bits &= !pin_bit(heading, side);
            *bits |= pin_bit(heading, side) * u16::from(sight.pin(side).is_some());
        }
    }

    #[inline(always)]
    fn look(&self, cell: usize, exits: Headings, heading: Heading) -> Sight {
        let next = || self.sight(self.ahead(cell, heading, 1), heading);
        Sight::new(exits, heading, exits.contains(heading).then(next))
    }

    #[inline]
    fn note_tips(&mut self, pos: Pos, exits: Headings) {
        for to_wall in tips_beside(exits).iter() {
            let tip = Tip::new(pos, to_wall);
            let vertex = self.vertex(self.cell(pos), to_wall);
            match self.numbers[vertex] as usize {
                0 => {
                    self.tips.push(tip);
                    self.numbers[vertex] = self.tips.len() as u32;
                }
                number => self.tips[number - 1] = tip,
            }
        }
    }

    /// The corner of a cell that lies along a diagonal, as the cell whose top left corner it is.
    #[inline]
    fn vertex(&self, cell: usize, diagonal: Heading) -> usize {
        let (down, right) = diagonal.delta();
        cell + usize::from(down > 0) * self.shape.cols + usize::from(right > 0)
    }

    /// Follows a change to one cell, in time proportional to the lanes that pass it.
    pub fn repair(&mut self, model: &Model, changed: Pos) {
        for pos in model.neighbourhood(changed).positions() {
            self.note_tips(pos, model.exits(pos));
            for heading in Heading::ALL {
                self.repair_lane(model, pos, heading);
            }
        }
    }

    /// Redoes the sight from `pos`, and from the cells behind it for as long as that alters theirs.
    fn repair_lane(&mut self, model: &Model, mut pos: Pos, heading: Heading) {
        loop {
            let cell = self.cell(pos);
            let sight = self.look(cell, model.exits(pos), heading);
            let before = self.sight(cell, heading);
            self.set_sight(cell, heading, sight);
            match self.shape.neighbour(pos, heading.reversed()) {
                Some(behind) if sight != before => pos = behind,
                _ => return,
            }
        }
    }

    pub fn tips(&self) -> &[Tip] {
        &self.tips
    }

    pub fn pin_count(&self) -> usize {
        Pin::FOR_EACH_TIP * self.tips.len()
    }

    #[inline]
    pub fn pos_of(&self, pin: Pin) -> Pos {
        self.tips[pin.tip()].pos()
    }

    #[inline]
    pub fn heading_of(&self, pin: Pin) -> Heading {
        pin.heading(self.tips[pin.tip()])
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> usize {
        self.shape.index(pos)
    }

    #[inline]
    pub fn ahead(&self, cell: usize, heading: Heading, steps: usize) -> usize {
        cell.wrapping_add(self.offsets[heading as usize].wrapping_mul(steps))
    }

    #[inline]
    pub fn sight(&self, cell: usize, heading: Heading) -> Sight {
        self.sights[cell][heading as usize]
    }

    /// [`Sight::pin`], but quicker where there is none.
    #[inline(always)]
    pub fn steps_to_pin(&self, cell: usize, heading: Heading, side: Side) -> Option<usize> {
        if self.sees_pins[cell] & pin_bit(heading, side) == 0 {
            return None;
        }
        self.sight(cell, heading).pin(side)
    }

    /// The pin that a sight has found on this cell.
    #[inline]
    pub fn pin_on(&self, cell: usize, heading: Heading, side: Side) -> Pin {
        let number = self.numbers[self.vertex(cell, to_wall(heading, side))];
        Pin::new(number as usize - 1, heading, side)
    }
}
