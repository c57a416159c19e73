//! What a tile receives from upstream, and how that completes its accumulation.

use super::forest::Amount;
use super::tile::Tile;

/// What flows into one tile from all the others.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Inflows<T> {
    /// What enters at each slot of the perimeter; nothing for those in `loops`.
    pub slots: Vec<T>,
    /// The slots where a loop across tiles enters, each with the total of its basin.
    pub loops: Vec<(usize, T)>,
}

impl<T: Amount> Inflows<T> {
    /// Turns each cell's own amount into all that drains through it. `convert` gives an inflow the
    /// type of the amounts.
    pub fn accumulate<U: Amount>(&self, tile: &Tile, amounts: &mut [U], convert: impl Fn(T) -> U) {
        for (cell, &inflow) in tile.border_cells().zip(&self.slots) {
            amounts[cell] = amounts[cell] + convert(inflow);
        }
        tile.accumulate(amounts);
        // A loop's total holds this tile's cells already, so it is set and not added.
        for &(slot, total) in &self.loops {
            for cell in tile.path_to_exit(slot) {
                amounts[cell] = convert(total);
            }
        }
    }
}
