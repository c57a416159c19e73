//! Valid inputs from a seed.

use super::{Board, Problem};
use crate::error::{Error, Result, bail, quoted};
use crate::random::Random;
use crate::space::{Heading, Headings, Pos, Shape};

/// A kind of input. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Any input.
    Random,
    /// One that breaks the usual wrong methods, as far as its size allows.
    Tricky,
    /// One at the problem's limit, which breaks the slow methods.
    Largest,
}

impl std::str::FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = [Self::Random, Self::Tricky, Self::Largest]
            .into_iter()
            .find(|kind| kind.to_string() == text);
        known.map_or_else(
            || bail!("{} is not random, tricky or largest", quoted(text)),
            Ok,
        )
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["random", "tricky", "largest"][*self as usize])
    }
}

fn letter(heading: Heading) -> u8 {
    b"URDL"[heading as usize / 2]
}

impl Problem {
    /// An input within the problem's limits and guarantees. The same seed gives the same input on every machine.
    ///
    /// ```
    /// use gridway::judge::{Kind, Problem};
    ///
    /// let board = Problem::Racetrack.generate(Kind::Tricky, 7, None)?;
    /// assert!(Problem::Racetrack.answer(&board.raster())? >= 900);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn generate(self, kind: Kind, seed: u64, size: Option<Shape>) -> Result<Board> {
        let (least, most) = self.sides().into_inner();
        if let Some(size) = size.filter(|&size| !self.allows(size)) {
            let form = if self == Self::Racetrack {
                "square, and "
            } else {
                ""
            };
            bail!(
                "--size {size} is outside the problem's limits: a {self} input is {form}{least} to {most} cells a side"
            );
        }
        let random = &mut Random::new(seed);
        let (low, high) = match (kind, self) {
            (Kind::Largest, _) => (most, most),
            (Kind::Random, _) => (least, random.pick(&[5, 12, 25])),
            (Kind::Tricky, Self::Pedestrian) => (20, 30),
            (Kind::Tricky, _) => (7, 14),
        };
        let rows = random.between(low, high);
        let shape = size.unwrap_or(Shape {
            rows,
            cols: if self == Self::Racetrack {
                rows
            } else {
                random.between(low, high)
            },
        });
        let board = |cells| Board {
            problem: self,
            shape,
            cells,
        };
        Ok(match (kind, self) {
            (Kind::Random, Self::MazeEscape) => {
                board((0..shape.cells()).map(|_| random.pick(b"URDL")).collect())
            }
            (Kind::Tricky, Self::MazeEscape) => {
                best_of(20, None, |_| board(winding(shape, random)))
            }
            (Kind::Largest, Self::MazeEscape) => board(snake(shape, random)),
            (Kind::Random, _) => self.scattered(shape, random.between(5, 30), random),
            (Kind::Largest, _) => self.scattered(shape, random.between(1, 6), random),
            (Kind::Tricky, Self::Pedestrian) => {
                best_of(20, None, |_| self.scattered(shape, 4, random))
            }
            (Kind::Tricky, Self::Racetrack) => {
                let first = self.scattered(shape, 25, random);
                best_of(3000, Some(first), |best| {
                    let mut changed = best
                        .cloned()
                        .unwrap_or_else(|| board(vec![0; shape.cells()]));
                    for _ in 0..random.between(1, 4) {
                        changed.cells[random.below(shape.cells())] = random.percent(33).into();
                    }
                    changed.open_corners()
                })
            }
        })
    }

    /// Walls, and no-turn cells where the problem has them, at random; fewer each time that they leave no route.
    fn scattered(self, shape: Shape, percent: usize, random: &mut Random) -> Board {
        let mut cell = |percent| match random.percent(percent) {
            true => 1,
            false => 2 * u8::from(self == Self::Pedestrian && random.percent(2 * percent)),
        };
        let board = |percent| Board {
            problem: self,
            shape,
            cells: (0..shape.cells()).map(|_| cell(percent)).collect(),
        };
        let mut boards = (0..=percent).rev().map(board).map(Board::open_corners);
        let open = Board {
            problem: self,
            shape,
            cells: vec![0; shape.cells()],
        };
        boards
            .find(|board| board.valid_answer().is_some_and(|answer| answer > 0))
            .unwrap_or(open)
    }
}

/// Climbs toward a board that exposes every wrong method. `propose` is given the best so far.
fn best_of(
    tries: usize,
    first: Option<Board>,
    mut propose: impl FnMut(Option<&Board>) -> Board,
) -> Board {
    let missed = |board: &Board| {
        Some(
            board
                .exposed(board.valid_answer()?)
                .iter()
                .filter(|&&exposed| !exposed)
                .count(),
        )
    };
    let mut best = first.unwrap_or_else(|| propose(None));
    let mut fewest = missed(&best).unwrap_or(usize::MAX);
    for _ in 0..tries {
        if fewest == 0 {
            break;
        }
        let board = propose(Some(&best));
        if let Some(count) = missed(&board).filter(|&count| count <= fewest) {
            (best, fewest) = (board, count);
        }
    }
    best
}

/// Long walks that end by leaving, by closing a loop, or by joining an earlier walk.
fn winding(shape: Shape, random: &mut Random) -> Vec<u8> {
    let (mut cells, sides) = (
        vec![0; shape.cells()],
        Headings::FOUR.iter().collect::<Vec<_>>(),
    );
    let starts: Vec<_> = (0..shape.cells() / 8)
        .map(|_| random.below(shape.cells()))
        .collect();
    for start in starts.into_iter().chain(0..shape.cells()) {
        let mut walker = Some(shape.pos(start));
        while let Some(pos) = walker.filter(|&pos| cells[shape.index(pos)] == 0) {
            let is_fresh = |side: &Heading| {
                shape
                    .neighbour(pos, *side)
                    .is_some_and(|next| cells[shape.index(next)] == 0)
            };
            let fresh: Vec<_> = sides.iter().copied().filter(is_fresh).collect();
            let choices = if fresh.is_empty() || random.percent(8) {
                &sides
            } else {
                &fresh
            };
            let heading = random.pick(choices);
            cells[shape.index(pos)] = letter(heading);
            walker = shape.neighbour(pos, heading);
        }
    }
    cells
}

/// One path through every cell, by rows or by columns, that leaves the grid or ends in a loop.
fn snake(shape: Shape, random: &mut Random) -> Vec<u8> {
    let mut path: Vec<Pos> = shape.positions().collect();
    let by_columns = random.percent(50);
    path.sort_by_key(|pos| {
        let (line, along) = if by_columns {
            (pos.col, pos.row)
        } else {
            (pos.row, pos.col)
        };
        (
            line,
            if line % 2 == 0 {
                along
            } else {
                usize::MAX - along
            },
        )
    });
    let (last, outward) = (
        path[path.len() - 1],
        if by_columns { Heading::E } else { Heading::S },
    );
    let mut cells = vec![0; shape.cells()];
    for pair in path.windows(2) {
        cells[shape.index(pair[0])] =
            Heading::of_signs(pair[0].delta_to(pair[1])).map_or(b'U', letter);
    }
    cells[shape.index(last)] = letter(if random.percent(30) {
        outward.reversed()
    } else {
        outward
    });
    cells
}
