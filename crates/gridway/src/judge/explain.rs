//! What a solver's own tables should hold.

use super::dearer::{DearerArrival, dearer_arrivals};
use super::problem::{Problem, cheapest_track, city_grid, maze_letters, track_grid};
use super::textbook::{RouteCounts, Track};
use crate::error::{Result, bail};
use crate::flow::{Encoding, End, Flow, Layer};
use crate::grid::{Raster, kind};
use crate::route::Route;
use crate::space::{Heading, Headings, Pos, Shape};
use crate::{control, memory};
use std::collections::HashMap;
use std::fmt;

const MOST_CELLS: usize = 1 << 21;
/// The racetrack's costs take the most: one for each heading, and then again as tables.
const BYTES_PER_CELL: f64 = 256.0;

/// The working behind an answer. Each table has one list for each row. It prints as labelled
/// tables.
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
        /// For each heading, the least cost of arriving at each cell with it, if there is one. The
        /// start holds 0.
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

impl Problem {
    /// The tables that a right program would fill for this input, which may have up to 2^21 cells.
    pub fn explain(self, input: &Raster) -> Result<Explanation> {
        let shape = input.shape();
        if shape.cells() > MOST_CELLS {
            bail!(
                "{} shows inputs of up to 2^21 cells, and this one is {shape}",
                control::switch("explain")
            );
        }
        memory::check(shape.cells() as f64 * BYTES_PER_CELL, || {
            format!("explaining {shape} cells")
        })?;
        match self {
            Self::Pedestrian => explain_counts(input),
            Self::Racetrack => explain_costs(input),
            Self::MazeEscape => explain_fates(input),
        }
    }
}

impl Explanation {
    /// The cells of a racetrack's route at which a dearer arrival wins.
    pub(crate) fn dearer_arrivals(&self) -> Vec<DearerArrival> {
        match self {
            Self::Costs { arriving, route } => dearer_arrivals(arriving, route),
            _ => Vec::new(),
        }
    }
}

fn explain_counts(input: &Raster) -> Result<Explanation> {
    let shape = input.shape();
    let kinds = city_grid(input)?.kinds;
    let counts = RouteCounts::new(shape, &kinds);
    let unless_closed = |counts: &[u64]| {
        table(shape, |index| {
            (kinds[index] != kind::WALL).then_some(counts[index])
        })
    };
    Ok(Explanation::Counts {
        from_left: unless_closed(&counts.from_left),
        from_above: unless_closed(&counts.from_above),
    })
}

fn explain_costs(input: &Raster) -> Result<Explanation> {
    let shape = input.shape();
    let grid = track_grid(input)?;
    let route = cheapest_track(&grid)?;
    let costs = Track::new(shape, &grid.kinds).least_costs();
    let mut arriving = Vec::new();
    for heading in Headings::FOUR.iter() {
        arriving.push((
            heading,
            table(shape, |index| costs[index][heading as usize]),
        ));
    }
    Ok(Explanation::Costs { arriving, route })
}

fn explain_fates(input: &Raster) -> Result<Explanation> {
    // A flow would also take pits and cells with no data, which the problem does not have.
    maze_letters(input)?;
    let flow = Flow::new(input.clone(), Encoding::Letters)?;
    let fates = flow.layer(&Layer::Fate)?;
    // The layer numbers the ends from 1.
    let end = |index| End::ALL[fates.values.get(index) as usize - 1];
    Ok(Explanation::Fates {
        ends: table(input.shape(), end),
        loops: flow.loops()?,
    })
}

/// One list for each row, from the entry at each row-major index.
fn table<T>(shape: Shape, entry: impl Fn(usize) -> T) -> Vec<Vec<T>> {
    let mut rows = Vec::new();
    for first in (0..shape.cells()).step_by(shape.cols) {
        rows.push((first..first + shape.cols).map(&entry).collect());
    }
    rows
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Counts {
                from_left,
                from_above,
            } => {
                writeln!(f, "Routes arriving from the left (- is closed):")?;
                write_table(f, from_left, &HashMap::new())?;
                writeln!(f, "Routes arriving from above:")?;
                write_table(f, from_above, &HashMap::new())
            }
            Self::Costs { arriving, route } => {
                let winners = self.dearer_arrivals();
                for (heading, costs) in arriving {
                    writeln!(f, "Least cost, arriving while moving {}:", way(*heading))?;
                    write_table(f, costs, &marks(&winners, *heading))?;
                }
                writeln!(
                    f,
                    "A cheapest route (steps {}, corners {}): {}",
                    route.steps(),
                    route.turns(),
                    path_text(route.waypoints())
                )?;
                for winner in &winners {
                    write_winner(f, winner)?;
                }
                Ok(())
            }
            Self::Fates { ends, loops } => write_fates(f, ends, loops),
        }
    }
}

fn way(heading: Heading) -> &'static str {
    ["up", "right", "down", "left"][heading as usize / 2]
}

/// The marks in one heading's table: `*` on a dearer arrival that wins, and `!` on the cheapest.
fn marks(winners: &[DearerArrival], heading: Heading) -> HashMap<Pos, char> {
    let mut marks = HashMap::new();
    for winner in winners {
        if winner.heading == heading {
            marks.insert(winner.cell, '*');
        } else if winner.cheapest_heading == heading {
            marks.insert(winner.cell, '!');
        }
    }
    marks
}

fn write_winner(f: &mut fmt::Formatter<'_>, winner: &DearerArrival) -> fmt::Result {
    writeln!(
        f,
        "At {} a dearer arrival wins: {}* moving {} goes straight on, \
         and the cheapest, {}! moving {}, costs more in the end.",
        winner.cell,
        winner.cost,
        way(winner.heading),
        winner.cheapest_cost,
        way(winner.cheapest_heading),
    )
}

/// Writes numbers in columns of one width, with `-` where there is none. A mark takes the place of
/// the space after its number.
fn write_table(
    f: &mut fmt::Formatter<'_>,
    rows: &[Vec<Option<u64>>],
    marks: &HashMap<Pos, char>,
) -> fmt::Result {
    let largest = rows.iter().flatten().flatten().max();
    let width = largest.map_or(1, |number| number.to_string().len());
    for (row, entries) in rows.iter().enumerate() {
        let mut mark = None;
        for (col, entry) in entries.iter().enumerate() {
            write!(f, "{}", mark.unwrap_or(' '))?;
            match entry {
                Some(number) => write!(f, "{number:>width$}")?,
                None => write!(f, "{:>width$}", "-")?,
            }
            mark = marks.get(&Pos::new(row, col)).copied();
        }
        if let Some(mark) = mark {
            write!(f, "{mark}")?;
        }
        writeln!(f)?;
    }
    Ok(())
}

fn write_fates(f: &mut fmt::Formatter<'_>, ends: &[Vec<End>], loops: &[Vec<Pos>]) -> fmt::Result {
    let sign = |&end: &End| if end == End::Edge { '.' } else { 'x' };
    let mut signs: Vec<Vec<char>> = Vec::new();
    for row in ends {
        signs.push(row.iter().map(sign).collect());
    }
    for pos in loops.iter().flatten() {
        signs[pos.row][pos.col] = 'O';
    }
    writeln!(
        f,
        "Each cell's fate (. escapes, O is on a loop, x runs into one):"
    )?;
    for row in signs {
        writeln!(f, " {}", String::from_iter(row))?;
    }
    for cells in loops {
        writeln!(f, "Loop: {}", path_text(cells))?;
    }
    Ok(())
}

fn path_text(cells: &[Pos]) -> String {
    let cells: Vec<_> = cells.iter().map(Pos::to_string).collect();
    cells.join(" → ")
}
