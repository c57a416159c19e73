//! A* over the pins.

use super::direct::{DirectWay, Goal, bend_between};
use super::landmarks::{Distances, Landmarks};
use super::lanes::Lanes;
use super::links::{Link, Scanner};
use super::pins::Pin;
use super::prices::Prices;
use super::stored::StoredLinks;
use crate::error::Result;
use crate::memory::Reservation;
use crate::route::search::{Outcome, Progress, Score, Search};
use crate::space::Pos;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Rough nanoseconds for each link that is followed.
const STORED_LINK_TIME: f64 = 40.0;
const SCANNED_LINK_TIME: f64 = 120.0;

/// In place of the pin before, for the first.
const START: Pin = Pin(u32::MAX);

/// What makes the search quicker on a map that stays as it is.
pub(super) struct Tables {
    pub links: StoredLinks,
    pub landmarks: Landmarks,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Label {
    score: Score,
    estimate: u64,
    before: Pin,
    /// Whether its links are still to be followed at this score.
    is_open: bool,
}

const UNREACHED: Label = Label {
    score: Score::WORST,
    estimate: 0,
    before: START,
    is_open: false,
};

#[derive(Default)]
pub(super) struct Scratch {
    labels: Vec<Label>,
    reached: Vec<Pin>,
    scanned: Vec<Link>,
    /// By the estimated total, then the turns so far, with the pin in the lowest bits.
    queue: BinaryHeap<Reverse<u128>>,
    memory: Reservation,
}

impl Scratch {
    fn clear(&mut self, pins: usize) -> Result<()> {
        for pin in self.reached.drain(..) {
            self.labels[pin.index()] = UNREACHED;
        }
        self.queue.clear();
        if self.labels.len() < pins {
            let bytes = pins * (size_of::<Label>() + size_of::<Pin>() + size_of::<u128>());
            let job = || "the labels of a search".into();
            self.memory.grow_to(bytes as f64, job)?;
            self.labels.resize(pins, UNREACHED);
        }
        Ok(())
    }
}

/// The last link of a route.
#[derive(Clone, Copy)]
struct Finish {
    pin: Pin,
    /// With the score of the whole route.
    way: DirectWay,
}

pub(super) struct Frontier<'a> {
    search: &'a Search<'a>,
    lanes: &'a Lanes,
    prices: Prices,
    tables: Option<&'a Tables>,
    goal: Goal<'a>,
    goal_distances: Option<Distances>,
    /// The low bits of a total that the queue leaves out, so that it takes ties in order of turns.
    rounded_bits: u32,
    best: Option<Finish>,
    /// Only a route that scores less than this is of use.
    limit: Score,
    scratch: &'a mut Scratch,
}

impl<'a> Frontier<'a> {
    pub fn new(
        search: &'a Search<'a>,
        lanes: &'a Lanes,
        prices: Prices,
        tables: Option<&'a Tables>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let trip = search.trip;
        Self {
            search,
            lanes,
            prices,
            tables,
            goal: Goal::new(lanes, prices, trip.goals[0], trip.end_facing),
            goal_distances: None,
            rounded_bits: tables.map_or(0, |tables| tables.landmarks.rounded_bits()),
            best: None,
            limit: Score {
                cost: search.ceiling,
                ..Score::WORST
            },
            scratch,
        }
    }

    #[inline(always)]
    pub fn run(mut self) -> Result<Outcome> {
        let trip = self.search.trip;
        let direct = self.goal.way_from(trip.starts[0], trip.facing);
        if let Some(way) = direct {
            self.offer_finish(START, way);
        }
        // No route is shorter than a direct one, and only a straight one has fewer turns.
        if direct.is_none() || trip.facing.is_some() || trip.end_facing.is_some() {
            self.explore()?;
        }
        match self.best {
            Some(best) => self
                .search
                .found(best.way.score.cost, || Ok(self.points(best))),
            None => Ok(Outcome::NoRoute),
        }
    }

    #[inline(always)]
    fn explore(&mut self) -> Result<()> {
        let trip = self.search.trip;
        self.scratch.clear(self.lanes.pin_count())?;
        let mut scanned = std::mem::take(&mut self.scratch.scanned);
        if let Some(Tables { landmarks, .. }) = self.tables {
            self.goal_distances =
                Some(landmarks.distances(self.lanes, self.goal.pos, None, &mut scanned));
        }
        self.scanner(&mut scanned)
            .scan_from_start(trip.starts[0], trip.facing);
        self.follow(START, Score::ZERO, &scanned);

        let mut links_followed = scanned.len();
        let mut progress = Progress::new(self.lanes.pin_count());
        while let Some(pin) = self.next_open() {
            progress.advance(1)?;
            let score = self.scratch.labels[pin.index()].score;
            if let Some(mut way) = self.goal.way_from_pin(pin) {
                way.score = score + way.score;
                self.offer_finish(pin, way);
            }
            let links = match self.tables {
                Some(tables) => tables.links.of(pin),
                None => {
                    self.scanner(&mut scanned).scan_from_pin(pin);
                    &scanned
                }
            };
            links_followed += links.len();
            self.follow(pin, score, links);
        }
        self.scratch.scanned = scanned;
        let link_time = match self.tables {
            Some(_) => STORED_LINK_TIME,
            None => SCANNED_LINK_TIME,
        };
        self.search.add_time(links_followed as f64 * link_time);
        Ok(())
    }

    /// A scanner that fills `links` afresh.
    fn scanner<'b>(&'b self, links: &'b mut Vec<Link>) -> Scanner<'b> {
        links.clear();
        Scanner {
            lanes: self.lanes,
            prices: self.prices,
            links,
        }
    }

    fn offer_finish(&mut self, pin: Pin, way: DirectWay) {
        if way.score < self.limit {
            self.limit = way.score;
            self.best = Some(Finish { pin, way });
        }
    }

    /// The queue is not quite in order, so a pin that is reached better is opened again.
    #[inline(always)]
    fn follow(&mut self, from: Pin, so_far: Score, links: &[Link]) {
        for link in links {
            let score = so_far + link.score();
            let mut label = self.scratch.labels[link.pin.index()];
            if score >= label.score {
                continue;
            }
            if label.score == Score::WORST {
                label.estimate = self.estimate(link.pin);
                self.scratch.reached.push(link.pin);
            }
            label.score = score;
            label.before = from;
            label.is_open = self.could_win(&label);
            self.scratch.labels[link.pin.index()] = label;
            if label.is_open {
                let total = (score.cost + label.estimate) >> self.rounded_bits;
                let rank = u128::from(total) << 32 | u128::from(score.turns());
                let entry = rank << 32 | u128::from(link.pin.0);
                self.scratch.queue.push(Reverse(entry));
            }
        }
    }

    #[inline(always)]
    fn estimate(&self, pin: Pin) -> u64 {
        let octile = self.prices.octile(self.lanes.pos_of(pin), self.goal.pos);
        let (Some(tables), Some(goal)) = (self.tables, &self.goal_distances) else {
            return octile;
        };
        let heading = self.lanes.heading_of(pin);
        tables.landmarks.bound(pin, heading, goal).max(octile)
    }

    #[inline(always)]
    fn could_win(&self, label: &Label) -> bool {
        label.score + Score::new(label.estimate, 0, 0) < self.limit
    }

    #[inline(always)]
    fn next_open(&mut self) -> Option<Pin> {
        loop {
            let Reverse(entry) = self.scratch.queue.pop()?;
            if (entry >> 64) as u64 > self.limit.cost >> self.rounded_bits {
                return None;
            }
            let pin = Pin(entry as u32);
            let label = self.scratch.labels[pin.index()];
            if label.is_open && self.could_win(&label) {
                self.scratch.labels[pin.index()].is_open = false;
                return Some(pin);
            }
        }
    }

    fn points(&self, finish: Finish) -> Vec<Pos> {
        let start = self.search.trip.starts[0];
        let mut end = self.goal.pos;
        let mut last_heading = finish.way.last_heading;
        let mut points = vec![end];
        let mut pin = finish.pin;
        while pin != START {
            let pos = self.lanes.pos_of(pin);
            points.extend([bend_between(pos, end, last_heading), pos]);
            end = pos;
            last_heading = self.lanes.heading_of(pin);
            pin = self.scratch.labels[pin.index()].before;
        }
        points.extend([bend_between(start, end, last_heading), start]);
        points.reverse();
        points
    }
}
