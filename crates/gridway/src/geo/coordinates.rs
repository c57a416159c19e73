//! A position as a user types it.

use super::georef::Georef;
use crate::control::switch;
use crate::error::{Error, Result, bail, quoted};
use crate::space::{Pos, Shape};
use std::fmt;
use std::str::FromStr;

/// Two numbers as a user gives them, which may be `ROW,COL` or `X,Y`.
///
/// ```
/// use gridway::{Coordinates, Pos, Shape};
///
/// let given: Coordinates = "3,1".parse()?;
/// assert_eq!(given.as_row_col()?, Pos::new(3, 1));
/// assert_eq!(given.as_xy(Shape { rows: 5, cols: 5 }, None)?, Pos::new(1, 3));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinates(pub f64, pub f64);

impl Coordinates {
    /// The cell in this row and column.
    pub fn as_row_col(self) -> Result<Pos> {
        if !self.is_whole() {
            let xy = switch("xy");
            bail!("{self} is not ROW,COL in whole numbers from 0; for map coordinates, pass {xy}");
        }
        Ok(Pos::new(self.index(self.0)?, self.index(self.1)?))
    }

    /// The cell at these map coordinates or, with no georeferencing, in this column and row.
    pub fn as_xy(self, shape: Shape, georef: Option<&Georef>) -> Result<Pos> {
        if let Some(georef) = georef {
            return georef.locate(self.0, self.1, shape);
        }
        if !self.is_whole() {
            bail!("the grid is not georeferenced, so {self} must be a whole column and row");
        }
        Ok(Pos::new(self.index(self.1)?, self.index(self.0)?))
    }

    /// Whether both numbers can count cells.
    pub(crate) fn is_whole(self) -> bool {
        let counts = |value: f64| value.fract() == 0.0 && (0.0..9e15).contains(&value);
        counts(self.0) && counts(self.1)
    }

    /// One of the two whole numbers. It may be too large where `usize` has 32 bits.
    fn index(self, value: f64) -> Result<usize> {
        match usize::try_from(value as u64) {
            Ok(index) => Ok(index),
            Err(_) => bail!("the position {self} is outside the grid"),
        }
    }
}

fn parse_finite(text: &str) -> Option<f64> {
    let value: f64 = text.trim().parse().ok()?;
    value.is_finite().then_some(value)
}

impl FromStr for Coordinates {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bare = text
            .trim()
            .trim_start_matches(['(', '['])
            .trim_end_matches([')', ']']);
        if let Some((first, second)) = bare.split_once(',')
            && let Some(first) = parse_finite(first)
            && let Some(second) = parse_finite(second)
        {
            return Ok(Self(first, second));
        }
        let text = quoted(text);
        bail!("{text} is not a position: give two numbers and a comma, as in 3,4")
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}
