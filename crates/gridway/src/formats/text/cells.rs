//! Collects a text grid's cells in the narrowest form that holds them.

use super::{is_space, trim};
use crate::error::{Result, bail, quoted};
use crate::grid::{Meaning, Origin, Raster, Values};
use crate::space::Shape;
use std::collections::BTreeMap;

/// A number as programs and spreadsheets write it. A word for a missing value is NaN.
pub(in crate::formats) fn number(token: &str) -> Option<f64> {
    let parsed = token.parse::<f64>().ok().or_else(|| {
        token
            .strip_prefix('−')?
            .parse::<f64>()
            .ok()
            .map(|size| -size)
    });
    let named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(token));
    match parsed {
        // 1e999 is no way to write a wall.
        Some(value) if value.is_infinite() && token.contains(|c: char| c.is_ascii_digit()) => None,
        Some(value) => Some(value),
        None if named(&["null", "none", "na", "n/a", "#n/a"]) => Some(f64::NAN),
        None if named(&["true"]) => Some(1.0),
        None if named(&["false"]) => Some(0.0),
        None => None,
    }
}

/// Beside semicolons a comma is a decimal point. Elsewhere it is one unless it could mark thousands, as in 1,234.
pub(in crate::formats) fn is_decimal_comma(
    (whole, fraction): (&str, &str),
    separator: char,
) -> bool {
    separator == ';' || fraction.len() != 3 || whole == "0"
}

/// Why a token is not what was `wanted`.
pub(in crate::formats) fn refusal(token: &str, wanted: &str) -> String {
    let is_grouped = token
        .chars()
        .all(|symbol| symbol.is_ascii_digit() || is_space(symbol) || ",.'-".contains(symbol));
    let hint = if is_grouped && token.len() > 4 {
        "; write it with no thousands separators"
    } else {
        ""
    };
    format!("{} is not {wanted}{hint}", quoted(token))
}

enum Store {
    Ascii(Vec<u8>),
    Symbols(Vec<u32>),
    Numbers(Vec<f64>, BTreeMap<usize, char>),
}

pub(super) struct Cells {
    store: Store,
    /// The line of each finished row.
    lines: Vec<usize>,
    cols: usize,
}

impl Default for Cells {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl Cells {
    pub fn with_capacity(cells: usize) -> Self {
        Self {
            store: Store::Ascii(Vec::with_capacity(cells)),
            lines: Vec::new(),
            cols: 0,
        }
    }

    fn len(&self) -> usize {
        match &self.store {
            Store::Ascii(cells) => cells.len(),
            Store::Symbols(cells) => cells.len(),
            Store::Numbers(cells, _) => cells.len(),
        }
    }

    /// The cells so far in the unfinished row.
    fn in_row(&self) -> usize {
        self.len() - self.lines.len() * self.cols
    }

    /// The cells as bytes, for a fast path to add to, while all are ASCII.
    pub fn ascii(&mut self) -> Option<&mut Vec<u8>> {
        if let Store::Ascii(bytes) = &mut self.store {
            Some(bytes)
        } else {
            None
        }
    }

    #[inline]
    pub fn symbol(&mut self, symbol: char) {
        match &mut self.store {
            Store::Ascii(bytes) if symbol.is_ascii() => bytes.push(symbol as u8),
            Store::Ascii(bytes) => {
                self.store = Store::Symbols(
                    bytes
                        .iter()
                        .map(|&byte| byte.into())
                        .chain([symbol.into()])
                        .collect(),
                );
            }
            Store::Symbols(symbols) => symbols.push(symbol.into()),
            Store::Numbers(numbers, strays) => {
                strays.extend((!symbol.is_ascii_digit()).then_some((numbers.len(), symbol)));
                numbers.push(symbol.to_digit(10).map_or(f64::NAN, f64::from));
            }
        }
    }

    fn number(&mut self, value: f64) {
        let symbols: Vec<u32> = match &mut self.store {
            Store::Numbers(numbers, _) => return numbers.push(value),
            _ if value < 10.0 && f64::from(value as u8) == value => {
                return self.symbol((b'0' + value as u8).into());
            }
            Store::Ascii(bytes) => bytes.iter().map(|&byte| byte.into()).collect(),
            Store::Symbols(symbols) => std::mem::take(symbols),
        };
        self.store = Store::Numbers(Vec::new(), BTreeMap::new());
        symbols
            .into_iter()
            .filter_map(char::from_u32)
            .for_each(|symbol| self.symbol(symbol));
        self.number(value);
    }

    /// Adds one character or number.
    #[inline]
    pub fn token(&mut self, token: &str, line: usize) -> Result<()> {
        let mut symbols = token.chars().filter(|&symbol| !is_presentation(symbol));
        if let (Some(only), None) = (symbols.next(), symbols.next()) {
            self.symbol(only);
            return Ok(());
        }
        let column = self.in_row() + 1;
        match number(trim(token)) {
            Some(value) => self.number(value),
            None if token.is_empty() => {
                bail!("line {line}, column {column}: the cell is empty; write nan for no data")
            }
            None => bail!(
                "line {line}, column {column}: {}",
                refusal(token, "a number or one character")
            ),
        }
        Ok(())
    }

    pub fn row_of_symbols(&mut self, text: &str, line: usize) -> Result<()> {
        match self.ascii() {
            Some(bytes) if text.is_ascii() => bytes.extend_from_slice(text.as_bytes()),
            _ => {
                let symbols = text.chars().filter(|&symbol| !is_presentation(symbol));
                symbols.for_each(|symbol| self.symbol(if is_space(symbol) { ' ' } else { symbol }));
            }
        }
        self.end_row(line)
    }

    pub fn end_row(&mut self, line: usize) -> Result<()> {
        let (found, cols) = (self.in_row(), self.cols);
        match self.lines.first() {
            None => self.cols = found,
            Some(first) if found != cols => {
                let (column, row) = (found.min(cols) + 1, self.lines.len());
                bail!(
                    "line {line}, column {column}: row {row} has {found} cells, and row 0, on line {first}, has {cols}"
                );
            }
            Some(_) => {}
        }
        self.lines.push(line);
        Ok(())
    }

    pub fn finish(self, format: &'static str) -> Result<Raster> {
        let shape = Shape::checked(self.lines.len(), self.cols)?;
        let (values, meaning, strays) = match self.store {
            Store::Ascii(mut bytes)
                if bytes
                    .iter()
                    .fold(true, |all, byte| all & byte.is_ascii_digit()) =>
            {
                bytes.iter_mut().for_each(|byte| *byte -= b'0');
                (Values::U8(bytes), Meaning::Numbers, BTreeMap::new())
            }
            Store::Ascii(bytes) => (bytes.into(), Meaning::Symbols, BTreeMap::new()),
            Store::Symbols(symbols) => (symbols.into(), Meaning::Symbols, BTreeMap::new()),
            Store::Numbers(numbers, strays) => (numbers.into(), Meaning::Numbers, strays),
        };
        let mut raster = Raster::of(shape, values);
        (raster.header.meaning, raster.strays) = (meaning, strays);
        raster.header.origin = Origin {
            format,
            lines: self.lines.into(),
            ..Origin::default()
        };
        Ok(raster)
    }
}

/// A mark that chooses how the arrow before it is drawn, and is no cell.
fn is_presentation(symbol: char) -> bool {
    matches!(symbol, '\u{fe0e}' | '\u{fe0f}')
}
