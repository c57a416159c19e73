//! Matrices over the min-plus semiring.

use super::keys::{Key, NO_WAY};

/// Keys, row by row. None exceeds [`NO_WAY`].
#[derive(Clone, Default)]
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
    pub fn get(&self, row: usize, col: usize) -> Key {
        self.keys[row * self.cols + col]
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
    pub fn combine_rows(&self, first: usize, weights: &[Key], target: &mut [Key]) {
        self.combine_parts(first, 0, weights, target);
    }

    /// The same for the parts of the rows that begin at `first_col`.
    #[inline(always)]
    pub fn combine_parts(
        &self,
        first: usize,
        first_col: usize,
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
            held[count] = (weight, &self.row(row)[first_col..]);
            count += 1;
            if count == held.len() {
                relax_by_four(target, held);
                count = 0;
            }
        }
        for &(weight, source) in &held[..count] {
            relax(target, weight, source);
        }
    }

    /// Replaces each entry of a square matrix by the least sum along any path: Floyd–Warshall.
    #[inline(always)]
    pub fn close(&mut self) {
        let mut onward = vec![0; self.cols];
        for through in 0..self.cols {
            onward.copy_from_slice(self.row(through));
            for from in 0..self.cols {
                let first = self.get(from, through);
                if first < NO_WAY {
                    relax(self.row_mut(from), first, &onward);
                }
            }
        }
    }
}

/// Lowers each of `target` to `weight` plus the key beside it in `source`.
#[inline(always)]
fn relax(target: &mut [Key], weight: Key, source: &[Key]) {
    for (target, &source) in target.iter_mut().zip(source) {
        *target = (*target).min(weight + source);
    }
}

#[inline(always)]
fn relax_by_four(target: &mut [Key], [a, b, c, d]: [(Key, &[Key]); 4]) {
    let cols = target.len();
    let (row_a, row_b, row_c, row_d) = (&a.1[..cols], &b.1[..cols], &c.1[..cols], &d.1[..cols]);
    for col in 0..cols {
        let first = (a.0 + row_a[col]).min(b.0 + row_b[col]);
        let second = (c.0 + row_c[col]).min(d.0 + row_d[col]);
        target[col] = target[col].min(first.min(second));
    }
}
