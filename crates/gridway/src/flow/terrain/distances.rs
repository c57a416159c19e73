//! Breadth-first search across the flats of one tile, a whole level at a time.
//!
//! Two flat cells that touch have the same height, or one would have a lower neighbour. So flats
//! are told apart by their shapes alone, and the search needs only a set of bits. It keeps the
//! distances in bits too: one set for each binary digit of the number of a cell's level.

use super::bits::Bits;
use super::frame::Frame;
use std::ops::Range;

pub(super) const UNREACHED: u32 = u32::MAX;

/// A flat cell whose distance is known from another tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Seed {
    pub distance: u32,
    pub place: usize,
}

/// Where a search begins, and how much is wanted of it.
pub(super) struct Sources {
    /// The cells at a distance of 0.
    pub shore: Bits,
    pub seeds: Vec<Seed>,
    /// It may stop beyond this distance.
    pub farthest: u32,
    /// How many digits of the levels to keep. A level's last two are those of its distance.
    pub digits: usize,
}

pub(super) struct Distances {
    frame: Frame,
    /// The flat cells that the search has not reached.
    waiting: Bits,
    digits: Vec<Bits>,
    /// By level. Levels follow the distances, but skip most of a gap between seeds.
    of_levels: Vec<u32>,
}

impl Distances {
    #[inline(always)]
    pub fn new(frame: Frame, flats: &Bits, sources: Sources) -> Self {
        let mut distances = Self {
            frame,
            waiting: flats.clone(),
            digits: Vec::new(),
            of_levels: Vec::new(),
        };
        let mut seeds = sources.seeds;
        seeds.sort_unstable_by(|a, b| b.cmp(a));
        let mut front = sources.shore;
        let mut span = front.trimmed(0..front.words.len());
        let mut widened = Bits::empty(frame);
        let mut distance = 0;
        loop {
            if span.is_empty() {
                distance = seeds.last().map_or(UNREACHED, |seed| seed.distance);
            }
            if distance == UNREACHED || distance > sources.farthest {
                return distances;
            }
            while let Some(seed) = seeds.pop_if(|seed| seed.distance == distance) {
                if distances.waiting.contains(seed.place) {
                    front.insert(seed.place);
                    span = including(span, front.word_of(seed.place));
                }
            }
            if !span.is_empty() {
                distances.record(&front, span.clone(), distance, sources.digits);
                span = distances.advance(&mut front, span, &mut widened);
            }
            distance += 1;
        }
    }

    /// Gives the cells of `front` their distance.
    #[inline(always)]
    fn record(&mut self, front: &Bits, span: Range<usize>, distance: u32, most_digits: usize) {
        while self.of_levels.len() % 4 != distance as usize % 4 {
            self.of_levels.push(UNREACHED);
        }
        let level = self.of_levels.len();
        self.of_levels.push(distance);
        let front = &front.words[span.clone()];
        for (waiting, front) in self.waiting.words[span.clone()].iter_mut().zip(front) {
            *waiting &= !front;
        }
        let digits = most_digits.min((usize::BITS - level.leading_zeros()) as usize);
        if self.digits.len() < digits {
            self.digits.resize(digits, Bits::empty(self.frame));
        }
        for (index, digit) in self.digits.iter_mut().enumerate() {
            if level >> index & 1 == 1 {
                for (word, front) in digit.words[span.clone()].iter_mut().zip(front) {
                    *word |= front;
                }
            }
        }
    }

    /// Replaces `front`, which lies in `span`, by its waiting neighbours. Returns their span.
    #[inline(always)]
    fn advance(&self, front: &mut Bits, span: Range<usize>, widened: &mut Bits) -> Range<usize> {
        let reach = Bits::reach(self.frame);
        let wider = span.start - 1..span.end + 1;
        let len = wider.len();
        let before = &front.words[wider.start - 1..][..len];
        let own = &front.words[wider.start..][..len];
        let after = &front.words[wider.start + 1..][..len];
        let sideways = &mut widened.words[wider.clone()][..len];
        for word in 0..len {
            let carried = before[word] >> 63 | after[word] << 63;
            sideways[word] = own[word] | own[word] << 1 | own[word] >> 1 | carried;
        }

        // A row is so many whole words and so many bits.
        let words = self.frame.stride / 64;
        let bits = self.frame.stride % 64;
        let next = span.start - reach..span.end + reach;
        let len = next.len();
        let shifted = |start: usize| &widened.words[start..][..len];
        let level = shifted(next.start);
        let above = [shifted(next.start - words), shifted(next.start - words - 1)];
        let below = [shifted(next.start + words), shifted(next.start + words + 1)];
        let waiting = &self.waiting.words[next.clone()][..len];
        let reached = &mut front.words[next.clone()][..len];
        for word in 0..len {
            let from_above = above[0][word] << bits | above[1][word] >> 1 >> (63 - bits);
            let from_below = below[0][word] >> bits | below[1][word] << 1 << (63 - bits);
            reached[word] = (level[word] | from_above | from_below) & waiting[word];
        }
        widened.words[wider].fill(0);
        front.trimmed(next)
    }

    /// The distance of a flat cell, if all the digits were kept.
    #[inline]
    pub fn get(&self, place: usize) -> u32 {
        if self.waiting.contains(place) {
            return UNREACHED;
        }
        let mut level = 0;
        for (index, digit) in self.digits.iter().enumerate() {
            level |= usize::from(digit.contains(place)) << index;
        }
        self.of_levels[level]
    }

    /// Adds to each cell's byte `unit` times its distance modulo 4, or nothing if it has none.
    #[inline(always)]
    pub fn add_remainders(&self, bytes: &mut [u8], unit: u8) {
        for (digit, value) in self.digits.iter().zip([unit, 2 * unit]) {
            digit.add_to(bytes, value);
        }
    }
}

fn including(span: Range<usize>, word: usize) -> Range<usize> {
    if span.is_empty() {
        word..word + 1
    } else {
        span.start.min(word)..span.end.max(word + 1)
    }
}
