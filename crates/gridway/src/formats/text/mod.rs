//! Grids as people type, paste and export them.

mod brackets;
mod cells;
mod layout;
mod preamble;

use crate::control::note;
use crate::error::{Error, Result, bail};
use crate::grid::Raster;
use cells::Cells;
use layout::Layout;

#[cfg(feature = "files")]
pub(super) use cells::{is_decimal_comma, number, refusal};

/// What the caller knows about the text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    /// Whether the first line is a size or column labels, and no row.
    pub header: Option<bool>,
    /// Whether any number may be a cell, as with weights and direction codes.
    pub numbers: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// A spreadsheet writes an empty row as separators alone, and Markdown puts a fence around a grid.
    pub fn is_blank(&self) -> bool {
        self.text
            .chars()
            .all(|symbol| is_space(symbol) || matches!(symbol, ',' | ';'))
            || self
                .text
                .strip_prefix("```")
                .is_some_and(|name| trim(name).chars().all(char::is_alphabetic))
    }
}

/// Any Unicode space, those of no width, and the end-of-file mark of DOS.
pub(super) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Splits at LF, CRLF and CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut rest, mut number) = (text, 0);
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes())
            .or((!rest.is_empty()).then_some(rest.len()))?;
        let (text, after) = rest.split_at(end);
        rest = ["\r\r\n", "\r\n", "\r", "\n"]
            .iter()
            .find_map(|ending| after.strip_prefix(ending))
            .unwrap_or(after);
        number += 1;
        Some(Line { number, text })
    })
}

/// The separator that Excel's `sep=;` line names.
pub(super) fn stated_separator(line: &str) -> Option<char> {
    let mut named = line
        .trim_start_matches(['"', ' '])
        .strip_prefix("sep=")?
        .chars();
    named
        .next()
        .filter(|&separator| named.all(|rest| rest == separator || rest == '"' || is_space(rest)))
}

fn without_blank_ends<'a, 'b>(mut lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
    while let [first, rest @ ..] = lines
        && first.is_blank()
    {
        lines = rest;
    }
    while let [rest @ .., last] = lines
        && last.is_blank()
    {
        lines = rest;
    }
    lines
}

pub(crate) fn parse(text: &str, hints: Hints) -> Result<Raster> {
    let text = text.trim_start_matches('\u{feff}');
    if let Some(start) = brackets::start(text) {
        return brackets::parse(text, start);
    }
    let all: Vec<_> = lines(text).collect();
    let mut lines = without_blank_ends(&all);
    let stated = lines.first().and_then(|line| stated_separator(line.text));
    if stated.is_some() {
        lines = without_blank_ends(&lines[1..]);
    }
    if lines.is_empty() {
        bail!("the input is empty: it holds no grid");
    }
    let layout = stated.map_or_else(|| Layout::of(lines, hints.numbers), Layout::Separated);
    let body = preamble::strip(lines, layout, hints)?;
    let raster = layout.read(body.rows, body.skipped_columns)?;
    body.check_size(raster.shape())?;
    check_blank_rows(&all, &raster, layout, hints)?;
    Ok(raster)
}

/// A line that was skipped as blank could have been a row: of spaces in a drawn maze, or of missing numbers.
fn check_blank_rows(all: &[Line], raster: &Raster, layout: Layout, hints: Hints) -> Result<()> {
    let (rows, cols) = (&raster.header.origin.lines, raster.shape().cols);
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    for Line { number, text } in all
        .iter()
        .filter(|line| line.is_blank() && (first - 1..=last + 1).contains(&line.number))
    {
        let is_inside = (first..=last).contains(number);
        match layout {
            Layout::Separated(mark) if hints.numbers && text.contains(mark) => match is_inside {
                true => bail!(
                    "line {number}: the row's cells are empty; write nan for no data, or remove the line"
                ),
                false => note(format!(
                    "line {number} is skipped, as its cells are empty; write nan for no data"
                )),
            },
            Layout::SideBySide
                if !is_inside
                    && raster.is_text()
                    && cols > 1
                    && text.chars().count() == cols
                    && trim(text).is_empty() =>
            {
                note(format!(
                    "line {number} is skipped as blank; if it is a row of open cells, write them as dots"
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Reads a text grid: characters side by side, separated values, or nested brackets.
impl std::str::FromStr for Raster {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text, Hints::default())
    }
}

/// Reads a text grid with the default [`Legend`](crate::Legend).
impl std::str::FromStr for crate::grid::Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        crate::grid::Legend::new().grid(&text.parse()?)
    }
}

impl Raster {
    /// A raster with one string for each row, such as `["S.#", "..E"]`.
    pub fn from_rows<S: AsRef<str>>(rows: &[S]) -> Result<Self> {
        let lines = rows.iter().zip(1..).map(|(row, number)| Line {
            number,
            text: row.as_ref(),
        });
        exact_rows(&lines.collect::<Vec<_>>())
    }
}

/// Rows whose bounds are known, so that every space at their ends is a cell.
fn exact_rows(rows: &[Line]) -> Result<Raster> {
    match Layout::of(rows, false) {
        Layout::SideBySide => {
            let mut cells = Cells::default();
            rows.iter().try_for_each(|row| {
                cells.row_of_symbols(row.text.trim_end_matches(['\r', '\n']), row.number)
            })?;
            cells.finish("text grid")
        }
        layout => layout.read(rows, 0),
    }
}
