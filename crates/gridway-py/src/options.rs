//! Keyword arguments, under the names of the command's options.

use crate::call::exception;
use gridway::formats::Reader;
use gridway::{Coordinates, Error, Georef, Legend, Pos, Query, Rules, Shape};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use std::str::FromStr;

/// The arguments that have not been taken yet. `None` stands for the default.
pub struct Options<'py>(Bound<'py, PyDict>);

impl<'a, 'py> FromPyObject<'a, 'py> for Options<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(given.cast::<PyDict>()?.copy()?))
    }
}

/// A value as it would be written on the command line.
fn written(value: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(pairs) = value.cast::<PyDict>() {
        return Ok(pairs
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect::<Vec<_>>()
            .join(","));
    }
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return Ok(value
            .try_iter()?
            .map(|item| Ok(item?.to_string()))
            .collect::<PyResult<Vec<_>>>()?
            .join(","));
    }
    Ok(value.to_string())
}

impl<'py> Options<'py> {
    fn remove(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.get_item(name)?;
        value.iter().try_for_each(|_| self.0.del_item(name))?;
        Ok(value.filter(|value| !value.is_none()))
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let convert = |value: Bound<'py, PyAny>| {
            value.extract::<T>().map_err(|error| match error.into() {
                error if error.is_instance_of::<PyOverflowError>(value.py()) => {
                    PyValueError::new_err(format!("{name}={value} is out of range"))
                }
                error => PyTypeError::new_err(format!("{name}: {}", error.value(value.py()))),
            })
        };
        self.remove(name)?.map(convert).transpose()
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    pub fn parse<T: FromStr<Err = Error>>(&self, name: &str) -> PyResult<Option<T>> {
        self.remove(name)?
            .map(|value| written(&value)?.parse().map_err(exception))
            .transpose()
    }

    /// Fails if any argument is left.
    pub fn finish(&self) -> PyResult<()> {
        let unknown = self.0.keys().iter().next();
        unknown.map_or(Ok(()), |name| {
            Err(PyTypeError::new_err(format!(
                "unexpected keyword argument '{name}'"
            )))
        })
    }

    pub fn threads(&self) -> PyResult<usize> {
        match self.take("threads")? {
            Some(0) => Err(PyValueError::new_err("threads must be 1 or more")),
            threads => Ok(threads.unwrap_or(0)),
        }
    }

    pub fn reader(&self) -> PyResult<Reader> {
        let header = match self
            .remove("header")?
            .map(|header| header.to_string())
            .as_deref()
        {
            None => None,
            Some("yes" | "True") => Some(true),
            Some("no" | "False") => Some(false),
            Some(other) => {
                return Err(PyValueError::new_err(format!(
                    "header must be True or False, not {other}"
                )));
            }
        };
        Ok(Reader::new().format(self.parse("format")?).header(header))
    }

    /// The legend, and whether it takes any number as a cell.
    pub fn legend(&self) -> PyResult<(Legend, bool)> {
        let symbols = |name| self.take::<String>(name).map(Option::unwrap_or_default);
        let (weighted, classes) = (self.flag("weighted")?, self.parse("class_costs")?);
        let legend = Legend::new()
            .wall(&symbols("wall")?)
            .open(&symbols("open")?)
            .straight(&symbols("straight")?);
        let numbers = weighted || classes.is_some();
        Ok((
            classes
                .into_iter()
                .fold(legend.weighted(weighted), Legend::class_costs),
            numbers,
        ))
    }

    pub fn rules(&self) -> PyResult<Rules> {
        let mut rules = Rules::new()
            .free_ends(self.flag("free_ends")?)
            .cut_corners(self.flag("cut_corners")?);
        rules = rules
            .one_way(self.flag("one_way")?)
            .metric(self.flag("metric")?);
        rules = self.parse("moves")?.into_iter().fold(rules, Rules::moves);
        rules = self.take("step")?.into_iter().fold(rules, Rules::step);
        rules = self
            .parse::<gridway::TurnCosts>("turn")?
            .into_iter()
            .fold(rules, Rules::turn);
        rules = self
            .take("max_angle")?
            .into_iter()
            .fold(rules, Rules::max_angle);
        rules = self
            .take("min_run")?
            .into_iter()
            .fold(rules, Rules::min_run);
        rules = self
            .take("max_run")?
            .into_iter()
            .fold(rules, Rules::max_run);
        rules = self
            .take("max_turns")?
            .into_iter()
            .fold(rules, Rules::max_turns);
        rules = self.parse("charge")?.into_iter().fold(rules, Rules::charge);
        rules = self
            .take("diagonal")?
            .into_iter()
            .fold(rules, Rules::diagonal);
        Ok(self
            .parse("clearance")?
            .into_iter()
            .fold(rules, Rules::clearance))
    }

    pub fn positions(&self, name: &str, frame: &Frame) -> PyResult<Vec<Pos>> {
        self.take::<Vec<[f64; 2]>>(name)?
            .into_iter()
            .flatten()
            .map(|pair| frame.pos(pair))
            .collect()
    }

    /// A query with its headings, stops and cost limit, but no ends.
    pub fn open_query(&self, frame: &Frame) -> PyResult<Query> {
        let query = Query::new()
            .facing(self.parse("facing")?)
            .end_facing(self.parse("end_facing")?);
        let query = self
            .take("max_cost")?
            .into_iter()
            .fold(query, Query::max_cost);
        Ok(self
            .positions("via", frame)?
            .into_iter()
            .fold(query, Query::via))
    }

    pub fn query(&self, frame: &Frame) -> PyResult<Query> {
        let query = self
            .positions("start", frame)?
            .into_iter()
            .fold(self.open_query(frame)?, Query::start);
        Ok(self
            .positions("goal", frame)?
            .into_iter()
            .fold(query, Query::goal))
    }

    /// Many queries with their weights, from the lists `starts` and `goals` or from the file `queries`.
    pub fn batch(&self, frame: &Frame) -> PyResult<Vec<(Query, f64)>> {
        let (open, path) = (
            self.open_query(frame)?,
            self.take::<std::path::PathBuf>("queries")?,
        );
        let read = |path| {
            crate::call::call(self.0.py(), 1, || {
                gridway::formats::read_pairs(path, frame.shape, frame.georef.as_ref())
            })
        };
        let from_file = path
            .map(read)
            .transpose()?
            .into_iter()
            .flatten()
            .map(|pair| {
                let query = pair.facing.into_iter().fold(open.clone(), Query::facing);
                (
                    pair.end_facing
                        .into_iter()
                        .fold(query, Query::end_facing)
                        .start(pair.start)
                        .goal(pair.goal),
                    pair.weight,
                )
            });
        let weights = self
            .take::<Vec<f64>>("weights")?
            .into_iter()
            .flatten()
            .chain(std::iter::repeat(1.0));
        let ends = self
            .positions("starts", frame)?
            .into_iter()
            .zip(self.positions("goals", frame)?);
        Ok(ends
            .map(|(start, goal)| open.clone().start(start).goal(goal))
            .zip(weights)
            .chain(from_file)
            .collect())
    }
}

/// How a grid's positions are given.
#[derive(Clone)]
pub struct Frame {
    pub shape: Shape,
    pub georef: Option<Georef>,
    pub xy: bool,
}

impl Frame {
    pub fn pos(&self, [first, second]: [f64; 2]) -> PyResult<Pos> {
        let given = Coordinates(first, second);
        if self.xy {
            given.as_xy(self.shape, self.georef.as_ref())
        } else {
            given.as_row_col()
        }
        .map_err(exception)
    }
}

pub fn tuples(cells: &[Pos]) -> Vec<(usize, usize)> {
    cells.iter().map(|pos| (pos.row, pos.col)).collect()
}
