//! What to make of the cells that a robot has not seen.

use crate::error::{Error, Result, bail, quoted};
use std::str::FromStr;

/// What a ROS map's unknown cells are. It parses from `wall`, `open` or a number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Unknown {
    /// They cannot be entered.
    #[default]
    Wall,
    /// They are like free cells.
    Open,
    /// They are open, and have this weight.
    Weight(f64),
}

impl FromStr for Unknown {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "wall" => Ok(Self::Wall),
            "open" => Ok(Self::Open),
            number => match number.parse() {
                Ok(weight) if weight >= 0.0 => Ok(Self::Weight(weight)),
                _ => bail!("{} is not wall, open or a cost of 0 or more", quoted(text)),
            },
        }
    }
}
