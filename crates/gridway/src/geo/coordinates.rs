//! A position as a user types it.

use super::Georef;
use crate::error::{Error, Result, bail, invalid, quoted};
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
    fn whole(self) -> Option<(usize, usize)> {
        let whole = |value: f64| {
            (value.fract() == 0.0 && (0.0..9e15).contains(&value)).then_some(value as usize)
        };
        whole(self.0).zip(whole(self.1))
    }

    /// The cell in this row and column.
    pub fn as_row_col(self) -> Result<Pos> {
        let pos = self.whole().map(Pos::from);
        pos.ok_or_else(|| {
            invalid!(
                "{self} is not ROW,COL in whole numbers from 0; for map coordinates, pass --xy"
            )
        })
    }

    /// The cell at these map coordinates or, with no georeferencing, in this column and row.
    pub fn as_xy(self, shape: Shape, georef: Option<&Georef>) -> Result<Pos> {
        match (georef, self.whole()) {
            (Some(georef), _) => georef.locate(self.0, self.1, shape),
            (None, Some((col, row))) => Ok(Pos::new(row, col)),
            (None, None) => {
                bail!("the grid is not georeferenced, so {self} must be a whole column and row")
            }
        }
    }
}

impl FromStr for Coordinates {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| {
            part.trim()
                .parse::<f64>()
                .ok()
                .filter(|value| value.is_finite())
        };
        let bare = text
            .trim()
            .trim_start_matches(['(', '['])
            .trim_end_matches([')', ']']);
        let pair = bare
            .split_once(',')
            .and_then(|(first, second)| number(first).zip(number(second)));
        pair.map(|(first, second)| Self(first, second))
            .ok_or_else(|| {
                invalid!(
                    "{} is not a position: give two numbers and a comma, as in 3,4",
                    quoted(text)
                )
            })
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}
