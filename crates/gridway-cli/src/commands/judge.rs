//! `gridway judge`.

use crate::console::Console;
use crate::options::Common;
use crate::status::Status;
use crate::{interrupt, program};
use gridway::Result;
use gridway::jobs::Input;
use gridway::jobs::judge::{
    self, Checked, Failed, MOST_CELLS_SHOWN, Options, Origin, Report, Size,
};
use gridway::jobs::words::counted;
use gridway::judge::{Kind, Problem, Run};
use std::io;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  echo '[[0,0,0],[0,0,0],[0,0,0]]' | gridway judge racetrack --explain
  gridway judge pedestrian --generate largest > big.txt
  gridway judge maze-escape --check 'python3 mine.py'";

/// How many characters of a program's output are shown.
const LONGEST_EXCERPT: usize = 800;

#[derive(clap::Args)]
pub struct Args {
    /// pedestrian (1832), racetrack (67259) or maze-escape (17090)
    problem: Problem,
    /// The problem's input [default: standard input]
    file: Option<PathBuf>,
    /// Also show what a solver's own tables should hold
    #[arg(long)]
    explain: bool,
    /// Print a valid input: random, tricky (breaks the usual wrong methods) or largest (breaks the
    /// slow ones)
    #[arg(long, value_name = "KIND")]
    generate: Option<Kind>,
    /// The size for --generate
    #[arg(long, value_name = "R,C")]
    size: Option<Size>,
    /// The seed for --generate and --check [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Run this command line on generated inputs, and show the smallest on which it fails
    #[arg(long, value_name = "COMMAND")]
    check: Option<String>,
    /// How long the command may take on one input [default: 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    #[command(flatten)]
    pub common: Common,
}

impl Args {
    fn into_options(self) -> Options {
        Options {
            problem: self.problem,
            input: self.file.map(Input::from),
            reading: self.common.reading(),
            explain: self.explain,
            generate: self.generate,
            size: self.size,
            seed: self.seed,
            check: self.check,
            time_limit: self.time_limit,
        }
    }

    pub fn run(self, console: &Console) -> Result<Status> {
        let json = self.common.json;
        let problem = self.problem;
        let report = judge::run(self.into_options(), |command, input, time_limit| {
            interrupt::watch()?;
            program::run(command, input, time_limit)
        })?;
        if json {
            console.print_json(&report)?;
        } else {
            print_text(problem, &report, console)?;
        }
        match report {
            Report::Checked(checked) if checked.failure.is_some() => Ok(Status::Negative),
            _ => Ok(Status::Answered),
        }
    }
}

fn print_text(problem: Problem, report: &Report, console: &Console) -> io::Result<()> {
    match report {
        Report::Answered(answered) => {
            console.print(answered.answer)?;
            if let Some(working) = &answered.explanation {
                console.print(working.0.to_string().trim_end())?;
            }
            Ok(())
        }
        Report::Generated(generated) => console.print(generated.input.to_string().trim_end()),
        Report::Checked(checked) => console.print(verdict_text(problem, checked).trim_end()),
    }
}

fn verdict_text(problem: Problem, checked: &Checked) -> String {
    let passed = counted(checked.passed, "input");
    let Some(failed) = &checked.failure else {
        return format!("Passed all {passed}: samples, tricky, random and largest.");
    };
    let (initial, rest) = checked.verdict.split_at(1);
    let mut text = format!(
        "{}{rest}, after passing {passed}.\n",
        initial.to_uppercase()
    );
    text += &input_text(problem, failed);
    text += &format!("\nThe right answer is: {}\n", failed.expected);
    text += &conduct_text(failed);
    if let Some(working) = &failed.explanation {
        text += &format!("\n\n{}", working.0);
    }
    text
}

/// The failing input, and how to make it again.
fn input_text(problem: Problem, failed: &Failed) -> String {
    let origin = match failed.origin {
        Some(Origin { kind, seed }) => {
            format!("`gridway judge {problem} --generate {kind} --seed {seed}`")
        }
        None => "a published sample".into(),
    };
    if failed.input.shape().cells() > MOST_CELLS_SHOWN {
        format!("The input is too large to show. It comes from {origin}.\n")
    } else if failed.shrunk {
        format!("The input, shrunk from {origin}:\n\n{}", failed.input)
    } else {
        format!("The input, from {origin}:\n\n{}", failed.input)
    }
}

/// What the program did.
fn conduct_text(failed: &Failed) -> String {
    match &failed.run {
        Run::Printed(output) => format!("Your program printed: {}", excerpt(output)),
        Run::Crashed(description) => format!("Your program ended with {}", excerpt(description)),
        Run::TimedOut => format!(
            "Your program was stopped at the time limit of {:?}.",
            failed.time_limit
        ),
        _ => "Your program was stopped after printing a megabyte.".into(),
    }
}

/// A program's output, short and with nothing that could steer the terminal.
fn excerpt(output: &str) -> String {
    let output = output.trim();
    if output.is_empty() {
        return "nothing".into();
    }
    let start: String = output.chars().take(LONGEST_EXCERPT).collect();
    start.replace(|symbol: char| symbol.is_control() && symbol != '\n', "?")
}
