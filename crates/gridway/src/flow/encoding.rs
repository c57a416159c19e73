//! The tables of direction codes.

use super::arrow;
use crate::error::{Error, Result, bail, quoted};
use crate::grid::Entry;
use crate::space::Heading;
use std::fmt;
use std::str::FromStr;

/// How a raster writes its arrows. It parses from a name, or from eight codes as in
/// `3,4,5,6,7,8,1,2`, which a ninth for the pit may follow.
///
/// | Table | E | SE | S | SW | W | NW | N | NE | Pit | No data |
/// |---|---|---|---|---|---|---|---|---|---|---|
/// | `Esri` | 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128 | 0, −1, −2, 255 | 247, −9 |
/// | `Whitebox` | 2 | 4 | 8 | 16 | 32 | 64 | 128 | 1 | 0 | |
/// | `Ldd` | 6 | 3 | 2 | 1 | 4 | 7 | 8 | 9 | 5 | 255 |
/// | `Grass` | 8 | 7 | 6 | 5 | 4 | 3 | 2 | 1 | 0 | |
/// | `Taudem` | 1 | 8 | 7 | 6 | 5 | 4 | 3 | 2 | | |
/// | `Richdem` | 5 | 6 | 7 | 8 | 1 | 2 | 3 | 4 | 0 | 255 |
/// | `Saga` | 2 | 3 | 4 | 5 | 6 | 7 | 0, 8 | 1 | −1 | |
/// | `Degrees` | 360 | 315 | 270 | 225 | 180 | 135 | 90 | 45 | | |
/// | `Clockwise` | 3 | 4 | 5 | 6 | 7 | 8 | 1 | 2 | 0, 9 | |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// The one table that fits the values, or else the one under which the arrows make no loops
    /// and far fewer crossings. A tie is an error, unless one table is much the most common.
    #[default]
    Auto,
    /// `U R D L`, `N E S W`, `^ > v <` or Unicode arrows; `.` or `o` is a pit and `#` no data.
    Letters,
    /// ArcGIS, HydroSHEDS, MERIT Hydro and pysheds. When it is named, a sum of codes is a pit.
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
    /// SAGA GIS, whose Channel Network writes north as 8.
    Saga,
    /// Degrees counterclockwise from east.
    Degrees,
    /// The codes of E, SE, S, SW, W, NW, N and NE. 0 is a pit unless it is one of them.
    Custom([i32; 8]),
    /// VIC and smash: 1 to 8, clockwise from north.
    Clockwise,
    /// Eight codes as for [`Encoding::Custom`], and that of a pit.
    CustomWithPit([i32; 8], i32),
}

/// The numbers of one encoding. Of several for one meaning, the first is the one to write.
pub(super) struct Table<'a> {
    /// Clockwise from east.
    codes: [i32; 8],
    pub pits: &'a [i32],
    pub no_data: &'static [i32],
}

impl<'a> Table<'a> {
    const fn new(codes: [i32; 8], pits: &'a [i32], no_data: &'static [i32]) -> Self {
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
    pub(super) const NAMED: [(Self, &str); 10] = [
        (Self::Letters, "letters"),
        (Self::Esri, "esri"),
        (Self::Whitebox, "whitebox"),
        (Self::Ldd, "ldd"),
        (Self::Grass, "grass"),
        (Self::Taudem, "taudem"),
        (Self::Richdem, "richdem"),
        (Self::Saga, "saga"),
        (Self::Degrees, "degrees"),
        (Self::Clockwise, "clockwise"),
    ];

    /// `None` if this is no table of numbers.
    pub(super) fn table(&self) -> Option<Table<'_>> {
        Some(match self {
            Self::Auto | Self::Letters => return None,
            Self::Esri => Table::new([1, 2, 4, 8, 16, 32, 64, 128], &[0, -1, -2, 255], &[247, -9]),
            Self::Whitebox => Table::new([2, 4, 8, 16, 32, 64, 128, 1], &[0], &[]),
            Self::Ldd => Table::new([6, 3, 2, 1, 4, 7, 8, 9], &[5], &[255]),
            Self::Grass => Table::new([8, 7, 6, 5, 4, 3, 2, 1], &[0], &[]),
            Self::Taudem => Table::new([1, 8, 7, 6, 5, 4, 3, 2], &[], &[]),
            Self::Richdem => Table::new([5, 6, 7, 8, 1, 2, 3, 4], &[0], &[255]),
            Self::Saga => Table::new([2, 3, 4, 5, 6, 7, 0, 1], &[-1], &[]),
            Self::Degrees => Table::new([360, 315, 270, 225, 180, 135, 90, 45], &[], &[]),
            Self::Clockwise => Table::new([3, 4, 5, 6, 7, 8, 1, 2], &[0, 9], &[]),
            Self::Custom(codes) if codes.contains(&0) => Table::new(*codes, &[], &[]),
            Self::Custom(codes) => Table::new(*codes, &[0], &[]),
            Self::CustomWithPit(codes, pit) => Table::new(*codes, std::slice::from_ref(pit), &[]),
        })
    }

    /// The codes of a table of the user's own, as they are listed.
    pub(super) fn own_codes(self) -> Option<Vec<i32>> {
        match self {
            Self::Custom(codes) => Some(codes.to_vec()),
            Self::CustomWithPit(codes, pit) => Some([&codes[..], &[pit]].concat()),
            _ => None,
        }
    }

    /// Fails if one code has two meanings.
    pub(super) fn validate(self) -> Result<Self> {
        if let Some(codes) = self.own_codes()
            && (1..codes.len()).any(|place| codes[..place].contains(&codes[place]))
        {
            bail!("the codes {self} must all differ");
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
            Self::Saga if stored == 8 => 0,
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
        if let Some(codes) = self.own_codes() {
            let codes: Vec<_> = codes.iter().map(i32::to_string).collect();
            return f.write_str(&codes.join(","));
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
        if let Some(table) = own_table(text) {
            return table.validate();
        }
        bail!(
            "{} is not an encoding: use auto, {}, or eight codes in the order \
             E,SE,S,SW,W,NW,N,NE, with a ninth for a pit if it is not 0",
            quoted(text),
            Self::NAMED.map(|(_, name)| name).join(", "),
        )
    }
}

/// Eight codes, or nine with the pit's.
fn own_table(text: &str) -> Option<Encoding> {
    let mut codes = Vec::new();
    for code in text.split(',') {
        codes.push(code.trim().parse().ok()?);
    }
    match codes.split_first_chunk()? {
        (&headings, []) => Some(Encoding::Custom(headings)),
        (&headings, &[pit]) => Some(Encoding::CustomWithPit(headings, pit)),
        _ => None,
    }
}
