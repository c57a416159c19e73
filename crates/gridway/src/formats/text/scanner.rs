//! Cutting a nested array into brackets, commas, words and strings.

use super::lines::is_space;
use crate::error::{Result, invalid};
use std::str::Chars;

pub(super) enum Token<'a> {
    /// An opening bracket, given by the one that would close it.
    Open(char),
    Close(char),
    Comma,
    Word(&'a str),
    String(String),
}

pub(super) struct Scanner<'a> {
    /// The text that is still to be read.
    pub rest: &'a str,
    /// The line on which it starts.
    pub line: usize,
}

impl<'a> Scanner<'a> {
    pub fn next_token(&mut self) -> Result<Option<Token<'a>>> {
        while let Some(symbol) = self.rest.chars().next() {
            let from_symbol = self.rest;
            self.rest = &from_symbol[symbol.len_utf8()..];
            let token = match symbol {
                ',' => Token::Comma,
                '[' => Token::Open(']'),
                '{' => Token::Open('}'),
                '(' => Token::Open(')'),
                ']' | '}' | ')' => Token::Close(symbol),
                '"' | '\'' => Token::String(self.string_until(symbol)?),
                '“' => Token::String(self.string_until('”')?),
                '‘' => Token::String(self.string_until('’')?),
                _ if is_space(symbol) => {
                    let is_lone_return = symbol == '\r' && !self.rest.starts_with(['\n', '\r']);
                    if symbol == '\n' || is_lone_return {
                        self.line += 1;
                    }
                    continue;
                }
                _ => {
                    self.rest = self.rest.trim_start_matches(is_in_word);
                    let word = &from_symbol[..from_symbol.len() - self.rest.len()];
                    if word == "vec!" {
                        continue;
                    }
                    Token::Word(word)
                }
            };
            return Ok(Some(token));
        }
        Ok(None)
    }

    fn string_until(&mut self, quote: char) -> Result<String> {
        let line = self.line;
        let broken = || invalid!("line {line}: a string is not closed, or holds an unknown escape");
        let mut string = String::new();
        let mut symbols = self.rest.chars();
        loop {
            match symbols.next() {
                None | Some('\n' | '\r') => return Err(broken()),
                Some('\\') => string.push(escaped(&mut symbols).ok_or_else(broken)?),
                Some(symbol) if symbol == quote => break,
                Some(symbol) => string.push(symbol),
            }
        }
        self.rest = symbols.as_str();
        Ok(string)
    }
}

fn is_in_word(symbol: char) -> bool {
    !is_space(symbol) && !matches!(symbol, ',' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'')
}

/// The character that an escape stands for, read from just after its backslash.
fn escaped(symbols: &mut Chars) -> Option<char> {
    match symbols.next()? {
        'u' => {
            let digits: String = symbols.take(4).collect();
            char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
        }
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        symbol if symbol.is_alphanumeric() => None,
        symbol => Some(symbol),
    }
}
