//! Bounds that know about the walls.
//!
//! If a cell is 90 from a landmark and the goal is 60, the goal is at least 30 away. Costs are kept for each cell
//! and axis, with reversing free, which makes them symmetric and never too high. Each region of the map gets its
//! own landmarks, each as far as can be from those before it.

use crate::control;
use crate::error::Result;
use crate::grid::{Grid, kind};

pub(super) const LANDMARKS: usize = 16;
/// A search of a smaller region is short without help.
const SMALLEST_REGION: usize = 32;
/// The table, and the planes that it is gathered from.
pub(super) const BYTES_PER_CELL: usize = 2 * 2 * 2 * LANDMARKS + 32;

/// The costs from one cell and axis to each landmark. They stop at `u16::MAX`, which only weakens the bound.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(32))]
pub(super) struct Costs([u16; LANDMARKS]);

impl Costs {
    #[inline]
    fn gap(&self, other: &Self) -> u16 {
        self.0
            .iter()
            .zip(&other.0)
            .fold(0, |most, (a, b)| most.max(a.abs_diff(*b)))
    }
}

pub(super) struct Landmarks {
    /// CostModel units to each of the table's.
    unit: u64,
    /// By cell of the grid with a border, then by axis: along rows, along columns.
    table: Vec<[Costs; 2]>,
}

/// Dijkstra's search with two costs needs only two first-in, first-out queues.
struct Flood {
    width: usize,
    step: u32,
    turn: u32,
    /// By cell and axis; 0 on a wall, so that nothing enters it.
    costs: Vec<u32>,
    stepped: Vec<(u32, u32)>,
    turned: Vec<(u32, u32)>,
}

impl Flood {
    const UNREACHED: u32 = u32::MAX;

    fn run(&mut self, cell: usize) {
        let Self {
            width,
            step,
            turn,
            costs,
            stepped,
            turned,
        } = self;
        stepped.clear();
        turned.clear();
        for state in [2 * cell, 2 * cell + 1] {
            costs[state] = 0;
            stepped.push((0, state as u32));
        }
        let (mut next_stepped, mut next_turned) = (0, 0);
        loop {
            let (cost, state) = match (stepped.get(next_stepped), turned.get(next_turned)) {
                (Some(&a), b) if b.is_none_or(|b| a.0 <= b.0) => {
                    next_stepped += 1;
                    a
                }
                (_, Some(&b)) => {
                    next_turned += 1;
                    b
                }
                _ => return,
            };
            let state = state as usize;
            if costs[state] != cost {
                continue;
            }
            let stride = if state.is_multiple_of(2) {
                2
            } else {
                2 * *width
            };
            let mut offer = |queue: &mut Vec<(u32, u32)>, state: usize, extra: u32| {
                let cost = (cost + extra).min(1 << 30);
                if cost < costs[state] {
                    costs[state] = cost;
                    queue.push((cost, state as u32));
                }
            };
            offer(stepped, state + stride, *step);
            offer(stepped, state - stride, *step);
            offer(turned, state ^ 1, *turn);
        }
    }

    /// The cells that the last run reached, in row-major order.
    fn reached(&self) -> Vec<usize> {
        let states = self
            .stepped
            .iter()
            .chain(&self.turned)
            .filter(|(_, state)| state % 2 == 0);
        let mut cells: Vec<u32> = states.map(|(_, state)| state / 2).collect();
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(|cell| cell as usize).collect()
    }
}

impl Landmarks {
    pub fn new(grid: &Grid, step: u64, turn: u64) -> Result<Self> {
        let (shape, unit) = (grid.shape(), table_unit(step, turn));
        let width = shape.cols + 2;
        let mut costs = vec![0; 2 * width * (shape.rows + 2)];
        for (pos, _) in shape
            .positions()
            .zip(grid.kinds.iter())
            .filter(|(_, cell)| **cell != kind::WALL)
        {
            costs[2 * ((pos.row + 1) * width + pos.col + 1)..][..2].fill(Flood::UNREACHED);
        }
        let mut table: Vec<[Costs; 2]> = bytemuck::zeroed_vec(costs.len() / 2);
        let (step, turn) = (
            (step / unit) as u32,
            (turn / unit).min(u16::MAX.into()) as u32,
        );
        let mut flood = Flood {
            width,
            step,
            turn,
            costs,
            stepped: vec![],
            turned: vec![],
        };
        let short = |cost: u32| cost.min(u16::MAX.into()) as u16;

        for seed in 0..table.len() {
            if flood.costs[2 * seed] != Flood::UNREACHED {
                continue;
            }
            flood.run(seed);
            let region = flood.reached();
            if region.len() < SMALLEST_REGION {
                continue;
            }
            let mut remoteness: Vec<u32> =
                region.iter().map(|&cell| flood.costs[2 * cell]).collect();
            let mut planes: Vec<Vec<[u16; 2]>> = Vec::new();
            for landmark in 0..LANDMARKS {
                control::progress("preparing", landmark, LANDMARKS)?;
                let farthest = remoteness.iter().max();
                let place = remoteness
                    .iter()
                    .position(|cost| Some(cost) == farthest)
                    .unwrap_or(0);
                region
                    .iter()
                    .for_each(|&cell| flood.costs[2 * cell..][..2].fill(Flood::UNREACHED));
                flood.run(region[place]);
                let measured = region
                    .iter()
                    .zip(&mut remoteness)
                    .map(|(&cell, remoteness)| {
                        let [along_row, along_col] =
                            [flood.costs[2 * cell], flood.costs[2 * cell + 1]];
                        *remoteness = if landmark == 0 {
                            along_row
                        } else {
                            along_row.min(*remoteness)
                        };
                        [short(along_row), short(along_col)]
                    });
                planes.push(measured.collect());
            }
            for (place, &cell) in region.iter().enumerate() {
                table[cell] = [0, 1].map(|axis| {
                    Costs(std::array::from_fn(|landmark| {
                        planes[landmark][place][axis]
                    }))
                });
            }
        }
        Ok(Self { unit, table })
    }

    /// `cell` is an index on the grid with a border.
    pub fn costs(&self, cell: usize) -> [Costs; 2] {
        self.table[cell]
    }

    /// A bound on the cost from a cell and axis to a goal, which may be reached along either axis.
    #[inline]
    pub fn bound(&self, cell: usize, axis: usize, goal: &[Costs; 2]) -> u64 {
        let here = &self.table[cell][axis];
        u64::from(here.gap(&goal[0]).min(here.gap(&goal[1]))) * self.unit
    }
}

/// The largest unit that divides both costs, unless that would make a step so many units that the table overflows.
fn table_unit(step: u64, turn: u64) -> u64 {
    let (mut divisor, mut rest) = (step, turn);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    divisor.max(step / 8).max(1)
}
