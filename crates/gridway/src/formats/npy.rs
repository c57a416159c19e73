//! NumPy's `.npy` files: a mark, a version, a header's length, the header, and then the cells.
//!
//! The header is a Python dictionary, such as
//! `{'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }`.

use crate::error::{Error, Result, bail, invalid, quoted};
use crate::grid::{Header, Raster, ValueType};
use crate::space::{Pos, Shape, Window};
use std::io::{Seek, SeekFrom, Write};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy's marks for this machine's byte order, and for the other.
const NATIVE_ORDER: char = if cfg!(target_endian = "big") {
    '>'
} else {
    '<'
};
const FOREIGN_ORDER: char = if cfg!(target_endian = "big") {
    '<'
} else {
    '>'
};

/// How the cells are stored.
struct Layout {
    shape: Shape,
    value_type: ValueType,
    is_bool: bool,
    is_swapped: bool,
    is_by_columns: bool,
}

pub(super) fn read(bytes: &[u8]) -> Result<Raster> {
    let (header, body) = split_header(bytes)?;
    let layout = Layout::parse(header)?;
    let shape = layout.shape;
    let size = layout.value_type.size();
    if shape.cells() * size != body.len() {
        bail!(
            "the header claims {shape} cells in {} bytes, and the file holds {}",
            shape.cells() * size,
            body.len()
        );
    }

    let mut values = layout.value_type.zeros(shape.cells());
    let cells = values.bytes_mut();
    if layout.is_by_columns {
        for (cell, pos) in cells.chunks_mut(size).zip(shape.positions()) {
            let start = (pos.col * shape.rows + pos.row) * size;
            cell.copy_from_slice(&body[start..start + size]);
        }
    } else {
        cells.copy_from_slice(body);
    }
    if layout.is_swapped {
        for cell in cells.chunks_mut(size) {
            cell.reverse();
        }
    }
    if layout.is_bool {
        // NumPy takes any byte but 0 for true, and Pillow stores 255.
        for cell in cells {
            *cell = u8::from(*cell != 0);
        }
    }
    let mut raster = Raster::of(shape, values);
    raster.header.origin.format = "NumPy array";
    Ok(raster)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    invalid!("the .npy header is damaged: {cause}")
}

/// The header's text, and the bytes after it.
fn split_header(bytes: &[u8]) -> Result<(&str, &[u8])> {
    let cut_short = || invalid!("the .npy header is cut short");
    let Some(after_magic) = bytes.strip_prefix(MAGIC) else {
        return Err(damaged("the file does not start with NumPy's mark"));
    };
    let (length, rest) = match *after_magic {
        [1, 0, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, 0, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        [major, minor, _, _, _, _, ..] => bail!("version {major}.{minor} of .npy is not known"),
        _ => return Err(cut_short()),
    };
    let (header, body) = rest
        .split_at_checked(length as usize)
        .ok_or_else(cut_short)?;
    let header = str::from_utf8(header).map_err(|_| damaged("it is not text"))?;
    Ok((header, body))
}

impl Layout {
    fn parse(header: &str) -> Result<Self> {
        let Some(entries) = between(header.trim(), '{', '}') else {
            return Err(damaged("it is not a dictionary"));
        };
        let entries = split_at_commas(entries);
        let description = value_of("descr", &entries)?;
        let (value_type, is_swapped) = parse_type(description)?;
        let is_by_columns = match value_of("fortran_order", &entries)? {
            "True" => true,
            "False" => false,
            _ => return Err(damaged("`fortran_order` is neither True nor False")),
        };
        Ok(Self {
            shape: parse_shape(value_of("shape", &entries)?)?,
            value_type,
            is_bool: description.contains('b'),
            is_swapped,
            is_by_columns,
        })
    }
}

fn between(text: &str, opening: char, closing: char) -> Option<&str> {
    text.strip_prefix(opening)?.strip_suffix(closing)
}

fn unquoted(text: &str) -> Option<&str> {
    between(text, '\'', '\'').or(between(text, '"', '"'))
}

/// Splits at the commas that stand outside all brackets and strings. One may end the list.
fn split_at_commas(list: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0usize;
    let mut open_quote = None;
    for (index, symbol) in list.char_indices() {
        match symbol {
            _ if open_quote == Some(symbol) => open_quote = None,
            _ if open_quote.is_some() => {}
            '\'' | '"' => open_quote = Some(symbol),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => {
                items.push(list[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
    }
    let last = list[start..].trim();
    if !last.is_empty() {
        items.push(last);
    }
    items
}

/// As in Python, the last entry with a key is the one that counts.
fn value_of<'a>(key: &str, entries: &[&'a str]) -> Result<&'a str> {
    for entry in entries.iter().rev() {
        if let Some((name, value)) = entry.split_once(':')
            && unquoted(name.trim()) == Some(key)
        {
            return Ok(value.trim());
        }
    }
    Err(damaged(format!("it has no `{key}`")))
}

/// The type that a description such as `'<f4'` names, and whether its bytes must be swapped.
fn parse_type(description: &str) -> Result<(ValueType, bool)> {
    if description.starts_with('[') {
        bail!("the .npy file holds records, and a grid is plain numbers");
    }
    let name = unquoted(description).ok_or_else(|| damaged("`descr` is not a string"))?;
    let unsupported = || {
        let name = quoted(name);
        invalid!("the array's type {name} is not a bool, an integer, float32 or float64")
    };
    let mut symbols = name.chars();
    let order = symbols.next();
    let letter = symbols.next();
    let value_type = match (letter, symbols.as_str().parse()) {
        (Some('b'), Ok(1)) => ValueType::U8,
        (Some(letter), Ok(size)) => ValueType::named(letter, size).ok_or_else(unsupported)?,
        _ => return Err(unsupported()),
    };
    match order {
        Some(NATIVE_ORDER) => Ok((value_type, false)),
        Some(FOREIGN_ORDER) => Ok((value_type, true)),
        Some('|') if value_type.size() == 1 => Ok((value_type, false)),
        _ => Err(unsupported()),
    }
}

fn parse_shape(text: &str) -> Result<Shape> {
    let Some(sides) = between(text, '(', ')').or(between(text, '[', ']')) else {
        return Err(damaged("`shape` is not a tuple"));
    };
    let sides = split_at_commas(sides);
    let [rows, cols] = sides[..] else {
        bail!("the array has {} dimensions, and a grid has 2", sides.len());
    };
    let side = |text: &str| {
        parse_integer(text).ok_or_else(|| damaged(format!("{} is not a size", quoted(text))))
    };
    Shape::checked(side(rows)?, side(cols)?)
}

/// An integer as Python reads one. Python 2 wrote an `L` after it.
fn parse_integer(text: &str) -> Option<usize> {
    let text = text
        .trim_end_matches('L')
        .replace('_', "")
        .to_ascii_lowercase();
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = text.strip_prefix(prefix) {
            return usize::from_str_radix(digits, radix).ok();
        }
    }
    text.parse().ok()
}

/// Writes each window straight to its place in the stream.
pub(crate) struct Writer<W> {
    stream: W,
    shape: Shape,
    value_size: usize,
    /// Where the first cell lies in the stream.
    body_start: u64,
}

impl<W: Write + Seek> Writer<W> {
    pub fn start(mut stream: W, header: &Header) -> Result<Self> {
        let preamble = preamble(header.shape, header.value_type);
        stream.write_all(&preamble)?;
        Ok(Self {
            stream,
            shape: header.shape,
            value_size: header.value_type.size(),
            body_start: preamble.len() as u64,
        })
    }

    pub fn put(&mut self, window: Window, bytes: &[u8]) -> Result<()> {
        if window.shape.cols == self.shape.cols {
            return self.write_at(window.corner, bytes);
        }
        let rows = bytes.chunks(window.shape.cols * self.value_size);
        for (row, bytes) in window.rows().zip(rows) {
            self.write_at(Pos::new(row, window.corner.col), bytes)?;
        }
        Ok(())
    }

    fn write_at(&mut self, first: Pos, bytes: &[u8]) -> Result<()> {
        let offset = self.shape.index(first) * self.value_size;
        self.stream
            .seek(SeekFrom::Start(self.body_start + offset as u64))?;
        Ok(self.stream.write_all(bytes)?)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.stream.flush()?)
    }
}

/// What precedes the cells, in version 1.0 of the format.
fn preamble(shape: Shape, value_type: ValueType) -> Vec<u8> {
    /// The mark, the version, the length, and the line break that ends the header.
    const FRAME: usize = MAGIC.len() + 2 + 2 + 1;
    /// The cells start at a multiple of this.
    const ALIGNMENT: usize = 64;

    let Shape { rows, cols } = shape;
    let letter = value_type.letter();
    let size = value_type.size();
    let order = if size == 1 { '|' } else { NATIVE_ORDER };
    let fields = format!(
        "{{'descr': '{order}{letter}{size}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}"
    );
    let width = (fields.len() + FRAME).next_multiple_of(ALIGNMENT) - FRAME;
    let line = format!("{fields:width$}\n");
    let length = (line.len() as u16).to_le_bytes();
    [MAGIC, &[1, 0], &length, line.as_bytes()].concat()
}
