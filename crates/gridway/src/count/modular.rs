//! The plain count modulo a number, with one row of state.
//!
//! The cells of an anti-diagonal do not depend on one another. So a band of 32 rows advances together, each row one
//! column behind the row above, in four vectors of eight lanes. Row `4·lane + vector` of the band sits in that lane
//! of that vector, so handing counts down a row renames three vectors and shifts only one.

use super::block::Block;
use super::tally::{Modulo, Tally};
use crate::control;
use crate::error::Result;
use crate::grid::kind;
use fearless_simd::{Level, dispatch, prelude::*, u32x8};

const BAND: usize = 32;
/// Cells to a lane's word, at two bits each.
const PACK: usize = 16;

/// The largest modulus for which two residues add up within a lane.
pub(super) const VECTOR_LIMIT: u64 = 1 << 31;

pub(super) fn count_in_vectors(block: &Block, modulus: u32, level: Level) -> Result<u64> {
    let shape = block.shape();
    let steps = (shape.cols + BAND - 1).next_multiple_of(PACK);
    // The count coming down into column `c` is at `c + BAND - 1`, which is the step at which the band puts it out.
    let mut down = vec![0; steps + BAND];
    down[BAND - 1] = 1 % modulus;
    // Outside the block nothing flows in, or flows back, so the padding may hold any kind.
    let mut skewed = vec![kind::NO_TURN; BAND * steps];
    for top in (0..shape.rows).step_by(BAND) {
        control::progress("counting", top, shape.rows)?;
        for (offset, line) in skewed.chunks_exact_mut(steps).enumerate() {
            match top + offset {
                row if row < shape.rows => {
                    block.copy_row(row, &mut line[offset..offset + shape.cols])
                }
                _ => line.fill(kind::NO_TURN),
            }
        }
        dispatch!(level, simd => advance_band(simd, &skewed, &mut down, modulus));
    }
    Ok(down[shape.cols + BAND - 2].into())
}

/// Sixteen kinds in one word. That of cell `i` is at bit `8·(i mod 4) + 2·(i / 4 mod 2) + 4·(i / 8)`.
#[inline(always)]
fn pack(cells: &[u8; PACK]) -> u32 {
    let halves = cells.as_chunks::<8>().0;
    let nibbles = u64::from_le_bytes(halves[0]) | u64::from_le_bytes(halves[1]) << 4;
    (nibbles | nibbles >> 30) as u32
}

#[inline(always)]
fn advance_band<S: Simd>(simd: S, skewed: &[u8], down: &mut [u32], modulus: u32) {
    let (packs, steps) = (skewed.as_chunks::<PACK>().0, skewed.len() / BAND);
    let (zero, modulus) = (u32x8::splat(simd, 0), u32x8::splat(simd, modulus));
    let (mut rightward, mut downward) = ([zero; 4], [zero; 4]);
    for first_step in (0..steps).step_by(PACK) {
        let mut words = [[0; 8]; 4];
        for row in 0..BAND {
            words[row % 4][row / 4] = pack(&packs[(row * steps + first_step) / PACK]);
        }
        let window = &mut down[first_step..first_step + PACK + BAND];
        for step in 0..PACK {
            let bit = 8 * (step % 4) + 2 * (step / 4 % 2) + 4 * (step / 8);
            let wall_bit = u32x8::splat(simd, u32::from(kind::WALL) << bit);
            let no_turn_bit = u32x8::splat(simd, u32::from(kind::NO_TURN) << bit);
            let entering = downward[3].shift_elements_right::<1>(window[step + BAND - 1]);
            let from_above = [entering, downward[0], downward[1], downward[2]];
            for vector in 0..4 {
                let kinds = u32x8::from_slice(simd, &words[vector]);
                let (passable, may_turn) = (
                    (kinds & wall_bit).simd_eq(zero),
                    (kinds & no_turn_bit).simd_eq(zero),
                );
                let sum = rightward[vector] + from_above[vector];
                let sum = passable.select(sum.min(sum - modulus), zero);
                rightward[vector] = may_turn.select(sum, rightward[vector]);
                downward[vector] = may_turn.select(sum, from_above[vector]);
            }
            window[step] = downward[3][7];
        }
    }
}

/// For any modulus.
pub(super) fn count_in_rows(block: &Block, modulus: u64) -> Result<u64> {
    let (shape, tally) = (block.shape(), Modulo(modulus));
    let (mut kinds, mut down) = (vec![0; shape.cols], vec![0; shape.cols]);
    down[0] = tally.one();
    for row in 0..shape.rows {
        control::progress("counting", row, shape.rows)?;
        block.copy_row(row, &mut kinds);
        let mut rightward = 0;
        for (&cell, downward) in kinds.iter().zip(&mut down) {
            let mut sum = rightward;
            tally.add(&mut sum, downward);
            // Kinds are as good as random, so a branch on them would be mispredicted.
            let sum = std::hint::select_unpredictable(cell == kind::WALL, 0, sum);
            rightward = std::hint::select_unpredictable(cell == kind::NO_TURN, rightward, sum);
            *downward = std::hint::select_unpredictable(cell == kind::NO_TURN, *downward, sum);
        }
    }
    Ok(down[shape.cols - 1])
}
