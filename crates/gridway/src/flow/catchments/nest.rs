//! Which points lie in the catchments of which others.

use crate::error::{Result, bail};
use crate::flow::arrow::NO_DATA;
use crate::flow::drainage::Drainage;
use crate::flow::points;
use crate::flow::tile::Tile;
use crate::space::Pos;
use std::ops::{Add, Range};

/// Points as a forest. Each is known by its index.
pub(in crate::flow) struct Nest {
    /// For each point, the first one on the same cell, which has the zone.
    pub(super) first: Vec<usize>,
    /// For each point with a zone, the next one downstream.
    pub(super) below: Vec<Option<usize>>,
    /// The points on no loop, each before the one below it.
    pub(super) trees: Vec<usize>,
    /// The points on each loop, in order. They all have the same catchment.
    pub(super) loops: Vec<Vec<usize>>,
}

/// The zones in an order in which those of each catchment stand together.
pub(in crate::flow) struct Ranking {
    /// Each point's own zone, from 1.
    pub ranks: Vec<u32>,
    /// The ranks in each point's catchment.
    pub spans: Vec<Range<u32>>,
}

impl Nest {
    /// `labels` is that of `watershed`. A point with no data is an error.
    pub fn new(
        drainage: &Drainage,
        points: &[Pos],
        labels: impl Fn(&Tile) -> Vec<u32> + Sync,
    ) -> Result<Self> {
        let solve = |tile: &Tile| Ok(labels(tile));
        let pairs = points::pick(drainage, points, solve, |tile, labels, pos| {
            Self::labels_at(tile, pos, |cell| labels[cell])
        })?;
        Self::of_labels(points, pairs)
    }

    /// The label of a point's cell and that of the next; `None` if it has no data.
    pub(super) fn labels_at(
        tile: &Tile,
        pos: Pos,
        label: impl Fn(usize) -> u32,
    ) -> Option<[u32; 2]> {
        let cell = tile.cell(pos);
        let has_data = tile.arrows[cell] != NO_DATA;
        has_data.then(|| [label(cell), label(tile.next(cell))])
    }

    /// From what [`Nest::labels_at`] gave for each point.
    pub(super) fn of_labels(points: &[Pos], pairs: Vec<Option<[u32; 2]>>) -> Result<Self> {
        let mut first = Vec::new();
        let mut below = Vec::new();
        for (point, pair) in pairs.into_iter().enumerate() {
            let Some([own, next]) = pair else {
                bail!("the point {} has no data", points[point]);
            };
            let own = own as usize - 1;
            first.push(own);
            below.push((next as usize).checked_sub(1).filter(|_| own == point));
        }
        Ok(Self::sorted(first, below))
    }

    fn sorted(first: Vec<usize>, below: Vec<Option<usize>>) -> Self {
        let mut waiting = vec![0usize; below.len()];
        for &next in below.iter().flatten() {
            waiting[next] += 1;
        }
        let mut trees: Vec<_> = (0..below.len()).filter(|&one| waiting[one] == 0).collect();
        let mut followed = 0;
        while followed < trees.len() {
            if let Some(next) = below[trees[followed]] {
                waiting[next] -= 1;
                if waiting[next] == 0 {
                    trees.push(next);
                }
            }
            followed += 1;
        }
        let mut loops = Vec::new();
        for start in 0..below.len() {
            let mut members = Vec::new();
            let mut point = start;
            while waiting[point] > 0 {
                waiting[point] = 0;
                members.push(point);
                point = below[point].unwrap_or(start);
            }
            if !members.is_empty() {
                loops.push(members);
            }
        }
        Self {
            first,
            below,
            trees,
            loops,
        }
    }

    /// Turns an amount for each zone into that of each point's catchment.
    pub(super) fn totals<T: Copy + Default + Add<Output = T>>(
        &self,
        mut amounts: Vec<T>,
    ) -> Vec<T> {
        for &point in &self.trees {
            if let Some(next) = self.below[point] {
                amounts[next] = amounts[next] + amounts[point];
            }
        }
        for members in &self.loops {
            let mut total = T::default();
            for &point in members {
                total = total + amounts[point];
            }
            for &point in members {
                amounts[point] = total;
            }
        }
        self.first.iter().map(|&first| amounts[first]).collect()
    }

    /// Each catchment is given a span of ranks, and shares it out among those just above it.
    pub fn ranking(&self) -> Ranking {
        let count = self.first.len();
        let has_zone = |point: usize| u32::from(self.first[point] == point);
        let sizes = self.totals((0..count).map(has_zone).collect());
        let mut ranks = vec![0; count];
        let mut spans = vec![0..0; count];
        // The point that keeps each span's first free rank: on a loop, one does so for all.
        let mut keeper: Vec<_> = (0..count).collect();
        let mut free = vec![0; count];
        let mut first_unused = 1;
        for members in &self.loops {
            let start = first_unused;
            first_unused += sizes[members[0]];
            for (rank, &point) in (start..).zip(members) {
                ranks[point] = rank;
                spans[point] = start..first_unused;
                keeper[point] = members[0];
            }
            free[members[0]] = start + members.len() as u32;
        }
        for &point in self.trees.iter().rev() {
            if self.first[point] != point {
                continue;
            }
            let unused = match self.below[point] {
                Some(next) => &mut free[keeper[next]],
                None => &mut first_unused,
            };
            let start = *unused;
            *unused += sizes[point];
            ranks[point] = start;
            spans[point] = start..start + sizes[point];
            free[point] = start + 1;
        }
        let spans = self.first.iter().map(|&first| spans[first].clone());
        Ranking {
            ranks,
            spans: spans.collect(),
        }
    }
}
