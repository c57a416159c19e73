//! Numbers as programs and spreadsheets write them.

use super::lines::is_space;
use crate::error::quoted;

const WORDS: [(&str, f64); 7] = [
    ("null", f64::NAN),
    ("none", f64::NAN),
    ("na", f64::NAN),
    ("n/a", f64::NAN),
    ("#n/a", f64::NAN),
    ("true", 1.0),
    ("false", 0.0),
];

/// The number that a token stands for. A word for a missing value is NaN.
pub(crate) fn number(token: &str) -> Option<f64> {
    let Some(value) = parse_float(token) else {
        let is_token = |(word, _): &(&str, f64)| word.eq_ignore_ascii_case(token);
        return WORDS.into_iter().find(is_token).map(|(_, value)| value);
    };
    // 1e999 is no way to write a wall.
    let overflowed =
        value.is_infinite() && token.contains(|c: char| c.is_ascii_digit()) && !token.contains('#');
    (!overflowed).then_some(value)
}

fn parse_float(token: &str) -> Option<f64> {
    if let Ok(value) = token.parse() {
        return Some(value);
    }
    if token.contains('#') {
        return parse_windows_special(token);
    }
    // Word processors write Unicode's minus sign.
    let size: f64 = token.strip_prefix('−')?.parse().ok()?;
    Some(-size)
}

/// Programs built with older Microsoft compilers print `1.#QNAN`, `-1.#IND00` and `1.#INF`.
fn parse_windows_special(token: &str) -> Option<f64> {
    let (one, name) = token.split_once(".#")?;
    match (one, name.trim_end_matches('0')) {
        ("1" | "-1", "QNAN" | "SNAN" | "IND") => Some(f64::NAN),
        ("1", "INF") => Some(f64::INFINITY),
        ("-1", "INF") => Some(f64::NEG_INFINITY),
        _ => None,
    }
}

/// Whether a token can be a cell: one character, or a number.
pub(super) fn is_cell(token: &str) -> bool {
    token.chars().count() == 1 || number(token).is_some()
}

/// Beside semicolons a comma is a decimal point. Elsewhere it is one unless it could mark
/// thousands, as in 1,234.
pub(crate) fn is_decimal_comma(whole: &str, fraction: &str, separator: char) -> bool {
    separator == ';' || fraction.len() != 3 || whole == "0"
}

/// Why a token is not what was `wanted`.
pub(crate) fn refusal(token: &str, wanted: &str) -> String {
    let is_digit_or_mark =
        |symbol: char| symbol.is_ascii_digit() || is_space(symbol) || ",.'-".contains(symbol);
    let mut message = format!("{} is not {wanted}", quoted(token));
    if token.len() > 4 && token.chars().all(is_digit_or_mark) {
        message += "; write it with no thousands separators";
    }
    message
}
