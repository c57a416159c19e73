//! Telling a text's layout from its lines.
//!
//! A separator that most lines hold gives the layout. The exception is a drawn maze, in which
//! spaces, and even commas, are cells like any other character.

use super::layout::{Layout, WALLS};
use super::lines::{Line, filled, is_space, trim};
use super::number::{is_cell, number};

/// `numbers` says whether any number may be a cell.
pub(super) fn guess_layout(lines: &[Line], numbers: bool) -> Layout {
    let sample = Sample::of(lines);
    let layout = if let Some(separator) = sample.separator() {
        Layout::Separated(separator)
    } else if sample.most(&|text| text.contains(is_space) || text.starts_with('"')) {
        Layout::Spaced
    } else if numbers && sample.most(&is_one_measurement) {
        return Layout::Spaced;
    } else {
        return Layout::SideBySide;
    };

    if sample.most(&|text| has_run_of_symbols(text, layout)) {
        return Layout::SideBySide;
    }
    if layout == Layout::Spaced {
        let has_walls = sample.0.iter().all(|text| text.contains(WALLS));
        if (has_walls && is_ragged_drawing(lines)) || (!numbers && lacks_open_cells(lines)) {
            return Layout::SideBySide;
        }
    }
    layout
}

/// The last few lines, trimmed. The first ones may be a title or a size.
struct Sample<'a>(Vec<&'a str>);

impl<'a> Sample<'a> {
    fn of(lines: &[Line<'a>]) -> Self {
        const MOST_LINES: usize = 9;
        let half = filled(lines).take(2 * MOST_LINES).count().div_ceil(2);
        let last = filled(lines).rev().take(half);
        Self(last.map(|line| trim(line.text)).collect())
    }

    /// Whether something holds for at least half of the lines.
    fn most(&self, holds: &dyn Fn(&str) -> bool) -> bool {
        2 * self.0.iter().filter(|text| holds(text)).count() >= self.0.len()
    }

    /// Commas may be decimal points, so semicolons outrank them. So do tabs, unless they only line
    /// up what commas separate.
    fn separator(&self) -> Option<char> {
        let is_common = |mark: char| self.most(&|text| text.contains(mark));
        let separator = [';', ',', '\t'].into_iter().find(|&mark| is_common(mark))?;
        if separator == ',' && self.most(&|text| text.contains('\t') && !text.contains(",\t")) {
            return Some('\t');
        }
        Some(separator)
    }
}

/// A line such as `2.5` is one cell of a single column, and not three.
fn is_one_measurement(text: &str) -> bool {
    text.contains(['.', '-']) && number(text).is_some()
}

/// Whether cutting a line this way leaves a token such as `##.`, which only a drawing holds.
fn has_run_of_symbols(text: &str, layout: Layout) -> bool {
    /// Enough of a line to judge by.
    const MOST_TOKENS: usize = 200;
    for token in layout.tokens(text).take(MOST_TOKENS) {
        let is_run = token.len() > 1 && !is_cell(&token) && !token.contains(char::is_numeric);
        // Between separators, a word is a label or a mistake.
        if is_run && (layout == Layout::Spaced || !token.chars().all(char::is_alphabetic)) {
            return true;
        }
    }
    false
}

/// Some rows of a drawn maze look like spaced symbols, but not all with the same number of them.
fn is_ragged_drawing(lines: &[Line]) -> bool {
    let could_be_drawn = |line: &Line| !line.text.contains(|c: char| c == '.' || c.is_numeric());
    let mut widths = filled(lines)
        .rev()
        .take_while(could_be_drawn)
        .map(|line| Layout::Spaced.width(line.text));
    let Some(first) = widths.next() else {
        return false;
    };
    widths.any(|width| width != first)
}

/// Among walls and marks alone, the spaces must be the open cells.
fn lacks_open_cells(lines: &[Line]) -> bool {
    let is_wall_or_mark = |symbol| WALLS.contains(&symbol) || matches!(symbol, 'S' | 'E' | 'G');
    let has_no_other = |line: Line| line.text.chars().all(|c| is_space(c) || is_wall_or_mark(c));
    // `S E` alone could as well be two arrows.
    let looks_drawn = |line: Line| line.text.contains('#') || trim(line.text).contains("  ");
    filled(lines).rev().all(has_no_other) && filled(lines).any(looks_drawn)
}
