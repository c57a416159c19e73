//! What the benchmarks share. Each prints ratios against a peer in the same run, after checking that answers agree.

use std::time::Instant;

/// The result of `work`, and its least time in seconds over so many runs.
pub fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let once = |_| {
        let began = Instant::now();
        (std::hint::black_box(work()), began.elapsed().as_secs_f64())
    };
    (0..runs)
        .map(once)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .expect("at least one run")
}
