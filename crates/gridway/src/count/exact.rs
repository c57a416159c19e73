//! The plain count in full, with one row of state.
//!
//! Carries make long addition serial, and a branch on each cell's kind is often mispredicted. Here a limb holds 48
//! bits in a word of 64, which is room for the 15 doublings across a patch of 8×8 cells. So each few limbs go through
//! a whole patch on their own, in vectors and with masks for branches, and carries move only at its edges.

use super::block::Block;
use crate::grid::kind;
use crate::{Result, control, memory};
use fearless_simd::{Level, Simd, SimdBase, dispatch, u64x4};
use num_bigint::BigUint;

const PATCH: usize = 8;
const LIMB_BITS: u32 = 48;

/// Four limbs, the least first.
type Quad = [u64; 4];

/// The counts that cross one side of a patch: their least quads, then their next, as far as any is not zero.
type Side = Vec<[Quad; PATCH]>;

pub(super) fn count(block: &Block, level: Level) -> Result<BigUint> {
    let shape = block.shape();
    // C(rows + cols, rows) has no more bits than either of these.
    let (all, least) = ((shape.rows + shape.cols) as f64, shape.rows.min(shape.cols) as f64);
    let bits = all.min(least * all.log2());
    memory::check(shape.cols as f64 * (150.0 + bits / 3.0), || {
        format!("an exact count of up to {:.0} digits (--mod needs far less)", bits * 0.302)
    })?;
    let width = shape.cols.next_multiple_of(PATCH);
    let mut down = vec![Side::new(); width / PATCH];
    down[0] = vec![std::array::from_fn(|col| [u64::from(col == 0), 0, 0, 0])];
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
    let limbs = down[width / PATCH - 1].iter().flat_map(|quads| quads[(shape.cols - 1) % PATCH]);
    Ok(limbs.rev().fold(BigUint::ZERO, |high, limb| (high << LIMB_BITS) + limb))
}

#[inline(always)]
fn advance_band<S: Simd>(simd: S, kinds: &[u8], down: &mut [Side]) {
    let (width, mut right) = (kinds.len() / PATCH, Side::new());
    // For each cell: whether a count goes on, and whether it also turns.
    let mut masks = [[[0u64; 2]; PATCH]; PATCH];
    for (patch, down) in down.iter_mut().enumerate() {
        let quads = right.len().max(down.len());
        if quads == 0 {
            continue;
        }
        for (row, masks) in masks.iter_mut().enumerate() {
            for (masks, &cell) in masks.iter_mut().zip(&kinds[row * width + patch * PATCH..][..PATCH]) {
                *masks = [u64::from(cell != kind::WALL).wrapping_neg(), u64::from(cell == kind::OPEN).wrapping_neg()];
            }
        }
        right.resize(quads, Default::default());
        down.resize(quads, Default::default());
        for (right, down) in right.iter_mut().zip(down.iter_mut()) {
            cross_patch(simd, &masks, right, down);
        }
        carry(&mut right);
        carry(down);
    }
}

#[inline(always)]
fn cross_patch<S: Simd>(
    simd: S,
    masks: &[[[u64; 2]; PATCH]; PATCH],
    right: &mut [Quad; PATCH],
    down: &mut [Quad; PATCH],
) {
    let mut columns = [u64x4::splat(simd, 0); PATCH];
    for (column, quad) in columns.iter_mut().zip(&*down) {
        *column = u64x4::from_slice(simd, quad);
    }
    for (quad, masks) in right.iter_mut().zip(masks) {
        let mut row = u64x4::from_slice(simd, quad);
        for (column, &[goes_on, turns]) in columns.iter_mut().zip(masks) {
            let (goes_on, turns) = (u64x4::splat(simd, goes_on), u64x4::splat(simd, turns));
            (row, *column) = ((row & goes_on) + (*column & turns), (*column & goes_on) + (row & turns));
        }
        *quad = row.into();
    }
    for (column, quad) in columns.into_iter().zip(down) {
        *quad = column.into();
    }
}

/// Moves each limb's spare bits into the next.
#[inline(always)]
fn carry(side: &mut Side) {
    let mut spare = [0; PATCH];
    for quads in side.iter_mut() {
        for (quad, spare) in quads.iter_mut().zip(&mut spare) {
            let below = [std::mem::replace(spare, quad[3]), quad[0], quad[1], quad[2]];
            *quad = std::array::from_fn(|limb| quad[limb] % (1 << LIMB_BITS) + (below[limb] >> LIMB_BITS));
        }
    }
    if spare.iter().fold(0, |any, limb| any | limb) >> LIMB_BITS != 0 {
        side.push(spare.map(|limb| [limb >> LIMB_BITS, 0, 0, 0]));
    }
    side.pop_if(|quads| quads.as_flattened().iter().fold(0, |any, limb| any | limb) == 0);
}
