//! What a tile receives from the border graph, and the second pass that finishes it.

use super::forest::{Amount, Stretch};
use super::sum::Sum;
use super::survey::{End, roots};
use super::tile::Tile;
use crate::error::{Result, bail};
use crate::grid::{Entry, Raster, Sample, Values};
use crate::space::{Pos, Shape};

/// Whether counts and ids need 64 bits. The largest `u32` is kept free to stand for no data.
pub(super) fn is_wide(whole: Shape) -> bool {
    whole.cells() >= u32::MAX as usize
}

/// A type for counts and ids.
trait Whole: Amount + Stretch + Sample + From<bool> + std::ops::Sub<Output = Self> {
    const MAX: Self;
    fn of(value: u64) -> Self;
}

impl Whole for u32 {
    const MAX: Self = Self::MAX;
    fn of(value: u64) -> Self {
        value as Self
    }
}

impl Whole for u64 {
    const MAX: Self = Self::MAX;
    fn of(value: u64) -> Self {
        value
    }
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Inflows<T> {
    /// What enters at each slot of the rim.
    pub slots: Vec<T>,
    /// The slots where a loop across tiles enters, with its basin's total.
    pub loops: Vec<(usize, T)>,
}

impl<T: Amount> Inflows<T> {
    /// Turns each cell's own amount into all that drains through it.
    pub fn gather<U: Amount>(
        &self,
        tile: &Tile,
        mut amounts: Vec<U>,
        convert: impl Fn(T) -> U,
    ) -> Vec<U> {
        tile.rim()
            .zip(&self.slots)
            .for_each(|(cell, &inflow)| amounts[cell] = amounts[cell] + convert(inflow));
        tile.gather(&mut amounts);
        for &(slot, total) in &self.loops {
            tile.path_out(tile.in_slot(slot))
                .for_each(|cell| amounts[cell] = convert(total));
        }
        amounts
    }
}

impl Inflows<u64> {
    pub fn counts(&self, tile: &Tile, exclude_self: bool, wide: bool) -> Values {
        fn paint<T: Whole>(inflows: &Inflows<u64>, tile: &Tile, exclude_self: bool) -> Values {
            let counts = inflows.gather(tile, tile.ones(), T::of);
            let (no_data, own) = (
                if exclude_self { T::MAX } else { T::default() },
                T::from(exclude_self),
            );
            T::wrap(tile.unframed(&counts, no_data, |count| count - own))
        }
        if wide {
            paint::<u64>(self, tile, exclude_self)
        } else {
            paint::<u32>(self, tile, exclude_self)
        }
    }
}

impl Inflows<Sum> {
    pub fn sums(&self, tile: &Tile, own: &[f64], exclude_self: bool) -> Result<Values> {
        let mut sums = self.gather(tile, own.iter().copied().map(Sum::of).collect(), |sum| sum);
        if exclude_self {
            sums.iter_mut()
                .zip(own)
                .for_each(|(sum, &own)| *sum = *sum + -Sum::of(own));
        }
        let sums = tile.unframed(&sums, f64::NAN, Sum::value);
        if sums.iter().filter(|sum| sum.is_finite()).count() != tile.cells {
            bail!("a sum of the weights is too large to hold; scale them down");
        }
        Ok(sums.into())
    }
}

/// Each cell's weight, from the part of a raster of weights under a tile, and how many had none.
pub(super) fn weights(tile: &Tile, part: &Raster) -> Result<(Vec<f64>, usize)> {
    let (mut weights, mut missing) = (tile.filled(0.0), 0);
    for (index, cell) in tile.rows().flat_map(|(_, cells)| cells).enumerate() {
        match part.entry(index) {
            _ if tile.arrows[cell] == super::arrow::NO_DATA => {}
            Entry::Number(weight) if weight.is_finite() => weights[cell] = weight,
            Entry::NoData | Entry::Symbol('#') => missing += 1,
            entry => {
                return Err(part
                    .header
                    .fault_at(tile.pos(cell), format!("{entry} is not a finite weight")));
            }
        }
    }
    Ok((weights, missing))
}

/// Extends each cell's own stretch to its whole path, given what follows each slot of the rim.
pub(super) fn descend<S: Stretch>(
    tile: &Tile,
    mut stretches: Vec<S>,
    onward: impl IntoIterator<Item = S>,
) -> Vec<S> {
    for (cell, rest) in tile
        .rim()
        .zip(onward)
        .filter(|(cell, _)| tile.is_exit(*cell))
    {
        stretches[tile.next(cell)] = rest;
    }
    tile.descend(&mut stretches);
    stretches
}

pub(super) fn fates(tile: &Tile, onward: &[u8]) -> Values {
    let mut ends = tile.filled(0);
    for root in roots(tile) {
        ends[root as usize] = tile.end_at(root as usize).unwrap_or(End::Loop) as u8;
    }
    // An exit with nothing after it points into no data.
    let onward = onward.iter().map(|&end| end.then(End::NoData as u8));
    tile.unframed(&descend(tile, ends, onward), 0, |end| end)
        .into()
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct BasinSeeds {
    /// The id of the first root in each row.
    pub first_ids: Vec<u64>,
    pub shared_roots: Vec<Pos>,
    pub onward: Vec<u64>,
}

impl BasinSeeds {
    pub fn ids(&self, tile: &Tile, wide: bool) -> Values {
        if wide {
            self.paint::<u64>(tile)
        } else {
            self.paint::<u32>(tile)
        }
    }

    fn paint<T: Whole>(&self, tile: &Tile) -> Values {
        let mut roots = roots(tile);
        roots.extend(self.shared_roots.iter().map(|&pos| tile.cell(pos) as u32));
        roots.sort();
        let (mut ids, mut roots) = (
            tile.filled(T::default()),
            roots.into_iter().map(|root| root as usize).peekable(),
        );
        for ((_, cells), &first) in tile.rows().zip(&self.first_ids) {
            let in_row = std::iter::from_fn(|| roots.next_if(|root| cells.contains(root)));
            in_row
                .zip(first..)
                .for_each(|(root, id)| ids[root] = T::of(id));
        }
        let ids = descend(tile, ids, self.onward.iter().map(|&id| T::of(id)));
        T::wrap(tile.unframed(&ids, T::default(), |id| id))
    }
}
