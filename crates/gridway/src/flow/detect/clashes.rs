//! Counting the neighbours whose arrows steepest descent could not have made.
//!
//! **Idea.** If two diagonal arrows of a 2×2 block cross, the higher of their targets is beside a
//! cell that had a steeper way down. If two arrows meet head on, they are a loop. Both show in two
//! rows of codes, with nothing solved, and a sample of a large raster's rows has plenty.
//!
//! **Invariant.** Only pairs within one block of [`BLOCK_SIDE`] cells are counted.
//!
//! **Why tiles cannot change the counts.** Every plan cuts between such blocks, and the sample
//! depends on the raster's size alone.

use crate::error::Result;
use crate::flow::decoder::Decoder;
use crate::space::Heading::{self, E, N, NE, NW, S, SE, SW, W};
use crate::tiles::{BLOCK_SIDE, Part, Pass, Plan, Reader, Source};

/// A raster of more cells than this is sampled.
const SAMPLE_CELLS: usize = 1 << 20;

/// What was seen under one reading.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clashes {
    /// The pairs of diagonal arrows that cross.
    pub crossings: u64,
    /// The pairs that point at each other. There are at least so many loops.
    pub head_on: u64,
    /// The arrows to the north-east or south-west.
    rising: u64,
    /// The arrows to the north-west or south-east.
    falling: u64,
}

impl Clashes {
    pub fn total(self) -> u64 {
        self.crossings + self.head_on
    }

    /// Whether arrows lie along both diagonals. If not, a lack of crossings proves nothing.
    pub fn could_cross(self) -> bool {
        self.rising > 0 && self.falling > 0
    }

    fn merge(&mut self, other: Self) {
        self.crossings += other.crossings;
        self.head_on += other.head_on;
        self.rising += other.rising;
        self.falling += other.falling;
    }

    /// Counts the pairs within a row, and between it and the one below, which may be empty.
    fn add_row(&mut self, row: &[u8], below: &[u8]) {
        let to_right = &row[1..];
        self.crossings += pairs(row, SE, to_right, SW) + pairs(row, NE, to_right, NW);
        self.crossings += pairs(row, SE, below, NE) + pairs(row, SW, below, NW);

        let below_right = below.get(1..).unwrap_or_default();
        self.head_on += pairs(row, E, to_right, W) + pairs(row, S, below, N);
        self.head_on += pairs(row, SE, below_right, NW) + pairs(to_right, SW, below, NE);

        self.rising += count(row, NE) + count(row, SW);
        self.falling += count(row, NW) + count(row, SE);
    }
}

/// The places at which `first` has one heading and `second` another.
fn pairs(first: &[u8], of_first: Heading, second: &[u8], of_second: Heading) -> u64 {
    let both = first.iter().zip(second);
    // `&`, as its short-circuit form would branch.
    let found = both.map(|(&a, &b)| u16::from((a == of_first as u8) & (b == of_second as u8)));
    found.sum::<u16>().into()
}

fn count(arrows: &[u8], heading: Heading) -> u64 {
    memchr::memchr_iter(heading as u8, arrows).count() as u64
}

/// The clashes under each decoder. It takes one pass.
pub(super) fn count_clashes(
    source: &dyn Source,
    plan: &Plan,
    decoders: &[Decoder],
) -> Result<Vec<Clashes>> {
    let cells = source.header().shape.cells();
    let row_step = cells.div_ceil(SAMPLE_CELLS).min(BLOCK_SIDE / 4);
    let mut totals = vec![Clashes::default(); decoders.len()];
    let in_part = |part: &Part| -> Result<Vec<Clashes>> {
        let under = |decoder| clashes_in(part, decoder, row_step);
        Ok(decoders.iter().map(under).collect())
    };
    Pass::new("comparing arrows", plan, Reader::new(source, plan)).run(in_part, |found| {
        for (total, more) in totals.iter_mut().zip(found) {
            total.merge(more);
        }
        Ok(())
    })?;
    Ok(totals)
}

fn clashes_in(part: &Part, decoder: &Decoder, row_step: usize) -> Clashes {
    let rows = part.window.rows();
    let cols = part.window.shape.cols;
    let mut clashes = Clashes::default();
    let mut arrows = vec![0; 2 * cols];
    for row in rows.clone().filter(|row| row % row_step == 0) {
        let has_below = row + 1 < rows.end && (row + 1) % BLOCK_SIDE != 0;
        let wanted = &mut arrows[..if has_below { 2 * cols } else { cols }];
        decoder.decode(&part.raster, (row - rows.start) * cols, wanted);
        let (upper, lower) = wanted.split_at(cols);
        let mut lower = lower.chunks(BLOCK_SIDE);
        for piece in upper.chunks(BLOCK_SIDE) {
            clashes.add_row(piece, lower.next().unwrap_or_default());
        }
    }
    clashes
}
