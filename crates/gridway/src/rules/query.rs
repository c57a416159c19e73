//! Where a route starts and ends.

use super::Model;
use crate::control::note;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::grid::Grid;
use crate::space::{Heading, Pos};

/// The ends of a route, and its headings there.
///
/// With no start or no goal, the grid's marks stand in, or else its top-left and bottom-right cells.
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
    vias: Vec<Pos>,
    facing: Option<Heading>,
    end_facing: Option<Heading>,
    max_cost: Option<f64>,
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

    /// Adds a cell that the route must pass, after those added before. Counting does not take these.
    pub fn via(mut self, pos: impl Into<Pos>) -> Self {
        self.vias.push(pos.into());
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

    /// The starts and the goals as given, or their stand-ins. Neither is empty.
    pub(crate) fn ends(&self, grid: &Grid) -> [Vec<Pos>; 2] {
        let first_given = |given: &[Pos], marked: &[Pos], corner: Pos| match (given, marked) {
            ([], []) => vec![corner],
            ([], _) => marked.to_vec(),
            _ => given.to_vec(),
        };
        let last = grid.shape().pos(grid.shape().cells() - 1);
        [
            first_given(&self.starts, &grid.starts, Pos::default()),
            first_given(&self.goals, &grid.goals, last),
        ]
    }
}

/// A [`Query`] checked against a grid. Its starts and goals are sorted, distinct, and not walls.
#[derive(Clone, Debug)]
pub(crate) struct Trip {
    pub starts: Vec<Pos>,
    pub goals: Vec<Pos>,
    pub vias: Vec<Pos>,
    pub facing: Option<Heading>,
    pub end_facing: Option<Heading>,
    pub max_cost: Option<f64>,
    /// Why there can be no route, if the ends alone show that.
    pub obstacle: Option<String>,
}

impl Trip {
    pub fn new(model: &Model, query: &Query) -> Result<Self> {
        let [starts, goals] = query.ends(&model.grid);
        Self::with_ends(model, query, starts, goals)
    }

    /// A trip to everywhere, for a field of costs.
    pub fn outward(model: &Model, query: &Query) -> Result<Self> {
        let [starts, _] = query.ends(&model.grid);
        Self::with_ends(
            model,
            &Query {
                vias: vec![],
                end_facing: None,
                ..query.clone()
            },
            starts,
            vec![],
        )
    }

    fn with_ends(
        model: &Model,
        query: &Query,
        mut starts: Vec<Pos>,
        mut goals: Vec<Pos>,
    ) -> Result<Self> {
        if let Some(limit) = query
            .max_cost
            .filter(|limit| limit.is_nan() || *limit < 0.0)
        {
            bail!("a cost limit must be 0 or more, not {limit}");
        }
        for (role, cells) in [("start", &starts), ("goal", &goals), ("stop", &query.vias)] {
            cells
                .iter()
                .try_for_each(|&pos| model.shape().require(role, pos))?;
        }
        let mut obstacle = None;
        for (role, cells) in [("start", &mut starts), ("goal", &mut goals)] {
            cells.sort_unstable();
            cells.dedup();
            let walls: Vec<Pos> = cells
                .extract_if(.., |pos| model.grid.is_wall(*pos))
                .collect();
            match (&cells[..], &walls[..]) {
                ([], [only]) => _ = obstacle.get_or_insert_with(|| model.why_closed(role, *only)),
                ([], [_, ..]) => {
                    _ = obstacle.get_or_insert_with(|| format!("every {role} is a wall"))
                }
                _ => walls.iter().for_each(|&pos| {
                    note(format!("{}, so it is skipped", model.why_closed(role, pos)))
                }),
            }
        }
        let closed_stop = query.vias.iter().find(|&&pos| model.grid.is_wall(pos));
        let obstacle = obstacle.or_else(|| closed_stop.map(|&pos| model.why_closed("stop", pos)));
        let Query {
            facing,
            end_facing,
            max_cost,
            ..
        } = *query;
        Ok(Self {
            starts,
            goals,
            vias: query.vias.clone(),
            facing,
            end_facing,
            max_cost,
            obstacle,
        })
    }

    pub fn is_goal(&self, pos: Pos) -> bool {
        self.goals.binary_search(&pos).is_ok()
    }

    /// How many stops are behind a traveller who had passed `passed` of them and now stands on `pos`.
    pub fn stops_passed(&self, passed: usize, pos: Pos) -> usize {
        passed
            + self.vias[passed..]
                .iter()
                .take_while(|&&via| via == pos)
                .count()
    }

    /// Fails with the reason, if the ends alone rule out a route.
    pub fn require_open_ends(&self) -> Result<()> {
        self.obstacle
            .as_ref()
            .map_or(Ok(()), |reason| Err(Error::new(ErrorKind::NoRoute, reason)))
    }
}
