//! How a line is cut into cells.

use super::lines::{is_space, trim};
use super::number::{is_decimal_comma, number};
use std::borrow::Cow;

/// The characters that draw a wall.
pub(super) const WALLS: [char; 5] = ['#', '@', '*', 'X', 'x'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// One cell for each character.
    SideBySide,
    /// Values between runs of spaces.
    Spaced,
    /// Values between single separators, as in CSV.
    Separated(char),
}

impl Layout {
    /// A line's cells, without their quotes or the empty ones at its end.
    pub fn tokens(self, text: &str) -> Box<dyn Iterator<Item = Cow<'_, str>> + '_> {
        match self {
            Self::SideBySide => {
                let characters = trim(text).split_inclusive(|_| true);
                Box::new(characters.map(Cow::from))
            }
            Self::Spaced => {
                let words = text.split(is_space).filter(|word| !word.is_empty());
                Box::new(words.map(unquoted).map(Cow::from))
            }
            Self::Separated(separator) => Box::new(fields(text, separator)),
        }
    }

    /// The number of cells in a line.
    pub fn width(self, text: &str) -> usize {
        self.tokens(text).count()
    }
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = Cow<'_, str>> {
    let mut in_quotes = false;
    let ends_field = move |symbol: char| {
        if symbol == '"' {
            in_quotes = !in_quotes;
        }
        symbol == separator && !in_quotes
    };
    without_empty_end(line, separator)
        .split(ends_field)
        .map(move |field| with_decimal_point(unquoted(trim(field)), separator))
}

/// A spreadsheet pads each row to the width of the sheet, with empty fields that it may quote.
fn without_empty_end(line: &str, separator: char) -> &str {
    let mut line = line.trim_end_matches(|symbol| symbol == separator || is_space(symbol));
    while let Some(before_quotes) = line.strip_suffix("\"\"")
        && let Some(before_field) = before_quotes.strip_suffix(separator)
    {
        line = before_field;
    }
    line
}

fn unquoted(token: &str) -> &str {
    let inside = |quote: char| token.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(token)
}

fn with_decimal_point(token: &str, separator: char) -> Cow<'_, str> {
    if let Some((whole, fraction)) = token.split_once(',')
        && !whole.is_empty()
        && is_decimal_comma(whole, fraction, separator)
    {
        let with_point = format!("{whole}.{fraction}");
        if number(&with_point).is_some() {
            return with_point.into();
        }
    }
    token.into()
}
