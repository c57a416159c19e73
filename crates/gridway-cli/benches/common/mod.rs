//! What the benchmarks share. Each prints ratios against a peer in the same run, after checking
//! that the answers agree.

use std::hint::black_box;
use std::time::Instant;

pub struct Timed<T> {
    pub answer: T,
    pub seconds: f64,
}

/// The fastest of so many runs of `work`: the one that other programs disturbed least.
pub fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> Timed<T> {
    let mut run = || {
        let began = Instant::now();
        let answer = black_box(work());
        let seconds = began.elapsed().as_secs_f64();
        Timed { answer, seconds }
    };
    let mut fastest = run();
    for _ in 1..runs {
        let next = run();
        if next.seconds < fastest.seconds {
            fastest = next;
        }
    }
    fastest
}

/// Prints the head of a Markdown table.
pub fn print_head(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("|{}", "---|".repeat(columns.len()));
}
