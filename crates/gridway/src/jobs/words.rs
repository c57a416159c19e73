//! Numbers as headlines and titles give them.

pub use crate::support::counted;

/// A number to nine significant digits, which is all that a cost with diagonals holds.
pub fn rounded(value: f64) -> f64 {
    if value.fract() == 0.0 {
        value
    } else {
        format!("{value:.8e}").parse().unwrap_or(value)
    }
}
