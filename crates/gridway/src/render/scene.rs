//! What a picture shows, before it is given a size.

use super::colour::{GREEN, Ramp, Rgb, VERMILION, WHITE};
use super::frame::Frame;
use super::place::Place;
use super::relief::Relief;
use crate::space::{Pos, Shape, Window};

/// The characters that stand for cells.
pub(super) mod glyph {
    pub const WALL: char = '█';
    pub const PIT: char = 'o';
    pub const NO_TURN: char = '+';
    /// From the lightest, which is also plain ground.
    pub const SHADES: [char; 4] = ['·', '░', '▒', '▓'];
}

/// How one cell looks.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub colour: Rgb,
    /// Where many cells share a pixel, those of the highest rank are shown. This keeps thin rivers.
    pub rank: f64,
    /// Its character in a terminal. In an image, arrows, pits and no-turn cells have a sign.
    pub glyph: char,
}

impl Look {
    /// It gives way to any other cell.
    pub const NO_DATA: Self = Self {
        colour: WHITE,
        rank: f64::MIN,
        glyph: ' ',
    };

    /// A look of ordinary rank.
    pub const fn new(colour: Rgb, glyph: char) -> Self {
        Self {
            colour,
            rank: 0.0,
            glyph,
        }
    }

    pub fn ranked(self, rank: f64) -> Self {
        Self { rank, ..self }
    }

    /// Whether its character says nothing that its colour does not.
    pub fn is_shade(self) -> bool {
        glyph::SHADES.contains(&self.glyph)
    }
}

/// A dot on a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    Goal,
    Turn,
    Point,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Turn => "turn",
            Self::Point => "point",
        }
    }

    pub fn colour(self) -> Rgb {
        match self {
            Self::Start => GREEN,
            Self::Goal | Self::Point => VERMILION,
            Self::Turn => WHITE,
        }
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Start => 'S',
            Self::Goal => 'E',
            Self::Turn => '┐',
            Self::Point => '@',
        }
    }
}

/// An entry in the legend.
pub(super) enum Key {
    /// A kind of cell, with its name.
    Swatch(Look, &'static str),
    Mark(Mark),
    Route,
    /// A kind of [`Stroke`]: its colour, its width and its name.
    Line(Rgb, f64, String),
    Scale {
        name: &'static str,
        ramp: Ramp,
        low: String,
        high: String,
    },
}

impl Key {
    /// A ramp, with the values at its two ends.
    pub fn scale(name: &'static str, ramp: Ramp, low: f64, high: f64) -> Self {
        Self::Scale {
            name,
            ramp,
            low: short_number(low),
            high: short_number(high),
        }
    }
}

fn short_number(value: f64) -> String {
    match value.abs() {
        100.0..1e12 => format!("{value:.0}"),
        0.001..100.0 | 0.0 => ((value * 1000.0).round() / 1000.0).to_string(),
        _ => format!("{value:.1e}"),
    }
}

/// A line that only an image has room for, such as a river.
pub(super) struct Stroke {
    /// Each as rows and columns from the grid's first corner.
    pub points: Vec<(f64, f64)>,
    /// In pixels.
    pub width: f64,
    pub colour: Rgb,
}

/// Cells, with routes and marks over them, and a legend.
pub(super) struct Scene<'a> {
    pub shape: Shape,
    /// The cells that an image shows.
    pub extent: Window,
    pub place: Option<Place>,
    pub title: String,
    /// The look of the cell at a row-major index. It is worked out on demand, as a raster may be
    /// far larger than its picture.
    pub look: Box<dyn Fn(usize) -> Look + 'a>,
    /// Whether an image shows the cells' characters, where they are large enough.
    pub has_signs: bool,
    pub relief: Option<Relief>,
    pub strokes: Vec<Stroke>,
    /// Each as waypoints.
    pub routes: Vec<Vec<Pos>>,
    pub marks: Vec<(Pos, Mark)>,
    /// Names of cells in the extent, in order of their claim to room.
    pub labels: Vec<(Pos, String)>,
    pub legend: Vec<Key>,
}

/// A rectangle of colours, row by row.
pub(super) struct Image {
    pub shape: Shape,
    pub pixels: Vec<Rgb>,
}

impl Scene<'_> {
    pub fn frame(&self) -> Frame {
        Frame::new(self.extent, self.place.as_ref())
    }

    pub fn look_at(&self, pos: Pos) -> Look {
        (self.look)(self.shape.index(pos))
    }

    /// One pixel for each block of so many cells a side.
    pub fn scaled_down(&self, side: usize) -> Image {
        let shape = Shape {
            rows: self.shape.rows.div_ceil(side),
            cols: self.shape.cols.div_ceil(side),
        };
        let mut pixels = Vec::with_capacity(shape.cells());
        for Pos { row, col } in shape.positions() {
            let block = Window::new(row * side..(row + 1) * side, col * side..(col + 1) * side);
            pixels.push(self.colour_of(block.overlap(self.shape.window())));
        }
        Image { shape, pixels }
    }

    /// The mean colour of a block's cells of the highest rank.
    pub fn colour_of(&self, block: Window) -> Rgb {
        let mut highest = f64::NEG_INFINITY;
        let mut sums = [0usize; 3];
        let mut count = 0;
        for pos in block.positions() {
            let look = self.look_at(pos);
            if look.rank > highest {
                highest = look.rank;
                sums = [0; 3];
                count = 0;
            }
            if look.rank == highest {
                for (sum, channel) in sums.iter_mut().zip(look.colour.0) {
                    *sum += usize::from(channel);
                }
                count += 1;
            }
        }
        Rgb(sums.map(|sum| (sum / count.max(1)) as u8))
    }
}
