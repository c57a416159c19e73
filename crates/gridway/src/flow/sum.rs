//! A sum of floats that does not depend on their order, and so not on the tiles.

use std::ops::{Add, Neg};

/// A value and its rounding error, which together hold 106 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sum(f64, f64);

impl Sum {
    pub const fn of(value: f64) -> Self {
        Self(value, 0.0)
    }

    pub fn value(self) -> f64 {
        self.0
    }

    fn exact(a: f64, b: f64) -> Self {
        let sum = a + b;
        let part_of_b = sum - a;
        Self(sum, (a - (sum - part_of_b)) + (b - part_of_b))
    }
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (high, low) = (Self::exact(self.0, other.0), Self::exact(self.1, other.1));
        let near = Self::exact(high.0, high.1 + low.0);
        Self::exact(near.0, near.1 + low.1)
    }
}

impl Neg for Sum {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}
