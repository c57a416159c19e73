//! The plain count in full, with one row of state.
//!
//! **Idea.** Carries make long addition serial, and a branch on each cell's kind is often
//! mispredicted. But the recurrence of a [`Block`] only adds, so it can be applied to each limb of
//! the counts on its own, and the carries settled later. The grid is cut into patches of 8×8 cells.
//! A vector of limbs goes through a whole patch in registers, with masks in place of branches, and
//! carries move only at the patch's edges.
//!
//! **Invariant.** A count is the sum of `limb[i] × 2^(48·i)`. Between patches every limb is below
//! 2^48 + 2^16, which is below 2^49.
//!
//! **Why it is exact.** A cell at most doubles the largest limb, and a path through a patch meets
//! at most 15 cells, so every limb stays below 2^64. Moving each limb's top 16 bits into the next
//! limb keeps the count and restores the invariant. Nothing is rounded or dropped: a count that
//! outgrows its limbs gets more.

use super::block::Block;
use super::tally::DIGITS_PER_BIT;
use crate::control;
use crate::error::Result;
use crate::grid::kind;
use crate::memory::Reservation;
use crate::space::Shape;
use fearless_simd::{Level, Simd, SimdBase, dispatch, u64x8};
use num_bigint::BigUint;

/// The cells along a patch's side.
const PATCH: usize = 8;
const LIMB_BITS: u32 = 48;
const LANES: usize = 8;

/// As many limbs of one count as a vector holds, the least first.
type Limbs = [u64; LANES];

/// The counts that cross one side of a patch. The first entry holds the lowest limbs of each count,
/// the second their next limbs, and so on, as far as any is not zero.
type Side = Vec<[Limbs; PATCH]>;

/// A cell's kind as masks, each all ones or all zeros.
#[derive(Clone, Copy, Default)]
struct Masks {
    /// Whether a count goes straight on.
    passes: u64,
    /// Whether it also turns.
    turns: u64,
}

impl Masks {
    #[inline(always)]
    fn of(cell: u8) -> Self {
        Self {
            passes: u64::from(cell != kind::WALL).wrapping_neg(),
            turns: u64::from(cell == kind::OPEN).wrapping_neg(),
        }
    }
}

/// The number of routes through a block.
pub(super) fn count(block: &Block, level: Level) -> Result<BigUint> {
    let shape = block.shape();
    let _memory = reserve_memory(shape)?;
    let patches = shape.cols.div_ceil(PATCH);
    let width = patches * PATCH;

    // What comes down into each patch of the next band: at first, one route into the start.
    let mut down = vec![Side::new(); patches];
    let mut entering = [Limbs::default(); PATCH];
    entering[0] = single_limb(1);
    down[0].push(entering);

    let mut kinds = vec![0; PATCH * width];
    for top in (0..shape.rows).step_by(PATCH) {
        control::progress("counting", top, shape.rows)?;
        // Cells that allow no turn pass every count on unchanged, so they pad the last patches.
        kinds.fill(kind::NO_TURN);
        for (line, row) in kinds.chunks_mut(width).zip(top..shape.rows) {
            block.copy_row(row, &mut line[..shape.cols]);
        }
        dispatch!(level, simd => advance_band(simd, &kinds, &mut down));
    }
    let last_col = shape.cols - 1;
    Ok(join_limbs(&down[last_col / PATCH], last_col % PATCH))
}

fn reserve_memory(shape: Shape) -> Result<Reservation> {
    // The count is at most C(moves, fewer), which is below both 2^moves and moves^fewer.
    let moves = (shape.rows + shape.cols) as f64;
    let fewer = shape.rows.min(shape.cols) as f64;
    let bits = moves.min(fewer * moves.log2());
    // A limb takes a byte for six bits, and a growing side may hold twice the room that it uses.
    let bytes_per_column = 250.0 + bits / 3.0;
    Reservation::new(shape.cols as f64 * bytes_per_column, || {
        format!(
            "an exact count of up to {:.0} digits ({} needs far less)",
            bits * DIGITS_PER_BIT,
            control::option("mod")
        )
    })
}

#[inline(always)]
fn single_limb(lowest: u64) -> Limbs {
    let mut limbs = Limbs::default();
    limbs[0] = lowest;
    limbs
}

/// One of the counts of a side, as a number.
fn join_limbs(side: &Side, place: usize) -> BigUint {
    let mut count = BigUint::ZERO;
    for counts in side.iter().rev() {
        for &limb in counts[place].iter().rev() {
            count = (count << LIMB_BITS) + limb;
        }
    }
    count
}

/// Takes the counts in `down` from the top of a band of patches to its bottom.
#[inline(always)]
fn advance_band<S: Simd>(simd: S, kinds: &[u8], down: &mut [Side]) {
    let width = kinds.len() / PATCH;
    let mut right = Side::new();
    let mut masks = [[Masks::default(); PATCH]; PATCH];
    for (patch, down) in down.iter_mut().enumerate() {
        let length = right.len().max(down.len());
        if length == 0 {
            // No route enters this patch.
            continue;
        }
        for (row, row_masks) in masks.iter_mut().enumerate() {
            let cells = &kinds[row * width + patch * PATCH..][..PATCH];
            for (cell_masks, &cell) in row_masks.iter_mut().zip(cells) {
                *cell_masks = Masks::of(cell);
            }
        }
        right.resize(length, Default::default());
        down.resize(length, Default::default());
        for (right, down) in right.iter_mut().zip(down.iter_mut()) {
            cross_patch(simd, &masks, right, down);
        }
        carry(simd, &mut right);
        carry(simd, down);
    }
}

/// Takes one vector of limbs of each count from a patch's left and top to its right and bottom.
#[inline(always)]
fn cross_patch<S: Simd>(
    simd: S,
    masks: &[[Masks; PATCH]; PATCH],
    right: &mut [Limbs; PATCH],
    down: &mut [Limbs; PATCH],
) {
    let mut columns = [u64x8::splat(simd, 0); PATCH];
    for (column, limbs) in columns.iter_mut().zip(&*down) {
        *column = u64x8::from_slice(simd, limbs);
    }
    for (limbs, row_masks) in right.iter_mut().zip(masks) {
        let mut row = u64x8::from_slice(simd, limbs);
        for (column, cell) in columns.iter_mut().zip(row_masks) {
            let passes = u64x8::splat(simd, cell.passes);
            let turns = u64x8::splat(simd, cell.turns);
            let from_left = row;
            let from_above = *column;
            row = (from_left & passes) + (from_above & turns);
            *column = (from_above & passes) + (from_left & turns);
        }
        *limbs = row.into();
    }
    for (column, limbs) in columns.into_iter().zip(down) {
        *limbs = column.into();
    }
}

/// Moves each limb's top bits into the next limb, and fits the side's length to its counts.
#[inline(always)]
fn carry<S: Simd>(simd: S, side: &mut Side) {
    let low_bits = u64x8::splat(simd, (1 << LIMB_BITS) - 1);
    // For each count, the top bits of the vector of limbs before this one.
    let mut carries = [u64x8::splat(simd, 0); PATCH];
    for counts in side.iter_mut() {
        for (limbs, earlier) in counts.iter_mut().zip(&mut carries) {
            let vector = u64x8::from_slice(simd, limbs);
            let high = vector >> LIMB_BITS;
            // The last lane of `earlier`, then all but the last of `high`.
            let carried_in = earlier.slide::<{ LANES - 1 }>(high);
            *limbs = ((vector & low_bits) + carried_in).into();
            *earlier = high;
        }
    }
    let mut carried_out = [0; PATCH];
    for (out, high) in carried_out.iter_mut().zip(&carries) {
        *out = high[LANES - 1];
    }
    if !is_zero(&carried_out) {
        side.push(carried_out.map(single_limb));
    }
    // Walls make counts shrink again.
    side.pop_if(|counts| counts.iter().all(is_zero));
}

/// With no early exit, so that it is one vector test.
#[inline(always)]
fn is_zero<const N: usize>(words: &[u64; N]) -> bool {
    let mut bits = 0;
    for word in words {
        bits |= word;
    }
    bits == 0
}
