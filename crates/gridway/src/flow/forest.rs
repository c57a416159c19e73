//! Nodes that each lead to one other: trees, some of them rooted in a loop. A tile's cells and the
//! graph of tile borders are both such a forest.
//!
//! **Idea.** Sort the nodes once from upstream to downstream, by Kahn's method: a node is listed
//! when all that lead to it have been. One sweep along the list then carries sums downstream, and
//! one sweep back carries labels and lengths upstream. Each node is listed with the one that it
//! leads to, so a sweep does little else than read the list. The sources are taken a few rows at a
//! time, so nodes that are near in the list are near in memory.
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
use crate::support::pack_flags;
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
    fn less_one(self) -> Self {
        self - 1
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
    let mut flags = [0u8; 64];
    for (flag, &degree) in flags.iter_mut().zip(degrees) {
        *flag = u8::from(degree == 0.into());
    }
    let mut bits = 0;
    for &eight in flags.as_chunks::<8>().0.iter().rev() {
        bits = (bits << 8) | u64::from(pack_flags(eight));
    }
    bits
}

/// How many words of 64 nodes give their sources to the list at a time.
const WORDS_AT_A_TIME: usize = 32;
/// Fewer listed nodes than this wait for more sources, since following a lone path is slow: each
/// step needs the one before it.
const LEAST_TO_FOLLOW: usize = 32;

/// A node, and the one that it leads to.
#[derive(Clone, Copy, Default)]
struct Edge {
    node: u32,
    target: u32,
}

/// The list while it grows. It is its own queue.
struct Queue<'a> {
    /// It has one place to spare, for the write past the last node in [`Queue::follow`].
    edges: &'a mut [Edge],
    listed: usize,
    /// So many have their targets.
    followed: usize,
}

impl Queue<'_> {
    /// Lists the nodes of the set bits, of which the lowest is for node `first`.
    #[inline]
    fn list(&mut self, first: usize, mut bits: u64) {
        while bits != 0 {
            self.edges[self.listed].node = first as u32 + bits.trailing_zeros();
            self.listed += 1;
            bits &= bits - 1;
        }
    }

    /// Follows the listed nodes, and those that this lists, until fewer than `least` are waiting.
    #[inline]
    fn follow<D: InDegree>(
        &mut self,
        least: usize,
        in_degrees: &mut [D],
        next: impl Fn(usize) -> usize,
    ) {
        while self.listed - self.followed >= least {
            let (listed, free) = self.edges.split_at_mut(self.listed);
            let mut added = 0;
            for edge in &mut listed[self.followed..] {
                let target = next(edge.node as usize);
                edge.target = target as u32;
                let waiting = in_degrees[target].less_one();
                in_degrees[target] = waiting;
                // Every target is written, and kept by advancing the end: a branch here would
                // often be mispredicted.
                free[added].node = target as u32;
                added += usize::from(waiting == 0.into());
            }
            self.followed = self.listed;
            self.listed += added;
        }
    }
}

/// The sorted nodes.
#[derive(Default)]
pub(super) struct Forest {
    /// The nodes on no loop, from upstream to downstream.
    trees: Vec<Edge>,
    /// Each loop's nodes, from its lowest.
    loop_nodes: Vec<u32>,
    /// Where in `loop_nodes` each loop begins, and the last one ends.
    loop_bounds: Vec<u32>,
}

impl Forest {
    /// Sorts the nodes, of which `count` are not spare, and uses up their in-degrees.
    ///
    /// A spare node's in-degree must start so high that it never falls to 1.
    #[inline]
    pub fn sort<D: InDegree>(
        &mut self,
        in_degrees: &mut [D],
        count: usize,
        next: impl Fn(usize) -> usize,
    ) {
        self.trees.resize(count + 1, Edge::default());
        let mut queue = Queue {
            edges: &mut self.trees,
            listed: 0,
            followed: 0,
        };
        // The sources, to which nothing leads, are found before other in-degrees fall to 0.
        let sources: Vec<u64> = in_degrees.chunks(64).map(zero_bits).collect();
        for (word, &bits) in sources.iter().enumerate() {
            queue.list(64 * word, bits);
            if word % WORDS_AT_A_TIME == 0 {
                queue.follow(LEAST_TO_FOLLOW, in_degrees, &next);
            }
        }
        queue.follow(1, in_degrees, &next);
        let listed = queue.listed;
        self.trees.truncate(listed);
        self.list_loops(in_degrees, count - listed, next);
    }

    /// Lists the `count` nodes that are left. A scan from the lowest meets each loop at its lowest.
    fn list_loops<D: InDegree>(
        &mut self,
        in_degrees: &mut [D],
        count: usize,
        next: impl Fn(usize) -> usize,
    ) {
        self.loop_nodes.clear();
        self.loop_bounds.clear();
        self.loop_bounds.push(0);
        let mut unseen = 0..in_degrees.len();
        while self.loop_nodes.len() < count
            && let Some(mut node) = unseen.find(|&node| in_degrees[node] == 1.into())
        {
            while in_degrees[node] == 1.into() {
                in_degrees[node] = 0.into();
                self.loop_nodes.push(node as u32);
                node = next(node);
            }
            self.loop_bounds.push(self.loop_nodes.len() as u32);
        }
    }

    /// Makes a node that was spare in the sort the last of its tree, and leads it to another spare.
    pub fn add_root(&mut self, node: u32, spare: u32) {
        self.trees.push(Edge {
            node,
            target: spare,
        });
    }

    /// Each loop's nodes in order, from its lowest. The loops come in the order of those.
    pub fn loops(&self) -> impl Iterator<Item = &[u32]> {
        self.loop_bounds
            .windows(2)
            .map(|bounds| &self.loop_nodes[bounds[0] as usize..bounds[1] as usize])
    }

    /// Adds to each node the amounts of all upstream of it. A node on a loop gets the loop's total.
    #[inline]
    pub fn accumulate<T: Amount>(&self, amounts: &mut [T]) {
        for edge in &self.trees {
            let target = edge.target as usize;
            amounts[target] = amounts[target] + amounts[edge.node as usize];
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
    pub fn extend_paths<V: PathValue>(&self, values: &mut [V]) {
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
        for edge in self.trees.iter().rev() {
            let node = edge.node as usize;
            values[node] = values[node].then(values[edge.target as usize]);
        }
    }
}
