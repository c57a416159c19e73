//! Which cells the walls cut off from one another, found over runs of open cells.

use crate::grid::kind;
use crate::rules::{Model, Trip};
use crate::space::Pos;

#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    /// An earlier run of the same region; in the end, its first.
    region: u32,
}

/// Cells of different regions have no route between them, whatever the rules.
pub(super) struct Regions {
    runs: Vec<Run>,
    /// Where each row's runs begin.
    rows: Vec<usize>,
}

impl Regions {
    pub fn new(model: &Model) -> Self {
        let slack = u32::from(model.rules.cut_corners && model.moves.has_diagonal());
        let mut regions = Self {
            runs: Vec::new(),
            rows: vec![0],
        };
        let mut above = 0;
        for line in model.grid.kinds.chunks(model.shape().cols) {
            let first = regions.runs.len();
            let mut col = 0;
            while let Some(walls) = line[col..].iter().position(|&cell| cell != kind::WALL) {
                let start = col + walls;
                col = memchr::memchr(kind::WALL, &line[start..])
                    .map_or(line.len(), |open| start + open);
                let run = Run {
                    start: start as u32,
                    end: col as u32,
                    region: regions.runs.len() as u32,
                };
                regions.runs.push(run);
                while above < first && regions.runs[above].end + slack <= run.start {
                    above += 1;
                }
                for touching in above..first {
                    if regions.runs[touching].start >= run.end + slack {
                        break;
                    }
                    regions.join(touching, run.region as usize);
                }
            }
            above = first;
            regions.rows.push(regions.runs.len());
        }
        for run in 0..regions.runs.len() {
            regions.runs[run].region = regions.runs[regions.runs[run].region as usize].region;
        }
        regions
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.runs[run].region as usize != run {
            self.runs[run].region = self.runs[self.runs[run].region as usize].region;
            run = self.runs[run].region as usize;
        }
        run
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.runs[a.max(b)].region = a.min(b) as u32;
    }

    fn region(&self, pos: Pos) -> Option<u32> {
        let runs = &self.runs[self.rows[pos.row]..self.rows[pos.row + 1]];
        runs.get(runs.partition_point(|run| run.end as usize <= pos.col))
            .map(|run| run.region)
    }

    /// Whether one region holds a start, a goal and every stop.
    pub fn allow(&self, trip: &Trip) -> bool {
        let mut goals: Vec<_> = trip.goals.iter().map(|&goal| self.region(goal)).collect();
        goals.sort_unstable();
        let holds_the_rest = |region: Option<u32>| {
            goals.binary_search(&region).is_ok()
                && trip.vias.iter().all(|&via| self.region(via) == region)
        };
        trip.starts
            .iter()
            .map(|&start| self.region(start))
            .any(holds_the_rest)
    }
}
