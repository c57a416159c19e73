//! The `gridway` command. It is a library only so that the Python package can carry it too.

mod commands;
mod console;
mod failure;
mod files;
mod interrupt;
mod json;
mod options;
mod program;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{count, flow, judge, route, show};
use console::Console;
use failure::{Failure, Outcome};
use std::ffi::OsString;

const EXAMPLES: &str = "\
Examples:
  gridway route warehouse.txt --turn 5                 the cheapest way, when turning costs 5
  gridway count town.txt --share footfall.csv          how many ways, and which cells carry them
  gridway flow d8.tif --accumulation upstream.tif      where the arrows lead
  gridway judge racetrack --check 'python3 mine.py'    an input on which a program fails
  gridway show map.yaml                                how a file is understood";

/// Routes, counts and flow on grids where direction matters.
#[derive(Parser)]
#[command(name = "gridway", bin_name = "gridway", version, before_help = EXAMPLES, max_term_width = 110)]
#[command(
    after_help = "Exit status: 0 answered; 1 no route, or a checked program failed; 2 bad input or usage."
)]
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
    Flow(flow::Args),
    /// Answer, explain or test one of the three judge problems
    #[command(before_help = judge::EXAMPLES)]
    Judge(judge::Args),
    /// Say how a file is understood, and draw it
    #[command(before_help = show::EXAMPLES)]
    Show(show::Args),
    /// Print shell completions
    #[command(
        before_help = "Example:\n  gridway completions bash > ~/.local/share/bash-completion/completions/gridway"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn run(&self, console: &Console) -> Outcome {
        match self {
            Self::Route(args) => console.listen(&args.common, || args.run(console)),
            Self::Count(args) => console.listen(&args.common, || args.run(console)),
            Self::Flow(args) => console.listen(&args.common, || args.run(console)),
            Self::Judge(args) => console.listen(&args.common, || args.run(console)),
            Self::Show(args) => console.listen(&args.common, || args.run(console)),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "gridway", &mut script);
                Ok(console.print(String::from_utf8_lossy(&script).trim_end())?)
            }
        }
    }
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    match Cli::try_parse_from(words) {
        Ok(cli) => {
            let console = Console::new();
            let outcome = cli.command.run(&console);
            let flushed = console.flush().map_err(Failure::from);
            outcome.and(flushed).map_or_else(Failure::report, |()| 0)
        }
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { 2 } else { 0 }
        }
    }
}
