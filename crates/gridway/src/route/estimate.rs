//! Lower bounds on the rest of a route: the cheapest moves and turns that would do on an empty grid.
//!
//! Each bound is the exact answer to an easier problem, so it never falls by more than a move costs, and a
//! search guided by it settles each state once.

use super::score::Score;
use super::search::Search;
use crate::rules::{COST_LIMIT, CostModel, Model};
use crate::space::{Heading, Pos, Window};

/// With more goals than this, the bound is the distance to the box around them.
const FEW_GOALS: usize = 8;

/// The least turning that reaches a goal, by the sector that it lies in and by heading.
#[derive(Clone)]
pub(super) struct TurnBounds([[Option<Score>; 8]; 27]);

/// Which of the eight rays, or of the wedges between them, holds an offset.
#[inline]
fn sector((down, right): (isize, isize)) -> usize {
    (down.signum() * 9 + right.signum() * 3 + (down.abs() - right.abs()).signum() + 13) as usize
}

impl TurnBounds {
    pub fn new(model: &Model, tariff: &CostModel, end_facing: Option<Heading>) -> Self {
        let both = |a: Option<Score>, b: Option<Score>| Some(a? + b?);
        // The cheapest way from one heading to another, through any others.
        let mut turning =
            Heading::ALL.map(|a| Heading::ALL.map(|b| Score::of_turn(tariff, a.angle_to(b))));
        for through in model.moves.iter().map(|heading| heading as usize) {
            for (a, b) in (0..64).map(|pair| (pair / 8, pair % 8)) {
                turning[a][b] = turning[a][b]
                    .into_iter()
                    .chain(both(turning[a][through], turning[through][b]))
                    .min();
            }
        }
        let between = |a: Heading, b: Heading| turning[a as usize][b as usize];
        let finish =
            |last: Heading| end_facing.map_or(Some(Score::default()), |end| between(last, end));

        let mut bounds = [[None; 8]; 27];
        for offset in (0..25).map(|index| (index / 5 - 2, index % 5 - 2)) {
            // An offset that any moves can make up, two of them can.
            let pairs = model
                .moves
                .iter()
                .flat_map(|a| model.moves.iter().map(move |b| (a, b)));
            let pairs: Vec<_> = pairs
                .filter(|&(a, b)| make_up(a.delta(), b.delta(), offset))
                .collect();
            bounds[sector(offset)] = Heading::ALL.map(|heading| match offset {
                (0, 0) => finish(heading),
                _ => pairs
                    .iter()
                    .filter_map(|&(a, b)| both(both(between(heading, a), between(a, b)), finish(b)))
                    .min(),
            });
        }
        Self(bounds)
    }
}

/// Whether some distance along `a` and some along `b` add up to `offset`.
fn make_up(a: (isize, isize), b: (isize, isize), offset: (isize, isize)) -> bool {
    let cross = |u: (isize, isize), v: (isize, isize)| u.0 * v.1 - u.1 * v.0;
    match cross(a, b) {
        0 => a == b && cross(a, offset) == 0 && a.0 * offset.0 + a.1 * offset.1 > 0,
        turn => cross(offset, b) * turn >= 0 && cross(a, offset) * turn >= 0,
    }
}

pub(super) struct Estimate<'a> {
    goals: &'a [Pos],
    around_goals: Window,
    vias: &'a [Pos],
    /// The bound from each stop to the end.
    after_via: Vec<u64>,
    vertical: u64,
    horizontal: u64,
    diagonal: u64,
    turns: &'a TurnBounds,
}

impl<'a> Estimate<'a> {
    /// `None` if there is no goal, or if the cheapest cells are too rare for a bound to pay for itself.
    pub fn new(search: &'a Search) -> Option<Self> {
        let Search {
            model,
            tariff,
            trip,
            ..
        } = *search;
        if trip.goals.is_empty()
            || model.step + tariff.weights.least < 0.6 * (model.step + tariff.typical_weight)
        {
            return None;
        }
        let least = |counts: fn((isize, isize)) -> bool| {
            let allowed = model.moves.iter().filter(|heading| counts(heading.delta()));
            allowed
                .map(|heading| tariff.least_move_cost(model, tariff.weights.least, heading))
                .min()
        };
        // An offset that no move can change costs nothing here; a huge bound would read as an overflow.
        let vertical = least(|(down, _)| down != 0).unwrap_or(0);
        let horizontal = least(|(_, right)| right != 0).unwrap_or(0);
        let diagonal = least(|(down, right)| down != 0 && right != 0)
            .unwrap_or(u64::MAX)
            .min(vertical + horizontal);
        let mut estimate = Self {
            goals: &trip.goals,
            around_goals: Window::around(trip.goals.iter().copied()),
            vias: &trip.vias,
            after_via: vec![0; trip.vias.len()],
            vertical,
            horizontal,
            diagonal,
            turns: search.turn_bounds(),
        };
        for (stop, &via) in trip.vias.iter().enumerate().rev() {
            estimate.after_via[stop] = estimate.moves(via, stop + 1);
        }
        Some(estimate)
    }

    #[inline]
    fn across(&self, (down, right): (isize, isize)) -> u64 {
        let (rows, cols) = (down.unsigned_abs() as u128, right.unsigned_abs() as u128);
        let shared = rows.min(cols);
        let straight = (rows - shared) * u128::from(self.vertical)
            + (cols - shared) * u128::from(self.horizontal);
        (shared * u128::from(self.diagonal) + straight).min(COST_LIMIT.into()) as u64
    }

    /// A bound on the cost of the moves left, with `passed` stops behind.
    #[inline(always)]
    pub fn moves(&self, pos: Pos, passed: usize) -> u64 {
        match self.goals {
            &[goal] if passed == self.vias.len() => self.across(pos.delta_to(goal)),
            _ => self.moves_among_many(pos, passed),
        }
    }

    fn moves_among_many(&self, pos: Pos, passed: usize) -> u64 {
        if let Some(&via) = self.vias.get(passed) {
            return (self.across(pos.delta_to(via)) + self.after_via[passed]).min(COST_LIMIT);
        }
        if self.goals.len() > FEW_GOALS {
            let (rows, cols) = (self.around_goals.rows(), self.around_goals.cols());
            let nearest = Pos::new(
                pos.row.clamp(rows.start, rows.end - 1),
                pos.col.clamp(cols.start, cols.end - 1),
            );
            return self.across(pos.delta_to(nearest));
        }
        self.goals.iter().fold(COST_LIMIT, |least, &goal| {
            least.min(self.across(pos.delta_to(goal)))
        })
    }

    /// A bound on the moves and turns left; `None` if no turning leads to a goal.
    #[inline]
    pub fn score(&self, pos: Pos, heading: Heading, passed: usize) -> Option<Score> {
        if passed < self.vias.len() || self.goals.len() > FEW_GOALS {
            return Some(Score::new(self.moves(pos, passed), 0, 0));
        }
        let offsets = self.goals.iter().map(|&goal| pos.delta_to(goal));
        offsets
            .filter_map(|to| {
                Some(
                    self.turns.0[sector(to)][heading as usize]? + Score::new(self.across(to), 0, 0),
                )
            })
            .min()
    }
}
