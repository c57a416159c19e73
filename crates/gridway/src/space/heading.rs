//! The eight headings, and sets of them.

use crate::error::{Error, Result, bail, quoted};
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

    /// The heading so many steps of 45° clockwise from north.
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

    /// The heading after a turn to the right, in steps of 45°.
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

    /// Reads one of the eight arrows, or `^`, `>`, `v` or `<`.
    pub(crate) fn of_arrow(symbol: char) -> Option<Self> {
        match symbol {
            '^' => Some(Self::N),
            '>' => Some(Self::E),
            'v' => Some(Self::S),
            '<' => Some(Self::W),
            _ => Self::ALL
                .into_iter()
                .find(|heading| heading.arrow() == symbol),
        }
    }

    const fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        for heading in Self::ALL {
            if heading.name().eq_ignore_ascii_case(text.trim()) {
                return Ok(heading);
            }
        }
        bail!(
            "{} is not a heading: use N, NE, E, SE, S, SW, W or NW",
            quoted(text)
        )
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
pub struct Headings(
    /// A bit for each heading, with north's the lowest.
    pub(crate) u8,
);

impl Headings {
    /// North, east, south and west.
    pub const FOUR: Self = Self(0b0101_0101);
    /// Every heading.
    pub const EIGHT: Self = Self(0xff);

    /// Whether `heading` is in the set.
    pub const fn contains(self, heading: Heading) -> bool {
        (self.0 >> heading as u8) & 1 == 1
    }

    /// The members, clockwise from north.
    pub fn iter(self) -> impl Iterator<Item = Heading> + Clone {
        let mut remaining = self.0;
        std::iter::from_fn(move || {
            if remaining == 0 {
                return None;
            }
            let lowest = remaining.trailing_zeros() as usize;
            remaining &= remaining - 1;
            Some(Heading::from_index(lowest))
        })
    }

    /// The set of one heading.
    pub(crate) const fn of(heading: Heading) -> Self {
        Self(1 << heading as u8)
    }

    pub(crate) const fn insert(&mut self, heading: Heading) {
        self.0 |= Self::of(heading).0;
    }

    /// The headings that are in both sets.
    pub(crate) const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) const fn has_diagonal(self) -> bool {
        self.0 & !Self::FOUR.0 != 0
    }

    /// The member of a set of one.
    pub(crate) fn only(self) -> Option<Heading> {
        if self.0.is_power_of_two() {
            self.iter().next()
        } else {
            None
        }
    }
}

impl FromIterator<Heading> for Headings {
    fn from_iter<I: IntoIterator<Item = Heading>>(headings: I) -> Self {
        let mut set = Self::default();
        for heading in headings {
            set.insert(heading);
        }
        set
    }
}

impl FromStr for Headings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let list = match text.trim() {
            "4" => return Ok(Self::FOUR),
            "8" => return Ok(Self::EIGHT),
            list => list,
        };
        let mut set = Self::default();
        for name in list.split(',') {
            let Ok(heading) = name.parse() else {
                bail!(
                    "{} is not a set of moves: use 4, 8 or a list such as E,S,SE",
                    quoted(text)
                );
            };
            set.insert(heading);
        }
        Ok(set)
    }
}

impl fmt::Display for Headings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FOUR => f.write_str("4"),
            Self::EIGHT => f.write_str("8"),
            _ => {
                let names: Vec<_> = self.iter().map(Heading::name).collect();
                f.write_str(&names.join(","))
            }
        }
    }
}
