//! Costs with no upper limit, for counting where totals outgrow 64 bits.
//!
//! A route can be found in a coarser unit, as a near tie hardly changes its cost. A count cannot:
//! one false tie multiplies it. So these are the same costs in the same unit, in big integers.

use super::decimals::{WHOLE_FROM, is_whole};
use num_bigint::BigUint;

/// A finite float that is not negative, as `mantissa × 2^exponent`.
fn split(number: f64) -> (BigUint, i64) {
    let bits = number.to_bits();
    let fraction = bits & ((1 << 52) - 1);
    match (bits >> 52 & 0x7ff) as i64 {
        0 => (fraction.into(), -1074),
        biased => ((fraction | 1 << 52).into(), biased - 1075),
    }
}

/// The nearest whole number to the exact product of two floats.
pub(super) fn nearest_product(a: f64, b: f64) -> BigUint {
    let (a, a_exponent) = split(a);
    let (b, b_exponent) = split(b);
    let exponent = a_exponent + b_exponent;
    if exponent >= 0 {
        return (a * b) << exponent;
    }
    let halves = (a * b) >> (-exponent - 1);
    (halves + 1u8) >> 1
}

/// The units of a rate along a length. A short decimal counts as written, not as its float.
pub(super) fn product(rate: f64, length: f64, rate_scale: f64) -> BigUint {
    let scaled_rate = rate * rate_scale;
    if scaled_rate < WHOLE_FROM && is_whole(scaled_rate) {
        nearest_product(scaled_rate.round(), (length / rate_scale).round())
    } else {
        nearest_product(rate, length)
    }
}

/// `total / scale`, though the total may be too large for a float.
pub(super) fn quotient(total: &BigUint, scale: f64) -> f64 {
    // Dividing the digits leaves the rounding to the parser, which handles any exponent.
    const PLACES: u32 = 330;
    let digits = total * BigUint::from(10u8).pow(PLACES) / nearest_product(scale, 1.0);
    format!("{digits}e-{PLACES}")
        .parse()
        .unwrap_or(f64::INFINITY)
}
