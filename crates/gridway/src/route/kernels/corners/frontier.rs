//! A* over the labels just past corners.
//!
//! Every tie goes by a fixed order of the labels, and those that tie with the best route are
//! expanded too. So the route does not depend on the order of the search, and is the same with or
//! without landmarks.

use super::index::{LabelIndex, NO_LABEL};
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
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Scratch {
    labels: Vec<Label>,
    label_of_state: LabelIndex,
    label_memory: Reservation,
    goals: Vec<Goal>,
    /// The rank's cost, its turns and the label, from the high bits to the low.
    queue: Queue<u128>,
}

/// The rough nanoseconds that offering a label takes.
pub(super) const OFFER_TIME: f64 = 30.0;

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

    /// Of two parents that give the same score, the lesser wins: in one lane, the one further on.
    fn precedence(&self) -> impl Ord + use<> {
        (self.facing().0, self.spot.line, Reverse(self.spot.along))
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
        let shape = self.search.model.shape();
        let states = 4 * (shape.rows + 2) * (shape.cols + 2);
        let held = self.scratch.labels.drain(..).map(|label| label.state);
        self.scratch.label_of_state.reset(states, held)?;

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
        let mut progress = Progress::new(shape.cells());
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

    /// Most offers lose to a known label, which is far quicker to find than their estimate.
    #[inline(always)]
    fn offer(&mut self, facing: Facing, spot: Spot, score: Score, parent: u32) {
        self.offers += 1;
        let state = 4 * self.lanes.cell(facing, spot) + facing.0;
        let index = self.scratch.label_of_state.get(state);
        let labels = &mut self.scratch.labels;
        if let Some(known) = labels.get(index as usize)
            && score >= known.score
        {
            let order = |parent: u32| labels.get(parent as usize).map(Label::precedence);
            if score == known.score && order(parent) < order(known.parent) {
                labels[index as usize].parent = parent;
            }
            return;
        }
        let label = Label {
            score,
            state,
            spot,
            parent,
            is_waiting: true,
        };
        self.improve(index, label);
    }

    /// Queues a label that is new, or better than the one at `index`, unless it cannot win.
    fn improve(&mut self, mut index: u32, label: Label) {
        let rank = label.score + self.remaining(label.facing(), label.spot, label.state / 4);
        if rank > self.best.score || self.failure.is_some() {
            return;
        }
        if index != NO_LABEL {
            self.scratch.labels[index as usize] = label;
        } else {
            index = self.scratch.labels.len() as u32;
            if let Err(error) = self.add(label) {
                self.failure = Some(error);
                return;
            }
        }
        let entry = u128::from(rank.cost) << 64 | u128::from(rank.turns()) << 32;
        self.scratch.queue.push(entry | u128::from(index));
    }

    #[inline]
    fn add(&mut self, label: Label) -> Result<()> {
        let index = self.scratch.labels.len();
        if index == self.scratch.labels.capacity() {
            self.make_room()?;
        }
        self.scratch
            .label_of_state
            .insert(label.state, index as u32)?;
        self.scratch.labels.push(label);
        Ok(())
    }

    /// Makes room for half as many labels again.
    #[cold]
    fn make_room(&mut self) -> Result<()> {
        let labels = self.scratch.labels.len();
        let room = (labels + labels / 2).max(256);
        // They may be copied as they grow.
        let bytes = (labels + room) * size_of::<Label>();
        let job = || format!("a search that has kept {labels} labels");
        self.scratch.label_memory.grow_to(bytes as f64, job)?;
        self.scratch.labels.reserve_exact(room - labels);
        Ok(())
    }

    /// Scans from a label to the wall ahead, for goals and for gates.
    fn expand(&mut self, index: u32) {
        let label = self.scratch.labels[index as usize];
        let view = self.lanes.view(label.facing());
        let wall = view.next_wall(label.spot);
        self.try_goals(&label, index, wall);
        let end = self.end_of_scan(&label, wall);
        for side in [Side::Right, Side::Left] {
            view.for_each_gate(side, label.spot, end, |gate| {
                self.turn_at(&label, index, side, gate)
            });
        }
    }

    /// Where a label further along the lane is as good as going straight on, and so wins every gate
    /// from there. A worse one on the way lies on no best route, and need not be expanded.
    #[inline]
    fn end_of_scan(&mut self, label: &Label, wall: usize) -> usize {
        let facing = label.facing();
        let mut spot = label.spot;
        while let Some(along) = self.lanes.view(facing).next_corner(spot, wall) {
            spot.along = along;
            let state = 4 * self.lanes.cell(facing, spot) + facing.0;
            let index = self.scratch.label_of_state.get(state);
            if let Some(ahead) = self.scratch.labels.get_mut(index as usize) {
                if ahead.score <= label.score + self.prices.score(0, along - label.spot.along) {
                    return along;
                }
                ahead.is_waiting = false;
            }
        }
        wall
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
