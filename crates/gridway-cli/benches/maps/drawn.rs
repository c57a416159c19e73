//! The maps that the benchmark draws when none is named.

use fastrand::Rng;
use std::path::{Path, PathBuf};

const SIDE: usize = 512;
const ROOM: usize = 32;
/// Along a side, with one to spare.
const ROOMS: usize = SIDE / ROOM + 1;

/// Writes a map of rooms, one of blocks and one of noise into `folder`.
pub fn draw_all(folder: &Path) -> Vec<PathBuf> {
    let random = &mut Rng::with_seed(2);
    let rooms: Vec<_> = (0..ROOMS * ROOMS).map(|_| Room::new(random)).collect();
    let blocks: Vec<_> = (0..260).map(|_| Block::new(random)).collect();
    vec![
        draw(folder.join("rooms.txt"), random, |row, col, _| {
            rooms[row / ROOM * ROOMS + col / ROOM].is_wall(row % ROOM, col % ROOM)
        }),
        draw(folder.join("blocks.txt"), random, |row, col, _| {
            blocks.iter().any(|block| block.covers(row, col))
        }),
        draw(folder.join("noise.txt"), random, |_, _, chance| chance < 10),
    ]
}

/// `is_wall` is given a row, a column, and a random number below 100.
fn draw(path: PathBuf, random: &mut Rng, is_wall: impl Fn(usize, usize, u8) -> bool) -> PathBuf {
    let mut text = String::new();
    for row in 0..SIDE {
        for col in 0..SIDE {
            let chance = random.u8(..100);
            text.push(if is_wall(row, col, chance) { '#' } else { '.' });
        }
        text.push('\n');
    }
    std::fs::write(&path, text).unwrap();
    path
}

/// A room has walls along its top and its left, each with one door.
struct Room {
    top_door: usize,
    left_door: usize,
}

impl Room {
    fn new(random: &mut Rng) -> Self {
        Self {
            top_door: random.usize(1..ROOM),
            left_door: random.usize(1..ROOM),
        }
    }

    fn is_wall(&self, row: usize, col: usize) -> bool {
        (row == 0 && col != self.top_door) || (col == 0 && row != self.left_door)
    }
}

struct Block {
    top: usize,
    left: usize,
    height: usize,
    width: usize,
}

impl Block {
    fn new(random: &mut Rng) -> Self {
        Self {
            top: random.usize(..SIDE),
            left: random.usize(..SIDE),
            height: random.usize(..40),
            width: random.usize(..40),
        }
    }

    fn covers(&self, row: usize, col: usize) -> bool {
        (self.top..self.top + self.height).contains(&row)
            && (self.left..self.left + self.width).contains(&col)
    }
}
