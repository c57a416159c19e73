//! Counting against the textbook loops, on one thread: `cargo bench --bench count`.

mod common;

use common::{Timed, print_head, timed};
use gridway::{BigUint, Control, Grid, Legend, Query, Raster, Routes, Rules};
use std::fmt::Debug;

const MODULUS: u32 = 20_170_805;

const OPEN: u8 = 0;
const WALL: u8 = 1;
const NO_TURN: u8 = 2;

/// 8% walls and 22% no-turn cells, open near both corners so that there are routes.
fn city(side: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut kinds = Vec::new();
    for row in 0..side {
        for col in 0..side {
            let is_near_a_corner = !(8..2 * side - 8).contains(&(row + col));
            kinds.push(match random.u8(..100) {
                _ if is_near_a_corner => OPEN,
                0..8 => WALL,
                8..30 => NO_TURN,
                _ => OPEN,
            });
        }
    }
    kinds
}

fn grid_of(kinds: &[u8], side: usize) -> Grid {
    let raster = Raster::new(side, side, kinds.to_vec()).unwrap();
    Legend::new().take(raster).unwrap()
}

fn routes(grid: &Grid) -> Routes {
    Routes::new(grid, &Rules::new(), &Query::new()).unwrap()
}

/// Two full tables, of the routes that leave each cell rightward and downward, and `%` for each
/// cell.
fn textbook_modular(kinds: &[u8], side: usize) -> u32 {
    let mut right = vec![vec![0u32; side + 1]; side + 1];
    let mut down = vec![vec![0u32; side + 1]; side + 1];
    right[1][0] = 1;
    for row in 1..=side {
        for col in 1..=side {
            let from_left = right[row][col - 1];
            let from_above = down[row - 1][col];
            (right[row][col], down[row][col]) = match kinds[(row - 1) * side + col - 1] {
                OPEN => {
                    let sum = (from_left + from_above) % MODULUS;
                    (sum, sum)
                }
                WALL => (0, 0),
                _ => (from_left, from_above),
            };
        }
    }
    right[side][side]
}

/// One row of big integers, added in place.
fn textbook_exact(kinds: &[u8], side: usize) -> BigUint {
    let mut down = vec![BigUint::ZERO; side];
    down[0] = BigUint::from(1u8);
    for row in kinds.chunks(side) {
        let mut right = BigUint::ZERO;
        for (&kind, down) in row.iter().zip(&mut down) {
            match kind {
                OPEN => {
                    right += &*down;
                    down.clone_from(&right);
                }
                // Unlike an assignment, this keeps their memory.
                WALL => {
                    right.clone_from(&BigUint::ZERO);
                    down.clone_from(&BigUint::ZERO);
                }
                _ => {}
            }
        }
    }
    down.swap_remove(side - 1)
}

fn print_row<T: PartialEq + Default + Debug>(work: &str, peer: Timed<T>, ours: Timed<T>) {
    assert_eq!(ours.answer, peer.answer);
    assert_ne!(ours.answer, T::default(), "a count of 0 is too easy");
    println!(
        "| {work} | {:.1} ms | {:.1} ms | {:.1}× |",
        peer.seconds * 1e3,
        ours.seconds * 1e3,
        peer.seconds / ours.seconds
    );
}

fn race_modular(side: usize) {
    let kinds = city(side);
    let grid = grid_of(&kinds, side);
    let ours = timed(9, || routes(&grid).count_mod(MODULUS.into()).unwrap());
    let peer = timed(5, || u64::from(textbook_modular(&kinds, side)));
    print_row(&format!("Modulo {MODULUS}, {side}×{side}"), peer, ours);
}

fn race_exact(side: usize) {
    let kinds = city(side);
    let grid = grid_of(&kinds, side);
    let peer = timed(5, || textbook_exact(&kinds, side));
    let ours = timed(5, || routes(&grid).count().unwrap());
    print_row(&format!("Exact, {side}×{side}"), peer, ours);
}

fn main() {
    print_head(&["Work", "Textbook", "gridway", "Ratio"]);
    Control::new().threads(1).run(|| {
        race_modular(4096);
        race_exact(2000);
    });
}
