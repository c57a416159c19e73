//! How a line is cut into cells.

use super::cells::{is_decimal_comma, number};
use super::{Cells, Line, is_space, trim};
use crate::control::note;
use crate::error::Result;
use crate::grid::Raster;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// One cell for each character.
    SideBySide,
    /// Values between runs of spaces.
    Spaced,
    Separated(char),
}

/// Whether a token can be a cell.
pub(super) fn is_cell(token: &str) -> bool {
    token.chars().count() == 1 || number(token).is_some()
}

impl Layout {
    /// Judges by the last lines, as a title or a size may stand above the grid.
    pub fn of(lines: &[Line], numbers: bool) -> Self {
        /// Enough of a line to judge by.
        const GLANCE: usize = 200;
        let filled = || lines.iter().rev().filter(|line| !line.is_blank());
        let sample: Vec<_> = filled()
            .take(filled().take(18).count().div_ceil(2))
            .map(|line| trim(line.text))
            .collect();
        let most = |holds: &dyn Fn(&str) -> bool| {
            2 * sample.iter().filter(|text| holds(text)).count() >= sample.len()
        };
        let separator = [';', ',', '\t']
            .into_iter()
            .find(|&mark| most(&|text| text.contains(mark)));
        let layout = match separator {
            Some(',') if most(&|text| text.contains('\t') && !text.contains(",\t")) => {
                Self::Separated('\t')
            }
            Some(separator) => Self::Separated(separator),
            None if most(&|text| text.contains(is_space) || text.starts_with('"')) => Self::Spaced,
            // A single column of measurements.
            None if numbers
                && most(&|text| text.contains(['.', '-']) && number(text).is_some()) =>
            {
                return Self::Spaced;
            }
            None => return Self::SideBySide,
        };
        let is_drawing = |text: &str| {
            let is_word =
                |token: &str| layout != Self::Spaced && token.chars().all(char::is_alphabetic);
            let is_run = |token: &str| {
                token.len() > 1 && !is_cell(token) && !token.contains(char::is_numeric)
            };
            layout
                .tokens(text)
                .take(GLANCE)
                .any(|token| is_run(&token) && !is_word(&token))
        };
        // Rows of a drawn maze may look like spaced symbols, but then others do not.
        let has_gaps = || {
            let drawn = |line: &&Line| !line.text.contains(|c: char| c == '.' || c.is_numeric());
            let mut counts = filled()
                .take_while(drawn)
                .map(|line| layout.tokens(line.text).count());
            let walled = sample
                .iter()
                .all(|text| text.contains(['#', '@', '*', 'X', 'x']));
            walled
                && counts
                    .next()
                    .is_some_and(|first| counts.any(|count| count != first))
        };
        // Among walls and marks alone, the spaces must be the open cells.
        let lacks_ground = || {
            let all_marks = filled().all(|line| {
                line.text
                    .chars()
                    .all(|c| is_space(c) || "#@*XxSEG".contains(c))
            });
            !numbers
                && all_marks
                && filled().any(|line| line.text.contains('#') || trim(line.text).contains("  "))
        };
        let is_drawn =
            most(&is_drawing) || (layout == Self::Spaced && (has_gaps() || lacks_ground()));
        if is_drawn { Self::SideBySide } else { layout }
    }

    /// A line's cells, without their quotes or the empty ones at its end.
    pub fn tokens(self, text: &str) -> Box<dyn Iterator<Item = Cow<'_, str>> + '_> {
        match self {
            Self::SideBySide => Box::new(trim(text).split_inclusive(|_| true).map(Cow::from)),
            Self::Spaced => Box::new(
                text.split(is_space)
                    .filter(|token| !token.is_empty())
                    .map(unquoted)
                    .map(Cow::from),
            ),
            Self::Separated(separator) => {
                let mut text =
                    text.trim_end_matches(|symbol| symbol == separator || is_space(symbol));
                while let Some(before) = text
                    .strip_suffix("\"\"")
                    .and_then(|text| text.strip_suffix(separator))
                {
                    text = before;
                }
                let mut in_quotes = false;
                let ends_cell = move |symbol: char| {
                    in_quotes ^= symbol == '"';
                    symbol == separator && !in_quotes
                };
                Box::new(
                    text.split(ends_cell)
                        .map(move |token| with_decimal_point(unquoted(trim(token)), separator)),
                )
            }
        }
    }

    pub fn read(self, rows: &[Line], skipped_columns: usize) -> Result<Raster> {
        if self == Self::SideBySide {
            return read_drawing(rows);
        }
        let separator = if let Self::Separated(separator) = self {
            separator as u8
        } else {
            b' '
        };
        let mut cells =
            Cells::with_capacity(rows.iter().map(|row| row.text.len().div_ceil(2)).sum());
        for row in filled_rows(rows) {
            let bytes = cells.ascii().filter(|_| skipped_columns == 0);
            if !bytes.is_some_and(|bytes| {
                every_other(row.text.trim_ascii_end().as_bytes(), separator, bytes)
            }) {
                self.tokens(row.text)
                    .skip(skipped_columns)
                    .try_for_each(|token| cells.token(&token, row.number))?;
            }
            cells.end_row(row.number)?;
        }
        cells.finish(if self == Self::Spaced {
            "text grid"
        } else {
            "CSV"
        })
    }
}

fn unquoted(token: &str) -> &str {
    let inside = |quote: char| token.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(token)
}

fn with_decimal_point(token: &str, separator: char) -> Cow<'_, str> {
    match token.split_once(',') {
        Some((whole, fraction))
            if !whole.is_empty() && is_decimal_comma((whole, fraction), separator) =>
        {
            Some(format!("{whole}.{fraction}"))
                .filter(|text| number(text).is_some())
                .map_or(token.into(), Cow::from)
        }
        _ => token.into(),
    }
}

/// The fast path for single characters with one separator between each two.
fn every_other(line: &[u8], separator: u8, cells: &mut Vec<u8>) -> bool {
    let (pairs, &[last]) = line.as_chunks::<2>() else {
        return false;
    };
    let is_cell = |byte: u8| (b'#'..=b'~').contains(&byte) & (byte != separator);
    let split = |pair: &[u8; 2]| {
        (
            u16::from_le_bytes(*pair) as u8,
            (u16::from_le_bytes(*pair) >> 8) as u8,
        )
    };
    let regular = pairs
        .iter()
        .map(split)
        .fold(is_cell(last), |all, (cell, gap)| {
            all & is_cell(cell) & (gap == separator)
        });
    if regular {
        cells.extend(pairs.iter().map(|pair| split(pair).0));
        cells.push(last);
    }
    regular
}

/// A blank line may part two grids or be a lost row, so the user is told.
fn filled_rows<'a>(rows: &[Line<'a>]) -> Vec<Line<'a>> {
    let (blank, filled): (Vec<Line>, Vec<Line>) = rows.iter().partition(|row| row.is_blank());
    if let Some(first) = blank.first() {
        note(format!(
            "blank lines inside the grid are skipped: {}, from line {}",
            blank.len(),
            first.number
        ));
    }
    filled
}

/// Reads characters side by side. A space is a cell only in a maze that is drawn with them.
fn read_drawing(rows: &[Line]) -> Result<Raster> {
    let mut cells = Cells::with_capacity(rows.iter().map(|row| row.text.len()).sum());
    let any = |holds: &dyn Fn(&str) -> bool| rows.iter().any(|row| holds(row.text));
    let drawn =
        any(&|text| !text.is_ascii() && trim(text).contains(is_space) || text.contains(' '))
            && any(&|text| text.contains(['#', '@', '*', 'X', 'x', 'S']))
            && (any(&|text| trim(text).contains(is_space))
                || !any(&|text| text.contains(['.', '0', 'R', 'D'])));
    if !drawn {
        filled_rows(rows)
            .iter()
            .try_for_each(|row| cells.row_of_symbols(trim(row.text), row.number))?;
        return cells.finish("text grid");
    }
    let filled = || rows.iter().filter(|row| !row.is_blank());
    let indent = filled()
        .map(|row| {
            row.text
                .chars()
                .take_while(|&symbol| is_space(symbol))
                .count()
        })
        .min()
        .unwrap_or(0);
    let end = filled()
        .map(|row| row.text.trim_end_matches(is_space).chars().count())
        .max()
        .unwrap_or(0);
    let rows = if any(&str::is_empty) {
        filled_rows(rows)
    } else {
        rows.to_vec()
    };
    for row in rows {
        cells.row_of_symbols(
            &row.text.chars().take(end).skip(indent).collect::<String>(),
            row.number,
        )?;
    }
    cells.finish("text grid")
}
