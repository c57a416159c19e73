//! Ways of at most one bend to a goal. No wall need pin the last leg, as the goal does.

use super::lanes::Lanes;
use super::pins::Pin;
use super::prices::Prices;
use crate::route::search::Score;
use crate::space::{Heading, Pos};

#[derive(Clone, Copy)]
struct Leg {
    heading: Heading,
    steps: usize,
}

/// The diagonal and the straight leg of the shortest ways between two cells. If one leg is enough,
/// the other has its heading and no steps.
#[inline(always)]
fn legs_between(from: Pos, to: Pos) -> [Leg; 2] {
    use Heading::*;
    let rows = from.row.abs_diff(to.row);
    let cols = from.col.abs_diff(to.col);
    let is_down = usize::from(to.row > from.row);
    let is_right = usize::from(to.col > from.col);
    let mut diagonal = Leg {
        heading: [[NW, NE], [SW, SE]][is_down][is_right],
        steps: rows.min(cols),
    };
    let mut straight = Leg {
        heading: [[W, E][is_right], [N, S][is_down]][usize::from(rows > cols)],
        steps: rows.abs_diff(cols),
    };
    if diagonal.steps == 0 {
        diagonal.heading = straight.heading;
    } else if straight.steps == 0 {
        straight.heading = diagonal.heading;
    }
    [diagonal, straight]
}

/// Where a way of at most one bend changes heading, given that of its last leg.
pub(super) fn bend_between(from: Pos, to: Pos, last_heading: Heading) -> Pos {
    let [diagonal, straight] = legs_between(from, to);
    let first = if last_heading.is_diagonal() {
        straight
    } else {
        diagonal
    };
    from.ahead(first.heading, first.steps)
}

#[derive(Clone, Copy)]
pub(super) struct DirectWay {
    pub score: Score,
    pub last_heading: Heading,
}

pub(super) struct Goal<'a> {
    lanes: &'a Lanes,
    prices: Prices,
    pub pos: Pos,
    facing: Option<Heading>,
    /// By heading, the longest leg that ends here.
    longest_legs: [usize; 8],
}

impl<'a> Goal<'a> {
    pub fn new(lanes: &'a Lanes, prices: Prices, pos: Pos, facing: Option<Heading>) -> Self {
        let behind = |heading: Heading| lanes.sight(lanes.cell(pos), heading.reversed()).run();
        Self {
            lanes,
            prices,
            pos,
            facing,
            longest_legs: Heading::ALL.map(behind),
        }
    }

    #[inline(always)]
    pub fn way_from_pin(&self, pin: Pin) -> Option<DirectWay> {
        self.way_from(self.lanes.pos_of(pin), Some(self.lanes.heading_of(pin)))
    }

    /// The better of the two ways that go diagonally first and straight first, if either is open.
    #[inline(always)]
    pub fn way_from(&self, from: Pos, facing: Option<Heading>) -> Option<DirectWay> {
        if from == self.pos {
            let last_heading = facing.or(self.facing).unwrap_or(Heading::N);
            return Some(DirectWay {
                score: self.last_turn(last_heading),
                last_heading,
            });
        }
        let [diagonal, straight] = legs_between(from, self.pos);
        let mut best: Option<DirectWay> = None;
        for (first, last) in [(diagonal, straight), (straight, diagonal)] {
            let is_open = last.steps <= self.longest_legs[last.heading as usize]
                && first.steps <= self.lanes.sight(self.lanes.cell(from), first.heading).run();
            if !is_open {
                continue;
            }
            let length = self.prices.octile(from, self.pos);
            let moves = Score::new(length, 0, (first.steps + last.steps) as u32);
            let first_turn = self
                .prices
                .of_turn(facing.unwrap_or(first.heading), first.heading);
            let bend = self.prices.of_turn(first.heading, last.heading);
            let score = moves + first_turn + bend + self.last_turn(last.heading);
            if best.is_none_or(|best| score < best.score) {
                best = Some(DirectWay {
                    score,
                    last_heading: last.heading,
                });
            }
        }
        best
    }

    fn last_turn(&self, heading: Heading) -> Score {
        self.prices.of_turn(heading, self.facing.unwrap_or(heading))
    }
}
