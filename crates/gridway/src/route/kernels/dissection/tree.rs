//! A partition with its tables, as queries and repairs read it.

use super::graph::Graph;
use super::leaf::Leaf;
use super::partition::{NodeKind, Partition};
use super::region::Region;
use super::table::Store;
use crate::space::Pos;
use fearless_simd::Level;

#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    pub graph: Graph<'a>,
    pub partition: &'a Partition,
    pub store: &'a Store,
    pub level: Level,
}

impl<'a> Tree<'a> {
    /// The leaf at a node.
    pub fn leaf(&self, node: u32, region: &'a Region) -> Leaf<'a> {
        Leaf {
            graph: self.graph,
            homes: &self.partition.homes,
            node,
            region,
            level: self.level,
        }
    }

    /// The leaf of an open cell.
    pub fn leaf_at(&self, pos: Pos) -> Leaf<'a> {
        let node = self.partition.homes[self.graph.model.shape().index(pos)].leaf;
        let NodeKind::Leaf(region) = &self.partition.nodes[node as usize].kind else {
            unreachable!("a cell's home is a leaf");
        };
        self.leaf(node, region)
    }
}
