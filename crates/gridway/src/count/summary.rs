//! What a batch says of each trip when it needs no more than the count and the cost.

use crate::control::option;
use crate::error::{Result, bail};
use num_bigint::BigUint;

/// The numbers that a count is wanted in.
#[derive(Clone, Copy)]
pub(super) enum Counting {
    Exact,
    Modulo(u64),
}

impl Counting {
    pub fn checked(self) -> Result<Self> {
        if let Self::Modulo(modulus) = self
            && !(1..1 << 63).contains(&modulus)
        {
            bail!(
                "{} must be from 1 to 2^63 - 1, not {modulus}",
                option("mod")
            );
        }
        Ok(self)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Summary {
    /// Exact, or modulo the modulus.
    pub count: BigUint,
    /// That of the cheapest routes, if those are counted and there are any.
    pub cost: Option<f64>,
}
