//! One run of `judge`.

use super::report::{Answered, Checked, Generated, NotCompiled, Report, Working};
use crate::control::{note, option, switch};
use crate::error::{Error, Result, bail, invalid};
use crate::geo::Coordinates;
use crate::jobs::DEFAULT_SEED;
use crate::jobs::guards::Given;
use crate::jobs::input::{Holds, Input, Inputs, Reading};
use crate::judge::{Board, Kind, Problem, Run};
use crate::space::Shape;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

/// How long a checked program may take on one input, unless another limit is given.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

/// Everything that `judge` takes. With no `generate`, `check` or `solution`, it answers the input.
#[derive(Debug)]
pub struct Options {
    pub problem: Problem,
    /// By default, standard input.
    pub input: Option<Input>,
    pub reading: Reading,
    pub explain: bool,
    pub generate: Option<Kind>,
    pub size: Option<Size>,
    pub seed: Option<u64>,
    /// The command line of the program to check.
    pub check: Option<String>,
    /// The source file to check, as the problem's site takes it.
    pub solution: Option<PathBuf>,
    /// The seconds that the program may take on one input.
    pub time_limit: Option<f64>,
}

/// What is to be checked.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    Command(&'a str),
    Solution(&'a Path),
}

/// What a front end made of a [`Subject`].
#[derive(Debug)]
pub enum Built<P> {
    Ready(P),
    /// What the compiler said.
    CompileError(String),
}

/// The size of an input to generate. It parses from `5,8`, or from `5` for a square.
#[derive(Clone, Copy, Debug)]
pub struct Size(Shape);

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let both = if text.contains(',') {
            text.to_owned()
        } else {
            format!("{text},{text}")
        };
        let sides = both
            .parse()
            .and_then(Coordinates::as_row_col)
            .map_err(|_| invalid!("give rows and columns, as in 5,8"))?;
        Ok(Self(Shape {
            rows: sides.row,
            cols: sides.col,
        }))
    }
}

impl Options {
    fn check_combination(&self) -> Result<()> {
        let file = Given("an input file", self.input.is_some());
        let explain = Given(switch("explain"), self.explain);
        let generate = Given(option("generate"), self.generate.is_some());
        let check = Given(option("check"), self.check.is_some());
        let solution = Given(option("solution"), self.solution.is_some());
        generate.excludes(&check)?;
        generate.excludes(&solution)?;
        solution.excludes(&check)?;
        for task in [&generate, &check, &solution] {
            file.excludes(task)?;
            explain.excludes(task)?;
        }

        // An option without its task is an error only if no other task is named.
        let checks = self.check.is_some() || self.solution.is_some();
        let names_a_task =
            self.input.is_some() || self.explain || self.generate.is_some() || checks;
        let either_check = Given(format!("{} or {}", check.0, solution.0), checks);
        let partners = [
            Given(option("size"), self.size.is_some()).needs(&generate),
            Given(option("time-limit"), self.time_limit.is_some()).needs(&either_check),
        ];
        for partner in partners {
            match partner {
                Err(lack) if names_a_task => note(format!("{lack}, so it has no effect")),
                other => other?,
            }
        }
        Ok(())
    }

    fn subject(&self) -> Result<Option<Subject<'_>>> {
        match &self.check {
            Some(command) if command.trim().is_empty() => bail!(
                "{} needs a command line, such as 'python3 mine.py'",
                option("check")
            ),
            Some(command) => Ok(Some(Subject::Command(command))),
            None => Ok(self.solution.as_deref().map(Subject::Solution)),
        }
    }

    fn time_limit(&self) -> Result<Duration> {
        let Some(seconds) = self.time_limit else {
            return Ok(DEFAULT_TIME_LIMIT);
        };
        match Duration::try_from_secs_f64(seconds) {
            Ok(limit) if !limit.is_zero() => Ok(limit),
            _ => bail!(
                "{} must be a number of seconds above 0, not {seconds}",
                option("time-limit")
            ),
        }
    }
}

/// Runs the job. For a check, `build` makes a program, which runs on an input within a time limit.
pub fn run<P>(
    options: Options,
    build: impl FnOnce(Subject) -> io::Result<Built<P>>,
) -> Result<Report>
where
    P: Fn(&str, Duration) -> io::Result<Run>,
{
    options.check_combination()?;
    let problem = options.problem;
    let time_limit = options.time_limit()?;

    if let Some(subject) = options.subject()? {
        let program = match build(subject)? {
            Built::Ready(program) => program,
            Built::CompileError(said) => return Ok(Report::NotCompiled(NotCompiled::new(said))),
        };
        let checked = check(problem, options.seed, time_limit, |board| {
            Ok(program(&board.to_string(), time_limit)?)
        })?;
        return Ok(Report::Checked(checked));
    }
    if let Some(kind) = options.generate {
        let generated = generate(problem, kind, options.seed, options.size)?;
        return Ok(Report::Generated(generated));
    }
    let input = options.input.unwrap_or(Input::Path("-".into()));
    let answered = answer(problem, input, options.reading, options.explain)?;
    Ok(Report::Answered(answered))
}

/// Answers one input; with `explain`, with the working.
pub fn answer(problem: Problem, input: Input, reading: Reading, explain: bool) -> Result<Answered> {
    let raster = Inputs::default().read(input, reading, Holds::Symbols)?;
    let answer = problem.answer(&raster)?;
    let explanation = explain.then(|| problem.explain(&raster)).transpose()?;
    Ok(Answered {
        answer,
        explanation: explanation.map(Working),
    })
}

/// Checks a program, which must itself keep to `time_limit`: the report only states it.
pub fn check(
    problem: Problem,
    seed: Option<u64>,
    time_limit: Duration,
    program: impl FnMut(&Board) -> Result<Run>,
) -> Result<Checked> {
    let report = problem.check(seed.unwrap_or(DEFAULT_SEED), program)?;
    Checked::new(problem, report, time_limit)
}

/// Generates one input.
pub fn generate(
    problem: Problem,
    kind: Kind,
    seed: Option<u64>,
    size: Option<Size>,
) -> Result<Generated> {
    let shape = size.map(|size| size.0);
    let input = problem.generate(kind, seed.unwrap_or(DEFAULT_SEED), shape)?;
    let answer = problem.answer(&input.raster())?;
    Ok(Generated { input, answer })
}
