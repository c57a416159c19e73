//! A whole score in one integer, so that tables can be added and compared in vectors.

use crate::rules::{CostModel, EXACT_PRODUCT, Model};
use crate::space::Heading;

/// Cost, turns and steps, from the high bits to the low.
pub(super) type Key = i64;

/// No way, or one too dear to hold. Three of these still fit in a key.
pub(super) const NO_WAY: Key = 1 << KEY_BITS;
const KEY_BITS: u32 = 61;
/// √2 gives up precision until a move and a turn fit in this, which leaves 14 bits for the steps.
const DEAREST_MOVE: u64 = 1 << 19;
/// With fewer bits for the steps, most routes would be too long.
const LEAST_COUNT_BITS: u32 = 10;
/// With so many, few routes are, so the rest are better spent on the cost.
const AMPLE_COUNT_BITS: u32 = 16;

/// How scores are packed for one model.
pub(super) struct Keys {
    /// The router's own, or the same with a coarser fraction for √2.
    pub costs: CostModel,
    pub is_coarsened: bool,
    /// The bits of the turns, and of the steps.
    count_bits: u32,
    /// A route is best only if it costs less than this.
    trusted_below: u64,
    /// Whether no best route is too dear to hold, so that [`NO_WAY`] means that there is none.
    pub holds_any_route: bool,
    /// By the heading before the turn, and the heading after.
    pub turns: [[Key; 8]; 8],
    /// The most that two turns cost less than the one turn that they add up to.
    pub split_turn_saving: Key,
    /// A move by its heading, on even ground.
    pub even_steps: Option<[Key; 8]>,
}

impl Keys {
    /// `None` if the costs leave too few bits.
    pub fn new(model: &Model, router_costs: &CostModel) -> Option<Self> {
        let excess = dearest(router_costs) as f64 / DEAREST_MOVE as f64;
        let coarser = router_costs.with_coarser_root_two(model, excess);
        let is_coarsened = coarser.is_some();
        let costs = coarser.unwrap_or_else(|| router_costs.clone());

        if costs.dearest_move() as f64 >= EXACT_PRODUCT {
            return None;
        }

        // No best route repeats a state.
        let longest_route = 8 * model.shape().cells() as u64 + 2;
        let bits_for_any_route = bits(longest_route);
        let cheapest = costs.cheapest_move(model);
        let spare_bits = KEY_BITS.checked_sub(bits(dearest(&costs)))?;
        let count_bits_beside_any_cost = spare_bits.saturating_sub(bits_for_any_route + 1) / 2;
        let mut count_bits = bits_for_any_route;
        if cheapest > 0 {
            // The cost, the turns and the steps all grow with the route's length.
            count_bits = count_bits.min(spare_bits / 3);
            if count_bits_beside_any_cost >= AMPLE_COUNT_BITS {
                count_bits = count_bits.min(count_bits_beside_any_cost);
            }
        }
        if count_bits < LEAST_COUNT_BITS.min(bits_for_any_route) || 2 * count_bits >= spare_bits {
            return None;
        }

        // A cheaper route with more steps than their bits hold could pass for a dearer one. That
        // cannot be if the route found costs less than so many of the cheapest moves.
        let mut trusted_below = u64::MAX;
        if count_bits < bits_for_any_route {
            trusted_below = cheapest * ((1 << count_bits) - 2);
        }
        if is_coarsened {
            trusted_below = trusted_below.min(costs.root_two_holds_below());
        }
        let turn = |angle: usize| match costs.turn_cost(angle) {
            Some(cost) => pack(count_bits, cost, Key::from(angle > 0), 0),
            None => NO_WAY,
        };
        let turns = Heading::ALL.map(|from| Heading::ALL.map(|to| turn(from.angle_to(to))));
        let step = |cost| pack(count_bits, cost, 0, 1);
        let even_steps = costs.even_move_costs().map(|costs| costs.map(step));
        Some(Self {
            costs,
            is_coarsened,
            count_bits,
            trusted_below,
            holds_any_route: count_bits <= count_bits_beside_any_cost,
            split_turn_saving: split_turn_saving(&turns),
            turns,
            even_steps,
        })
    }

    #[inline]
    pub fn of_move(&self, cost: u64) -> Key {
        pack(self.count_bits, cost, 0, 1)
    }

    pub fn cost(&self, key: Key) -> u64 {
        (key >> (2 * self.count_bits)) as u64
    }

    pub fn turns(&self, key: Key) -> usize {
        self.steps(key >> self.count_bits)
    }

    pub fn steps(&self, key: Key) -> usize {
        (key & ((1 << self.count_bits) - 1)) as usize
    }

    /// Whether the least key of a query is sure to be that of the best route.
    pub fn is_trusted(&self, key: Key) -> bool {
        key < NO_WAY && self.cost(key) < self.trusted_below
    }
}

#[inline]
fn pack(count_bits: u32, cost: u64, turns: Key, steps: Key) -> Key {
    ((cost as Key) << count_bits | turns) << count_bits | steps
}

fn split_turn_saving(turns: &[[Key; 8]; 8]) -> Key {
    // Only the angles matter, so one first heading stands for all.
    let direct = &turns[0];
    let mut saving = 0;
    for (first, onward) in direct.iter().zip(turns) {
        for (whole, second) in direct.iter().zip(onward) {
            if *whole == NO_WAY && first + second < NO_WAY {
                return NO_WAY;
            }
            saving = saving.max(whole - first - second);
        }
    }
    saving
}

fn bits(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

/// The dearest move with the dearest turn.
fn dearest(costs: &CostModel) -> u64 {
    let turn = (0..5).filter_map(|angle| costs.turn_cost(angle)).max();
    costs.dearest_move() + turn.unwrap_or(0)
}
