//! The rules as a user states them.

use super::grade_costs::GradeCosts;
use super::turns::TurnCosts;
use crate::control::{option, option_set, switch};
use crate::error::{Error, Result, bail, quoted};
use crate::geo::Distance;
use crate::space::{Headings, Shape};
use std::str::FromStr;

/// Which weight a move pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Charge {
    /// That of the cell entered.
    #[default]
    Enter,
    /// The mean of the two cells, as GIS tools do.
    Mean,
}

impl FromStr for Charge {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "enter" => Ok(Self::Enter),
            "mean" => Ok(Self::Mean),
            _ => bail!(
                "{} is not a way to charge a move: use enter or mean",
                quoted(text)
            ),
        }
    }
}

/// A weight that falls from `cost` at a wall to nothing at `radius`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Inflation {
    pub radius: Distance,
    pub cost: f64,
}

/// How a traveller may move, and what that costs. A move costs `length × (step + weight)`.
///
/// ```
/// use gridway::{Headings, Rules};
///
/// let forklift = Rules::new().moves(Headings::EIGHT).turn(4.0).max_angle(90.0).min_run(2);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub(crate) moves: Option<Headings>,
    pub(crate) step: Option<f64>,
    pub(crate) turn: TurnCosts,
    pub(crate) max_angle: Option<f64>,
    pub(crate) min_run: u32,
    pub(crate) max_run: Option<u32>,
    /// These two stand in place of the limits in moves.
    pub(crate) min_run_metres: Option<f64>,
    pub(crate) max_run_metres: Option<f64>,
    pub(crate) free_ends: bool,
    pub(crate) max_turns: Option<u32>,
    pub(crate) charge: Charge,
    pub(crate) diagonal: Option<f64>,
    pub(crate) cut_corners: bool,
    pub(crate) graze_corners: bool,
    pub(crate) one_way: bool,
    pub(crate) clearance: Option<Distance>,
    pub(crate) body: Option<Shape>,
    pub(crate) inflate: Option<Inflation>,
    pub(crate) metric: bool,
    pub(crate) max_grade: Option<f64>,
    pub(crate) grade_cost: Option<GradeCosts>,
}

impl Rules {
    /// Four neighbours, 1 a step (0 on a weighted grid), and free turns.
    pub fn new() -> Self {
        Self::default()
    }

    /// The headings that a move may take. By default four; when counting all routes, the two
    /// toward the goal.
    pub fn moves(self, moves: Headings) -> Self {
        Self {
            moves: Some(moves),
            ..self
        }
    }

    /// The cost of a move of length 1, beside any weight.
    pub fn step(self, cost: f64) -> Self {
        Self {
            step: Some(cost),
            ..self
        }
    }

    /// The cost of a turn: a rate per 90°, or [`TurnCosts`].
    pub fn turn(self, costs: impl Into<TurnCosts>) -> Self {
        Self {
            turn: costs.into(),
            ..self
        }
    }

    /// Forbids turns sharper than this.
    pub fn max_angle(self, degrees: f64) -> Self {
        Self {
            max_angle: Some(degrees),
            ..self
        }
    }

    /// The fewest moves in each straight run.
    pub fn min_run(self, moves: u32) -> Self {
        Self {
            min_run: moves,
            min_run_metres: None,
            ..self
        }
    }

    /// The most moves in each straight run.
    pub fn max_run(self, moves: u32) -> Self {
        Self {
            max_run: Some(moves),
            max_run_metres: None,
            ..self
        }
    }

    /// [`Rules::min_run`] as a length. In metres, a diagonal run needs fewer moves than a straight
    /// one. On latitude and longitude, the number must come out the same in every row.
    pub fn min_run_length(self, length: Distance) -> Self {
        match length {
            Distance::Cells(moves) => self.min_run(moves.ceil() as u32),
            Distance::Metres(metres) => Self {
                min_run: 0,
                min_run_metres: Some(metres),
                ..self
            },
        }
    }

    /// [`Rules::max_run`] as a length; see [`Rules::min_run_length`].
    pub fn max_run_length(self, length: Distance) -> Self {
        match length {
            Distance::Cells(moves) => self.max_run(moves as u32),
            Distance::Metres(metres) => Self {
                max_run: None,
                max_run_metres: Some(metres),
                ..self
            },
        }
    }

    /// Frees the first and the last run from [`Rules::min_run`].
    pub fn free_ends(self, free_ends: bool) -> Self {
        Self { free_ends, ..self }
    }

    /// The most turns in a route, those at its ends included.
    pub fn max_turns(self, turns: u32) -> Self {
        Self {
            max_turns: Some(turns),
            ..self
        }
    }

    /// Which weight a move pays.
    pub fn charge(self, charge: Charge) -> Self {
        Self { charge, ..self }
    }

    /// The length of a diagonal move, in place of √2.
    pub fn diagonal(self, length: f64) -> Self {
        Self {
            diagonal: Some(length),
            ..self
        }
    }

    /// Allows a diagonal move that has a wall beside it.
    pub fn cut_corners(self, cut_corners: bool) -> Self {
        Self {
            cut_corners,
            ..self
        }
    }

    /// Allows a diagonal move that has one wall beside it, but not two. It adds nothing to
    /// [`Rules::cut_corners`], which allows both.
    pub fn graze_corners(self, graze_corners: bool) -> Self {
        Self {
            graze_corners,
            ..self
        }
    }

    /// Reads arrows as aisles: any move in or out is allowed but one against the arrow, at 135°
    /// or 180°.
    pub fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Makes walls of the cells whose centre is within `radius` of a wall's centre.
    pub fn clearance(self, radius: Distance) -> Self {
        Self {
            clearance: Some(radius),
            ..self
        }
    }

    /// The traveller covers so many rows and columns, and does not rotate.
    ///
    /// Its position is its top-left cell, whose arrow, no-turn mark and weight apply. A position
    /// is a wall if the body would cover a wall, or a cell within [`Rules::clearance`], or leave
    /// the grid. The default goal is the position at which it fills the bottom-right corner.
    /// Applying it takes linear time whatever its size, and a byte for each cell.
    ///
    /// ```
    /// use gridway::{Grid, Query, Router, Rules};
    ///
    /// let grid: Grid = "..#..\n.....\n.....".parse()?;
    /// let router = Router::new(&grid, &Rules::new().body(2, 2))?;
    /// assert_eq!(router.route(&Query::between((0, 0), (0, 3)))?.cost(), 5.0);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn body(self, rows: usize, cols: usize) -> Self {
        Self {
            body: Some(Shape { rows, cols }),
            ..self
        }
    }

    /// Adds the weight `cost × (1 − d / radius)` to each cell at a distance d < `radius` from the
    /// nearest wall, centre to centre, so that routes keep away from walls where they can.
    ///
    /// The walls are those of the grid as given, whatever the clearance and the body, and so is
    /// the default step. Applying it takes about linear time whatever the radius, and eight bytes
    /// for each cell.
    ///
    /// ```
    /// use gridway::{Distance, Grid, Query, Router, Rules};
    ///
    /// let grid: Grid = "#...".parse()?;
    /// let router = Router::new(&grid, &Rules::new().inflate(Distance::Cells(4.0), 8.0))?;
    /// // Two steps, into cells that weigh 4 and 6.
    /// assert_eq!(router.route(&Query::between((0, 3), (0, 1)))?.cost(), 12.0);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn inflate(self, radius: Distance, cost: f64) -> Self {
        Self {
            inflate: Some(Inflation { radius, cost }),
            ..self
        }
    }

    /// Measures a move in metres on the ground. The grid must be georeferenced.
    pub fn metric(self, metric: bool) -> Self {
        Self { metric, ..self }
    }

    /// The body, if it is more than the one cell that every traveller covers.
    pub(super) fn large_body(&self) -> Option<Shape> {
        self.body.filter(|body| body.rows > 1 || body.cols > 1)
    }

    /// Forbids a move that is steeper than this, up or down. Its grade is 100 × rise ÷ run, and its
    /// run is metres on the ground, or 1 and √2 with no georeferencing. The grid must
    /// [have heights](crate::Grid::with_heights).
    pub fn max_grade(self, percent: f64) -> Self {
        Self {
            max_grade: Some(percent),
            ..self
        }
    }

    /// Multiplies the cost of each move by a factor of its grade; see [`Rules::max_grade`].
    pub fn grade_cost(self, costs: GradeCosts) -> Self {
        Self {
            grade_cost: Some(costs),
            ..self
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        if let Some(grade) = self.max_grade
            && (grade.is_nan() || grade < 0.0)
        {
            bail!(
                "{} must be 0 percent or more, not {grade}",
                option("max-grade")
            );
        }
        if let Some(body) = self.body
            && (body.rows == 0 || body.cols == 0)
        {
            bail!(
                "{} must cover at least one row and one column, not {body}",
                option("body")
            );
        }
        if let Some(Inflation { cost, .. }) = self.inflate
            && !(cost.is_finite() && cost >= 0.0)
        {
            bail!(
                "{} needs a finite cost of 0 or more, not {cost}",
                option("inflate")
            );
        }
        if let Some(step) = self.step
            && !(step.is_finite() && step >= 0.0)
        {
            bail!(
                "{} must be a finite cost of 0 or more, not {step}",
                option("step")
            );
        }
        if self.turn.0.iter().any(|cost| cost.is_nan()) {
            bail!("{} costs must be numbers, not NaN", option("turn"));
        }
        if self.turn.0.iter().any(|cost| *cost < 0.0) {
            bail!(
                "{} costs must be 0 or more, or inf to forbid the turn, not {}",
                option("turn"),
                self.turn
            );
        }
        if let Some(length) = self.diagonal
            && !(length.is_finite() && length > 0.0)
        {
            bail!(
                "{} must be a finite length above 0, not {length}",
                option("diagonal")
            );
        }
        if let Some(angle) = self.max_angle
            && !(0.0..=180.0).contains(&angle)
        {
            bail!(
                "{} must be from 0 to 180 degrees, not {angle}",
                option("max-angle")
            );
        }
        if self.diagonal.is_some() && self.metric {
            bail!(
                "{} measures diagonals on the ground, so it cannot go with {}",
                switch("metric"),
                option("diagonal")
            );
        }
        if self.moves == Some(Headings::default()) {
            bail!("{} needs at least one heading", option("moves"));
        }
        if self.max_run == Some(0) {
            bail!("{} must be 1 or more", option("max-run"));
        }
        if let Some(most) = self.max_run
            && most < self.min_run
        {
            bail!(
                "{} is above {}",
                option_set("min-run", self.min_run),
                option_set("max-run", most)
            );
        }
        Ok(())
    }
}
