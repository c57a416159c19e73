//! Finding an input on which a program fails.

use super::board::Board;
use super::generate::Kind;
use super::problem::Problem;
use super::shrink::{Verdict, shrink};
use crate::control;
use crate::error::Result;
use std::collections::HashSet;
use std::mem::discriminant;

/// How many inputs of each kind are generated, in the order in which they are tried.
const ROUNDS: [(Kind, u64); 3] = [(Kind::Tricky, 20), (Kind::Random, 30), (Kind::Largest, 4)];
/// More than any of those, so that two checks with different seeds share no input.
const SEEDS_PER_CHECK: u64 = 100;
/// Shrinking stops after so many runs of the program. A count, and not a time, gives the same board
/// on every machine.
const SHRINKING_RUNS: usize = 600;
/// A run counts once more for each so many cells, which take about as long as a program's start.
const CELLS_PER_RUN: usize = 10_000;
/// What a run counts for if it has to be stopped.
const RUNS_PER_STOP: usize = 100;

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

impl Run {
    fn was_stopped(&self) -> bool {
        matches!(self, Self::TimedOut | Self::Flooded)
    }

    fn is_right(&self, expected: u64) -> bool {
        matches!(self, Self::Printed(output) if output.trim() == expected.to_string())
    }
}

/// An input to try. Those that are generated are made only when their turn comes.
enum Trial {
    Sample(&'static str),
    Generated(Kind, u64),
}

impl Problem {
    /// Gives `program` the published samples, then tricky, random and largest inputs, until it
    /// fails on one. Shrinking that input takes up to 600 more runs, and fewer if it is large. The
    /// report depends only on the seed and on what the program does. No input is given twice.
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
        let trials = self.trials(seed);
        let mut report = Report {
            passed: 0,
            failure: None,
        };
        let mut tried = HashSet::new();
        for trial in &trials {
            control::progress("checking", report.passed, trials.len())?;
            let (input, origin) = match *trial {
                Trial::Sample(rows) => (Board::from_words(self, rows), None),
                Trial::Generated(kind, seed) => {
                    (self.generate(kind, seed, None)?, Some((kind, seed)))
                }
            };
            if !tried.insert(input.to_string()) {
                report.passed += 1;
                continue;
            }
            let expected = self.answer(&input.raster())?;
            let run = program(&input)?;
            if !run.is_right(expected) {
                let mut failure = Failure {
                    input,
                    expected,
                    run,
                    origin,
                    shrunk: false,
                };
                failure.shrink_input(program, tried)?;
                report.failure = Some(failure);
                break;
            }
            report.passed += 1;
        }
        Ok(report)
    }

    fn trials(self, seed: u64) -> Vec<Trial> {
        let mut trials: Vec<_> = self.samples().iter().copied().map(Trial::Sample).collect();
        let first_seed = seed.wrapping_mul(SEEDS_PER_CHECK);
        for (kind, rounds) in ROUNDS {
            for round in 0..rounds {
                trials.push(Trial::Generated(kind, first_seed.wrapping_add(round)));
            }
        }
        trials
    }

    /// The samples that the problem's statement publishes, with a word for each row.
    fn samples(self) -> &'static [&'static str] {
        match self {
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
        }
    }
}

impl Failure {
    /// Looks for a smaller input on which the program fails in the same way. `tried` holds the
    /// text of the inputs that it has had.
    fn shrink_input(
        &mut self,
        mut program: impl FnMut(&Board) -> Result<Run>,
        mut tried: HashSet<String>,
    ) -> Result<()> {
        // Each try at a time-out or a flood would run until it is stopped.
        if self.run.was_stopped() {
            return Ok(());
        }
        let mut runs = 0;
        self.input = shrink(self.input.clone(), |board| {
            if runs >= SHRINKING_RUNS {
                return Ok(Verdict::Stop);
            }
            control::progress("shrinking", runs, SHRINKING_RUNS)?;
            let Some(expected) = board.valid_answer() else {
                return Ok(Verdict::Reject);
            };
            if !tried.insert(board.to_string()) {
                return Ok(Verdict::Reject);
            }
            let run = program(board)?;
            runs += if run.was_stopped() {
                RUNS_PER_STOP
            } else {
                1 + board.shape().cells() / CELLS_PER_RUN
            };
            if run.is_right(expected) || discriminant(&run) != discriminant(&self.run) {
                return Ok(Verdict::Reject);
            }
            self.expected = expected;
            self.run = run;
            self.shrunk = true;
            Ok(Verdict::Keep)
        })?;
        Ok(())
    }
}
