//! A route that was found.

use crate::geo::Ground;
use crate::grid::Grid;
use crate::space::{Heading, Pos};

/// A straight part of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The cell that it leaves.
    pub from: Pos,
    /// The cell that it reaches.
    pub to: Pos,
    /// The heading of its moves.
    pub heading: Heading,
    /// The number of its moves.
    pub steps: usize,
}

impl Leg {
    fn between(from: Pos, to: Pos) -> Option<Self> {
        let (down, right) = from.delta_to(to);
        let steps = down.unsigned_abs().max(right.unsigned_abs());
        Heading::of_signs((down, right)).map(|heading| Self {
            from,
            to,
            heading,
            steps,
        })
    }
}

/// The legs between consecutive waypoints.
pub(crate) fn legs(waypoints: &[Pos]) -> impl Iterator<Item = Leg> + '_ {
    waypoints
        .windows(2)
        .filter_map(|pair| Leg::between(pair[0], pair[1]))
}

/// Keeps the ends of a path and the cells where its heading changes.
pub(crate) fn waypoints(mut points: Vec<Pos>) -> Vec<Pos> {
    points.dedup();
    let signs = |from: Pos, to: Pos| (from.row.cmp(&to.row), from.col.cmp(&to.col));
    let mut kept = 0;
    for index in 0..points.len() {
        let is_end = index == 0 || index + 1 == points.len();
        if is_end
            || signs(points[kept - 1], points[index]) != signs(points[index], points[index + 1])
        {
            points[kept] = points[index];
            kept += 1;
        }
    }
    points.truncate(kept);
    points
}

/// A cheapest route.
///
/// ```
/// use gridway::{Grid, Heading, Query, Router, Rules};
///
/// let grid: Grid = "S..\n##.\n##E".parse()?;
/// let route = Router::new(&grid, &Rules::new().turn(5.0))?.route(&Query::new())?;
/// assert_eq!((route.cost(), route.steps(), route.turns()), (9.0, 4, 1));
/// assert!(route.legs().map(|leg| leg.heading).eq([Heading::E, Heading::S]));
/// assert_eq!(route.cells().count(), 5);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    cost: f64,
    steps: usize,
    turns: usize,
    waypoints: Vec<Pos>,
}

impl Route {
    /// `points` holds cells of the route in order, with both ends and every turn among them.
    pub(super) fn new(
        cost: f64,
        points: Vec<Pos>,
        facing: Option<Heading>,
        end_facing: Option<Heading>,
    ) -> Self {
        let waypoints = waypoints(points);
        let length = |pair: &[Pos]| {
            pair[0]
                .row
                .abs_diff(pair[1].row)
                .max(pair[0].col.abs_diff(pair[1].col))
        };
        let steps = waypoints.windows(2).map(length).sum();
        let first = legs(&waypoints).next().map(|leg| leg.heading);
        let last = legs(&waypoints[waypoints.len().saturating_sub(2)..])
            .next()
            .map(|leg| leg.heading);
        let differ = |a: Option<Heading>, b: Option<Heading>| {
            usize::from(a.zip(b).is_some_and(|(a, b)| a != b))
        };
        let turns = waypoints.len().saturating_sub(2)
            + differ(facing, first)
            + differ(last.or(facing), end_facing);
        Self {
            cost,
            steps,
            turns,
            waypoints,
        }
    }

    /// The cost of its moves and turns.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The number of turns, with those out of the first heading and into the last.
    pub fn turns(&self) -> usize {
        self.turns
    }

    /// The start, each cell where the heading changes, and the goal. A route of no moves has one.
    pub fn waypoints(&self) -> &[Pos] {
        &self.waypoints
    }

    /// The straight parts, in order.
    pub fn legs(&self) -> impl Iterator<Item = Leg> + '_ {
        legs(&self.waypoints)
    }

    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + '_ {
        let moves = self
            .legs()
            .flat_map(|leg| (1..=leg.steps).map(move |steps| leg.from.ahead(leg.heading, steps)));
        self.waypoints.first().copied().into_iter().chain(moves)
    }

    /// The length in metres, if `grid` is georeferenced.
    pub fn length_m(&self, grid: &Grid) -> Option<f64> {
        let ground = Ground::quietly(grid.georef()?, grid.shape())?;
        let length = |leg: Leg| {
            let metres =
                |steps| ground.metres(leg.from.ahead(leg.heading, steps).row, leg.heading.delta());
            if ground.varies() {
                (0..leg.steps).map(metres).sum()
            } else {
                metres(0) * leg.steps as f64
            }
        };
        Some(
            self.legs()
                .map(length)
                .fold(0.0, |total, metres| total + metres),
        )
    }
}
