//! Keeping a partition true to a map whose cells change.
//!
//! Any division of the open cells gives exact tables; a good one only makes them small. So the tree
//! keeps its shape. A cell that closes stays in its leaf, with no moves, and one that opens joins a
//! leaf nearby. A change alters only moves between the cells round it, so only their leaves and the
//! regions above those have other boundaries, cuts or tables afterwards.

use super::graph::{Graph, Move, Place};
use super::partition::{Home, LEAF_ROOM, NO_NODE, NodeKind, Partition};
use super::region::Region;
use crate::rules::Change;
use crate::space::{Pos, Shape, Window};
use std::collections::BTreeSet;

/// How far from a cell that opens its leaf is looked for, in turn.
const REACHES: [usize; 3] = [1, 4, 16];

/// The regions that changes have put out of date.
#[derive(Default)]
pub(super) struct Damage {
    /// With each node, its ancestors.
    pub nodes: BTreeSet<u32>,
    /// The rough nanoseconds that their repair takes.
    pub time: f64,
}

fn window(pos: Pos, reach: usize, shape: Shape) -> Window {
    let margin = Shape {
        rows: reach,
        cols: reach,
    };
    Window::around([pos].into_iter()).grown(margin, shape)
}

impl Partition {
    /// Adds a change to the damage. It returns false if the partition cannot take it.
    pub fn record(&mut self, change: Change, damage: &mut Damage) -> bool {
        let has_home = self.home(change.pos).leaf != NO_NODE;
        if !has_home && !change.after.is_wall() && !self.adopt(change.pos) {
            return false;
        }
        for pos in window(change.pos, 1, self.shape).positions() {
            let mut node = self.home(pos).leaf;
            while node != NO_NODE && damage.nodes.insert(node) {
                damage.time += self.nodes[node as usize].kind.repair_time();
                node = self.nodes[node as usize].parent;
            }
        }
        true
    }

    fn home(&self, pos: Pos) -> Home {
        self.homes[self.shape.index(pos)]
    }

    /// Puts a cell into a leaf nearby, and says whether one had room.
    fn adopt(&mut self, pos: Pos) -> bool {
        for reach in REACHES {
            for near in window(pos, reach, self.shape).positions() {
                let leaf = self.home(near).leaf;
                if leaf != NO_NODE
                    && let NodeKind::Leaf(region) = &mut self.nodes[leaf as usize].kind
                    && region.cells.len() < LEAF_ROOM
                {
                    let place = region.cells.len() as u8;
                    self.homes[self.shape.index(pos)] = Home { leaf, place };
                    region.cells.push(Place::of(pos));
                    return true;
                }
            }
        }
        false
    }

    /// Brings the boundaries and cuts of the damaged regions up to date.
    pub fn recut(&mut self, graph: Graph, damage: &Damage) {
        // Any new move is among those out of the damaged leaves.
        let mut whole = Region::default();
        for &node in &damage.nodes {
            if let NodeKind::Leaf(leaf) = &self.nodes[node as usize].kind {
                for &cell in &leaf.cells {
                    whole.inner.extend(graph.moves_from(cell));
                }
            }
        }
        self.recut_node(graph, damage, 0, whole);
    }

    /// `region` has the node's whole boundary, but of its inner moves only those that may be new.
    fn recut_node(&mut self, graph: Graph, damage: &Damage, node: u32, mut region: Region) {
        if !damage.nodes.contains(&node) {
            return;
        }
        let (cut, halves) = match &mut self.nodes[node as usize].kind {
            NodeKind::Split { cut, halves } => (cut, *halves),
            NodeKind::Leaf(leaf) => {
                leaf.entering = region.entering;
                leaf.leaving = region.leaving;
                return;
            }
        };
        let is_allowed = |step: &&Move| graph.exits[graph.cell(step.from)].contains(step.heading);
        region.inner.extend(cut.moves.iter().filter(is_allowed));
        // In the order of the first cutting, so that an undamaged half keeps its boundary's order.
        let order = |step: &Move| (step.from.row, step.from.col, step.heading as u8);
        region.inner.sort_by_key(order);
        region.inner.dedup();

        // The nodes below the first half come before the second half.
        let half_of = |cell| usize::from(self.homes[graph.cell(cell)].leaf >= halves[1]);
        let parts;
        (*cut, parts) = region.divide(half_of);
        for (half, part) in halves.into_iter().zip(parts) {
            self.recut_node(graph, damage, half, part);
        }
    }
}
