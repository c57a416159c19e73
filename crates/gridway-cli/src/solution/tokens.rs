//! The words and signs of a source file, without its comments and strings.
//!
//! This is only enough to see what a file defines. Whether it is valid is for its compiler to say.

use super::language::Language;
use super::source::Source;

/// A word, a number or one sign.
pub struct Token<'a> {
    pub text: &'a str,
    /// Where it starts in the source, in bytes.
    pub offset: usize,
    /// Whether it is outside all braces; in Python, whether its line is not indented.
    pub is_top_level: bool,
}

pub fn tokens(source: &Source) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    let mut braces = 0_usize;
    let mut is_indented = false;
    while offset < source.text.len() {
        let rest = &source.text[offset..];
        if let Some(length) = comment_or_string(rest, source.language) {
            offset += length;
            continue;
        }
        let text = word_or_sign(rest);
        match text {
            "\n" => is_indented = rest[1..].starts_with([' ', '\t']),
            "{" => braces += 1,
            "}" => braces = braces.saturating_sub(1),
            _ => {}
        }
        let is_top_level = match source.language {
            Language::Python => !is_indented,
            // A brace in a regular expression throws the count out.
            Language::JavaScript => braces == 0 || !is_indented,
            _ => braces == 0,
        };
        if !text.trim().is_empty() {
            tokens.push(Token {
                text,
                offset,
                is_top_level,
            });
        }
        offset += text.len();
    }
    tokens
}

/// Whether the tokens begin with these texts.
pub fn begins_with(tokens: &[Token], texts: &[&str]) -> bool {
    let first = tokens.iter().take(texts.len());
    first.map(|token| token.text).eq(texts.iter().copied())
}

pub fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

fn word_or_sign(rest: &str) -> &str {
    match rest.find(|symbol| !is_in_word(symbol)) {
        Some(0) => &rest[..rest.chars().next().map_or(0, char::len_utf8)],
        Some(length) => &rest[..length],
        None => rest,
    }
}

/// The length of the comment or string with which `rest` begins, if it does.
fn comment_or_string(rest: &str, language: Language) -> Option<usize> {
    let is_python = language == Language::Python;
    if rest.starts_with(if is_python { "#" } else { "//" }) {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    if !is_python && let Some(inside) = rest.strip_prefix("/*") {
        return inside.find("*/").map(|length| length + "/**/".len());
    }
    let quotes: &[&str] = match language {
        Language::Python => &["\"\"\"", "'''", "\"", "'"],
        Language::JavaScript => &["`", "\"", "'"],
        Language::Java => &["\"\"\"", "\"", "'"],
        Language::Rust if is_lifetime(rest) => &[],
        Language::Cpp | Language::Rust => &["\"", "'"],
    };
    let quote = quotes.iter().find(|&quote| rest.starts_with(quote))?;
    let spans_lines = quote.len() > 1 || *quote == "`" || language == Language::Rust;
    let mut symbols = rest.char_indices().skip(quote.len());
    while let Some((index, symbol)) = symbols.next() {
        if rest[index..].starts_with(quote) {
            return Some(index + quote.len());
        } else if symbol == '\\' {
            symbols.next();
        } else if symbol == '\n' && !spans_lines {
            break;
        }
    }
    None
}

/// Whether Rust code begins as `'a` does, and not as `'a'`.
fn is_lifetime(rest: &str) -> bool {
    let mut symbols = rest.chars();
    symbols.next() == Some('\'')
        && symbols.next().is_some_and(is_in_word)
        && symbols.next() != Some('\'')
}
