//! Minima of keys, four at a time.
//!
//! Before AVX-512 no instruction takes the least of 64-bit integers, but one does of floats, and
//! positive floats are ordered as their bits are. So a key is *lifted* clear of the subnormal
//! floats, which a processor may be set to read as zero, and compared as a float.

use super::keys::Key;
use fearless_simd::{f64x4, i64x4, prelude::*};

pub(super) const LANES: usize = 4;

/// The bits of the least normal float.
pub(super) const LIFT: Key = 1 << 52;

/// The lesser in each lane. Both must be lifted.
#[inline(always)]
pub(super) fn least<S: Simd>(a: i64x4<S>, b: i64x4<S>) -> i64x4<S> {
    let a: f64x4<S> = a.bitcast();
    let b: f64x4<S> = b.bitcast();
    a.min(b).bitcast()
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, keys: &[Key]) -> i64x4<S> {
    i64x4::from_slice(simd, &keys[..LANES])
}
