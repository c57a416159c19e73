//! What a solver's own tables should hold.

use super::problem::{MODULUS, letters, track};
use super::{Board, Problem};
use crate::error::Result;
use crate::flow::{Encoding, End, Flow, Layer};
use crate::grid::{Raster, kind};
use crate::memory;
use crate::route::Route;
use crate::space::{Heading, Headings, Pos, Shape};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

/// The working behind an answer. Each table has one list for each row. It prints as labelled tables.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Explanation {
    /// For Pedestrian Paradise, modulo 20170805.
    #[non_exhaustive]
    Counts {
        /// The routes that arrive at each cell from the left; `None` on a closed cell.
        from_left: Vec<Vec<Option<u64>>>,
        /// The routes that arrive from above.
        from_above: Vec<Vec<Option<u64>>>,
    },
    /// For Racetrack Construction.
    #[non_exhaustive]
    Costs {
        /// For each heading, the least cost of arriving at each cell with it, if there is one. The start holds 0.
        arriving: Vec<(Heading, Vec<Vec<Option<u64>>>)>,
        /// A cheapest route.
        route: Route,
    },
    /// For Maze Escape.
    #[non_exhaustive]
    Fates {
        /// How each cell's path ends.
        ends: Vec<Vec<End>>,
        /// Each loop's cells, in order.
        loops: Vec<Vec<Pos>>,
    },
}

/// The routes that arrive at each cell from the left, and from above.
pub(super) fn arrivals(shape: Shape, kinds: &[u8]) -> [Vec<u64>; 2] {
    let mut tables = [vec![0; kinds.len()], vec![0; kinds.len()]];
    for (index, pos) in shape
        .positions()
        .enumerate()
        .filter(|&(index, _)| kinds[index] != kind::WALL)
    {
        for (way, back) in [Heading::W, Heading::N].into_iter().enumerate() {
            tables[way][index] = match shape.neighbour(pos, back).map(|before| shape.index(before))
            {
                None => 0,
                Some(0) => u64::from(kinds[0] != kind::WALL),
                Some(before) if kinds[before] == kind::NO_TURN => tables[way][before],
                Some(before) => (tables[0][before] + tables[1][before]) % MODULUS,
            };
        }
    }
    tables
}

/// Dijkstra's method over cells and headings.
fn costs(board: &Board) -> Vec<[Option<u64>; 8]> {
    let mut costs = vec![[None; 8]; board.cells.len()];
    let mut heap = BinaryHeap::from([Reverse((0, Pos::default(), None))]);
    costs[0] = [Some(0); 8];
    while let Some(Reverse(arrival @ (cost, pos, came))) = heap.pop() {
        match came.map(|came: Heading| &mut costs[board.shape.index(pos)][came as usize]) {
            Some(Some(_)) => continue,
            Some(unset) => *unset = Some(cost.into()),
            None => {}
        }
        heap.extend(
            board
                .moves(arrival, [Heading::N, Heading::E, Heading::S, Heading::W])
                .map(Reverse),
        );
    }
    costs
}

fn table<T>(shape: Shape, cell: impl Fn(usize) -> T) -> Vec<Vec<T>> {
    (0..shape.rows)
        .map(|row| {
            (row * shape.cols..(row + 1) * shape.cols)
                .map(&cell)
                .collect()
        })
        .collect()
}

impl Problem {
    /// The tables that a right program would fill for this input, which may have up to 2^21 cells.
    pub fn explain(self, input: &Raster) -> Result<Explanation> {
        let shape = input.shape();
        if shape.cells() > 1 << 21 {
            crate::error::bail!(
                "--explain shows inputs of up to 2^21 cells, and this one is {shape}"
            );
        }
        memory::check(shape.cells() as f64 * 256.0, || {
            format!("explaining {shape} cells")
        })?;
        Ok(match self {
            Self::Pedestrian => {
                let kinds = self.grid(input)?.kinds;
                let unless_closed = |counts: Vec<u64>| {
                    table(shape, |i| (kinds[i] != kind::WALL).then_some(counts[i]))
                };
                let [from_left, from_above] = arrivals(shape, &kinds).map(unless_closed);
                Explanation::Counts {
                    from_left,
                    from_above,
                }
            }
            Self::Racetrack => {
                let grid = self.grid(input)?;
                let (route, costs) = (
                    track(&grid)?,
                    costs(&Board {
                        problem: self,
                        shape,
                        cells: grid.kinds.to_vec(),
                    }),
                );
                let arriving = Headings::FOUR
                    .iter()
                    .map(|heading| (heading, table(shape, |i| costs[i][heading as usize])));
                Explanation::Costs {
                    arriving: arriving.collect(),
                    route,
                }
            }
            Self::MazeEscape => {
                let flow =
                    letters(input).and_then(|_| Flow::new(input.clone(), Encoding::Letters))?;
                let fates = flow.layer(&Layer::Fate)?;
                Explanation::Fates {
                    ends: table(shape, |i| End::ALL[fates.values.get(i) as usize - 1]),
                    loops: flow.loops()?,
                }
            }
        })
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, title: &str, rows: &[Vec<Option<u64>>]) -> fmt::Result {
    let width = rows
        .iter()
        .flatten()
        .flatten()
        .max()
        .map_or(1, |most| most.to_string().len());
    writeln!(f, "{title}")?;
    for row in rows {
        row.iter().try_for_each(|cell| {
            write!(
                f,
                " {:>width$}",
                cell.map_or("-".into(), |value| value.to_string())
            )
        })?;
        writeln!(f)?;
    }
    Ok(())
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |cells: &[Pos]| {
            cells
                .iter()
                .map(Pos::to_string)
                .collect::<Vec<_>>()
                .join(" → ")
        };
        match self {
            Self::Counts {
                from_left,
                from_above,
            } => {
                write_table(f, "Routes arriving from the left (- is closed):", from_left)?;
                write_table(f, "Routes arriving from above:", from_above)
            }
            Self::Costs { arriving, route } => {
                for (heading, costs) in arriving {
                    let way = ["up", "right", "down", "left"][*heading as usize / 2];
                    write_table(
                        f,
                        &format!("Least cost, arriving while moving {way}:"),
                        costs,
                    )?;
                }
                writeln!(
                    f,
                    "A cheapest route (steps {}, corners {}): {}",
                    route.steps(),
                    route.turns(),
                    joined(route.waypoints())
                )
            }
            Self::Fates { ends, loops } => {
                let sign = |end: &End| if *end == End::Edge { '.' } else { 'x' };
                let mut signs: Vec<Vec<_>> = ends
                    .iter()
                    .map(|row| row.iter().map(sign).collect())
                    .collect();
                loops
                    .iter()
                    .flatten()
                    .for_each(|pos| signs[pos.row][pos.col] = 'O');
                writeln!(
                    f,
                    "Each cell's fate (. escapes, O is on a loop, x runs into one):"
                )?;
                signs
                    .iter()
                    .try_for_each(|row| writeln!(f, " {}", row.iter().collect::<String>()))?;
                loops
                    .iter()
                    .try_for_each(|cells| writeln!(f, "Loop: {}", joined(cells)))
            }
        }
    }
}
