//! A set of the places in a frame, a bit for each, so that a search takes 64 cells at a time.

use super::frame::Frame;
use crate::support::{pack_flags, unpack_flags};
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Bits {
    pub words: Vec<u64>,
    /// The empty words at each end, so that a step from any place stays within.
    margin: usize,
}

impl Bits {
    pub fn empty(frame: Frame) -> Self {
        let margin = 2 * Self::reach(frame) + 1;
        Self {
            words: vec![0; frame.len().div_ceil(64) + 2 * margin],
            margin,
        }
    }

    /// The most words between a place and its neighbour.
    pub fn reach(frame: Frame) -> usize {
        frame.stride / 64 + 2
    }

    /// The places whose byte passes `test`.
    #[inline(always)]
    pub fn of(frame: Frame, bytes: &[u8], test: impl Fn(u8) -> bool) -> Self {
        let mut bits = Self::empty(frame);
        let mut marks: Vec<u8> = bytes.iter().map(|&byte| test(byte).into()).collect();
        marks.resize(bytes.len().next_multiple_of(64), 0);
        for (word, marks) in bits.words[bits.margin..]
            .iter_mut()
            .zip(marks.as_chunks::<64>().0)
        {
            for (index, &eight) in marks.as_chunks::<8>().0.iter().enumerate() {
                *word |= u64::from(pack_flags(eight)) << (8 * index);
            }
        }
        bits
    }

    /// Adds `value` to the byte of each place in the set. The bytes must be a multiple of eight.
    #[inline(always)]
    pub fn add_to(&self, bytes: &mut [u8], value: u8) {
        let sets_of_eight = self.words[self.margin..]
            .iter()
            .flat_map(|word| word.to_le_bytes());
        for (bytes, eight) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(sets_of_eight) {
            let added = u64::from_le_bytes(unpack_flags(eight)) * u64::from(value);
            *bytes = (u64::from_le_bytes(*bytes) + added).to_le_bytes();
        }
    }

    #[inline]
    pub fn word_of(&self, place: usize) -> usize {
        self.margin + place / 64
    }

    #[inline]
    pub fn contains(&self, place: usize) -> bool {
        self.words[self.word_of(place)] >> (place % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, place: usize) {
        let word = self.word_of(place);
        self.words[word] |= 1 << (place % 64);
    }

    /// `span` without the empty words at its ends.
    #[inline(always)]
    pub fn trimmed(&self, span: Range<usize>) -> Range<usize> {
        let words = &self.words[span.clone()];
        let first = words.iter().position(|&word| word != 0);
        let last = words.iter().rposition(|&word| word != 0);
        match first.zip(last) {
            Some((first, last)) => span.start + first..span.start + last + 1,
            None => 0..0,
        }
    }
}
