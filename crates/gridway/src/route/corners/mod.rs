//! Even ground and four headings: search the corners, not the cells.
//!
//! A leg between two turns can slide back toward the start, at no more cost, turns or steps, until a wall stops it.
//! So some best route has only inner legs that brush past a wall's corner, and the search needs labels only just
//! past corners. The last leg is pinned by the goal, so each label also tries to finish straight or with one turn.
//! `docs/design.md` has the whole argument.

mod landmarks;
mod lanes;

use super::Queue;
use super::score::Score;
use super::search::{Outcome, Pace, Search};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory;
use crate::rules::COST_LIMIT;
use crate::space::{Heading, Headings, Pos};
use landmarks::{Costs, Landmarks};
use lanes::{LEFT, Lanes, RIGHT, Spot};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Each label tries every goal, so with more of them the other kernels win.
const MOST_GOALS: usize = 32;
/// Landmarks cost about as much as offering this many labels for each cell.
const LANDMARK_WORK: usize = 6;

pub(super) fn applies(search: &Search) -> bool {
    let Search {
        model,
        tariff,
        trip,
        tables,
        ..
    } = *search;
    let Some((step, turn)) = prices(search) else {
        return false;
    };
    // Sliding may shrink an end leg to nothing and so merge two turns into a reversal, which must not cost more.
    let ends_slide = [trip.facing, trip.end_facing]
        .into_iter()
        .flatten()
        .all(|heading| {
            !heading.is_diagonal()
                && tariff
                    .turn_cost(4)
                    .is_some_and(|reversal| reversal <= 2 * turn)
        });
    model.moves == Headings::FOUR
        && tables.no_turn_cells + tables.arrow_cells == 0
        && (1..=MOST_GOALS).contains(&trip.goals.len())
        && ends_slide
        && step + turn < COST_LIMIT / 16 / model.shape().cells() as u64
}

/// The cost of a step and of a right angle, if they are the same everywhere.
fn prices(&Search { model, tariff, .. }: &Search) -> Option<(u64, u64)> {
    let [east, south] = [Heading::E, Heading::S]
        .map(|way| tariff.least_move_cost(model, tariff.weights.least, way));
    (tariff.is_even() && east == south)
        .then_some(east)
        .zip(tariff.turn_cost(2))
}

/// What the corner search keeps between queries.
pub(super) struct Corners {
    lanes: Lanes,
    landmarks: OnceLock<Landmarks>,
    /// Labels offered without landmarks. They are built once that work would have paid for them.
    work: AtomicUsize,
    building: AtomicBool,
}

impl Corners {
    fn new(grid: &Grid) -> Self {
        Self {
            lanes: Lanes::new(grid),
            landmarks: OnceLock::new(),
            work: 0.into(),
            building: false.into(),
        }
    }

    pub fn of<'a>(search: &Search<'a>) -> &'a Self {
        search
            .tables
            .corners
            .get_or_init(|| Self::new(&search.model.grid))
    }

    pub fn set(&mut self, pos: Pos, wall: bool) {
        self.lanes.set(pos, wall);
        // A new wall only makes routes dearer, so the bounds still hold.
        if !wall {
            (self.landmarks, self.work, self.building) = Default::default();
        }
    }

    pub fn work(&self) -> usize {
        self.work.load(Relaxed)
    }

    /// Builds the landmarks if they would cost less than `work`, and fit in memory.
    pub fn invest(&self, search: &Search, work: usize) -> Result<()> {
        let cells = search.model.shape().cells();
        if work / LANDMARK_WORK < cells || self.building.swap(true, Relaxed) {
            return Ok(());
        }
        let fits = cells < 1 << 29
            && memory::check(
                4.0 * (cells * landmarks::BYTES_PER_CELL) as f64,
                String::new,
            )
            .is_ok();
        if let Some((step, turn)) = prices(search).filter(|&(step, turn)| fits && step + turn > 0) {
            let built = Landmarks::new(&search.model.grid, step, turn);
            _ = self
                .landmarks
                .set(built.inspect_err(|_| self.building.store(false, Relaxed))?);
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    labels: Vec<Label>,
    by_state: FxHashMap<usize, u32>,
    goals: Vec<Goal>,
    queue: Queue<u128>,
}

const NO_LABEL: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Label {
    score: Score,
    /// The cell on the grid with a border, times four, plus the view.
    state: usize,
    spot: Spot,
    parent: u32,
    waiting: bool,
}

struct Goal {
    pos: Pos,
    /// By view: where it is, and the lines from which a last leg reaches it.
    seen: [(Spot, std::ops::Range<usize>); 4],
    /// By view: the turn into the end heading.
    last_turn: [Score; 4],
    costs: [Costs; 2],
}

/// A way to end. Ties go to the least state, so that the route does not depend on the order of the search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Finish {
    score: Score,
    state: usize,
    goal: Pos,
    label: u32,
}

struct Frontier<'a> {
    lanes: &'a Lanes,
    landmarks: Option<&'a Landmarks>,
    step: u64,
    turn: u64,
    /// By view, the cell of spot 0,0 and what a line and a move add to it, wrapping.
    axes: [[usize; 3]; 4],
    scratch: &'a mut Scratch,
    best: Finish,
    offers: usize,
}

impl Frontier<'_> {
    #[inline]
    fn cell(&self, view: usize, spot: Spot) -> usize {
        let [origin, per_line, per_move] = self.axes[view];
        origin
            .wrapping_add(spot.line.wrapping_mul(per_line))
            .wrapping_add(spot.along.wrapping_mul(per_move))
    }

    #[inline]
    fn leg(&self, turns: u32, steps: usize) -> Score {
        Score::new(
            u64::from(turns) * self.turn + steps as u64 * self.step,
            turns,
            steps as u32,
        )
    }

    /// A bound on the cost and turns from a spot to the nearest goal.
    #[inline]
    fn remaining(&self, view: usize, spot: Spot, cell: usize) -> Score {
        let mut least = Score::WORST;
        for goal in &self.scratch.goals {
            let there = goal.seen[view].0;
            let turns = if there.along < spot.along {
                2
            } else {
                u32::from(there.line != spot.line)
            };
            let cost = self
                .leg(
                    turns,
                    there.along.abs_diff(spot.along) + there.line.abs_diff(spot.line),
                )
                .cost;
            let by_landmarks = self
                .landmarks
                .map_or(0, |landmarks| landmarks.bound(cell, view % 2, &goal.costs));
            least = least.min(Score::new(cost.max(by_landmarks), turns, 0));
        }
        least
    }

    #[inline]
    fn offer(&mut self, view: usize, spot: Spot, score: Score, parent: u32) {
        self.offers += 1;
        let cell = self.cell(view, spot);
        let rank = score + self.remaining(view, spot, cell);
        if rank > self.best.score {
            return;
        }
        let Scratch {
            labels,
            by_state,
            queue,
            ..
        } = &mut *self.scratch;
        let label = Label {
            score,
            state: cell * 4 + view,
            spot,
            parent,
            waiting: true,
        };
        let index = *by_state.entry(label.state).or_insert(labels.len() as u32);
        match labels.get(index as usize) {
            None => labels.push(label),
            Some(old) if score < old.score => labels[index as usize] = label,
            Some(old) => {
                let state_of = |parent: u32| labels.get(parent as usize).map(|label| label.state);
                if score == old.score && state_of(parent) < state_of(old.parent) {
                    labels[index as usize].parent = parent;
                }
                return;
            }
        }
        queue
            .push(u128::from(rank.cost) << 64 | u128::from(rank.turns()) << 32 | u128::from(index));
    }

    fn expand(&mut self, index: u32) {
        let Label {
            score, state, spot, ..
        } = self.scratch.labels[index as usize];
        let (view, lanes) = (state % 4, self.lanes);
        let here = &lanes.0[view];
        let end = here.next_wall(spot);

        for goal in &self.scratch.goals {
            let (there, lines) = &goal.seen[view];
            if (spot.along..end).contains(&there.along) && lines.contains(&spot.line) {
                let aside = there.line.abs_diff(spot.line);
                let side = if there.line > spot.line { RIGHT } else { LEFT };
                let last_view = if aside == 0 {
                    view
                } else {
                    Lanes::view_after_turn(view, side)
                };
                let score =
                    score + self.leg(u32::from(aside > 0), there.along - spot.along + aside);
                let finish = Finish {
                    score: score + goal.last_turn[last_view],
                    state,
                    goal: goal.pos,
                    label: index,
                };
                self.best = self.best.min(finish);
            }
        }
        for side in [RIGHT, LEFT] {
            let next_view = Lanes::view_after_turn(view, side);
            here.for_each_gate(side, spot, end, |along| {
                let turning = here.after_turn(side, Spot { along, ..spot });
                let behind = if side == RIGHT {
                    turning.line + 1
                } else {
                    turning.line - 1
                };
                let corner = lanes.0[next_view].next_wall(Spot {
                    line: behind,
                    along: turning.along + 1,
                });
                let leg = self.leg(1, along - spot.along + corner - turning.along);
                self.offer(
                    next_view,
                    Spot {
                        along: corner,
                        ..turning
                    },
                    score + leg,
                    index,
                );
            });
        }
    }

    /// Each label's leg begins where the line of the one before crosses its own.
    fn retrace(&self) -> Vec<Pos> {
        let labels = &self.scratch.labels;
        let mut points = vec![self.best.goal];
        let mut next = labels.get(self.best.label as usize);
        while let Some(label) = next {
            let view = label.state % 4;
            let (pos, later) = (self.lanes.pos(view, label.spot), points[points.len() - 1]);
            points.push(if view % 2 == 0 {
                Pos {
                    col: later.col,
                    ..pos
                }
            } else {
                Pos {
                    row: later.row,
                    ..pos
                }
            });
            next = labels.get(label.parent as usize);
            points.extend(next.is_none().then_some(pos));
        }
        points.reverse();
        points
    }
}

pub(super) fn search(search: &Search, scratch: &mut Scratch) -> Result<Outcome> {
    let Search {
        model,
        tariff,
        trip,
        ..
    } = *search;
    let Some((step, turn)) = prices(search) else {
        return Ok(Outcome::NoRoute);
    };
    let corners = Corners::of(search);
    corners.invest(search, corners.work())?;
    let (lanes, landmarks) = (&corners.lanes, corners.landmarks.get());
    let (width, height) = (model.shape().cols + 2, model.shape().rows + 2);
    let end_turn = |end: Option<Heading>, view: usize| {
        Score::of_turn(
            tariff,
            end.map_or(0, |end| end.angle_to(Lanes::heading(view))),
        )
        .unwrap_or_default()
    };

    scratch.labels.clear();
    scratch.by_state.clear();
    scratch
        .queue
        .reset(step.saturating_mul(256).max(turn.saturating_mul(4)));
    scratch.goals.clear();
    scratch.goals.extend(trip.goals.iter().map(|&pos| {
        let spots = [0, 1, 2, 3].map(|view| lanes.spot(view, pos));
        let reach =
            [0, 1, 2, 3].map(|view| lanes.0[view].next_wall(spots[view]) - spots[view].along);
        let seen = std::array::from_fn(|view| {
            let [right, left] = [RIGHT, LEFT].map(|side| reach[Lanes::view_after_turn(view, side)]);
            (
                spots[view],
                spots[view].line + 1 - left..spots[view].line + right,
            )
        });
        let cell = (pos.row + 1) * width + pos.col + 1;
        let costs = landmarks.map_or(bytemuck::Zeroable::zeroed(), |landmarks| {
            landmarks.costs(cell)
        });
        Goal {
            pos,
            seen,
            last_turn: [0, 1, 2, 3].map(|view| end_turn(trip.end_facing, view)),
            costs,
        }
    }));
    let (back, up) = (1usize.wrapping_neg(), width.wrapping_neg());
    let axes = [
        [0, width, 1],
        [width - 1, back, width],
        [height * width - 1, up, back],
        [(height - 1) * width, 1, up],
    ];
    let none_yet = Score {
        cost: search.ceiling.min(COST_LIMIT),
        ..Score::WORST
    };
    let best = Finish {
        score: none_yet,
        state: 0,
        goal: Pos::default(),
        label: NO_LABEL,
    };
    let mut frontier = Frontier {
        lanes,
        landmarks,
        step,
        turn,
        axes,
        scratch,
        best,
        offers: 0,
    };

    for &start in &trip.starts {
        (0..4).for_each(|view| {
            frontier.offer(
                view,
                lanes.spot(view, start),
                end_turn(trip.facing, view),
                NO_LABEL,
            )
        });
    }
    let mut pace = Pace::new(model.shape().cells());
    while let Some(entry) = frontier.scratch.queue.pop() {
        // Labels that tie with the best are expanded too, so that every best route is seen.
        if (entry >> 32) as i128 > frontier.best.score.wide() >> 32 {
            break;
        }
        if std::mem::take(&mut frontier.scratch.labels[entry as u32 as usize].waiting) {
            frontier.expand(entry as u32);
            pace.tick()?;
        }
    }
    if landmarks.is_none() {
        corners.work.fetch_add(frontier.offers, Relaxed);
    }
    Ok(match frontier.best.label {
        NO_LABEL => Outcome::NoRoute,
        _ => Outcome::Found(frontier.best.score.cost, frontier.retrace()),
    })
}
