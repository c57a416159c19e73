//! Cutting the map into a tree of regions.

use super::graph::{Graph, Place};
use super::region::{Cut, Region};
use crate::control;
use crate::error::Result;
use crate::grid::kind;
use crate::space::Shape;
use crate::support::UnionFind;

/// A region of up to so many cells keeps no tables, and is searched when a query needs it. Each
/// halving of this adds a level of tables, and every level takes about as much memory.
const LEAF_CELLS: usize = 56;
/// A leaf may grow to so many as walls open.
pub(super) const LEAF_ROOM: usize = 63;

/// The root's parent, and the leaf of a cell that has never been open.
pub(super) const NO_NODE: u32 = u32::MAX;

pub(super) struct Node {
    pub parent: u32,
    /// Which of its parent's halves this is.
    pub half: usize,
    pub depth: usize,
    pub kind: NodeKind,
}

pub(super) enum NodeKind {
    Leaf(Region),
    Split { cut: Cut, halves: [u32; 2] },
}

impl NodeKind {
    /// How many moves enter the region, and how many leave it.
    pub fn boundary(&self) -> (usize, usize) {
        match self {
            Self::Leaf(region) => (region.entering.len(), region.leaving.len()),
            Self::Split { cut, .. } => (cut.entering_count(), cut.leaving_count()),
        }
    }
}

/// Where a cell is: its leaf, and its place among that leaf's cells.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub leaf: u32,
    pub place: u8,
}

pub(super) struct Partition {
    pub shape: Shape,
    /// Each region comes before its first half, and all below that before its second.
    pub nodes: Vec<Node>,
    /// By cell.
    pub homes: Vec<Home>,
}

impl Partition {
    pub fn new(graph: Graph) -> Result<Self> {
        let cells = graph.exits.len();
        let whole = whole_map(graph);
        let open_cells = whole.cells.len();
        let mut cutter = Cutter {
            graph,
            partition: Self {
                shape: graph.model.shape(),
                nodes: Vec::new(),
                homes: vec![
                    Home {
                        leaf: NO_NODE,
                        place: 0
                    };
                    cells
                ],
            },
            numbers: vec![0; cells],
            open_cells,
            cells_placed: 0,
        };
        cutter.add(whole, NO_NODE, 0, 0)?;
        Ok(cutter.partition)
    }
}

fn whole_map(graph: Graph) -> Region {
    let mut region = Region::default();
    let kinds = graph.model.grid.kinds.iter();
    for (pos, &kind) in graph.model.shape().positions().zip(kinds) {
        if kind != kind::WALL {
            region.cells.push(Place::of(pos));
            region.inner.extend(graph.moves_from(Place::of(pos)));
        }
    }
    region
}

struct Cutter<'a> {
    graph: Graph<'a>,
    partition: Partition,
    /// By cell, its place in the region at hand.
    numbers: Vec<u32>,
    open_cells: usize,
    cells_placed: usize,
}

impl Cutter<'_> {
    /// Adds a region and all below it, and returns its node.
    fn add(&mut self, region: Region, parent: u32, half: usize, depth: usize) -> Result<u32> {
        let index = self.partition.nodes.len() as u32;
        let kind = NodeKind::Leaf(Region::default());
        self.partition.nodes.push(Node {
            parent,
            half,
            depth,
            kind,
        });
        let kind = if region.cells.len() <= LEAF_CELLS {
            self.leaf(region, index)?
        } else {
            let (cut, [first, second]) = self.divide(region);
            let first = self.add(first, index, 0, depth + 1)?;
            let second = self.add(second, index, 1, depth + 1)?;
            NodeKind::Split {
                cut,
                halves: [first, second],
            }
        };
        self.partition.nodes[index as usize].kind = kind;
        Ok(index)
    }

    fn leaf(&mut self, mut region: Region, leaf: u32) -> Result<NodeKind> {
        for (place, &cell) in (0..).zip(&region.cells) {
            self.partition.homes[self.graph.cell(cell)] = Home { leaf, place };
        }
        self.cells_placed += region.cells.len();
        if leaf.is_multiple_of(64) {
            control::progress("cutting the map", self.cells_placed, self.open_cells)?;
        }
        // They can be found again from the cells.
        region.inner = Vec::new();
        region.entering.shrink_to_fit();
        region.leaving.shrink_to_fit();
        Ok(NodeKind::Leaf(region))
    }

    /// Parts that no move joins are taken apart first, as that cut has no crossing.
    fn divide(&mut self, region: Region) -> (Cut, [Region; 2]) {
        if let Some(halves) = self.group_components(&region) {
            return region.divide(|cell| usize::from(halves[self.number(cell)]));
        }
        let line = region.sparsest_line();
        region.divide(|cell| line.half_of(cell))
    }

    #[inline]
    fn number(&self, cell: Place) -> usize {
        self.numbers[self.graph.cell(cell)] as usize
    }

    /// Each cell's half, with the components shared out evenly. `None` if there is just one.
    fn group_components(&mut self, region: &Region) -> Option<Vec<u8>> {
        for (number, &cell) in (0..).zip(&region.cells) {
            self.numbers[self.graph.cell(cell)] = number;
        }
        let mut components = UnionFind::new(region.cells.len());
        for step in &region.inner {
            components.join(self.number(step.from), self.number(step.to));
        }
        let root_of_cell = components.into_roots();
        let mut sizes = vec![0; root_of_cell.len()];
        for &root in &root_of_cell {
            sizes[root as usize] += 1;
        }
        if sizes[0] == sizes.len() {
            return None;
        }
        let mut roots: Vec<usize> = (0..sizes.len()).filter(|&cell| sizes[cell] > 0).collect();
        roots.sort_by_key(|&root| std::cmp::Reverse(sizes[root]));
        let mut half_of_root = vec![0; sizes.len()];
        let mut totals = [0; 2];
        for root in roots {
            let smaller = u8::from(totals[1] < totals[0]);
            half_of_root[root] = smaller;
            totals[usize::from(smaller)] += sizes[root];
        }
        let half_of_cell = root_of_cell.iter().map(|&root| half_of_root[root as usize]);
        Some(half_of_cell.collect())
    }
}
