//! Taking off what stands above and beside a grid: titles, and then its size or its labels.

use super::hints::{Hints, header_yes};
use super::labels::{has_row_numbers, is_column_labels};
use super::layout::Layout;
use super::lines::{Line, filled, without_blank_ends};
use super::size::StatedSize;
use super::title::{note_title, starts_with_title};
use crate::control::note;
use crate::error::{Result, bail, quoted};

/// The part of a text that holds the cells.
pub(super) struct Body<'a> {
    pub rows: &'a [Line<'a>],
    pub skipped_columns: usize,
    pub size: Option<StatedSize>,
}

/// `lines` starts and ends with a line that is not blank.
pub(super) fn strip<'a>(
    mut lines: &'a [Line<'a>],
    layout: Layout,
    hints: Hints,
) -> Result<Body<'a>> {
    while lines.len() > 1 && starts_with_title(lines, layout) {
        note_title(lines[0]);
        lines = without_blank_ends(&lines[1..]);
    }

    let first = lines[0];
    let rest = without_blank_ends(&lines[1..]);
    let mut rows = lines;
    let mut labels = None;
    let mut size = None;
    if !rest.is_empty() && hints.header != Some(false) {
        if is_column_labels(first, rest, layout, hints)? {
            note(format!("line {} is skipped as column labels", first.number));
            labels = Some(first);
            rows = rest;
        } else if let Some(stated) = StatedSize::find(first, rest, layout, hints)? {
            size = Some(stated);
            rows = rest;
        } else if hints.header == Some(true) {
            bail!(
                "line {}: {} expects a size such as `3 4`, not {}",
                first.number,
                header_yes(),
                quoted(first.text)
            );
        }
    }

    let mut skipped_columns = 0;
    if layout != Layout::SideBySide {
        skipped_columns = empty_columns(rows, layout);
        if has_row_numbers(labels, rows, layout, hints) {
            skipped_columns += 1;
        }
    }
    Ok(Body {
        rows,
        skipped_columns,
        size,
    })
}

/// How many columns on the left are empty in every row, as when a grid starts in column C.
fn empty_columns(rows: &[Line], layout: Layout) -> usize {
    let empty_in = |row: Line| {
        let tokens = layout.tokens(row.text);
        tokens.take_while(|token| token.is_empty()).count()
    };
    filled(rows).map(empty_in).min().unwrap_or(0)
}
