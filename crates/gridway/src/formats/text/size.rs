//! A first line that states the grid's size, as `ROWS COLS` or as `N` for a square.

use super::hints::{Hints, header_no, header_yes};
use super::layout::Layout;
use super::lines::{Line, filled, is_space, trim};
use super::number::is_cell;
use crate::control::note;
use crate::error::{Result, bail};
use crate::space::Shape;

#[derive(Clone, Copy)]
pub(super) struct StatedSize {
    line: usize,
    shape: Shape,
}

impl StatedSize {
    /// The size that the first line states for the `rows` below it, unless it is a row itself.
    pub fn find(first: Line, rows: &[Line], layout: Layout, hints: Hints) -> Result<Option<Self>> {
        let line = first.number;
        let Some(shape) = parse_size(first.text, layout) else {
            return Ok(None);
        };
        let size = Self { line, shape };
        if hints.header == Some(true) {
            return Ok(Some(size));
        }

        let found = Shape {
            rows: filled(rows).count(),
            cols: layout.width(rows[0].text),
        };
        let could_be_row = could_be_row(first.text, found.cols, layout, hints);
        if shape != found {
            // A row of digits that is a little too long or short is likelier than so vast a size.
            let is_vast =
                layout == Layout::SideBySide && shape.rows.min(shape.cols) > 100 * found.rows;
            // Otherwise the size stands, and `check` reports that it is wrong.
            return Ok((!could_be_row && !is_vast).then_some(size));
        }

        let has_digits = |row: &Line| row.text.contains(|c: char| c.is_ascii_digit());
        if could_be_row && rows.iter().any(has_digits) {
            let no = header_no();
            if hints.numbers {
                let yes = header_yes();
                bail!("line {line} could be the grid's size or its first row; pass {yes} or {no}");
            }
            note(format!(
                "line {line} is read as the size; if it is a row, pass {no}"
            ));
        }
        Ok(Some(size))
    }

    pub fn check(self, found: Shape) -> Result<()> {
        let Self { line, shape } = self;
        if shape != found {
            bail!(
                "line {line} gives the size as {shape}, but the grid below it is {found}; \
                 if that line is a row, pass {}",
                header_no()
            );
        }
        Ok(())
    }
}

fn parse_size(text: &str, layout: Layout) -> Option<Shape> {
    if layout.tokens(text).any(|token| token.is_empty()) {
        return None;
    }
    let is_gap = |symbol| is_space(symbol) || matches!(symbol, ',' | ';' | '"' | '×');
    let mut sides = text.split(is_gap).filter(|side| !side.is_empty());
    let rows = parse_side(sides.next()?)?;
    let cols = match sides.next() {
        Some(side) => parse_side(side)?,
        None => rows,
    };
    sides.next().is_none().then_some(Shape { rows, cols })
}

/// `010` and `+1` are cells, though they parse as numbers.
fn parse_side(text: &str) -> Option<usize> {
    if text.starts_with(['0', '+']) {
        return None;
    }
    text.parse().ok()
}

/// Whether a line could be a row of so many cells.
fn could_be_row(text: &str, cols: usize, layout: Layout, hints: Hints) -> bool {
    // A spreadsheet pads a size to the grid's width, but also a row whose last weights are missing.
    let is_padded_row = match layout {
        Layout::Separated(separator) => hints.numbers && text.split(separator).count() == cols,
        _ => false,
    };
    let is_visible_cell = |token: &str| is_cell(token) && !trim(token).is_empty();
    (layout.width(text) == cols || is_padded_row)
        && layout.tokens(text).all(|token| is_visible_cell(&token))
}
