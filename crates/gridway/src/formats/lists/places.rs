//! The columns of a list that give positions, and the cells that they lead to.

use crate::error::{Error, Result, bail};
use crate::formats::table::{Column, Row, Table};
use crate::geo::{Coordinates, Georef, Locator};
use crate::space::{Pos, Shape};

/// What a position's two numbers are.
pub(super) enum Axes<'a> {
    RowCol,
    /// The raster's own coordinates.
    Map,
    /// Coordinates in another system.
    Other(Box<Locator<'a>>),
}

/// Why a point has no cell.
pub(crate) struct Misplaced {
    /// It has one, off the grid.
    pub has_position: bool,
    pub error: Error,
}

/// The columns that give a table's positions, two to each, and the grid that they lie on.
pub(super) struct Places<'a> {
    pub columns: Vec<Column>,
    pub axes: Axes<'a>,
    pub shape: Shape,
    pub georef: Option<&'a Georef>,
}

impl<'a> Places<'a> {
    /// Takes the columns of the first layout that the table has.
    pub fn take(
        table: &mut Table,
        layouts: &[&[&str]],
        shape: Shape,
        georef: Option<&'a Georef>,
    ) -> Result<Self> {
        for layout in layouts {
            let Some(columns) = table.take_all(layout)? else {
                continue;
            };
            let axes = if layout[0].ends_with("row") {
                Axes::RowCol
            } else if layout[1].contains("lat") {
                Axes::Other(Box::new(Locator::lon_lat(georef, shape)?))
            } else {
                Axes::Map
            };
            return Ok(Self {
                columns,
                axes,
                shape,
                georef,
            });
        }
        bail!("the header has no columns for a position")
    }

    /// A row's first or second position, by `index`. Messages call it `role`.
    pub fn pos(&self, row: &Row, index: usize, role: &str) -> Result<Pos> {
        let first = row.required_number(self.columns[2 * index])?;
        let second = row.required_number(self.columns[2 * index + 1])?;
        let pos = self.locate(Coordinates(first, second), role);
        pos.map_err(|error| error.at(row.place))
    }

    /// A row's only position. One that is missing or off the grid is the inner error.
    pub fn try_pos(&self, row: &Row) -> Result<Result<Pos, Misplaced>> {
        let first = row.number(self.columns[0])?;
        let second = row.number(self.columns[1])?;
        Ok(self.pos(row, 0, "gauge").map_err(|error| Misplaced {
            has_position: first.is_some() && second.is_some(),
            error,
        }))
    }

    fn locate(&self, given: Coordinates, role: &str) -> Result<Pos> {
        let pos = match &self.axes {
            // The usual message advises an option that does not apply to a file.
            Axes::RowCol if !given.is_whole() => {
                bail!("{given} is not a row and column, whole and from 0")
            }
            Axes::RowCol => given.as_row_col()?,
            Axes::Map => given.as_xy(self.shape, self.georef)?,
            Axes::Other(locator) => locator.cell(given, self.shape)?,
        };
        self.shape.require(role, pos)?;
        Ok(pos)
    }
}
