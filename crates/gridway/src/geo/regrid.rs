//! Which cell of one raster lies under the centre of each cell of another.
//!
//! Projecting every centre would be slow. Along a short run of a row, only the ends and the middle
//! are projected, and the middle shows how far a straight line is out. A centre is projected by
//! itself only where that error could put it in another cell.

use super::crs::{Crs, Projector, Unit};
use super::georef::Georef;
use crate::control::note;
use crate::error::Result;
use crate::space::{Pos, Shape};
use std::ops::Range;

/// The cells in a run.
const RUN: usize = 32;
/// A smooth curve is farthest from its chord near the middle. This is the margin on that.
const SAFETY: f64 = 4.0;
/// In cells, for rounding, and for a curve that crosses its chord in the middle.
const LEAST_DOUBT: f64 = 1e-3;

/// A place on the second raster, in rows and columns with their fractions.
#[derive(Clone, Copy)]
struct Place {
    row: f64,
    col: f64,
}

impl Place {
    fn toward(self, other: Self, share: f64) -> Self {
        Self {
            row: self.row + share * (other.row - self.row),
            col: self.col + share * (other.col - self.col),
        }
    }

    /// How far it is from the nearest line between cells.
    fn clearance(self) -> f64 {
        let from_line = |place: f64| (place - place.round()).abs();
        from_line(self.row).min(from_line(self.col))
    }
}

pub(crate) struct Regrid<'a> {
    from: &'a Georef,
    to: &'a Georef,
    /// That of `to`.
    shape: Shape,
    projector: Projector,
    /// If `to` is in longitude and latitude, its western edge and the x of a whole turn.
    turn: Option<(f64, f64)>,
}

impl<'a> Regrid<'a> {
    /// A raster that names no system is taken to be in the other's, or on WGS 84 if it alone seems
    /// to be in degrees.
    pub fn new(from: &'a Georef, from_shape: Shape, to: &'a Georef, shape: Shape) -> Result<Self> {
        let is_in_degrees = to.likely_unit(shape) == Unit::Degrees;
        let units_differ = is_in_degrees != (from.likely_unit(from_shape) == Unit::Degrees);
        let is_named = |georef: &Georef| georef.crs().is_on_globe() || georef.epsg().is_some();
        let projector = if from.crs() == to.crs() && !units_differ {
            Projector::IDENTITY
        } else if units_differ || (is_named(from) && is_named(to)) {
            Projector::new(&likely_crs(from, from_shape), &likely_crs(to, shape))?
        } else {
            note("one of two rasters names no coordinate system, so it is taken to be the other's");
            Projector::IDENTITY
        };
        let [west, ..] = to.bounds(shape);
        Ok(Self {
            from,
            to,
            shape,
            projector,
            turn: is_in_degrees.then(|| (west, 360.0 / to.crs().degrees_per_unit())),
        })
    }

    /// The cell under each of these columns of a row, if there is one.
    pub fn along(&self, row: usize, cols: Range<usize>) -> Vec<Option<Pos>> {
        let mut cells = Vec::with_capacity(cols.len());
        for first in cols.clone().step_by(RUN) {
            let chord = self.chord(row, first);
            for col in first..cols.end.min(first + RUN) {
                let share = (col - first) as f64 / RUN as f64;
                let guess = chord.as_ref().and_then(|chord| chord.sure_place(share));
                let place = guess.or_else(|| self.place(row, col));
                cells.push(place.and_then(|place| self.cell(place)));
            }
        }
        cells
    }

    fn chord(&self, row: usize, first: usize) -> Option<Chord> {
        let start = self.place(row, first)?;
        let middle = self.place(row, first + RUN / 2)?;
        let end = self.place(row, first + RUN)?;
        let guess = start.toward(end, 0.5);
        let error = (guess.row - middle.row).hypot(guess.col - middle.col);
        let doubt = SAFETY * error + LEAST_DOUBT;
        Some(Chord { start, end, doubt })
    }

    fn place(&self, row: usize, col: usize) -> Option<Place> {
        let centre = self
            .from
            .transform
            .point(row as f64 + 0.5, col as f64 + 0.5);
        let (mut x, y) = self.projector.forward(centre)?;
        if let Some((west, turn)) = self.turn {
            x -= ((x - west) / turn + 1e-14).floor() * turn;
        }
        let (row, col) = self.to.transform.invert(x, y);
        Some(Place { row, col })
    }

    fn cell(&self, place: Place) -> Option<Pos> {
        // A centre on the line between two cells goes to the same side whatever the rounding.
        let row = place.row + 1e-7;
        let col = place.col + 1e-7;
        let pos = Pos::new(row as usize, col as usize);
        (row >= 0.0 && col >= 0.0 && self.shape.contains(pos)).then_some(pos)
    }
}

/// The straight line that stands in for a run.
struct Chord {
    start: Place,
    end: Place,
    /// How far it may be out, in cells.
    doubt: f64,
}

impl Chord {
    /// The place at a share of its length, if that is surely in the right cell.
    fn sure_place(&self, share: f64) -> Option<Place> {
        let place = self.start.toward(self.end, share);
        (place.clearance() > self.doubt).then_some(place)
    }
}

fn likely_crs(georef: &Georef, shape: Shape) -> Crs {
    if !georef.crs().is_on_globe() && georef.likely_unit(shape) == Unit::Degrees {
        note("a raster in degrees names no coordinate system, so it is taken to be on WGS 84");
        return Crs::wgs_84();
    }
    georef.crs().clone()
}
