//! Grids as people type, paste and export them.
//!
//! Nothing in such a text says how it is laid out, so `parse` works that out in steps:
//!
//! 1. a text that is a nested array goes to `brackets`;
//! 2. `guess` decides how the lines are cut into cells, which is a `layout`;
//! 3. `preamble` takes off what is no cell: a `title`, a `size` or a data frame's `labels`;
//! 4. `rows` reads what is left into `cells`.
//!
//! One rule holds throughout: nothing that could be a cell is dropped in silence. A likely reading
//! gets a note, and a doubtful one is an error that names the option which settles it.

mod brackets;
mod cells;
mod guess;
mod hints;
mod labels;
mod layout;
mod lines;
mod number;
mod parse;
mod preamble;
mod rows;
mod scanner;
mod size;
mod title;

pub(super) use hints::Hints;
pub(super) use lines::{Line, is_space, lines, stated_separator, trim};
pub(super) use number::{is_decimal_comma, number, refusal};
pub(super) use parse::parse;
