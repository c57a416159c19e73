//! The plain flow solver: walk from every cell.

use crate::flow::End;
use crate::flow::arrow::{NO_DATA, PIT};
use crate::space::{Heading, Pos, Shape};

pub struct Walks {
    pub shape: Shape,
    /// The cells that each cell drains through, itself first; none for no data.
    pub paths: Vec<Vec<Pos>>,
    /// How each path ends, and the moves to its outlet or to the first loop cell.
    pub ends: Vec<Option<(End, usize)>>,
}

impl Walks {
    pub fn new(shape: Shape, arrows: &[u8]) -> Self {
        let walk = |start: Pos| {
            let (mut path, mut seen) = (vec![], vec![None; arrows.len()]);
            let mut next = Some(start);
            let end = loop {
                let Some(pos) = next else {
                    break (End::Edge, path.len() - 1);
                };
                match (
                    arrows[shape.index(pos)],
                    seen[shape.index(pos)].replace(path.len()),
                ) {
                    (NO_DATA, _) if pos == start => return (path, None),
                    (NO_DATA, _) => break (End::NoData, path.len() - 1),
                    (_, Some(steps)) => break (End::Loop, steps),
                    (arrow, None) => {
                        path.push(pos);
                        if arrow == PIT {
                            break (End::Pit, path.len() - 1);
                        }
                        next = shape.neighbour(pos, Heading::ALL[usize::from(arrow)]);
                    }
                }
            };
            (path, Some(end))
        };
        let (paths, ends) = shape.positions().map(walk).unzip();
        Self { shape, paths, ends }
    }

    /// A cell's outlet, or the first cell of its loop in row-major order.
    pub fn root(&self, cell: usize) -> Option<Pos> {
        self.paths[cell][self.ends[cell]?.1..].iter().min().copied()
    }

    pub fn roots(&self) -> Vec<Pos> {
        self.shape
            .positions()
            .filter(|&pos| self.root(self.shape.index(pos)) == Some(pos))
            .collect()
    }

    pub fn accumulation(&self, weight: impl Fn(Pos) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.paths.len()];
        for path in &self.paths {
            path.iter()
                .for_each(|&pos| sums[self.shape.index(pos)] += weight(path[0]));
        }
        sums
    }

    /// Strahler orders, taking the cells from the smallest catchment up. A loop counts as one cell.
    pub fn orders(&self, min_cells: f64) -> Vec<f64> {
        let (cells, mut orders) = (self.accumulation(|_| 1.0), vec![0.0; self.paths.len()]);
        let place = |cell: usize| {
            self.shape.index(
                self.root(cell)
                    .filter(|_| self.ends[cell].is_some_and(|end| end.1 == 0))
                    .unwrap_or(self.shape.pos(cell)),
            )
        };
        let mut streams: Vec<_> = (0..cells.len())
            .filter(|&cell| cells[cell] >= min_cells.max(1.0))
            .collect();
        streams.sort_by(|&a, &b| cells[a].total_cmp(&cells[b]));
        let mut entering = vec![Vec::<f64>::new(); cells.len()];
        for cell in streams {
            let inflows = &entering[place(cell)];
            let highest = inflows.iter().copied().fold(1.0, f64::max);
            orders[cell] =
                highest + f64::from(inflows.iter().filter(|&&order| order == highest).count() > 1);
            let next = self.paths[cell]
                .get(1)
                .map(|&next| place(self.shape.index(next)));
            next.filter(|&next| next != place(cell))
                .into_iter()
                .for_each(|next| entering[next].push(orders[cell]));
        }
        orders
    }
}
