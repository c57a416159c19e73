//! Building the tables of the regions that lack them, from the leaves up.

use super::graph::Graph;
use super::leaf::LeafSearch;
use super::matrix::Matrix;
use super::merge;
use super::partition::{NodeKind, Partition};
use super::region::Cut;
use super::table::{self, Store, Strip};
use super::tree::Tree;
use crate::control;
use crate::error::Result;
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::{PoisonError, RwLock};

/// One thread builds a subtree of up to so many nodes, depth first. Then few through matrices are
/// held at a time, and each is used while it is in the cache.
const NODES_IN_A_TASK: usize = 32;

/// Builds the tables of `nodes`, which must be in order and come with their ancestors. The tasks of
/// one depth do not depend on one another, so threads share them. After an error it can be called
/// again.
pub(super) fn build(
    graph: Graph,
    partition: &Partition,
    nodes: &[u32],
    store: &mut Store,
    level: Level,
) -> Result<()> {
    let builder = Builder {
        graph,
        partition,
        nodes,
        store: RwLock::new(store),
        level,
    };
    let rows = tasks_by_depth(partition, nodes);
    let total = rows.iter().map(Vec::len).sum();
    // The through matrices of the depth below, by node. Nothing needs them after their parents.
    let mut below = Throughs::default();
    let mut done = 0;
    for row in rows.iter().rev() {
        let part = done..done + row.len();
        below = control::as_part(part, total, || builder.build_row(row, &below))?;
        done += row.len();
    }
    Ok(())
}

/// The roots of the small subtrees, and each node above them.
fn tasks_by_depth(partition: &Partition, nodes: &[u32]) -> Vec<Vec<u32>> {
    let parent_of = |node: u32| {
        nodes
            .binary_search(&partition.nodes[node as usize].parent)
            .ok()
    };
    let mut sizes = vec![1; nodes.len()];
    for (index, &node) in nodes.iter().enumerate().rev() {
        if let Some(parent) = parent_of(node) {
            sizes[parent] += sizes[index];
        }
    }
    let mut rows: Vec<Vec<u32>> = Vec::new();
    for &node in nodes {
        if parent_of(node).is_none_or(|parent| sizes[parent] > NODES_IN_A_TASK) {
            let depth = partition.nodes[node as usize].depth;
            rows.resize(rows.len().max(depth + 1), Vec::new());
            rows[depth].push(node);
        }
    }
    rows
}

type Throughs = FxHashMap<u32, Matrix>;

struct Builder<'a> {
    graph: Graph<'a>,
    partition: &'a Partition,
    nodes: &'a [u32],
    store: RwLock<&'a mut Store>,
    level: Level,
}

/// A region's tables, and the through matrix that its parent's are made from.
struct Merged {
    tables: Vec<Strip>,
    through: Matrix,
}

impl Builder<'_> {
    fn build_row(&self, row: &[u32], below: &Throughs) -> Result<Throughs> {
        let mut throughs = Throughs::default();
        let work = |search: &mut Box<LeafSearch>, item: usize| {
            Ok(self.build_node(row[item], below, search))
        };
        control::in_order("preparing", row.len(), work, |item, through| {
            throughs.insert(row[item], through);
            Ok(())
        })?;
        Ok(throughs)
    }

    /// Stores whatever tables a subtree lacks, and returns its through matrix.
    fn build_node(&self, node: u32, below: &Throughs, search: &mut LeafSearch) -> Matrix {
        let kind = &self.partition.nodes[node as usize].kind;
        let NodeKind::Split { cut, halves } = kind else {
            return self.search_leaf(node, search);
        };
        if self.nodes.binary_search(&node).is_err() {
            return self.read_through(node, search);
        }
        let [first, second] = halves.map(|half| match below.get(&half) {
            Some(through) => Cow::Borrowed(through),
            None => Cow::Owned(self.build_node(half, below, search)),
        });
        let merged = merge_halves(cut, [&first, &second], self.level);
        let mut store = self.store.write().unwrap_or_else(PoisonError::into_inner);
        store.set(node as usize, &merged.tables);
        merged.through
    }

    /// A leaf has no tables, so it does not keep the store from the other threads.
    fn search_leaf(&self, node: u32, search: &mut LeafSearch) -> Matrix {
        self.tree(&Store::default()).through(node, search)
    }

    fn read_through(&self, node: u32, search: &mut LeafSearch) -> Matrix {
        let store = self.store.read().unwrap_or_else(PoisonError::into_inner);
        self.tree(&store).through(node, search)
    }

    fn tree<'a>(&'a self, store: &'a Store) -> Tree<'a> {
        Tree {
            graph: self.graph,
            partition: self.partition,
            store,
            level: self.level,
        }
    }
}

fn merge_halves(cut: &Cut, halves: [&Matrix; 2], level: Level) -> Merged {
    dispatch!(level, simd => {
        let across = merge::across(simd, cut, halves);
        let outward = merge::outward(simd, cut, halves, &across);
        let inward = merge::inward(simd, cut, halves, &across);
        Merged {
            tables: table::pack(cut, [&across, &outward, &inward]),
            through: merge::through(simd, cut, halves, &outward),
        }
    })
}
