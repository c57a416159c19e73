//! The eight headings, and sets of them.

use crate::error::{Error, Result, invalid, quoted};
use std::fmt;
use std::str::FromStr;

/// A compass direction. North is toward row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Heading {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Heading {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::N,
        Self::NE,
        Self::E,
        Self::SE,
        Self::S,
        Self::SW,
        Self::W,
        Self::NW,
    ];

    /// The rows down and the columns right of one move.
    pub const fn delta(self) -> (isize, isize) {
        [
            (-1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
            (1, 0),
            (1, -1),
            (0, -1),
            (-1, -1),
        ][self as usize]
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self::ALL[index % 8]
    }

    /// The heading whose delta has these signs.
    pub(crate) fn of_signs((down, right): (isize, isize)) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|heading| heading.delta() == (down.signum(), right.signum()))
    }

    pub(crate) const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    pub(crate) const fn turned(self, eighths_clockwise: usize) -> Self {
        Self::from_index(self as usize + eighths_clockwise)
    }

    pub(crate) const fn reversed(self) -> Self {
        self.turned(4)
    }

    /// The angle to `other` in steps of 45°, from 0 to 4.
    pub(crate) const fn angle_to(self, other: Self) -> usize {
        [0, 1, 2, 3, 4, 3, 2, 1][(self as usize + 8 - other as usize) % 8]
    }

    pub(crate) const fn arrow(self) -> char {
        ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][self as usize]
    }

    pub(crate) fn of_arrow(symbol: char) -> Option<Self> {
        let ascii = ['^', '>', 'v', '<']
            .iter()
            .position(|&arrow| arrow == symbol);
        ascii.map(|quarter| Self::ALL[2 * quarter]).or(Self::ALL
            .into_iter()
            .find(|heading| heading.arrow() == symbol))
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["N", "NE", "E", "SE", "S", "SW", "W", "NW"][*self as usize])
    }
}

impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::ALL
            .into_iter()
            .find(|heading| heading.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            invalid!(
                "{} is not a heading: use N, NE, E, SE, S, SW, W or NW",
                quoted(text)
            )
        })
    }
}

/// A set of headings. It parses from `4`, `8` or a list such as `E,S,SE`.
///
/// ```
/// use gridway::{Heading, Headings};
///
/// let moves: Headings = "E,S".parse()?;
/// assert_eq!(moves, Headings::from_iter([Heading::S, Heading::E]));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Zeroable)]
pub struct Headings(pub(crate) u8);

impl Headings {
    /// North, east, south and west.
    pub const FOUR: Self = Self(0b0101_0101);
    /// Every heading.
    pub const EIGHT: Self = Self(0xff);

    /// Whether `heading` is in the set.
    pub const fn contains(self, heading: Heading) -> bool {
        self.0 >> heading as u8 & 1 == 1
    }

    /// The members, clockwise from north.
    pub fn iter(self) -> impl Iterator<Item = Heading> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| Heading::from_index(left.trailing_zeros() as usize));
            left &= left.wrapping_sub(1);
            first
        })
    }

    pub(crate) const fn of(heading: Heading) -> Self {
        Self(1 << heading as u8)
    }

    pub(crate) const fn has_diagonal(self) -> bool {
        self.0 & !Self::FOUR.0 != 0
    }

    /// The member of a set of one.
    pub(crate) fn only(self) -> Option<Heading> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }
}

impl FromIterator<Heading> for Headings {
    fn from_iter<I: IntoIterator<Item = Heading>>(headings: I) -> Self {
        Self(
            headings
                .into_iter()
                .fold(0, |bits, heading| bits | Self::of(heading).0),
        )
    }
}

impl FromStr for Headings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "4" => Ok(Self::FOUR),
            "8" => Ok(Self::EIGHT),
            list => (list
                .split(',')
                .map(str::parse::<Heading>)
                .collect::<Result<_>>())
            .map_err(|_| {
                invalid!(
                    "{} is not a set of moves: use 4, 8 or a list such as E,S,SE",
                    quoted(text)
                )
            }),
        }
    }
}

impl fmt::Display for Headings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FOUR => f.write_str("4"),
            Self::EIGHT => f.write_str("8"),
            _ => f.write_str(
                &self
                    .iter()
                    .map(|heading| heading.to_string())
                    .collect::<Vec<_>>()
                    .join(","),
            ),
        }
    }
}
