//! The rule for directions from heights, stated a second time, with no tiles and no shortcuts.

use crate::space::Shape;
use std::collections::VecDeque;

/// The order of ties, as rows down and columns right, with the ESRI codes.
const ORDER: [(isize, isize, u8); 8] = [
    (0, 1, 1),
    (-1, 0, 64),
    (0, -1, 16),
    (1, 0, 4),
    (-1, 1, 128),
    (-1, -1, 32),
    (1, -1, 8),
    (1, 1, 2),
];

#[derive(Debug)]
pub struct Landscape {
    pub shape: Shape,
    pub heights: Vec<Option<f64>>,
    pub sinks: Vec<usize>,
    pub closed: bool,
    /// Width and height.
    pub cell_size: [f64; 2],
    /// Whether the first and last columns are neighbours.
    pub wraps: bool,
}

impl Landscape {
    /// The neighbour with data, if there is one.
    fn neighbour(&self, cell: usize, way: usize) -> Option<usize> {
        let Shape { rows, cols } = self.shape;
        let (down, right, _) = ORDER[way];
        let row = (cell / cols).checked_add_signed(down)?;
        let mut col = (cell % cols) as isize + right;
        if self.wraps {
            col = col.rem_euclid(cols as isize);
        }
        if row >= rows || col < 0 || col >= cols as isize {
            return None;
        }
        let next = row * cols + col as usize;
        self.heights[next].map(|_| next)
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..8).filter_map(move |way| self.neighbour(cell, way))
    }

    /// The steps from the nearest of `sources`, through the cells that `passes`.
    fn steps_from(&self, sources: Vec<usize>, passes: impl Fn(usize) -> bool) -> Vec<Option<i64>> {
        let mut steps = vec![None; self.heights.len()];
        let mut queue: VecDeque<_> = sources.into_iter().map(|cell| (cell, 0)).collect();
        while let Some((cell, so_far)) = queue.pop_front() {
            if steps[cell].is_none() && passes(cell) {
                steps[cell] = Some(so_far);
                queue.extend(self.neighbours(cell).map(|next| (next, so_far + 1)));
            }
        }
        steps
    }

    fn outlets(&self) -> Vec<bool> {
        let from_sinks = self.steps_from(self.sinks.clone(), |_| true);
        let is_outlet = |cell: usize| {
            let is_enclosed = self.closed && from_sinks[cell].is_some();
            let is_beside_a_gap = self.heights[cell].is_some() && self.neighbours(cell).count() < 8;
            self.sinks.contains(&cell) || (is_beside_a_gap && !is_enclosed)
        };
        (0..self.heights.len()).map(is_outlet).collect()
    }

    /// Starts with everything under water, and lowers it until nothing changes.
    pub fn filled(&self) -> Vec<Option<f64>> {
        let mut filled: Vec<_> = self
            .heights
            .iter()
            .map(|height| height.map(|_| f64::MAX))
            .collect();
        let mut lowered = VecDeque::new();
        for (cell, is_outlet) in self.outlets().into_iter().enumerate() {
            if is_outlet {
                filled[cell] = self.heights[cell];
                lowered.push_back(cell);
            }
        }
        while let Some(cell) = lowered.pop_front() {
            for next in self.neighbours(cell) {
                let level = Some(filled[cell].unwrap().max(self.heights[next].unwrap()));
                if level < filled[next] {
                    filled[next] = level;
                    lowered.push_back(next);
                }
            }
        }
        filled
    }

    fn steepest_way(&self, filled: &[Option<f64>], cell: usize) -> Option<usize> {
        let mut best = None;
        let mut steepest = 0.0;
        for (way, &(down, right, _)) in ORDER.iter().enumerate() {
            let Some(next) = self.neighbour(cell, way) else {
                continue;
            };
            let [width, height] = self.cell_size;
            let distance = (width * right as f64).hypot(height * down as f64);
            let slope = (filled[cell]? - filled[next]?) * (1.0 / distance);
            if slope > steepest {
                steepest = slope;
                best = Some(way);
            }
        }
        best
    }

    /// The ESRI codes.
    pub fn codes(&self) -> Vec<Option<f64>> {
        let filled = self.filled();
        let outlets = self.outlets();
        let cells = || (0..filled.len()).filter(|&cell| filled[cell].is_some());
        let mut ways = vec![None; filled.len()];
        let mut is_flat = vec![false; filled.len()];
        for cell in cells() {
            ways[cell] = self.steepest_way(&filled, cell);
            if ways[cell].is_none() && outlets[cell] {
                ways[cell] = (0..8).find(|&way| self.neighbour(cell, way).is_none());
            }
            is_flat[cell] = ways[cell].is_none() && !outlets[cell];
        }

        let mut low_shore = Vec::new();
        let mut high_shore = Vec::new();
        for cell in cells().filter(|&cell| is_flat[cell]) {
            let is_way_out = |next: usize| filled[next] == filled[cell] && !is_flat[next];
            ways[cell] = (0..8).find(|&way| self.neighbour(cell, way).is_some_and(is_way_out));
            if ways[cell].is_some() {
                low_shore.push(cell);
            }
            if self
                .neighbours(cell)
                .any(|next| filled[next] > filled[cell])
            {
                high_shore.push(cell);
            }
        }
        let low = self.steps_from(low_shore, |cell| is_flat[cell]);
        let high = self.steps_from(high_shore, |cell| is_flat[cell]);

        let mut codes = vec![None; filled.len()];
        for cell in cells() {
            let rank = |way: usize| {
                let next = self.neighbour(cell, way)?;
                Some((2 * low[next]? - high[next].unwrap_or(0), way))
            };
            let code = if self.sinks.contains(&cell) {
                0
            } else {
                let across_the_flat = || (0..8).filter_map(rank).min().unwrap().1;
                ORDER[ways[cell].unwrap_or_else(across_the_flat)].2
            };
            codes[cell] = Some(f64::from(code));
        }
        codes
    }
}
