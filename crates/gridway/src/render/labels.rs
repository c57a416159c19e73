//! Putting names beside points so that none covers another name or a point.
//!
//! Each name in turn takes the nearest of a few places round its point that is still free, and of
//! those the one that hides the least of any lines. A name that finds none is left out.

use super::colour::{INK, STONE, WHITE};
use super::frame::Frame;
use super::item::{Item, Items, LETTER_HEIGHT, Point, text_width};
use crate::space::{Pos, Shape, Window};

/// In letters.
const LONGEST: usize = 24;
const PADDING: f64 = 3.0;
/// The radius that is kept clear round a point.
const CLEARANCE: f64 = 6.0;
/// How far a name may be from its point. Beyond the first, a line joins them.
const DISTANCES: [f64; 4] = [9.0, 24.0, 42.0, 64.0];
/// Rightward and downward, the best first.
const SIDES: [Point; 8] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, -1.0),
    (0.0, 1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (1.0, 1.0),
    (-1.0, 1.0),
];
/// Names may cover this part of the map, so that it still shows.
const MOST_COVERED: f64 = 0.12;

/// Draws the names that there is room for, the first first, and returns how many that is.
pub(super) fn draw(labels: &[(Pos, String)], frame: &Frame, items: &mut Items) -> usize {
    if labels.is_empty() {
        return 0;
    }
    let mut room = Room::of(frame);
    room.add_ink(items);
    for (pos, _) in labels {
        let (x, y) = frame.centre(*pos);
        let side = 2.0 * CLEARANCE;
        room.take((x - CLEARANCE, y - CLEARANCE), (side, side));
    }
    let mut area_left = MOST_COVERED * frame.width() * frame.height();
    let mut drawn = 0;
    for (pos, name) in labels {
        if area_left < 0.0 {
            break;
        }
        let text = shortened(name);
        let size = (text_width(&text) + 2.0 * PADDING, LETTER_HEIGHT);
        let point = frame.centre(*pos);
        let Some(spot) = room.find(point, size) else {
            continue;
        };
        if let Some(leader) = spot.leader {
            for point in points_along(leader) {
                room.take(point, (1.0, 1.0));
            }
            items.line(leader.to_vec(), 1.0, INK);
        }
        let (x, y) = spot.corner;
        room.take((x - 1.0, y - 1.0), (size.0 + 2.0, size.1 + 2.0));
        items.bordered(spot.corner, size, WHITE, STONE);
        items.text((x + PADDING, y), text, INK);
        area_left -= size.0 * size.1;
        drawn += 1;
    }
    drawn
}

fn shortened(name: &str) -> String {
    let mut text = name.replace(char::is_control, " ");
    if text.chars().count() > LONGEST {
        text = text.chars().take(LONGEST - 3).collect();
        text += "...";
    }
    text
}

/// A place for a name.
struct Spot {
    corner: Point,
    /// The ends of a line from the point to the name.
    leader: Option<[Point; 2]>,
}

/// Which of a map's pixels are taken.
struct Room {
    corner: Point,
    shape: Shape,
    is_taken: Vec<bool>,
    /// The square of the width of a line through each, as a wide river matters far more than a
    /// brook.
    ink: Vec<f64>,
}

impl Room {
    fn of(frame: &Frame) -> Self {
        Self {
            corner: frame.corner,
            shape: frame.size,
            is_taken: vec![false; frame.size.cells()],
            ink: vec![0.0; frame.size.cells()],
        }
    }

    /// The pixels of a rectangle that lie in the map.
    fn pixels(&self, (x, y): Point, (width, height): Point) -> Window {
        let left = x - self.corner.0;
        let top = y - self.corner.1;
        let rows = top as usize..(top + height) as usize;
        let cols = left as usize..(left + width) as usize;
        Window::new(rows, cols).overlap(self.shape.window())
    }

    fn take(&mut self, corner: Point, size: Point) {
        for pos in self.pixels(corner, size).positions() {
            self.is_taken[self.shape.index(pos)] = true;
        }
    }

    fn is_free(&self, corner: Point, size: Point) -> bool {
        let pixels = self.pixels(corner, size);
        let is_inside = pixels.shape.cells() as f64 == size.0 * size.1;
        let is_taken = |pos| self.is_taken[self.shape.index(pos)];
        is_inside && !pixels.positions().any(is_taken)
    }

    fn add_ink(&mut self, items: &Items) {
        for item in &items.0 {
            let Item::Line { points, width, .. } = item else {
                continue;
            };
            for point in points
                .windows(2)
                .flat_map(|ends| points_along([ends[0], ends[1]]))
            {
                for pos in self.pixels(point, (1.0, 1.0)).positions() {
                    self.ink[self.shape.index(pos)] = width * width;
                }
            }
        }
    }

    fn ink_under(&self, spot: &Spot, size: Point) -> f64 {
        let pixels = self.pixels(spot.corner, size).positions();
        pixels.map(|pos| self.ink[self.shape.index(pos)]).sum()
    }

    fn find(&self, point: Point, size: Point) -> Option<Spot> {
        let by_ink =
            |a: &Spot, b: &Spot| self.ink_under(a, size).total_cmp(&self.ink_under(b, size));
        DISTANCES.into_iter().find_map(|distance| {
            let spots = SIDES.map(|side| self.spot(point, size, side, distance));
            spots.into_iter().flatten().min_by(by_ink)
        })
    }

    /// The place on one side of a point and so far from it, if that and the way to it are free.
    fn spot(
        &self,
        (x, y): Point,
        size: Point,
        (right, down): Point,
        distance: f64,
    ) -> Option<Spot> {
        let along = |length: f64| {
            let scale = length / right.hypot(down);
            (x + right * scale, y + down * scale)
        };
        // The name's nearest side or corner is there.
        let near = along(distance);
        let corner = (
            (near.0 + (right - 1.0) * size.0 / 2.0).round(),
            (near.1 + (down - 1.0) * size.1 / 2.0).round(),
        );
        if !self.is_free(corner, size) {
            return None;
        }
        let mut leader = None;
        if distance > DISTANCES[0] {
            let mut way = points_along([along(DISTANCES[0] + 1.0), near]);
            if !way.all(|point| self.is_free(point, (1.0, 1.0))) {
                return None;
            }
            leader = Some([along(CLEARANCE - 1.0), near]);
        }
        Some(Spot { corner, leader })
    }
}

/// A point for each pixel of a line.
fn points_along([from, to]: [Point; 2]) -> impl Iterator<Item = Point> {
    let steps = (to.0 - from.0).hypot(to.1 - from.1).ceil();
    (0..steps as usize).map(move |step| {
        let part = step as f64 / steps;
        let x = from.0 + (to.0 - from.0) * part;
        let y = from.1 + (to.1 - from.1) * part;
        (x.floor(), y.floor())
    })
}
