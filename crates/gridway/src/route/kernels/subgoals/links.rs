//! The ways from a pin, or from the start, to the next pins.
//!
//! | After | A best route may |
//! |---|---|
//! | a straight pin | go on, and bend toward the wall's side |
//! | a diagonal pin | go on, and bend to either side |
//! | a rounding pin | also turn a right angle round the wall |
//! | a bend into a diagonal | be pinned on the side that it bent to, or on either by a right angle |
//! | a bend into a straight lane | be pinned on either side |
//! | the start or a right angle | do as after a pin on either side |

use super::lanes::Lanes;
use super::pins::{Corners, Pin, Side};
use super::prices::Prices;
use crate::route::search::Score;
use crate::space::{Heading, Pos};

/// A diagonal passes the pins within so many moves, which saves stopping at each stair of a wall.
const PINS_PASSED_WITHIN: usize = 16;

/// A way to a pin: a turn on the spot, a leg, a bend and a second leg, any of which may be missing.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub cost: u64,
    pub pin: Pin,
    turns: u16,
    /// Every move of both legs advances along one axis, so there are fewer than a side has cells.
    steps: u16,
}

impl Link {
    #[inline]
    pub fn score(self) -> Score {
        Score::new(self.cost, self.turns.into(), self.steps.into())
    }
}

/// A traveller part of the way along a link.
#[derive(Clone, Copy)]
struct Walker {
    cell: usize,
    heading: Heading,
    cost: u64,
    turns: u16,
    steps: usize,
}

pub(super) struct Scanner<'a> {
    pub lanes: &'a Lanes,
    pub prices: Prices,
    /// Where the links are added.
    pub links: &'a mut Vec<Link>,
}

/// About how many links all the pins have, from those of a few.
pub(super) fn estimate_count(lanes: &Lanes, prices: Prices) -> f64 {
    const SAMPLED_TIPS: usize = 128;
    let tips = lanes.tips().len();
    let sampled = tips.min(SAMPLED_TIPS);
    let links = &mut Vec::new();
    let mut scanner = Scanner {
        lanes,
        prices,
        links,
    };
    for turn in 0..sampled {
        let first = turn * tips / sampled * Pin::FOR_EACH_TIP;
        for pin in first..first + Pin::FOR_EACH_TIP {
            scanner.scan_from_pin(Pin(pin as u32));
        }
    }
    links.len() as f64 * tips as f64 / sampled.max(1) as f64
}

impl Scanner<'_> {
    pub fn scan_from_start(&mut self, start: Pos, facing: Option<Heading>) {
        for heading in Heading::ALL {
            let walker = self.walker(start, facing.unwrap_or(heading));
            self.set_out(self.turned(walker, heading));
        }
    }

    pub fn scan_from_pin(&mut self, pin: Pin) {
        if !self.lanes.is_in_use(pin) {
            return;
        }
        let walker = self.walker(self.lanes.pos_of(pin), self.lanes.heading_of(pin));
        let side = pin.side();
        if pin.is_rounding() {
            self.set_out(self.turned(walker, side.turn(walker.heading, 2)));
        }
        if walker.heading.is_diagonal() {
            self.follow_diagonal(walker, Some(side));
            return;
        }
        // Where corners are kept, this same wall pins a diagonal that begins here.
        let bent = self.turned(walker, side.turn(walker.heading, 1));
        match (self.lanes.corners, self.step(bent)) {
            (Corners::Kept, Some(onward)) => self.follow_diagonal(onward, Some(side)),
            (Corners::Kept, None) => {}
            (Corners::Cut, _) => self.link_to_pins(bent),
        }
        if let Some(onward) = self.step(walker) {
            self.follow_straight(onward, side);
        }
    }

    /// Follows a leg that needs no pin, as it cannot slide.
    fn set_out(&mut self, walker: Walker) {
        let Some(walker) = self.step(walker) else {
            return;
        };
        if walker.heading.is_diagonal() {
            self.follow_diagonal(walker, None);
            if self.lanes.corners == Corners::Cut {
                self.link_to_pins(walker);
            }
        } else {
            self.follow_straight(walker, Side::Right);
            self.follow_straight(walker, Side::Left);
        }
    }

    /// Bends to one side from each cell, up to the next pin on that side, which takes over.
    #[inline]
    fn follow_straight(&mut self, walker: Walker, side: Side) {
        let sight = self.lanes.sight(walker.cell, walker.heading);
        for steps in 0..sight.pin(side).unwrap_or(sight.run() + 1) {
            self.bend_into_diagonal(self.ahead(walker, steps), side);
        }
        self.link_to_pin(walker, side);
    }

    /// Bends to both sides from each cell. Any later pin may take over: here one on `side`.
    fn follow_diagonal(&mut self, walker: Walker, side: Option<Side>) {
        let mut cells = self.lanes.sight(walker.cell, walker.heading).run() + 1;
        // A pin that a right angle may round cannot be passed.
        let passed = match self.lanes.corners {
            Corners::Kept => PINS_PASSED_WITHIN,
            Corners::Cut => 1,
        };
        if let Some(side) = side
            && cells > passed
            && let Some(steps) = self.link_to_pin(self.ahead(walker, passed), side)
        {
            cells = passed + steps;
        }
        let bends = Side::BOTH.map(|side| side.turn(walker.heading, 1));
        for steps in 0..cells {
            for bent in bends {
                self.link_to_pins(self.turned(self.ahead(walker, steps), bent));
            }
        }
    }

    #[inline(always)]
    fn bend_into_diagonal(&mut self, walker: Walker, side: Side) {
        let bent = self.turned(walker, side.turn(walker.heading, 1));
        match self.lanes.corners {
            Corners::Kept => _ = self.link_to_pin(bent, side),
            Corners::Cut => self.link_to_pins(bent),
        }
    }

    #[inline(always)]
    fn link_to_pins(&mut self, walker: Walker) {
        self.link_to_pin(walker, Side::Right);
        self.link_to_pin(walker, Side::Left);
    }

    /// Links to the first pin on one side of the lane, and returns the moves to it.
    #[inline(always)]
    fn link_to_pin(&mut self, walker: Walker, side: Side) -> Option<usize> {
        let steps = self.lanes.steps_to_pin(walker.cell, walker.heading, side)?;
        let arrived = self.ahead(walker, steps);
        self.links.push(Link {
            cost: arrived.cost,
            pin: self.lanes.pin_on(arrived.cell, arrived.heading, side),
            turns: arrived.turns,
            steps: arrived.steps as u16,
        });
        Some(steps)
    }

    fn walker(&self, pos: Pos, heading: Heading) -> Walker {
        Walker {
            cell: self.lanes.cell(pos),
            heading,
            cost: 0,
            turns: 0,
            steps: 0,
        }
    }

    #[inline(always)]
    fn turned(&self, walker: Walker, heading: Heading) -> Walker {
        let turn = self.prices.of_turn(walker.heading, heading);
        Walker {
            heading,
            cost: walker.cost + turn.cost,
            turns: walker.turns + turn.turns() as u16,
            ..walker
        }
    }

    #[inline(always)]
    fn ahead(&self, walker: Walker, steps: usize) -> Walker {
        Walker {
            cell: self.lanes.ahead(walker.cell, walker.heading, steps),
            cost: walker.cost + self.prices.of_move(walker.heading) * steps as u64,
            steps: walker.steps + steps,
            ..walker
        }
    }

    /// One move on, if no wall is in the way.
    fn step(&self, walker: Walker) -> Option<Walker> {
        let is_open = self.lanes.sight(walker.cell, walker.heading).run() > 0;
        is_open.then(|| self.ahead(walker, 1))
    }
}
