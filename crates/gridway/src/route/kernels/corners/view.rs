//! The walls as bits, seen along one heading, with the places where a turn can pay.
//!
//! A turn into a side lane pays only if that lane runs further than the one just behind it: call
//! such a place a gate. It is one where the lane's first cell is open, and either the cell behind
//! that is a wall, or there is a gate one line further out. That is a recurrence from line to line,
//! and takes 64 lanes in one step.

use crate::grid::{Grid, kind};
use crate::support::pack_flags;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Right,
    Left,
}

/// A cell as a traveller sees it: `along` grows ahead, and `line` grows to the right.
/// Both count from the border of walls that each view adds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub line: usize,
    pub along: usize,
}

/// The grid, turned so that one heading runs toward higher bits.
pub(super) struct View {
    lines: usize,
    length: usize,
    words_per_line: usize,
    walls: Vec<u64>,
    /// By side.
    gates: [Vec<u64>; 2],
}

impl View {
    /// The memory of a view of so many lines and cells along them: the walls and two sets of gates.
    pub fn bytes(lines: usize, length: usize) -> f64 {
        (lines + 2) as f64 * ((length + 2) / 64 + 1) as f64 * 3.0 * 8.0
    }

    fn all_walls(lines: usize, length: usize) -> Self {
        let words_per_line = length / 64 + 1;
        let words = lines * words_per_line;
        let gates = [vec![0; words], vec![0; words]];
        Self {
            lines,
            length,
            words_per_line,
            walls: vec![u64::MAX; words],
            gates,
        }
    }

    pub fn facing_east(grid: &Grid) -> Self {
        let shape = grid.shape();
        let mut view = Self::all_walls(shape.rows + 2, shape.cols + 2);
        let mut padded = vec![kind::WALL; view.words_per_line * 64];
        let lines = view.walls.chunks_mut(view.words_per_line).skip(1);
        for (row, line) in grid.kinds.chunks(shape.cols).zip(lines) {
            padded[1..=shape.cols].copy_from_slice(row);
            for (word, kinds) in line.iter_mut().zip(padded.as_chunks::<64>().0) {
                *word = wall_bits(kinds);
            }
        }
        view.find_gates();
        view
    }

    /// The view after a right turn, made by transposing blocks of 64×64 bits.
    pub fn turned_right(&self) -> Self {
        let mut view = Self::all_walls(self.length, self.lines);
        for band in 0..view.words_per_line {
            for word in 0..self.words_per_line {
                let mut block = [u64::MAX; 64];
                for (bits, line) in block.iter_mut().zip(band * 64..self.lines) {
                    *bits = self.walls[line * self.words_per_line + word];
                }
                transpose(&mut block);
                for (along, bits) in (word * 64..self.length).zip(block) {
                    let line = self.length - 1 - along;
                    view.walls[line * view.words_per_line + band] = bits;
                }
            }
        }
        view.find_gates();
        view
    }

    fn find_gates(&mut self) {
        for done in 1..self.lines {
            for word in 0..self.words_per_line {
                self.update_gates(Side::Right, self.lines - 1 - done, word);
                self.update_gates(Side::Left, done, word);
            }
        }
    }

    /// Works out one word of gates from the line beside it, and says whether it changed.
    #[inline]
    fn update_gates(&mut self, side: Side, line: usize, word: usize) -> bool {
        let beside = side.of(line) * self.words_per_line + word;
        let carried = if word > 0 {
            self.walls[beside - 1] >> 63
        } else {
            1
        };
        let has_wall_behind = self.walls[beside] << 1 | carried;
        let gates = &mut self.gates[side as usize];
        let updated = !self.walls[beside] & (has_wall_behind | gates[beside]);
        let before = std::mem::replace(&mut gates[line * self.words_per_line + word], updated);
        before != updated
    }

    /// Changes one cell. Its effect on the gates runs out from its line until a word stays the
    /// same.
    pub fn set(&mut self, spot: Spot, is_wall: bool) {
        let bits = &mut self.walls[spot.line * self.words_per_line + spot.along / 64];
        let bit = 1 << (spot.along % 64);
        *bits = if is_wall { *bits | bit } else { *bits & !bit };
        for word in [spot.along / 64, (spot.along + 1) / 64] {
            for line in (0..spot.line).rev() {
                if !self.update_gates(Side::Right, line, word) {
                    break;
                }
            }
            for line in spot.line + 1..self.lines {
                if !self.update_gates(Side::Left, line, word) {
                    break;
                }
            }
        }
    }

    /// Where the first wall at or after a spot is. The border makes sure that there is one.
    #[inline]
    pub fn next_wall(&self, spot: Spot) -> usize {
        let line_start = spot.line * self.words_per_line;
        let mut word = spot.along / 64;
        let mut bits = self.walls[line_start + word] & (u64::MAX << (spot.along % 64));
        while bits == 0 {
            word += 1;
            bits = self.walls[line_start + word];
        }
        word * 64 + bits.trailing_zeros() as usize
    }

    /// Calls `visit` with each gate on one side, from a spot up to the wall at `end`.
    #[inline]
    pub fn for_each_gate(&self, side: Side, from: Spot, end: usize, mut visit: impl FnMut(usize)) {
        let line_start = from.line * self.words_per_line;
        let mut wanted = u64::MAX << (from.along % 64);
        for word in from.along / 64..=end / 64 {
            if word == end / 64 {
                wanted &= !(u64::MAX << (end % 64));
            }
            let mut bits = self.gates[side as usize][line_start + word] & wanted;
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
            wanted = u64::MAX;
        }
    }

    /// The first place after a spot, and before `end`, where a wall begins on either side.
    #[inline]
    pub fn next_corner(&self, from: Spot, end: usize) -> Option<usize> {
        let left = (from.line - 1) * self.words_per_line;
        let right = (from.line + 1) * self.words_per_line;
        let mut wanted = u64::MAX << (from.along % 64) << 1;
        for word in from.along / 64..=end / 64 {
            let mut bits = 0;
            for beside in [left + word, right + word] {
                let carried = if word > 0 {
                    self.walls[beside - 1] >> 63
                } else {
                    1
                };
                bits |= self.walls[beside] & !(self.walls[beside] << 1 | carried);
            }
            if bits & wanted != 0 {
                let along = word * 64 + (bits & wanted).trailing_zeros() as usize;
                return (along < end).then_some(along);
            }
            wanted = u64::MAX;
        }
        None
    }

    /// The same cell, as seen after a turn.
    #[inline]
    pub fn after_turn(&self, side: Side, spot: Spot) -> Spot {
        match side {
            Side::Right => Spot {
                line: self.length - 1 - spot.along,
                along: spot.line,
            },
            Side::Left => Spot {
                line: spot.along,
                along: self.lines - 1 - spot.line,
            },
        }
    }
}

impl Side {
    /// The line on this side of `line`.
    #[inline]
    pub fn of(self, line: usize) -> usize {
        match self {
            Self::Right => line + 1,
            Self::Left => line - 1,
        }
    }
}

/// A bit for each of 64 cells that is a wall. Of the kinds, only a wall's is odd.
fn wall_bits(kinds: &[u8; 64]) -> u64 {
    let mut bytes = [0; 8];
    for (byte, eight) in bytes.iter_mut().zip(kinds.as_chunks::<8>().0) {
        let low_bits = u64::from_le_bytes(*eight) & 0x0101_0101_0101_0101;
        *byte = pack_flags(low_bits.to_le_bytes());
    }
    u64::from_le_bytes(bytes)
}

/// Mirrors 64×64 bits in the diagonal, by swapping ever smaller blocks.
fn transpose(block: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << size;
        for rows in block.chunks_exact_mut(2 * size) {
            let (upper, lower) = rows.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> size ^ *lower) & mask;
                *upper ^= differences << size;
                *lower ^= differences;
            }
        }
    }
}
