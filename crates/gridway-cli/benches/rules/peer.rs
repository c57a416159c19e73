//! What a race is run on, and what it asks of a peer.

use gridway::{Grid, Headings, Pos, Rules};

/// A map under a set of rules. Its arrows are one-way aisles.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub grid: &'a Grid,
    pub moves: Headings,
    /// The cost of a right angle.
    pub turn: u32,
    pub cuts_corners: bool,
}

impl<'a> Course<'a> {
    pub fn new(grid: &'a Grid, moves: Headings, turn: u32) -> Self {
        Self {
            grid,
            moves,
            turn,
            cuts_corners: false,
        }
    }

    pub fn rules(&self) -> Rules {
        Rules::new()
            .moves(self.moves)
            .turn(f64::from(self.turn))
            .cut_corners(self.cuts_corners)
            .one_way(true)
    }
}

pub trait Peer {
    const NAME: &str;

    /// If not, its routes may cost more than the cheapest, and the race counts those that do.
    const IS_EXACT: bool = true;

    /// Does all the work that comes before the first query.
    fn new(course: Course) -> Self;

    /// Finds a route, and returns its cost.
    fn cost(&mut self, start: Pos, goal: Pos) -> Option<f64>;
}
