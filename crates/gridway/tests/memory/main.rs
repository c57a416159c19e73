//! Memory limits. This program counts every byte that it takes from the heap.

#[cfg(feature = "geotiff")]
mod flow;
mod searches;

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const MIB: usize = 1 << 20;

/// The most that the heap grows by during `work`.
fn peak_of(work: impl FnOnce()) -> usize {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    work();
    HEAP.peak_usage() - before
}
