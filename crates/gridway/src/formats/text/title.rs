//! Telling a title above a grid from its first row. A line that could be a mistyped row is never a
//! title.

use super::layout::Layout;
use super::lines::{Line, is_space, trim};
use super::number::is_cell;
use crate::control::note;
use crate::error::quoted;

pub(super) fn note_title(line: Line) {
    let title = quoted(line.text.trim_end_matches([',', ';', ' ']));
    note(format!(
        "line {} is skipped as a title: {title}",
        line.number
    ));
}

/// The evidence that a text is words: 1 for each letter that no job reads as a cell, and 2 if it is
/// not even ASCII.
pub(super) fn foreign_letters(text: &str) -> usize {
    const CELL_LETTERS: &str = "urdlneswovxg";
    let mut score = 0;
    for symbol in text.chars() {
        if symbol.is_alphabetic() && !CELL_LETTERS.contains(symbol.to_ascii_lowercase()) {
            score += if symbol.is_ascii() { 1 } else { 2 };
        }
    }
    score
}

/// Whether a line reads as words, whatever follows it: it has one, and is a third letters or more.
pub(super) fn is_prose(text: &str) -> bool {
    let is_ink = |symbol: char| !is_space(symbol) && !matches!(symbol, ',' | ';' | '"');
    let letters = text.chars().filter(|symbol| symbol.is_alphabetic()).count();
    let ink = text.chars().filter(|&symbol| is_ink(symbol)).count();
    let mut runs_of_letters = text.split(|symbol: char| !symbol.is_alphabetic());
    3 * letters >= ink && runs_of_letters.any(|run| run.len() >= 3 && !is_cell(run))
}

/// Whether the first of two or more lines is a title.
pub(super) fn starts_with_title(lines: &[Line], layout: Layout) -> bool {
    let text = trim(lines[0].text);
    if !is_prose(text) {
        return false;
    }
    let last_row = lines[lines.len() - 1].text;
    let candidate = Candidate {
        text,
        width: layout.width(text),
        last_row,
        row_width: layout.width(last_row),
        // In a text with a blank line after every line, one after the first says nothing.
        is_set_apart: lines[1].is_blank() && !lines.get(3).is_some_and(Line::is_blank),
    };
    if layout == Layout::SideBySide {
        candidate.is_title_over_characters(&lines[1..])
    } else {
        candidate.is_title_over_values(layout)
    }
}

/// A first line that reads as words, beside the last line, which is surely a row.
struct Candidate<'a> {
    text: &'a str,
    width: usize,
    last_row: &'a str,
    row_width: usize,
    /// Whether a blank line follows it.
    is_set_apart: bool,
}

impl Candidate<'_> {
    /// A row of a letter maze reads as a word too, so a title must differ from the rows both in its
    /// letters and in its form.
    fn is_title_over_characters(&self, rows: &[Line]) -> bool {
        const MOST_ROWS: usize = 1000;
        let last_rows = &rows[rows.len().saturating_sub(MOST_ROWS)..];
        let is_in_rows = |letter: char| last_rows.iter().any(|row| row.text.contains(letter));
        let is_new_letter = |&symbol: &char| symbol.is_alphabetic() && !is_in_rows(symbol);
        let new_letters: String = self.text.chars().filter(is_new_letter).collect();
        let ink = self.text.chars().filter(|&c| !is_space(c)).count();
        if 3 * new_letters.chars().count() < ink {
            return false;
        }

        let alone_has_spaces =
            self.text.contains(is_space) && !trim(self.last_row).contains(is_space);
        // One character more or fewer may be a slip of the finger.
        let has_other_form =
            self.is_set_apart || alone_has_spaces || self.width.abs_diff(self.row_width) > 1;
        let foreign = foreign_letters(&new_letters);
        if has_other_form {
            foreign >= 1 || !self.last_row.contains(char::is_alphabetic)
        } else {
            foreign >= 2 && self.width != self.row_width
        }
    }

    /// A line of words that is as wide as the rows is left alone, as it may be column labels.
    fn is_title_over_values(&self, layout: Layout) -> bool {
        let cells = layout
            .tokens(self.text)
            .filter(|token| is_cell(token))
            .count();
        if 2 * cells > self.width {
            return false;
        }
        // NumPy writes a header as a comment.
        if self.text.starts_with("# ") || self.width != self.row_width || self.is_set_apart {
            return true;
        }
        // A sentence with a comma in it can be as wide as a narrow grid by chance.
        cells == 0 && self.width < 3 && layout != Layout::Spaced && self.text.contains(is_space)
    }
}
