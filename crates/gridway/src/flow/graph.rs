//! The graph of all tiles' border cells, which joins tiles that were solved alone.
//!
//! **Idea.** Each border cell is a *node*, which leads to the node at which its path enters the
//! next tile. That is again a [`Forest`], with about 4/s as many nodes as there are cells in tiles
//! of side s, so the same two sweeps solve it.
//!
//! **Invariant.** The nodes after a node are just the cells at which its path enters a tile, in
//! order. A path that enters no further tile leads to the one spare node.
//!
//! **Why it is exact.** Those cells cut each path into pieces that lie in one tile each. All that
//! reaches a tile from outside enters at a node, so a cell's accumulation is what its tile gathers
//! plus the inflows at the nodes above it. A path's value is that of its pieces in order, however
//! they are grouped. And a loop either lies in one tile, which finds it, or is a loop of nodes.
//!
//! Two kinds of root are *shared*, in that no tile can tell them alone: an exit into another tile's
//! no data, and the first cell of a loop across tiles.

use super::arrow::NO_DATA;
use super::forest::{Amount, Forest, PathValue};
use super::inflows::Inflows;
use super::lattice::Lattice;
use super::links::{Link, RankedCell, TileLinks};
use super::summary::{End, Summary};
use crate::error::{Result, bail};
use crate::space::{Heading, Pos};
use crate::tiles::{Perimeter, Tiling};
use std::ops::Range;

/// Nodes are numbered tile by tile, and within a tile by their slots.
pub(super) struct BorderGraph {
    pub tiling: Tiling,
    pub tiles: Vec<TileLinks>,
    /// Each tile's first node, and then the spare node.
    first_nodes: Vec<usize>,
    /// The node that each leads to.
    next: Vec<u32>,
    forest: Forest,
    /// The nodes on loops, in order.
    loop_nodes: Vec<u32>,
    /// In row-major order.
    shared_roots: Vec<Pos>,
    pub summary: Summary,
}

/// A loop across tiles.
pub(super) struct SharedLoop {
    /// One of its nodes.
    pub node: usize,
    /// Its first cell in row-major order.
    pub root: Pos,
    /// The tile that holds the root.
    pub tile: usize,
    /// The root, as that tile knows it.
    pub ranked: RankedCell,
}

/// Building the graph.
impl BorderGraph {
    pub fn new(tiling: Tiling, lattice: Lattice, tiles: Vec<TileLinks>) -> Result<Self> {
        let mut first_nodes = vec![0];
        let mut count = 0;
        for tile in &tiles {
            count += tile.links.len();
            first_nodes.push(count);
        }
        if count > i32::MAX as usize {
            bail!("the tiles have over 2^31 border cells; use larger tiles");
        }
        let mut graph = Self {
            tiling,
            tiles,
            first_nodes,
            next: vec![count as u32; count],
            forest: Forest::default(),
            loop_nodes: Vec::new(),
            shared_roots: Vec::new(),
            summary: Summary::default(),
        };
        for tile in 0..graph.tiles.len() {
            graph.join_exits(tile, lattice);
            graph.lead_to_exits(tile);
        }
        graph.sort();
        graph.count_basins();
        graph.shared_roots.sort_unstable();
        Ok(graph)
    }

    /// Leads each exit of a tile to the node that it points at. One that points into no data turns
    /// out to be an outlet.
    fn join_exits(&mut self, tile: usize, lattice: Lattice) {
        let perimeter = Perimeter(self.tiling.window(tile));
        for (slot, link) in self.tiles[tile].links.iter().enumerate() {
            if !link.is_exit(slot) {
                continue;
            }
            let exit = perimeter.pos(slot);
            let heading = Heading::from_index(link.arrow.into());
            let Some(entry) = lattice.neighbour(exit, heading) else {
                unreachable!("an exit points at a cell");
            };
            let entry_tile = self.tiling.tile_at(entry);
            let entry_slot = Perimeter(self.tiling.window(entry_tile)).slot(entry);
            if self.tiles[entry_tile].links[entry_slot].arrow == NO_DATA {
                self.shared_roots.push(exit);
                self.summary.add_outlet(End::NoData, link.cells.into());
            } else {
                let entry_node = self.first_nodes[entry_tile] + entry_slot;
                self.next[self.first_nodes[tile] + slot] = entry_node as u32;
            }
        }
    }

    /// Leads each node whose path leaves the tile to where its exit leads. If the exit proved to be
    /// an outlet, the path ends there.
    fn lead_to_exits(&mut self, tile: usize) {
        let spare = self.node_count() as u32;
        let nodes = self.nodes(tile);
        let next = &mut self.next[nodes];
        let links = &mut self.tiles[tile].links;
        for slot in 0..links.len() {
            if links[slot].end.is_some() {
                continue;
            }
            let exit = links[slot].exit as usize;
            next[slot] = next[exit];
            if next[slot] == spare {
                links[slot].end = Some(End::NoData);
                links[slot].root = links[exit].root;
            }
        }
    }

    fn sort(&mut self) {
        let count = self.node_count();
        let mut in_degrees = vec![0u32; count + 1];
        for &next in &self.next {
            in_degrees[next as usize] += 1;
        }
        in_degrees[count] = u32::MAX;
        self.forest
            .sort(&mut in_degrees, count, |node| self.next[node] as usize);
        self.loop_nodes = self.forest.loops().flatten().copied().collect();
        self.loop_nodes.sort_unstable();
    }

    /// Completes the summary, which so far holds the shared outlets. Each basin was counted with
    /// the cells in its root's tile, and gains what flows in from the others.
    fn count_basins(&mut self) {
        let inflows = self.cell_inflows();
        for (tile, own) in self.tiles.iter().enumerate() {
            let nodes = self.nodes(tile);
            self.summary.merge(&own.summary);
            add_inflows(&mut self.summary, &own.links, &inflows[nodes]);
        }
        let loops: Vec<_> = self.shared_loops().collect();
        for SharedLoop { node, root, .. } in loops {
            self.summary.add_loop(root, inflows[node]);
            self.shared_roots.push(root);
        }
    }
}

/// Enlarges the basins that end in one tile by the cells that enter at its nodes. The nodes of one
/// basin are taken together, as the largest basin needs their total.
fn add_inflows(summary: &mut Summary, links: &[Link], inflows: &[u64]) {
    let mut entries: Vec<usize> = (0..links.len())
        .filter(|&slot| links[slot].end.is_some() && inflows[slot] > 0)
        .collect();
    entries.sort_unstable_by_key(|&slot| links[slot].root);
    for basin in entries.chunk_by(|&a, &b| links[a].root == links[b].root) {
        let link = links[basin[0]];
        let more = basin.iter().map(|&slot| inflows[slot]).sum();
        if let Some(end) = link.end {
            summary.enlarge_basin(end, link.cells.into(), more);
        }
    }
}

/// Nodes, loops and roots.
impl BorderGraph {
    /// The number of nodes, which is also the number of the spare one.
    pub fn node_count(&self) -> usize {
        self.next.len()
    }

    fn nodes(&self, tile: usize) -> Range<usize> {
        self.first_nodes[tile]..self.first_nodes[tile + 1]
    }

    pub fn shared_loops(&self) -> impl Iterator<Item = SharedLoop> {
        self.forest.loops().filter_map(|nodes| {
            // The loop is the paths from its nodes, so its first cell is the first of theirs.
            let candidates = nodes.iter().map(|&node| self.first_on_path(node as usize));
            candidates.min_by_key(|candidate| candidate.root)
        })
    }

    /// A node's loop, if the root were on the path from that node through its own tile.
    fn first_on_path(&self, node: usize) -> SharedLoop {
        let tile = self.first_nodes.partition_point(|&first| first <= node) - 1;
        let ranked = self.tiles[tile].links[node - self.first_nodes[tile]].root;
        SharedLoop {
            node,
            root: self.tiling.window(tile).pos(ranked.index as usize),
            tile,
            ranked,
        }
    }

    /// The slots at which a loop across tiles enters a tile.
    pub fn loop_entries(&self, tile: usize) -> impl Iterator<Item = usize> {
        let nodes = self.nodes(tile);
        let before = |end: usize| {
            self.loop_nodes
                .partition_point(|&node| (node as usize) < end)
        };
        self.loop_nodes[before(nodes.start)..before(nodes.end)]
            .iter()
            .map(move |&node| node as usize - nodes.start)
    }

    /// The number of shared roots before a position, in row-major order.
    pub fn shared_roots_before(&self, pos: Pos) -> usize {
        self.shared_roots.partition_point(|&root| root < pos)
    }

    /// The shared roots in a tile, in order.
    pub fn shared_roots_in(&self, tile: usize) -> Vec<Pos> {
        let window = self.tiling.window(tile);
        let mut roots = Vec::new();
        for row in window.rows() {
            let start = self.shared_roots_before(Pos::new(row, window.cols().start));
            let end = self.shared_roots_before(Pos::new(row, window.cols().end));
            roots.extend_from_slice(&self.shared_roots[start..end]);
        }
        roots
    }
}

/// The two sweeps, and each tile's part of their results.
impl BorderGraph {
    /// What enters at each node from other tiles. `alone` gives what a tile accumulates by itself
    /// at an exit, from the exit's node and link.
    pub fn accumulate<T: Amount>(&self, alone: impl Fn(usize, &Link) -> T) -> Vec<T> {
        let mut inflows = vec![T::default(); self.node_count() + 1];
        for (tile, &first) in self.tiles.iter().zip(&self.first_nodes) {
            for (slot, link) in tile.links.iter().enumerate() {
                if link.is_exit(slot) {
                    let entry = self.next[first + slot] as usize;
                    inflows[entry] = inflows[entry] + alone(first + slot, link);
                }
            }
        }
        self.forest.accumulate(&mut inflows);
        inflows
    }

    /// How many cells enter at each node from other tiles.
    pub fn cell_inflows(&self) -> Vec<u64> {
        self.accumulate(|_, link| link.cells.into())
    }

    /// A tile's part of what [`BorderGraph::accumulate`] returned.
    pub fn inflows_of<T: Amount>(&self, tile: usize, inflows: &[T]) -> Inflows<T> {
        let mut slots = inflows[self.nodes(tile)].to_vec();
        let mut loops = Vec::new();
        for slot in self.loop_entries(tile) {
            loops.push((slot, std::mem::take(&mut slots[slot])));
        }
        Inflows { slots, loops }
    }

    /// The value of the whole path from each node, given that of its piece in the node's own tile.
    /// It adds a value for the spare node, so `values` should have room for one more.
    pub fn extend_paths<V: PathValue>(&self, mut values: Vec<V>) -> Vec<V> {
        values.push(V::default());
        self.forest.extend_paths(&mut values);
        values
    }

    /// For each slot of a tile, the value of its path after it has left the tile. `paths` is what
    /// [`BorderGraph::extend_paths`] returned.
    pub fn onward_of<V: PathValue>(&self, tile: usize, paths: &[V]) -> Vec<V> {
        let next = &self.next[self.nodes(tile)];
        next.iter().map(|&node| paths[node as usize]).collect()
    }
}
