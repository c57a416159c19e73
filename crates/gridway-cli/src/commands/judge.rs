//! `gridway judge`.

use crate::console::{Console, counted};
use crate::failure::{self, Outcome, usage};
use crate::json::{self, Cells};
use crate::options::Common;
use crate::program;
use gridway::judge::{Explanation, Failure, Kind, Problem, Run};
use gridway::{Coordinates, End, Shape};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  echo '[[0,0,0],[0,0,0],[0,0,0]]' | gridway judge racetrack --explain
  gridway judge pedestrian --generate largest > big.txt
  gridway judge maze-escape --check 'python3 mine.py'";

/// Past this many cells, an input is better generated than read on a screen.
const MOST_SHOWN: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// pedestrian (1832), racetrack (67259) or maze-escape (17090)
    problem: Problem,
    /// The problem's input [default: standard input]
    #[arg(conflicts_with_all = ["generate", "check"])]
    file: Option<PathBuf>,
    /// Also show what a solver's own tables should hold
    #[arg(long, conflicts_with_all = ["generate", "check"])]
    explain: bool,
    /// Print a valid input: random, tricky (breaks the usual wrong methods) or largest (breaks the slow ones)
    #[arg(long, value_name = "KIND", conflicts_with = "check")]
    generate: Option<Kind>,
    /// The size for --generate
    #[arg(long, value_name = "R,C", requires = "generate", value_parser = size)]
    size: Option<Shape>,
    /// The seed for --generate and --check
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Run this command line on generated inputs, and show the smallest on which it fails
    #[arg(long, value_name = "COMMAND")]
    check: Option<String>,
    /// How long the command may take on one input
    #[arg(long, value_name = "SECONDS", default_value = "2", requires = "check", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    pub common: Common,
}

fn size(text: &str) -> Result<Shape, &'static str> {
    let both = if text.contains(',') {
        text.to_owned()
    } else {
        format!("{text},{text}")
    };
    let sides = both
        .parse()
        .and_then(Coordinates::as_row_col)
        .map_err(|_| "give rows and columns, as in 5,8")?;
    Ok(Shape {
        rows: sides.row,
        cols: sides.col,
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit
        .filter(|limit| !limit.is_zero())
        .ok_or("give a number of seconds above 0")
}

fn tables(explanation: &Explanation) -> Value {
    match explanation {
        Explanation::Counts {
            from_left,
            from_above,
            ..
        } => json!({"from_left": from_left, "from_above": from_above}),
        Explanation::Costs {
            arriving, route, ..
        } => json!({
            "arriving": arriving.iter().map(|(heading, costs)| (heading.to_string(), json!(costs))).collect::<Value>(),
            "waypoints": Cells(route.waypoints()),
        }),
        Explanation::Fates { ends, loops, .. } => json!({
            "ends": ends.iter().map(|row| row.iter().map(End::to_string).collect::<Value>()).collect::<Value>(),
            "loop_cells": json::paths(loops),
        }),
        _ => Value::Null,
    }
}

/// A program's output, short and with nothing that could steer the terminal.
fn excerpt(output: &str) -> String {
    let shown = output.trim().chars().take(800).map(|symbol| {
        if symbol.is_control() && symbol != '\n' {
            '?'
        } else {
            symbol
        }
    });
    Some(shown.collect::<String>())
        .filter(|shown| !shown.is_empty())
        .unwrap_or("nothing".into())
}

impl Args {
    pub fn run(&self, console: &Console) -> Outcome {
        if let Some(command) = &self.check {
            return self.check(command, console);
        }
        if let Some(kind) = self.generate {
            let board = self.problem.generate(kind, self.seed, self.size)?;
            return Ok(match self.common.json {
                true => console
                    .print_json(&json!({"input": board.to_string(), "answer": self.problem.answer(&board.raster())?})),
                false => console.print(board.to_string().trim_end()),
            }?);
        }
        let input = self
            .common
            .reader()
            .read(self.file.as_deref().unwrap_or("-".as_ref()))?;
        let answer = self.problem.answer(&input)?;
        let explanation = self
            .explain
            .then(|| self.problem.explain(&input))
            .transpose()?;
        if self.common.json {
            let fields = [
                ("answer", Some(answer.into())),
                ("explanation", explanation.as_ref().map(tables)),
            ];
            return Ok(console.print_json(&json::object(fields))?);
        }
        console.print(answer)?;
        Ok(explanation
            .iter()
            .try_for_each(|explanation| console.print(explanation.to_string().trim_end()))?)
    }

    fn check(&self, command: &str, console: &Console) -> Outcome {
        if command.trim().is_empty() {
            return usage("--check needs a command line, such as 'python3 mine.py'");
        }
        crate::interrupt::watch()?;
        let report = self.problem.check(self.seed, |board| {
            Ok(program::run(command, &board.to_string(), self.time_limit)?)
        })?;
        let passed = counted(report.passed as u64, "input");
        match (&report.failure, self.common.json) {
            (None, true) => {
                return Ok(
                    console.print_json(&json!({"verdict": "passed", "passed": report.passed}))?
                );
            }
            (None, false) => {
                return Ok(console.print(format!(
                    "Passed all {passed}: samples, tricky, random and largest."
                ))?);
            }
            (Some(failure), true) => {
                console.print_json(&self.failure_json(failure, report.passed)?)?
            }
            (Some(failure), false) => {
                console.print(self.failure_text(failure, &passed)?.trim_end())?
            }
        }
        Err(failure::Failure::Negative)
    }

    fn explanation(&self, failure: &Failure) -> Outcome<Option<Explanation>> {
        let helps =
            matches!(failure.run, Run::Printed(_)) && failure.input.shape().cells() <= MOST_SHOWN;
        Ok(helps
            .then(|| self.problem.explain(&failure.input.raster()))
            .transpose()?)
    }

    fn failure_json(&self, failure: &Failure, passed: usize) -> Outcome<Value> {
        let (verdict, output) = match &failure.run {
            Run::Printed(output) => ("wrong answer", Some(output.trim())),
            Run::Crashed(words) => ("crash", Some(words.as_str())),
            Run::TimedOut => ("time-out", None),
            _ => ("too much output", None),
        };
        let explanation = self.explanation(failure)?.as_ref().map(tables);
        let (input, expected) = (failure.input.to_string(), failure.expected);
        Ok(
            json!({"verdict": verdict, "passed": passed, "input": input, "expected": expected, "output": output, "explanation": explanation}),
        )
    }

    fn failure_text(&self, failure: &Failure, passed: &str) -> Outcome<String> {
        let (verdict, got) = match &failure.run {
            Run::Printed(output) => (
                "Wrong answer",
                format!("Your program printed: {}", excerpt(output)),
            ),
            Run::Crashed(words) => (
                "Crash",
                format!("Your program ended with {}", excerpt(words)),
            ),
            Run::TimedOut => (
                "Time-out",
                format!(
                    "Your program was stopped at the time limit of {:?}.",
                    self.time_limit
                ),
            ),
            _ => (
                "Too much output",
                "Your program was stopped after printing a megabyte.".into(),
            ),
        };
        let origin = failure
            .origin
            .map_or("a published sample".into(), |(kind, seed)| {
                format!(
                    "`gridway judge {} --generate {kind} --seed {seed}`",
                    self.problem
                )
            });
        let input = match (failure.input.shape(), failure.shrunk) {
            (shape, _) if shape.cells() > MOST_SHOWN => {
                format!("The input is too large to show. It comes from {origin}.\n")
            }
            (_, true) => format!("The input, shrunk from {origin}:\n\n{}", failure.input),
            (_, false) => format!("The input, from {origin}:\n\n{}", failure.input),
        };
        let working = self
            .explanation(failure)?
            .map(|explanation| explanation.to_string())
            .unwrap_or_default();
        Ok(format!(
            "{verdict}, after passing {passed}.\n{input}\nThe right answer is: {}\n{got}\n\n{working}",
            failure.expected
        ))
    }
}
