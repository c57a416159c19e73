//! The integer type of counts and basin ids: 32 bits where they will do, else 64.

use super::forest::{Amount, PathValue};
use crate::grid::{Sample, ValueType};
use crate::space::Shape;
use std::ops::Sub;

/// From so many cells on, 32 bits are too few. The largest `u32` is kept free to stand for no data.
pub(super) const WIDE_FROM: usize = u32::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    U32,
    U64,
}

impl Width {
    /// The width for a whole raster, given the cells from which on it is 64 bits.
    pub fn of(shape: Shape, wide_from: usize) -> Self {
        if shape.cells() < wide_from {
            Self::U32
        } else {
            Self::U64
        }
    }

    pub fn value_type(self) -> ValueType {
        match self {
            Self::U32 => ValueType::U32,
            Self::U64 => ValueType::U64,
        }
    }

    /// The type's largest value, as a header holds it.
    pub fn largest(self) -> f64 {
        match self {
            Self::U32 => u32::MAX.into(),
            Self::U64 => u64::MAX as f64,
        }
    }
}

/// The type that a [`Width`] names.
pub(super) trait Integer:
    Amount + PathValue + Sample + From<bool> + Sub<Output = Self>
{
    const MAX: Self;

    /// A count or an id. It fits, as none is greater than the number of cells.
    fn narrowed(value: u64) -> Self;
}

impl Integer for u32 {
    const MAX: Self = Self::MAX;

    fn narrowed(value: u64) -> Self {
        value as Self
    }
}

impl Integer for u64 {
    const MAX: Self = Self::MAX;

    fn narrowed(value: u64) -> Self {
        value
    }
}
