//! The tips of the walls, and how far each cell sees along each heading.

use super::pins::{Corners, Pin, Side, Tip, pin_bit};
use crate::control;
use crate::error::Result;
use crate::memory::{self, Reservation};
use crate::rules::Model;
use crate::space::{Heading, Headings, Pos, Shape};

/// Distances are kept in 16 bits.
pub(super) const LONGEST_SIDE: usize = u16::MAX as usize;
/// A cell has four tips at most, and pins are numbered in 32 bits.
pub(super) const MOST_CELLS: usize = u32::MAX as usize / 4 / Pin::FOR_EACH_TIP;

/// What lies ahead of one cell along one heading.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Zeroable)]
pub(super) struct Sight {
    run: u16,
    /// By side: 1 more than the moves to the first pin, or 0 if a wall comes first.
    pins: [u16; 2],
}

impl Sight {
    /// From a cell with these pins. `next` is the sight from the next cell, if it can be entered.
    #[inline(always)]
    fn new(own_pins: u16, heading: Heading, next: Option<Self>) -> Self {
        let mut sight = Self::default();
        if let Some(next) = next {
            sight.run = next.run + 1;
            sight.pins = next.pins.map(|pin| pin + u16::from(pin > 0));
        }
        for side in Side::BOTH {
            if own_pins & pin_bit(heading, side) != 0 {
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

pub(super) struct Lanes {
    pub corners: Corners,
    /// By a cell's exits, its own pins.
    pin_table: [u16; 256],
    shape: Shape,
    offsets: [usize; 8],
    sights: Vec<[Sight; 8]>,
    /// For each cell, a bit for each heading and side on which it sees a pin. Most lanes have none,
    /// and these bits stay in the cache.
    sees_pins: Vec<u16>,
    /// For each cell that is or was a tip, its place in `numbers`. Otherwise 0.
    places: Vec<u32>,
    /// By the way to the wall: 1 more than the number of that tip, or 0 if it never was one.
    numbers: Vec<[u32; 4]>,
    /// One that a change has done away with stays here, though no lane leads to it.
    tips: Vec<Tip>,
    _memory: Reservation,
}

impl Lanes {
    pub const BYTES_PER_CELL: f64 =
        (size_of::<[Sight; 8]>() + size_of::<u16>() + size_of::<u32>()) as f64;

    pub fn new(model: &Model, exits: &[Headings]) -> Result<Self> {
        use Heading::*;
        let shape = model.shape();
        let corners = if model.rules.cut_corners {
            Corners::Cut
        } else {
            Corners::Kept
        };
        let memory = Reservation::new(shape.cells() as f64 * Self::BYTES_PER_CELL, String::new)?;
        let mut lanes = Self {
            corners,
            pin_table: corners.pin_table(),
            shape,
            offsets: shape.offsets(),
            sights: memory::zeroed(shape.cells()),
            sees_pins: memory::zeroed(shape.cells()),
            places: memory::zeroed(shape.cells()),
            numbers: vec![[0; 4]],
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
        Sight::new(
            self.own_pins(exits),
            heading,
            exits.contains(heading).then(next),
        )
    }

    #[inline(always)]
    fn own_pins(&self, exits: Headings) -> u16 {
        self.pin_table[usize::from(exits.0)]
    }

    #[inline]
    fn note_tips(&mut self, pos: Pos, exits: Headings) {
        let own_pins = self.own_pins(exits);
        if own_pins == 0 {
            return;
        }
        let place = &mut self.places[self.shape.index(pos)];
        if *place == 0 {
            *place = self.numbers.len() as u32;
            self.numbers.push([0; 4]);
        }
        let numbers = &mut self.numbers[*place as usize];
        for heading in Heading::ALL {
            for side in Side::BOTH {
                let to_wall = self.corners.to_wall(heading, side);
                let number = &mut numbers[to_wall as usize / 2];
                if own_pins & pin_bit(heading, side) != 0 && *number == 0 {
                    self.tips.push(Tip::new(pos, to_wall));
                    *number = self.tips.len() as u32;
                }
            }
        }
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
        let numbers = &self.numbers[self.places[cell] as usize];
        let number = numbers[self.corners.to_wall(heading, side) as usize / 2];
        Pin::new(number as usize - 1, self.corners.is_rounding(heading), side)
    }

    /// Whether any lane leads to a pin. Its wall may end only on the other side, or be gone.
    pub fn is_in_use(&self, pin: Pin) -> bool {
        let sight = self.sight(self.cell(self.pos_of(pin)), self.heading_of(pin));
        sight.pin(pin.side()) == Some(0)
    }
}
