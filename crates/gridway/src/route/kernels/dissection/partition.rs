//! Cutting the map into a tree of regions, and what its tables would cost.

use super::graph::{Graph, Move, Place};
use super::keys::Key;
use super::region::{Cut, Region};
use crate::control;
use crate::error::Result;
use crate::grid::kind;

/// A region of up to so many cells keeps no tables, and is searched when a query needs it. Each
/// halving of this adds a level of tables, and every level takes about as much memory.
pub(super) const LEAF_CELLS: usize = 48;

/// The root's parent.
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

/// Where a cell is: its leaf, and its place among that leaf's cells.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub leaf: u32,
    pub place: u8,
}

pub(super) struct Partition {
    /// The root is first.
    pub nodes: Vec<Node>,
    /// By cell.
    pub homes: Vec<Home>,
}

/// What the tables of a partition take.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub bytes: f64,
    /// Additions and comparisons to build them.
    pub build_operations: f64,
    /// The same for a query between cells drawn at random.
    pub query_operations: f64,
}

impl Partition {
    pub fn new(graph: Graph) -> Result<Self> {
        let cells = graph.exits.len();
        let whole = whole_map(graph);
        let open_cells = whole.cells.len();
        let mut cutter = Cutter {
            graph,
            partition: Self {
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

    pub fn size(&self) -> Size {
        let mut size = Size::default();
        // Halves come after their region, so each one's cells are known when its region needs them.
        let mut cells = vec![0.0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            size.bytes += 2.0 * size_of::<Node>() as f64;
            match &node.kind {
                NodeKind::Leaf(region) => {
                    cells[index] = region.cells.len() as f64;
                    let moves = region.entering.len() + region.leaving.len();
                    size.bytes += (moves * size_of::<Move>()) as f64;
                    // Its matrix is merged up from single cells, through ever smaller boundaries.
                    size.build_operations += (moves as f64).powi(3) / 4.0;
                }
                NodeKind::Split { cut, halves } => {
                    cells[index] = cells[halves[0] as usize] + cells[halves[1] as usize];
                    let across = cut.moves.len() as f64;
                    let entering = cut.entering_count() as f64;
                    let leaving = cut.leaving_count() as f64;
                    let keys = across * (across + entering + leaving);
                    size.bytes += keys * size_of::<Key>() as f64;
                    size.build_operations += across * (keys + entering * leaving / 2.0);
                    size.query_operations += cells[index] * keys / 2.0;
                }
            }
        }
        size.bytes += size_of_val(&self.homes[..]) as f64;
        size.query_operations /= cells[0].max(1.0);
        size
    }
}

fn whole_map(graph: Graph) -> Region {
    let mut region = Region::default();
    let kinds = graph.model.grid.kinds.iter();
    for ((pos, exits), &kind) in graph.model.shape().positions().zip(graph.exits).zip(kinds) {
        if kind == kind::WALL {
            continue;
        }
        region.cells.push(Place::of(pos));
        for heading in exits.iter() {
            region.inner.push(Move::new(pos, heading));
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
        // Union–find, in which a component's root is its first cell.
        let mut parents: Vec<usize> = (0..region.cells.len()).collect();
        for step in &region.inner {
            let from = root(&mut parents, self.number(step.from));
            let to = root(&mut parents, self.number(step.to));
            parents[from.max(to)] = from.min(to);
        }
        let mut sizes = vec![0; parents.len()];
        for cell in 0..parents.len() {
            parents[cell] = parents[parents[cell]];
            sizes[parents[cell]] += 1;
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
        Some(parents.iter().map(|&root| half_of_root[root]).collect())
    }
}

#[inline]
fn root(parents: &mut [usize], mut cell: usize) -> usize {
    while parents[cell] != cell {
        parents[cell] = parents[parents[cell]];
        cell = parents[cell];
    }
    cell
}
