//! The walls as bits, once for each heading, with the places where a turn can pay marked beside them.
//!
//! A turn into a side lane pays only if that lane runs further than the one just behind it. That holds where the
//! lane's first cell is open and either the cell behind that is a wall, or the same holds one line further out:
//! a recurrence from line to line that takes 64 lanes in one step.

use crate::grid::{Grid, kind};
use crate::space::{Heading, Pos};

pub(super) const RIGHT: usize = 0;
pub(super) const LEFT: usize = 1;

/// A cell as a traveller sees it: `along` grows ahead, and `line` grows to the right.
/// Both count from the border of walls that each view adds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub line: usize,
    pub along: usize,
}

/// The grid, turned so that one heading runs toward higher bits.
#[derive(Debug, PartialEq)]
pub(super) struct View {
    lines: usize,
    length: usize,
    words: usize,
    walls: Vec<u64>,
    /// By side, the spots where a turn can pay.
    gates: [Vec<u64>; 2],
}

impl View {
    fn all_walls(lines: usize, length: usize) -> Self {
        let words = length / 64 + 1;
        Self {
            lines,
            length,
            words,
            walls: vec![u64::MAX; lines * words],
            gates: Default::default(),
        }
    }

    fn facing_east(grid: &Grid) -> Self {
        let shape = grid.shape();
        let mut view = Self::all_walls(shape.rows + 2, shape.cols + 2);
        let mut padded = vec![kind::WALL; view.words * 64];
        for (row, line) in grid
            .kinds
            .chunks(shape.cols)
            .zip(view.walls.chunks_mut(view.words).skip(1))
        {
            padded[1..=shape.cols].copy_from_slice(row);
            for (word, cells) in line.iter_mut().zip(padded.as_chunks::<64>().0) {
                // The product gathers the low bit of each of eight bytes.
                let pack = |eight: &[u8; 8]| {
                    ((u64::from_le_bytes(*eight) & 0x0101_0101_0101_0101)
                        .wrapping_mul(0x0102_0408_1020_4080)
                        >> 56) as u8
                };
                *word = u64::from_le_bytes(std::array::from_fn(|byte| {
                    pack(&cells.as_chunks::<8>().0[byte])
                }));
            }
        }
        view
    }

    fn turned_right(&self) -> Self {
        let mut view = Self::all_walls(self.length, self.lines);
        for (band, word) in
            (0..view.words).flat_map(|band| (0..self.words).map(move |word| (band, word)))
        {
            let source = |bit: usize| {
                self.walls
                    .get((band * 64 + bit) * self.words + word)
                    .copied()
                    .unwrap_or(u64::MAX)
            };
            let block = transpose(std::array::from_fn(source));
            for (along, bits) in (word * 64..self.length).zip(block) {
                view.walls[(self.length - 1 - along) * view.words + band] = bits;
            }
        }
        view
    }

    fn with_gates(mut self) -> Self {
        self.gates = [vec![0; self.walls.len()], vec![0; self.walls.len()]];
        for step in 1..self.lines {
            for word in 0..self.words {
                self.update_gate(RIGHT, self.lines - 1 - step, word);
                self.update_gate(LEFT, step, word);
            }
        }
        self
    }

    /// Works out one word of gates from the line beside it, and says whether it changed.
    #[inline]
    fn update_gate(&mut self, side: usize, line: usize, word: usize) -> bool {
        let beside = if side == RIGHT { line + 1 } else { line - 1 } * self.words + word;
        let behind = self.walls[beside] << 1
            | if word > 0 {
                self.walls[beside - 1] >> 63
            } else {
                1
            };
        let gates = !self.walls[beside] & (behind | self.gates[side][beside]);
        std::mem::replace(&mut self.gates[side][line * self.words + word], gates) != gates
    }

    fn set(&mut self, Spot { line, along }: Spot, wall: bool) {
        let bits = &mut self.walls[line * self.words + along / 64];
        *bits = *bits & !(1 << (along % 64)) | u64::from(wall) << (along % 64);
        for word in [along / 64, (along + 1) / 64] {
            (0..line)
                .rev()
                .all(|line| self.update_gate(RIGHT, line, word));
            (line + 1..self.lines).all(|line| self.update_gate(LEFT, line, word));
        }
    }

    /// Where the first wall at or after a spot is.
    #[inline]
    pub fn next_wall(&self, Spot { line, along }: Spot) -> usize {
        let mut word = along / 64;
        let mut bits = self.walls[line * self.words + word] & (u64::MAX << (along % 64));
        while bits == 0 {
            word += 1;
            bits = self.walls[line * self.words + word];
        }
        word * 64 + bits.trailing_zeros() as usize
    }

    /// Calls `visit` with each gate on one side, from a spot up to the wall at `end`.
    #[inline]
    pub fn for_each_gate(&self, side: usize, from: Spot, end: usize, mut visit: impl FnMut(usize)) {
        let mut wanted = u64::MAX << (from.along % 64);
        for word in from.along / 64..=end / 64 {
            if word == end / 64 {
                wanted &= !(u64::MAX << (end % 64));
            }
            let mut bits = self.gates[side][from.line * self.words + word] & wanted;
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
            wanted = u64::MAX;
        }
    }

    /// The same cell, as seen after a turn.
    #[inline]
    pub fn after_turn(&self, side: usize, Spot { line, along }: Spot) -> Spot {
        match side {
            RIGHT => Spot {
                line: self.length - 1 - along,
                along: line,
            },
            _ => Spot {
                line: along,
                along: self.lines - 1 - line,
            },
        }
    }
}

/// Mirrors 64×64 bits in the diagonal, by swapping ever smaller blocks.
fn transpose(mut block: [u64; 64]) -> [u64; 64] {
    let mut mask = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << size;
        for pair in block.chunks_exact_mut(2 * size) {
            let (low, high) = pair.split_at_mut(size);
            for (low, high) in low.iter_mut().zip(high) {
                let swapped = (*low >> size ^ *high) & mask;
                (*low, *high) = (*low ^ swapped << size, *high ^ swapped);
            }
        }
    }
    block
}

/// The four views, for east, south, west and north.
#[derive(Debug, PartialEq)]
pub(super) struct Lanes(pub [View; 4]);

impl Lanes {
    pub fn new(grid: &Grid) -> Self {
        let east = View::facing_east(grid);
        let south = east.turned_right();
        let west = south.turned_right();
        let north = west.turned_right();
        Self([east, south, west, north].map(View::with_gates))
    }

    pub fn heading(view: usize) -> Heading {
        Heading::E.turned(2 * view)
    }

    #[inline]
    pub fn view_after_turn(view: usize, side: usize) -> usize {
        (view + 1 + 2 * side) % 4
    }

    pub fn spot(&self, view: usize, pos: Pos) -> Spot {
        let east = Spot {
            line: pos.row + 1,
            along: pos.col + 1,
        };
        self.0[..view]
            .iter()
            .fold(east, |spot, view| view.after_turn(RIGHT, spot))
    }

    pub fn pos(&self, view: usize, spot: Spot) -> Pos {
        let east = self.0[view..]
            .iter()
            .fold(spot, |spot, view| view.after_turn(RIGHT, spot));
        Pos::new(east.line - 1, east.along - 1)
    }

    pub fn set(&mut self, pos: Pos, wall: bool) {
        for view in 0..4 {
            let spot = self.spot(view, pos);
            self.0[view].set(spot, wall);
        }
    }
}
