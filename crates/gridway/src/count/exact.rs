//! The plain count in full, with one row of state.
//!
//! Carries make long addition serial. Here a limb holds 55 bits in a word of 64, so counts add limb by limb in
//! vectors, and carries move up one limb only on every eighth anti-diagonal, before eight doublings fill the word.

use super::block::Block;
use crate::grid::kind;
use crate::{Result, control, memory};
use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

const LIMB_BITS: usize = 55;
const CARRY_EVERY: usize = 8;
/// Rows that go through a column together while it is in cache.
const BAND: usize = 32;

/// Four limbs, the least first.
type Quad = [u64; 4];

/// A count whose limbs from `len` on are zero, whatever is stored there.
#[derive(Clone, Default)]
struct Count {
    quads: Vec<Quad>,
    len: usize,
}

impl Count {
    #[inline(always)]
    fn extend_to(&mut self, len: usize) {
        if self.quads.len() < len {
            self.quads.resize(len, [0; 4]);
        }
        self.len = len;
    }

    /// Moves each limb's spare bits into the next.
    #[inline(always)]
    fn carry(&mut self) {
        let mut carried = 0;
        for quad in &mut self.quads[..self.len] {
            let below = [carried, quad[0], quad[1], quad[2]];
            carried = quad[3];
            *quad = std::array::from_fn(|limb| quad[limb] % (1 << LIMB_BITS) + (below[limb] >> LIMB_BITS));
        }
        if carried >> LIMB_BITS != 0 {
            self.extend_to(self.len + 1);
            self.quads[self.len - 1] = [carried >> LIMB_BITS, 0, 0, 0];
        }
    }
}

/// Sets both counts to their sum.
#[inline(always)]
fn merge(a: &mut Count, b: &mut Count) {
    let (short, long) = if a.len < b.len { (a, b) } else { (b, a) };
    let shared = short.len;
    for (x, y) in short.quads[..shared].iter_mut().zip(&mut long.quads[..shared]) {
        *x = std::array::from_fn(|limb| x[limb] + y[limb]);
        *y = *x;
    }
    if shared < long.len {
        short.extend_to(long.len);
        short.quads[shared..long.len].copy_from_slice(&long.quads[shared..long.len]);
    }
}

pub(super) fn count(block: &Block, level: Level) -> Result<BigUint> {
    let shape = block.shape();
    // C(rows + cols, rows) has no more bits than either of these.
    let (all, least) = ((shape.rows + shape.cols) as f64, shape.rows.min(shape.cols) as f64);
    let bits = all.min(least * all.log2());
    memory::check(shape.cols as f64 * (80.0 + bits / 6.0), || {
        format!("an exact count of up to {:.0} digits (--mod needs far less)", bits * 0.302)
    })?;
    let mut down = vec![Count::default(); shape.cols];
    down[0] = Count { quads: vec![[1, 0, 0, 0]], len: 1 };
    let mut right = vec![Count::default(); BAND];
    let mut kinds = vec![0; BAND * shape.cols];
    for top in (0..shape.rows).step_by(BAND) {
        control::progress("counting", top, shape.rows)?;
        let rows = BAND.min(shape.rows - top);
        kinds.chunks_mut(shape.cols).take(rows).enumerate().for_each(|(row, line)| block.copy_row(top + row, line));
        dispatch!(level, _ => advance_band(&kinds, top, &mut right[..rows], &mut down));
    }
    let total = &down[shape.cols - 1];
    let limbs = total.quads[..total.len].as_flattened();
    Ok(limbs.iter().rev().fold(BigUint::ZERO, |high, &limb| (high << LIMB_BITS) + limb))
}

#[inline(always)]
fn advance_band(kinds: &[u8], top: usize, right: &mut [Count], down: &mut [Count]) {
    right.iter_mut().for_each(|count| count.len = 0);
    let cols = down.len();
    for (col, downward) in down.iter_mut().enumerate() {
        for (row, rightward) in right.iter_mut().enumerate() {
            match kinds[row * cols + col] {
                kind::OPEN => merge(rightward, downward),
                kind::WALL => (rightward.len, downward.len) = (0, 0),
                _ => {}
            }
            if (top + row + col).is_multiple_of(CARRY_EVERY) {
                rightward.carry();
                downward.carry();
            }
        }
    }
}
