//! Finding and running compilers and interpreters.

use super::folder::Folder;
use crate::program;
use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{env, io};

const TIME_LIMIT: Duration = Duration::from_secs(120);
const MESSAGES_FILE: &str = "gridway-messages";

/// The first of these programs that is on the `PATH`. `purpose` says what needs it.
pub fn find(names: &[&str], purpose: &str) -> io::Result<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    for name in names {
        for folder in env::split_paths(&folders) {
            let tool = folder.join(format!("{name}{EXE_SUFFIX}"));
            if tool.is_file() {
                return path::absolute(tool);
            }
        }
    }
    let names = names.join(" or ");
    let message = format!("{purpose} needs {names}, which is not on the PATH");
    Err(io::Error::new(io::ErrorKind::NotFound, message))
}

/// What a tool said, on both its streams.
pub struct Said {
    pub succeeded: bool,
    pub text: String,
}

/// Runs a tool in the folder.
pub fn run(folder: &Folder, tool: &Path, arguments: &[&str]) -> io::Result<Said> {
    let messages = folder.create(MESSAGES_FILE)?;
    let mut command = folder.command(tool);
    command
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(messages.try_clone()?)
        .stderr(messages);
    let name = tool.display();
    let ended = program::execute(command, "", TIME_LIMIT)
        .map_err(|error| io::Error::other(format!("{name} cannot be run: {error}")))?;
    if !ended.in_time {
        let message = format!("{name} was stopped after {TIME_LIMIT:?}");
        return Err(io::Error::other(message));
    }
    Ok(Said {
        succeeded: ended.status.success(),
        text: folder.read(MESSAGES_FILE)?,
    })
}
