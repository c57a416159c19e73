//! Telling short decimals, such as 2.5, from long ones, such as a third.
//!
//! A short decimal is what its writer meant, and is kept exactly. A long one is rounded.

/// A short decimal has at most nine places.
const FINEST_DENOMINATOR: f64 = 1e9;
/// It also has at most 13 digits. With more, a float's own error would pass any number as short.
const DIGITS_LIMIT: f64 = 1e13;

/// What is known of a set of numbers, none of them negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub least: f64,
    pub most: f64,
    /// Infinite if all are 0.
    pub(super) least_positive: f64,
    /// The least power of ten that makes the short decimals among them whole.
    pub(super) denominator: f64,
    pub(super) has_long_decimals: bool,
}

impl Spread {
    pub(super) const EMPTY: Self = Self {
        least: f64::INFINITY,
        most: 0.0,
        least_positive: f64::INFINITY,
        denominator: 1.0,
        has_long_decimals: false,
    };

    pub(super) fn of(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut spread = Self::EMPTY;
        for number in numbers {
            spread.include(number);
        }
        spread
    }

    /// This runs for every weight of a grid, so its usual paths are short.
    #[inline]
    pub(super) fn include(&mut self, number: f64) {
        if number < self.least_positive {
            self.least = self.least.min(number);
            if number > 0.0 {
                self.least_positive = number;
            }
        }
        if number > self.most {
            self.most = number;
        }
        let scaled = number * self.denominator;
        if scaled < DIGITS_LIMIT && is_whole(scaled) {
            return;
        }
        match denominator_of(number) {
            Some(denominator) => self.denominator = self.denominator.max(denominator),
            None => self.has_long_decimals = true,
        }
    }
}

/// The least power of ten that makes `number` whole, if it is a short decimal.
#[inline(always)]
pub(super) fn denominator_of(number: f64) -> Option<f64> {
    let finest = number * FINEST_DENOMINATOR;
    if finest < DIGITS_LIMIT && !is_whole(finest) {
        return None;
    }
    search_for_denominator(number)
}

#[cold]
fn search_for_denominator(number: f64) -> Option<f64> {
    if number.fract() == 0.0 {
        return Some(1.0);
    }
    let mut denominator = 1.0;
    while denominator <= FINEST_DENOMINATOR && number * denominator < DIGITS_LIMIT {
        if is_whole(number * denominator) {
            return Some(denominator);
        }
        denominator *= 10.0;
    }
    None
}

/// Whether a product is whole but for the rounding of its factors. It must be below 2^52.
#[inline]
pub(super) fn is_whole(product: f64) -> bool {
    let nearest = (product + WHOLE_FROM) - WHOLE_FROM;
    (product - nearest).abs() <= product * 4e-16
}

/// From here on floats have no fraction, so adding this rounds a smaller one to a whole number.
pub(super) const WHOLE_FROM: f64 = (1u64 << 52) as f64;

/// A quotient, as the short decimal that it is if only the division's rounding hides one.
pub(super) fn ratio(numerator: f64, denominator: f64) -> f64 {
    let quotient = numerator / denominator;
    let shortened: f64 = format!("{quotient:.11e}").parse().unwrap_or(quotient);
    if (shortened - quotient).abs() <= quotient * 2e-15 {
        shortened
    } else {
        quotient
    }
}
