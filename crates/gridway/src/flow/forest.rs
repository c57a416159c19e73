//! Nodes that each lead to one other: trees, some of them rooted in a loop.
//!
//! Sorted from upstream to downstream, they answer everything in one pass each way. A tile's cells and the graph of
//! tile borders are both such a forest. A node with nowhere to go leads to a spare node, so the passes do not branch.

use super::sum::Sum;
use std::ops::Add;

/// What can be summed downstream.
pub(super) trait Amount: Copy + Default + Add<Output = Self> + Send + Sync {}

impl<T: Copy + Default + Add<Output = T> + Send + Sync> Amount for T {}

/// What a stretch of a path says about the cells upstream. The default is the empty stretch.
pub(super) trait Stretch: Copy + Default + Send + Sync {
    /// What going round a loop forever adds.
    fn forever() -> Self {
        Self::default()
    }

    /// This stretch followed by another. It must be associative, so that tiles can be joined in any order.
    fn then(self, rest: Self) -> Self;
}

/// A label is the first one on the path that is not 0.
macro_rules! labels {
    ($($type:ty),*) => {$(
        impl Stretch for $type {
            fn then(self, rest: Self) -> Self {
                if self == 0 { rest } else { self }
            }
        }
    )*};
}
labels!(u8, u32, u64);

/// A length.
impl Stretch for Sum {
    fn forever() -> Self {
        Self::of(f64::NAN)
    }

    fn then(self, rest: Self) -> Self {
        self + rest
    }
}

/// The inflows that a node still waits for. Spare nodes start so high that they never reach 1.
pub(super) trait Waiting: Copy + PartialEq + From<u8> {
    fn less_one(self) -> Self;

    /// A bit for each of up to 64 counts, set where it is 0.
    #[inline]
    fn zeros(counts: &[Self]) -> u64 {
        let mut flags = [0u8; 64];
        flags
            .iter_mut()
            .zip(counts)
            .for_each(|(flag, &count)| *flag = u8::from(count == 0.into()));
        // The product gathers the low bit of each of eight bytes.
        let packed =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        flags
            .as_chunks::<8>()
            .0
            .iter()
            .rfold(0, |bits, eight| bits << 8 | packed(eight))
    }
}

impl Waiting for u8 {
    fn less_one(self) -> Self {
        self.wrapping_sub(1)
    }
}

impl Waiting for u32 {
    fn less_one(self) -> Self {
        self - 1
    }
}

#[derive(Default)]
pub(super) struct Forest {
    /// The nodes that are on no loop, each before the one it leads to, then each loop's nodes from its lowest.
    nodes: Vec<u32>,
    /// Where in `nodes` each loop begins, and the last one ends.
    loop_bounds: Vec<u32>,
}

impl Forest {
    /// Sorts the `real` nodes that are not spare.
    #[inline]
    pub fn sort<W: Waiting>(
        &mut self,
        waiting: &mut [W],
        real: usize,
        next: impl Fn(usize) -> usize,
    ) {
        self.nodes.resize(real + 1, 0);
        let (nodes, mut end) = (&mut self.nodes[..], 0);
        for (some, first) in waiting.chunks(64).zip((0u32..).step_by(64)) {
            let mut sources = W::zeros(some);
            while sources != 0 {
                nodes[end] = first + sources.trailing_zeros();
                (end, sources) = (end + 1, sources & (sources - 1));
            }
        }
        // Every target is written, and kept by advancing the end: a branch here would often be mispredicted.
        let mut done = 0;
        while done < end {
            let target = next(nodes[done] as usize);
            let inflows = waiting[target].less_one();
            waiting[target] = inflows;
            nodes[end] = target as u32;
            end += usize::from(inflows == 0.into());
            done += 1;
        }
        self.loop_bounds.clear();
        self.loop_bounds.push(end as u32);
        let mut unseen = 0..waiting.len();
        while end < real
            && let Some(mut node) = unseen.find(|&node| waiting[node] == 1.into())
        {
            while waiting[node] == 1.into() {
                (waiting[node], nodes[end]) = (0.into(), node as u32);
                (node, end) = (next(node), end + 1);
            }
            self.loop_bounds.push(end as u32);
        }
    }

    fn trees(&self) -> &[u32] {
        &self.nodes[..self.loop_bounds[0] as usize]
    }

    /// Each loop's nodes in order, from its lowest. The loops come in the order of those.
    pub fn loops(&self) -> impl Iterator<Item = &[u32]> {
        self.loop_bounds
            .windows(2)
            .map(|bounds| &self.nodes[bounds[0] as usize..bounds[1] as usize])
    }

    /// Adds to each node the amounts of all that lead to it. A node on a loop gets the loop's total.
    #[inline]
    pub fn gather<T: Amount>(&self, amounts: &mut [T], next: impl Fn(usize) -> usize) {
        for &node in self.trees() {
            let target = next(node as usize);
            amounts[target] = amounts[target] + amounts[node as usize];
        }
        for nodes in self.loops() {
            let total = nodes
                .iter()
                .fold(T::default(), |total, &node| total + amounts[node as usize]);
            nodes
                .iter()
                .for_each(|&node| amounts[node as usize] = total);
        }
    }

    /// Extends each node's stretch to the whole path from it.
    #[inline]
    pub fn descend<S: Stretch>(&self, stretches: &mut [S], next: impl Fn(usize) -> usize) {
        for nodes in self.loops() {
            let mut rest = nodes.iter().rfold(S::forever(), |rest, &node| {
                stretches[node as usize].then(rest)
            });
            for &node in nodes.iter().rev() {
                rest = stretches[node as usize].then(rest);
                stretches[node as usize] = rest;
            }
        }
        for &node in self.trees().iter().rev() {
            stretches[node as usize] =
                stretches[node as usize].then(stretches[next(node as usize)]);
        }
    }
}
