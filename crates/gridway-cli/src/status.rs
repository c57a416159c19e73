//! How a command ends.

use gridway::{Error, ErrorKind};
use std::io::{self, Write};

/// The exit status.
#[derive(Clone, Copy)]
pub enum Status {
    Answered = 0,
    /// The answer is that there is no route, or that a checked program fails.
    Negative = 1,
    BadInput = 2,
}

impl Status {
    /// Tells the user of an error, and returns its status.
    pub fn report(error: &Error) -> Self {
        match error.kind() {
            // The reader has seen enough, as `head` has. Any files are in place by now.
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Self::Answered,
            ErrorKind::NoRoute => {
                let _ = writeln!(io::stderr(), "no route: {error}");
                Self::Negative
            }
            _ => {
                let _ = writeln!(io::stderr(), "error: {error}");
                Self::BadInput
            }
        }
    }
}
