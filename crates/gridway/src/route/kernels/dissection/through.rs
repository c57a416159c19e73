//! The through matrix of a leaf, or of a region whose tables are up to date.
//!
//! Through matrices would nearly double the memory, so none is kept. When a repair needs one, it is
//! read off the tables again. That visits only the regions along the boundary.

use super::keys::NO_WAY;
use super::leaf::{Direction, Leaf, LeafSearch};
use super::matrix::Matrix;
use super::partition::NodeKind;
use super::region::Cut;
use super::table::Part;
use super::tree::Tree;
use fearless_simd::dispatch;

/// Some of a region's moves that lie in one half.
#[derive(Default)]
struct Share {
    /// Where each stands among the moves that were asked for.
    asked: Vec<usize>,
    /// Its place among the half's own.
    places: Vec<u32>,
}

impl Share {
    /// `outer` has the places of the half's outer moves among the region's.
    fn of(wanted: &[u32], outer: &[u32]) -> Self {
        let mut share = Self::default();
        for (asked, place) in wanted.iter().enumerate() {
            if let Ok(own) = outer.binary_search(place) {
                share.asked.push(asked);
                share.places.push(own as u32);
            }
        }
        share
    }
}

impl Tree<'_> {
    pub fn through(&self, node: u32, search: &mut LeafSearch) -> Matrix {
        let (entering, leaving) = self.partition.nodes[node as usize].kind.boundary();
        let entering: Vec<u32> = (0..entering as u32).collect();
        let leaving: Vec<u32> = (0..leaving as u32).collect();
        self.through_among(node, &entering, &leaving, search)
    }

    /// The part of a through matrix for the moves at these places.
    fn through_among(
        &self,
        node: u32,
        entering: &[u32],
        leaving: &[u32],
        search: &mut LeafSearch,
    ) -> Matrix {
        let mut through = Matrix::new(entering.len(), leaving.len());
        if entering.is_empty() || leaving.is_empty() {
            return through;
        }
        let (cut, halves) = match &self.partition.nodes[node as usize].kind {
            NodeKind::Split { cut, halves } => (cut, halves),
            NodeKind::Leaf(region) => {
                let leaf = self.leaf(node, region);
                search_leaf(&leaf, entering, leaving, search, &mut through);
                return through;
            }
        };
        for (half, &below) in halves.iter().enumerate() {
            let rows = Share::of(entering, &cut.entering[half]);
            let cols = Share::of(leaving, &cut.leaving[half]);
            let staying = self.through_among(below, &rows.places, &cols.places, search);
            let outward = self.outward_among(node, cut, half, leaving);
            let inward = self.store.table(node, cut, Part::Inward, half);
            for (own, &row) in rows.asked.iter().enumerate() {
                let ways = through.row_mut(row);
                for (&col, &way) in cols.asked.iter().zip(staying.row(own)) {
                    ways[col] = way;
                }
                let to_crossings: Vec<_> = inward.column(entering[row] as usize).collect();
                dispatch!(self.level, simd => outward.combine_rows(simd, 0, &to_crossings, ways));
            }
        }
        through
    }

    /// The ways from the crossings out of a half to the leaving moves at these places.
    fn outward_among(&self, node: u32, cut: &Cut, half: usize, leaving: &[u32]) -> Matrix {
        let table = self.store.table(node, cut, Part::Outward, half);
        let mut outward = Matrix::new(cut.out_of(half).len(), leaving.len());
        for (col, &place) in leaving.iter().enumerate() {
            for (row, way) in table.column(place as usize).enumerate() {
                outward.row_mut(row)[col] = way;
            }
        }
        outward
    }
}

fn search_leaf(
    leaf: &Leaf,
    entering: &[u32],
    leaving: &[u32],
    search: &mut LeafSearch,
    through: &mut Matrix,
) {
    search.reset(Direction::Forward);
    for (row, &place) in entering.iter().enumerate() {
        let first = leaf.region.entering[place as usize];
        search.run(leaf, first.to, Some(first.heading), NO_WAY);
        for (way, &place) in through.row_mut(row).iter_mut().zip(leaving) {
            *way = search.key_after(leaf, leaf.region.leaving[place as usize]);
        }
    }
}
