//! Accumulation against the textbook queue, and on one path through every cell: `cargo bench --bench flow`.

mod common;

use common::timed;
use gridway::{Control, Encoding, Flow, Raster, Values};

const SIDES: [(isize, isize); 8] = [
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
    let next = |cell: usize| {
        let (down, right) = SIDES[codes[cell].trailing_zeros() as usize];
        let (row, col) = (
            (cell / side).wrapping_add_signed(down),
            (cell % side).wrapping_add_signed(right),
        );
        (row < side && col < side).then(|| row * side + col)
    };
    let (mut inflows, mut counts) = (vec![0u8; codes.len()], vec![1; codes.len()]);
    (0..codes.len())
        .filter_map(next)
        .for_each(|target| inflows[target] += 1);
    let mut ready: std::collections::VecDeque<_> = (0..codes.len())
        .filter(|&cell| inflows[cell] == 0)
        .collect();
    while let Some(cell) = ready.pop_front() {
        if let Some(target) = next(cell) {
            (counts[target], inflows[target]) =
                (counts[target] + counts[cell], inflows[target] - 1);
            ready.extend((inflows[target] == 0).then_some(target));
        }
    }
    counts
}

fn slope(_: usize, _: usize, _: usize, chance: u8) -> u8 {
    [1, 2, 4, 8][usize::from(chance % 4)]
}

fn snake(row: usize, col: usize, side: usize, _: u8) -> u8 {
    match row % 2 {
        0 if col + 1 < side => 1,
        1 if col > 0 => 16,
        _ => 4,
    }
}

/// From the centre outward.
fn spiral(row: usize, col: usize, side: usize, _: u8) -> u8 {
    let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
    match (row == ring, col == ring, row == side - 1 - ring) {
        (true, ..) => 16,
        (_, true, false) => 4,
        (.., true) if col < side - 1 - ring => 1,
        _ => 64,
    }
}

fn main() {
    type Pattern = fn(usize, usize, usize, u8) -> u8;
    let patterns: [(&str, Pattern); 3] = [
        ("Random slope", slope),
        ("Snake", snake),
        ("Spiral", spiral),
    ];
    println!(
        "| Raster | Cells | Largest basin | Textbook | gridway, 1 thread | gridway, 2 threads |\n|---|---|---|---|---|---|"
    );
    for ((name, pattern), side) in patterns
        .into_iter()
        .flat_map(|pattern| [(pattern, 2000), (pattern, 6325)])
    {
        let mut random = fastrand::Rng::with_seed(1);
        let codes: Vec<u8> = (0..side * side)
            .map(|cell| pattern(cell / side, cell % side, side, random.u8(..)))
            .collect();
        let (expected, peer) = timed(2, || textbook(&codes, side));
        let (largest, expected) = (
            expected.iter().copied().max().unwrap(),
            Values::from(expected),
        );
        let [one, two] = [1, 2].map(|threads| {
            let solve = || {
                Flow::new(Raster::new(side, side, codes.clone())?, Encoding::Esri)?.accumulation()
            };
            let (counts, seconds) =
                timed(3, || Control::new().threads(threads).run(solve).unwrap());
            assert!(*counts.values() == expected);
            seconds
        });
        let [peer, one, two] =
            [peer, one, two].map(|seconds| format!("{:.1} ns", seconds * 1e9 / codes.len() as f64));
        println!(
            "| {name} | {} million | {largest} | {peer} | {one} | {two} |",
            codes.len() / 1_000_000
        );
    }
}
