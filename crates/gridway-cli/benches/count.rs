//! Counting against the textbook loops, on one thread: `cargo bench --bench count`.

mod common;

use common::timed;
use gridway::{BigUint, Control, Grid, Legend, Query, Raster, Routes, Rules};

const MODULUS: u32 = 20_170_805;

/// 8% walls and 22% no-turn cells, open near both corners so that there are routes.
fn city(side: usize) -> (Vec<u8>, Grid) {
    let mut random = fastrand::Rng::with_seed(1);
    let kind = |index: usize| match random.u8(..100) {
        _ if !(8..2 * side - 8).contains(&(index / side + index % side)) => 0,
        0..8 => 1,
        8..30 => 2,
        _ => 0,
    };
    let kinds: Vec<u8> = (0..side * side).map(kind).collect();
    let grid = Legend::new()
        .take(Raster::new(side, side, kinds.clone()).unwrap())
        .unwrap();
    (kinds, grid)
}

/// Two full tables, of the routes that leave each cell rightward and downward, and `%` for each cell.
fn textbook(kinds: &[u8], side: usize) -> u32 {
    let (mut right, mut down) = (
        vec![vec![0u32; side + 1]; side + 1],
        vec![vec![0u32; side + 1]; side + 1],
    );
    right[1][0] = 1;
    for row in 1..=side {
        for col in 1..=side {
            let (from_left, from_above) = (right[row][col - 1], down[row - 1][col]);
            (right[row][col], down[row][col]) = match kinds[(row - 1) * side + col - 1] {
                0 => (
                    (from_left + from_above) % MODULUS,
                    (from_left + from_above) % MODULUS,
                ),
                1 => (0, 0),
                _ => (from_left, from_above),
            };
        }
    }
    right[side][side]
}

/// One row of big integers, added in place.
fn big_row(kinds: &[u8], side: usize) -> BigUint {
    let mut down = vec![BigUint::ZERO; side];
    down[0] = 1u8.into();
    for row in kinds.chunks(side) {
        let mut right = BigUint::ZERO;
        for (kind, down) in row.iter().zip(&mut down) {
            match kind {
                0 => {
                    right += &*down;
                    down.clone_from(&right);
                }
                1 => [&mut right, down]
                    .into_iter()
                    .for_each(|count| count.clone_from(&BigUint::ZERO)),
                _ => {}
            }
        }
    }
    down.swap_remove(side - 1)
}

fn report<T: PartialEq + Default + std::fmt::Debug>(
    work: &str,
    (theirs, peer): (T, f64),
    (ours, seconds): (T, f64),
) {
    assert_eq!(ours, theirs);
    assert_ne!(ours, T::default());
    println!(
        "| {work} | {:.1} ms | {:.1} ms | {:.1}× |",
        peer * 1e3,
        seconds * 1e3,
        peer / seconds
    );
}

fn main() {
    let routes = |grid: &Grid| Routes::new(grid, &Rules::new(), &Query::new()).unwrap();
    println!("| Work | Textbook | gridway | Ratio |\n|---|---|---|---|");
    Control::new().threads(1).run(|| {
        let (kinds, grid) = city(4096);
        let ours = timed(9, || routes(&grid).count_mod(MODULUS.into()).unwrap());
        report(
            "Modulo 20170805, 4096×4096",
            timed(5, || textbook(&kinds, 4096).into()),
            ours,
        );
        let (kinds, grid) = city(2000);
        report(
            "Exact, 2000×2000",
            timed(5, || big_row(&kinds, 2000)),
            timed(5, || routes(&grid).count().unwrap()),
        );
    });
}
