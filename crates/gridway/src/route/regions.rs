//! Which cells the walls cut off from one another.
//!
//! Each row is cut into runs of open cells, and runs that touch are joined by union–find. That
//! takes far less than a flood over the cells.

use crate::error::Result;
use crate::grid::kind;
use crate::memory::{Reservation, bytes_of};
use crate::rules::{Model, Trip};
use crate::space::Pos;

#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    /// An earlier run of the same region; in the end, its first.
    parent: u32,
}

/// Cells of different regions have no route between them, whatever the rules.
pub(super) struct Regions {
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last row's end.
    row_starts: Vec<usize>,
    memory: Reservation,
}

fn job() -> String {
    "finding which cells the walls cut off".into()
}

impl Regions {
    pub fn new(model: &Model) -> Result<Self> {
        let touch_at_corners = model.rules.cut_corners && model.moves.has_diagonal();
        let rows = model.shape().rows;
        let memory = Reservation::new(((rows + 1) * size_of::<usize>()) as f64, job)?;
        let mut row_starts = Vec::with_capacity(rows + 1);
        row_starts.push(0);
        let mut regions = Self {
            runs: Vec::new(),
            row_starts,
            memory,
        };
        let mut above = 0..0;
        for kinds in model.grid.kinds.chunks(model.shape().cols) {
            regions.add_row(kinds)?;
            let row = above.end..regions.runs.len();
            regions.join_rows(above, row.clone(), u32::from(touch_at_corners));
            above = row;
        }
        // A parent comes before its child, so one pass points every run at its root.
        for run in 0..regions.runs.len() {
            regions.runs[run].parent = regions.grandparent(run);
        }
        Ok(regions)
    }

    fn add_row(&mut self, kinds: &[u8]) -> Result<()> {
        let mut end = 0;
        while let Some(walls) = kinds[end..].iter().position(|&cell| cell != kind::WALL) {
            let start = end + walls;
            let open = memchr::memchr(kind::WALL, &kinds[start..]);
            end = open.map_or(kinds.len(), |open| start + open);
            if self.runs.len() == self.runs.capacity() {
                let doubled = bytes_of(&self.row_starts) + 2 * bytes_of(&self.runs);
                self.memory.grow_to(doubled as f64, job)?;
            }
            let parent = self.runs.len() as u32;
            self.runs.push(Run {
                start: start as u32,
                end: end as u32,
                parent,
            });
        }
        self.row_starts.push(self.runs.len());
        Ok(())
    }

    /// Joins the runs of two rows that overlap, or come within `slack` columns of it.
    fn join_rows(
        &mut self,
        mut above: std::ops::Range<usize>,
        row: std::ops::Range<usize>,
        slack: u32,
    ) {
        for run in row {
            let Run { start, end, .. } = self.runs[run];
            while !above.is_empty() && self.runs[above.start].end + slack <= start {
                above.start += 1;
            }
            for other in above.clone() {
                if self.runs[other].start >= end + slack {
                    break;
                }
                self.join(other, run);
            }
        }
    }

    fn grandparent(&self, run: usize) -> u32 {
        self.runs[self.runs[run].parent as usize].parent
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.runs[run].parent as usize != run {
            self.runs[run].parent = self.grandparent(run);
            run = self.runs[run].parent as usize;
        }
        run
    }

    fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        self.runs[a.max(b)].parent = a.min(b) as u32;
    }

    /// The region of an open cell.
    fn region(&self, pos: Pos) -> Option<u32> {
        let runs = &self.runs[self.row_starts[pos.row]..self.row_starts[pos.row + 1]];
        let place = runs.partition_point(|run| run.end as usize <= pos.col);
        runs.get(place).map(|run| run.parent)
    }

    /// Whether one region holds a start, a goal and every stop.
    pub fn allow(&self, trip: &Trip) -> bool {
        let mut with_goals: Vec<_> = trip.goals.iter().map(|&goal| self.region(goal)).collect();
        with_goals.sort_unstable();
        trip.starts.iter().any(|&start| {
            let region = self.region(start);
            with_goals.binary_search(&region).is_ok()
                && trip.stops.iter().all(|&stop| self.region(stop) == region)
        })
    }
}
