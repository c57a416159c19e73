//! What a picture shows, before it is given a size.

use super::colour::{BLUE, GREEN, Ramp, Rgb, VERMILION, WHITE};
use super::figure::Figure;
use crate::error::Result;
use crate::route::Route;
use crate::space::{Pos, Shape, Window};

/// How one cell looks.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub colour: Rgb,
    /// Where many cells share a pixel, those of the highest rank are shown. This keeps thin rivers.
    pub rank: f64,
    /// Its character in a terminal. In an image, arrows, pits and no-turn cells have a sign.
    pub glyph: char,
}

pub(super) enum Key {
    Swatch(Rgb, char, &'static str),
    Dot(Mark, &'static str),
    Line(&'static str),
    /// With the labels of its two ends, and its name.
    Scale(Ramp, String, String, &'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    Goal,
    Turn,
    Point,
}

pub(super) const ROUTE: Rgb = BLUE;

impl Mark {
    pub fn colour(self) -> Rgb {
        match self {
            Self::Start => GREEN,
            Self::Goal | Self::Point => VERMILION,
            Self::Turn => WHITE,
        }
    }

    pub fn glyph(self) -> char {
        ['S', 'E', '┐', '@'][self as usize]
    }
}

/// A grid or a result, ready to draw at any size, with a legend. A small grid shows each cell.
pub struct Picture<'a> {
    pub(super) shape: Shape,
    pub(super) title: String,
    pub(super) look: Box<dyn Fn(usize) -> Look + 'a>,
    pub(super) routes: Vec<Vec<Pos>>,
    pub(super) marks: Vec<(Pos, Mark)>,
    pub(super) legend: Vec<Key>,
}

impl std::fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({})", self.shape)
    }
}

impl<'a> Picture<'a> {
    pub(super) fn new(shape: Shape, legend: Vec<Key>, look: impl Fn(usize) -> Look + 'a) -> Self {
        Self {
            shape,
            title: String::new(),
            look: Box::new(look),
            routes: Vec::new(),
            marks: Vec::new(),
            legend,
        }
    }

    /// The size of the grid that it shows.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Sets the line of text above an image.
    pub fn titled(self, title: &str) -> Self {
        Self {
            title: title
                .chars()
                .map(|symbol| if symbol.is_control() { ' ' } else { symbol })
                .collect(),
            ..self
        }
    }

    /// Adds a route, with its turns and ends marked.
    pub fn with_route(mut self, route: &Route) -> Self {
        let points = route.waypoints();
        if !points.iter().all(|&pos| self.shape.contains(pos)) {
            return self;
        }
        if self.routes.is_empty() {
            self.marks.clear();
            self.legend.retain(|key| !matches!(key, Key::Dot(..)));
            let keys = [
                Key::Line("route"),
                Key::Dot(Mark::Turn, "turn"),
                Key::Dot(Mark::Start, "start"),
                Key::Dot(Mark::Goal, "goal"),
            ];
            self.legend.splice(0..0, keys);
        }
        self.marks.extend(
            points[..points.len() - 1]
                .iter()
                .skip(1)
                .map(|&pos| (pos, Mark::Turn)),
        );
        self.marks.extend([
            (points[0], Mark::Start),
            (points[points.len() - 1], Mark::Goal),
        ]);
        self.routes.push(points.to_vec());
        self
    }

    /// Marks points, such as gauges.
    pub fn with_points(mut self, points: &[Pos]) -> Self {
        self.legend
            .extend(points.first().map(|_| Key::Dot(Mark::Point, "point")));
        self.marks.extend(
            points
                .iter()
                .filter(|&&pos| self.shape.contains(pos))
                .map(|&pos| (pos, Mark::Point)),
        );
        self
    }

    /// As a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        super::png::draw(&Figure::of(self))
    }

    /// As an SVG file.
    pub fn svg(&self) -> Result<String> {
        super::svg::draw(&Figure::of(self))
    }

    /// The colours of blocks of so many cells a side, row by row.
    pub(super) fn shrunk(&self, side: usize) -> (Shape, Vec<Rgb>) {
        let shape = Shape {
            rows: self.shape.rows.div_ceil(side),
            cols: self.shape.cols.div_ceil(side),
        };
        let blend = |Pos { row, col }: Pos| {
            let block = Window::new(row * side..(row + 1) * side, col * side..(col + 1) * side);
            let (mut best, mut sums, mut count) = (f64::NEG_INFINITY, [0usize; 3], 0);
            for look in block
                .overlap(self.shape.window())
                .positions()
                .map(|pos| (self.look)(self.shape.index(pos)))
            {
                if look.rank > best {
                    (best, sums, count) = (look.rank, [0; 3], 0);
                }
                if look.rank == best {
                    sums.iter_mut()
                        .zip(look.colour.0)
                        .for_each(|(sum, channel)| *sum += usize::from(channel));
                    count += 1;
                }
            }
            Rgb(sums.map(|sum| (sum / count.max(1)) as u8))
        };
        (shape, shape.positions().map(blend).collect())
    }
}
