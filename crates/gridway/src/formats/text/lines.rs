//! Lines and spaces, as every editor and spreadsheet writes them.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// A spreadsheet writes an empty row as separators alone, and Markdown puts a fence around a
    /// grid.
    pub fn is_blank(&self) -> bool {
        let is_filler = |symbol| is_space(symbol) || matches!(symbol, ',' | ';');
        self.text.chars().all(is_filler) || self.is_fence()
    }

    fn is_fence(&self) -> bool {
        let language = self.text.strip_prefix("```");
        language.is_some_and(|language| trim(language).chars().all(char::is_alphabetic))
    }
}

/// Any Unicode space, those of no width, and the end-of-file mark of DOS.
pub(crate) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Splits at LF, CRLF and CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut rest = text;
    let mut number = 0;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (text, after) = rest.split_at(end);
        rest = after_line_break(after);
        number += 1;
        Some(Line { number, text })
    })
}

fn after_line_break(text: &str) -> &str {
    // The first is what Python's csv module writes on Windows, in a file opened as text.
    for line_break in ["\r\r\n", "\r\n", "\r", "\n"] {
        if let Some(rest) = text.strip_prefix(line_break) {
            return rest;
        }
    }
    text
}

/// The lines that are not blank.
pub(super) fn filled<'a>(lines: &[Line<'a>]) -> impl DoubleEndedIterator<Item = Line<'a>> {
    lines.iter().copied().filter(|line| !line.is_blank())
}

pub(super) fn without_blank_ends<'a, 'b>(mut lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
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

/// The separator that Excel's `sep=;` line names. Saving the file again may quote and pad the line.
pub(crate) fn stated_separator(line: &str) -> Option<char> {
    let after_name = line.trim_start_matches(['"', ' ']).strip_prefix("sep=")?;
    let mut symbols = after_name.chars();
    let separator = symbols.next()?;
    let is_padding = |symbol| symbol == separator || symbol == '"' || is_space(symbol);
    symbols.all(is_padding).then_some(separator)
}
