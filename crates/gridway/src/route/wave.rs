//! Uneven weights: a wave of costs with no sorting and no branches, and the route read off it afterwards.
//!
//! Cells wait in buckets about as wide as the cheapest move, in which order hardly matters. A bucket goes through
//! three tight loops: keep the cells that changed, list the offers that would help a neighbour, and apply them.
//! A cell holds its least cost and, if turns are paid, how much more it costs to leave along each heading.
//! No parents or turn counts are kept: the tie rule is applied to the few moves that lie on cheapest routes.

use super::search::{Field, Outcome, Search};
use super::slate::Slate;
use crate::grid::Weights;
use crate::rules::{Charge, TOO_DEAR, small_units};
use crate::{Heading, Headings, Pos, Result, control};
use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The goals are looked at after each bucket.
const MOST_GOALS: usize = 64;
const BUCKETS: usize = 2048;
/// The cells whose offers are listed together.
const BATCH: usize = 32;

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

/// For each set of headings, its members as the bytes of a word, and how many they are.
static MEMBERS: [(u64, usize); 256] = {
    let (mut table, mut set) = ([(0, 0); 256], 1usize);
    while set < 256 {
        let (rest, count) = table[set & (set - 1)];
        table[set] = (rest << 8 | set.trailing_zeros() as u64, count + 1);
        set += 1;
    }
    table
};

#[derive(Clone, Copy, Zeroable)]
struct Label<const LANES: usize> {
    /// [`TOO_DEAR`] less the least cost, so that zero is unreached, above one bit that marks a change.
    merit: u64,
    extra: [u32; LANES],
}

impl<const LANES: usize> Label<LANES> {
    #[inline(always)]
    fn cost(&self) -> u64 {
        TOO_DEAR - (self.merit >> 1)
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
        self.extra = std::array::from_fn(|way| (self.extra[way] + old_gap).min(turns[way] + new_gap));
        self.merit = (TOO_DEAR - least) << 1 | 1;
    }
}

/// The tariff as the wave uses it.
struct Prices {
    /// 4 or 8 headings, clockwise from north.
    ways: usize,
    turns: [[u32; 8]; 8],
    /// Units here are `1 << shift` of the tariff's, so that any turn fits in 31 bits.
    shift: u32,
    /// A bucket spans `1 << width` units.
    width: u32,
}

impl Prices {
    fn of(&Search { model, tariff, trip, tables, .. }: &Search) -> Option<Self> {
        let ends = Headings::from_iter([trip.facing, trip.end_facing].into_iter().flatten());
        let ways = if Headings(model.moves.0 | ends.0).has_diagonal() { 8 } else { 4 };
        let mut by_angle = [0; 5];
        (0..5).step_by(8 / ways).try_for_each(|angle| tariff.turn_cost(angle).map(|cost| by_angle[angle] = cost))?;
        let dearest_turn = by_angle.into_iter().max()?;
        let shift = (u64::BITS - dearest_turn.leading_zeros()).saturating_sub(31);
        let turn = |a: usize, b: usize| by_angle[heading(ways, a).angle_to(heading(ways, b))];
        let turns = std::array::from_fn(|a| std::array::from_fn(|b| (turn(a, b) >> shift) as u32));
        // An arrival is judged by its own heading alone, which is sound if turning twice never beats turning once.
        let is_direct =
            (0..ways).all(|a| (0..ways).all(|b| turn(0, b) <= turn(0, a) + turn(a, b) + 2 * u64::from(shift.min(1))));
        let least =
            model.moves.iter().map(|way| tariff.least_move_cost(model, tariff.weights.least, way)).min()? >> shift;
        let dearest = tariff.dearest_move_cost(model);
        let span = (dearest + dearest_turn) >> shift;
        let width = least.max(1).ilog2().max((span / (BUCKETS as u64 - 2) + 1).next_power_of_two().ilog2());
        let may_round = !trip.goals.is_empty() && (model.moves.has_diagonal() || !tariff.is_exact) && least >= 1 << 23;
        let is_sound = is_direct && tables.no_turn_cells == 0 && (shift == 0 || may_round) && dearest < 1 << 51;
        // Far wider buckets would have their cells done over and over.
        (is_sound && 1 << width <= 4 * least).then_some(Self { ways, turns, shift, width })
    }

    fn way(&self, heading: Heading) -> usize {
        heading as usize * self.ways / 8
    }
}

#[inline(always)]
fn heading(ways: usize, way: usize) -> Heading {
    Heading::from_index(way * 8 / ways)
}

pub(super) fn applies(search: &Search) -> bool {
    let weights = search.tariff.weights;
    weights.least < weights.most && search.trip.goals.len() <= MOST_GOALS && Prices::of(search).is_some()
}

/// Where nearly all cells are the cheapest kind, a search that heads for the goal does better.
pub(super) fn pays(&Search { model, tariff, trip, .. }: &Search) -> bool {
    trip.goals.is_empty() || model.step + tariff.weights.least < 0.95 * (model.step + tariff.typical_weight)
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
    let Some(prices) = Prices::of(search) else { return Ok(Outcome::NoRoute) };
    let (scale, Scratch { free, four, eight, lists }) = (0.5f64.powi(prices.shift as i32), scratch);
    let entered = if search.model.rules.charge == Charge::Mean { 0.5 } else { 1.0 };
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
    /// For moves out of `cell`: a function from the heading and the weight entered to the cost.
    #[inline(always)]
    fn moves_from(&self, cell: usize) -> impl Fn(Heading, W) -> u64 {
        let Search { model, tariff, .. } = *self.search;
        let own = (model.step + self.weights[cell].into() * (1.0 - self.entered)) * self.scale;
        let (lengths, entered) = (tariff.lengths(|| cell / model.shape().cols), self.entered * self.scale);
        move |heading, weight| small_units(own + weight.into() * entered, lengths[heading as usize])
    }

    fn run<const WAYS: usize, const LANES: usize>(
        &self,
        labels: &mut Slate<Label<LANES>>,
        lists: &mut Lists,
        field: Field,
    ) -> Result<Outcome> {
        let (Search { model, trip, .. }, prices) = (*self.search, &self.prices);
        let (shape, end_way) = (model.shape(), trip.end_facing.map_or(8, |end| prices.way(end)));
        labels.reset(shape.cells())?;
        lists.ring.resize_with(BUCKETS, Vec::new);
        lists.spare.extend(lists.ring.iter_mut().filter(|cells| cells.capacity() > 0).map(std::mem::take));
        lists.spare.iter_mut().for_each(Vec::clear);
        for cell in trip.starts.iter().map(|&start| shape.index(start)) {
            labels.get_mut(cell).merge(0, &self.first_turns());
            lists.ring[0].push(cell as u32);
        }
        let limit = self.search.ceiling.min(TOO_DEAR / 2) >> prices.shift;
        // Rounding to these units may put a route that keeps to the limit just past it.
        let limit = limit + if prices.shift > 0 { limit >> 20 } else { 0 };
        let (mut bucket, mut waiting, mut best) = (0u64, trip.starts.len(), TOO_DEAR);
        let (mut done, mut next_report) = (0, 1 << 16);
        let (level, mut costs, mut offers) = (Level::new(), [[0; WAYS]; BATCH], [0; 256]);
        while waiting > 0 && bucket << prices.width <= best.min(limit) {
            if lists.ring[bucket as usize % BUCKETS].is_empty() {
                bucket += 1;
                continue;
            }
            let mut cells = std::mem::take(&mut lists.ring[bucket as usize % BUCKETS]);
            waiting -= cells.len();
            keep_changed(labels.values(), &mut cells);
            for some in cells.chunks(BATCH) {
                let offers = dispatch!(level, _ => self.offers(labels.values(), some, &mut costs, &mut offers));
                waiting += offers.len();
                for (place, way) in offers.iter().map(|&offer| (usize::from(offer) / WAYS, usize::from(offer) % WAYS)) {
                    let (cost, cell) =
                        (costs[place][way], some[place].wrapping_add(self.offsets[way * 8 / WAYS] as u32));
                    labels.get_mut(cell as usize).merge(cost, &prices.turns[way]);
                    let later = &mut lists.ring[(cost >> prices.width).max(bucket) as usize % BUCKETS];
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
            best = trip.goals.iter().map(|&goal| labels.get(shape.index(goal)).facing(end_way)).fold(best, u64::min);
        }
        let reached = field.iter_mut().zip(&*labels.values()).filter(|(_, label)| label.cost() <= limit);
        reached.for_each(|(slot, label)| *slot = self.search.tariff.value(label.cost()));
        Ok(match best <= limit {
            true => self.found(self.retrace(labels, best, end_way)),
            false if (waiting > 0 || best < TOO_DEAR) && self.search.ceiling > TOO_DEAR / 2 => Outcome::TooDear,
            false => Outcome::NoRoute,
        })
    }

    fn first_turns(&self) -> [u32; 8] {
        self.search.trip.facing.map_or([0; 8], |facing| self.prices.turns[self.prices.way(facing)])
    }

    /// Prices the moves out of some cells, and lists those that would help, each as `WAYS` × its cell's place + way.
    #[inline(always)]
    fn offers<'o, const WAYS: usize, const LANES: usize>(
        &self,
        labels: &[Label<LANES>],
        cells: &[u32],
        costs: &mut [[u64; WAYS]; BATCH],
        offers: &'o mut [u8; 256],
    ) -> &'o [u8] {
        let (labels, weights, mut end) = (&labels[..self.weights.len()], self.weights, 0);
        let offsets: [usize; WAYS] = std::array::from_fn(|way| self.offsets[heading(WAYS, way) as usize]);
        let mut helps = [0u8; BATCH];
        for ((&cell, costs), helps) in cells.iter().zip(costs).zip(&mut helps) {
            let cell = cell as usize;
            let (here, move_cost) = (labels[cell], self.moves_from(cell));
            let (mut entered, mut theirs) = ([weights[cell]; WAYS], [0; WAYS]);
            for way in 0..WAYS {
                let next = cell.wrapping_add(offsets[way]).min(labels.len() - 1);
                (entered[way], theirs[way]) = (weights[next], labels[next].facing(way));
            }
            for way in 0..WAYS {
                costs[way] = here.facing(way) + move_cost(heading(WAYS, way), entered[way]);
                *helps |= u8::from((costs[way] as i64) < theirs[way] as i64) << heading(WAYS, way) as u8;
            }
            *helps &= self.exits[cell].0;
        }
        for (place, &helps) in helps[..cells.len()].iter().enumerate() {
            let (ways, count) = MEMBERS[usize::from(helps)];
            let numbers = ways / (8 / WAYS as u64) + (place * WAYS) as u64 * 0x0101_0101_0101_0101;
            offers[end..][..8].copy_from_slice(&numbers.to_le_bytes());
            end += count;
        }
        &offers[..end]
    }

    /// Walks back from the goals along moves whose costs add up exactly, the fewest turns first.
    /// A state is a cell and the way that it is left; way 8 is a free end.
    fn retrace<const LANES: usize>(&self, labels: &Slate<Label<LANES>>, total: u64, end_way: usize) -> Vec<Pos> {
        let (Search { model, trip, .. }, prices) = (*self.search, &self.prices);
        let (shape, begun, counts_turns) = (model.shape(), (usize::MAX, 0), !model.moves.has_diagonal());
        let goals =
            trip.goals.iter().map(|&goal| shape.index(goal)).filter(|&goal| labels.get(goal).facing(end_way) == total);
        let mut queue: VecDeque<_> = goals.map(|goal| ((goal, end_way), None)).collect();
        let mut later = FxHashMap::default();
        while let Some((state @ (cell, way), after)) = queue.pop_front() {
            if later.contains_key(&state) {
                continue;
            }
            later.insert(state, after);
            if state == begun {
                break;
            }
            let (pos, cost) = (shape.pos(cell), labels.get(cell).facing(way));
            let turn = |turns: &[u32; 8]| turns.get(way).map_or(0, |&turn| u64::from(turn));
            let mut step_back =
                |before, came: Option<usize>| match counts_turns && way < 8 && came.is_some_and(|came| came != way) {
                    true => queue.push_back((before, Some(state))),
                    false => queue.push_front((before, Some(state))),
                };
            // Going straight on is put in front last, so it is tried first.
            for came in (1..=prices.ways).map(|by| (way + by) % prices.ways) {
                let heading = heading(prices.ways, came);
                let Some(before) = shape.neighbour(pos, heading.reversed()).map(|before| shape.index(before)) else {
                    continue;
                };
                let arrival = || labels.get(before).facing(came) + self.moves_from(before)(heading, self.weights[cell]);
                if self.exits[before].contains(heading) && arrival() + turn(&prices.turns[came]) == cost {
                    step_back((before, came), Some(came));
                }
            }
            if trip.starts.binary_search(&pos).is_ok() && turn(&self.first_turns()) == cost {
                step_back(begun, trip.facing.map(|facing| prices.way(facing)));
            }
        }
        std::iter::successors(later[&begun], |state| later[state]).map(|(cell, _)| shape.pos(cell)).collect()
    }

    /// Prices a route in the tariff's own units.
    fn found(&self, cells: Vec<Pos>) -> Outcome {
        let Search { model, tariff, trip, .. } = *self.search;
        let turn = |from: Option<Heading>, to: Option<Heading>| {
            from.zip(to).and_then(|(a, b)| tariff.turn_cost(a.angle_to(b))).unwrap_or(0)
        };
        let (mut total, mut facing) = (0, trip.facing);
        for pair in cells.windows(2) {
            let (heading, [from, to]) =
                (Heading::of_signs(pair[0].delta_to(pair[1])), [0, 1].map(|end| model.shape().index(pair[end])));
            total += turn(facing, heading) + heading.map_or(0, |heading| tariff.move_cost(model, from, to, heading));
            facing = heading;
        }
        Outcome::Found(total + turn(facing, trip.end_facing), cells)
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
