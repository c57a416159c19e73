//! The tariff as the wave uses it, if it can.

use super::BUCKETS;
use crate::route::search::Search;
use crate::space::{Heading, Headings};

pub(super) struct Prices {
    /// 4 or 8 headings, clockwise from north.
    pub ways: usize,
    pub turns: [[u32; 8]; 8],
    /// Units here are `1 << shift` of the tariff's, so that any turn fits in 31 bits.
    pub shift: u32,
    /// A bucket spans `1 << width` units.
    pub width: u32,
}

impl Prices {
    pub fn of(
        &Search {
            model,
            tariff,
            trip,
            tables,
            ..
        }: &Search,
    ) -> Option<Self> {
        let ends = Headings::from_iter([trip.facing, trip.end_facing].into_iter().flatten());
        let ways = if Headings(model.moves.0 | ends.0).has_diagonal() {
            8
        } else {
            4
        };
        let mut by_angle = [0; 5];
        (0..5)
            .step_by(8 / ways)
            .try_for_each(|angle| tariff.turn_cost(angle).map(|cost| by_angle[angle] = cost))?;
        let dearest_turn = by_angle.into_iter().max()?;
        let shift = (u64::BITS - dearest_turn.leading_zeros()).saturating_sub(31);
        let turn = |a: usize, b: usize| by_angle[heading(ways, a).angle_to(heading(ways, b))];
        let turns = std::array::from_fn(|a| std::array::from_fn(|b| (turn(a, b) >> shift) as u32));
        // An arrival is judged by its own heading alone, which is sound if turning twice never beats turning once.
        let is_direct = (0..ways).all(|a| {
            (0..ways).all(|b| turn(0, b) <= turn(0, a) + turn(a, b) + 2 * u64::from(shift.min(1)))
        });
        let least = model
            .moves
            .iter()
            .map(|way| tariff.least_move_cost(model, tariff.weights.least, way))
            .min()?
            >> shift;
        let dearest = tariff.dearest_move_cost(model);
        let span = (dearest + dearest_turn) >> shift;
        let width = least.max(1).ilog2().max(
            (span / (BUCKETS as u64 - 2) + 1)
                .next_power_of_two()
                .ilog2(),
        );
        let may_round = !trip.goals.is_empty()
            && (model.moves.has_diagonal() || !tariff.is_exact)
            && least >= 1 << 23;
        let is_sound = is_direct
            && tables.no_turn_cells == 0
            && (shift == 0 || may_round)
            && dearest < 1 << 51;
        // Far wider buckets would have their cells done over and over.
        (is_sound && 1 << width <= 4 * least).then_some(Self {
            ways,
            turns,
            shift,
            width,
        })
    }

    pub fn way(&self, heading: Heading) -> usize {
        heading as usize * self.ways / 8
    }
}

#[inline(always)]
pub(super) fn heading(ways: usize, way: usize) -> Heading {
    Heading::from_index(way * 8 / ways)
}
