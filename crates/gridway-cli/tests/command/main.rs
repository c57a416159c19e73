//! The command's contract: its JSON, its text, its exit statuses and its files.

mod bodies;
mod catchments;
#[cfg(unix)]
mod check;
mod coordinates;
mod count;
mod files;
mod flow;
mod folder;
mod judge;
mod pictures;
mod roads;
mod route;
mod show;
mod solution;
mod trips;
mod wires;
mod yaws;
