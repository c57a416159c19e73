//! What lies round a georeferenced map: its border, its coordinates and its scale bar.

use super::colour::{INK, WALL, WHITE};
use super::frame::Frame;
use super::item::{Items, LETTER_HEIGHT, Point, text_width};
use super::place::{Place, middle};
use crate::geo::Unit;

const TICK_LENGTH: f64 = 5.0;
/// The room that the coordinates take below the map.
pub(super) const AXIS_HEIGHT: f64 = TICK_LENGTH + LETTER_HEIGHT;
const LEAST_TICK_SPACING: f64 = 130.0;
const BAR_HEIGHT: f64 = 8.0;

/// The greatest of 1, 2 or 5 times a power of ten that is no more than `most`.
pub(super) fn round_below(most: f64) -> f64 {
    let power = 10f64.powi(most.log10().floor() as i32);
    let factors = [5.0, 2.0].into_iter();
    let mut lengths = factors.map(|factor| factor * power);
    lengths.find(|&length| length <= most).unwrap_or(power)
}

/// A multiple of `step`, with the decimals that the step needs.
pub(super) fn in_steps(value: f64, step: f64) -> String {
    let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
    if decimals > 9 || value.abs() >= 1e10 {
        return format!("{value:.3e}");
    }
    // Adding 0 takes the sign from −0.
    format!("{:.decimals$}", value + 0.0)
}

/// A round coordinate along a side of the map.
struct Tick {
    /// The rows or columns from the grid's first corner.
    cells: f64,
    text: String,
}

/// One of a map's two coordinates.
struct Axis {
    /// The coordinate of the grid's first corner, and what each cell adds.
    origin: f64,
    per_cell: f64,
    /// The letters for negative and for positive degrees.
    sides: Option<[&'static str; 2]>,
}

impl Axis {
    fn ticks(&self, cells: std::ops::Range<usize>, pixels: f64) -> Vec<Tick> {
        let ends = [cells.start, cells.end].map(|cell| self.origin + cell as f64 * self.per_cell);
        let least = ends[0].min(ends[1]);
        let most = ends[0].max(ends[1]);
        // A round step is at least two fifths of the one asked for.
        let step = round_below((most - least) / pixels * LEAST_TICK_SPACING * 2.5);
        let mut ticks = Vec::new();
        for count in 0..=(pixels / LEAST_TICK_SPACING) as usize {
            let value = ((least / step).ceil() + count as f64) * step;
            if (least..=most).contains(&value) {
                ticks.push(Tick {
                    cells: (value - self.origin) / self.per_cell,
                    text: self.text(value, step),
                });
            }
        }
        ticks
    }

    fn text(&self, value: f64, step: f64) -> String {
        match self.sides {
            Some(sides) => degrees(value, step, sides),
            None => in_steps(value, step),
        }
    }
}

fn degrees(value: f64, step: f64, [negative, positive]: [&str; 2]) -> String {
    let number = in_steps(value.abs(), step);
    if value < 0.0 {
        format!("{number}°{negative}")
    } else if value > 0.0 {
        format!("{number}°{positive}")
    } else {
        "0°".to_owned()
    }
}

/// The coordinates along a map's left and bottom. A rotated map has none.
#[derive(Default)]
pub(super) struct Axes {
    left: Vec<Tick>,
    bottom: Vec<Tick>,
}

impl Axes {
    pub fn of(place: &Place, frame: &Frame) -> Self {
        if place.georef.is_rotated() {
            return Self::default();
        }
        let terms = place.georef.transform();
        let in_degrees = is_in_degrees(place);
        let x = Axis {
            origin: terms[0],
            per_cell: terms[1],
            sides: in_degrees.then_some(["W", "E"]),
        };
        let y = Axis {
            origin: terms[3],
            per_cell: terms[5],
            sides: in_degrees.then_some(["S", "N"]),
        };
        Self {
            left: y.ticks(frame.extent.rows(), frame.height()),
            bottom: x.ticks(frame.extent.cols(), frame.width()),
        }
    }

    /// The room that they take to the left of the map.
    pub fn width(&self) -> f64 {
        let widths = self.left.iter().map(|tick| text_width(&tick.text));
        widths.fold(0.0, f64::max) + TICK_LENGTH
    }

    /// Draws them, and the map's border, in a figure that is so wide.
    pub fn draw(self, frame: &Frame, figure_width: f64, items: &mut Items) {
        let (left, top) = frame.corner;
        let bottom = top + frame.height();
        for y in [top - 1.0, bottom] {
            items.rectangle((left - 1.0, y), (frame.width() + 2.0, 1.0), WALL);
        }
        for x in [left - 1.0, left + frame.width()] {
            items.rectangle((x, top), (1.0, frame.height()), WALL);
        }
        for tick in self.left {
            let y = frame.point(tick.cells, 0.0).1.floor();
            items.rectangle((left - TICK_LENGTH, y), (TICK_LENGTH, 1.0), WALL);
            let x = left - TICK_LENGTH - 3.0 - text_width(&tick.text);
            items.text((x, y - LETTER_HEIGHT / 2.0), tick.text, WALL);
        }
        for tick in self.bottom {
            let x = frame.point(0.0, tick.cells).0.floor();
            items.rectangle((x, bottom), (1.0, TICK_LENGTH), WALL);
            let width = text_width(&tick.text);
            let x = (x - width / 2.0).min(figure_width - width).max(0.0);
            items.text((x, bottom + TICK_LENGTH), tick.text, WALL);
        }
    }
}

fn is_in_degrees(place: &Place) -> bool {
    place.unit == Unit::Degrees && place.georef.crs().degrees_per_unit() == 1.0
}

/// A round length on the ground, from west to east across the middle of the map.
pub(super) struct ScaleBar {
    pixels: f64,
    /// The black and white parts, each of a round length.
    parts: usize,
    caption: String,
}

impl ScaleBar {
    /// `None` if the ground cannot be measured.
    pub fn of(place: &Place, frame: &Frame) -> Option<Self> {
        let row = middle(frame.extent).row;
        let metres_per_pixel = place.cell_width(row)? / frame.cell_width();
        let room = (frame.width() / 4.0).max(120.0);
        let metres = round_below(room * metres_per_pixel);
        if !metres.is_normal() {
            return None;
        }
        let mut caption = if metres >= 1000.0 {
            format!("{} km", in_steps(metres / 1000.0, 1.0))
        } else {
            format!("{} m", in_steps(metres, metres))
        };
        let starts_with_two = format!("{metres:.0e}").starts_with('2');
        caption += &where_true(place, frame);
        if place.georef.crs().unit() == Unit::Unknown {
            caption += &format!(", if the file is in {}", place.unit.name());
        }
        Some(Self {
            pixels: metres / metres_per_pixel,
            parts: if starts_with_two { 4 } else { 5 },
            caption,
        })
    }

    pub fn width(&self) -> f64 {
        text_width("0 ") + self.pixels + text_width(" ") + text_width(&self.caption)
    }

    /// Draws it from the top left of its place in a line of text.
    pub fn draw(self, (x, y): Point, items: &mut Items) {
        items.text((x, y), "0".to_owned(), INK);
        let left = x + text_width("0 ");
        let top = y + (LETTER_HEIGHT - BAR_HEIGHT) / 2.0;
        let end_of = |part: usize| (self.pixels * part as f64 / self.parts as f64).round();
        items.rectangle((left, top), (end_of(self.parts), BAR_HEIGHT), INK);
        for part in (1..self.parts).step_by(2) {
            let size = (end_of(part + 1) - end_of(part) - 1.0, BAR_HEIGHT - 2.0);
            items.rectangle((left + end_of(part), top + 1.0), size, WHITE);
        }
        let right = left + self.pixels + text_width(" ");
        items.text((right, y), self.caption, INK);
    }
}

/// Says where the bar holds, if the scale at the map's top or bottom is over 1% from it.
fn where_true(place: &Place, frame: &Frame) -> String {
    let centre = middle(frame.extent);
    let rows = frame.extent.rows();
    let width_at = |row| place.cell_width(row).unwrap_or_default();
    let differs = |row| (width_at(row) / width_at(centre.row) - 1.0).abs() > 0.01;
    if !differs(rows.start) && !differs(rows.end - 1) {
        String::new()
    } else if is_in_degrees(place) {
        let (_, latitude) = place.georef.centre(centre);
        let latitude = (latitude * 10.0).round() / 10.0;
        format!(" at {}", degrees(latitude, 0.1, ["S", "N"]))
    } else {
        " at the centre".to_owned()
    }
}
