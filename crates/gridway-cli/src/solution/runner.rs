//! A compiled solution, and its runs.

use super::build::{Build, BuildError, Launch, copy_name};
use super::folder::Folder;
use super::form::{self, Form};
use super::source::Source;
use crate::console::Console;
use crate::program;
use gridway::jobs::judge::Built;
use gridway::judge::{Kind, Problem, Run};
use gridway::{Result, Shape};
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

/// The drivers know these two names.
const INPUT_FILE: &str = "gridway-input";
const ANSWER_FILE: &str = "gridway-answer";
/// A compiler's first errors are the ones to mend.
const MOST_ERROR_LINES: usize = 40;

pub struct Solution {
    folder: Folder,
    names: Names,
    form: Form,
    launch: Launch,
}

/// What the source is called.
struct Names {
    copy: String,
    original: String,
}

impl Names {
    /// A message about the copy, as one about the user's file.
    fn restore(&self, message: &str, folder: &Folder) -> String {
        let message = folder.without_path(message);
        message.replace(&self.copy, &self.original)
    }
}

impl Solution {
    pub fn build(path: &Path, problem: Problem, console: &Console) -> io::Result<Built<Self>> {
        let source = Source::read(path)?;
        let found = Form::of(&source, problem);
        let form = *found.as_ref().unwrap_or(&Form::Program);
        let folder = Folder::new()?;
        let names = Names {
            copy: copy_name(&source),
            original: source.name.clone(),
        };
        let build = Build {
            source: &source,
            problem,
            form,
            folder: &folder,
            copy: &names.copy,
        };
        let built = match found {
            Ok(_) => build.run(),
            // A syntax error, such as a missing brace, can hide the function.
            Err(unfit) => build.check().and(Err(unfit.into())),
        };
        let launch = match built {
            Ok(launch) => launch,
            Err(BuildError::Io(error)) => return Err(error),
            Err(BuildError::Code(said)) => {
                let message = names.restore(&said, &folder);
                return Ok(Built::CompileError(first_lines(&message)));
            }
        };
        if let (Form::Program, Some(call)) = (form, form::call(problem)) {
            console.note(&format!(
                "{} has no `{call}`, so it is run as a whole program, \
                 with the line `ROWS COLS` and then the rows on its standard input",
                source.name
            ));
        }
        if let Some(note) = launch.note {
            console.note(&format!("{}: {note}", source.name));
        }
        program::allow_deep_recursion();
        Ok(Built::Ready(Self {
            folder,
            names,
            form,
            launch,
        }))
    }

    /// Whether its answer is what a function returns, and not what a program prints.
    pub fn is_function(&self) -> bool {
        self.form == Form::Function
    }

    pub fn run(&self, input: &str, limit: Duration) -> io::Result<Run> {
        self.folder.write(INPUT_FILE, input)?;
        self.folder.write(ANSWER_FILE, "")?;
        let output = if self.is_function() {
            Stdio::null()
        } else {
            Stdio::piped()
        };
        let mut command = self.folder.command(&self.launch.program);
        command
            .args(&self.launch.arguments)
            .env_remove("RUST_BACKTRACE")
            .stdin(File::open(self.folder.path(INPUT_FILE))?)
            .stdout(output)
            .stderr(Stdio::piped());
        let limit = limit.saturating_add(self.launch.allowance);
        match program::execute(command, "", limit)?.into_run() {
            Run::Printed(_) if self.is_function() => self.returned(),
            Run::Crashed(description) => {
                Ok(Run::Crashed(self.names.restore(&description, &self.folder)))
            }
            other => Ok(other),
        }
    }

    /// Whether one call of a Pedestrian Paradise function changes the answer of the next.
    pub fn keeps_state(&self) -> Result<bool> {
        const SIZE: Shape = Shape { rows: 20, cols: 20 };
        const AMPLE_TIME: Duration = Duration::from_secs(20);
        let first = Problem::Pedestrian.generate(Kind::Tricky, 0, Some(SIZE))?;
        let second = Problem::Pedestrian.generate(Kind::Tricky, 1, Some(SIZE))?;
        let alone = self.run(&second.to_string(), AMPLE_TIME)?;
        let after_first = self.run(&format!("{first}{second}"), AMPLE_TIME)?;
        Ok(matches!(alone, Run::Printed(_)) && after_first != alone)
    }

    fn returned(&self) -> io::Result<Run> {
        let answer = self.folder.read(ANSWER_FILE)?;
        if answer.is_empty() {
            return Ok(Run::Crashed("an exit before `solution` returned".into()));
        }
        Ok(Run::Printed(answer))
    }
}

fn first_lines(message: &str) -> String {
    let mut lines: Vec<_> = message.trim_end().lines().collect();
    if lines.len() > MOST_ERROR_LINES {
        lines.truncate(MOST_ERROR_LINES);
        lines.push("…");
    }
    lines.join("\n")
}
