//! Lower bounds from the costs of reaching a few far cells (A. Goldberg and C. Harrelson, 2005).
//!
//! A way from a pin to a landmark costs no more than going by the goal, with an about-turn there.
//! A way from a landmark to the goal costs no more than going by the pin. Routes can be reversed,
//! so one table of costs *to* the landmarks gives both bounds.

use super::direct::Goal;
use super::lanes::Lanes;
use super::links::{Link, Scanner};
use super::pins::Pin;
use super::prices::Prices;
use super::stored::StoredLinks;
use crate::control;
use crate::error::Result;
use crate::memory::Reservation;
use crate::route::search::{Progress, Queue};
use crate::space::{Heading, Pos};
use fearless_simd::{Level, dispatch};

const LANDMARKS: usize = 16;
/// So many are chosen before any of their costs are known, and can be measured in parallel.
const AT_ONCE: usize = 4;
const TIPS_AT_ONCE: usize = 1024;
/// No way, or one too long to hold. Stopping a distance here leaves its bounds true.
const FAR: i32 = 1 << 29;
/// A distance is the sum of two costs that were rounded down, so it is short by less than this.
const ROUNDING: i32 = 2;

/// The cost to each landmark in a coarser unit, so that all fit in a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances([i32; LANDMARKS]);

pub(super) struct Landmarks {
    prices: Prices,
    /// A unit of distance is `1 << shift` units of cost.
    shift: u32,
    places: Vec<Pos>,
    /// By pin, along its own links only.
    onward: Vec<Distances>,
    /// 8, or 1 where turns are free and the heading makes no difference.
    headings: usize,
    /// By tip and the heading there, along any route.
    from_tips: Vec<Distances>,
    _memory: Reservation,
}

impl Landmarks {
    /// `longest_route` is about the most that a best route may cost.
    pub fn new(
        lanes: &Lanes,
        prices: Prices,
        links: &StoredLinks,
        longest_route: u64,
        level: Level,
    ) -> Result<Self> {
        let pins = lanes.pin_count();
        let bytes = pins * (3 * size_of::<Distances>() + AT_ONCE * size_of::<u64>());
        let mut landmarks = Self {
            _memory: Reservation::new(bytes as f64, String::new)?,
            prices,
            shift: (longest_route / FAR as u64 + 1).next_power_of_two().ilog2(),
            places: Vec::new(),
            onward: vec![Distances([FAR; LANDMARKS]); pins],
            headings: if prices.turn == 0 { 1 } else { 8 },
            from_tips: Vec::new(),
        };
        if pins > 0 {
            let links_into = links.reversed()?;
            landmarks.choose(&Survey {
                lanes,
                prices,
                links_into,
            })?;
            landmarks.from_tips = landmarks.measure_tips(lanes, level)?;
        }
        Ok(landmarks)
    }

    /// Takes the tips that are farthest from the landmarks so far, in the largest region.
    fn choose(&mut self, survey: &Survey) -> Result<()> {
        let mut to_nearest = survey.largest_region()?;
        for first in (0..LANDMARKS).step_by(AT_ONCE) {
            let chosen = survey.farthest(&to_nearest);
            self.places.extend(chosen);
            let keep = |index: usize, costs: Vec<u64>| {
                for (pin, cost) in costs.into_iter().enumerate() {
                    self.onward[pin].0[first + index] = self.distance(cost);
                    let nearest = &mut to_nearest[pin / Pin::FOR_EACH_TIP];
                    *nearest = cost.min(*nearest);
                }
                Ok(())
            };
            let measure = |_: &mut (), index: usize| survey.costs_to(chosen[index]);
            control::as_part(first..first + AT_ONCE, LANDMARKS, || {
                control::in_order("preparing", AT_ONCE, measure, keep)
            })?;
        }
        Ok(())
    }

    fn measure_tips(&self, lanes: &Lanes, level: Level) -> Result<Vec<Distances>> {
        let parts: Vec<_> = lanes.tips().chunks(TIPS_AT_ONCE).collect();
        let measure = |links: &mut Vec<Link>, part: usize| {
            let mut distances = Vec::new();
            for tip in parts[part] {
                for &heading in &Heading::ALL[..self.headings] {
                    let facing = Some(heading);
                    distances.push(
                        dispatch!(level, _ => self.distances(lanes, tip.pos(), facing, links)),
                    );
                }
            }
            Ok(distances)
        };
        let mut from_tips = Vec::with_capacity(lanes.tips().len() * self.headings);
        control::in_order("preparing", parts.len(), measure, |_, distances| {
            from_tips.extend(distances);
            Ok(())
        })?;
        Ok(from_tips)
    }

    #[inline(always)]
    fn distance(&self, cost: u64) -> i32 {
        (cost >> self.shift).min(FAR as u64) as i32
    }

    /// From any open cell. A best route is direct, or begins with one of that cell's links.
    #[inline(always)]
    pub fn distances(
        &self,
        lanes: &Lanes,
        pos: Pos,
        facing: Option<Heading>,
        links: &mut Vec<Link>,
    ) -> Distances {
        let prices = self.prices;
        let mut distances = [FAR; LANDMARKS];
        let here = Goal::new(lanes, prices, pos, facing.map(Heading::reversed));
        for (distance, &place) in distances.iter_mut().zip(&self.places) {
            if let Some(way) = here.way_from(place, None) {
                *distance = self.distance(way.score.cost);
            }
        }
        links.clear();
        Scanner {
            lanes,
            prices,
            links,
        }
        .scan_from_start(pos, facing);
        for link in links {
            let to_pin = self.distance(link.cost);
            let onward = &self.onward[link.pin.index()].0;
            for (distance, onward) in distances.iter_mut().zip(onward) {
                *distance = (to_pin + onward).min(*distance);
            }
        }
        Distances(distances)
    }

    /// No way from `pin` to a goal with these distances costs less.
    #[inline(always)]
    pub fn bound(&self, pin: Pin, heading: Heading, goal: &Distances) -> u64 {
        let from_tip = |heading: Heading| {
            let heading = heading as usize & (self.headings - 1);
            &self.from_tips[pin.tip() * self.headings + heading].0
        };
        let going_on = from_tip(heading);
        let going_back = from_tip(heading.reversed());
        let about_turn = self.distance(4 * self.prices.turn) + i32::from(self.prices.turn > 0);
        let mut bound = ROUNDING;
        for index in 0..LANDMARKS {
            let beyond_the_goal = going_on[index] - goal.0[index] - about_turn;
            let behind_the_pin = goal.0[index] - going_back[index];
            bound = bound.max(beyond_the_goal.max(behind_the_pin));
        }
        ((bound - ROUNDING) as u64) << self.shift
    }

    /// Bounds that would be equal but for rounding mostly agree above this bit.
    pub fn rounded_bits(&self) -> u32 {
        self.shift + 4
    }
}

/// Searches over all the pins.
struct Survey<'a> {
    lanes: &'a Lanes,
    prices: Prices,
    links_into: StoredLinks,
}

impl Survey<'_> {
    /// By tip, the cost to whichever of a few tips is reached from the most, and 0 where it is not.
    fn largest_region(&self) -> Result<Vec<u64>> {
        let tips = self.lanes.tips();
        let probe = |_: &mut (), index: usize| {
            self.costs_to(tips[tips.len() * (2 * index + 1) / (2 * AT_ONCE)].pos())
        };
        let reached = |costs: &[u64]| costs.iter().filter(|&&cost| cost < u64::MAX).count();
        let mut largest = vec![u64::MAX; self.lanes.pin_count()];
        control::in_order("preparing", AT_ONCE, probe, |_, costs| {
            if reached(&costs) > reached(&largest) {
                largest = costs;
            }
            Ok(())
        })?;
        let of_tip = |pins: &[u64]| match pins.iter().min() {
            Some(&cost) if cost < u64::MAX => cost,
            _ => 0,
        };
        Ok(largest.chunks(Pin::FOR_EACH_TIP).map(of_tip).collect())
    }

    /// Tips that are far from the landmarks so far, and from each other as the crow flies.
    fn farthest(&self, to_nearest: &[u64]) -> [Pos; AT_ONCE] {
        let tips = self.lanes.tips();
        let mut to_nearest = to_nearest.to_vec();
        std::array::from_fn(|_| {
            let farthest = (0..tips.len()).max_by_key(|&tip| to_nearest[tip]);
            let pos = tips[farthest.unwrap_or(0)].pos();
            for (cost, tip) in to_nearest.iter_mut().zip(tips) {
                *cost = self.prices.octile(pos, tip.pos()).min(*cost);
            }
            pos
        })
    }

    /// By pin, the least cost to `place` along the links: Dijkstra's algorithm, backward.
    fn costs_to(&self, place: Pos) -> Result<Vec<u64>> {
        let entry = |cost: u64, pin: Pin| u128::from(cost) << 64 | u128::from(pin.0);
        let mut costs = vec![u64::MAX; self.lanes.pin_count()];
        let mut queue = Queue::default();
        queue.reset(self.prices.straight.saturating_mul(256));
        let goal = Goal::new(self.lanes, self.prices, place, None);
        for pin in (0..costs.len() as u32).map(Pin) {
            if let Some(way) = goal.way_from_pin(pin) {
                costs[pin.index()] = way.score.cost;
                queue.push(entry(way.score.cost, pin));
            }
        }
        let mut progress = Progress::new(costs.len());
        while let Some(least) = queue.pop()? {
            let pin = Pin(least as u32);
            let cost = costs[pin.index()];
            if least != entry(cost, pin) {
                continue;
            }
            progress.advance(1)?;
            for link in self.links_into.of(pin) {
                if cost + link.cost < costs[link.pin.index()] {
                    costs[link.pin.index()] = cost + link.cost;
                    queue.push(entry(cost + link.cost, link.pin));
                }
            }
        }
        Ok(costs)
    }
}
