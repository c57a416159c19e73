//! The affine map from rows and columns to map coordinates.

use crate::error::{Result, bail};
use crate::space::Shape;

/// Six terms in GDAL's order. It can always be inverted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Transform([f64; 6]);

/// A box in map coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub west: f64,
    pub east: f64,
    pub south: f64,
    pub north: f64,
}

impl Transform {
    pub fn new(terms: [f64; 6]) -> Result<Self> {
        let transform = Self(terms);
        let is_finite = terms.iter().all(|term| term.is_finite());
        if !is_finite || !transform.determinant().is_normal() {
            bail!("the transform {terms:?} gives the cells no size");
        }
        Ok(transform)
    }

    pub fn terms(self) -> [f64; 6] {
        self.0
    }

    /// The map x and y of a point that lies so many rows and columns from the first corner.
    pub fn point(self, row: f64, col: f64) -> (f64, f64) {
        let t = self.0;
        let x = t[0] + col * t[1] + row * t[2];
        let y = t[3] + col * t[4] + row * t[5];
        (x, y)
    }

    /// The change in x and y over so many rows down and columns right.
    pub fn offset(self, down: f64, right: f64) -> (f64, f64) {
        let t = self.0;
        (right * t[1] + down * t[2], right * t[4] + down * t[5])
    }

    /// The row and column, with their fractions, of a map point.
    pub fn invert(self, x: f64, y: f64) -> (f64, f64) {
        let t = self.0;
        let dx = x - t[0];
        let dy = y - t[3];
        let row = (dy * t[1] - dx * t[4]) / self.determinant();
        let col = (dx * t[5] - dy * t[2]) / self.determinant();
        (row, col)
    }

    fn determinant(self) -> f64 {
        let t = self.0;
        t[1] * t[5] - t[2] * t[4]
    }

    /// A cell's area, in the map's own unit.
    pub fn cell_area(self) -> f64 {
        self.determinant().abs()
    }

    pub fn is_rotated(self) -> bool {
        self.0[2] != 0.0 || self.0[4] != 0.0
    }

    /// The least box that holds a raster of this size.
    pub fn bounds(self, shape: Shape) -> Bounds {
        let mut bounds = Bounds {
            west: f64::INFINITY,
            east: f64::NEG_INFINITY,
            south: f64::INFINITY,
            north: f64::NEG_INFINITY,
        };
        for (row, col) in corners(shape) {
            let (x, y) = self.point(row, col);
            bounds.west = bounds.west.min(x);
            bounds.east = bounds.east.max(x);
            bounds.south = bounds.south.min(y);
            bounds.north = bounds.north.max(y);
        }
        bounds
    }

    /// Whether both put every corner of the raster in the same place, to a hundredth of a cell.
    pub fn aligns_with(self, other: Self, shape: Shape) -> bool {
        corners(shape).into_iter().all(|(row, col)| {
            let (x, y) = other.point(row, col);
            let (own_row, own_col) = self.invert(x, y);
            (own_row - row).abs().max((own_col - col).abs()) < 0.01
        })
    }
}

fn corners(shape: Shape) -> [(f64, f64); 4] {
    let rows = shape.rows as f64;
    let cols = shape.cols as f64;
    [(0.0, 0.0), (0.0, cols), (rows, 0.0), (rows, cols)]
}
