//! The steps from a text to a raster.

use super::guess::guess_layout;
use super::hints::Hints;
use super::layout::Layout;
use super::lines::{Line, filled, is_space, lines, stated_separator, trim, without_blank_ends};
use super::rows::{read_exact_rows, read_rows};
use super::{brackets, preamble};
use crate::control::note;
use crate::error::{Error, Result, bail};
use crate::grid::{Grid, Legend, Raster};
use crate::memory;
use std::str::FromStr;

pub(crate) fn parse(text: &str, hints: Hints) -> Result<Raster> {
    let text = text.trim_start_matches('\u{feff}');
    if let Some(start) = brackets::find_start(text) {
        return brackets::parse(text, start, hints);
    }

    // In a long, narrow grid the list of lines is many times the size of the cells.
    let line_count = memchr::memchr_iter(b'\n', text.as_bytes()).count();
    let bytes_each = 2 * size_of::<Line>() + 3 * size_of::<usize>();
    memory::check((line_count * bytes_each) as f64, || {
        format!("reading {line_count} lines")
    })?;
    let all_lines: Vec<_> = lines(text).collect();
    let mut lines = without_blank_ends(&all_lines);
    let separator = lines.first().and_then(|line| stated_separator(line.text));
    if separator.is_some() {
        lines = without_blank_ends(&lines[1..]);
    }
    if lines.is_empty() {
        bail!("the input is empty: it holds no grid");
    }
    let layout = match separator {
        Some(separator) => Layout::Separated(separator),
        None => guess_layout(lines, hints.numbers),
    };

    let body = preamble::strip(lines, layout, hints)?;
    let raster = read_rows(body.rows, layout, body.skipped_columns)?;
    if let Some(size) = body.size {
        size.check(raster.shape())?;
    }
    check_blank_lines(&all_lines, &raster, layout, hints)?;
    if hints.numbers {
        note_empty_columns(body.rows, layout);
    }
    Ok(raster)
}

/// A spreadsheet pads a grid with empty columns, but a column of missing numbers looks the same.
/// Losing one moves the positions or the default goal.
fn note_empty_columns(rows: &[Line], layout: Layout) {
    let Layout::Separated(separator) = layout else {
        return;
    };
    let is_padding = |symbol: char| symbol != separator && (symbol == '"' || is_space(symbol));
    let texts = || filled(rows).map(|row| row.text.trim_matches(is_padding));
    let advice = "if it is a column of no data, write nan in it";
    if texts().all(|text| text.starts_with(separator)) {
        note(format!(
            "the first column is skipped, as it is empty; {advice}"
        ));
    }
    if texts().all(|text| text.ends_with(separator)) {
        note(format!(
            "the last column is skipped, as it is empty; {advice}"
        ));
    }
}

/// A line that was skipped as blank, inside the grid or next to it, could have been a row: of
/// missing numbers, or of spaces in a drawn maze.
fn check_blank_lines(lines: &[Line], raster: &Raster, layout: Layout, hints: Hints) -> Result<()> {
    let row_lines = &raster.header.origin.lines;
    let first = row_lines[0];
    let last = row_lines[row_lines.len() - 1];
    for line in lines {
        let number = line.number;
        if !(first - 1..=last + 1).contains(&number) || !line.is_blank() {
            continue;
        }
        let is_inside = (first..=last).contains(&number);
        if let Layout::Separated(separator) = layout
            && hints.numbers
            && line.text.contains(separator)
        {
            let advice = "write nan for no data";
            if is_inside {
                bail!("line {number}: the row's cells are empty; {advice}, or remove the line");
            }
            note(format!(
                "line {number} is skipped, as its cells are empty; {advice}"
            ));
        }
        if layout == Layout::SideBySide && !is_inside && could_be_open_row(line.text, raster) {
            note(format!(
                "line {number} is skipped as blank; \
                 if it is a row of open cells, write them as dots"
            ));
        }
    }
    Ok(())
}

fn could_be_open_row(text: &str, raster: &Raster) -> bool {
    let cols = raster.shape().cols;
    raster.is_text() && cols > 1 && text.chars().count() == cols && trim(text).is_empty()
}

/// Reads a text grid: characters side by side, separated values, or nested brackets.
impl FromStr for Raster {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text, Hints::default())
    }
}

/// Reads a text grid with the default [`Legend`].
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Legend::new().grid(&text.parse()?)
    }
}

impl Raster {
    /// A raster with one string for each row, such as `["S.#", "..E"]`.
    pub fn from_rows<S: AsRef<str>>(rows: &[S]) -> Result<Self> {
        Self::from_rows_with(rows, Hints::default())
    }

    /// The same for direction codes, among which `S E` is two arrows.
    #[cfg(feature = "jobs")]
    pub(crate) fn from_rows_of_codes(rows: &[String]) -> Result<Self> {
        let hints = Hints {
            header: None,
            numbers: true,
        };
        Self::from_rows_with(rows, hints)
    }

    fn from_rows_with<S: AsRef<str>>(rows: &[S], hints: Hints) -> Result<Self> {
        let mut lines = Vec::with_capacity(rows.len());
        for (number, row) in (1..).zip(rows) {
            let text = row.as_ref();
            lines.push(Line { number, text });
        }
        read_exact_rows(&lines, hints)
    }
}
