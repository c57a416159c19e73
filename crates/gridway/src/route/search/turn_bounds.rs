//! The least turning that reaches a goal on an empty grid.

use super::score::Score;
use crate::rules::{CostModel, Model};
use crate::space::Heading;

/// Rows down and columns right.
type Offset = (isize, isize);

/// By the sector that the goal lies in, and by heading. `None` where no turning leads to it.
pub(crate) struct TurnBounds([[Option<Score>; 8]; 27]);

impl TurnBounds {
    pub fn new(model: &Model, costs: &CostModel, end_facing: Option<Heading>) -> Self {
        let turning = Turning::new(model, costs, end_facing);
        let mut bounds = [[None; 8]; 27];
        // These offsets fall on every ray and in every wedge.
        for down in -2..=2 {
            for right in -2..=2 {
                let offset = (down, right);
                bounds[sector(offset)] =
                    Heading::ALL.map(|from| turning.to_cover(model, from, offset));
            }
        }
        Self(bounds)
    }

    #[inline]
    pub fn get(&self, heading: Heading, to_goal: Offset) -> Option<Score> {
        self.0[sector(to_goal)][heading as usize]
    }
}

/// Which of the eight rays, or of the wedges between them, holds an offset.
#[inline]
fn sector((down, right): Offset) -> usize {
    let steepness = (down.abs() - right.abs()).signum();
    (down.signum() * 9 + right.signum() * 3 + steepness + 13) as usize
}

/// The cheapest way from one heading to another, through any others.
struct Turning {
    between: [[Option<Score>; 8]; 8],
    end_facing: Option<Heading>,
}

impl Turning {
    fn new(model: &Model, costs: &CostModel, end_facing: Option<Heading>) -> Self {
        let mut between = Heading::ALL
            .map(|from| Heading::ALL.map(|to| Score::of_turn(costs, from.angle_to(to))));
        // Floyd–Warshall.
        for through in model.moves.iter() {
            let onward = between[through as usize];
            for row in &mut between {
                let first = row[through as usize];
                for (direct, second) in row.iter_mut().zip(onward) {
                    *direct = least(*direct, sum(first, second));
                }
            }
        }
        Self {
            between,
            end_facing,
        }
    }

    fn between(&self, from: Heading, to: Heading) -> Option<Score> {
        self.between[from as usize][to as usize]
    }

    fn to_finish(&self, from: Heading) -> Option<Score> {
        match self.end_facing {
            Some(end) => self.between(from, end),
            None => Some(Score::ZERO),
        }
    }

    /// An offset that any moves can make up, two of them can. So the pairs are all that is tried.
    fn to_cover(&self, model: &Model, from: Heading, offset: Offset) -> Option<Score> {
        if offset == (0, 0) {
            return self.to_finish(from);
        }
        let mut best = None;
        for first in model.moves.iter() {
            for second in model.moves.iter() {
                if can_make_up(first.delta(), second.delta(), offset) {
                    let legs = sum(self.between(from, first), self.between(first, second));
                    best = least(best, sum(legs, self.to_finish(second)));
                }
            }
        }
        best
    }
}

fn sum(a: Option<Score>, b: Option<Score>) -> Option<Score> {
    Some(a? + b?)
}

fn least(a: Option<Score>, b: Option<Score>) -> Option<Score> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        _ => a.or(b),
    }
}

/// Whether some distance along `a` and some along `b` add up to `offset`.
fn can_make_up(a: Offset, b: Offset, offset: Offset) -> bool {
    let cross = |u: Offset, v: Offset| u.0 * v.1 - u.1 * v.0;
    let turn = cross(a, b);
    if turn == 0 {
        let lies_ahead = cross(a, offset) == 0 && a.0 * offset.0 + a.1 * offset.1 > 0;
        return a == b && lies_ahead;
    }
    cross(offset, b) * turn >= 0 && cross(a, offset) * turn >= 0
}
