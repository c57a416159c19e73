//! A sum of floats in which their order, and so the tiles, do not show.
//!
//! It is a double-double: a value with its rounding error, 106 bits in all. Two orders of adding
//! differ only in the last few of those, far below the 53 that are handed out.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sum {
    value: f64,
    /// What rounding left out of `value`.
    error: f64,
}

impl Sum {
    pub const fn of(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    /// The nearest float.
    pub fn value(self) -> f64 {
        self.value
    }

    /// `a + b` with nothing lost, by Knuth's two-sum.
    fn two_sum(a: f64, b: f64) -> Self {
        let value = a + b;
        let kept_of_b = value - a;
        let kept_of_a = value - kept_of_b;
        let error = (a - kept_of_a) + (b - kept_of_b);
        Self { value, error }
    }
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let values = Self::two_sum(self.value, other.value);
        let errors = Self::two_sum(self.error, other.error);
        let near = Self::two_sum(values.value, values.error + errors.value);
        Self::two_sum(near.value, near.error + errors.error)
    }
}

impl Sub for Sum {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let negated = Self {
            value: -other.value,
            error: -other.error,
        };
        self.add(negated)
    }
}
