//! Lists of places: pairs of start and goal, and gauges.

use super::reader::{bytes_of, name_of};
use super::table::{Column, Row, Table};
use super::{decode, moving_ai};
use crate::error::{Result, bail, invalid};
use crate::geo::{Coordinates, Georef, Unit};
use crate::space::{Heading, Pos, Shape};
use std::path::Path;

/// One line of a file of queries.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// Where it starts.
    pub start: Pos,
    /// Where it ends.
    pub goal: Pos,
    /// Its name.
    pub id: Option<String>,
    /// Its first heading.
    pub facing: Option<Heading>,
    /// Its last heading.
    pub end_facing: Option<Heading>,
    /// Its weight in a footfall map; 1 if the file has no such column.
    pub weight: f64,
}

/// One line of a file of gauges.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gauge {
    /// Its name, or its number from 1 if the file has no `id` column.
    pub id: String,
    /// Its cell.
    pub pos: Pos,
    /// The stated area of its catchment.
    pub area_km2: Option<f64>,
}

fn from_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    bytes_of(path)
        .and_then(|bytes| parse(&decode::text(&bytes)?))
        .map_err(|error| error.in_file(name_of(path)))
}

/// Reads a Moving AI `.scen`, or a CSV with the columns `from_row,from_col,to_row,to_col` (or `from_x`, …) and
/// optionally `id`, `facing`, `end_facing` and `weight`, for a grid of this size and place.
pub fn read_pairs(
    path: impl AsRef<Path>,
    shape: Shape,
    georef: Option<&Georef>,
) -> Result<Vec<Pair>> {
    from_file(path.as_ref(), |text| pairs(text, shape, georef))
}

/// Reads a CSV with the columns `id`, then `row,col`, `x,y` or `lon,lat`, and optionally `area_km2`, for a raster of
/// this size and place.
pub fn read_gauges(
    path: impl AsRef<Path>,
    shape: Shape,
    georef: Option<&Georef>,
) -> Result<Vec<Gauge>> {
    from_file(path.as_ref(), |text| gauges(text, shape, georef))
}

/// Finds a row's cells by the first layout of columns that the table has. The first layout is rows and columns.
struct Places<'a> {
    columns: Vec<Column>,
    is_xy: bool,
    shape: Shape,
    georef: Option<&'a Georef>,
}

impl<'a> Places<'a> {
    fn new(
        table: &mut Table,
        layouts: &[&[&'static str]],
        shape: Shape,
        georef: Option<&'a Georef>,
    ) -> Result<Self> {
        for (place, layout) in layouts.iter().enumerate() {
            let Some(columns) = table.take_all(layout)? else {
                continue;
            };
            if layout[1].contains("lat")
                && georef.is_none_or(|georef| georef.likely_unit(shape) != Unit::Degrees)
            {
                bail!(
                    "the file gives longitude and latitude, and the raster is not in degrees; give its own x and y"
                );
            }
            return Ok(Self {
                columns,
                is_xy: place > 0,
                shape,
                georef,
            });
        }
        bail!("the header has no columns for a position")
    }

    fn pos(&self, row: &Row, first: usize, role: &str) -> Result<Pos> {
        let given = Coordinates(
            row.required(self.columns[first])?,
            row.required(self.columns[first + 1])?,
        );
        let by_row = || {
            given
                .as_row_col()
                .map_err(|_| invalid!("{given} is not a row and column, whole and from 0"))
        };
        let pos = if self.is_xy {
            given.as_xy(self.shape, self.georef)
        } else {
            by_row()
        };
        pos.and_then(|pos| self.shape.require(role, pos).map(|()| pos))
            .map_err(|error| error.at(format!("line {}", row.line)))
    }
}

fn not_negative(row: &Row, column: Option<Column>) -> Result<Option<f64>> {
    match column.zip(row.number(column)?) {
        Some((column, number)) if number < 0.0 => {
            Err(row.fault(column, invalid!("{number} is negative")))
        }
        found => Ok(found.map(|(_, number)| number)),
    }
}

fn pairs(text: &str, shape: Shape, georef: Option<&Georef>) -> Result<Vec<Pair>> {
    const LAYOUTS: [&[&str]; 3] = [
        &["from_row", "from_col", "to_row", "to_col"],
        &["from_x", "from_y", "to_x", "to_y"],
        &["from_lon", "from_lat", "to_lon", "to_lat"],
    ];
    if moving_ai::is_scenario(text) {
        return moving_ai::read_scenario(text, shape);
    }
    let mut table = Table::parse(
        text,
        &LAYOUTS,
        "from_row,from_col,to_row,to_col or from_x,from_y,to_x,to_y",
    )?;
    let places = Places::new(&mut table, &LAYOUTS, shape, georef)?;
    let (id, weight) = (table.take("id")?, table.take("weight")?);
    let (facing, end_facing) = (table.take("facing")?, table.take("end_facing")?);
    table.note_unused();
    let pair = |row: &Row| {
        let heading = |column: Option<Column>| {
            let parse = |(column, text): (Column, &str)| {
                text.parse().map_err(|error| row.fault(column, error))
            };
            column.zip(row.text(column)).map(parse).transpose()
        };
        Ok(Pair {
            start: places.pos(row, 0, "start")?,
            goal: places.pos(row, 2, "goal")?,
            id: id.map(|_| row.text(id).unwrap_or_default().to_owned()),
            facing: heading(facing)?,
            end_facing: heading(end_facing)?,
            weight: not_negative(row, weight)?
                .map_or_else(|| weight.map_or(Ok(1.0), |column| row.required(column)), Ok)?,
        })
    };
    table.rows.iter().map(pair).collect()
}

fn gauges(text: &str, shape: Shape, georef: Option<&Georef>) -> Result<Vec<Gauge>> {
    const LAYOUTS: [&[&str]; 7] = [
        &["row", "col"],
        &["x", "y"],
        &["easting", "northing"],
        &["lon", "lat"],
        &["long", "lat"],
        &["lng", "lat"],
        &["longitude", "latitude"],
    ];
    let mut table = Table::parse(text, &LAYOUTS, "id and row,col or x,y or lon,lat")?;
    let places = Places::new(&mut table, &LAYOUTS, shape, georef)?;
    let (id, area) = (table.take("id")?, table.take("area_km2")?);
    table.note_unused();
    let gauge = |(row, number): (&Row, usize)| {
        let id = id.map_or(number.to_string(), |_| {
            row.text(id).unwrap_or_default().to_owned()
        });
        Ok(Gauge {
            id,
            pos: places.pos(row, 0, "gauge")?,
            area_km2: not_negative(row, area)?,
        })
    };
    table.rows.iter().zip(1..).map(gauge).collect()
}
