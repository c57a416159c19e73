//! A picture laid out in pixels, as the few shapes that both PNG and SVG draw.

use super::colour::{INK, Rgb, STONE, WHITE};
use super::picture::{Key, Mark, Picture, ROUTE};
use super::views::{BLOCK, NO_TURN, PIT, SHADES};
use crate::space::{Heading, Pos, Shape};

pub(super) type Point = (f64, f64);

pub(super) enum Item {
    /// A corner and a size.
    Box(Point, Point, Rgb),
    /// With its width. Its ends are round, so one point makes a disc.
    Line(Vec<Point>, f64, Rgb),
    /// From the top left.
    Text(Point, String, Rgb),
}

pub(super) const MARGIN: usize = 16;
pub(super) const LETTER_WIDTH: f64 = 9.0;
const LINE_HEIGHT: usize = 26;
/// The most pixels along the map's longer side.
const LONGEST: usize = 1200;

pub(super) struct Figure {
    pub size: Shape,
    /// The map's top edge. Its left edge is at the margin.
    pub top: usize,
    /// The map's blocks, each drawn `zoom` pixels a side.
    pub blocks: Shape,
    pub colours: Vec<Rgb>,
    pub zoom: usize,
    pub items: Vec<Item>,
}

impl Figure {
    pub fn of(picture: &Picture) -> Self {
        let longest = picture.shape.rows.max(picture.shape.cols);
        let (side, zoom) = (
            longest.div_ceil(LONGEST),
            (LONGEST * 5 / 6 / longest).clamp(1, 36),
        );
        let (blocks, colours) = picture.shrunk(side);
        let top = MARGIN
            + if picture.title.is_empty() {
                0
            } else {
                LINE_HEIGHT
            };
        let title: String = picture.title.chars().take(130).collect();
        let width = (blocks.cols * zoom)
            .max(440)
            .max(title.chars().count() * LETTER_WIDTH as usize);
        let size = Shape {
            rows: top + blocks.rows * zoom + MARGIN / 2,
            cols: width + 2 * MARGIN,
        };
        let items = vec![Item::Text((MARGIN as f64, MARGIN as f64 - 4.0), title, INK)];
        let mut figure = Self {
            size,
            top,
            blocks,
            colours,
            zoom,
            items,
        };
        let cell = zoom as f64 / side as f64;
        let centre = |pos: Pos| {
            (
                MARGIN as f64 + (pos.col as f64 + 0.5) * cell,
                top as f64 + (pos.row as f64 + 0.5) * cell,
            )
        };
        if zoom >= 10 {
            for (index, pos) in picture.shape.positions().enumerate() {
                let look = (picture.look)(index);
                figure.sign(look.glyph, centre(pos), cell, look.colour);
            }
        }
        let stroke = (cell * 0.28).max(2.5);
        for (width, colour) in [(stroke + 2.0, WHITE), (stroke, ROUTE)] {
            let lines = picture
                .routes
                .iter()
                .map(|route| route.iter().copied().map(centre).collect());
            figure
                .items
                .extend(lines.map(|points| Item::Line(points, width, colour)));
        }
        for turns in [true, false] {
            let marks = picture
                .marks
                .iter()
                .filter(|(_, mark)| (*mark == Mark::Turn) == turns);
            marks.for_each(|&(pos, mark)| {
                figure.mark(
                    mark,
                    centre(pos),
                    if turns {
                        stroke * 1.7
                    } else {
                        (cell * 0.8).max(18.0)
                    },
                )
            });
        }
        figure.legend(&picture.legend);
        figure
    }

    fn sign(&mut self, glyph: char, (x, y): Point, size: f64, under: Rgb) {
        let (reach, colour) = (size * 0.28, under.contrast().mixed(under, 0.25));
        let mut line = |points: &[Point], width: f64| {
            let placed = points
                .iter()
                .map(|(right, down)| (x + right * reach, y + down * reach))
                .collect();
            self.items
                .push(Item::Line(placed, (size * width).max(1.0), colour));
        };
        match (glyph, Heading::of_arrow(glyph)) {
            (_, Some(heading)) => {
                let toward = |eighths: usize, length: f64| {
                    let (down, right) = heading.turned(eighths).delta();
                    let scale = length / (down as f64).hypot(right as f64);
                    (right as f64 * scale, down as f64 * scale)
                };
                let tip = toward(0, 1.0);
                let barb = |eighths| {
                    (
                        tip.0 + toward(eighths, 0.8).0,
                        tip.1 + toward(eighths, 0.8).1,
                    )
                };
                line(&[toward(4, 1.0), tip], 0.06);
                line(&[barb(3), tip, barb(5)], 0.06);
            }
            (PIT, _) => line(&[(0.0, 0.0)], 0.3),
            (NO_TURN, _) => [(1.0, 0.0), (0.0, 1.0)]
                .into_iter()
                .for_each(|(a, b)| line(&[(-a, -b), (a, b)], 0.06)),
            _ if size < 16.0 || glyph == BLOCK || glyph == ' ' || SHADES.contains(&glyph) => {}
            _ => self.items.push(Item::Text(
                (x - LETTER_WIDTH / 2.0, y - 10.0),
                glyph.into(),
                colour,
            )),
        }
    }

    fn mark(&mut self, mark: Mark, (x, y): Point, size: f64) {
        let size = if mark == Mark::Point {
            size.min(12.0)
        } else {
            size
        };
        let (rim, inside) = if mark == Mark::Turn {
            (ROUTE, size * 0.55)
        } else {
            (WHITE, size - 3.0)
        };
        self.items.extend([
            Item::Line(vec![(x, y)], size, rim),
            Item::Line(vec![(x, y)], inside, mark.colour()),
        ]);
        if matches!(mark, Mark::Start | Mark::Goal) {
            self.items.push(Item::Text(
                (x - LETTER_WIDTH / 2.0, y - 10.0),
                mark.glyph().into(),
                WHITE,
            ));
        }
    }

    /// Lays the keys out below the map, in as many lines as they need.
    fn legend(&mut self, keys: &[Key]) {
        const SCALE_WIDTH: usize = 96;
        let width_of = |text: &str| text.chars().count() as f64 * LETTER_WIDTH;
        let (mut x, mut y) = (MARGIN as f64, self.size.rows as f64);
        for key in keys {
            let (before, sample, after) = match key {
                Key::Swatch(.., name) | Key::Dot(_, name) | Key::Line(name) => {
                    (String::new(), 18.0, name.to_string())
                }
                Key::Scale(_, low, high, name) => {
                    (format!("{name}: {low} "), SCALE_WIDTH as f64, high.clone())
                }
            };
            let width = width_of(&before) + sample + 6.0 + width_of(&after);
            if x > MARGIN as f64 && x + width > (self.size.cols - MARGIN) as f64 {
                (x, y) = (MARGIN as f64, y + LINE_HEIGHT as f64);
            }
            self.size.cols = self.size.cols.max(width as usize + 2 * MARGIN);
            let left = x + width_of(&before);
            self.items.extend([
                Item::Text((x, y), before, INK),
                Item::Text((left + sample + 6.0, y), after, INK),
            ]);
            match *key {
                Key::Swatch(colour, glyph, _) => {
                    self.items
                        .push(Item::Box((left, y + 1.0), (18.0, 18.0), STONE));
                    self.items
                        .push(Item::Box((left + 1.0, y + 2.0), (16.0, 16.0), colour));
                    self.sign(glyph, (left + 9.0, y + 10.0), 18.0, colour);
                }
                Key::Dot(mark, _) => self.mark(
                    mark,
                    (left + 9.0, y + 10.0),
                    if mark == Mark::Turn { 11.0 } else { 20.0 },
                ),
                Key::Line(_) => self.items.push(Item::Line(
                    vec![(left, y + 10.0), (left + 16.0, y + 10.0)],
                    4.0,
                    ROUTE,
                )),
                Key::Scale(ramp, ..) => {
                    self.items.extend((0..SCALE_WIDTH).step_by(4).map(|step| {
                        Item::Box(
                            (left + step as f64, y + 3.0),
                            (4.0, 14.0),
                            ramp.at(step as f64 / (SCALE_WIDTH - 4) as f64),
                        )
                    }))
                }
            }
            x += width + 20.0;
        }
        self.size.rows = y as usize + LINE_HEIGHT + 4;
    }
}
