//! A call's arguments as Rust values.

use crate::call::{Refusal, Result};
use crate::request::Request;
use crate::spelling::camel_case;
use gridway::jobs::{Facing, GivenSite};
use gridway::{Coordinates, Error};
use serde_json::{Map, Value};
use std::fmt::Display;
use std::str::FromStr;

/// A value is shown in a message up to this many characters.
const MOST_SHOWN: usize = 40;

/// The arguments that have not been taken yet. `null` stands for one that was not given.
pub struct Arguments<'a> {
    pub request: &'a Request,
    values: Map<String, Value>,
    /// The names that have been asked for, which are all that the call knows.
    known: Vec<&'static str>,
}

impl<'a> Arguments<'a> {
    pub fn of(request: &'a Request) -> Result<Self> {
        Ok(Self::new(request, serde_json::from_str(&request.json())?))
    }

    pub fn new(request: &'a Request, values: Map<String, Value>) -> Self {
        Self {
            request,
            values,
            known: Vec::new(),
        }
    }

    /// Takes an argument as it is.
    pub fn value(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        self.values.remove(name).filter(|value| !value.is_null())
    }

    /// Takes an argument through `convert`. An error names the argument.
    pub fn take<T>(
        &mut self,
        name: &'static str,
        convert: impl FnOnce(Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let converted = self.value(name).map(convert).transpose();
        converted.map_err(|refusal| Refusal(format!("`{name}`: {}", refusal.0)))
    }

    pub fn boolean(&mut self, name: &'static str) -> Result<Option<bool>> {
        self.take(name, |value| {
            value
                .as_bool()
                .ok_or_else(|| is_not(&value, "true or false"))
        })
    }

    /// Takes an argument that turns something on.
    pub fn switch(&mut self, name: &'static str) -> Result<bool> {
        Ok(self.boolean(name)? == Some(true))
    }

    pub fn text(&mut self, name: &'static str) -> Result<Option<String>> {
        self.take(name, |value| match value {
            Value::String(text) => Ok(text),
            other => Err(is_not(&other, "a string")),
        })
    }

    pub fn number(&mut self, name: &'static str) -> Result<Option<f64>> {
        self.take(name, |value| number(&value))
    }

    /// Takes a whole number that is not negative.
    pub fn whole<T: TryFrom<u64>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.take(name, |value| {
            let Ok(whole) = written(&value).parse::<u64>() else {
                return Err(is_not(&value, "a whole number from 0 to 2^64 - 1"));
            };
            T::try_from(whole).map_err(|_| Refusal(format!("{whole} is too large")))
        })
    }

    /// Takes an argument that the library parses, such as `turn: { 90: 7 }`.
    pub fn parse<T: FromStr<Err = Error>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.take(name, |value| Ok(written(&value).parse()?))
    }

    /// Takes one position or a list of them.
    pub fn positions(&mut self, name: &'static str) -> Result<Option<Vec<Coordinates>>> {
        self.take(name, |value| match value.as_array() {
            Some(items) if items.iter().all(Value::is_array) => {
                items.iter().map(position).collect()
            }
            _ => Ok(vec![position(&value)?]),
        })
    }

    /// Fails if any argument is left.
    pub fn finish(&self) -> Result<()> {
        let Some((unknown, _)) = self.values.iter().find(|(_, value)| !value.is_null()) else {
            return Ok(());
        };
        let mut message = format!("{} is not an option here", shown(format!("`{unknown}`")));
        let respelled = camel_case(unknown.trim_start_matches('-'));
        for known in &self.known {
            if known.eq_ignore_ascii_case(&respelled) {
                message += &format!("; write `{known}`");
            }
        }
        Err(Refusal(message))
    }
}

/// An argument that a call cannot do without.
pub fn required<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| Refusal(format!("`{name}` is missing")))
}

pub fn is_not(value: &Value, wanted: &str) -> Refusal {
    Refusal(format!("{} is not {wanted}", shown(value)))
}

fn shown(value: impl Display) -> String {
    let text = value.to_string();
    match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// JSON has no NaN and no infinity, so those come as strings.
pub fn number(value: &Value) -> Result<f64> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    number.ok_or_else(|| is_not(value, "a number"))
}

pub fn position(value: &Value) -> Result<Coordinates> {
    match value {
        Value::String(text) => Ok(text.parse()?),
        Value::Array(pair) if pair.len() == 2 => {
            Ok(Coordinates(number(&pair[0])?, number(&pair[1])?))
        }
        _ => Err(is_not(value, "a position such as [2, 5]")),
    }
}

/// A position, with a heading after it if that is not free.
pub fn site(value: &Value) -> Result<GivenSite> {
    if let Some([first, second, facing]) = value.as_array().map(Vec::as_slice) {
        let at = Coordinates(number(first)?, number(second)?);
        if facing.is_null() {
            return Ok((at, None));
        }
        return Ok((at, Some(written(facing).parse::<Facing>()?)));
    }
    Ok((position(value)?, None))
}

/// A value as it would be written on the command line.
fn written(value: &Value) -> String {
    let mut items = Vec::new();
    match value {
        Value::String(text) => return text.clone(),
        Value::Array(list) => items.extend(list.iter().map(written)),
        Value::Object(pairs) => {
            for (key, item) in pairs {
                items.push(format!("{key}={}", written(item)));
            }
        }
        other => return other.to_string(),
    }
    items.join(",")
}
