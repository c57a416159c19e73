//! The tables of direction codes. Each is decoded once, at the boundary, into one byte per arrow.

use crate::error::{Error, Result, bail, invalid, quoted};
use crate::grid::{Entry, Raster, Sample, Values, each_type};
use crate::space::Heading;
use std::fmt;
use std::str::FromStr;

/// A decoded cell: a [`Heading`] as 0 to 7, or one of these.
pub(crate) mod arrow {
    pub const PIT: u8 = 8;
    pub const NO_DATA: u8 = 9;
    /// Beside a tile: off the raster.
    pub const EDGE: u8 = 10;
    /// Beside a tile: in another tile.
    pub const BEYOND: u8 = 11;
    /// A flag on a pit that was written as a sum of codes.
    pub const SINK: u8 = 0x10;
    pub const UNKNOWN: u8 = 0x80;
}

/// How a raster writes its arrows. It parses from a name, or from eight codes as in `3,4,5,6,7,8,1,2`.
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
    /// The one table that fits the values, or else the one fitting table with no loops. Any other case is an error.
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

struct Table {
    /// Clockwise from east.
    codes: [i32; 8],
    pits: &'static [i32],
    no_data: &'static [i32],
}

impl Encoding {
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

    fn table(self) -> Option<Table> {
        let (codes, pits, no_data): (_, &[i32], &[i32]) = match self {
            Self::Auto | Self::Letters => return None,
            Self::Esri => ([1, 2, 4, 8, 16, 32, 64, 128], &[0, -1, 255], &[247, -9]),
            Self::Whitebox => ([2, 4, 8, 16, 32, 64, 128, 1], &[0], &[]),
            Self::Ldd => ([6, 3, 2, 1, 4, 7, 8, 9], &[5], &[255]),
            Self::Grass => ([8, 7, 6, 5, 4, 3, 2, 1], &[0], &[]),
            Self::Taudem => ([1, 8, 7, 6, 5, 4, 3, 2], &[], &[]),
            Self::Richdem => ([5, 6, 7, 8, 1, 2, 3, 4], &[0], &[255]),
            Self::Saga => ([2, 3, 4, 5, 6, 7, 0, 1], &[-1], &[]),
            Self::Degrees => ([360, 315, 270, 225, 180, 135, 90, 45], &[], &[]),
            Self::Custom(codes) => (codes, if codes.contains(&0) { &[] } else { &[0] }, &[]),
        };
        Some(Table {
            codes,
            pits,
            no_data,
        })
    }

    pub(super) fn validate(self) -> Result<Self> {
        match self {
            Self::Custom(codes) if (1..8).any(|i| codes[..i].contains(&codes[i])) => {
                bail!("the eight codes {self} must all differ")
            }
            _ => Ok(self),
        }
    }

    /// The arrow that an entry stands for, or [`arrow::UNKNOWN`].
    pub(super) fn arrow_of(self, entry: Entry) -> u8 {
        match (entry, self.table()) {
            (Entry::NoData | Entry::Symbol('#'), _) => arrow::NO_DATA,
            (Entry::Symbol(symbol), None) => letter(symbol),
            (Entry::Number(number), Some(table)) if f64::from(number as i32) == number => {
                let code = match (self, number as i32) {
                    (Self::Esri | Self::Whitebox, -128) => 128,
                    (Self::Grass, code) => code.saturating_abs(),
                    (_, code) => code,
                };
                match table.codes.iter().position(|&known| known == code) {
                    Some(place) => Heading::E.turned(place) as u8,
                    None if table.pits.contains(&code) => arrow::PIT,
                    None if table.no_data.contains(&code) => arrow::NO_DATA,
                    None if self == Self::Esri && (1..255).contains(&code) => {
                        arrow::PIT | arrow::SINK
                    }
                    None => arrow::UNKNOWN,
                }
            }
            _ => arrow::UNKNOWN,
        }
    }

    pub(super) fn refusal(self, entry: Entry) -> String {
        match (self, entry) {
            (Self::Letters, _) => {
                format!(
                    "{entry} is not an arrow: use U R D L, N E S W or ^ > v <, with . for a pit and # for no data"
                )
            }
            (_, Entry::Symbol(_)) => {
                format!("{entry} is not a number, as the codes of the {self} table are")
            }
            _ => format!(
                "{entry} is not in the {self} table; if it means no data, pass --nodata {entry}, \
                 or else name the right table with --encoding"
            ),
        }
    }

    /// What to write for each arrow, then for a pit and for no data, and no values of a type that holds them.
    pub(super) fn written(self) -> Result<([Option<i32>; 10], Values)> {
        let table = self.validate()?.table();
        let table = table.ok_or_else(|| {
            invalid!("--to-encoding takes a table of codes, such as esri, not {self}")
        })?;
        let (no_data, values) = match (self, table.no_data.first()) {
            (_, Some(&code)) => (code, Values::U8(vec![])),
            (Self::Custom(_), _) => (i32::MIN, Values::I32(vec![])),
            _ => (i16::MIN.into(), Values::I16(vec![])),
        };
        let code = |byte: usize| match byte as u8 {
            arrow::PIT => table.pits.first().copied(),
            arrow::NO_DATA => Some(no_data),
            _ => Some(table.codes[(byte + 8 - Heading::E as usize) % 8]),
        };
        Ok((std::array::from_fn(code), values))
    }
}

fn letter(symbol: char) -> u8 {
    let heading = match symbol.to_ascii_uppercase() {
        'U' | 'N' => Some(Heading::N),
        'R' | 'E' => Some(Heading::E),
        'D' | 'S' => Some(Heading::S),
        'L' | 'W' => Some(Heading::W),
        '.' | 'O' => return arrow::PIT,
        _ => Heading::of_arrow(symbol),
    };
    heading.map_or(arrow::UNKNOWN, |heading| heading as u8)
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Custom(codes) => f.write_str(&codes.map(|code| code.to_string()).join(",")),
            _ => f.write_str(
                Self::NAMED
                    .iter()
                    .find(|(known, _)| known == self)
                    .map_or("auto", |(_, name)| name),
            ),
        }
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut names = Self::NAMED.into_iter().chain([(Self::Auto, "auto")]);
        let named = names
            .find(|(_, name)| name.eq_ignore_ascii_case(text.trim()))
            .map(|(encoding, _)| encoding);
        let codes = text
            .split(',')
            .map(|code| code.trim().parse().ok())
            .collect::<Option<Vec<i32>>>();
        let encoding = named.or(codes
            .and_then(|codes| codes.try_into().ok())
            .map(Self::Custom));
        let names = Self::NAMED.map(|(_, name)| name).join(", ");
        let hint = "or eight codes in the order E,SE,S,SW,W,NW,N,NE";
        encoding
            .ok_or_else(|| {
                invalid!(
                    "{} is not an encoding: use auto, {names}, {hint}",
                    quoted(text)
                )
            })?
            .validate()
    }
}

/// An encoding made ready for one raster's type and no-data value.
pub(super) struct Decoder {
    pub encoding: Encoding,
    /// The arrows of the whole numbers from [`Decoder::LEAST`], which hold every named table.
    small: [u8; 512],
}

impl Decoder {
    const LEAST: i32 = -128;

    pub fn new(encoding: Encoding, like: &crate::grid::Header) -> Self {
        let small = std::array::from_fn(|i| {
            encoding.arrow_of(like.entry_of(f64::from(i as i32 + Self::LEAST)))
        });
        Self { encoding, small }
    }

    /// Decodes the cells of `raster` from index `first` on.
    pub fn decode(&self, raster: &Raster, first: usize, arrows: &mut [u8]) {
        if let Values::U8(bytes) = &raster.values {
            let table = &self.small[-Self::LEAST as usize..][..256];
            arrows
                .iter_mut()
                .zip(&bytes[first..])
                .for_each(|(arrow, &byte)| *arrow = table[usize::from(byte)]);
            return;
        }
        each_type!(&raster.values, values => for (index, (arrow, value)) in (first..).zip(arrows.iter_mut().zip(&values[first..])) {
            let value = value.to_f64();
            *arrow = match self.small.get((value as i32).wrapping_sub(Self::LEAST) as usize) {
                Some(&known) if f64::from(value as i32) == value => known,
                _ if value.is_nan() => self.encoding.arrow_of(raster.entry(index)),
                _ => self.encoding.arrow_of(raster.header.entry_of(value)),
            };
        });
    }
}
