//! Nested arrays as JSON, Python, NumPy, Rust and C++ write them.
//!
//! There are three forms: a list of rows, `[[0,1],[2,0]]`; rows with no list around them,
//! `[0,1] [2,0]`; and a list of strings, `["01","20"]`. The first value shows which it is.

use super::cells::Cells;
use super::hints::Hints;
use super::lines::{Line, is_space, lines, trim};
use super::rows::read_exact_rows;
use super::scanner::{Scanner, Token};
use super::title::{is_prose, note_title};
use crate::error::{Result, bail, quoted};
use crate::grid::Raster;

const OPENING: [char; 3] = ['[', '{', '('];

/// Where the array starts, if the text is one: after any title, assignment or `np.array(`.
pub(super) fn find_start(text: &str) -> Option<usize> {
    const MOST_TITLES: usize = 3;
    let mut titles = Vec::new();
    for line in lines(text).filter(|line| !line.is_blank()) {
        let value = without_code(line.text);
        // `value` is a part of `text`, so their addresses give its place.
        let start = value.as_ptr() as usize - text.as_ptr() as usize;
        if value.starts_with(OPENING) && could_follow_bracket(trim(&text[start + 1..])) {
            for title in titles {
                note_title(title);
            }
            return Some(start);
        }
        if titles.len() == MOST_TITLES || !is_prose(line.text) {
            return None;
        }
        titles.push(line);
    }
    None
}

/// A line without the `grid =`, `np.array(` or `vec!` that it starts with.
fn without_code(mut line: &str) -> &str {
    if let Some((name, value)) = line.split_once('=')
        && name.contains(char::is_alphabetic)
    {
        line = value;
    }
    line = line.trim_start_matches(is_space);
    if let Some((function, argument)) = line.split_once('(')
        && function.ends_with("array")
        && !function.contains(is_space)
    {
        line = argument;
    }
    line.trim_start_matches("vec!")
}

/// Tells an array from a drawing that happens to start with a bracket.
fn could_follow_bracket(text: &str) -> bool {
    let begins_value = |c: char| OPENING.contains(&c) || c.is_ascii_digit() || "\"'“‘-".contains(c);
    text.starts_with(begins_value) || matches!(text, "" | "]")
}

/// Reads the array whose first bracket is at `start`.
pub(super) fn parse(text: &str, start: usize, hints: Hints) -> Result<Raster> {
    let mut scanner = Scanner {
        rest: &text[start..],
        line: lines(&text[..=start]).count(),
    };
    let mut array = Array::new();
    let mut follows_value = false;
    while let Some(token) = scanner.next_token()? {
        let line = scanner.line;
        let ends_value = !matches!(token, Token::Comma | Token::Open(_));
        match token {
            Token::Comma if follows_value => {}
            Token::Comma => bail!("line {line}: a value is missing before a comma"),
            Token::Open(closing) => array.open(closing, line)?,
            Token::Close(closing) => {
                array.close(closing, line)?;
                if array.is_complete(scanner.rest) {
                    break;
                }
            }
            Token::Word(word) => array.word(word, line)?,
            Token::String(string) => array.string(string, line)?,
        }
        follows_value = ends_value;
    }
    if let Some(closing) = array.unclosed.last() {
        let line = scanner.line;
        bail!("line {line}: the text ends before the closing `{closing}`");
    }
    check_end(&scanner)?;
    array.finish(hints)
}

/// An array that is being read.
struct Array {
    /// What closes each bracket that is open.
    unclosed: Vec<char>,
    /// How many brackets stand around a cell, once that is known.
    cell_depth: Option<usize>,
    cells: Cells,
    /// Rows that are given as strings, each with its line.
    strings: Vec<(usize, String)>,
}

impl Array {
    const DEEPEST: usize = 2;

    fn new() -> Self {
        Self {
            unclosed: Vec::new(),
            cell_depth: None,
            cells: Cells::with_capacity(0),
            strings: Vec::new(),
        }
    }

    fn depth(&self) -> usize {
        self.unclosed.len()
    }

    fn open(&mut self, closing: char, line: usize) -> Result<()> {
        if self.depth() == self.cell_depth.unwrap_or(Self::DEEPEST) || !self.strings.is_empty() {
            bail!("line {line}: the brackets nest deeper than a grid, which is a list of rows");
        }
        self.unclosed.push(closing);
        Ok(())
    }

    fn close(&mut self, closing: char, line: usize) -> Result<()> {
        let cell_depth = *self.cell_depth.get_or_insert(Self::DEEPEST);
        if self.depth() == cell_depth && self.strings.is_empty() {
            self.cells.end_row(line)?;
        }
        if self.unclosed.pop() != Some(closing) {
            bail!("line {line}: `{closing}` closes no bracket");
        }
        Ok(())
    }

    /// Rows with no list around them go on while the `rest` of the text has another.
    fn is_complete(&self, rest: &str) -> bool {
        self.depth() == 0 && !(self.cell_depth == Some(1) && rest.contains(OPENING))
    }

    fn word(&mut self, word: &str, line: usize) -> Result<()> {
        if word == "..." {
            bail!("line {line}: `...` stands for rows that were not printed; save the array");
        }
        if word.starts_with(':') {
            bail!("line {line}: this is a JSON object; give the grid alone, as an array of rows");
        }
        self.cell(word, line)
    }

    /// A string straight inside the outer list is a row, and elsewhere a cell.
    fn string(&mut self, string: String, line: usize) -> Result<()> {
        if self.depth() == 1 && self.cell_depth.is_none() {
            self.strings.push((line, string));
            return Ok(());
        }
        self.cell(&string, line)
    }

    #[inline]
    fn cell(&mut self, token: &str, line: usize) -> Result<()> {
        let depth = self.depth();
        let cell_depth = *self.cell_depth.get_or_insert(depth);
        if depth != cell_depth || !self.strings.is_empty() {
            bail!("line {line}: a value stands outside the rows");
        }
        self.cells.push_token(token, line)
    }

    fn finish(self, hints: Hints) -> Result<Raster> {
        const FORMAT: &str = "JSON or pasted array";
        let mut rows = Vec::new();
        for (number, text) in &self.strings {
            let number = *number;
            rows.push(Line { number, text });
        }
        let mut raster = if rows.is_empty() {
            self.cells.finish(FORMAT)?
        } else {
            read_exact_rows(&rows, hints)?
        };
        raster.header.origin.format = FORMAT;
        // A row may share its line with others, so a cell is better named by its position alone.
        raster.header.origin.lines = Default::default();
        Ok(raster)
    }
}

/// Only the end of a call or a statement may follow the array.
fn check_end(scanner: &Scanner) -> Result<()> {
    let is_punctuation = |symbol| is_space(symbol) || matches!(symbol, ',' | ';' | ')' | '`');
    let rest = scanner.rest.trim_matches(is_punctuation);
    let is_numpy_type = rest.starts_with("dtype=") && !rest.contains(OPENING);
    if !rest.is_empty() && !is_numpy_type {
        bail!(
            "after line {}: {} follows the grid",
            scanner.line,
            quoted(rest)
        );
    }
    Ok(())
}
