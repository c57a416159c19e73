//! Lists of places: pairs of start and goal, and gauges.

use super::table::{Column, Row, Table};
use super::{decode, moving_ai};
use crate::error::{Result, bail, invalid};
use crate::geo::{Coordinates, Georef, Unit};
use crate::space::{Heading, Pos, Shape};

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

/// The sets of columns that can give a start and a goal.
const PAIR_LAYOUTS: [&[&str]; 3] = [
    &["from_row", "from_col", "to_row", "to_col"],
    &["from_x", "from_y", "to_x", "to_y"],
    &["from_lon", "from_lat", "to_lon", "to_lat"],
];

/// The sets of columns that can give a gauge's place.
const GAUGE_LAYOUTS: [&[&str]; 7] = [
    &["row", "col"],
    &["x", "y"],
    &["easting", "northing"],
    &["lon", "lat"],
    &["long", "lat"],
    &["lng", "lat"],
    &["longitude", "latitude"],
];

impl Pair {
    fn between(start: Pos, goal: Pos) -> Self {
        Self {
            start,
            goal,
            id: None,
            facing: None,
            end_facing: None,
            weight: 1.0,
        }
    }
}

/// The content of a file for [`read_pairs`](super::read_pairs).
pub(crate) fn parse_pairs(
    bytes: &[u8],
    shape: Shape,
    georef: Option<&Georef>,
) -> Result<Vec<Pair>> {
    let text = decode::text(bytes)?;
    if moving_ai::is_scenario(&text) {
        let ends = moving_ai::read_scenario(&text, shape)?.into_iter();
        return Ok(ends
            .map(|(start, goal)| Pair::between(start, goal))
            .collect());
    }
    let wanted = "from_row,from_col,to_row,to_col or from_x,from_y,to_x,to_y";
    let mut table = Table::parse(&text, &PAIR_LAYOUTS, wanted)?;
    let places = Places::take(&mut table, &PAIR_LAYOUTS, shape, georef)?;
    let id = table.take("id")?;
    let weight = table.take("weight")?;
    let facing = table.take("facing")?;
    let end_facing = table.take("end_facing")?;
    table.note_unused();

    let mut pairs = Vec::with_capacity(table.rows.len());
    for row in &table.rows {
        let mut pair = Pair::between(places.pos(row, 0, "start")?, places.pos(row, 1, "goal")?);
        pair.id = id.map(|column| row.text(column).to_owned());
        pair.facing = heading(row, facing)?;
        pair.end_facing = heading(row, end_facing)?;
        if let Some(column) = weight {
            pair.weight = not_negative(row.required_number(column)?, row, column)?;
        }
        pairs.push(pair);
    }
    Ok(pairs)
}

/// The content of a file for [`read_gauges`](super::read_gauges).
pub(crate) fn parse_gauges(
    bytes: &[u8],
    shape: Shape,
    georef: Option<&Georef>,
) -> Result<Vec<Gauge>> {
    let text = decode::text(bytes)?;
    let mut table = Table::parse(&text, &GAUGE_LAYOUTS, "id and row,col or x,y or lon,lat")?;
    let places = Places::take(&mut table, &GAUGE_LAYOUTS, shape, georef)?;
    let id = table.take("id")?;
    let area = table.take("area_km2")?;
    table.note_unused();

    let mut gauges = Vec::with_capacity(table.rows.len());
    for (index, row) in table.rows.iter().enumerate() {
        let id = match id {
            Some(column) => row.text(column).to_owned(),
            None => (index + 1).to_string(),
        };
        let pos = places.pos(row, 0, "gauge")?;
        let mut area_km2 = None;
        if let Some(column) = area
            && let Some(number) = row.number(column)?
        {
            area_km2 = Some(not_negative(number, row, column)?);
        }
        gauges.push(Gauge { id, pos, area_km2 });
    }
    Ok(gauges)
}

fn heading(row: &Row, column: Option<Column>) -> Result<Option<Heading>> {
    let Some(column) = column else {
        return Ok(None);
    };
    match row.text(column) {
        "" => Ok(None),
        text => text
            .parse()
            .map(Some)
            .map_err(|error| row.fault(column, error)),
    }
}

fn not_negative(number: f64, row: &Row, column: Column) -> Result<f64> {
    if number < 0.0 {
        return Err(row.fault(column, invalid!("{number} is negative")));
    }
    Ok(number)
}

/// The columns that give a table's positions, two to each, and the grid that they lie on.
struct Places<'a> {
    columns: Vec<Column>,
    are_rows_and_columns: bool,
    shape: Shape,
    georef: Option<&'a Georef>,
}

impl<'a> Places<'a> {
    /// Takes the columns of the first layout that the table has.
    fn take(
        table: &mut Table,
        layouts: &[&[&'static str]],
        shape: Shape,
        georef: Option<&'a Georef>,
    ) -> Result<Self> {
        for layout in layouts {
            let Some(columns) = table.take_all(layout)? else {
                continue;
            };
            let gives_latitude = layout[1].contains("lat");
            let unit = georef.map(|georef| georef.likely_unit(shape));
            if gives_latitude && unit != Some(Unit::Degrees) {
                bail!(
                    "the file gives longitude and latitude, and the raster is not in degrees; \
                     give its own x and y"
                );
            }
            return Ok(Self {
                columns,
                are_rows_and_columns: layout[0].ends_with("row"),
                shape,
                georef,
            });
        }
        bail!("the header has no columns for a position")
    }

    /// A row's first or second position, by `index`. Messages call it `role`.
    fn pos(&self, row: &Row, index: usize, role: &str) -> Result<Pos> {
        let first = row.required_number(self.columns[2 * index])?;
        let second = row.required_number(self.columns[2 * index + 1])?;
        let pos = self.locate(Coordinates(first, second), role);
        pos.map_err(|error| error.at(format!("line {}", row.line)))
    }

    fn locate(&self, given: Coordinates, role: &str) -> Result<Pos> {
        let pos = if self.are_rows_and_columns {
            // The usual message advises an option that does not apply to a file.
            let not_whole = |_| invalid!("{given} is not a row and column, whole and from 0");
            given.as_row_col().map_err(not_whole)?
        } else {
            given.as_xy(self.shape, self.georef)?
        };
        self.shape.require(role, pos)?;
        Ok(pos)
    }
}
