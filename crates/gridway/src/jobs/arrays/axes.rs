//! A transform from the coordinates of an array's cells.
//!
//! The coordinates decide, because a stated transform goes stale when an array is sliced or
//! flipped. They are rounded, though. So where they lie on the stated transform's lattice, the
//! result is made from its terms, and an array that was not sliced gets its file's very numbers.

use crate::control::note;
use crate::error::{Result, bail};

/// How far from an even spacing a centre may lie, in cells. Files often round to a few decimals.
const UNEVENNESS: f64 = 0.05;
/// How far from the stated lattice a centre may lie, in cells.
const OFF_LATTICE: f64 = 1e-6;

/// Map x and y, or a change in them.
type Point = [f64; 2];

/// The centres of the cells along two edges of an array. Neither list is empty.
#[derive(Debug)]
pub struct Centres {
    pub first_row: Vec<Point>,
    pub first_col: Vec<Point>,
    /// The relative error of the type that held them.
    pub precision: f64,
}

/// Evenly spaced centres.
#[derive(Clone, Copy)]
struct Lattice {
    /// The outer corner of the first cell.
    corner: Point,
    across: Point,
    down: Point,
}

impl Lattice {
    fn of(terms: [f64; 6]) -> Self {
        Self {
            corner: [terms[0], terms[3]],
            across: [terms[1], terms[4]],
            down: [terms[2], terms[5]],
        }
    }

    fn terms(self) -> [f64; 6] {
        let [x, y] = [0, 1].map(|axis| [self.corner[axis], self.across[axis], self.down[axis]]);
        // Adding 0 turns −0 into 0.
        [x[0], x[1], x[2], y[0], y[1], y[2]].map(|term| term + 0.0)
    }

    /// The change over so many columns and rows.
    fn offset(self, [cols, rows]: [f64; 2]) -> Point {
        [0, 1].map(|axis| cols * self.across[axis] + rows * self.down[axis])
    }

    /// The point so many columns and rows from the corner.
    fn point(self, cells: [f64; 2]) -> Point {
        let offset = self.offset(cells);
        [0, 1].map(|axis| self.corner[axis] + offset[axis])
    }

    /// The columns and rows that make up a change.
    fn cells(self, [x, y]: Point) -> [f64; 2] {
        let determinant = self.across[0] * self.down[1] - self.down[0] * self.across[1];
        [
            (x * self.down[1] - y * self.down[0]) / determinant,
            (y * self.across[0] - x * self.across[1]) / determinant,
        ]
    }

    /// The lattice nearest to `rough` whose centres are among this one's.
    fn nearest_to(self, rough: Self) -> Self {
        let across = self.cells(rough.across).map(f64::round);
        let down = self.cells(rough.down).map(f64::round);
        let first = self.cells(difference(rough.point([0.5, 0.5]), self.corner));
        let corner = [0, 1].map(|i| first[i].floor() + 0.5 - (across[i] + down[i]) / 2.0);
        Self {
            corner: self.point(corner),
            across: self.offset(across),
            down: self.offset(down),
        }
    }
}

fn difference(to: Point, from: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

/// The mean change from each centre to the next, if there are two.
fn spacing(centres: &[Point]) -> Option<Point> {
    let [first, .., last] = centres else {
        return None;
    };
    let steps = (centres.len() - 1) as f64;
    Some(difference(*last, *first).map(|change| change / steps))
}

impl Centres {
    /// The transform in GDAL's order. A single cell has none, unless one is stated.
    pub(super) fn transform(&self, stated: Option<[f64; 6]>) -> Result<Option<[f64; 6]>> {
        let stated = stated.map(Lattice::of);
        let Some(rough) = self.through_ends(stated) else {
            return Ok(None);
        };
        if let Some(stated) = stated {
            let exact = stated.nearest_to(rough);
            if self.lie_on(exact, OFF_LATTICE) {
                return Ok(Some(exact.terms()));
            }
        }
        if !self.lie_on(rough, UNEVENNESS) {
            bail!(
                "the array's coordinates are not evenly spaced, as a raster's are; \
                 resample it, or pass its bare values"
            );
        }
        Ok(Some(rough.terms()))
    }

    /// The lattice through the first and last centres.
    fn through_ends(&self, stated: Option<Lattice>) -> Option<Lattice> {
        let first = *self.first_row.first()?;
        let across = spacing(&self.first_row).or(stated.map(|stated| stated.across));
        let down = spacing(&self.first_col).or(stated.map(|stated| stated.down));
        if across.is_some() != down.is_some() {
            note("the array is one cell thick, so its cells are taken to be square");
        }
        let across = across.or(down.map(|[x, y]| [x.hypot(y), 0.0]))?;
        let down = down.unwrap_or([0.0, -across[0].hypot(across[1])]);
        Some(Lattice {
            corner: [0, 1].map(|axis| first[axis] - (across[axis] + down[axis]) / 2.0),
            across,
            down,
        })
    }

    /// Whether each centre is within `tolerance` cells of its place, beyond its own rounding.
    fn lie_on(&self, lattice: Lattice, tolerance: f64) -> bool {
        let is_in_place = |centre: Point, col: usize, row: usize| {
            let expected = lattice.point([col as f64 + 0.5, row as f64 + 0.5]);
            let beyond_rounding = [0, 1].map(|axis| {
                let size = centre[axis].abs().max(lattice.corner[axis].abs());
                let error = (centre[axis] - expected[axis]).abs();
                error - error.min(size * self.precision)
            });
            let [cols, rows] = lattice.cells(beyond_rounding);
            cols.abs() <= tolerance && rows.abs() <= tolerance
        };
        let mut row = self.first_row.iter().enumerate();
        let mut col = self.first_col.iter().enumerate();
        row.all(|(index, &centre)| is_in_place(centre, index, 0))
            && col.all(|(index, &centre)| is_in_place(centre, 0, index))
    }
}
