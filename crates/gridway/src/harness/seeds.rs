//! Running a test on many seeds.

use crate::control::Control;
use crate::random::Random;
use fearless_simd::Level;
use std::fmt::Debug;

/// Names the seed of a test that fails.
struct Witness(u64);

impl Drop for Witness {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the seed was {}", self.0);
        }
    }
}

/// Runs `test` on so many seeds, at thread counts that change with the seed.
pub fn for_seeds(count: u64, mut test: impl FnMut(&mut Random)) {
    let factor = std::env::var("GRIDWAY_CASES").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..count * factor {
        let _witness = Witness(seed);
        let control = Control::new().threads(1 + seed as usize % 3);
        control.run(|| test(&mut Random::new(seed)));
    }
}

/// Every set of vector instructions that this processor has.
pub fn vector_levels() -> Vec<Level> {
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
    }
    levels
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, context: &dyn Debug) {
    let is_close = (found - expected).abs() <= 1e-7 * expected.abs();
    let are_both_missing = found.is_nan() && expected.is_nan();
    assert!(
        is_close || are_both_missing,
        "{found} is not {expected}: {context:?}"
    );
}
