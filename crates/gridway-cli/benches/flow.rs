//! Accumulation against the textbook queue, and on one path through every cell:
//! `cargo bench --bench flow`.

mod common;

use common::{print_head, timed};
use gridway::{Control, Encoding, Flow, Raster, Values};
use std::collections::VecDeque;

// ESRI's codes.
const EAST: u8 = 1;
const SOUTH_EAST: u8 = 2;
const SOUTH: u8 = 4;
const SOUTH_WEST: u8 = 8;
const WEST: u8 = 16;
const NORTH: u8 = 64;

/// The rows down and columns right of each code, by its bit.
const MOVES: [(isize, isize); 8] = [
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
    (-1, 0),
    (-1, 1),
];

/// Counts each cell's inflows, then passes counts down from the cells that have none.
fn textbook(codes: &[u8], side: usize) -> Vec<u32> {
    let downstream = |cell: usize| {
        let (down, right) = MOVES[codes[cell].trailing_zeros() as usize];
        let row = (cell / side).wrapping_add_signed(down);
        let col = (cell % side).wrapping_add_signed(right);
        (row < side && col < side).then(|| row * side + col)
    };
    let mut inflows = vec![0u8; codes.len()];
    let mut counts = vec![1; codes.len()];
    for target in (0..codes.len()).filter_map(downstream) {
        inflows[target] += 1;
    }
    let mut ready: VecDeque<_> = (0..codes.len())
        .filter(|&cell| inflows[cell] == 0)
        .collect();
    while let Some(cell) = ready.pop_front() {
        if let Some(target) = downstream(cell) {
            counts[target] += counts[cell];
            inflows[target] -= 1;
            if inflows[target] == 0 {
                ready.push_back(target);
            }
        }
    }
    counts
}

fn accumulation(codes: &[u8], side: usize) -> gridway::Result<Raster> {
    let raster = Raster::new(side, side, codes.to_vec())?;
    Flow::new(raster, Encoding::Esri)?.accumulation()
}

/// The codes of a square, from the code at each row and column.
fn square(side: usize, mut code: impl FnMut(usize, usize) -> u8) -> Vec<u8> {
    let cells = 0..side * side;
    cells.map(|cell| code(cell / side, cell % side)).collect()
}

fn random_slope(side: usize) -> Vec<u8> {
    const DOWNHILL: [u8; 4] = [EAST, SOUTH_EAST, SOUTH, SOUTH_WEST];
    let mut random = fastrand::Rng::with_seed(1);
    square(side, |_, _| DOWNHILL[usize::from(random.u8(..) % 4)])
}

fn snake(side: usize) -> Vec<u8> {
    square(side, |row, col| match row % 2 {
        0 if col + 1 < side => EAST,
        1 if col > 0 => WEST,
        _ => SOUTH,
    })
}

/// From the centre outward.
fn spiral(side: usize) -> Vec<u8> {
    square(side, |row, col| {
        // The first and last rows and columns of the cell's ring.
        let first = row.min(col).min(side - 1 - row).min(side - 1 - col);
        let last = side - 1 - first;
        if row == first {
            WEST
        } else if col == first && row < last {
            SOUTH
        } else if row == last && col < last {
            EAST
        } else {
            NORTH
        }
    })
}

fn race(name: &str, pattern: fn(usize) -> Vec<u8>, side: usize) {
    let codes = pattern(side);
    let per_cell = |seconds: f64| format!("{:.1} ns", seconds * 1e9 / codes.len() as f64);
    let peer = timed(2, || textbook(&codes, side));
    let largest = peer.answer.iter().copied().max().unwrap();
    let expected = Values::from(peer.answer);
    let mut times = vec![per_cell(peer.seconds)];
    for threads in [1, 2] {
        let control = Control::new().threads(threads);
        let ours = timed(3, || control.run(|| accumulation(&codes, side)).unwrap());
        assert!(*ours.answer.values() == expected, "the answers differ");
        times.push(per_cell(ours.seconds));
    }
    let millions = codes.len() / 1_000_000;
    println!(
        "| {name} | {millions} million | {largest} | {} |",
        times.join(" | ")
    );
}

fn main() {
    const SIDES: [usize; 2] = [2000, 6325];
    print_head(&[
        "Raster",
        "Cells",
        "Largest basin",
        "Textbook",
        "gridway, 1 thread",
        "gridway, 2 threads",
    ]);
    for side in SIDES {
        race("Random slope", random_slope, side);
    }
    for side in SIDES {
        race("Snake", snake, side);
    }
    for side in SIDES {
        race("Spiral", spiral, side);
    }
}
