//! Bounds that know about the walls.
//!
//! If a cell is 90 from a landmark and the goal is 60, the goal is at least 30 away. Costs are kept
//! for each cell and axis, with reversing free, which makes them symmetric and never too high. Each
//! region of the map gets its own landmarks, each as far as can be from those before it.

use super::prices::Prices;
use crate::control;
use crate::error::Result;
use crate::grid::{Grid, kind};
use crate::memory::{self, Reservation};

const LANDMARKS: usize = 16;
/// A search of a smaller region is short without help.
const SMALLEST_REGION: usize = 32;
/// The table and the planes that it is gathered from, and the flood.
pub(super) const BYTES_PER_CELL: usize = 2 * size_of::<Distances>() + 32;
/// The flood numbers its states in 32 bits.
pub(super) const MOST_CELLS: usize = 1 << 29;

/// The costs from one cell and axis to each landmark. They stop at `u16::MAX`, which only weakens
/// the bound.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(32))]
pub(super) struct AxisDistances([u16; LANDMARKS]);

/// By axis: along rows, along columns.
pub(super) type Distances = [AxisDistances; 2];

impl AxisDistances {
    #[inline(always)]
    fn greatest_difference(&self, other: &Self) -> u16 {
        let mut greatest = 0;
        for landmark in 0..LANDMARKS {
            greatest = greatest.max(self.0[landmark].abs_diff(other.0[landmark]));
        }
        greatest
    }
}

pub(super) struct Landmarks {
    /// The units of cost in each of the table's.
    unit: u64,
    /// By cell of the grid with a border.
    table: Vec<Distances>,
    _memory: Reservation,
}

impl Landmarks {
    /// The caller has made sure that they fit.
    pub fn new(grid: &Grid, prices: Prices) -> Result<Self> {
        let shape = grid.shape();
        let building = (BYTES_PER_CELL - size_of::<Distances>()) * shape.cells();
        let _building = Reservation::existing(building);
        let unit = table_unit(prices);
        let mut flood = Flood::new(grid, prices, unit);
        let cells = flood.costs.len() / 2;
        let mut landmarks = Self {
            unit,
            table: memory::zeroed(cells),
            _memory: Reservation::existing(cells * size_of::<Distances>()),
        };
        for cell in 0..cells {
            if flood.costs_at(cell)[0] != NOT_REACHED {
                continue;
            }
            flood.run(cell);
            let region = flood.reached();
            if region.len() >= SMALLEST_REGION {
                landmarks.measure(&mut flood, &region)?;
            }
        }
        Ok(landmarks)
    }

    /// Chooses a region's landmarks, and fills in its part of the table. `flood` has just covered
    /// it.
    fn measure(&mut self, flood: &mut Flood, region: &[usize]) -> Result<()> {
        // Each cell's cost from the nearest landmark so far; at first, from where the flood began.
        let mut remoteness: Vec<u32> = region.iter().map(|&cell| flood.costs_at(cell)[0]).collect();
        // Writing each landmark into the table at once would go through all of it sixteen times.
        let mut planes = Vec::new();
        for landmark in 0..LANDMARKS {
            control::progress("preparing", landmark, LANDMARKS)?;
            let greatest = remoteness.iter().max();
            let farthest = remoteness.iter().position(|cost| Some(cost) == greatest);
            flood.forget(region);
            flood.run(region[farthest.unwrap_or(0)]);

            let mut plane = Vec::with_capacity(region.len());
            for (&cell, remoteness) in region.iter().zip(&mut remoteness) {
                let costs = flood.costs_at(cell);
                *remoteness = if landmark == 0 {
                    costs[0]
                } else {
                    costs[0].min(*remoteness)
                };
                plane.push(costs.map(|cost| cost.min(u16::MAX.into()) as u16));
            }
            planes.push(plane);
        }
        for (place, &cell) in region.iter().enumerate() {
            let [along_row, along_col] = &mut self.table[cell];
            for (landmark, plane) in planes.iter().enumerate() {
                along_row.0[landmark] = plane[place][0];
                along_col.0[landmark] = plane[place][1];
            }
        }
        Ok(())
    }

    /// `cell` is an index on the grid with a border.
    pub fn distances(&self, cell: usize) -> Distances {
        self.table[cell]
    }

    /// A bound on the cost from a cell and axis to a goal, which may be reached along either axis.
    #[inline]
    pub fn bound(&self, cell: usize, axis: usize, goal: &Distances) -> u64 {
        let here = &self.table[cell][axis];
        let along_row = here.greatest_difference(&goal[0]);
        let along_col = here.greatest_difference(&goal[1]);
        u64::from(along_row.min(along_col)) * self.unit
    }
}

/// The largest unit that divides both costs, unless a step would then be so many units that the
/// table overflows. Costs are rounded down to it, so the bounds still hold.
fn table_unit(prices: Prices) -> u64 {
    let mut divisor = prices.step;
    let mut rest = prices.right_angle;
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    divisor.max(prices.step / 8).max(1)
}

const NOT_REACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Arrival {
    cost: u32,
    /// Twice the cell, plus the axis.
    state: u32,
}

/// A first-in, first-out queue that keeps what has passed through it.
#[derive(Default)]
struct Arrivals {
    all: Vec<Arrival>,
    next: usize,
}

impl Arrivals {
    fn clear(&mut self) {
        self.all.clear();
        self.next = 0;
    }

    #[inline]
    fn next_cost(&self) -> u32 {
        self.all
            .get(self.next)
            .map_or(NOT_REACHED, |arrival| arrival.cost)
    }

    #[inline]
    fn pop(&mut self) -> Option<Arrival> {
        let arrival = *self.all.get(self.next)?;
        self.next += 1;
        Some(arrival)
    }

    #[inline]
    fn offer(&mut self, costs: &mut [u32], state: usize, cost: u32) {
        let cost = cost.min(1 << 30);
        if cost < costs[state] {
            costs[state] = cost;
            self.all.push(Arrival {
                cost,
                state: state as u32,
            });
        }
    }
}

/// Dijkstra's search. With only two costs, a queue for each stays in order by itself.
struct Flood {
    width: usize,
    step: u32,
    turn: u32,
    /// By cell and axis; 0 on a wall, so that nothing enters it.
    costs: Vec<u32>,
    stepped: Arrivals,
    turned: Arrivals,
}

impl Flood {
    fn new(grid: &Grid, prices: Prices, unit: u64) -> Self {
        let shape = grid.shape();
        let width = shape.cols + 2;
        let mut costs = vec![0; 2 * width * (shape.rows + 2)];
        for (pos, &kind) in shape.positions().zip(grid.kinds.iter()) {
            if kind != kind::WALL {
                let cell = (pos.row + 1) * width + pos.col + 1;
                costs[2 * cell..][..2].fill(NOT_REACHED);
            }
        }
        Self {
            width,
            step: (prices.step / unit) as u32,
            turn: (prices.right_angle / unit).min(u16::MAX.into()) as u32,
            costs,
            stepped: Arrivals::default(),
            turned: Arrivals::default(),
        }
    }

    #[inline]
    fn costs_at(&self, cell: usize) -> [u32; 2] {
        [self.costs[2 * cell], self.costs[2 * cell + 1]]
    }

    fn forget(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.costs[2 * cell..][..2].fill(NOT_REACHED);
        }
    }

    fn run(&mut self, cell: usize) {
        let Self {
            width,
            step,
            turn,
            costs,
            stepped,
            turned,
        } = self;
        let costs = costs.as_mut_slice();
        stepped.clear();
        turned.clear();
        stepped.offer(costs, 2 * cell, 0);
        stepped.offer(costs, 2 * cell + 1, 0);
        loop {
            let next = if stepped.next_cost() <= turned.next_cost() {
                stepped.pop()
            } else {
                turned.pop()
            };
            let Some(Arrival { cost, state }) = next else {
                return;
            };
            let state = state as usize;
            if costs[state] != cost {
                continue;
            }
            let one_move = if state.is_multiple_of(2) {
                2
            } else {
                2 * *width
            };
            stepped.offer(costs, state + one_move, cost + *step);
            stepped.offer(costs, state - one_move, cost + *step);
            turned.offer(costs, state ^ 1, cost + *turn);
        }
    }

    /// The cells that the last run reached, in row-major order.
    fn reached(&self) -> Vec<usize> {
        let mut cells = Vec::new();
        for arrival in self.stepped.all.iter().chain(&self.turned.all) {
            if arrival.state.is_multiple_of(2) {
                cells.push(arrival.state / 2);
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(|cell| cell as usize).collect()
    }
}
