//! Nested arrays as JSON, Python, NumPy and C++ write them.

use super::preamble::{is_prose, skip_title};
use super::{Cells, Line, exact_rows, is_space, lines, trim};
use crate::error::{Result, bail, invalid, quoted};
use crate::grid::Raster;

const OPENING: [char; 3] = ['[', '{', '('];

/// Where the array starts, if the text is one: after any title, assignment or `np.array(`.
pub(super) fn start(text: &str) -> Option<usize> {
    let mut titles = Vec::new();
    for line in lines(text).filter(|line| !line.is_blank()).take(4) {
        let value = line
            .text
            .split_once('=')
            .filter(|(name, _)| name.contains(char::is_alphabetic));
        let value = value
            .map_or(line.text, |(_, value)| value)
            .trim_start_matches(is_space);
        let called = value
            .split_once('(')
            .filter(|(name, _)| name.ends_with("array") && !name.contains(is_space));
        let value = called
            .map_or(value, |(_, argument)| argument)
            .trim_start_matches("vec!");
        let offset = value.as_ptr() as usize - text.as_ptr() as usize;
        let begins_value =
            |c: char| OPENING.contains(&c) || c.is_ascii_digit() || "\"'“‘-".contains(c);
        let after = value
            .strip_prefix(OPENING)
            .map(|_| trim(&text[offset + 1..]));
        if after.is_some_and(|after| after.starts_with(begins_value) || matches!(after, "" | "]")) {
            titles.into_iter().for_each(skip_title);
            return Some(offset);
        }
        titles.push(Some(line).filter(|line| is_prose(line.text))?);
    }
    None
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

#[derive(PartialEq)]
enum Token<'a> {
    Open(char),
    Close(char),
    Comma,
    Word(&'a str),
    Text(String),
}

impl<'a> Scanner<'a> {
    fn next(&mut self) -> Result<Option<Token<'a>>> {
        loop {
            let Some(symbol) = self.rest.chars().next() else {
                return Ok(None);
            };
            let (whole, after) = (self.rest, &self.rest[symbol.len_utf8()..]);
            self.rest = after;
            return Ok(Some(match symbol {
                ',' => Token::Comma,
                '[' => Token::Open(']'),
                '{' => Token::Open('}'),
                '(' => Token::Open(')'),
                ']' | '}' | ')' => Token::Close(symbol),
                '"' | '\'' => Token::Text(self.text(symbol)?),
                '“' => Token::Text(self.text('”')?),
                '‘' => Token::Text(self.text('’')?),
                _ if is_space(symbol) => {
                    self.line += usize::from(
                        symbol == '\n' || (symbol == '\r' && !after.starts_with(['\n', '\r'])),
                    );
                    continue;
                }
                _ => {
                    let end = after
                        .find(|c| is_space(c) || ",[]{}()\"'".contains(c))
                        .unwrap_or(after.len());
                    self.rest = &after[end..];
                    match &whole[..end + symbol.len_utf8()] {
                        "vec!" => continue,
                        word => Token::Word(word),
                    }
                }
            }));
        }
    }

    fn text(&mut self, quote: char) -> Result<String> {
        let (mut text, mut symbols) = (String::new(), self.rest.chars());
        let unclosed = || {
            invalid!(
                "line {}: a string is not closed, or holds an unknown escape",
                self.line
            )
        };
        loop {
            match symbols
                .next()
                .filter(|symbol| !matches!(symbol, '\n' | '\r'))
                .ok_or_else(unclosed)?
            {
                '\\' => text.push(escaped(&mut symbols).ok_or_else(unclosed)?),
                symbol if symbol == quote => break,
                symbol => text.push(symbol),
            }
        }
        self.rest = symbols.as_str();
        Ok(text)
    }
}

fn escaped(symbols: &mut std::str::Chars) -> Option<char> {
    match symbols.next()? {
        'u' => char::from_u32(u32::from_str_radix(&symbols.take(4).collect::<String>(), 16).ok()?),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        symbol => Some(symbol).filter(|symbol| !symbol.is_alphanumeric()),
    }
}

pub(super) fn parse(text: &str, start: usize) -> Result<Raster> {
    let line = lines(&text[..=start]).count();
    let mut scanner = Scanner {
        rest: &text[start..],
        line,
    };
    let (mut cells, mut strings) = (Cells::default(), Vec::<(usize, String)>::new());
    // The brackets that are open. Rows printed one list to a line have none around them.
    let (mut open, mut row_depth, mut after_value) = (Vec::new(), None, false);
    while let Some(token) = scanner.next()? {
        let line = scanner.line;
        if token == Token::Comma && !after_value {
            bail!("line {line}: a value is missing before a comma");
        }
        after_value = !matches!(token, Token::Comma | Token::Open(_));
        match token {
            Token::Comma => {}
            Token::Open(_) if open.len() == row_depth.unwrap_or(2) || !strings.is_empty() => {
                bail!("line {line}: the brackets nest deeper than a grid, which is a list of rows")
            }
            Token::Open(closing) => open.push(closing),
            Token::Close(closing) => {
                if open.len() == *row_depth.get_or_insert(2) && strings.is_empty() {
                    cells.end_row(line)?;
                }
                if open.pop() != Some(closing) {
                    bail!("line {line}: `{closing}` closes no bracket");
                }
                if open.is_empty() && (row_depth != Some(1) || !scanner.rest.contains(OPENING)) {
                    break;
                }
            }
            Token::Word("...") => {
                bail!("line {line}: `...` stands for rows that were not printed; save the array")
            }
            Token::Word(word) if word.starts_with(':') => {
                bail!(
                    "line {line}: this is a JSON object; give the grid alone, as an array of rows"
                )
            }
            Token::Text(row) if open.len() == 1 && row_depth.is_none() => strings.push((line, row)),
            _ if open.len() != *row_depth.get_or_insert(open.len()) || !strings.is_empty() => {
                bail!("line {line}: a value stands outside the rows")
            }
            Token::Word(word) => cells.token(word, line)?,
            Token::Text(text) => cells.token(&text, line)?,
        }
    }
    check_end(&scanner, open.last())?;
    let rows: Vec<_> = strings
        .iter()
        .map(|(number, text)| Line {
            number: *number,
            text,
        })
        .collect();
    let mut raster = if rows.is_empty() {
        cells.finish("")?
    } else {
        exact_rows(&rows)?
    };
    raster.header.origin.format = "JSON or pasted array";
    // A row may share its line with others, so a cell is better named by its position alone.
    raster.header.origin.lines = Default::default();
    Ok(raster)
}

/// Only the end of a call or a statement may follow the array.
fn check_end(scanner: &Scanner, unclosed: Option<&char>) -> Result<()> {
    if let Some(closing) = unclosed {
        bail!(
            "line {}: the text ends before the closing `{closing}`",
            scanner.line
        );
    }
    let rest = scanner
        .rest
        .trim_matches(|symbol| is_space(symbol) || matches!(symbol, ',' | ';' | ')' | '`'));
    if !rest.is_empty() && (!rest.starts_with("dtype=") || rest.contains(OPENING)) {
        bail!(
            "after line {}: {} follows the grid",
            scanner.line,
            quoted(rest)
        );
    }
    Ok(())
}
