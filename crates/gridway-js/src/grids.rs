//! Grids and lists, in the forms that `web/package/src/encode.ts` gives them.

use crate::arguments::{Arguments, is_not, required, site};
use crate::call::Result;
use crate::rasters;
use crate::request::Request;
use gridway::Raster;
use gridway::jobs::{Input, PointList, Reading, Sites};
use serde::Deserialize;
use serde_json::Value;

/// Each number in it is the index of an attachment.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Grid {
    Rows(Vec<String>),
    Content(u32),
    Files {
        names: Vec<String>,
        files: Vec<(String, u32)>,
    },
    Array(Value),
}

/// What a string for each row holds. `S E` is two arrows, or a start, an open cell and a goal.
#[derive(Clone, Copy)]
pub enum Holds {
    Map,
    Codes,
}

pub fn input(request: &Request, value: Value, holds: Holds) -> Result<Input> {
    Ok(match Grid::deserialize(value)? {
        Grid::Rows(rows) => match holds {
            Holds::Map => Input::Array(Raster::from_rows(&rows)?),
            Holds::Codes => Input::rows_of_codes(&rows)?,
        },
        Grid::Content(index) => Input::Bytes(request.attachment(index)),
        Grid::Files { names, files } => {
            let files = files.into_iter();
            let files = files.map(|(name, index)| (name, request.attachment(index)));
            Input::Among {
                names,
                files: files.collect(),
            }
        }
        Grid::Array(fields) => {
            let fields = Arguments::new(request, Deserialize::deserialize(fields)?);
            Input::Array(rasters::from_typed_array(fields)?)
        }
    })
}

/// The file that a list is, unless it was given item by item.
pub fn content(request: &Request, list: &Value) -> Option<Vec<u8>> {
    let index = list.get("content")?.as_u64()?;
    Some(request.attachment(index as u32))
}

impl Arguments<'_> {
    /// Takes the call's own grid.
    pub fn main_grid(&mut self, holds: Holds) -> Result<Input> {
        input(self.request, required(self.value("grid"), "grid")?, holds)
    }

    /// Takes a grid that is an option.
    pub fn grid(&mut self, name: &'static str) -> Result<Option<Input>> {
        let request = self.request;
        self.take(name, |value| input(request, value, Holds::Map))
    }

    pub fn reading(&mut self) -> Result<Reading> {
        Ok(Reading {
            format: self.parse("format")?,
            nodata: self.number("nodata")?,
            header: self.boolean("header")?,
        })
    }

    pub fn point_list(&mut self, name: &'static str) -> Result<Option<PointList>> {
        let request = self.request;
        self.take(name, |list| match content(request, &list) {
            Some(bytes) => Ok(PointList::Bytes(bytes)),
            None => Err(is_not(&list, "the text of a CSV, or GeoJSON points")),
        })
    }

    pub fn sites(&mut self, name: &'static str) -> Result<Option<Sites>> {
        let request = self.request;
        self.take(name, |list| {
            if let Some(bytes) = content(request, &list) {
                return Ok(Sites::List(PointList::Bytes(bytes)));
            }
            match list.as_array() {
                Some(items) if !items.iter().any(Value::is_number) => {
                    Ok(Sites::Given(items.iter().map(site).collect::<Result<_>>()?))
                }
                _ => Err(is_not(&list, "a list of positions such as [[2, 5]]")),
            }
        })
    }
}
