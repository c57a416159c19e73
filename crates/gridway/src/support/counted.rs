//! A count with its noun.

use std::fmt::Display;

/// `1 step`, `2 steps`.
pub fn counted(count: impl Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
