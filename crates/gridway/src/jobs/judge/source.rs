//! Undoing what a browser does to code that is copied from it.

/// The code with plain spaces in place of non-breaking and other Unicode spaces, with `\n` for each
/// line's end, and without byte order marks, zero-width characters and marks of direction.
pub fn clean_source(source: &str) -> String {
    let mut clean = String::with_capacity(source.len());
    for symbol in source.replace("\r\n", "\n").chars() {
        if symbol == '\r' {
            clean.push('\n');
        } else if symbol.is_whitespace() && !symbol.is_ascii() {
            clean.push(' ');
        } else if !is_invisible(symbol) {
            clean.push(symbol);
        }
    }
    clean
}

fn is_invisible(symbol: char) -> bool {
    const SOFT_HYPHEN: char = '\u{ad}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    matches!(
        symbol,
        SOFT_HYPHEN
            | BYTE_ORDER_MARK
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
    )
}
