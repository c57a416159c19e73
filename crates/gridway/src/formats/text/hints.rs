//! What the caller knows about a text.

use crate::control::option_set;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    /// Whether the first line is a size or column labels, and no row.
    pub header: Option<bool>,
    /// Whether any number may be a cell, as with weights and direction codes.
    pub numbers: bool,
}

/// The option that says that the first line is no row.
pub(super) fn header_yes() -> String {
    option_set("header", "yes")
}

/// The option that says that the first line is a row.
pub(super) fn header_no() -> String {
    option_set("header", "no")
}
