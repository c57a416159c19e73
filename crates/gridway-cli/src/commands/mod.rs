//! One file for each command: its flags, and its report as text.

pub mod count;
pub mod flow;
pub mod judge;
mod path;
pub mod route;
pub mod show;
