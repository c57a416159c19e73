//! The signs that stand for arrows, pits and no-turn cells in an image.

use super::item::Point;
use super::scene::glyph;
use crate::space::Heading;

/// A character as lines within a circle of radius 1, so that it can be drawn at any size.
pub(super) struct Sign {
    pub strokes: Vec<Vec<Point>>,
    /// As a part of the cell's side.
    pub thickness: f64,
}

impl Sign {
    const THIN: f64 = 0.06;

    pub fn of(symbol: char) -> Option<Self> {
        match symbol {
            glyph::PIT => Some(Self {
                strokes: vec![vec![(0.0, 0.0)]],
                thickness: 0.3,
            }),
            glyph::NO_TURN => Some(Self {
                strokes: vec![vec![(-1.0, 0.0), (1.0, 0.0)], vec![(0.0, -1.0), (0.0, 1.0)]],
                thickness: Self::THIN,
            }),
            _ => Heading::of_arrow(symbol).map(Self::arrow),
        }
    }

    fn arrow(heading: Heading) -> Self {
        let tip = offset(heading, 1.0);
        let tail = offset(heading.reversed(), 1.0);
        let barb = |eighths| {
            let (right, down) = offset(heading.turned(eighths), 0.8);
            (tip.0 + right, tip.1 + down)
        };
        Self {
            strokes: vec![vec![tail, tip], vec![barb(3), tip, barb(5)]],
            thickness: Self::THIN,
        }
    }
}

/// The point so far from the origin along a heading.
fn offset(heading: Heading, length: f64) -> Point {
    let (down, right) = heading.delta();
    let scale = length / (down as f64).hypot(right as f64);
    (right as f64 * scale, down as f64 * scale)
}
