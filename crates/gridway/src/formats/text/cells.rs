//! Collects a text grid's cells in the narrowest form that holds them.

use super::lines::{is_space, trim};
use super::number::{number, refusal};
use crate::error::{Result, bail};
use crate::grid::{Meaning, Raster, Values};
use crate::space::Shape;
use crate::support::counted;
use std::collections::BTreeMap;

/// Each form gives way to a later one at the first cell that it cannot hold.
enum Store {
    /// Characters. A number from 0 to 9 is stored as its digit.
    Ascii(Vec<u8>),
    Unicode(Vec<char>),
    Numbers(Numbers),
}

#[derive(Default)]
struct Numbers {
    values: Vec<f64>,
    /// The characters among them, by index. Their values are NaN.
    strays: BTreeMap<usize, char>,
}

impl Numbers {
    fn of_symbols(symbols: impl Iterator<Item = char>) -> Self {
        let mut numbers = Self::default();
        for symbol in symbols {
            numbers.push_symbol(symbol);
        }
        numbers
    }

    fn push_symbol(&mut self, symbol: char) {
        if let Some(digit) = symbol.to_digit(10) {
            self.values.push(digit.into());
        } else {
            self.strays.insert(self.values.len(), symbol);
            self.values.push(f64::NAN);
        }
    }
}

pub(super) struct Cells {
    store: Store,
    /// The line of each finished row.
    lines: Vec<usize>,
    /// The length of the first row, once it is finished.
    cols: usize,
}

impl Cells {
    pub fn with_capacity(cells: usize) -> Self {
        Self {
            store: Store::Ascii(Vec::with_capacity(cells)),
            lines: Vec::new(),
            cols: 0,
        }
    }

    /// The cells so far in the unfinished row.
    fn in_row(&self) -> usize {
        let all = match &self.store {
            Store::Ascii(bytes) => bytes.len(),
            Store::Unicode(symbols) => symbols.len(),
            Store::Numbers(numbers) => numbers.values.len(),
        };
        all - self.lines.len() * self.cols
    }

    /// The cells as bytes, for a fast path to add to, while all are ASCII.
    pub fn ascii(&mut self) -> Option<&mut Vec<u8>> {
        match &mut self.store {
            Store::Ascii(bytes) => Some(bytes),
            _ => None,
        }
    }

    #[inline]
    fn push_symbol(&mut self, symbol: char) {
        match &mut self.store {
            Store::Ascii(bytes) if symbol.is_ascii() => bytes.push(symbol as u8),
            Store::Ascii(bytes) => {
                let mut symbols: Vec<char> = bytes.iter().copied().map(char::from).collect();
                symbols.push(symbol);
                self.store = Store::Unicode(symbols);
            }
            Store::Unicode(symbols) => symbols.push(symbol),
            Store::Numbers(numbers) => numbers.push_symbol(symbol),
        }
    }

    fn push_number(&mut self, value: f64) {
        let is_digit = value < 10.0 && f64::from(value as u8) == value;
        let mut numbers = match &mut self.store {
            Store::Numbers(numbers) => return numbers.values.push(value),
            _ if is_digit => return self.push_symbol(char::from(b'0' + value as u8)),
            Store::Ascii(bytes) => Numbers::of_symbols(bytes.iter().copied().map(char::from)),
            Store::Unicode(symbols) => Numbers::of_symbols(symbols.iter().copied()),
        };
        numbers.values.push(value);
        self.store = Store::Numbers(numbers);
    }

    /// Adds one character or number.
    #[inline]
    pub fn push_token(&mut self, token: &str, line: usize) -> Result<()> {
        let mut symbols = visible_symbols(token);
        if let Some(only) = symbols.next()
            && symbols.next().is_none()
        {
            self.push_symbol(only);
            return Ok(());
        }
        if let Some(value) = number(trim(token)) {
            self.push_number(value);
            return Ok(());
        }
        let column = self.in_row() + 1;
        if token.is_empty() {
            bail!("line {line}, column {column}: the cell is empty; write nan for no data");
        }
        let cause = refusal(token, "a number or one character");
        bail!("line {line}, column {column}: {cause}")
    }

    /// Adds a whole row, with a cell for each character.
    pub fn push_row(&mut self, text: &str, line: usize) -> Result<()> {
        if text.is_ascii()
            && let Some(bytes) = self.ascii()
        {
            bytes.extend_from_slice(text.as_bytes());
        } else {
            for symbol in visible_symbols(text) {
                self.push_symbol(if is_space(symbol) { ' ' } else { symbol });
            }
        }
        self.end_row(line)
    }

    /// Fails unless the row is as long as the first.
    pub fn end_row(&mut self, line: usize) -> Result<()> {
        let found = self.in_row();
        if self.lines.is_empty() {
            self.cols = found;
        }
        if found != self.cols {
            bail!(
                "line {line}, column {column}: row {row} has {cells}, \
                 and row 0, on line {first_line}, has {cols}",
                column = found.min(self.cols) + 1,
                row = self.lines.len(),
                cells = counted(found, "cell"),
                first_line = self.lines[0],
                cols = self.cols,
            );
        }
        self.lines.push(line);
        Ok(())
    }

    /// A grid of digits alone becomes one of numbers.
    pub fn finish(self, format: &'static str) -> Result<Raster> {
        let shape = Shape::checked(self.lines.len(), self.cols)?;
        let of_symbols = |values: Values| {
            let mut raster = Raster::of(shape, values);
            raster.header.meaning = Meaning::Symbols;
            raster
        };
        let mut raster = match self.store {
            Store::Ascii(mut bytes) if are_digits(&bytes) => {
                for byte in &mut bytes {
                    *byte -= b'0';
                }
                Raster::of(shape, Values::U8(bytes))
            }
            Store::Ascii(bytes) => of_symbols(Values::U8(bytes)),
            Store::Unicode(symbols) => {
                of_symbols(Values::U32(symbols.into_iter().map(u32::from).collect()))
            }
            Store::Numbers(Numbers { values, strays }) => Raster {
                strays,
                ..Raster::of(shape, Values::F64(values))
            },
        };
        raster.header.origin.format = format;
        raster.header.origin.lines = self.lines.into();
        Ok(raster)
    }
}

/// It has no early exit, so that it vectorises.
fn are_digits(bytes: &[u8]) -> bool {
    let mut all = true;
    for byte in bytes {
        all &= byte.is_ascii_digit();
    }
    all
}

/// Without the marks that only choose how the arrow before them is drawn.
fn visible_symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|symbol| !matches!(symbol, '\u{fe0e}' | '\u{fe0f}'))
}
