//! Counting the cells that hold each value.

use super::header::Entry;
use super::raster::Raster;
use super::values::Values;
use rustc_hash::FxHashMap;

impl Raster {
    /// Each distinct entry with its number of cells, in order of value; `None` if there are over
    /// `most`.
    pub(crate) fn census(&self, most: usize) -> Option<Vec<(Entry, usize)>> {
        let counts = match &self.values {
            Values::U8(bytes) => count_bytes(bytes),
            values => count_numbers(values, most)?,
        };
        if counts.len() > most {
            return None;
        }
        let as_entry = |(value, count)| (self.header.entry_of(value), count);
        Some(counts.into_iter().map(as_entry).collect())
    }
}

fn count_bytes(bytes: &[u8]) -> Vec<(f64, usize)> {
    // Four tables keep a run of equal bytes from waiting on one counter.
    let mut tables = [[0usize; 256]; 4];
    let (quads, rest) = bytes.as_chunks::<4>();
    for quad in quads {
        for (table, &byte) in tables.iter_mut().zip(quad) {
            table[usize::from(byte)] += 1;
        }
    }
    for &byte in rest {
        tables[0][usize::from(byte)] += 1;
    }

    let mut counts = Vec::new();
    for byte in 0..=u8::MAX {
        let count = tables.iter().map(|table| table[usize::from(byte)]).sum();
        if count > 0 {
            counts.push((f64::from(byte), count));
        }
    }
    counts
}

/// Gives up as soon as there are over `most` distinct numbers.
fn count_numbers(values: &Values, most: usize) -> Option<Vec<(f64, usize)>> {
    let mut by_bits = FxHashMap::<u64, usize>::default();
    for batch in values.batches() {
        for value in batch {
            // Every NaN is the same entry, and so are 0 and −0.
            let value = if value.is_nan() {
                f64::NAN
            } else {
                value + 0.0
            };
            *by_bits.entry(value.to_bits()).or_default() += 1;
        }
        if by_bits.len() > most {
            return None;
        }
    }
    let mut counts = Vec::new();
    for (bits, count) in by_bits {
        counts.push((f64::from_bits(bits), count));
    }
    counts.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    Some(counts)
}
