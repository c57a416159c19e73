//! Numbers as headlines and titles give them.

use std::fmt::Display;

/// `1 step`, `2 steps`.
pub fn counted(count: impl Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// A number to nine significant digits, which is all that a cost with diagonals holds.
pub fn rounded(value: f64) -> f64 {
    if value.fract() == 0.0 {
        value
    } else {
        format!("{value:.8e}").parse().unwrap_or(value)
    }
}
