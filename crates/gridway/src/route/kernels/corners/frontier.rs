//! A* over the labels just past corners.
//!
//! Every tie goes to the least state, and labels that tie with the best route are expanded too. So
//! the route does not depend on the order of the search, and is the same with or without landmarks.

use super::landmarks::{Distances, Landmarks};
use super::lanes::{Facing, Lanes};
use super::prices::Prices;
use super::view::{Side, Spot};
use crate::error::{Error, Result};
use crate::memory::Reservation;
use crate::route::search::{Outcome, Progress, Queue, Ranked, Score, Search};
use crate::rules::COST_LIMIT;
use crate::space::{Heading, Pos};
use bytemuck::Zeroable;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Scratch {
    labels: Vec<Label>,
    label_of_state: FxHashMap<usize, u32>,
    label_memory: Reservation,
    goals: Vec<Goal>,
    /// The rank's cost, its turns and the label, from the high bits to the low.
    queue: Queue<u128>,
}

/// The rough nanoseconds that offering a label takes.
pub(super) const OFFER_TIME: f64 = 30.0;

const NO_LABEL: u32 = u32::MAX;

/// The best known way to a spot just past a corner, or to a start.
#[derive(Clone, Copy)]
struct Label {
    score: Score,
    /// Four times the cell on the grid with a border, plus the facing.
    state: usize,
    spot: Spot,
    parent: u32,
    is_waiting: bool,
}

impl Label {
    fn facing(&self) -> Facing {
        Facing(self.state % 4)
    }
}

struct Goal {
    pos: Pos,
    /// By facing.
    approaches: [Approach; 4],
    distances: Distances,
}

/// A goal as a traveller with one facing sees it.
struct Approach {
    spot: Spot,
    /// The lines from which a last leg, turning or going straight on, meets no wall.
    lines: Range<usize>,
    /// The turn from this facing into the end heading.
    last_turn: Score,
}

/// A way for a route to end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    score: Score,
    state: usize,
    goal: Pos,
    label: u32,
}

pub(super) struct Frontier<'a> {
    search: &'a Search<'a>,
    prices: Prices,
    lanes: &'a Lanes,
    landmarks: Option<&'a Landmarks>,
    scratch: &'a mut Scratch,
    best: Ending,
    offers: usize,
    /// Set when a label did not fit. The scans, which are the inner loops, do not stop for it.
    failure: Option<Error>,
}

impl<'a> Frontier<'a> {
    pub fn new(
        search: &'a Search<'a>,
        prices: Prices,
        lanes: &'a Lanes,
        landmarks: Option<&'a Landmarks>,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.labels.clear();
        scratch.label_of_state.clear();
        scratch.goals.clear();
        // A leg is many steps long.
        let span = prices
            .step
            .saturating_mul(256)
            .max(prices.right_angle.saturating_mul(4));
        scratch.queue.reset(span);
        let none_yet = Ending {
            score: Score {
                cost: search.ceiling.min(COST_LIMIT),
                ..Score::WORST
            },
            state: 0,
            goal: Pos::default(),
            label: NO_LABEL,
        };
        Self {
            search,
            prices,
            lanes,
            landmarks,
            scratch,
            best: none_yet,
            offers: 0,
            failure: None,
        }
    }

    pub fn run(&mut self) -> Result<Outcome> {
        let trip = self.search.trip;
        for &pos in &trip.goals {
            let goal = self.goal(pos);
            self.scratch.goals.push(goal);
        }
        for &start in &trip.starts {
            for facing in Facing::ALL {
                let first_turn = self.end_turn(trip.facing, facing);
                self.offer(facing, self.lanes.spot(facing, start), first_turn, NO_LABEL);
            }
        }
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        let mut progress = Progress::new(self.search.model.shape().cells());
        while let Some(entry) = self.scratch.queue.pop()? {
            let turns = (entry >> 32) as u32;
            if Score::new(entry.cost(), turns, 0) > self.best.score {
                break;
            }
            let index = entry as u32;
            let label = &mut self.scratch.labels[index as usize];
            if label.is_waiting {
                label.is_waiting = false;
                self.expand(index);
                if let Some(error) = self.failure.take() {
                    return Err(error);
                }
                progress.advance(1)?;
            }
        }
        self.search.add_time(self.offers as f64 * OFFER_TIME);
        if self.best.label == NO_LABEL {
            return Ok(Outcome::NoRoute);
        }
        let cost = self.best.score.cost;
        self.search.found(cost, || Ok(self.retrace()))
    }

    /// The turn between a facing and the heading at an end. The kernel accepts none that is
    /// forbidden.
    fn end_turn(&self, end: Option<Heading>, facing: Facing) -> Score {
        let angle = end.map_or(0, |end| end.angle_to(facing.heading()));
        Score::of_turn(self.search.costs, angle).unwrap_or_default()
    }

    fn goal(&self, pos: Pos) -> Goal {
        let lanes = self.lanes;
        let spots = Facing::ALL.map(|facing| lanes.spot(facing, pos));
        let cells_to_wall = Facing::ALL.map(|facing| {
            let spot = spots[facing.0];
            lanes.view(facing).next_wall(spot) - spot.along
        });
        let approaches = Facing::ALL.map(|facing| {
            let spot = spots[facing.0];
            let left = cells_to_wall[facing.after_turn(Side::Left).0];
            let right = cells_to_wall[facing.after_turn(Side::Right).0];
            Approach {
                spot,
                lines: spot.line + 1 - left..spot.line + right,
                last_turn: self.end_turn(self.search.trip.end_facing, facing),
            }
        });
        let distances = match self.landmarks {
            Some(landmarks) => landmarks.distances(lanes.cell(Facing(0), spots[0])),
            None => Distances::zeroed(),
        };
        Goal {
            pos,
            approaches,
            distances,
        }
    }

    /// A bound on the cost and turns from a spot to the nearest goal.
    #[inline]
    fn remaining(&self, facing: Facing, spot: Spot, cell: usize) -> Score {
        let mut least = Score::WORST;
        for goal in &self.scratch.goals {
            let there = goal.approaches[facing.0].spot;
            let is_behind = there.along < spot.along;
            let turns = if is_behind {
                2
            } else {
                u32::from(there.line != spot.line)
            };
            let steps = there.along.abs_diff(spot.along) + there.line.abs_diff(spot.line);
            let mut cost = self.prices.score(turns, steps).cost;
            if let Some(landmarks) = self.landmarks {
                cost = cost.max(landmarks.bound(cell, facing.axis(), &goal.distances));
            }
            least = least.min(Score::new(cost, turns, 0));
        }
        least
    }

    #[inline]
    fn offer(&mut self, facing: Facing, spot: Spot, score: Score, parent: u32) {
        self.offers += 1;
        let cell = self.lanes.cell(facing, spot);
        let rank = score + self.remaining(facing, spot, cell);
        if rank > self.best.score {
            return;
        }
        if self.scratch.labels.len() == self.scratch.labels.capacity() && !self.make_room() {
            return;
        }
        let Scratch {
            labels,
            label_of_state,
            queue,
            ..
        } = &mut *self.scratch;
        let label = Label {
            score,
            state: cell * 4 + facing.0,
            spot,
            parent,
            is_waiting: true,
        };
        let index = *label_of_state
            .entry(label.state)
            .or_insert(labels.len() as u32);
        match labels.get(index as usize) {
            None => labels.push(label),
            Some(known) if score < known.score => labels[index as usize] = label,
            Some(known) => {
                let state_of = |parent: u32| labels.get(parent as usize).map(|label| label.state);
                if score == known.score && state_of(parent) < state_of(known.parent) {
                    labels[index as usize].parent = parent;
                }
                return;
            }
        }
        queue
            .push(u128::from(rank.cost) << 64 | u128::from(rank.turns()) << 32 | u128::from(index));
    }

    /// Makes room for half as many labels again, and says whether that fitted.
    #[cold]
    fn make_room(&mut self) -> bool {
        /// The map has up to two slots for a label, and holds its old slots too while it grows.
        const BYTES_EACH: usize = size_of::<Label>() + 3 * size_of::<(usize, u32)>();
        if self.failure.is_some() {
            return false;
        }
        let labels = self.scratch.labels.len();
        let room = (labels + labels / 2).max(256);
        let job = || format!("a search that has kept {labels} labels");
        self.failure = self
            .scratch
            .label_memory
            .grow_to((room * BYTES_EACH) as f64, job)
            .err();
        if self.failure.is_none() {
            self.scratch.labels.reserve_exact(room - labels);
        }
        self.failure.is_none()
    }

    /// Scans from a label to the wall ahead, for goals and for gates.
    fn expand(&mut self, index: u32) {
        let label = self.scratch.labels[index as usize];
        let view = self.lanes.view(label.facing());
        let wall = view.next_wall(label.spot);
        self.try_goals(&label, index, wall);
        for side in [Side::Right, Side::Left] {
            view.for_each_gate(side, label.spot, wall, |gate| {
                self.turn_at(&label, index, side, gate)
            });
        }
    }

    /// Ends the route at each goal that lies straight ahead, or after one turn.
    #[inline]
    fn try_goals(&mut self, label: &Label, index: u32, wall: usize) {
        let facing = label.facing();
        let here = label.spot;
        for goal in &self.scratch.goals {
            let Approach {
                spot: there, lines, ..
            } = &goal.approaches[facing.0];
            if !(here.along..wall).contains(&there.along) || !lines.contains(&here.line) {
                continue;
            }
            let last_facing = match there.line.cmp(&here.line) {
                std::cmp::Ordering::Equal => facing,
                std::cmp::Ordering::Greater => facing.after_turn(Side::Right),
                std::cmp::Ordering::Less => facing.after_turn(Side::Left),
            };
            let steps = there.along - here.along + there.line.abs_diff(here.line);
            let legs = self.prices.score(u32::from(last_facing != facing), steps);
            let score = label.score + legs + goal.approaches[last_facing.0].last_turn;
            let ending = Ending {
                score,
                state: label.state,
                goal: goal.pos,
                label: index,
            };
            self.best = self.best.min(ending);
        }
    }

    /// Turns at a gate, and offers the cell beside the wall that ends the lane behind.
    #[inline]
    fn turn_at(&mut self, label: &Label, index: u32, side: Side, gate: usize) {
        let facing = label.facing().after_turn(side);
        let bend = self.lanes.view(label.facing()).after_turn(
            side,
            Spot {
                along: gate,
                ..label.spot
            },
        );
        // After a right turn, the way back lies to the right.
        let behind = Spot {
            line: side.of(bend.line),
            along: bend.along + 1,
        };
        let corner = self.lanes.view(facing).next_wall(behind);
        let steps = (gate - label.spot.along) + (corner - bend.along);
        let score = label.score + self.prices.score(1, steps);
        self.offer(
            facing,
            Spot {
                along: corner,
                ..bend
            },
            score,
            index,
        );
    }

    /// Walks back from the goal. Each bend is where a label's line crosses that of the leg after.
    fn retrace(&self) -> Vec<Pos> {
        let mut later = self.best.goal;
        let mut points = vec![later];
        let mut index = self.best.label;
        while index != NO_LABEL {
            let label = &self.scratch.labels[index as usize];
            let pos = self.lanes.pos(label.facing(), label.spot);
            later = match label.facing().axis() {
                0 => Pos::new(pos.row, later.col),
                _ => Pos::new(later.row, pos.col),
            };
            points.push(later);
            if label.parent == NO_LABEL {
                points.push(pos);
            }
            index = label.parent;
        }
        points.reverse();
        points
    }
}
