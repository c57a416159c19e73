//! Starting and ending a family of processes on Windows.

use std::io;
use std::process::{Child, Command};

/// A command line for the system's shell.
pub fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    command.arg("/C").arg(line);
    command
}

/// On Windows a program's stack is fixed when it is linked.
pub fn allow_deep_recursion() {}

/// A program and all that it starts.
pub struct Family {
    leader: u32,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<(Self, Child)> {
        let child = command.spawn()?;
        Ok((Self { leader: child.id() }, child))
    }

    /// Kills the program and its descendants.
    pub fn kill(&self) {
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &self.leader.to_string()])
            .output();
    }

    /// Windows hands over no orphans, so there is nothing more to end.
    pub fn end_orphans(&self) {}
}
