//! A maze of arrows from a string. It is here because `flow` knows nothing of formats.

use super::text::{self, Hints};
use crate::error::{Error, Result};
use crate::flow::{Encoding, Flow};

/// Reads a text grid of letters, arrows or codes, with [`Encoding::Auto`].
impl std::str::FromStr for Flow {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let hints = Hints {
            header: None,
            numbers: true,
        };
        Self::new(text::parse(text, hints)?, Encoding::Auto)
    }
}
