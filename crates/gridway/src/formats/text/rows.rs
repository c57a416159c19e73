//! Reading lines that are known to be the rows of a grid.

use super::cells::Cells;
use super::guess::guess_layout;
use super::hints::Hints;
use super::layout::{Layout, WALLS};
use super::lines::{Line, filled, is_space, trim};
use crate::control::note;
use crate::error::Result;
use crate::grid::Raster;

const TEXT_GRID: &str = "text grid";

/// `skipped_columns` tokens at the start of each row are no cells.
pub(super) fn read_rows(rows: &[Line], layout: Layout, skipped_columns: usize) -> Result<Raster> {
    let (separator, format) = match layout {
        Layout::SideBySide if spaces_are_cells(rows) => return read_drawing(rows),
        Layout::SideBySide => return read_characters(rows),
        Layout::Spaced => (b' ', TEXT_GRID),
        Layout::Separated(separator) => (separator as u8, "CSV"),
    };
    let mut cells = Cells::with_capacity(rows.iter().map(|row| row.text.len().div_ceil(2)).sum());
    for row in without_blank_rows(rows) {
        let is_read = match cells.ascii() {
            Some(bytes) if skipped_columns == 0 => push_every_other(row.text, separator, bytes),
            _ => false,
        };
        if !is_read {
            for token in layout.tokens(row.text).skip(skipped_columns) {
                cells.push_token(&token, row.number)?;
            }
        }
        cells.end_row(row.number)?;
    }
    cells.finish(format)
}

/// Rows whose bounds are known, as those of strings are, so that a space at an end is a cell.
pub(super) fn read_exact_rows(rows: &[Line], hints: Hints) -> Result<Raster> {
    let layout = guess_layout(rows, false);
    // Among direction codes, `S E` is south and east.
    let is_drawn = layout == Layout::SideBySide || (!hints.numbers && is_bare_trip(rows));
    if !is_drawn {
        return read_rows(rows, layout, 0);
    }
    let mut cells = Cells::with_capacity(0);
    for row in rows {
        cells.push_row(row.text.trim_end_matches(['\r', '\n']), row.number)?;
    }
    cells.finish(TEXT_GRID)
}

/// One start and one goal with only spaces around them, as in `S E`.
fn is_bare_trip(rows: &[Line]) -> bool {
    let symbols = rows.iter().flat_map(|row| row.text.chars());
    let marks: String = symbols.filter(|&c| !is_space(c)).take(3).collect();
    matches!(marks.as_str(), "SE" | "ES" | "SG" | "GS")
}

/// The fast path, for single characters with one separator between each two. For any other line it
/// adds nothing and returns false.
///
/// Each pair of bytes is read as one number and tested without a branch, so both loops vectorise.
fn push_every_other(line: &str, separator: u8, cells: &mut Vec<u8>) -> bool {
    let (pairs, &[last]) = line.trim_ascii_end().as_bytes().as_chunks::<2>() else {
        return false;
    };
    let is_cell = |byte: u8| (b'#'..=b'~').contains(&byte) & (byte != separator);
    let cell_of = |pair: &[u8; 2]| u16::from_le_bytes(*pair) as u8;
    let gap_of = |pair: &[u8; 2]| (u16::from_le_bytes(*pair) >> 8) as u8;

    let mut is_regular = is_cell(last);
    for pair in pairs {
        is_regular &= is_cell(cell_of(pair)) & (gap_of(pair) == separator);
    }
    if is_regular {
        cells.extend(pairs.iter().map(cell_of));
        cells.push(last);
    }
    is_regular
}

/// A blank line may part two grids or be a lost row, so the user is told.
fn without_blank_rows<'a>(rows: &[Line<'a>]) -> Vec<Line<'a>> {
    let (blank, others): (Vec<Line>, Vec<Line>) = rows.iter().partition(|row| row.is_blank());
    if let Some(first) = blank.first() {
        note(format!(
            "blank lines inside the grid are skipped: {}, from line {}",
            blank.len(),
            first.number
        ));
    }
    others
}

/// A space is a cell only in a maze that is drawn with them: one that has walls or a start, and
/// either a space inside a row or nothing else that could be an open cell.
fn spaces_are_cells(rows: &[Line]) -> bool {
    let any_row = |holds: &dyn Fn(&str) -> bool| rows.iter().any(|row| holds(row.text));
    let has_inner_space = |text: &str| trim(text).contains(is_space);
    // This comes first because it is quick, and settles most grids.
    if !any_row(&|text| text.contains(' ') || (!text.is_ascii() && has_inner_space(text))) {
        return false;
    }
    if !any_row(&|text| text.contains(WALLS) || text.contains('S')) {
        return false;
    }
    any_row(&has_inner_space) || !any_row(&|text| text.contains(['.', '0', 'R', 'D']))
}

/// Characters side by side, with any spaces around a row ignored.
fn read_characters(rows: &[Line]) -> Result<Raster> {
    let mut cells = Cells::with_capacity(rows.iter().map(|row| row.text.len()).sum());
    for row in without_blank_rows(rows) {
        cells.push_row(trim(row.text), row.number)?;
    }
    cells.finish(TEXT_GRID)
}

/// A maze drawn with spaces. Only the margins that all its rows share are ignored.
fn read_drawing(rows: &[Line]) -> Result<Raster> {
    let indent_of = |row: Line| row.text.chars().take_while(|&c| is_space(c)).count();
    let end_of = |row: Line| row.text.trim_end_matches(is_space).chars().count();
    let indent = filled(rows).map(indent_of).min().unwrap_or(0);
    let end = filled(rows).map(end_of).max().unwrap_or(0);

    // A line of spaces is a row of open cells, unless empty lines show that the text is spaced out.
    let is_spaced_out = rows.iter().any(|row| row.text.is_empty());
    let rows = if is_spaced_out {
        without_blank_rows(rows)
    } else {
        rows.to_vec()
    };
    let mut cells = Cells::with_capacity(rows.iter().map(|row| row.text.len()).sum());
    for row in rows {
        let inside: String = row.text.chars().take(end).skip(indent).collect();
        cells.push_row(&inside, row.number)?;
    }
    cells.finish(TEXT_GRID)
}
