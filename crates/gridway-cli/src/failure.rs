//! How a command ends when it does not simply answer.

use gridway::ErrorKind;
use std::io::Write;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// The answer, which is already printed, is that there is no route or that a program fails.
    Negative,
    Library(gridway::Error),
    Usage(String),
}

impl From<gridway::Error> for Failure {
    fn from(error: gridway::Error) -> Self {
        Self::Library(error)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Library(error.into())
    }
}

pub fn usage<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Failure::Usage(message.into()))
}

impl Failure {
    /// Tells the user, and returns the exit status.
    pub fn report(self) -> u8 {
        let (status, message) = match self {
            Self::Negative => return 1,
            Self::Library(error)
                if error.kind() == ErrorKind::Io(std::io::ErrorKind::BrokenPipe) =>
            {
                return 0;
            }
            Self::Library(error) if error.kind() == ErrorKind::NoRoute => {
                (1, format!("no route: {error}"))
            }
            Self::Library(error) => (2, format!("error: {error}")),
            Self::Usage(message) => (2, format!("error: {message}")),
        };
        let _ = writeln!(std::io::stderr(), "{message}");
        status
    }
}
