//! Finding an input on which a program fails.

use super::{Board, Kind, Problem};
use crate::control;
use crate::error::Result;
use crate::space::Shape;
use std::time::{Duration, Instant};

/// What a program did with one input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Run {
    /// It ended well, with this output.
    Printed(String),
    /// It ended badly, as described.
    Crashed(String),
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped for printing far more than an answer.
    Flooded,
}

/// An input on which a program fails.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The input. For a wrong answer or a crash, it is the smallest found that fails the same way.
    pub input: Board,
    /// The right answer for it.
    pub expected: u64,
    /// What the program did with it.
    pub run: Run,
    /// The kind and seed that generate the input as it first was; `None` for a published sample.
    pub origin: Option<(Kind, u64)>,
    /// Whether the input is smaller than it first was.
    pub shrunk: bool,
}

/// The outcome of [`Problem::check`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The inputs that were answered rightly.
    pub passed: usize,
    /// The first failure.
    pub failure: Option<Failure>,
}

const ROUNDS: [(Kind, u64); 3] = [(Kind::Tricky, 20), (Kind::Random, 30), (Kind::Largest, 4)];
const SHRINKING_TIME: Duration = Duration::from_secs(5);

impl Run {
    fn is_right(&self, expected: u64) -> bool {
        matches!(self, Self::Printed(output) if output.trim() == expected.to_string())
    }
}

impl Problem {
    /// The samples that the problem's statement publishes.
    fn samples(self) -> Vec<Board> {
        let samples: &[&str] = match self {
            Self::Pedestrian => &["000 000 000", "020002 002010 100220"],
            Self::Racetrack => &[
                "000 000 000",
                "00000001 00000000 00000100 00001000 00010001 00100010 01000100 10000000",
                "0010 0000 0101 1000",
                "000000 011110 001000 100101 010001 000000",
            ],
            Self::MazeEscape => &[
                "DDD DDD DDD",
                "DDR DLU LLL",
                "RRD RDD ULL",
                "RRDD RRDR DULU",
            ],
        };
        let board = |rows: &&str| {
            let cells = rows.bytes().filter(|&cell| cell != b' ').map(|cell| {
                if cell.is_ascii_digit() {
                    cell - b'0'
                } else {
                    cell
                }
            });
            let shape = Shape {
                rows: rows.split(' ').count(),
                cols: rows.find(' ').unwrap_or(0),
            };
            Board {
                problem: self,
                shape,
                cells: cells.collect(),
            }
        };
        samples.iter().map(board).collect()
    }

    /// Gives `program` the published samples, then tricky, random and largest inputs, until it fails on one.
    /// Shrinking that input takes up to five seconds.
    ///
    /// ```
    /// use gridway::judge::{Problem, Run};
    ///
    /// let report = Problem::MazeEscape.check(0, |_| Ok(Run::Printed("9".into())))?;
    /// assert_eq!((report.passed, report.failure.is_some()), (2, true));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn check(
        self,
        seed: u64,
        mut program: impl FnMut(&Board) -> Result<Run>,
    ) -> Result<Report> {
        let seeds = |(kind, count)| {
            (0..count).map(move |round| (kind, seed.wrapping_mul(100).wrapping_add(round)))
        };
        let (samples, origins) = (
            self.samples(),
            ROUNDS.into_iter().flat_map(seeds).collect::<Vec<_>>(),
        );
        let total = samples.len() + origins.len();
        let generated = origins
            .into_iter()
            .map(|(kind, seed)| (self.generate(kind, seed, None), Some((kind, seed))));
        for (passed, (input, origin)) in samples
            .into_iter()
            .map(|sample| (Ok(sample), None))
            .chain(generated)
            .enumerate()
        {
            control::progress("checking", passed, total)?;
            let input = input?;
            let (expected, run) = (self.answer(&input.raster())?, program(&input)?);
            if !run.is_right(expected) {
                let failure = Failure {
                    input,
                    expected,
                    run,
                    origin,
                    shrunk: false,
                }
                .shrink(program)?;
                return Ok(Report {
                    passed,
                    failure: Some(failure),
                });
            }
        }
        Ok(Report {
            passed: total,
            failure: None,
        })
    }
}

impl Failure {
    /// Each try at a time-out would take the whole time limit, so those stay as they are.
    fn shrink(mut self, mut program: impl FnMut(&Board) -> Result<Run>) -> Result<Self> {
        let (began, way) = (Instant::now(), std::mem::discriminant(&self.run));
        if matches!(self.run, Run::Printed(_) | Run::Crashed(_)) {
            self.input = self.input.clone().shrink(|board, expected| {
                control::progress(
                    "shrinking",
                    began.elapsed().as_millis() as usize,
                    SHRINKING_TIME.as_millis() as usize,
                )?;
                if began.elapsed() > SHRINKING_TIME {
                    return Ok(None);
                }
                let run = program(board)?;
                let fails = !run.is_right(expected) && std::mem::discriminant(&run) == way;
                if fails {
                    (self.expected, self.run, self.shrunk) = (expected, run, true);
                }
                Ok(Some(fails))
            })?;
        }
        Ok(self)
    }
}
