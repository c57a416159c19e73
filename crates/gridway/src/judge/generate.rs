//! Valid inputs from a seed.
//!
//! A seed must keep giving the same input, so the order of the random draws here must not change.

use super::board::Board;
use super::mistakes::undetected;
use super::problem::Problem;
use crate::control;
use crate::error::{Error, Result, bail, quoted};
use crate::grid::kind::{NO_TURN, OPEN, WALL};
use crate::random::Random;
use crate::space::{Heading, Pos, Shape};

/// A maze's moves, and the letter of each.
const MOVES: [Heading; 4] = [Heading::N, Heading::E, Heading::S, Heading::W];
const LETTERS: &[u8; 4] = b"URDL";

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
        match text {
            "random" => Ok(Self::Random),
            "tricky" => Ok(Self::Tricky),
            "largest" => Ok(Self::Largest),
            _ => bail!("{} is not random, tricky or largest", quoted(text)),
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Random => "random",
            Self::Tricky => "tricky",
            Self::Largest => "largest",
        })
    }
}

impl Problem {
    /// An input within the problem's limits and guarantees. The same seed gives the same input on
    /// every machine.
    ///
    /// ```
    /// use gridway::judge::{Kind, Problem};
    ///
    /// let board = Problem::Racetrack.generate(Kind::Tricky, 7, None)?;
    /// assert!(Problem::Racetrack.answer(&board.raster())? >= 900);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn generate(self, kind: Kind, seed: u64, size: Option<Shape>) -> Result<Board> {
        if let Some(size) = size {
            self.require_size(size)?;
        }
        let mut random = Random::new(seed);
        // Drawn even if a size is given, so that giving the same size gives the same input.
        let drawn_size = self.draw_size(kind, &mut random);
        let mut generator = Generator {
            problem: self,
            shape: size.unwrap_or(drawn_size),
            random,
        };
        Ok(generator.generate(kind))
    }

    fn require_size(self, size: Shape) -> Result<()> {
        if !self.allows(size) {
            let (least, most) = self.sides().into_inner();
            let square = if self.is_square() { "square, and " } else { "" };
            bail!(
                "{} is outside the problem's limits: \
                 a {self} input is {square}{least} to {most} cells a side",
                control::option_set("size", size)
            );
        }
        Ok(())
    }

    fn draw_size(self, kind: Kind, random: &mut Random) -> Shape {
        let (least, most) = self.sides().into_inner();
        let (low, high) = match kind {
            Kind::Random => (least, random.pick(&[5, 12, 25])),
            // Large enough for the count to pass the modulus.
            Kind::Tricky if self == Self::Pedestrian => (20, 30),
            Kind::Tricky => (7, 14),
            Kind::Largest => (most, most),
        };
        let rows = random.between(low, high);
        let cols = if self.is_square() {
            rows
        } else {
            random.between(low, high)
        };
        Shape { rows, cols }
    }
}

/// Draws boards of one size for one problem.
struct Generator {
    problem: Problem,
    shape: Shape,
    random: Random,
}

impl Generator {
    fn generate(&mut self, kind: Kind) -> Board {
        match (self.problem, kind) {
            (Problem::MazeEscape, Kind::Random) => self.random_maze(),
            (Problem::MazeEscape, Kind::Largest) => self.snake_maze(),
            (Problem::MazeEscape, Kind::Tricky) => {
                hill_climb(self.winding_maze(), 20, |_| self.winding_maze())
            }
            (_, Kind::Random) => {
                let percent = self.random.between(5, 30);
                self.scattered_walls(percent)
            }
            (_, Kind::Largest) => {
                let percent = self.random.between(1, 6);
                self.scattered_walls(percent)
            }
            (Problem::Pedestrian, Kind::Tricky) => {
                hill_climb(self.scattered_walls(4), 20, |_| self.scattered_walls(4))
            }
            // Few tracks break every method, so one is changed little by little.
            (Problem::Racetrack, Kind::Tricky) => {
                hill_climb(self.scattered_walls(25), 3000, |best| self.mutated(best))
            }
        }
    }

    fn board(&self, cells: Vec<u8>) -> Board {
        Board::new(self.problem, self.shape, cells)
    }

    /// Walls, and no-turn cells where the problem has them, at random; fewer each time that they
    /// leave no route.
    fn scattered_walls(&mut self, most_percent: usize) -> Board {
        for percent in (0..=most_percent).rev() {
            let cells = (0..self.shape.cells())
                .map(|_| self.random_cell(percent))
                .collect();
            let board = self.board(cells).with_open_corners();
            if board.valid_answer().is_some_and(|answer| answer > 0) {
                return board;
            }
        }
        self.board(vec![OPEN; self.shape.cells()])
    }

    fn random_cell(&mut self, wall_percent: usize) -> u8 {
        if self.random.percent(wall_percent) {
            WALL
        } else if self.problem == Problem::Pedestrian && self.random.percent(2 * wall_percent) {
            NO_TURN
        } else {
            OPEN
        }
    }

    /// A track with a few cells drawn again.
    fn mutated(&mut self, track: &Board) -> Board {
        let mut changed = track.clone();
        for _ in 0..self.random.between(1, 4) {
            let cell = if self.random.percent(33) { WALL } else { OPEN };
            let index = self.random.below(self.shape.cells());
            changed.cells[index] = cell;
        }
        changed.with_open_corners()
    }

    fn random_maze(&mut self) -> Board {
        let cells = (0..self.shape.cells())
            .map(|_| self.random.pick(LETTERS))
            .collect();
        self.board(cells)
    }

    /// Long walks that end by leaving, by closing a loop, or by joining an earlier walk.
    fn winding_maze(&mut self) -> Board {
        const UNSET: u8 = 0;
        let shape = self.shape;
        // Walks start at random, and then from every cell that those have missed.
        let mut starts = Vec::new();
        for _ in 0..shape.cells() / 8 {
            starts.push(self.random.below(shape.cells()));
        }
        starts.extend(0..shape.cells());

        let mut cells = vec![UNSET; shape.cells()];
        for start in starts {
            let mut walker = Some(shape.pos(start));
            while let Some(pos) = walker
                && cells[shape.index(pos)] == UNSET
            {
                let mut onward = MOVES.to_vec();
                onward.retain(|&heading| {
                    let next = shape.neighbour(pos, heading);
                    next.is_some_and(|next| cells[shape.index(next)] == UNSET)
                });
                let heading = if onward.is_empty() || self.random.percent(8) {
                    self.random.pick(&MOVES)
                } else {
                    self.random.pick(&onward)
                };
                cells[shape.index(pos)] = letter(heading);
                walker = shape.neighbour(pos, heading);
            }
        }
        self.board(cells)
    }

    /// One path through every cell, by rows or by columns, that leaves the grid or ends in a loop.
    fn snake_maze(&mut self) -> Board {
        let Shape { rows, cols } = self.shape;
        let by_columns = self.random.percent(50);
        let ends_in_loop = self.random.percent(30);
        let along = if by_columns { Heading::S } else { Heading::E };
        let across = if by_columns { Heading::E } else { Heading::S };
        let (lines, length) = if by_columns {
            (cols, rows)
        } else {
            (rows, cols)
        };

        let mut cells = vec![0; self.shape.cells()];
        let mut pos = Pos::new(0, 0);
        for line in 0..lines {
            let forward = if line % 2 == 0 {
                along
            } else {
                along.reversed()
            };
            for _ in 1..length {
                cells[self.shape.index(pos)] = letter(forward);
                pos = pos.ahead(forward, 1);
            }
            let turns_back = ends_in_loop && line == lines - 1;
            let onward = if turns_back {
                across.reversed()
            } else {
                across
            };
            cells[self.shape.index(pos)] = letter(onward);
            pos = pos.ahead(onward, 1);
        }
        self.board(cells)
    }
}

fn letter(heading: Heading) -> u8 {
    LETTERS[heading as usize / 2]
}

/// Climbs toward a board that exposes every wrong method. `propose` is given the best so far, and
/// its board is taken if it is no worse.
fn hill_climb(mut best: Board, tries: usize, mut propose: impl FnMut(&Board) -> Board) -> Board {
    let mut fewest = undetected(&best).unwrap_or(usize::MAX);
    for _ in 0..tries {
        if fewest == 0 {
            break;
        }
        let board = propose(&best);
        if let Some(count) = undetected(&board)
            && count <= fewest
        {
            best = board;
            fewest = count;
        }
    }
    best
}
