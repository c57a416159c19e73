//! The peer: `pathfinding::astar`, as a careful user would call it.

use gridway::Grid;
use pathfinding::prelude::astar;

pub const STEP: u32 = 100;
pub const TURN: u32 = 500;

/// A row and a column.
pub type Point = (i32, i32);

/// A cell, and the place in [`SIDES`] of the move that entered it, or [`NO_HEADING`].
type State = (Point, u8);

const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const NO_HEADING: u8 = 4;

/// The peer's view of a map: flat, with a border of walls.
pub struct Peer {
    width: i32,
    open: Vec<bool>,
}

impl Peer {
    pub fn new(grid: &Grid) -> Self {
        let shape = grid.shape();
        let width = shape.cols + 2;
        let mut peer = Self {
            width: width as i32,
            open: vec![false; (shape.rows + 2) * width],
        };
        for row in 0..shape.rows {
            for col in 0..shape.cols {
                let is_wall = grid.get((row, col)).unwrap().is_wall();
                peer.set_open((row as i32, col as i32), !is_wall);
            }
        }
        peer
    }

    fn index(&self, (row, col): Point) -> usize {
        ((row + 1) * self.width + col + 1) as usize
    }

    fn is_open(&self, point: Point) -> bool {
        self.open[self.index(point)]
    }

    pub fn set_open(&mut self, point: Point, open: bool) {
        let index = self.index(point);
        self.open[index] = open;
    }

    /// A* over cell and heading, with the turns that an empty map would need in its estimate.
    pub fn cost_with_turns(&self, start: Point, goal: Point) -> Option<f64> {
        let successors = |&((row, col), heading): &State| {
            let moves = SIDES
                .into_iter()
                .zip(0..)
                .map(move |((down, right), next)| {
                    let state = ((row + down, col + right), next);
                    (state, STEP + turn_cost(heading, next))
                });
            moves.filter(|&((point, _), _)| self.is_open(point))
        };
        let estimate = |&state: &State| cost_on_empty_map(state, goal);
        let is_goal = |&(point, _): &State| point == goal;
        let (_, cost) = astar(&(start, NO_HEADING), successors, estimate, is_goal)?;
        Some(f64::from(cost))
    }
}

fn turn_cost(from: u8, to: u8) -> u32 {
    if from == NO_HEADING {
        return 0;
    }
    [0, TURN, 2 * TURN, TURN][usize::from((to + 4 - from) % 4)]
}

fn cost_on_empty_map(((row, col), heading): State, goal: Point) -> u32 {
    let down = goal.0 - row;
    let right = goal.1 - col;
    let turns = match SIDES.get(usize::from(heading)) {
        None => u32::from(down != 0 && right != 0),
        Some(&(ahead_down, ahead_right)) => {
            let is_behind = ahead_down * down + ahead_right * right < 0;
            let is_aside = ahead_down * right != ahead_right * down;
            if is_behind { 2 } else { u32::from(is_aside) }
        }
    };
    (down.unsigned_abs() + right.unsigned_abs()) * STEP + turns * TURN
}
