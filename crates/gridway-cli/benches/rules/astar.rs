//! `pathfinding::astar` over cell and heading, under any of the rules that cut no corners.

use crate::peer::{Course, Peer};
use gridway::{Cell, Heading, Pos};
use pathfinding::prelude::astar;

/// Whole numbers in nearly the ratio of 1 to √2. The first is even, so 45° has a whole cost.
pub const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// A cell's index on the map with a border, and the heading that entered it.
pub type State = (usize, Option<Heading>);

#[derive(Clone, Copy)]
struct Ground {
    /// The cost of a move of length 1 into it; 0 on a wall.
    rate: u8,
    allows_turn: bool,
    aisle: Option<Heading>,
}

pub struct AStar {
    width: usize,
    cells: Vec<Ground>,
    pub headings: Vec<Heading>,
    /// The cost of 45°.
    turn: u64,
    /// With free turns, a careful user keeps no heading.
    keeps_heading: bool,
}

fn eighths_between(from: Heading, to: Heading) -> u64 {
    let apart = (from as u64).abs_diff(to as u64);
    apart.min(8 - apart)
}

fn ground(cell: Cell) -> Ground {
    let is_aisle = cell.exits().iter().count() == 1;
    Ground {
        rate: if cell.is_wall() {
            0
        } else {
            (cell.weight() as u8).max(1)
        },
        allows_turn: cell.allows_turn(),
        aisle: cell.exits().iter().next().filter(|_| is_aisle),
    }
}

impl AStar {
    pub fn cell(&self, pos: Pos) -> usize {
        (pos.row + 1) * self.width + pos.col + 1
    }

    #[cfg(feature = "peers")]
    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].rate > 0)
    }

    pub fn successors(&self, state: State) -> impl Iterator<Item = (State, u64)> {
        let headings = self.headings.iter();
        headings.filter_map(move |&heading| self.step(state, heading))
    }

    fn step(&self, (cell, facing): State, heading: Heading) -> Option<(State, u64)> {
        let (down, right) = heading.delta();
        let below = cell.wrapping_add_signed(down * self.width as isize);
        let beside = cell.wrapping_add_signed(right);
        let next = below.wrapping_add_signed(right);
        if [next, below, beside]
            .iter()
            .any(|&cell| self.cells[cell].rate == 0)
        {
            return None;
        }
        let is_against = |cell: usize| {
            self.cells[cell]
                .aisle
                .is_some_and(|aisle| eighths_between(aisle, heading) > 2)
        };
        let eighths = facing.map_or(0, |facing| eighths_between(facing, heading));
        if is_against(cell) || is_against(next) || (eighths > 0 && !self.cells[cell].allows_turn) {
            return None;
        }
        let length = if down * right == 0 {
            STRAIGHT
        } else {
            DIAGONAL
        };
        let cost = length * u64::from(self.cells[next].rate) + eighths * self.turn;
        Some(((next, self.keeps_heading.then_some(heading)), cost))
    }
}

impl Peer for AStar {
    const NAME: &str = "pathfinding";

    fn new(course: Course) -> Self {
        assert!(!course.cuts_corners);
        let grid = course.grid;
        let shape = grid.shape();
        let width = shape.cols + 2;
        let mut cells = vec![ground(Cell::WALL); (shape.rows + 2) * width];
        for row in 0..shape.rows {
            for col in 0..shape.cols {
                cells[(row + 1) * width + col + 1] = ground(grid.get((row, col)).unwrap());
            }
        }
        let turn = u64::from(course.turn) * STRAIGHT / 2;
        Self {
            width,
            cells,
            headings: course.moves.iter().collect(),
            turn,
            keeps_heading: turn > 0,
        }
    }

    fn cost(&mut self, start: Pos, goal: Pos) -> Option<f64> {
        let both = if self.headings.len() == 8 {
            DIAGONAL
        } else {
            2 * STRAIGHT
        };
        let successors = |&state: &State| self.successors(state);
        let estimate = |&(cell, _): &State| {
            let rows = (cell / self.width).abs_diff(goal.row + 1) as u64;
            let cols = (cell % self.width).abs_diff(goal.col + 1) as u64;
            rows.min(cols) * both + rows.abs_diff(cols) * STRAIGHT
        };
        let is_goal = |&(cell, _): &State| cell == self.cell(goal);
        let (_, cost) = astar(&(self.cell(start), None), successors, estimate, is_goal)?;
        Some(cost as f64 / STRAIGHT as f64)
    }
}
