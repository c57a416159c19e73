//! The plain flow solver: walk from every cell. It takes only the names of things from the library.

use crate::flow::End;
use crate::space::Pos;

/// The rows down and columns right of each arrow, clockwise from north.
pub const MOVES: [(isize, isize); 8] = [
    (-1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// Eighths of a turn clockwise from north.
    Arrow(usize),
    Pit,
    NoData,
}

impl Cell {
    /// With north and south exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Arrow(arrow) => Self::Arrow([4, 3, 2, 1, 0, 7, 6, 5][arrow]),
            other => other,
        }
    }
}

/// The path from one cell with data.
pub struct Walk {
    /// The cells that it drains through, each once, itself first.
    pub cells: Vec<Pos>,
    pub end: End,
    /// The moves to the outlet, or to the first loop cell reached.
    pub steps: usize,
}

impl Walk {
    /// The outlet, or the first cell of the loop in row-major order.
    pub fn root(&self) -> Pos {
        *self.cells[self.steps..].iter().min().unwrap()
    }
}

pub struct Plain {
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<Cell>,
    /// Whether the first column follows the last, as on a globe.
    pub wraps: bool,
    /// One for each cell; `None` for no data.
    walks: Vec<Option<Walk>>,
}

impl Plain {
    pub fn new(rows: usize, cols: usize, cells: Vec<Cell>) -> Self {
        Self::solved(rows, cols, cells, false)
    }

    /// The same cells on a globe, if they have the three columns that it takes.
    pub fn round_the_globe(self) -> Self {
        Self::solved(self.rows, self.cols, self.cells, self.cols >= 3)
    }

    fn solved(rows: usize, cols: usize, cells: Vec<Cell>, wraps: bool) -> Self {
        let mut plain = Self {
            rows,
            cols,
            cells,
            wraps,
            walks: Vec::new(),
        };
        plain.walks = plain.positions().map(|pos| plain.follow(pos)).collect();
        plain
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.cols;
        (0..self.cells.len()).map(move |index| Pos::new(index / cols, index % cols))
    }

    pub fn index(&self, pos: Pos) -> usize {
        pos.row * self.cols + pos.col
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        self.cells[self.index(pos)]
    }

    pub fn walk(&self, pos: Pos) -> Option<&Walk> {
        self.walks[self.index(pos)].as_ref()
    }

    /// The walks of all cells with data, in row-major order.
    pub fn walks(&self) -> impl Iterator<Item = &Walk> {
        self.walks.iter().flatten()
    }

    pub fn is_on_edge(&self, pos: Pos) -> bool {
        (0..8).any(|arrow| self.step(pos, arrow).is_none())
    }

    fn step(&self, pos: Pos, arrow: usize) -> Option<Pos> {
        let (down, right) = MOVES[arrow];
        let row = pos.row.checked_add_signed(down)?;
        let col = if self.wraps {
            (pos.col + self.cols).checked_add_signed(right)? % self.cols
        } else {
            pos.col.checked_add_signed(right)?
        };
        (row < self.rows && col < self.cols).then_some(Pos::new(row, col))
    }

    fn follow(&self, start: Pos) -> Option<Walk> {
        if self.cell(start) == Cell::NoData {
            return None;
        }
        let mut cells = Vec::new();
        let mut reached_after = vec![None; self.cells.len()];
        let mut pos = start;
        let end = loop {
            if let Some(steps) = reached_after[self.index(pos)] {
                let end = End::Loop;
                return Some(Walk { cells, end, steps });
            }
            reached_after[self.index(pos)] = Some(cells.len());
            cells.push(pos);
            let Cell::Arrow(arrow) = self.cell(pos) else {
                break End::Pit;
            };
            match self.step(pos, arrow) {
                None => break End::Edge,
                Some(next) if self.cell(next) == Cell::NoData => break End::NoData,
                Some(next) => pos = next,
            }
        };
        let steps = cells.len() - 1;
        Some(Walk { cells, end, steps })
    }

    /// The walk from each basin's root, in row-major order.
    pub fn basins(&self) -> Vec<&Walk> {
        let from_root = |walk: &&Walk| walk.root() == walk.cells[0];
        self.walks().filter(from_root).collect()
    }

    /// For each cell, the weights of all that drain through it; 0 for no data.
    pub fn accumulation(&self, weight: impl Fn(Pos) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.cells.len()];
        for walk in self.walks() {
            let weight = weight(walk.cells[0]);
            for &pos in &walk.cells {
                sums[self.index(pos)] += weight;
            }
        }
        sums
    }

    pub fn counts(&self) -> Vec<f64> {
        self.accumulation(|_| 1.0)
    }

    /// The length of the path to the outlet; NaN if there is none.
    pub fn distance(&self, pos: Pos, length: impl Fn(Pos, Pos) -> f64) -> f64 {
        match self.walk(pos) {
            Some(walk) if walk.end != End::Loop => {
                let moves = walk.cells.windows(2);
                moves.map(|pair| length(pair[0], pair[1])).sum()
            }
            _ => f64::NAN,
        }
    }

    /// Strahler orders, taking the cells from the smallest catchment up; 0 off the streams.
    pub fn orders(&self, min_cells: u64) -> Vec<u8> {
        let counts = self.counts();
        let count = |walk: &Walk| counts[self.index(walk.cells[0])] as u64;
        let mut streams: Vec<_> = self.walks().filter(|&w| count(w) >= min_cells).collect();
        streams.sort_by_key(|walk| count(walk));

        let mut orders = vec![0; self.cells.len()];
        let mut entering = vec![Vec::new(); self.cells.len()];
        for walk in streams {
            let pos = walk.cells[0];
            let inflows: &[u8] = &entering[self.junction(pos)];
            let highest = inflows.iter().copied().max().unwrap_or(1);
            let with_highest = inflows.iter().filter(|&&order| order == highest).count();
            let order = highest + u8::from(with_highest > 1);
            orders[self.index(pos)] = order;
            if walk.steps > 0 {
                entering[self.junction(walk.cells[1])].push(order);
            }
        }
        orders
    }

    /// A cell's index, but for a loop, which counts as one cell: its root's.
    fn junction(&self, pos: Pos) -> usize {
        match self.walk(pos) {
            Some(walk) if walk.steps == 0 => self.index(walk.root()),
            _ => self.index(pos),
        }
    }
}
