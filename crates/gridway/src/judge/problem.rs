//! Each problem as a question to one of the three jobs.

use super::escape::escaping;
use crate::count::Routes;
use crate::error::{Error, Result, bail, quoted};
use crate::grid::{Entry, Grid, Raster, Values};
use crate::route::{Route, Router};
use crate::rules::{Query, Rules};
use crate::space::Heading;
use std::borrow::Cow;

pub(super) const MODULUS: u64 = 20_170_805;
pub(super) const STEP: u32 = 100;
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
        f.pad(["pedestrian", "racetrack", "maze-escape"][*self as usize])
    }
}

impl Problem {
    /// The answer for an input of any size.
    pub fn answer(self, input: &Raster) -> Result<u64> {
        match self {
            Self::Pedestrian => {
                let rules = Rules::new().moves([Heading::E, Heading::S].into_iter().collect());
                Routes::new(&self.grid(input)?, &rules, &Query::new())?.count_mod(MODULUS)
            }
            Self::Racetrack => Ok(track(&self.grid(input)?)?.cost() as u64),
            Self::MazeEscape => Ok(escaping(input.shape(), &letters(input)?)),
        }
    }

    /// The cells of one of the two problems with numbers.
    pub(super) fn grid(self, input: &Raster) -> Result<Grid> {
        let (most, known) = if self == Self::Pedestrian {
            (2, "0, 1 or 2")
        } else {
            (1, "0 or 1")
        };
        if let Values::U8(bytes) = input.values()
            && input.highest_plain_byte() <= most
        {
            return Ok(Grid::of_kinds(input.shape(), bytes.clone()));
        }
        let kind = |index| match input.entry(index) {
            Entry::Number(number) if f64::from(number as u8) == number && number as u8 <= most => {
                Ok(number as u8)
            }
            entry => Err(input.fault(index, format!("{entry} is not {known}"))),
        };
        Ok(Grid::of_kinds(
            input.shape(),
            (0..input.shape().cells())
                .map(kind)
                .collect::<Result<_>>()?,
        ))
    }
}

pub(super) fn track(grid: &Grid) -> Result<Route> {
    Router::new(
        grid,
        &Rules::new().step(STEP.into()).turn(f64::from(CORNER)),
    )?
    .route(&Query::new())
}

/// A maze's letters, once they are known to be `U`, `R`, `D` and `L` in either case.
pub(super) fn letters(input: &Raster) -> Result<Cow<'_, [u8]>> {
    let is_letter = |byte: u8| {
        (byte | 32 == b'u') | (byte | 32 == b'r') | (byte | 32 == b'd') | (byte | 32 == b'l')
    };
    if let Values::U8(bytes) = input.values()
        && input.is_text()
        && bytes.iter().fold(true, |all, &byte| all & is_letter(byte))
    {
        return Ok(bytes.into());
    }
    let letter = |index| match input.entry(index) {
        Entry::Symbol(symbol) if symbol.is_ascii() && is_letter(symbol as u8) => Ok(symbol as u8),
        entry => Err(input.fault(index, format!("{entry} is not U, R, D or L"))),
    };
    (0..input.shape().cells()).map(letter).collect()
}
