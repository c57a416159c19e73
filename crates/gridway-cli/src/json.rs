//! How numbers and positions are written in JSON.

use gridway::Pos;
use serde::{Serialize, Serializer};

/// A number that has no `.0` when it is whole.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            whole if whole.fract() == 0.0 && whole.abs() < 9e18 => {
                serializer.serialize_i64(whole as i64)
            }
            other => serializer.serialize_f64(other),
        }
    }
}

pub fn cell(pos: Pos) -> [usize; 2] {
    [pos.row, pos.col]
}

/// Positions as `[row, col]`.
#[derive(Clone, Copy)]
pub struct Cells<'a>(pub &'a [Pos]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(cell))
    }
}

pub fn paths(paths: &[Vec<Pos>]) -> serde_json::Value {
    serde_json::json!(paths.iter().map(|path| Cells(path)).collect::<Vec<_>>())
}

/// An object of the fields that are present.
pub fn object<'a>(
    fields: impl IntoIterator<Item = (&'a str, Option<serde_json::Value>)>,
) -> serde_json::Value {
    fields
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .collect()
}
