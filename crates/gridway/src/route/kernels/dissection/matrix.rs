//! Matrices over the min-plus semiring.

use super::keys::{Key, NO_WAY};
use super::vector::{LANES, LIFT, least, load};
use fearless_simd::prelude::*;

/// Keys, row by row. None exceeds [`NO_WAY`].
#[derive(Clone)]
pub(super) struct Matrix {
    keys: Vec<Key>,
    cols: usize,
}

impl Matrix {
    /// With no way anywhere.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            keys: vec![NO_WAY; rows * cols],
            cols,
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Key] {
        &self.keys[row * self.cols..][..self.cols]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [Key] {
        &mut self.keys[row * self.cols..][..self.cols]
    }

    /// Lowers `target` to the least, over the rows from `first` on, of a weight plus its row.
    #[inline(always)]
    pub fn combine_rows<S: Simd>(
        &self,
        simd: S,
        first: usize,
        weights: &[Key],
        target: &mut [Key],
    ) {
        // Four rows at a time read and write the target a quarter as often.
        let mut held: [(Key, &[Key]); 4] = [(0, &[]); 4];
        let mut count = 0;
        for (row, &weight) in (first..).zip(weights) {
            if weight >= NO_WAY {
                continue;
            }
            held[count] = (weight, self.row(row));
            count += 1;
            if count == held.len() {
                relax(simd, target, held);
                count = 0;
            }
        }
        for &row in &held[..count] {
            relax(simd, target, [row]);
        }
    }

    /// Replaces each entry of a square matrix by the least sum along any path: Floyd–Warshall.
    #[inline(always)]
    pub fn close<S: Simd>(&mut self, simd: S) {
        let mut onward = vec![0; self.cols];
        for through in 0..self.cols {
            onward.copy_from_slice(self.row(through));
            for from in 0..self.cols {
                let first = self.row(from)[through];
                if first < NO_WAY {
                    relax(simd, self.row_mut(from), [(first, &onward)]);
                }
            }
        }
    }
}

/// Lowers each of `target` to the key beside it in each row, plus that row's weight.
#[inline(always)]
fn relax<S: Simd, const N: usize>(simd: S, target: &mut [Key], rows: [(Key, &[Key]); N]) {
    let cols = target.len();
    if cols < LANES {
        for (weight, row) in rows {
            for (target, &key) in target.iter_mut().zip(row) {
                *target = (*target).min(weight + key);
            }
        }
        return;
    }
    // The last lanes may overlap those before, as a minimum can be taken twice. They are read
    // first, since a read that straddles two fresh writes is slow.
    let last = cols - LANES;
    let mut last_keys = load(simd, &target[last..]) + LIFT;
    let mut strips: [&[[Key; LANES]]; N] = [&[]; N];
    for (strips, (weight, row)) in strips.iter_mut().zip(rows) {
        last_keys = least(last_keys, load(simd, &row[last..]) + (weight + LIFT));
        *strips = &row.as_chunks().0[..cols / LANES];
    }
    for (index, target) in target.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let mut keys = load(simd, target) + LIFT;
        for row in 0..N {
            keys = least(keys, load(simd, &strips[row][index]) + (rows[row].0 + LIFT));
        }
        (keys - LIFT).store_slice(target);
    }
    (last_keys - LIFT).store_slice(&mut target[last..]);
}
