//! Telling how a raster's codes are to be read, or refusing to.
//!
//! Values alone cannot tell tables that use the same codes in another order, nor which way north
//! is on a south-up raster. But rivers have no loops and do not cross, and a wrong reading tends to
//! make them do both.
//!
//! `tables` finds the tables that hold the values. `trials` gathers the evidence on each reading,
//! with the help of `clashes`, and `verdict` weighs it.

mod clashes;
mod tables;
mod trials;
mod verdict;

pub(super) use trials::solve;
