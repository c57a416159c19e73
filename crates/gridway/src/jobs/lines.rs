//! The answers of a batch, which go to the front end one by one as they are found.

use crate::error::Result;
use std::io::{self, ErrorKind};

/// Hands answers on. If their reader leaves, as `head` does, the batch stops, unless it has files
/// to write: it then runs to its end in silence.
pub(super) struct Lines<F> {
    print: F,
    has_files: bool,
    reader_has_left: bool,
}

impl<F> Lines<F> {
    pub fn new(print: F, has_files: bool) -> Self {
        Self {
            print,
            has_files,
            reader_has_left: false,
        }
    }

    pub fn send<A>(&mut self, answer: &A) -> Result<()>
    where
        F: FnMut(&A) -> io::Result<()>,
    {
        if self.reader_has_left {
            return Ok(());
        }
        match (self.print)(answer) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.has_files => {
                self.reader_has_left = true;
                Ok(())
            }
            printed => Ok(printed?),
        }
    }
}
