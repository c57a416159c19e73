//! The kinds of number that routes are counted in.

use num_bigint::BigUint;

/// A way to add counts.
pub(super) trait Tally {
    type Count: Clone + Default;

    fn add(&self, total: &mut Self::Count, more: &Self::Count);

    fn one(&self) -> Self::Count;

    /// Sets a count to zero, keeping any memory that it holds.
    fn clear(&self, count: &mut Self::Count) {
        *count = Self::Count::default();
    }

    /// About how many bytes a count of so many bits takes.
    fn bytes(&self, _bits: f64) -> f64 {
        size_of::<Self::Count>() as f64
    }
}

pub(super) struct Exact;

impl Tally for Exact {
    type Count = BigUint;

    fn add(&self, total: &mut BigUint, more: &BigUint) {
        *total += more;
    }

    fn one(&self) -> BigUint {
        1u8.into()
    }

    fn clear(&self, count: &mut BigUint) {
        count.assign_from_slice(&[]);
    }

    fn bytes(&self, bits: f64) -> f64 {
        40.0 + bits / 8.0
    }
}

/// Modulo a number below 2^63, so that a sum of two cannot wrap.
pub(super) struct Modulo(pub u64);

impl Tally for Modulo {
    type Count = u64;

    #[inline]
    fn add(&self, total: &mut u64, more: &u64) {
        let sum = *total + more;
        *total = sum.min(sum.wrapping_sub(self.0));
    }

    fn one(&self) -> u64 {
        1 % self.0
    }
}

/// To 53 bits, at any size.
pub(super) struct Rounded;

/// `digits × 2^(256 × scale)`. Each count has its own scale: those in one row can differ by more than an `f64` spans.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
pub(super) struct Wide {
    digits: f64,
    scale: i32,
}

impl Wide {
    const STEP: f64 = f64::from_bits((1023 + 256) << 52);

    pub fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    /// The digits on a scale that is no smaller than this count's own.
    #[inline]
    fn digits_at(self, scale: i32) -> f64 {
        match scale - self.scale {
            0 => self.digits,
            1 => self.digits / Self::STEP,
            2 => self.digits / Self::STEP / Self::STEP,
            _ => 0.0,
        }
    }

    /// This count as a fraction of a sum that it is part of.
    #[inline]
    pub fn share_of(self, whole: Self) -> f64 {
        self.digits_at(whole.scale) / whole.digits
    }
}

impl Tally for Rounded {
    type Count = Wide;

    #[inline]
    fn add(&self, total: &mut Wide, more: &Wide) {
        let scale = { total.scale }.max(more.scale);
        let digits = total.digits_at(scale) + more.digits_at(scale);
        *total = if digits < Wide::STEP {
            Wide { digits, scale }
        } else {
            Wide {
                digits: digits / Wide::STEP,
                scale: scale + 1,
            }
        };
    }

    fn one(&self) -> Wide {
        Wide {
            digits: 1.0,
            scale: 0,
        }
    }
}
