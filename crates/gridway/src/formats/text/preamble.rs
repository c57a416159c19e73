//! What may stand above and beside a grid: a title, its size, and the labels of a data frame.

use super::cells::number;
use super::layout::{Layout, is_cell};
use super::{Hints, Line, is_space, trim, without_blank_ends};
use crate::control::note;
use crate::error::{Result, bail, quoted};
use crate::space::Shape;
use std::collections::BTreeSet;

pub(super) struct Body<'a> {
    pub rows: &'a [Line<'a>],
    pub skipped_columns: usize,
    /// The size that was stated, and on which line.
    size: Option<(usize, Shape)>,
}

impl Body<'_> {
    pub fn check_size(&self, found: Shape) -> Result<()> {
        match self.size {
            Some((line, stated)) if stated != found => bail!(
                "line {line} gives the size as {stated}, but the grid below it is {found}; \
                 if that line is a row, pass --header no"
            ),
            _ => Ok(()),
        }
    }
}

pub(super) fn strip<'a>(
    mut lines: &'a [Line<'a>],
    layout: Layout,
    hints: Hints,
) -> Result<Body<'a>> {
    while lines.len() > 1 && is_title(lines, layout) {
        skip_title(lines[0]);
        lines = without_blank_ends(&lines[1..]);
    }
    let (first, rest) = (lines[0], without_blank_ends(&lines[1..]));
    let mut body = Body {
        rows: lines,
        skipped_columns: 0,
        size: None,
    };
    if !rest.is_empty() && hints.header != Some(false) {
        if has_labels(first, rest, layout, hints)? {
            body.rows = rest;
        } else if let Some(size) = stated_size(first, rest, layout, hints)? {
            (body.rows, body.size) = (rest, Some((first.number, size)));
        } else if hints.header == Some(true) {
            bail!(
                "line {}: --header yes expects a size such as `3 4`, not {}",
                first.number,
                quoted(first.text)
            );
        }
    }
    if layout != Layout::SideBySide {
        let empty = |row: &Line| {
            layout
                .tokens(row.text)
                .take_while(|token| token.is_empty())
                .count()
        };
        body.skipped_columns = body
            .rows
            .iter()
            .filter(|row| !row.is_blank())
            .map(empty)
            .min()
            .unwrap_or(0);
        let labelled = body.size.is_none() && body.rows.len() < lines.len();
        body.skipped_columns += usize::from(has_index(
            labelled.then_some(first),
            body.rows,
            layout,
            hints,
        ));
    }
    Ok(body)
}

pub(super) fn skip_title(line: Line) {
    note(format!(
        "line {} is skipped as a title: {}",
        line.number,
        quoted(line.text.trim_end_matches([',', ';', ' ']))
    ));
}

/// Letters that no job reads as a cell.
fn foreign_letters(text: &str) -> usize {
    let foreign = text
        .chars()
        .filter(|&c| c.is_alphabetic() && !"urdlneswovxg".contains(c.to_ascii_lowercase()));
    foreign
        .map(|letter| if letter.is_ascii() { 1 } else { 2 })
        .sum()
}

/// Whether a line reads as words, whatever follows it.
pub(super) fn is_prose(text: &str) -> bool {
    let letters = text.chars().filter(|symbol| symbol.is_alphabetic()).count();
    let marks = text
        .chars()
        .filter(|&symbol| !is_space(symbol) && !matches!(symbol, ',' | ';' | '"'))
        .count();
    let words = text
        .split(|symbol: char| !symbol.is_alphabetic())
        .filter(|word| word.len() >= 3 && !is_cell(word));
    3 * letters >= marks && words.count() > 0
}

/// A line that could be a mistyped row is never a title.
fn is_title(lines: &[Line], layout: Layout) -> bool {
    let (text, last) = (trim(lines[0].text), lines[lines.len() - 1].text);
    if !is_prose(text) {
        return false;
    }
    let (width, row_width) = (layout.tokens(text).count(), layout.tokens(last).count());
    let set_apart = lines[1].is_blank() && lines.get(3).is_none_or(|line| !line.is_blank());
    if layout == Layout::SideBySide {
        let below = |symbol: char| {
            lines[1..]
                .iter()
                .rev()
                .take(1000)
                .any(|line| line.text.contains(symbol))
        };
        let unlike_rows = text
            .chars()
            .filter(|&symbol| symbol.is_alphabetic() && !below(symbol))
            .collect::<String>();
        let has_words = text.contains(is_space) && !trim(last).contains(is_space);
        let foreign = foreign_letters(&unlike_rows);
        let mostly_unlike =
            3 * unlike_rows.chars().count() >= text.chars().filter(|&c| !is_space(c)).count();
        let apart = set_apart || has_words || width.abs_diff(row_width) > 1;
        let letters_below = last.contains(char::is_alphabetic);
        return mostly_unlike
            && (foreign >= 2 || (apart && (foreign == 1 || !letters_below)))
            && (apart || width != row_width);
    }
    let cells = layout.tokens(text).filter(|token| is_cell(token)).count();
    match cells {
        // NumPy writes a header as a comment.
        _ if text.starts_with("# ") && 2 * cells <= width => true,
        0 => {
            width != row_width
                || set_apart
                || text.contains(is_space) && layout != Layout::Spaced && width < 3
        }
        _ => 2 * cells <= width && (width != row_width || set_apart),
    }
}

fn counts_up(tokens: impl Iterator<Item = impl AsRef<str>>, from: usize) -> bool {
    tokens
        .zip(from..)
        .all(|(token, expected)| token.as_ref().parse() == Ok(expected))
}

/// Whether the rows hold only what a plain map can, from some column on.
fn is_plain_map(rows: &[Line], layout: Layout, from: usize) -> bool {
    let tokens = rows
        .iter()
        .flat_map(|row| layout.tokens(row.text).skip(from));
    tokens
        .filter_map(|token| number(&token))
        .all(|value| [0.0, 1.0, 2.0].contains(&value))
}

fn is_numbered(rows: &[Line], layout: Layout) -> bool {
    let firsts = || {
        rows.iter()
            .filter(|row| !row.is_blank())
            .filter_map(|row| layout.tokens(row.text).next())
    };
    counts_up(firsts(), 0) || counts_up(firsts(), 1)
}

/// Whether the first line names the columns.
fn has_labels(first: Line, rest: &[Line], layout: Layout, hints: Hints) -> Result<bool> {
    if layout == Layout::SideBySide {
        return Ok(false);
    }
    let labels: Vec<_> = layout.tokens(first.text).collect();
    let (width, line) = (layout.tokens(rest[0].text).count(), first.number);
    let named = &labels[usize::from(labels.first().is_some_and(|label| label.is_empty()))..];
    let is_distinct = || named.iter().collect::<BTreeSet<_>>().len() == named.len();
    let has_numbers = || {
        layout
            .tokens(rest[0].text)
            .all(|token| number(&token).is_some())
    };
    let is_name = |label: &str| label.starts_with(char::is_alphabetic) && number(label).is_none();
    let names = named.iter().all(|label| is_name(label))
        && (named.iter().all(|label| !is_cell(label))
            || has_numbers() && foreign_letters(first.text) > 1)
        && is_distinct();
    let numbers = !named.is_empty() && counts_up(named.iter(), 0);
    let is_labels = match width.checked_sub(named.len()) {
        Some(1) => {
            (names || numbers) && is_numbered(rest, layout) && (labels.len() == width || width > 2)
        }
        Some(0) if numbers && hints.header.is_none() && layout != Layout::Spaced && width >= 3 => {
            let has_fractions = layout.tokens(rest[0].text).all(|token| token.contains('.'));
            let has_letters = layout
                .tokens(rest[0].text)
                .all(|token| number(&token).is_none());
            let plain = !hints.numbers && is_plain_map(rest, layout, 0);
            match has_fractions || has_letters || (plain && width > 3) {
                true => true,
                false if plain => {
                    note(format!(
                        "line {line} is read as a row; if it numbers the columns, pass --header yes"
                    ));
                    false
                }
                false => bail!(
                    "line {line} could number the columns or be a row; pass --header yes or --header no"
                ),
            }
        }
        Some(0) => names || (numbers && hints.header == Some(true)),
        _ => false,
    };
    if is_labels {
        note(format!("line {line} is skipped as column labels"));
    }
    Ok(is_labels)
}

/// Whether the first column numbers the rows.
fn has_index(labels: Option<Line>, rows: &[Line], layout: Layout, hints: Hints) -> bool {
    let width = layout.tokens(rows[0].text).count();
    if width < 2 || !is_numbered(rows, layout) {
        return false;
    }
    let unlabelled = labels.is_some_and(|line| {
        layout
            .tokens(line.text)
            .filter(|label| !label.is_empty())
            .count()
            < width
    });
    let is_index =
        unlabelled || (rows.len() > 3 && !hints.numbers && is_plain_map(rows, layout, 1));
    if is_index {
        note("the first column is skipped as row numbers");
    } else if rows.len() > 3 && layout != Layout::Spaced {
        note("the first column counts up like row numbers, but is read as cells");
    }
    is_index
}

/// The size that the first line states, if it is one.
fn stated_size(first: Line, rest: &[Line], layout: Layout, hints: Hints) -> Result<Option<Shape>> {
    if layout.tokens(first.text).any(|token| token.is_empty()) {
        return Ok(None);
    }
    let parts = first
        .text
        .split(|c| is_space(c) || matches!(c, ',' | ';' | '"' | '×'))
        .filter(|part| !part.is_empty());
    let side = |part: &str| {
        part.parse::<usize>()
            .ok()
            .filter(|_| !part.starts_with(['0', '+']))
    };
    let stated = match parts
        .take(3)
        .map(side)
        .collect::<Option<Vec<_>>>()
        .as_deref()
    {
        Some(&[side]) => Shape {
            rows: side,
            cols: side,
        },
        Some(&[rows, cols]) => Shape { rows, cols },
        _ => return Ok(None),
    };
    let found = Shape {
        rows: rest.iter().filter(|row| !row.is_blank()).count(),
        cols: layout.tokens(rest[0].text).count(),
    };
    // A spreadsheet pads a size to the grid's width, but so it does a row whose last weights are missing.
    let is_padded =
        matches!(layout, Layout::Separated(mark) if first.text.split(mark).count() == found.cols);
    let is_row = (layout.tokens(first.text).count() == found.cols || (is_padded && hints.numbers))
        && layout
            .tokens(first.text)
            .all(|token| is_cell(&token) && !trim(&token).is_empty())
        && (stated != found
            || rest
                .iter()
                .any(|row| row.text.contains(|c: char| c.is_ascii_digit())));
    let line = first.number;
    match hints.header {
        None if is_row && stated != found => return Ok(None),
        // A first row of digits that is a little too long or short is likelier than so vast a size.
        None if layout == Layout::SideBySide
            && stated != found
            && stated.rows.min(stated.cols) > 100 * found.rows =>
        {
            return Ok(None);
        }
        None if is_row && hints.numbers => {
            bail!(
                "line {line} could be the grid's size or its first row; pass --header yes or --header no"
            )
        }
        None if is_row => note(format!(
            "line {line} is read as the size; if it is a row, pass --header no"
        )),
        _ => {}
    }
    Ok(Some(stated))
}
