//! The plain count in full, with one row of state.
//!
//! Carries make long addition serial, and a branch on each cell's kind is often mispredicted. Here a limb holds 48
//! bits in a word of 64, which is room for the 15 doublings across a patch of 8×8 cells. So each few limbs go through
//! a whole patch on their own, in vectors and with masks for branches, and carries move only at its edges.

use super::block::Block;
use crate::error::Result;
use crate::grid::kind;
use crate::{control, memory};
use fearless_simd::{Level, Simd, SimdBase, dispatch, u64x8};
use num_bigint::BigUint;

const PATCH: usize = 8;
const LIMB_BITS: u32 = 48;

const LANES: usize = 8;

/// As many limbs as a vector holds, the least first.
type Limbs = [u64; LANES];

/// The counts that cross one side of a patch: their least limbs, then their next, as far as any is not zero.
type Side = Vec<[Limbs; PATCH]>;

fn lowest(limb: u64) -> Limbs {
    std::array::from_fn(|place| if place == 0 { limb } else { 0 })
}

pub(super) fn count(block: &Block, level: Level) -> Result<BigUint> {
    let shape = block.shape();
    // C(rows + cols, rows) has no more bits than either of these.
    let (all, least) = (
        (shape.rows + shape.cols) as f64,
        shape.rows.min(shape.cols) as f64,
    );
    let bits = all.min(least * all.log2());
    memory::check(shape.cols as f64 * (250.0 + bits / 3.0), || {
        format!(
            "an exact count of up to {:.0} digits (--mod needs far less)",
            bits * 0.302
        )
    })?;
    let width = shape.cols.next_multiple_of(PATCH);
    let mut down = vec![Side::new(); width / PATCH];
    down[0] = vec![std::array::from_fn(|col| lowest(u64::from(col == 0)))];
    let mut kinds = vec![0; PATCH * width];
    for top in (0..shape.rows).step_by(PATCH) {
        control::progress("counting", top, shape.rows)?;
        // Cells that allow no turn pass every count on unchanged, so they fill out the last patches.
        kinds.fill(kind::NO_TURN);
        kinds
            .chunks_mut(width)
            .zip(top..shape.rows)
            .for_each(|(line, row)| block.copy_row(row, &mut line[..shape.cols]));
        dispatch!(level, simd => advance_band(simd, &kinds, &mut down));
    }
    let limbs = down[width / PATCH - 1]
        .iter()
        .flat_map(|vectors| vectors[(shape.cols - 1) % PATCH]);
    Ok(limbs
        .rev()
        .fold(BigUint::ZERO, |high, limb| (high << LIMB_BITS) + limb))
}

#[inline(always)]
fn advance_band<S: Simd>(simd: S, kinds: &[u8], down: &mut [Side]) {
    let (width, mut right) = (kinds.len() / PATCH, Side::new());
    // For each cell: whether a count goes on, and whether it also turns.
    let mut masks = [[[0u64; 2]; PATCH]; PATCH];
    for (patch, down) in down.iter_mut().enumerate() {
        let length = right.len().max(down.len());
        if length == 0 {
            continue;
        }
        for (row, masks) in masks.iter_mut().enumerate() {
            for (masks, &cell) in masks
                .iter_mut()
                .zip(&kinds[row * width + patch * PATCH..][..PATCH])
            {
                *masks = [
                    u64::from(cell != kind::WALL).wrapping_neg(),
                    u64::from(cell == kind::OPEN).wrapping_neg(),
                ];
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

#[inline(always)]
fn cross_patch<S: Simd>(
    simd: S,
    masks: &[[[u64; 2]; PATCH]; PATCH],
    right: &mut [Limbs; PATCH],
    down: &mut [Limbs; PATCH],
) {
    let mut columns = [u64x8::splat(simd, 0); PATCH];
    for (column, vector) in columns.iter_mut().zip(&*down) {
        *column = u64x8::from_slice(simd, vector);
    }
    for (vector, masks) in right.iter_mut().zip(masks) {
        let mut row = u64x8::from_slice(simd, vector);
        for (column, &[goes_on, turns]) in columns.iter_mut().zip(masks) {
            let (goes_on, turns) = (u64x8::splat(simd, goes_on), u64x8::splat(simd, turns));
            (row, *column) = (
                (row & goes_on) + (*column & turns),
                (*column & goes_on) + (row & turns),
            );
        }
        *vector = row.into();
    }
    for (column, vector) in columns.into_iter().zip(down) {
        *vector = column.into();
    }
}

/// Moves each limb's spare bits into the next.
#[inline(always)]
fn carry<S: Simd>(simd: S, side: &mut Side) {
    let (zero, low_bits) = (
        u64x8::splat(simd, 0),
        u64x8::splat(simd, (1 << LIMB_BITS) - 1),
    );
    let mut spare = [zero; PATCH];
    for vectors in side.iter_mut() {
        for (limbs, below) in vectors.iter_mut().zip(&mut spare) {
            let vector = u64x8::from_slice(simd, limbs);
            let high = vector >> LIMB_BITS;
            *limbs = ((vector & low_bits) + below.slide::<{ LANES - 1 }>(high)).into();
            *below = high;
        }
    }
    if spare.iter().fold(0, |any, high| any | high[LANES - 1]) != 0 {
        side.push(spare.map(|high| lowest(high[LANES - 1])));
    }
    side.pop_if(|vectors| {
        vectors
            .iter()
            .all(|limbs| limbs.iter().fold(0, |any, limb| any | limb) == 0)
    });
}
