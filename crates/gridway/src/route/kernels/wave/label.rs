//! What the wave keeps for a cell.

use crate::rules::COST_LIMIT;
use bytemuck::Zeroable;

/// What a turn into each of the ways costs, from one of them. Each is below 2^31.
pub(super) type TurnRow = [u32; 8];

/// In place of a way: any heading will do.
pub(super) const ANY_WAY: usize = 8;

/// `EXTRAS` is the number of ways, or 0 if turns are free.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Label<const EXTRAS: usize> {
    /// The least cost, counted down from the limit so that zero means "not reached". Below it is
    /// one bit that marks a change.
    countdown: u64,
    /// By way, the cost of facing it beyond the least. It is at most a turn's.
    extras: [u32; EXTRAS],
}

impl<const EXTRAS: usize> Label<EXTRAS> {
    /// [`COST_LIMIT`] if the cell has not been reached.
    #[inline(always)]
    pub fn cost(&self) -> u64 {
        COST_LIMIT - (self.countdown >> 1)
    }

    /// The least cost of being here and facing this way.
    #[inline(always)]
    pub fn cost_facing(&self, way: usize) -> u64 {
        let extra = self.extras.get(way).copied().unwrap_or(0);
        self.cost() + u64::from(extra)
    }

    /// Takes in an arrival, given what each turn from its heading costs, and marks the change.
    #[inline(always)]
    pub fn merge(&mut self, arrival: u64, turns: &TurnRow) {
        let known = self.cost();
        let least = known.min(arrival);
        // One of the two gaps is 0, so the other can stop at 2^31 and still lose every comparison
        // that it should. The sums then fit in 32 bits.
        let gap = |cost: u64| (cost - least).min(i32::MAX as u64) as u32;
        let known_gap = gap(known);
        let arrival_gap = gap(arrival);
        self.extras =
            std::array::from_fn(|way| (self.extras[way] + known_gap).min(turns[way] + arrival_gap));
        self.countdown = (COST_LIMIT - least) << 1 | 1;
    }

    /// Clears the mark of a change, and returns 1 if it was set.
    #[inline(always)]
    pub fn take_change(&mut self) -> usize {
        let changed = self.countdown & 1;
        self.countdown &= !1;
        changed as usize
    }
}
