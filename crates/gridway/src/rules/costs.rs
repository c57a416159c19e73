//! Costs as whole numbers, so that sums are exact and routes of the same moves tie.
//!
//! Short decimals scale to integers. With diagonals, a straight move is `q` units long and a diagonal `p`, where
//! `p/q` is a convergent of √2: no fraction with a smaller denominator lies between the two, so routes compare
//! as they would with √2 itself. Any other costs are rounded to a power of two far below the smallest of them.

use super::{Charge, Model};
use crate::error::{Error, Result, invalid};
use crate::grid::kind;
use crate::space::Heading;

/// Costs stop growing here. Three of them still fit in a `u64`.
pub(crate) const COST_LIMIT: u64 = 1 << 62;
const MOST_DECIMALS: i32 = 9;
/// The least number of units in a rounded cost, which keeps its relative error under 3e-8.
const LEAST_UNITS: f64 = (1 << 24) as f64;
/// Products below this are exact in an `f64`, with room for the rounding of their factors.
const EXACT_PRODUCT: f64 = (1u64 << 49) as f64;

/// What is known of some costs. It only widens when cells change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub least: f64,
    pub most: f64,
    least_positive: f64,
    /// The power of ten that makes them all whole, if they are short decimals.
    tens: Option<f64>,
}

impl Spread {
    const EMPTY: Self = Self {
        least: f64::INFINITY,
        most: 0.0,
        least_positive: f64::INFINITY,
        tens: Some(1.0),
    };

    fn of(costs: impl IntoIterator<Item = f64>) -> Self {
        let mut spread = Self::EMPTY;
        costs.into_iter().for_each(|cost| spread.include(cost));
        spread
    }

    #[inline]
    fn include(&mut self, cost: f64) {
        if cost < self.least_positive {
            self.least = self.least.min(cost);
            self.least_positive = if cost > 0.0 {
                cost
            } else {
                self.least_positive
            };
        }
        self.most = if cost > self.most { cost } else { self.most };
        let is_whole = |scaled: f64| {
            scaled > 1e16 || (scaled - (scaled + 0.5) as i64 as f64).abs() <= scaled * 4e-16
        };
        while let Some(tens) = self.tens.filter(|tens| !is_whole(cost * tens)) {
            self.tens = Some(tens * 10.0).filter(|&tens| tens <= 10f64.powi(MOST_DECIMALS));
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CostModel {
    pub weights: Spread,
    /// The median of a sample of the weights. It tunes searches and never changes a cost.
    pub typical_weight: f64,
    /// Units to a cost of 1.
    scale: f64,
    /// Units for a move at a rate of 1, by row where rows differ, and by heading.
    lengths: Vec<[f64; 8]>,
    /// The least of `lengths` for each heading.
    shortest: [f64; 8],
    longest: f64,
    turns: [Option<u64>; 5],
    /// All costs are whole numbers, so a total must be exact or an error.
    whole: bool,
    /// All costs are short decimals, and no unit was rounded.
    pub is_exact: bool,
}

impl CostModel {
    pub fn new(model: &Model) -> Self {
        let grid = &model.grid;
        if !grid.is_weighted() {
            return Self::for_weights(model, Spread::of([0.0]), 0.0);
        }
        let open = |index: &usize| grid.kinds[*index] != kind::WALL;
        let weights = |stride| {
            (0..grid.kinds.len())
                .step_by(stride)
                .filter(open)
                .map(|index| grid.weight(index))
        };
        let mut sample: Vec<f64> = weights((grid.kinds.len() / 251) | 1).collect();
        sample.sort_by(f64::total_cmp);
        let mut spread = Spread::of(weights(1));
        spread.least = spread.least.min(spread.most);
        Self::for_weights(
            model,
            spread,
            sample.get(sample.len() / 2).copied().unwrap_or(spread.most),
        )
    }

    /// Makes room for the weight of a changed cell, and says whether the units may have changed.
    pub fn admit(&mut self, model: &Model, weight: f64) -> bool {
        let (before, mut weights) = (self.weights, self.weights);
        weights.include(weight);
        let facts = |spread: Spread| {
            (
                spread.least,
                spread.most,
                spread.least_positive,
                spread.tens,
            )
        };
        let widened = facts(weights) != facts(before);
        if widened {
            *self = Self::for_weights(model, weights, self.typical_weight);
        }
        widened
    }

    fn for_weights(model: &Model, weights: Spread, typical_weight: f64) -> Self {
        let rows = if model.ground.is_some_and(|ground| ground.varies()) {
            model.shape().rows
        } else {
            1
        };
        let lengths: Vec<_> = (0..rows)
            .map(|row| Heading::ALL.map(|heading| model.length(row, heading)))
            .collect();
        let in_use = |diagonal: bool| {
            let headings = model
                .moves
                .iter()
                .filter(move |heading| heading.is_diagonal() == diagonal);
            lengths
                .iter()
                .flat_map(move |row| headings.clone().map(|heading| row[heading as usize]))
        };
        let side = lengths[0][0];
        let is_root_two =
            |length: f64| (length / side / std::f64::consts::SQRT_2 - 1.0).abs() < 1e-15;
        let root_two = model.moves.has_diagonal() && in_use(true).all(is_root_two);
        let all_lengths = Spread::of(in_use(false).chain(in_use(true)));
        let rational_lengths = if root_two {
            Spread::of(in_use(false).chain([side]))
        } else {
            all_lengths
        };
        let turns = Spread::of(model.turn_costs.into_iter().filter(|cost| cost.is_finite()));
        let step = Spread::of([model.step]);
        let halves = if model.rules.charge == Charge::Mean {
            2.0
        } else {
            1.0
        };

        let dearest = (model.step + weights.most) * all_lengths.most + turns.most;
        // The scale at which a route through every cell would still fit.
        let roomy = (COST_LIMIT as f64 / model.shape().cells() as f64).min(EXACT_PRODUCT)
            / dearest.max(1e-290);
        let mut tariff = Self {
            weights,
            typical_weight,
            scale: 1.0,
            lengths: lengths.clone(),
            shortest: [0.0; 8],
            longest: 0.0,
            turns: [None; 5],
            whole: false,
            is_exact: false,
        };
        if let (Some(a), Some(b), Some(c), Some(d)) =
            (weights.tens, step.tens, rational_lengths.tens, turns.tens)
        {
            let scale = (a.max(b) * c).max(d) * halves;
            let (mut p, mut q) = if root_two {
                (3363.0, 2378.0)
            } else {
                (1.0, 1.0)
            };
            while root_two && scale * (p + q) < roomy.min(EXACT_PRODUCT) && q < 1e8 {
                (p, q) = (p + 2.0 * q, p + q);
            }
            if root_two {
                tariff.lengths.iter_mut().for_each(|row| {
                    row.iter_mut()
                        .skip(1)
                        .step_by(2)
                        .for_each(|d| *d = side * p / q)
                });
            }
            tariff.rescale(model, scale * q);
            tariff
                .lengths
                .iter_mut()
                .flatten()
                .for_each(|length| *length = length.round());
            tariff.shortest = tariff.shortest.map(f64::round);
            let right_angles_whole = [2, 4]
                .map(|angle| model.turn_costs[angle])
                .iter()
                .all(|cost| cost.floor() == *cost);
            tariff.is_exact = true;
            tariff.whole = !root_two && a.max(b) * c == 1.0 && (d == 1.0 || right_angles_whole);
        } else {
            let least_rate = step.least_positive.min(weights.least_positive / 2.0);
            let fine =
                LEAST_UNITS / (least_rate * all_lengths.least_positive).min(turns.least_positive);
            tariff.rescale(
                model,
                fine.max(roomy / 2.0)
                    .clamp(1e-290, 1e290)
                    .log2()
                    .ceil()
                    .exp2(),
            );
        }
        tariff
    }

    fn rescale(&mut self, model: &Model, factor: f64) {
        self.scale *= factor;
        self.lengths
            .iter_mut()
            .flatten()
            .for_each(|length| *length *= factor);
        self.shortest = std::array::from_fn(|h| {
            self.lengths
                .iter()
                .map(|row| row[h])
                .fold(f64::INFINITY, f64::min)
        });
        self.longest = self
            .lengths
            .iter()
            .flatten()
            .fold(0.0, |longest, &length| length.max(longest));
        self.turns = model
            .turn_costs
            .map(|cost| cost.is_finite().then(|| units(cost, self.scale)));
    }

    /// The tariff to try when a total reached [`COST_LIMIT`]. Such a total keeps 42 bits under it.
    pub fn coarser(&self, model: &Model) -> Result<Self> {
        if self.scale < 1e-290 {
            return Err(too_large());
        }
        let mut coarser = self.clone();
        coarser.rescale(model, 1.0 / f64::from(1 << 20));
        Ok(coarser)
    }

    /// Units for a move at a rate of 1, by heading.
    #[inline]
    pub fn lengths(&self, row: impl FnOnce() -> usize) -> &[f64; 8] {
        if let [same_everywhere] = &self.lengths[..] {
            same_everywhere
        } else {
            &self.lengths[row()]
        }
    }

    /// [`CostModel::lengths`], if they are the same in every row.
    pub fn even_lengths(&self) -> Option<&[f64; 8]> {
        self.lengths.first().filter(|_| self.lengths.len() == 1)
    }

    #[inline]
    pub fn move_cost(&self, model: &Model, from: usize, to: usize, heading: Heading) -> u64 {
        units(
            model.rate(from, to),
            self.lengths(|| from / model.shape().cols)[heading as usize],
        )
    }

    /// The least that a move along `heading` costs on a cell of this weight.
    pub fn least_move_cost(&self, model: &Model, weight: f64, heading: Heading) -> u64 {
        units(model.step + weight, self.shortest[heading as usize])
    }

    /// The most that any move costs.
    pub fn dearest_move_cost(&self, model: &Model) -> u64 {
        units(model.step + self.weights.most, self.longest)
    }

    /// The cost of a turn through `angle` steps of 45°, unless it is forbidden.
    #[inline]
    pub fn turn_cost(&self, angle: usize) -> Option<u64> {
        self.turns[angle]
    }

    /// Whether a move's cost depends on its heading alone.
    pub fn is_even(&self) -> bool {
        self.weights.least == self.weights.most && self.lengths.len() == 1
    }

    /// A number of units that no total of `cost` or less exceeds.
    pub fn ceiling(&self, cost: Option<f64>) -> u64 {
        cost.map_or(u64::MAX, |cost| (cost * self.scale * (1.0 + 1e-12)) as u64)
    }

    /// A total in the user's own numbers.
    pub fn value(&self, total: u64) -> f64 {
        let scale = self.scale as u64;
        if total > 1 << 53 && scale as f64 == self.scale && total.is_multiple_of(scale) {
            return (total / scale) as f64;
        }
        total as f64 / self.scale
    }

    /// [`CostModel::value`], for a total that must be as exact as promised.
    pub fn checked_value(&self, total: u64) -> Result<f64> {
        let limit = if self.whole {
            (1u64 << 53) as f64
        } else {
            f64::INFINITY
        };
        Some(self.value(total))
            .filter(|&value| value < limit)
            .ok_or_else(too_large)
    }
}

/// The nearest whole number to a product, up to [`COST_LIMIT`].
#[inline]
pub(crate) fn units(rate: f64, length: f64) -> u64 {
    match rate * length {
        ..WHOLE_FROM => small_units(rate, length),
        _ if rate == 0.0 => 0,
        product => (product as u64).min(COST_LIMIT),
    }
}

const WHOLE_FROM: f64 = (1u64 << 52) as f64;

/// [`units`] for a product below 2^52: adding that leaves the rounded integer in the low bits.
#[inline(always)]
pub(crate) fn small_units(rate: f64, length: f64) -> u64 {
    (rate * length + WHOLE_FROM).to_bits() - WHOLE_FROM.to_bits()
}

fn too_large() -> Error {
    invalid!(
        "the total cost is too large to hold (whole numbers are exact below 2^53); scale the costs down"
    )
}
