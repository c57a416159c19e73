//! The plain count modulo a number, with one row of state.
//!
//! **Idea.** In the recurrence of a [`Block`], each cell waits for the one on its left, but the
//! cells of an anti-diagonal do not depend on one another. So a band of 32 rows advances together,
//! each row one column behind the row above, in four vectors of eight lanes. Row `4·lane + vector`
//! of the band sits in that lane of that vector, so handing counts down a row renames three vectors
//! and shifts only one.
//!
//! **Invariant.** After step `s`, the lane of row `r` holds what leaves cell `(r, s − r)` rightward
//! and downward, and both are below the modulus.
//!
//! **Why it is exact.** At step `s + 1` a row's cell needs what its own lane sent rightward, and
//! what the lane of the row above sent downward, at step `s`. Two residues sum to less than twice
//! the modulus, which fits a lane, so one conditional subtraction reduces them. Left of the block
//! the lanes hold zeros, and what leaves it on the right never comes back.

use super::block::Block;
use super::tally::{Modulo, Tally};
use crate::control;
use crate::error::Result;
use crate::grid::kind;
use fearless_simd::{Level, dispatch, prelude::*, u8x32, u32x8};
use std::hint::select_unpredictable;

const LANES: usize = 8;
const VECTORS: usize = 4;
/// The rows that advance together.
const BAND: usize = VECTORS * LANES;
/// The steps by which a band's last row is behind its first.
const LAG: usize = BAND - 1;
/// The steps that a lane's word covers, at a bit each.
const PACK: usize = 32;

/// The largest modulus for which two residues add up within a lane.
pub(super) const VECTOR_LIMIT: u64 = 1 << 31;

/// The cells that a band meets in [`PACK`] steps: by vector and lane, a word with a bit for each
/// step. Each row is shifted right by its number.
#[derive(Clone, Copy, Default)]
struct Stretch {
    walls: [[u32; LANES]; VECTORS],
    no_turn: [[u32; LANES]; VECTORS],
}

/// The number of routes through a block, for a modulus of up to [`VECTOR_LIMIT`].
pub(super) fn count_in_vectors(block: &Block, modulus: u32, level: Level) -> Result<u64> {
    let shape = block.shape();
    let steps = (shape.cols + LAG).next_multiple_of(PACK);
    // The count coming down into column `c` is at `c + LAG`, the step at which a band puts it out.
    let mut down = vec![0; steps + BAND];
    down[LAG] = 1 % modulus;
    // One row's kinds, shifted so that a column here is one step. The padding on either side may
    // hold any kind.
    let mut line = vec![kind::NO_TURN; steps];
    let mut band = vec![Stretch::default(); steps / PACK];
    for top in (0..shape.rows).step_by(BAND) {
        control::progress("counting", top, shape.rows)?;
        for offset in 0..BAND {
            let row = top + offset;
            if row < shape.rows {
                block.copy_row(row, &mut line[offset..offset + shape.cols]);
            } else {
                // Below the block, pass every count down unchanged.
                line.fill(kind::NO_TURN);
            }
            dispatch!(level, simd => pack_row(simd, &line, offset, &mut band));
        }
        dispatch!(level, simd => advance_band(simd, &band, &mut down, modulus));
    }
    Ok(down[shape.cols - 1 + LAG].into())
}

/// Puts a line of kinds into the lane of one of the band's rows.
#[inline(always)]
fn pack_row<S: Simd>(simd: S, line: &[u8], row: usize, band: &mut [Stretch]) {
    let vector = row % VECTORS;
    let lane = row / VECTORS;
    let (packs, _) = line.as_chunks::<PACK>();
    for (stretch, kinds) in band.iter_mut().zip(packs) {
        let kinds = u8x32::from_slice(simd, kinds);
        stretch.walls[vector][lane] = kinds.simd_eq(kind::WALL).to_bitmask() as u32;
        stretch.no_turn[vector][lane] = kinds.simd_eq(kind::NO_TURN).to_bitmask() as u32;
    }
}

/// Takes the counts in `down` from the top of a band to its bottom.
#[inline(always)]
fn advance_band<S: Simd>(simd: S, band: &[Stretch], down: &mut [u32], modulus: u32) {
    let zero = u32x8::splat(simd, 0);
    let modulus = u32x8::splat(simd, modulus);
    let mut rightward = [zero; VECTORS];
    let mut downward = [zero; VECTORS];
    for (first_step, stretch) in (0..).step_by(PACK).zip(band) {
        let window = &mut down[first_step..first_step + PACK + BAND];
        let mut bit = u32x8::splat(simd, 1);
        for step in 0..PACK {
            // Row 0 takes from the band above, and rows 4, 8 and so on from the last vector.
            let entering = downward[VECTORS - 1].shift_elements_right::<1>(window[step + LAG]);
            let from_above = [entering, downward[0], downward[1], downward[2]];
            for vector in 0..VECTORS {
                let walls = u32x8::from_slice(simd, &stretch.walls[vector]);
                let no_turn = u32x8::from_slice(simd, &stretch.no_turn[vector]);
                let passable = (walls & bit).simd_eq(zero);
                let may_turn = (no_turn & bit).simd_eq(zero);
                let sum = rightward[vector] + from_above[vector];
                // Below the modulus the subtraction wraps, and the sum itself is the smaller.
                let reduced = sum.min(sum - modulus);
                let leaving = passable.select(reduced, zero);
                rightward[vector] = may_turn.select(leaving, rightward[vector]);
                downward[vector] = may_turn.select(leaving, from_above[vector]);
            }
            window[step] = downward[VECTORS - 1][LANES - 1];
            bit += bit;
        }
    }
}

/// The number of routes through a block, for any modulus: the recurrence, one cell at a time.
pub(super) fn count_in_rows(block: &Block, modulus: u64) -> Result<u64> {
    let shape = block.shape();
    let tally = Modulo(modulus);
    let mut kinds = vec![0; shape.cols];
    let mut down = vec![0; shape.cols];
    down[0] = tally.one();
    for row in 0..shape.rows {
        control::progress("counting", row, shape.rows)?;
        block.copy_row(row, &mut kinds);
        let mut rightward = 0;
        for (&cell, downward) in kinds.iter().zip(&mut down) {
            let mut sum = rightward;
            tally.add(&mut sum, downward);
            // Kinds are as good as random, so a branch on them would be mispredicted.
            let leaving = select_unpredictable(cell == kind::WALL, 0, sum);
            rightward = select_unpredictable(cell == kind::NO_TURN, rightward, leaving);
            *downward = select_unpredictable(cell == kind::NO_TURN, *downward, leaving);
        }
    }
    Ok(down[shape.cols - 1])
}
