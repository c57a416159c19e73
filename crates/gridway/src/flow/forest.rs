//! Nodes that each lead to one other: trees, some of them rooted in a loop. A tile's cells and the
//! graph of tile borders are both such a forest.
//!
//! **Idea.** Sort the nodes once from upstream to downstream, by Kahn's method: a node is listed
//! when all that lead to it have been. One sweep along the list then carries sums downstream, and
//! one sweep back carries labels and lengths upstream.
//!
//! **Invariant.** Each listed node comes before the node that it leads to, and a node's in-degree
//! counts those of its inflows that have not been followed yet.
//!
//! **Why it is exact.** As a node has one way out, nothing leads out of a loop. So all that lies
//! above a node on no loop is a finite tree, and the node gets listed. The nodes left over are just
//! those on loops, each waiting for the one before it. A sweep reads a node only after all that it
//! depends on is final, and each loop is settled as a whole.
//!
//! A node with nowhere to go leads to a *spare* node, which is never listed, so the sweeps do not
//! branch.

use super::sum::Sum;
use std::ops::Add;

/// What can be summed downstream. The default is zero.
pub(super) trait Amount: Copy + Default + Add<Output = Self> + Send + Sync {}

impl<T: Copy + Default + Add<Output = T> + Send + Sync> Amount for T {}

/// What a piece of a path tells the cells upstream of it. The default is that of an empty piece.
pub(super) trait PathValue: Copy + Default + Send + Sync {
    /// What going round a loop forever adds.
    fn forever() -> Self {
        Self::default()
    }

    /// The value of this piece followed by another. It must be associative, so that it does not
    /// matter where the tiles cut a path.
    fn then(self, rest: Self) -> Self;
}

/// A whole number is a label: a path has the first label on it that is not 0.
macro_rules! labels {
    ($($type:ty),*) => {$(
        impl PathValue for $type {
            fn then(self, rest: Self) -> Self {
                if self == 0 { rest } else { self }
            }
        }
    )*};
}
labels!(u8, u32, u64);

/// A sum is a length. A path into a loop has none.
impl PathValue for Sum {
    fn forever() -> Self {
        Self::of(f64::NAN)
    }

    fn then(self, rest: Self) -> Self {
        self + rest
    }
}

/// The number of inflows that a node still waits for.
pub(super) trait InDegree: Copy + PartialEq + From<u8> {
    fn less_one(self) -> Self;
}

impl InDegree for u8 {
    /// It wraps for a node that leads to itself; see [`Forest::sort`].
    fn less_one(self) -> Self {
        self.wrapping_sub(1)
    }
}

impl InDegree for u32 {
    fn less_one(self) -> Self {
        self - 1
    }
}

/// A bit for each of up to 64 in-degrees, set where it is 0.
#[inline]
fn zero_bits<D: InDegree>(degrees: &[D]) -> u64 {
    /// A product with this has the low bits of eight bytes side by side in its top byte.
    const GATHER_BITS: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0u8; 64];
    for (flag, &degree) in flags.iter_mut().zip(degrees) {
        *flag = u8::from(degree == 0.into());
    }
    let mut bits = 0;
    for &eight in flags.as_chunks::<8>().0.iter().rev() {
        bits = (bits << 8) | (u64::from_le_bytes(eight).wrapping_mul(GATHER_BITS) >> 56);
    }
    bits
}

/// The sorted nodes. Where each leads is the owner's to say, as `next`, in every call.
#[derive(Default)]
pub(super) struct Forest {
    /// The nodes on no loop, from upstream to downstream; then each loop's nodes, from its lowest.
    nodes: Vec<u32>,
    /// Where in `nodes` each loop begins, and the last one ends.
    loop_bounds: Vec<u32>,
}

impl Forest {
    /// Sorts the nodes, of which `count` are not spare, and uses up their in-degrees.
    ///
    /// A spare node's in-degree must start so high that it never falls to 1. A node may also lead
    /// to itself without that being counted: its in-degree then wraps, so it is listed just once.
    #[inline]
    pub fn sort<D: InDegree>(
        &mut self,
        in_degrees: &mut [D],
        count: usize,
        next: impl Fn(usize) -> usize,
    ) {
        // One more place, for the write past the last node below.
        self.nodes.resize(count + 1, 0);
        let nodes = &mut self.nodes[..];
        let mut listed = 0;

        // First the sources, to which nothing leads.
        for (degrees, first) in in_degrees.chunks(64).zip((0u32..).step_by(64)) {
            let mut sources = zero_bits(degrees);
            while sources != 0 {
                nodes[listed] = first + sources.trailing_zeros();
                listed += 1;
                sources &= sources - 1;
            }
        }

        // The list is its own queue. Every target is written, and kept by advancing the end: a
        // branch here would often be mispredicted.
        let mut followed = 0;
        while followed < listed {
            let target = next(nodes[followed] as usize);
            let waiting = in_degrees[target].less_one();
            in_degrees[target] = waiting;
            nodes[listed] = target as u32;
            listed += usize::from(waiting == 0.into());
            followed += 1;
        }

        // The rest are on loops. A scan from the lowest node meets each loop at its lowest.
        self.loop_bounds.clear();
        self.loop_bounds.push(listed as u32);
        let mut unseen = 0..in_degrees.len();
        while listed < count
            && let Some(mut node) = unseen.find(|&node| in_degrees[node] == 1.into())
        {
            while in_degrees[node] == 1.into() {
                in_degrees[node] = 0.into();
                nodes[listed] = node as u32;
                listed += 1;
                node = next(node);
            }
            self.loop_bounds.push(listed as u32);
        }
    }

    /// The nodes on no loop, from upstream to downstream.
    fn trees(&self) -> &[u32] {
        &self.nodes[..self.loop_bounds[0] as usize]
    }

    /// Each loop's nodes in order, from its lowest. The loops come in the order of those.
    pub fn loops(&self) -> impl Iterator<Item = &[u32]> {
        self.loop_bounds
            .windows(2)
            .map(|bounds| &self.nodes[bounds[0] as usize..bounds[1] as usize])
    }

    /// Adds to each node the amounts of all upstream of it. A node on a loop gets the loop's total.
    #[inline]
    pub fn accumulate<T: Amount>(&self, amounts: &mut [T], next: impl Fn(usize) -> usize) {
        for &node in self.trees() {
            let target = next(node as usize);
            amounts[target] = amounts[target] + amounts[node as usize];
        }
        for nodes in self.loops() {
            let mut total = T::default();
            for &node in nodes {
                total = total + amounts[node as usize];
            }
            for &node in nodes {
                amounts[node as usize] = total;
            }
        }
    }

    /// Replaces each node's own value by that of the whole path from it.
    #[inline]
    pub fn extend_paths<V: PathValue>(&self, values: &mut [V], next: impl Fn(usize) -> usize) {
        for nodes in self.loops() {
            // One lap backwards gives what follows the last node, and a second gives every node's.
            let mut rest = V::forever();
            for &node in nodes.iter().rev() {
                rest = values[node as usize].then(rest);
            }
            for &node in nodes.iter().rev() {
                rest = values[node as usize].then(rest);
                values[node as usize] = rest;
            }
        }
        for &node in self.trees().iter().rev() {
            let node = node as usize;
            values[node] = values[node].then(values[next(node)]);
        }
    }
}
