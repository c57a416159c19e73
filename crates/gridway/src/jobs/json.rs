//! How reports write numbers and positions.

use super::words::rounded;
use crate::space::Pos;
use serde::{Serialize, Serializer};
use std::fmt::Display;

/// A number that has no `.0` when it is whole.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fits_i64 = self.0.abs() < 9e18;
        if self.0.fract() == 0.0 && fits_i64 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// A length or an area, written as a [`Number`] to nine significant digits.
#[derive(Clone, Copy, Debug)]
pub struct Measure(pub f64);

impl From<f64> for Measure {
    fn from(value: f64) -> Self {
        Self(value)
    }
}

impl Serialize for Measure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Number(rounded(self.0)).serialize(serializer)
    }
}

/// Cells in order, each written as `[row, col]`.
#[derive(Clone, Debug)]
pub struct Cells(pub Vec<Pos>);

impl Cells {
    pub(super) fn list(paths: Vec<Vec<Pos>>) -> Vec<Self> {
        paths.into_iter().map(Self).collect()
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|pos| (pos.row, pos.col)))
    }
}

/// Writes a field as `[row, col]`.
pub(super) fn as_pair<S: Serializer>(pos: &Pos, serializer: S) -> Result<S::Ok, S::Error> {
    (pos.row, pos.col).serialize(serializer)
}

/// Writes a field as the string that it prints as.
pub(super) fn as_text<S: Serializer>(
    value: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
