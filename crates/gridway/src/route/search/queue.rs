//! A bucket queue, for searches whose costs never fall far.
//!
//! Entries wait unsorted in a ring of buckets, so a push is an append, and a bucket is sorted only
//! if the search gets to it. Two small heaps take what the ring cannot: entries for the current
//! bucket or an earlier one, and those too far ahead.

use crate::error::Result;
use crate::memory::{Reservation, bytes_of};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 1024;
const PUSHES_BETWEEN_COUNTS: usize = 1 << 14;

/// An entry whose order begins with a cost.
pub(crate) trait Ranked: Copy + Ord {
    fn cost(&self) -> u64;
}

/// A cost in the high half.
impl Ranked for u128 {
    fn cost(&self) -> u64 {
        (self >> 64) as u64
    }
}

pub(crate) struct Queue<E> {
    /// A bucket spans `1 << shift` units of cost.
    shift: u32,
    sorts_buckets: bool,
    current_bucket: u64,
    /// The entries of the current bucket, with the least last.
    current: Vec<E>,
    /// Entries that came after their bucket was taken up.
    late: BinaryHeap<Reverse<E>>,
    ring: Vec<Vec<E>>,
    /// A bit for each slot of the ring that holds entries.
    occupied: [u64; BUCKETS / 64],
    /// Entries beyond the ring.
    far: BinaryHeap<Reverse<E>>,
    /// Emptied buckets, so that memory follows the buckets in use and not the whole ring.
    spare: Vec<Vec<E>>,
    /// Entries pushed since the memory was last counted.
    uncounted: usize,
    memory: Reservation,
}

impl<E> Default for Queue<E> {
    fn default() -> Self {
        Self {
            shift: 0,
            sorts_buckets: true,
            current_bucket: 0,
            current: Vec::new(),
            late: BinaryHeap::new(),
            ring: Vec::new(),
            occupied: [0; BUCKETS / 64],
            far: BinaryHeap::new(),
            spare: Vec::new(),
            uncounted: 0,
            memory: Reservation::default(),
        }
    }
}

impl<E: Ranked> Queue<E> {
    /// Empties the queue. Entries will come out in order, fastest when most lie within `span` of
    /// the least.
    pub fn reset(&mut self, span: u64) {
        let width = span / (BUCKETS as u64 / 4);
        self.clear(width.max(1));
        self.sorts_buckets = true;
    }

    /// Empties the queue. Entries whose costs differ by less than `width` may come out in any
    /// order.
    pub fn reset_unsorted(&mut self, width: u64) {
        self.clear(width);
        self.sorts_buckets = false;
    }

    fn clear(&mut self, width: u64) {
        self.ring.resize_with(BUCKETS, Vec::new);
        while let Some(bucket) = self.next_occupied() {
            self.take_up(bucket);
        }
        self.current.clear();
        self.late.clear();
        self.far.clear();
        self.shift = width.ilog2();
        self.current_bucket = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, entry: E) {
        self.uncounted += 1;
        let bucket = entry.cost() >> self.shift;
        let is_in_ring = bucket.wrapping_sub(self.current_bucket + 1) < BUCKETS as u64 - 1;
        if is_in_ring {
            let slot = bucket as usize % BUCKETS;
            if self.ring[slot].is_empty() {
                self.occupied[slot / 64] |= 1 << (slot % 64);
                self.ring[slot] = self.spare.pop().unwrap_or_default();
            }
            self.ring[slot].push(entry);
        } else if bucket <= self.current_bucket {
            self.late.push(Reverse(entry));
        } else {
            self.far.push(Reverse(entry));
        }
    }

    /// Takes out the least entry. Fails once the queue has outgrown the memory.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<E>> {
        if self.uncounted > PUSHES_BETWEEN_COUNTS {
            self.count_memory()?;
        }
        Ok(self.take_least())
    }

    #[cold]
    fn count_memory(&mut self) -> Result<()> {
        self.uncounted = 0;
        let heaps = (self.late.capacity() + self.far.capacity()) * size_of::<E>();
        let mut bytes = heaps + bytes_of(&self.current);
        for bucket in self.ring.iter().chain(&self.spare) {
            bytes += bytes_of(bucket);
        }
        // Any of them may double before the next count.
        self.memory
            .grow_to(2.0 * bytes as f64, || "the queue of a search".into())
    }

    #[inline(always)]
    fn take_least(&mut self) -> Option<E> {
        if let Some(Reverse(late)) = self.late.peek() {
            if self.current.last().is_none_or(|next| late < next) {
                return self.late.pop().map(|Reverse(entry)| entry);
            }
        } else if self.current.is_empty() {
            self.advance();
        }
        self.current.pop()
    }

    /// Takes up the next bucket that has entries, in the ring or beyond it.
    #[inline(never)]
    fn advance(&mut self) {
        let in_ring = self.next_occupied();
        self.current_bucket = match (in_ring, self.first_far_bucket()) {
            (Some(near), Some(far)) => near.min(far),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => return,
        };
        if in_ring == Some(self.current_bucket) {
            self.take_up(self.current_bucket);
        }
        while self.first_far_bucket() == Some(self.current_bucket)
            && let Some(Reverse(entry)) = self.far.pop()
        {
            self.current.push(entry);
        }
        if self.sorts_buckets {
            self.current.sort_unstable_by(|a, b| b.cmp(a));
        }
    }

    fn first_far_bucket(&self) -> Option<u64> {
        let Reverse(entry) = self.far.peek()?;
        Some(entry.cost() >> self.shift)
    }

    fn next_occupied(&self) -> Option<u64> {
        let mut bucket = self.current_bucket;
        while bucket < self.current_bucket + BUCKETS as u64 {
            let slot = bucket as usize % BUCKETS;
            let ahead = self.occupied[slot / 64] >> (slot % 64);
            if ahead != 0 {
                return Some(bucket + u64::from(ahead.trailing_zeros()));
            }
            bucket += 64 - bucket % 64;
        }
        None
    }

    fn take_up(&mut self, bucket: u64) {
        let slot = bucket as usize % BUCKETS;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        let entries = std::mem::take(&mut self.ring[slot]);
        let mut emptied = std::mem::replace(&mut self.current, entries);
        if emptied.capacity() > 0 {
            emptied.clear();
            self.spare.push(emptied);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn entries_come_out_as_from_a_heap() {
        let mut random = Random::new(1);
        let mut queue = Queue::<u128>::default();
        for span in [1, 300, 70_000, 1 << 40] {
            queue.reset(span);
            let mut heap = BinaryHeap::new();
            let mut last_cost = 0;
            for _ in 0..20_000 {
                if random.percent(52) {
                    let reach = 1 << random.below(24);
                    let cost = last_cost + random.below(reach) as u64;
                    let entry = u128::from(cost) << 64 | u128::from(random.bits());
                    queue.push(entry);
                    heap.push(Reverse(entry));
                } else {
                    let popped = queue.pop().unwrap();
                    assert_eq!(popped, heap.pop().map(|Reverse(entry)| entry));
                    last_cost = popped.map_or(last_cost, |entry| entry.cost());
                }
            }
        }
    }
}
