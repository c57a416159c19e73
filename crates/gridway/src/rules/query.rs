//! Where a route starts and ends.

use crate::grid::Grid;
use crate::space::{Heading, Pos};

/// The ends of a route, and its headings there.
///
/// With no start or no goal, the grid's marks stand in, or else its top-left and bottom-right
/// cells.
///
/// ```
/// use gridway::{Heading, Query};
///
/// let to_either_dock = Query::between((0, 0), (9, 4)).goal((9, 7)).facing(Heading::E);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    starts: Vec<Pos>,
    goals: Vec<Pos>,
    pub(super) stops: Vec<Pos>,
    pub(super) facing: Option<Heading>,
    pub(super) end_facing: Option<Heading>,
    pub(super) max_cost: Option<f64>,
}

impl Query {
    /// From the grid's own starts to its own goals.
    pub fn new() -> Self {
        Self::default()
    }

    /// From one cell to another.
    pub fn between(start: impl Into<Pos>, goal: impl Into<Pos>) -> Self {
        Self::new().start(start).goal(goal)
    }

    /// Adds a cell where the route may start.
    pub fn start(mut self, pos: impl Into<Pos>) -> Self {
        self.starts.push(pos.into());
        self
    }

    /// Adds a cell where the route may end.
    pub fn goal(mut self, pos: impl Into<Pos>) -> Self {
        self.goals.push(pos.into());
        self
    }

    /// Adds a cell that the route must pass, after those added before. Counting takes none.
    pub fn via(mut self, pos: impl Into<Pos>) -> Self {
        self.stops.push(pos.into());
        self
    }

    /// The heading before the first move. Turning out of it is a turn like any other.
    pub fn facing(self, heading: impl Into<Option<Heading>>) -> Self {
        Self {
            facing: heading.into(),
            ..self
        }
    }

    /// The heading after the last move. Turning into it is a turn like any other.
    pub fn end_facing(self, heading: impl Into<Option<Heading>>) -> Self {
        Self {
            end_facing: heading.into(),
            ..self
        }
    }

    /// Gives up on routes that cost more than this. Counting does not take a limit.
    pub fn max_cost(self, cost: f64) -> Self {
        Self {
            max_cost: Some(cost),
            ..self
        }
    }

    /// The starts as given, or their stand-ins. There is at least one.
    pub(crate) fn starts_on(&self, grid: &Grid) -> Vec<Pos> {
        first_known(&self.starts, &grid.starts, Pos::new(0, 0))
    }

    /// The goals as given, or their stand-ins. There is at least one.
    pub(crate) fn goals_on(&self, grid: &Grid) -> Vec<Pos> {
        let shape = grid.shape();
        first_known(
            &self.goals,
            &grid.goals,
            Pos::new(shape.rows - 1, shape.cols - 1),
        )
    }
}

fn first_known(given: &[Pos], marked: &[Pos], corner: Pos) -> Vec<Pos> {
    if !given.is_empty() {
        given.to_vec()
    } else if !marked.is_empty() {
        marked.to_vec()
    } else {
        vec![corner]
    }
}
