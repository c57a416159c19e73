//! A priority queue for searches, whose costs never fall far.
//!
//! Entries wait unsorted in a ring of buckets, so a push is an append, and a bucket is sorted only if the search
//! gets to it. Two small heaps take what the ring cannot: entries for the bucket in hand, and those too far ahead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 1024;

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
    sorted: bool,
    /// The number of the bucket in hand, and its entries with the least last.
    cursor: u64,
    in_hand: Vec<E>,
    late: BinaryHeap<Reverse<E>>,
    ring: Vec<Vec<E>>,
    occupied: [u64; BUCKETS / 64],
    far: BinaryHeap<Reverse<E>>,
    /// Emptied buckets, so that memory follows the buckets in use and not the whole ring.
    spare: Vec<Vec<E>>,
}

impl<E> Default for Queue<E> {
    fn default() -> Self {
        let (in_hand, late, ring, occupied, far, spare) = Default::default();
        Self {
            shift: 0,
            sorted: true,
            cursor: 0,
            in_hand,
            late,
            ring,
            occupied,
            far,
            spare,
        }
    }
}

impl<E: Ranked> Queue<E> {
    /// Empties the queue. Entries will come out in order, fastest when most lie within `span` of the least.
    pub fn reset(&mut self, span: u64) {
        self.reset_with((span / (BUCKETS as u64 / 4)).max(1), true);
    }

    /// Empties the queue. Entries whose costs differ by less than `width` may come out in any order.
    pub fn reset_unsorted(&mut self, width: u64) {
        self.reset_with(width, false);
    }

    fn reset_with(&mut self, width: u64, sorted: bool) {
        self.ring.resize_with(BUCKETS, Vec::new);
        while let Some(bucket) = self.next_occupied() {
            self.take_in_hand(bucket);
        }
        self.in_hand.clear();
        self.late.clear();
        self.far.clear();
        (self.shift, self.sorted, self.cursor) = (width.ilog2(), sorted, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, entry: E) {
        let bucket = entry.cost() >> self.shift;
        if bucket.wrapping_sub(self.cursor + 1) < BUCKETS as u64 - 1 {
            let slot = bucket as usize % BUCKETS;
            if self.ring[slot].is_empty() {
                self.occupied[slot / 64] |= 1 << (slot % 64);
                self.ring[slot] = self.spare.pop().unwrap_or_default();
            }
            self.ring[slot].push(entry);
        } else if bucket <= self.cursor {
            self.late.push(Reverse(entry));
        } else {
            self.far.push(Reverse(entry));
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<E> {
        if let Some(Reverse(late)) = self.late.peek() {
            if self.in_hand.last().is_none_or(|next| late < next) {
                return self.late.pop().map(|Reverse(entry)| entry);
            }
        } else if self.in_hand.is_empty() {
            self.advance();
        }
        self.in_hand.pop()
    }

    #[inline(never)]
    fn advance(&mut self) {
        let shift = self.shift;
        let bucket_of = |Reverse(entry): &Reverse<E>| entry.cost() >> shift;
        let (near, far) = (self.next_occupied(), self.far.peek().map(bucket_of));
        let Some(bucket) = near.into_iter().chain(far).min() else {
            return;
        };
        self.cursor = bucket;
        if near == Some(bucket) {
            self.take_in_hand(bucket);
        }
        while self.far.peek().map(bucket_of) == Some(bucket) {
            self.in_hand
                .extend(self.far.pop().map(|Reverse(entry)| entry));
        }
        if self.sorted {
            self.in_hand.sort_unstable_by(|a, b| b.cmp(a));
        }
    }

    fn next_occupied(&self) -> Option<u64> {
        let mut bucket = self.cursor;
        while bucket < self.cursor + BUCKETS as u64 {
            let slot = bucket as usize % BUCKETS;
            let ahead = self.occupied[slot / 64] >> (slot % 64);
            if ahead != 0 {
                return Some(bucket + u64::from(ahead.trailing_zeros()));
            }
            bucket += 64 - bucket % 64;
        }
        None
    }

    fn take_in_hand(&mut self, bucket: u64) {
        let slot = bucket as usize % BUCKETS;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        let mut emptied =
            std::mem::replace(&mut self.in_hand, std::mem::take(&mut self.ring[slot]));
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
            let (mut heap, mut floor) = (BinaryHeap::new(), 0);
            for _ in 0..20_000 {
                if random.percent(52) {
                    let reach = 1 << random.below(24);
                    let entry = u128::from(floor + random.below(reach) as u64) << 64
                        | u128::from(random.bits());
                    queue.push(entry);
                    heap.push(Reverse(entry));
                } else {
                    let popped = queue.pop();
                    assert_eq!(popped, heap.pop().map(|Reverse(entry)| entry));
                    floor = popped.map_or(floor, |entry| entry.cost());
                }
            }
        }
    }
}
