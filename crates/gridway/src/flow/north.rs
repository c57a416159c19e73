//! Which way the code for north points, and with the table, how a raster's codes are read.

use super::encoding::Encoding;
use crate::error::{Error, Result, bail, quoted};
use crate::grid::Header;
use crate::space::Heading;
use std::fmt;
use std::str::FromStr;

/// What the code for north means on a south-up raster, whose y grows from row to row. On any other
/// the two are the same. It parses from `top` or `map`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum North {
    /// The row above.
    Top,
    /// The way that the map's y grows.
    Map,
}

impl fmt::Display for North {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Top => "top",
            Self::Map => "map",
        })
    }
}

impl FromStr for North {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "top" => Ok(Self::Top),
            "map" => Ok(Self::Map),
            _ => bail!("{} is not a meaning of north: use top or map", quoted(text)),
        }
    }
}

pub(super) fn is_south_up(header: &Header) -> bool {
    let Some(georef) = header.georef() else {
        return false;
    };
    let [.., y_per_row] = georef.transform();
    y_per_row > 0.0
}

/// One way to read a raster's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Convention {
    /// Never [`Encoding::Auto`].
    pub table: Encoding,
    /// Whether the code for north means the row below.
    pub is_flipped: bool,
}

impl Convention {
    /// From an arrow as the table names it to the arrow on the raster, or back. What is no heading
    /// stays as it is.
    pub fn oriented(self, arrow: u8) -> u8 {
        match Heading::ALL.get(usize::from(arrow)) {
            Some(&heading) if self.is_flipped => Heading::S.turned(8 - heading as usize) as u8,
            _ => arrow,
        }
    }

    pub fn north(self) -> North {
        if self.is_flipped {
            North::Map
        } else {
            North::Top
        }
    }
}
