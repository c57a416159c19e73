//! Uneven weights: a wave of costs with no sorting and no branches, and the route read off it afterwards.
//!
//! Cells wait in buckets about as wide as the cheapest move, in which order hardly matters. A bucket goes through
//! three tight loops: keep the cells that changed, list the offers that would help a neighbour, and apply them.
//! A cell holds its least cost and, if turns are paid, how much more it costs to leave along each heading.
//! No parents or turn counts are kept: the tie rule is applied to the few moves that lie on cheapest routes.

mod offers;
mod prices;
mod retrace;

use super::search::{Field, Outcome, Search};
use super::slate::Slate;
use crate::control;
use crate::error::Result;
use crate::grid::Weights;
use crate::rules::{COST_LIMIT, Charge, small_units};
use crate::space::{Heading, Headings};
use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};
use offers::{BATCH, Offers};
use prices::Prices;

/// The goals are looked at after each bucket.
const MOST_GOALS: usize = 64;
const BUCKETS: usize = 2048;

#[derive(Default)]
pub(super) struct Scratch {
    free: Slate<Label<0>>,
    four: Slate<Label<4>>,
    eight: Slate<Label<8>>,
    lists: Lists,
}

#[derive(Default)]
struct Lists {
    ring: Vec<Vec<u32>>,
    /// Emptied buckets, so that memory follows the buckets in use.
    spare: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Zeroable)]
struct Label<const LANES: usize> {
    /// [`COST_LIMIT`] less the least cost, so that zero is unreached, above one bit that marks a change.
    merit: u64,
    extra: [u32; LANES],
}

impl<const LANES: usize> Label<LANES> {
    #[inline(always)]
    fn cost(&self) -> u64 {
        COST_LIMIT - (self.merit >> 1)
    }

    /// The least cost of being here and facing one of the ways.
    #[inline(always)]
    fn facing(&self, way: usize) -> u64 {
        self.cost() + self.extra.get(way).map_or(0, |&extra| extra.into())
    }

    /// Takes in an arrival, given what each turn from its heading costs.
    #[inline(always)]
    fn merge(&mut self, cost: u64, turns: &[u32; 8]) {
        let (old, least) = (self.cost(), self.cost().min(cost));
        let [old_gap, new_gap] = [old, cost].map(|cost| (cost - least).min(i32::MAX as u64) as u32);
        self.extra =
            std::array::from_fn(|way| (self.extra[way] + old_gap).min(turns[way] + new_gap));
        self.merit = (COST_LIMIT - least) << 1 | 1;
    }
}

pub(super) fn applies(search: &Search) -> bool {
    let weights = search.tariff.weights;
    weights.least < weights.most
        && search.trip.goals.len() <= MOST_GOALS
        && Prices::of(search).is_some()
}

/// Where nearly all cells are the cheapest kind, a search that heads for the goal does better.
pub(super) fn pays(
    &Search {
        model,
        tariff,
        trip,
        ..
    }: &Search,
) -> bool {
    trip.goals.is_empty()
        || model.step + tariff.weights.least < 0.95 * (model.step + tariff.typical_weight)
}

pub(super) fn search(search: &Search, scratch: &mut Scratch, field: Field) -> Result<Outcome> {
    match &search.model.grid.weights {
        Weights::Narrow(weights) => with_weights(search, weights, scratch, field),
        Weights::Wide(weights) => with_weights(search, weights, scratch, field),
        Weights::None => Ok(Outcome::NoRoute),
    }
}

fn with_weights<W: Copy + Into<f64>>(
    search: &Search,
    weights: &[W],
    scratch: &mut Scratch,
    field: Field,
) -> Result<Outcome> {
    let Some(prices) = Prices::of(search) else {
        return Ok(Outcome::NoRoute);
    };
    let (
        scale,
        Scratch {
            free,
            four,
            eight,
            lists,
        },
    ) = (0.5f64.powi(prices.shift as i32), scratch);
    let entered = if search.model.rules.charge == Charge::Mean {
        0.5
    } else {
        1.0
    };
    let wave = Wave {
        search,
        weights,
        exits: search.exits(),
        offsets: search.model.shape().offsets(),
        entered,
        scale,
        prices,
    };
    match (wave.prices.ways, wave.prices.turns == [[0; 8]; 8]) {
        (4, true) => wave.run::<4, 0>(free, lists, field),
        (4, false) => wave.run::<4, 4>(four, lists, field),
        (_, true) => wave.run::<8, 0>(free, lists, field),
        (_, false) => wave.run::<8, 8>(eight, lists, field),
    }
}

struct Wave<'a, W> {
    search: &'a Search<'a>,
    weights: &'a [W],
    exits: &'a [Headings],
    offsets: [usize; 8],
    /// The part of a move's weight that is the entered cell's.
    entered: f64,
    scale: f64,
    prices: Prices,
}

impl<W: Copy + Into<f64>> Wave<'_, W> {
    /// The rate of a move out of `cell` is the first of these, plus the second times the weight entered.
    #[inline(always)]
    fn rates(&self, cell: usize) -> (f64, f64) {
        let own = self.search.model.step + self.weights[cell].into() * (1.0 - self.entered);
        (own * self.scale, self.entered * self.scale)
    }

    /// For moves out of `cell`: a function from the heading and the weight entered to the cost.
    #[inline(always)]
    fn moves_from(&self, cell: usize) -> impl Fn(Heading, W) -> u64 {
        let Search { model, tariff, .. } = *self.search;
        let (lengths, (own, entered)) = (
            tariff.lengths(|| cell / model.shape().cols),
            self.rates(cell),
        );
        move |heading, weight| small_units(own + weight.into() * entered, lengths[heading as usize])
    }

    fn run<const WAYS: usize, const LANES: usize>(
        &self,
        labels: &mut Slate<Label<LANES>>,
        lists: &mut Lists,
        field: Field,
    ) -> Result<Outcome> {
        let (Search { model, trip, .. }, prices) = (*self.search, &self.prices);
        let (shape, end_way) = (
            model.shape(),
            trip.end_facing.map_or(8, |end| prices.way(end)),
        );
        labels.reset(shape.cells())?;
        lists.ring.resize_with(BUCKETS, Vec::new);
        lists.spare.extend(
            lists
                .ring
                .iter_mut()
                .filter(|cells| cells.capacity() > 0)
                .map(std::mem::take),
        );
        lists.spare.iter_mut().for_each(Vec::clear);
        for cell in trip.starts.iter().map(|&start| shape.index(start)) {
            labels.get_mut(cell).merge(0, &self.first_turns());
            lists.ring[0].push(cell as u32);
        }
        let limit = self.search.ceiling.min(COST_LIMIT / 2) >> prices.shift;
        // Rounding to these units may put a route that keeps to the limit just past it.
        let limit = limit + if prices.shift > 0 { limit >> 20 } else { 0 };
        let (mut bucket, mut waiting, mut best) = (0u64, trip.starts.len(), COST_LIMIT);
        let (mut done, mut next_report) = (0, 1 << 16);
        let (level, mut offers) = (Level::new(), Offers::new(self.search.tariff.even_lengths()));
        while waiting > 0 && bucket << prices.width <= best.min(limit) {
            if lists.ring[bucket as usize % BUCKETS].is_empty() {
                bucket += 1;
                continue;
            }
            let mut cells = std::mem::take(&mut lists.ring[bucket as usize % BUCKETS]);
            waiting -= cells.len();
            keep_changed(labels.values(), &mut cells);
            for some in cells.chunks(BATCH) {
                dispatch!(level, _ => self.list::<WAYS, LANES>(labels.values(), some, &mut offers));
                waiting += offers.iter().len();
                for (place, heading, cost) in offers.iter() {
                    let cell = some[place].wrapping_add(self.offsets[heading as usize] as u32);
                    labels
                        .get_mut(cell as usize)
                        .merge(cost, &prices.turns[heading as usize * WAYS / 8]);
                    let later =
                        &mut lists.ring[(cost >> prices.width).max(bucket) as usize % BUCKETS];
                    if later.capacity() == 0 {
                        *later = lists.spare.pop().unwrap_or_default();
                    }
                    later.push(cell);
                }
            }
            done += cells.len();
            if done >= next_report {
                next_report = done + (1 << 16);
                control::progress("searching", done, shape.cells() * (1 + LANES / 4))?;
            }
            cells.clear();
            lists.spare.push(cells);
            best = trip
                .goals
                .iter()
                .map(|&goal| labels.get(shape.index(goal)).facing(end_way))
                .fold(best, u64::min);
        }
        let reached = field
            .iter_mut()
            .zip(&*labels.values())
            .filter(|(_, label)| label.cost() <= limit);
        reached.for_each(|(slot, label)| *slot = self.search.tariff.value(label.cost()));
        Ok(match best <= limit {
            true => self.found(self.retrace(labels, best, end_way)),
            false if (waiting > 0 || best < COST_LIMIT) && self.search.ceiling > COST_LIMIT / 2 => {
                Outcome::TooDear
            }
            false => Outcome::NoRoute,
        })
    }

    fn first_turns(&self) -> [u32; 8] {
        self.search
            .trip
            .facing
            .map_or([0; 8], |facing| self.prices.turns[self.prices.way(facing)])
    }
}

fn keep_changed<const LANES: usize>(labels: &mut [Label<LANES>], cells: &mut Vec<u32>) {
    let mut kept = 0;
    for index in 0..cells.len() {
        let merit = &mut labels[cells[index] as usize].merit;
        cells[kept] = cells[index];
        kept += (*merit & 1) as usize;
        *merit &= !1;
    }
    cells.truncate(kept);
}
