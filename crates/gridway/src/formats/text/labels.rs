//! The column labels and row numbers that pandas, R and spreadsheets write around a grid.

use super::hints::{Hints, header_no, header_yes};
use super::layout::Layout;
use super::lines::{Line, filled};
use super::number::{is_cell, number};
use super::title::foreign_letters;
use crate::control::note;
use crate::error::{Result, bail};
use std::borrow::Cow;
use std::collections::BTreeSet;

/// Whether the first line labels the columns of the `rows` below it.
pub(super) fn is_column_labels(
    first: Line,
    rows: &[Line],
    layout: Layout,
    hints: Hints,
) -> Result<bool> {
    if layout == Layout::SideBySide {
        return Ok(false);
    }
    let tokens: Vec<_> = layout.tokens(first.text).collect();
    // The corner above the row numbers is empty.
    let has_corner = tokens.first().is_some_and(|token| token.is_empty());
    let labels = &tokens[usize::from(has_corner)..];
    let row: Vec<_> = layout.tokens(rows[0].text).collect();
    let are_names = are_names(labels, &row, first);
    let are_numbers = !labels.is_empty() && counts_up(labels.iter(), 0);

    if labels.len() + 1 == row.len() {
        // A lone label with no corner beside it could be a size, or a short row.
        let is_clear = has_corner || labels.len() > 1;
        return Ok((are_names || are_numbers) && is_clear && are_numbered(rows, layout));
    }
    if labels.len() != row.len() {
        return Ok(false);
    }
    if !are_numbers {
        return Ok(are_names);
    }
    match hints.header {
        Some(is_header) => Ok(is_header),
        None if layout == Layout::Spaced || row.len() < 3 => Ok(false),
        None => is_column_numbers(first, &row, !hints.numbers && is_plain_map(rows, layout, 0)),
    }
}

/// Whether the labels are distinct names, and not the cells of a letter maze.
fn are_names(labels: &[Cow<str>], row: &[Cow<str>], line: Line) -> bool {
    let is_name = |label: &str| label.starts_with(char::is_alphabetic) && number(label).is_none();
    if !labels.iter().all(|label| is_name(label)) {
        return false;
    }
    let are_distinct = labels.iter().collect::<BTreeSet<_>>().len() == labels.len();
    let are_words = labels.iter().all(|label| !is_cell(label));
    let is_row_of_numbers = row.iter().all(|token| number(token).is_some());
    are_distinct && (are_words || (is_row_of_numbers && foreign_letters(line.text) > 1))
}

/// Whether a first line of `0,1,2,…` numbers the columns. It does if it cannot be a row like the
/// next one, `row`.
fn is_column_numbers(first: Line, row: &[Cow<str>], is_plain_map: bool) -> Result<bool> {
    let line = first.number;
    let has_fractions = row.iter().all(|token| token.contains('.'));
    let has_letters = row.iter().all(|token| number(token).is_none());
    // A plain map holds no 3.
    if has_fractions || has_letters || (is_plain_map && row.len() > 3) {
        return Ok(true);
    }
    let yes = header_yes();
    if !is_plain_map {
        let no = header_no();
        bail!("line {line} could number the columns or be a row; pass {yes} or {no}");
    }
    note(format!(
        "line {line} is read as a row; if it numbers the columns, pass {yes}"
    ));
    Ok(false)
}

/// Whether the first column numbers the rows, with a note if it does or might. `labels` is the line
/// that labels the columns, if one does.
pub(super) fn has_row_numbers(
    labels: Option<Line>,
    rows: &[Line],
    layout: Layout,
    hints: Hints,
) -> bool {
    let width = layout.width(rows[0].text);
    if width < 2 || !are_numbered(rows, layout) {
        return false;
    }
    let lacks_label = labels.is_some_and(|line| {
        let labels = layout.tokens(line.text).filter(|label| !label.is_empty());
        labels.count() < width
    });
    // The fourth row's number is no cell of a plain map.
    let is_long = rows.len() > 3;
    if lacks_label || (is_long && !hints.numbers && is_plain_map(rows, layout, 1)) {
        note("the first column is skipped as row numbers");
        return true;
    }
    if is_long && layout != Layout::Spaced {
        note("the first column counts up like row numbers, but is read as cells");
    }
    false
}

fn counts_up(tokens: impl Iterator<Item = impl AsRef<str>>, from: usize) -> bool {
    let mut pairs = tokens.zip(from..);
    pairs.all(|(token, expected)| token.as_ref().parse() == Ok(expected))
}

/// Whether the first column counts up from 0, as in pandas, or from 1, as in R.
fn are_numbered(rows: &[Line], layout: Layout) -> bool {
    let first_column = || filled(rows).filter_map(|row| layout.tokens(row.text).next());
    counts_up(first_column(), 0) || counts_up(first_column(), 1)
}

/// Whether the rows hold no number that a plain map cannot, from some column on.
fn is_plain_map(rows: &[Line], layout: Layout, first_column: usize) -> bool {
    for row in rows {
        for token in layout.tokens(row.text).skip(first_column) {
            if number(&token).is_some_and(|value| ![0.0, 1.0, 2.0].contains(&value)) {
                return false;
            }
        }
    }
    true
}
