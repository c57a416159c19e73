//! The one harness: every kernel, at each thread count and vector level, against a plain solver.
//!
//! The plain solvers state the model a second time, from the manual, and share no code with `rules`.
//! `GRIDWAY_CASES=20` runs twenty times as many seeded cases.

mod case;
mod count;
mod flow;
mod plain_count;
mod plain_route;
mod route;

use crate::control::Control;
use crate::random::Random;

/// Runs `test` on so many seeds, at thread counts that change with the seed.
fn for_seeds(count: u64, test: impl Fn(&mut Random)) {
    struct Witness(u64);
    impl Drop for Witness {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the seed was {}", self.0);
            }
        }
    }
    let factor = std::env::var("GRIDWAY_CASES").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..count * factor {
        let _witness = Witness(seed);
        Control::new()
            .threads(1 + seed as usize % 3)
            .run(|| test(&mut Random::new(seed)));
    }
}

#[track_caller]
fn assert_close(found: f64, expected: f64, context: &dyn std::fmt::Debug) {
    let close =
        (found - expected).abs() <= 1e-7 * expected.abs() || (found.is_nan() && expected.is_nan());
    assert!(close, "{found} is not {expected}: {context:?}");
}
