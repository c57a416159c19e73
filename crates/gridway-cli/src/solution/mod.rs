//! Turning a source file, as a judge's site takes it, into a program to check.
//!
//! The file is copied into a temporary folder and compiled there, beside one of the `drivers`. The
//! program runs in that folder, with the input on its standard input. For a bare `solution`, the
//! driver writes what it returns to a file, so that nothing it prints can be taken for the answer.
//! If the input holds several boards, it calls `solution` on each, and the last answer stays.

mod build;
mod folder;
mod form;
mod language;
mod runner;
mod source;
mod tokens;
mod tools;

#[cfg(unix)]
pub use folder::remove_folders_then;
pub use language::Language;
pub use runner::Solution;
