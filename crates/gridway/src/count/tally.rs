//! The kinds of number that routes are counted in: exact, modular, and rounded.

use num_bigint::BigUint;

/// Decimal digits to a bit, for messages.
pub(super) const DIGITS_PER_BIT: f64 = 0.302;

/// A way to add counts.
pub(super) trait Tally {
    /// Its default is zero.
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

    fn sum(&self, counts: impl IntoIterator<Item = Self::Count>) -> Self::Count {
        let mut total = Self::Count::default();
        for count in counts {
            self.add(&mut total, &count);
        }
        total
    }
}

/// Every digit.
pub(super) struct Exact;

impl Tally for Exact {
    type Count = BigUint;

    fn add(&self, total: &mut BigUint, more: &BigUint) {
        *total += more;
    }

    fn one(&self) -> BigUint {
        BigUint::from(1u8)
    }

    fn clear(&self, count: &mut BigUint) {
        count.assign_from_slice(&[]);
    }

    fn bytes(&self, bits: f64) -> f64 {
        // The vector that holds the digits, and the allocator's own record of it.
        const OVERHEAD: f64 = 40.0;
        OVERHEAD + bits / 8.0
    }
}

/// Modulo a number below 2^63, so that a sum of two cannot wrap.
pub(super) struct Modulo(pub u64);

impl Tally for Modulo {
    type Count = u64;

    #[inline]
    fn add(&self, total: &mut u64, more: &u64) {
        let sum = *total + more;
        // Below the modulus the subtraction wraps, and the sum itself is the smaller.
        *total = sum.min(sum.wrapping_sub(self.0));
    }

    fn one(&self) -> u64 {
        1 % self.0
    }
}

/// To 53 bits, at any size.
pub(super) struct Rounded;

/// `mantissa × BASE^exponent`, with a mantissa of 0 or from 1 up to `BASE`.
///
/// Each count has its own exponent: those in one row can differ by more than an `f64` spans. It is
/// packed into 12 bytes, as a table holds one for every state.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
pub(super) struct WideFloat {
    mantissa: f64,
    exponent: i32,
}

impl WideFloat {
    /// 2^256. Dividing by a power of two rounds nothing.
    const BASE: f64 = f64::from_bits((1023 + 256) << 52);

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// About how many bits the count has.
    pub fn bits(self) -> f64 {
        f64::from(self.exponent + 1) * Self::BASE.log2()
    }

    /// This count as a fraction of a sum that it is part of.
    #[inline]
    pub fn share_of(self, whole: Self) -> f64 {
        self.mantissa_for(whole.exponent) / whole.mantissa
    }

    /// The mantissa that goes with an exponent no smaller than this count's own.
    #[inline]
    fn mantissa_for(self, exponent: i32) -> f64 {
        match exponent - self.exponent {
            0 => self.mantissa,
            1 => self.mantissa / Self::BASE,
            2 => self.mantissa / Self::BASE / Self::BASE,
            // Under 2^-512 of any count that has that exponent.
            _ => 0.0,
        }
    }
}

impl Tally for Rounded {
    type Count = WideFloat;

    #[inline]
    fn add(&self, total: &mut WideFloat, more: &WideFloat) {
        let exponent = i32::max(total.exponent, more.exponent);
        let mantissa = total.mantissa_for(exponent) + more.mantissa_for(exponent);
        *total = if mantissa < WideFloat::BASE {
            WideFloat { mantissa, exponent }
        } else {
            WideFloat {
                mantissa: mantissa / WideFloat::BASE,
                exponent: exponent + 1,
            }
        };
    }

    fn one(&self) -> WideFloat {
        WideFloat {
            mantissa: 1.0,
            exponent: 0,
        }
    }
}
