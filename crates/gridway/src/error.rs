//! The one error type.

use std::fmt;

/// The result of any call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer. Its text names the place, the cause and, where there is one, the
/// option that fixes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Boxed, so that a `Result` is hardly larger than its value.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question was sound, and the answer is that no route exists.
    NoRoute,
    /// A grid, an option or a position is wrong.
    Input,
    /// A file could not be read or written.
    Io(std::io::ErrorKind),
    /// The job would not fit in memory.
    Memory,
    /// A callback asked to stop.
    Cancelled,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            file: None,
            message: message.into(),
        }))
    }

    /// An error of kind [`ErrorKind::Cancelled`], for a callback that wants to end a batch early.
    ///
    /// ```
    /// use gridway::{Error, ErrorKind, Grid, Query, Router, Rules};
    ///
    /// let grid: Grid = "...".parse()?;
    /// let queries = vec![Query::new(); 100];
    /// let router = Router::new(&grid, &Rules::new())?;
    /// let outcome = router.route_all(&queries, |_, _| Err(Error::cancelled("one is enough")));
    /// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn cancelled(reason: impl Into<String>) -> Self {
        Self::new(ErrorKind::Cancelled, reason)
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Names the file at fault, unless one is named already. Cancelling is no file's fault.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        if self.kind() != ErrorKind::Cancelled {
            self.0.file.get_or_insert_with(|| file.to_string());
        }
        self
    }

    /// Puts a place, such as "line 3", before the cause.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        if self.kind() != ErrorKind::Cancelled {
            self.0.message = format!("{place}: {}", self.0.message);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.0.file {
            write!(f, "{file}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}

/// An [`ErrorKind::Input`] error from format arguments.
macro_rules! invalid {
    ($($text:tt)*) => {
        $crate::error::Error::new($crate::error::ErrorKind::Input, format!($($text)*))
    };
}

/// Returns an [`ErrorKind::Input`] error.
macro_rules! bail {
    ($($text:tt)*) => {
        return Err($crate::error::invalid!($($text)*))
    };
}

pub(crate) use {bail, invalid};

/// Users' text as it goes into a message: quoted, short, and with no control characters.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::from('`');
    for symbol in text.chars().take(LONGEST) {
        match symbol {
            '"' | '\'' | '\\' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown.push('`');
    shown
}
