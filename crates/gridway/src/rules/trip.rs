//! A query, checked against a grid.

use super::model::Model;
use super::query::Query;
use crate::control::note;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::space::{Heading, Pos};

/// A [`Query`] on one grid. Its starts and goals are sorted, distinct, and not walls.
#[derive(Clone, Debug)]
pub(crate) struct Trip {
    pub starts: Vec<Pos>,
    pub goals: Vec<Pos>,
    /// The cells to pass, in order.
    pub stops: Vec<Pos>,
    pub facing: Option<Heading>,
    pub end_facing: Option<Heading>,
    pub max_cost: Option<f64>,
    /// Why there can be no route, if the ends alone show that.
    pub obstacle: Option<String>,
}

impl Trip {
    pub fn new(model: &Model, query: &Query) -> Result<Self> {
        let trip = Self {
            starts: query.starts_on(&model.grid),
            goals: query.goals_on(&model.grid),
            stops: query.stops.clone(),
            facing: query.facing,
            end_facing: query.end_facing,
            max_cost: query.max_cost,
            obstacle: None,
        };
        trip.checked(model)
    }

    /// A trip from the query's starts to everywhere, for a field of costs.
    pub fn outward(model: &Model, query: &Query) -> Result<Self> {
        let trip = Self {
            starts: query.starts_on(&model.grid),
            goals: Vec::new(),
            stops: Vec::new(),
            facing: query.facing,
            end_facing: None,
            max_cost: query.max_cost,
            obstacle: None,
        };
        trip.checked(model)
    }

    /// Stands for the usual trip, from one cell to another, when there is no query yet.
    pub fn any_pair() -> Self {
        Self {
            starts: vec![Pos::default()],
            goals: vec![Pos::default()],
            stops: Vec::new(),
            facing: None,
            end_facing: None,
            max_cost: None,
            obstacle: None,
        }
    }

    fn checked(mut self, model: &Model) -> Result<Self> {
        if let Some(limit) = self.max_cost
            && (limit.is_nan() || limit < 0.0)
        {
            bail!("a cost limit must be 0 or more, not {limit}");
        }
        for (role, cells) in [
            ("start", &self.starts),
            ("goal", &self.goals),
            ("stop", &self.stops),
        ] {
            for &pos in cells {
                model.shape().require(role, pos)?;
            }
        }
        let no_start = keep_open(model, "start", &mut self.starts);
        let no_goal = keep_open(model, "goal", &mut self.goals);
        let closed_stop = self.stops.iter().find(|&&pos| model.grid.is_wall(pos));
        let closed_stop = closed_stop.map(|&pos| why_closed(model, "stop", pos));
        self.obstacle = no_start.or(no_goal).or(closed_stop);
        Ok(self)
    }

    pub fn is_start(&self, pos: Pos) -> bool {
        self.starts.binary_search(&pos).is_ok()
    }

    pub fn is_goal(&self, pos: Pos) -> bool {
        self.goals.binary_search(&pos).is_ok()
    }

    /// Whether it has one start and one goal.
    pub fn is_one_pair(&self) -> bool {
        self.starts.len() == 1 && self.goals.len() == 1
    }

    /// How many stops are behind a traveller who had passed `passed` and now stands on `pos`.
    pub fn stops_passed(&self, mut passed: usize, pos: Pos) -> usize {
        while self.stops.get(passed) == Some(&pos) {
            passed += 1;
        }
        passed
    }

    /// Fails with the reason, if the ends alone rule out a route.
    pub fn require_open_ends(&self) -> Result<()> {
        match &self.obstacle {
            Some(reason) => Err(Error::new(ErrorKind::NoRoute, reason)),
            None => Ok(()),
        }
    }
}

/// Sorts `cells` and drops the walls among them. If that leaves none, it returns the reason.
fn keep_open(model: &Model, role: &str, cells: &mut Vec<Pos>) -> Option<String> {
    if let [only] = cells[..]
        && !model.grid.is_wall(only)
    {
        return None;
    }
    cells.sort_unstable();
    cells.dedup();
    let walls: Vec<Pos> = cells
        .extract_if(.., |pos| model.grid.is_wall(*pos))
        .collect();
    if cells.is_empty() {
        return match walls[..] {
            [] => None,
            [only] => Some(why_closed(model, role, only)),
            _ => Some(format!("every {role} is a wall")),
        };
    }
    for pos in walls {
        note(format!(
            "{}, so it is skipped",
            why_closed(model, role, pos)
        ));
    }
    None
}

fn why_closed(model: &Model, role: &str, pos: Pos) -> String {
    if model.given_grid().is_wall(pos) {
        format!("the {role} {pos} is a wall")
    } else {
        format!("the {role} {pos} is within the clearance of a wall")
    }
}
