//! `gridway judge`.

use crate::console::Console;
use crate::options::Common;
use crate::solution::{Language, Solution};
use crate::status::Status;
use crate::{interrupt, program};
use gridway::Result;
use gridway::jobs::Input;
use gridway::jobs::judge::{
    self, Built, Checked, Failed, MOST_CELLS_SHOWN, Options, Origin, Report, Size, Subject,
};
use gridway::jobs::words::counted;
use gridway::judge::{Kind, Problem, Run};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  echo '[[0,0,0],[0,0,0],[0,0,0]]' | gridway judge racetrack --explain
  gridway judge racetrack --solution mine.py
  gridway judge pedestrian --generate largest > big.txt
  gridway judge maze-escape --check ./a.out";

/// How many characters of a program's output are shown.
const LONGEST_EXCERPT: usize = 800;

const SILENT_COMMAND: &str = "--check takes a whole program, which prints its answer. \
    For a source file as the site takes it, such as a bare `solution`, use --solution FILE.";

const KEPT_STATE: &str = "a second call of `solution` in one run goes wrong, so the site may \
    still refuse it. Reset your global variables inside the function, as its template asks.";

/// Runs what is checked on one input, within a time limit.
type Program = Box<dyn Fn(&str, Duration) -> io::Result<Run>>;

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
    /// The seed for --generate, --solution and --check [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Test this source file, as the judge's site takes it (.py, .js, .cpp, .java or .rs), and show
    /// the smallest input found on which it fails
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Test this command line in the same way; it reads the input and prints the answer
    #[arg(long, value_name = "COMMAND")]
    check: Option<String>,
    /// How long the program may take on one input [default: 2]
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
            solution: self.solution,
            time_limit: self.time_limit,
        }
    }

    /// Whether a source file stands where an input or a command line belongs.
    fn has_misplaced_source(&self) -> bool {
        let command = self.check.as_deref().map(Path::new);
        let given = self.file.as_deref().or(command);
        given.is_some_and(|path| Language::of(path).is_some() && path.is_file())
    }

    pub fn run(self, console: &Console) -> Result<Status> {
        let has_misplaced_source = self.has_misplaced_source();
        let outcome = self.run_job(console);
        if outcome.is_err() && has_misplaced_source {
            console.note("to test a source file, use --solution FILE");
        }
        outcome
    }

    fn run_job(self, console: &Console) -> Result<Status> {
        let json = self.common.json;
        let problem = self.problem;
        let is_command = self.check.is_some();
        let mut function = None;
        let report = judge::run(self.into_options(), |subject| {
            interrupt::watch()?;
            let program: Program = match subject {
                Subject::Command(line) => {
                    let line = line.to_owned();
                    Box::new(move |input, limit| program::run(&line, input, limit))
                }
                Subject::Solution(path) => match Solution::build(path, problem, console)? {
                    Built::CompileError(said) => return Ok(Built::CompileError(said)),
                    Built::Ready(solution) => {
                        let solution = Rc::new(solution);
                        function = solution.is_function().then(|| Rc::clone(&solution));
                        Box::new(move |input, limit| solution.run(input, limit))
                    }
                },
            };
            Ok(Built::Ready(program))
        })?;
        let is_function = function.is_some();
        if json {
            console.print_json(&report)?;
        } else {
            console.print(text(problem, &report, is_function).trim_end())?;
        }
        // Notes come after the report, where they are seen.
        console.flush()?;
        if is_command && printed_nothing(&report) {
            console.note(SILENT_COMMAND);
        }
        if let Some(function) = function
            && problem == Problem::Pedestrian
            && has_passed(&report)
            && function.keeps_state()?
        {
            console.note(KEPT_STATE);
        }
        match report {
            Report::Checked(checked) if checked.failure.is_some() => Ok(Status::Negative),
            Report::NotCompiled(_) => Ok(Status::Negative),
            _ => Ok(Status::Answered),
        }
    }
}

fn has_passed(report: &Report) -> bool {
    matches!(report, Report::Checked(checked) if checked.failure.is_none())
}

fn printed_nothing(report: &Report) -> bool {
    let Report::Checked(checked) = report else {
        return false;
    };
    let run = checked.failure.as_ref().map(|failed| &failed.run);
    matches!(run, Some(Run::Printed(output)) if output.trim().is_empty())
}

/// `is_function` says that a checked program returns its answer, and does not print it.
fn text(problem: Problem, report: &Report, is_function: bool) -> String {
    match report {
        Report::Answered(answered) => match &answered.explanation {
            Some(working) => format!("{}\n{}", answered.answer, working.0),
            None => answered.answer.to_string(),
        },
        Report::Generated(generated) => generated.input.to_string(),
        Report::Checked(checked) => verdict_text(problem, checked, is_function),
        Report::NotCompiled(refused) => format!("Compile error.\n\n{}", harmless(&refused.output)),
    }
}

fn verdict_text(problem: Problem, checked: &Checked, is_function: bool) -> String {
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
    text += &conduct_text(failed, is_function);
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
    let shape = failed.input.shape();
    let is_too_large = shape.cells() > MOST_CELLS_SHOWN;
    if is_too_large && failed.shrunk {
        format!(
            "The input, shrunk to {shape} from {origin}, is too large to show. \
             --json has it.\n"
        )
    } else if is_too_large {
        format!("The input is too large to show. It comes from {origin}.\n")
    } else if failed.shrunk {
        format!("The input, shrunk from {origin}:\n\n{}", failed.input)
    } else {
        format!("The input, from {origin}:\n\n{}", failed.input)
    }
}

/// What the program did.
fn conduct_text(failed: &Failed, is_function: bool) -> String {
    match &failed.run {
        Run::Printed(value) if is_function => returned_text(value),
        Run::Printed(output) => format!("Your program printed: {}", excerpt(output)),
        Run::Crashed(description) => format!("Your program ended with {}", harmless(description)),
        Run::TimedOut => format!(
            "Your program was stopped at the time limit of {:?}.",
            failed.time_limit
        ),
        _ => "Your program was stopped after printing a megabyte.".into(),
    }
}

fn returned_text(value: &str) -> String {
    let digits = value.strip_prefix('-').unwrap_or(value);
    let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit());
    let remark = if is_integer {
        ""
    } else {
        ", which is not an integer"
    };
    format!("Your solution returned: {}{remark}", excerpt(value))
}

/// The start of a program's output.
fn excerpt(output: &str) -> String {
    let output = output.trim();
    if output.is_empty() {
        return "nothing".into();
    }
    let start: String = output.chars().take(LONGEST_EXCERPT).collect();
    harmless(&start)
}

/// The text with nothing that could steer the terminal.
fn harmless(text: &str) -> String {
    let steers = |symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t');
    text.replace("\r\n", "\n").replace(steers, "?")
}
