//! The lengths of the moves, as whole numbers in the right proportion.
//!
//! **A common length is taken out.** Square cells of 3.048006096… m have moves of 1 and √2 sides,
//! as on any grid. Measured in sides, the same routes tie whatever a side is.
//!
//! **√2 becomes a fraction** p/q: a straight move is q long and a diagonal p. The fraction is a
//! convergent of √2, so none with a smaller denominator lies between the two. Routes therefore
//! compare as they would with √2 itself, unless their diagonal parts differ by q or more.

use super::decimals::Spread;
use crate::rules::model::Model;
use crate::space::Heading;
use std::f64::consts::SQRT_2;

/// A rounded length is at least this, which keeps its relative error under 3e-8.
pub(super) const LEAST_ROUNDED: f64 = (1 << 24) as f64;
/// Lengths with up to four decimals are left as they are, so that totals print as short decimals.
const PLAIN_DENOMINATOR: f64 = 1e4;
/// Files give the sides of a square cell with differences of about this much.
const SAME_LENGTH: f64 = 1e-9;

/// A fraction that stands for √2.
#[derive(Clone, Copy, Debug)]
struct Convergent {
    diagonal: f64,
    straight: f64,
}

impl Convergent {
    /// The coarsest that is used. It is right to 6e-8.
    const FIRST: Self = Self {
        diagonal: 3363.0,
        straight: 2378.0,
    };
    /// Beyond this denominator, a float cannot tell the fraction from √2.
    const FINE_ENOUGH: f64 = 1e8;

    fn finest_within(limit: f64) -> Self {
        let mut best = Self::FIRST;
        while best.straight < Self::FINE_ENOUGH && best.next().straight <= limit {
            best = best.next();
        }
        best
    }

    fn next(self) -> Self {
        Self {
            diagonal: self.diagonal + 2.0 * self.straight,
            straight: self.diagonal + self.straight,
        }
    }
}

/// The moves' lengths, as multiples of `base`.
#[derive(Clone, Debug)]
pub(super) struct Lengths {
    /// 1, or the side of a cell.
    pub base: f64,
    /// By heading: one row, or one for each of the grid's if they differ.
    rows: Vec<[f64; 8]>,
    /// Whether there are diagonal moves, each √2 times as long as a straight one.
    pub has_root_two: bool,
    /// Of the lengths in use, with a side standing for a diagonal of √2 sides.
    pub spread: Spread,
}

impl Lengths {
    /// With `prefer_sides`, they are measured in sides even where a side is a short decimal.
    pub fn of(model: &Model, prefer_sides: bool) -> Self {
        let rows_differ = model.ground.as_ref().is_some_and(|ground| ground.varies());
        let row_count = if rows_differ { model.shape().rows } else { 1 };
        let mut rows = Vec::with_capacity(row_count);
        for row in 0..row_count {
            rows.push(Heading::ALL.map(|heading| model.length(row, heading)));
        }
        let side = rows[0][Heading::N as usize];
        let sides = Spread::of([side, rows[0][Heading::E as usize]]);
        let is_plain = !sides.has_long_decimals && sides.denominator <= PLAIN_DENOMINATOR;
        let base = if is_plain && !prefer_sides { 1.0 } else { side };
        let side = side / base;

        let mut has_root_two = model.moves.has_diagonal();
        for row in &mut rows {
            for heading in Heading::ALL {
                let length = &mut row[heading as usize];
                *length /= base;
                if !heading.is_diagonal() && is_same(*length, side) {
                    *length = side;
                }
                if heading.is_diagonal() && model.moves.contains(heading) {
                    has_root_two &= is_same(*length, side * SQRT_2);
                }
            }
        }

        let mut spread = Spread::EMPTY;
        for row in &rows {
            for heading in model.moves.iter() {
                let stands_for_diagonal = has_root_two && heading.is_diagonal();
                spread.include(if stands_for_diagonal {
                    side
                } else {
                    row[heading as usize]
                });
            }
        }
        Self {
            base,
            rows,
            has_root_two,
            spread,
        }
    }

    /// The longest move.
    pub fn longest(&self) -> f64 {
        if self.has_root_two {
            self.spread.most * SQRT_2
        } else {
            self.spread.most
        }
    }

    /// The coarsest scale, in whole numbers to a length of 1, that keeps the proportions.
    pub fn least_scale(&self) -> f64 {
        let mut scale = self.spread.denominator;
        if self.has_root_two {
            scale *= Convergent::FIRST.straight;
        }
        if self.spread.has_long_decimals {
            while scale * self.spread.least_positive < LEAST_ROUNDED {
                scale *= 2.0;
            }
        }
        scale
    }

    /// The whole lengths at a scale from [`Lengths::least_scale`] up to `limit`.
    ///
    /// The room goes to √2 first. The rest is taken up by powers of two if `fill` is set or some
    /// length must be rounded.
    pub fn scaled(&self, limit: f64, fill: bool) -> ScaledLengths {
        let mut scale = self.least_scale();
        let mut root_two = Convergent::FIRST;
        if self.has_root_two {
            scale /= root_two.straight;
            root_two = Convergent::finest_within(limit / scale);
            scale *= root_two.straight;
        }
        if fill || self.spread.has_long_decimals {
            while scale * 2.0 <= limit {
                scale *= 2.0;
            }
        }
        let side = (self.rows[0][Heading::N as usize] * scale).round();
        let diagonal = side / root_two.straight * root_two.diagonal;
        let mut rows = self.rows.clone();
        for row in &mut rows {
            for heading in Heading::ALL {
                let length = &mut row[heading as usize];
                if self.has_root_two && heading.is_diagonal() {
                    *length = diagonal;
                } else {
                    *length = (*length * scale).round();
                }
            }
        }
        let root_two = self.has_root_two.then_some(root_two.straight);
        ScaledLengths {
            scale,
            rows,
            root_two,
        }
    }
}

/// Whole lengths by row and heading, with `scale` of them to the base length.
pub(super) struct ScaledLengths {
    pub scale: f64,
    pub rows: Vec<[f64; 8]>,
    /// The denominator of the fraction for √2, if there is one.
    pub root_two: Option<f64>,
}

fn is_same(length: f64, other: f64) -> bool {
    (length - other).abs() <= other * SAME_LENGTH
}
