//! `--draw` and `--picture`, and what the terminal can show.

use super::common::Common;
use gridway::jobs::Terminal;
use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Drawing")]
pub struct Drawing {
    /// Draw in the terminal; the default there, when the grid fits
    #[arg(long)]
    draw: bool,
    /// Write a picture, as .png or .svg
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
}

impl Drawing {
    /// Where a drawing would go: standard output, or standard error beside JSON.
    pub fn terminal(&self, common: &Common) -> Terminal {
        let is_terminal = if common.json {
            io::stderr().is_terminal()
        } else {
            io::stdout().is_terminal()
        };
        let size = terminal_size::terminal_size();
        let columns = match size {
            Some((width, _)) => Some(width.0.into()),
            None => env::var("COLUMNS").ok().and_then(|text| text.parse().ok()),
        };
        Terminal {
            draw: self.draw,
            is_interactive: is_terminal && !common.json,
            columns,
            lines: size.map(|(_, height)| height.0.into()),
            colour: wants_colour(is_terminal),
        }
    }
}

fn wants_colour(is_terminal: bool) -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_capable = is_terminal && env::var_os("TERM").is_none_or(|term| term != "dumb");
    !is_set("NO_COLOR") && (is_capable || is_set("CLICOLOR_FORCE"))
}
