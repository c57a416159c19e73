//! The `gridway` command. It is a library only so that the Python package can carry it too.
//!
//! Each command turns its flags into the options of a job in `gridway::jobs`, and prints the
//! job's report. Defaults, and the rules for which options go together, belong to the job.

mod commands;
mod console;
mod interrupt;
mod options;
mod program;
mod solution;
mod status;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{count, flow, judge, route, show};
use console::Console;
use gridway::Result;
use status::Status;
use std::ffi::OsString;

const EXAMPLES: &str = "\
Examples:
  gridway route warehouse.txt --turn 5                 the cheapest way, when turning costs 5
  gridway count town.txt --share footfall.csv          how many ways, and which cells carry them
  gridway flow d8.tif --accumulation upstream.tif      where the arrows lead
  gridway judge racetrack --solution mine.py           an input on which a program fails
  gridway show map.yaml                                how a file is understood";

const EXIT_STATUS: &str =
    "Exit status: 0 answered; 1 no route, or a checked program failed; 2 bad input or usage.";

const COMPLETIONS_EXAMPLE: &str = "\
Example:
  gridway completions bash > ~/.local/share/bash-completion/completions/gridway";

/// Routes, counts and flow on grids where direction matters.
#[derive(Parser)]
#[command(name = "gridway", bin_name = "gridway", version, max_term_width = 110)]
#[command(before_help = EXAMPLES, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the cheapest route when turning costs something
    #[command(before_help = route::EXAMPLES)]
    Route(route::Args),
    /// Count routes exactly, and show which cells carry them
    #[command(before_help = count::EXAMPLES)]
    Count(count::Args),
    /// Follow each cell's arrow to where it finally leads
    #[command(before_help = flow::EXAMPLES)]
    Flow(Box<flow::Args>),
    /// Answer, explain or test one of the three judge problems
    #[command(before_help = judge::EXAMPLES)]
    Judge(judge::Args),
    /// Say how a file is understood, and draw it
    #[command(before_help = show::EXAMPLES)]
    Show(show::Args),
    /// Print shell completions
    #[command(before_help = COMPLETIONS_EXAMPLE)]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Route(args) => console.listen(args.common.threads, || args.run(console)),
            Self::Count(args) => console.listen(args.common.threads, || args.run(console)),
            Self::Flow(args) => console.listen(args.common.threads, || args.run(console)),
            Self::Judge(args) => console.listen(args.common.threads, || args.run(console)),
            Self::Show(args) => console.listen(args.common.threads, || args.run(console)),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "gridway", &mut script);
                console.print(String::from_utf8_lossy(&script).trim_end())?;
                Ok(Status::Answered)
            }
        }
    }
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let status = match Cli::try_parse_from(words) {
        Ok(cli) => execute(cli.command),
        Err(usage) => {
            // Help and the version arrive here too, and go to standard output.
            let _ = usage.print();
            if usage.use_stderr() {
                Status::BadInput
            } else {
                Status::Answered
            }
        }
    };
    status as u8
}

fn execute(command: Command) -> Status {
    let console = Console::new();
    let outcome = command.run(&console);
    let flushed = console.flush();
    match (outcome, flushed) {
        (Err(error), _) => Status::report(&error),
        (Ok(Status::Answered), Err(error)) => Status::report(&error.into()),
        (Ok(status), _) => status,
    }
}
