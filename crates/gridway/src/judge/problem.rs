//! Each problem as a question to one of the three jobs.

use super::escape::escaping;
use crate::count::Routes;
use crate::error::{Error, Result, bail, quoted};
use crate::grid::{Entry, Grid, Raster, Values, kind};
use crate::route::{Route, Router};
use crate::rules::{Query, Rules};
use crate::space::{Heading, Headings, Shape};
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// Pedestrian Paradise counts modulo this.
pub(super) const MODULUS: u64 = 20_170_805;
/// What a step costs in Racetrack Construction.
pub(super) const STEP: u32 = 100;
/// What a corner adds to that.
pub(super) const CORNER: u32 = 500;

/// One of the three problems. It parses from its name or its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// `pedestrian` or `1832`: see [`pedestrian`](super::pedestrian).
    Pedestrian,
    /// `racetrack` or `67259`: see [`racetrack`](super::racetrack).
    Racetrack,
    /// `maze-escape` or `17090`: see [`maze_escape`](super::maze_escape).
    MazeEscape,
}

impl std::str::FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().replace('_', "-").as_str() {
            "pedestrian" | "1832" => Ok(Self::Pedestrian),
            "racetrack" | "67259" => Ok(Self::Racetrack),
            "maze-escape" | "17090" => Ok(Self::MazeEscape),
            _ => bail!(
                "{} is not pedestrian (1832), racetrack (67259) or maze-escape (17090)",
                quoted(text)
            ),
        }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Pedestrian => "pedestrian",
            Self::Racetrack => "racetrack",
            Self::MazeEscape => "maze-escape",
        })
    }
}

impl Problem {
    /// The answer for an input of any size.
    pub fn answer(self, input: &Raster) -> Result<u64> {
        match self {
            Self::Pedestrian => {
                let rules = Rules::new().moves(Headings::from_iter([Heading::E, Heading::S]));
                Routes::new(&city_grid(input)?, &rules, &Query::new())?.count_mod(MODULUS)
            }
            Self::Racetrack => Ok(cheapest_track(&track_grid(input)?)?.cost() as u64),
            Self::MazeEscape => Ok(escaping(input.shape(), &maze_letters(input)?)),
        }
    }

    /// The lengths that the problem's statement allows a side.
    pub(super) fn sides(self) -> RangeInclusive<usize> {
        match self {
            Self::Pedestrian => 1..=500,
            Self::Racetrack => 3..=25,
            Self::MazeEscape => 3..=500,
        }
    }

    pub(super) fn is_square(self) -> bool {
        self == Self::Racetrack
    }

    /// Whether the problem's statement allows an input of this size.
    pub(super) fn allows(self, Shape { rows, cols }: Shape) -> bool {
        self.sides().contains(&rows)
            && self.sides().contains(&cols)
            && (rows == cols || !self.is_square())
    }
}

/// The cells of an input to Pedestrian Paradise.
pub(super) fn city_grid(input: &Raster) -> Result<Grid> {
    grid_of_kinds(input, kind::NO_TURN, "0, 1 or 2")
}

/// The cells of an input to Racetrack Construction.
pub(super) fn track_grid(input: &Raster) -> Result<Grid> {
    grid_of_kinds(input, kind::WALL, "0 or 1")
}

/// Both problems number their cells as [`kind`] does. `allowed` puts 0 to `highest` in words.
fn grid_of_kinds(input: &Raster, highest: u8, allowed: &str) -> Result<Grid> {
    if let Values::U8(bytes) = input.values()
        && input.highest_plain_byte() <= highest
    {
        return Ok(Grid::of_kinds(input.shape(), bytes.clone()));
    }
    let is_kind = |number: f64| f64::from(number as u8) == number && number as u8 <= highest;
    let mut kinds = Vec::with_capacity(input.shape().cells());
    for index in 0..input.shape().cells() {
        match input.entry(index) {
            Entry::Number(number) if is_kind(number) => kinds.push(number as u8),
            entry => return Err(input.fault(index, format!("{entry} is not {allowed}"))),
        }
    }
    Ok(Grid::of_kinds(input.shape(), kinds))
}

pub(super) fn cheapest_track(grid: &Grid) -> Result<Route> {
    let rules = Rules::new().step(f64::from(STEP)).turn(f64::from(CORNER));
    Router::new(grid, &rules)?.route(&Query::new())
}

/// A maze's letters, once they are known to be `U`, `R`, `D` and `L` in either case.
pub(super) fn maze_letters(input: &Raster) -> Result<Cow<'_, [u8]>> {
    if let Values::U8(bytes) = input.values()
        && input.is_text()
        && are_maze_letters(bytes)
    {
        return Ok(Cow::Borrowed(bytes));
    }
    let mut letters = Vec::with_capacity(input.shape().cells());
    for index in 0..input.shape().cells() {
        match input.entry(index) {
            Entry::Symbol(symbol) if symbol.is_ascii() && are_maze_letters(&[symbol as u8]) => {
                letters.push(symbol as u8);
            }
            entry => return Err(input.fault(index, format!("{entry} is not U, R, D or L"))),
        }
    }
    Ok(Cow::Owned(letters))
}

/// With no branch and no early exit, so that it runs in vectors.
fn are_maze_letters(bytes: &[u8]) -> bool {
    const LOWER_CASE: u8 = 0x20;
    let mut all = true;
    for byte in bytes {
        let lower = byte | LOWER_CASE;
        all &= (lower == b'u') | (lower == b'r') | (lower == b'd') | (lower == b'l');
    }
    all
}
