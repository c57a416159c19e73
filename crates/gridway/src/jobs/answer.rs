//! An option that is answered with yes or no.

use crate::error::{Error, Result, bail, quoted};
use std::str::FromStr;

/// It parses from `yes` or `no`, and from `true` or `false`, in any case.
#[derive(Clone, Copy, Debug)]
pub struct YesOrNo(pub bool);

impl FromStr for YesOrNo {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "yes" | "true" => Ok(Self(true)),
            "no" | "false" => Ok(Self(false)),
            _ => bail!("a header is True or False, yes or no, not {}", quoted(text)),
        }
    }
}
