//! The tables of direction codes.

use super::arrow;
use crate::control::{option, option_set};
use crate::error::{Error, Result, bail, quoted};
use crate::grid::Entry;
use crate::space::Heading;
use std::fmt;
use std::str::FromStr;

/// How a raster writes its arrows. It parses from a name, or from eight codes as in
/// `3,4,5,6,7,8,1,2`.
///
/// | Table | E | SE | S | SW | W | NW | N | NE | Pit | No data |
/// |---|---|---|---|---|---|---|---|---|---|---|
/// | `Esri` | 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128 | 0, −1, 255 | 247, −9 |
/// | `Whitebox` | 2 | 4 | 8 | 16 | 32 | 64 | 128 | 1 | 0 | |
/// | `Ldd` | 6 | 3 | 2 | 1 | 4 | 7 | 8 | 9 | 5 | 255 |
/// | `Grass` | 8 | 7 | 6 | 5 | 4 | 3 | 2 | 1 | 0 | |
/// | `Taudem` | 1 | 8 | 7 | 6 | 5 | 4 | 3 | 2 | | |
/// | `Richdem` | 5 | 6 | 7 | 8 | 1 | 2 | 3 | 4 | 0 | 255 |
/// | `Saga` | 2 | 3 | 4 | 5 | 6 | 7 | 0 | 1 | −1 | |
/// | `Degrees` | 360 | 315 | 270 | 225 | 180 | 135 | 90 | 45 | | |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// The one table that fits the values, or else the one fitting table with no loops. Any other
    /// case is an error.
    #[default]
    Auto,
    /// `U R D L`, `N E S W`, `^ > v <` or Unicode arrows; `.` or `o` is a pit and `#` no data.
    Letters,
    /// ArcGIS, HydroSHEDS and MERIT Hydro. When it is named, a sum of codes is a pit.
    Esri,
    /// WhiteboxTools.
    Whitebox,
    /// PCRaster's local drain directions.
    Ldd,
    /// GRASS GIS. A negative is the direction of its absolute value.
    Grass,
    /// TauDEM.
    Taudem,
    /// RichDEM.
    Richdem,
    /// SAGA GIS.
    Saga,
    /// Degrees counterclockwise from east.
    Degrees,
    /// The codes of E, SE, S, SW, W, NW, N and NE. 0 is a pit unless it is one of them.
    Custom([i32; 8]),
}

/// The numbers of one encoding. Of several for one meaning, the first is the one to write.
pub(super) struct Table {
    /// Clockwise from east.
    codes: [i32; 8],
    pub pits: &'static [i32],
    pub no_data: &'static [i32],
}

impl Table {
    const fn new(codes: [i32; 8], pits: &'static [i32], no_data: &'static [i32]) -> Self {
        Self {
            codes,
            pits,
            no_data,
        }
    }

    /// Each heading with its code.
    pub fn headings(&self) -> impl Iterator<Item = (Heading, i32)> {
        (0..8).map(|eighths| (Heading::E.turned(eighths), self.codes[eighths]))
    }
}

impl Encoding {
    /// The tables that [`Encoding::Auto`] tries, the likeliest first.
    pub(super) const NAMED: [(Self, &str); 9] = [
        (Self::Letters, "letters"),
        (Self::Esri, "esri"),
        (Self::Whitebox, "whitebox"),
        (Self::Ldd, "ldd"),
        (Self::Grass, "grass"),
        (Self::Taudem, "taudem"),
        (Self::Richdem, "richdem"),
        (Self::Saga, "saga"),
        (Self::Degrees, "degrees"),
    ];

    /// `None` if this is no table of numbers.
    pub(super) fn table(self) -> Option<Table> {
        Some(match self {
            Self::Auto | Self::Letters => return None,
            Self::Esri => Table::new([1, 2, 4, 8, 16, 32, 64, 128], &[0, -1, 255], &[247, -9]),
            Self::Whitebox => Table::new([2, 4, 8, 16, 32, 64, 128, 1], &[0], &[]),
            Self::Ldd => Table::new([6, 3, 2, 1, 4, 7, 8, 9], &[5], &[255]),
            Self::Grass => Table::new([8, 7, 6, 5, 4, 3, 2, 1], &[0], &[]),
            Self::Taudem => Table::new([1, 8, 7, 6, 5, 4, 3, 2], &[], &[]),
            Self::Richdem => Table::new([5, 6, 7, 8, 1, 2, 3, 4], &[0], &[255]),
            Self::Saga => Table::new([2, 3, 4, 5, 6, 7, 0, 1], &[-1], &[]),
            Self::Degrees => Table::new([360, 315, 270, 225, 180, 135, 90, 45], &[], &[]),
            Self::Custom(codes) if codes.contains(&0) => Table::new(codes, &[], &[]),
            Self::Custom(codes) => Table::new(codes, &[0], &[]),
        })
    }

    /// Fails if one code stands for two headings.
    pub(super) fn validate(self) -> Result<Self> {
        if let Self::Custom(codes) = self
            && (1..8).any(|place| codes[..place].contains(&codes[place]))
        {
            bail!("the eight codes {self} must all differ");
        }
        Ok(self)
    }

    /// The arrow that an entry stands for, or [`arrow::UNKNOWN`].
    pub(super) fn arrow_of(self, entry: Entry) -> u8 {
        match (entry, self.table()) {
            (Entry::NoData | Entry::Symbol('#'), _) => arrow::NO_DATA,
            (Entry::Symbol(symbol), None) => arrow_of_letter(symbol),
            (Entry::Number(number), Some(table)) if f64::from(number as i32) == number => {
                self.arrow_of_code(number as i32, &table)
            }
            _ => arrow::UNKNOWN,
        }
    }

    fn arrow_of_code(self, stored: i32, table: &Table) -> u8 {
        let code = match self {
            // 128 as a signed byte holds it.
            Self::Esri | Self::Whitebox if stored == -128 => 128,
            Self::Grass => stored.saturating_abs(),
            _ => stored,
        };
        if let Some((heading, _)) = table.headings().find(|&(_, known)| known == code) {
            heading as u8
        } else if table.pits.contains(&code) {
            arrow::PIT
        } else if table.no_data.contains(&code) {
            arrow::NO_DATA
        } else if self == Self::Esri && (1..255).contains(&code) {
            arrow::PIT | arrow::SINK
        } else {
            arrow::UNKNOWN
        }
    }

    /// Why an entry is not in this table, and what to do about it.
    pub(super) fn refusal(self, entry: Entry) -> String {
        if self == Self::Letters {
            format!(
                "{entry} is not an arrow: use U R D L, N E S W or ^ > v <, \
                 with . for a pit and # for no data"
            )
        } else if let Entry::Symbol(_) = entry {
            format!("{entry} is not a number, as the codes of the {self} table are")
        } else {
            format!(
                "{entry} is not in the {self} table; if it means no data, pass {}, \
                 or else name the right table with {}",
                option_set("nodata", entry),
                option("encoding"),
            )
        }
    }
}

fn arrow_of_letter(symbol: char) -> u8 {
    match symbol.to_ascii_uppercase() {
        'U' | 'N' => Heading::N as u8,
        'R' | 'E' => Heading::E as u8,
        'D' | 'S' => Heading::S as u8,
        'L' | 'W' => Heading::W as u8,
        '.' | 'O' => arrow::PIT,
        _ => Heading::of_arrow(symbol).map_or(arrow::UNKNOWN, |heading| heading as u8),
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Custom(codes) = self {
            return f.write_str(&codes.map(|code| code.to_string()).join(","));
        }
        let named = Self::NAMED.iter().find(|(known, _)| known == self);
        f.write_str(named.map_or("auto", |(_, name)| name))
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        for (encoding, name) in Self::NAMED.into_iter().chain([(Self::Auto, "auto")]) {
            if name.eq_ignore_ascii_case(text.trim()) {
                return Ok(encoding);
            }
        }
        if let Some(codes) = eight_codes(text) {
            return Self::Custom(codes).validate();
        }
        bail!(
            "{} is not an encoding: use auto, {}, or eight codes in the order E,SE,S,SW,W,NW,N,NE",
            quoted(text),
            Self::NAMED.map(|(_, name)| name).join(", "),
        )
    }
}

fn eight_codes(text: &str) -> Option<[i32; 8]> {
    let mut codes = Vec::new();
    for code in text.split(',') {
        codes.push(code.trim().parse().ok()?);
    }
    codes.try_into().ok()
}
