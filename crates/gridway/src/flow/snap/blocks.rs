//! A tile's catchments in nested blocks, so that a search need not look at every cell in reach.
//!
//! **Idea.** Each block lists the sizes of the catchments in it, in order. A binary search then
//! gives the least misfit in the block, and its corners a bound on the distance. A search enters
//! the most promising block first, and so finds a good cell after a few blocks of each level.
//!
//! **Invariant.** No cell of a block is better than the block's [`Promise`].
//!
//! **Why it is exact.** A block is passed over only if it is out of reach, or if its promise is
//! strictly worse than a cell that was found. The cells of the rest are compared one by one.

use super::search::{Candidate, Catchments, Search};
use crate::space::Window;

/// The side of the blocks whose cells are compared one by one.
const LEAF_SIDE: usize = 8;
/// A block has up to so many parts each way. Few levels keep the lists within a tile's memory.
const PARTS_ACROSS: usize = 4;

/// Which sizes the searches may want.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Largest,
    Any,
}

pub(super) struct Block {
    window: Window,
    /// Its distinct sizes that may be wanted, in ascending order.
    sizes: Vec<f64>,
    /// None for a leaf.
    parts: Vec<Block>,
}

/// The best that a block could hold, in the order of a [`Candidate`].
#[derive(Clone, Copy)]
struct Promise {
    misfit: f64,
    distance: f64,
}

impl Promise {
    fn is_beaten_by(self, best: Option<Candidate>) -> bool {
        best.is_some_and(|best| (best.misfit, best.distance) < (self.misfit, self.distance))
    }
}

impl Block {
    pub fn new(window: Window, catchments: &Catchments, wanted: Wanted) -> Self {
        let mut parts = Vec::new();
        let mut sizes = Vec::new();
        if window.shape.rows.max(window.shape.cols) <= LEAF_SIDE {
            sizes.extend(window.positions().filter_map(|pos| catchments.size_at(pos)));
        } else {
            for part in split(window) {
                let part = Self::new(part, catchments, wanted);
                sizes.extend_from_slice(&part.sizes);
                parts.push(part);
            }
        }
        if wanted == Wanted::Largest {
            sizes = Vec::from_iter(sizes.into_iter().reduce(f64::max));
        }
        sizes.sort_unstable_by(f64::total_cmp);
        sizes.dedup();
        sizes.shrink_to_fit();
        Self {
            window,
            sizes,
            parts,
        }
    }

    /// Improves `best` as a scan of the whole block would.
    pub fn search(&self, search: &Search, catchments: &Catchments, best: &mut Option<Candidate>) {
        if self.promise(search, *best).is_some() {
            self.enter(search, catchments, best);
        }
    }

    fn enter(&self, search: &Search, catchments: &Catchments, best: &mut Option<Candidate>) {
        if self.parts.is_empty() {
            return search.scan(self.window, catchments, best);
        }
        let mut promising = Vec::new();
        for part in &self.parts {
            if let Some(promise) = part.promise(search, *best) {
                promising.push((promise, part));
            }
        }
        promising.sort_unstable_by(|(a, _), (b, _)| {
            let by_misfit = a.misfit.total_cmp(&b.misfit);
            by_misfit.then(a.distance.total_cmp(&b.distance))
        });
        for (promise, part) in promising {
            if promise.is_beaten_by(*best) {
                break;
            }
            part.enter(search, catchments, best);
        }
    }

    /// `None` if the block has no cell within the radius that could be as good as `best`.
    fn promise(&self, search: &Search, best: Option<Candidate>) -> Option<Promise> {
        let near = search.bounds.overlap(self.window);
        if near.shape.cells() == 0 {
            return None;
        }
        let misfit = self.least_misfit(search)?;
        // A distance costs far more to find than a misfit.
        if best.is_some_and(|best| best.misfit < misfit) {
            return None;
        }
        let distance = search.least_distance(near)?;
        let promise = Promise { misfit, distance };
        (!promise.is_beaten_by(best)).then_some(promise)
    }

    /// That of one of the two sizes on either side of the one sought.
    fn least_misfit(&self, search: &Search) -> Option<f64> {
        let sought = search.area.unwrap_or(f64::INFINITY);
        let above = self.sizes.partition_point(|&size| size < sought);
        let either_side = self.sizes[above.saturating_sub(1)..].iter().take(2);
        either_side
            .map(|&size| search.misfit(size))
            .reduce(f64::min)
    }
}

/// The parts of a window that is larger than a leaf.
fn split(window: Window) -> Vec<Window> {
    let longer = window.shape.rows.max(window.shape.cols);
    let mut side = LEAF_SIDE;
    while side * PARTS_ACROSS < longer {
        side *= PARTS_ACROSS;
    }
    let mut parts = Vec::new();
    for top in window.rows().step_by(side) {
        for left in window.cols().step_by(side) {
            parts.push(Window::new(top..top + side, left..left + side).overlap(window));
        }
    }
    parts
}
