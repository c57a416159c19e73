//! A file's content before any job gives it a meaning.

use super::{Georef, Pos, Sample, Shape, Values, each_type};
use crate::error::{bail, invalid, quoted};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a raster's values stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Meaning {
    #[default]
    Numbers,
    /// Characters, by code point.
    Symbols,
    /// Characters of a Moving AI map.
    Terrain,
    /// Pixels, from 0 for black up to `white`.
    Brightness { white: f64 },
}

/// Where a raster came from, for messages.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub file: Option<String>,
    /// The image that a ROS map names.
    pub image: Option<std::path::PathBuf>,
    pub format: &'static str,
    /// For text, the line that holds each row.
    pub lines: Arc<[usize]>,
}

/// One cell's content.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Entry {
    Number(f64),
    Symbol(char),
    NoData,
}

impl Entry {
    /// The character that a user would name this entry by.
    pub fn symbol(self) -> Option<char> {
        match self {
            Self::Symbol(symbol) => Some(symbol),
            Self::Number(number) if (0.0..10.0).contains(&number) && number.fract() == 0.0 => {
                char::from_digit(number as u32, 10)
            }
            _ => None,
        }
    }
}

impl std::fmt::Display for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) if number.abs() >= 1e16 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Symbol(symbol) => f.write_str(&quoted(&symbol.to_string())),
            Self::NoData => f.write_str("no data"),
        }
    }
}

/// A rectangle of numbers or characters: what a file holds, and what a job writes.
///
/// ```
/// use gridway::Raster;
///
/// let raster = Raster::new(1, 3, vec![4i16, -9999, 7])?.with_nodata(-9999.0);
/// assert_eq!((raster.get((0, 0)), raster.get((0, 1))), (Some(4.0), None));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Raster {
    shape: Shape,
    pub(crate) values: Values,
    pub(crate) nodata: Option<f64>,
    pub(crate) georef: Option<Arc<Georef>>,
    pub(crate) meaning: Meaning,
    /// Characters among numbers, by index. Their values are NaN.
    pub(crate) strays: BTreeMap<usize, char>,
    pub(crate) origin: Origin,
}

impl Raster {
    /// A raster of these numbers, in row-major order.
    pub fn new(rows: usize, cols: usize, values: impl Into<Values>) -> Result<Self> {
        let (shape, values) = (Shape::checked(rows, cols)?, values.into());
        if values.len() != shape.cells() {
            bail!("{} values do not fill a {shape} raster", values.len());
        }
        Ok(Self::of(shape, values))
    }

    pub(crate) fn of(shape: Shape, values: Values) -> Self {
        let (meaning, strays, origin) = Default::default();
        Self { shape, values, nodata: None, georef: None, meaning, strays, origin }
    }

    /// A result that lies where its input does.
    pub(crate) fn result(shape: Shape, values: Values, nodata: f64, georef: &Option<Arc<Georef>>) -> Self {
        Self { nodata: Some(nodata), georef: georef.clone(), ..Self::of(shape, values) }
    }

    /// Takes `value` for no data, in place of the file's own. NaN is no data in any case.
    pub fn with_nodata(mut self, value: f64) -> Self {
        self.nodata = Some(stored_nodata(value, &self.values));
        self
    }

    /// Places the raster on the ground.
    pub fn with_georef(mut self, georef: Georef) -> Self {
        self.georef = Some(Arc::new(georef));
        self
    }

    /// Places the raster where another of the same size lies.
    pub fn placed_like(self, other: &Self) -> Result<Self> {
        self.require_aligned("array", self.shape, other.shape, None)?;
        Ok(Self { georef: other.georef.clone(), ..self })
    }

    /// The size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The value that stands for no data.
    pub fn nodata(&self) -> Option<f64> {
        self.nodata
    }

    /// Where the raster lies on the ground, if that is known.
    pub fn georef(&self) -> Option<&Georef> {
        self.georef.as_deref()
    }

    /// The numbers; for a raster of characters, their code points.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// The numbers, without a copy.
    pub fn into_values(self) -> Values {
        self.values
    }

    /// Whether the raster holds characters, not numbers.
    pub fn is_text(&self) -> bool {
        matches!(self.meaning, Meaning::Symbols | Meaning::Terrain)
    }

    /// The number at `pos`; `None` for no data, for a character that is no digit, and outside the raster.
    pub fn get(&self, pos: impl Into<Pos>) -> Option<f64> {
        let pos = pos.into();
        match self.shape.contains(pos).then(|| self.entry(self.shape.index(pos)))? {
            Entry::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn entry(&self, index: usize) -> Entry {
        match self.entry_of(self.values.get(index)) {
            Entry::NoData => self.strays.get(&index).map_or(Entry::NoData, |&symbol| Entry::Symbol(symbol)),
            entry => entry,
        }
    }

    /// What a stored value stands for. Digits are numbers, however they were written.
    #[inline]
    pub(crate) fn entry_of(&self, mut stored: f64) -> Entry {
        if self.is_text() {
            match char::from_u32(stored as u32).unwrap_or(char::REPLACEMENT_CHARACTER) {
                digit @ '0'..='9' => stored = f64::from(digit as u8 - b'0'),
                symbol => return Entry::Symbol(symbol),
            }
        }
        if stored.is_nan() || Some(stored) == self.nodata { Entry::NoData } else { Entry::Number(stored) }
    }

    /// The highest value, if all are bytes that stand for themselves; otherwise 255.
    pub(crate) fn highest_plain_byte(&self) -> u8 {
        match &self.values {
            Values::U8(bytes) if self.meaning == Meaning::Numbers && self.nodata.is_none() => {
                bytes.iter().fold(0, |highest, &byte| byte.max(highest))
            }
            _ => u8::MAX,
        }
    }

    /// Each distinct entry with its number of cells, in order of value; `None` if there are over `most`.
    pub(crate) fn census(&self, most: usize) -> Option<Vec<(Entry, usize)>> {
        let mut counts = rustc_hash::FxHashMap::<u64, usize>::default();
        if let Values::U8(bytes) = &self.values {
            // Four tables keep a run of equal bytes from waiting on one counter.
            let mut tables = [[0usize; 256]; 4];
            let (quads, rest) = bytes.as_chunks::<4>();
            for quad in quads {
                tables.iter_mut().zip(quad).for_each(|(table, &byte)| table[usize::from(byte)] += 1);
            }
            rest.iter().for_each(|&byte| tables[0][usize::from(byte)] += 1);
            let totals = (0..256).map(|byte| ((byte as f64).to_bits(), tables.iter().map(|table| table[byte]).sum()));
            counts.extend(totals.filter(|&(_, count)| count > 0));
        } else {
            each_type!(&self.values, values => for value in values {
                let value = value.to_f64() + 0.0;
                *counts.entry(if value.is_nan() { f64::NAN } else { value }.to_bits()).or_default() += 1;
                if counts.len() > most {
                    return None;
                }
            });
        }
        let mut counts: Vec<_> = counts.into_iter().map(|(bits, count)| (f64::from_bits(bits), count)).collect();
        counts.sort_by(|a, b| a.0.total_cmp(&b.0));
        (counts.len() <= most).then(|| counts.into_iter().map(|(value, count)| (self.entry_of(value), count)).collect())
    }

    /// Fails unless the raster that this is part of, of size `own`, covers the same ground as another grid.
    pub(crate) fn require_aligned(&self, role: &str, own: Shape, shape: Shape, georef: Option<&Georef>) -> Result<()> {
        if own != shape {
            return Err(self.blame(invalid!("the {role} is {own} and the grid is {shape}; they must be the same size")));
        }
        if self.georef().zip(georef).is_some_and(|(own, other)| !own.aligns_with(other, shape)) {
            return Err(self.blame(invalid!("the {role} lies elsewhere on the ground than the grid; resample it")));
        }
        Ok(())
    }

    /// An error that names this raster's file.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match &self.origin.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }

    /// An error that names the file, and the line or cell.
    pub(crate) fn fault(&self, index: usize, cause: impl std::fmt::Display) -> Error {
        self.fault_at(self.shape.pos(index), cause)
    }

    /// [`Raster::fault`] for a position on the whole raster that this is part of.
    pub(crate) fn fault_at(&self, pos: Pos, cause: impl std::fmt::Display) -> Error {
        self.blame(match self.origin.lines.get(pos.row) {
            Some(line) => invalid!("line {line}, column {} (cell {pos}): {cause}", pos.col + 1),
            None => invalid!("cell {pos}: {cause}"),
        })
    }
}

/// A no-data value as `values` would store it: files give that of an `f32` raster with too few or too many digits.
pub(crate) fn stored_nodata(value: f64, values: &Values) -> f64 {
    match values {
        Values::F32(_) if (value.abs() / f64::from(f32::MAX) - 1.0).abs() < 1e-5 => f64::from(f32::MAX).copysign(value),
        Values::F32(_) => f64::from(value as f32),
        _ => value,
    }
}
