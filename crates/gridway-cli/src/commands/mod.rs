//! One file for each command.

pub mod count;
pub mod flow;
pub mod judge;
pub mod route;
pub mod show;
