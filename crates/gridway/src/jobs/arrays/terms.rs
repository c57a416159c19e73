//! Telling which order a transform's bare numbers are in.
//!
//! GDAL writes `x0, a, b, y0, d, e`, and Python's `Affine` writes `a, b, x0, d, e, y0`. Read in the
//! wrong order, the corner's coordinates become a side of the cell, which is then no rectangle.

use crate::control::option;
use crate::error::{Result, bail};

/// Rounding in a rotated transform stays far below this share of a cell.
const TOLERANCE: f64 = 1e-6;

/// The sides of a cell under a transform in GDAL's order.
struct Sides {
    across: [f64; 2],
    down: [f64; 2],
}

impl Sides {
    fn of(terms: [f64; 6]) -> Self {
        Self {
            across: [terms[1], terms[4]],
            down: [terms[2], terms[5]],
        }
    }

    fn width(&self) -> f64 {
        self.across[0].hypot(self.across[1])
    }

    fn height(&self) -> f64 {
        self.down[0].hypot(self.down[1])
    }

    fn are_rectangular(&self) -> bool {
        let product = self.across[0] * self.down[0] + self.across[1] * self.down[1];
        product.abs() < TOLERANCE * self.width() * self.height()
    }

    fn are_upright(&self) -> bool {
        self.are_rectangular() && self.across[1] == 0.0 && self.down[0] == 0.0
    }

    fn are_square(&self) -> bool {
        self.are_rectangular() && (self.width() / self.height() - 1.0).abs() < TOLERANCE
    }
}

/// A transform in GDAL's order, from six numbers in either order or the nine of an `Affine`.
pub fn gdal_order(numbers: &[f64]) -> Result<[f64; 6]> {
    match *numbers {
        [a, b, x0, d, e, y0, 0.0, 0.0, 1.0] => Ok([x0, a, b, y0, d, e]),
        [a, b, x0, d, e, y0] => likelier([a, b, x0, d, e, y0], [x0, a, b, y0, d, e]),
        _ => bail!(
            "{} takes an Affine, its nine numbers, or six in GDAL's order, not {numbers:?}",
            option("transform")
        ),
    }
}

/// The numbers stay as they were given, unless only their reading as an `Affine` makes sense.
fn likelier(given: [f64; 6], reordered: [f64; 6]) -> Result<[f64; 6]> {
    let gdal = Sides::of(given);
    let affine = Sides::of(reordered);
    if gdal.are_upright() {
        return Ok(given);
    }
    if !gdal.are_rectangular() {
        // A sheared cell in GDAL's order, with x0 = 0, reads as a rectangle on its side.
        let is_affine = affine.are_rectangular() && affine.across[0] != 0.0;
        return Ok(if is_affine { reordered } else { given });
    }
    if !affine.are_upright() {
        return Ok(given);
    }
    match (gdal.are_square(), affine.are_square()) {
        (true, false) => Ok(given),
        (false, true) => Ok(reordered),
        _ => bail!(
            "the numbers of {} could be in GDAL's order or an Affine's; pass an Affine",
            option("transform")
        ),
    }
}
