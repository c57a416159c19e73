//! Naming an option in a message, as the caller would type it.
//!
//! A name is spelled when the message is written, under the settings then in force.

use super::settings::{Mention, current_spelling};
use std::fmt;

/// Names an option that takes a value: `--step`, or `step=` in Python.
pub(crate) fn option(name: &'static str) -> Mention<'static> {
    Mention {
        name,
        value: None,
        is_switch: false,
    }
}

/// Names an option with a value: `--nodata 5`, or `nodata=5` in Python.
pub(crate) fn option_set(name: &'static str, value: impl fmt::Display) -> String {
    let value = value.to_string();
    let mention = Mention {
        name,
        value: Some(&value),
        is_switch: false,
    };
    mention.to_string()
}

/// Names an option that is only turned on: `--metric`, or `metric=True` in Python.
pub(crate) fn switch(name: &'static str) -> Mention<'static> {
    Mention {
        name,
        value: None,
        is_switch: true,
    }
}

impl fmt::Display for Mention<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(spell) = current_spelling() {
            return f.write_str(&spell(self));
        }
        match self.value {
            Some(value) => write!(f, "--{} {value}", self.name),
            None => write!(f, "--{}", self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::Control;

    fn message() -> String {
        let nodata = option_set("nodata", 5);
        format!("{}, {nodata}, {}", option("step"), switch("metric"))
    }

    #[test]
    fn options_are_flags_by_default() {
        assert_eq!(message(), "--step, --nodata 5, --metric");
    }

    #[test]
    fn a_caller_spells_options_its_own_way() {
        let keywords = Control::new().spelling(|mention| {
            let unset = if mention.is_switch { "True" } else { "" };
            format!("{}={}", mention.name, mention.value.unwrap_or(unset))
        });
        assert_eq!(keywords.run(message), "step=, nodata=5, metric=True");
    }
}
