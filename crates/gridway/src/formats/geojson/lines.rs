//! Lines through the centres of cells.

use super::feature::{Plane, Properties, json_number, rounded_degrees};
use crate::error::Result;
use crate::geo::{Locator, wrapped};
use crate::space::{Pos, Shape};

/// A line through the centres of cells, with properties.
#[derive(Clone, Debug)]
pub struct Line {
    cells: Vec<Pos>,
    properties: Properties,
    /// Each cell is a neighbour of the last, so a leap is a move across the seam of a globe.
    is_stepwise: bool,
}

impl Line {
    /// A line through these cells.
    pub fn new(cells: impl Into<Vec<Pos>>) -> Self {
        Self {
            cells: cells.into(),
            properties: Properties::default(),
            is_stepwise: false,
        }
    }

    /// A line that lists every cell on its way.
    #[cfg(feature = "jobs")]
    pub(crate) fn stepwise(cells: Vec<Pos>, properties: Properties) -> Self {
        Self {
            cells,
            properties,
            is_stepwise: true,
        }
    }

    /// Adds a number, if there is one.
    pub fn number(mut self, name: &str, value: impl Into<Option<f64>>) -> Self {
        if let Some(value) = value.into() {
            self.properties.set(name.to_owned(), json_number(value));
        }
        self
    }

    /// Adds text, if there is any.
    pub fn text(mut self, name: &str, value: Option<&str>) -> Self {
        if let Some(value) = value {
            self.properties.set(name.to_owned(), value);
        }
        self
    }

    /// A line needs two points, even for a route of no moves.
    fn vertices(&self) -> Vec<Pos> {
        match self.cells[..] {
            [only] => vec![only, only],
            _ => self.cells.clone(),
        }
    }

    /// The line is cut at the seam of a globe, so that it never runs across the map.
    fn parts_on_map<P>(&self, point: impl Fn(Pos) -> P) -> Vec<Vec<P>> {
        let is_joined = |from: &Pos, to: &Pos| !self.is_stepwise || from.col.abs_diff(to.col) <= 1;
        let mut parts = Vec::new();
        for cells in self
            .cells
            .chunk_by(is_joined)
            .filter(|cells| cells.len() > 1)
        {
            parts.push(cells.iter().map(|&pos| point(pos)).collect());
        }
        if parts.is_empty() {
            let first = self.cells.first().into_iter();
            parts.push(first.flat_map(|&pos| [point(pos), point(pos)]).collect());
        }
        parts
    }

    /// The line is cut wherever it crosses the 180th meridian.
    fn parts_on_globe(&self, locator: &Locator, shape: Shape) -> Result<Vec<Vec<(f64, f64)>>> {
        let mut parts = Vec::new();
        let mut part: Vec<(f64, f64)> = Vec::new();
        let vertices = self.vertices();
        for (index, &pos) in vertices.iter().enumerate() {
            let (lon, lat) = lon_lat(locator, pos)?;
            if let Some(&(last_lon, last_lat)) = part.last() {
                let eastward = degrees_east(locator, vertices[index - 1], pos, shape)?;
                let is_crossing = (last_lon + eastward - lon).abs() > 180.0;
                if is_crossing {
                    let edge = 180f64.copysign(last_lon + eastward);
                    let span = lon + 2.0 * edge - last_lon;
                    let share = if span == 0.0 {
                        0.0
                    } else {
                        (edge - last_lon) / span
                    };
                    let crossing = last_lat + share * (lat - last_lat);
                    part.push((edge, crossing));
                    parts.push(part);
                    part = vec![(-edge, crossing)];
                }
            }
            part.push((lon, lat));
        }
        parts.push(part);
        Ok(parts)
    }
}

impl Plane<'_> {
    /// Appends a line's feature to `text`.
    pub fn write_line(&self, line: &Line, text: &mut Vec<u8>) -> Result<()> {
        let parts = match self {
            Self::Cells => {
                let parts = line.parts_on_map(|pos| (pos.col, pos.row));
                return line.properties.write_feature("LineString", &parts, text);
            }
            Self::Map(georef) => line.parts_on_map(|pos| georef.centre(pos)),
            Self::Globe(locator, shape) => line.parts_on_globe(locator, *shape)?,
        };
        line.properties.write_feature("LineString", &parts, text)
    }
}

fn lon_lat(locator: &Locator, pos: Pos) -> Result<(f64, f64)> {
    let (lon, lat) = locator.position(pos)?;
    Ok((rounded_degrees(wrapped(lon)), rounded_degrees(lat)))
}

/// How far east a leg leads. On a map of the world that may be the long way round, which the leg's
/// middle shows. A stream's step from one edge of the map to the other is the short way.
fn degrees_east(locator: &Locator, from: Pos, to: Pos, shape: Shape) -> Result<f64> {
    let (start, _) = locator.position(from)?;
    let (end, _) = locator.position(to)?;
    let is_edge_to_edge = from.col.abs_diff(to.col) + 1 == shape.cols;
    if is_edge_to_edge && from.row.abs_diff(to.row) <= 1 && locator.wraps_round_the_globe(shape) {
        return Ok(wrapped(end - start));
    }
    let halfway = Pos::new(from.row.midpoint(to.row), from.col.midpoint(to.col));
    let (middle, _) = locator.position(halfway)?;
    Ok(wrapped(middle - start) + wrapped(end - middle))
}
