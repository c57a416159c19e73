//! A scene laid out in pixels, as the few shapes that both PNG and SVG draw.

use super::colour::{INK, ROUTE, Ramp, Rgb, STONE, WHITE};
use super::scene::{Image, Key, Look, Mark, Scene, glyph};
use crate::space::{Heading, Pos, Shape};

/// Pixels rightward and downward.
pub(super) type Point = (f64, f64);

pub(super) enum Item {
    Rectangle {
        corner: Point,
        size: Point,
        colour: Rgb,
    },
    /// Its ends are round, so one point makes a disc.
    Line {
        points: Vec<Point>,
        width: f64,
        colour: Rgb,
    },
    Text {
        /// The top left.
        corner: Point,
        text: String,
        colour: Rgb,
    },
}

pub(super) const MARGIN: usize = 16;
pub(super) const LETTER_WIDTH: f64 = 9.0;
const LETTER_HEIGHT: f64 = 20.0;
const LINE_HEIGHT: usize = 26;
/// In letters.
const LONGEST_TITLE: usize = 130;
/// A narrower map still gets this much room for its legend.
const LEAST_WIDTH: usize = 440;

/// A map of more cells than this along a side is scaled down.
const MOST_PIXELS: usize = 1200;
/// A small map is enlarged toward this many pixels along its longer side.
const ENLARGED_PIXELS: usize = 1000;
const MOST_ZOOM: usize = 36;
/// The least size of a cell in which a sign can be made out, and a letter.
const LEAST_FOR_SIGNS: usize = 10;
const LEAST_FOR_LETTERS: f64 = 16.0;

/// The width of a legend's sample of a cell, a mark or a route, and of a ramp.
const SAMPLE_WIDTH: f64 = 18.0;
const RAMP_WIDTH: usize = 96;
const GAP_AFTER_SAMPLE: f64 = 6.0;
const GAP_BETWEEN_KEYS: f64 = 20.0;

/// A title, the map below it, and the legend below that.
pub(super) struct Figure {
    pub size: Shape,
    /// The map's top edge. Its left edge is at the margin.
    pub top: usize,
    /// Each of its pixels is drawn `zoom` pixels a side.
    pub map: Image,
    pub zoom: usize,
    /// Drawn in order, over the map.
    pub items: Vec<Item>,
    /// The pixels along a cell's side: below 1 if the map is scaled down.
    cell_size: f64,
}

impl Figure {
    pub fn of(scene: &Scene) -> Self {
        let mut figure = Self::with_title_and_map(scene);
        if figure.zoom >= LEAST_FOR_SIGNS {
            for pos in scene.shape.positions() {
                figure.add_sign(scene.look_at(pos), figure.centre(pos), figure.cell_size);
            }
        }
        figure.add_routes(&scene.routes);
        figure.add_marks(&scene.marks);
        figure.add_legend(&scene.legend);
        figure
    }

    fn with_title_and_map(scene: &Scene) -> Self {
        let longest = scene.shape.rows.max(scene.shape.cols);
        let cells_to_a_pixel = longest.div_ceil(MOST_PIXELS);
        let zoom = (ENLARGED_PIXELS / longest).clamp(1, MOST_ZOOM);
        let map = scene.scaled_down(cells_to_a_pixel);

        let title: String = scene.title.chars().take(LONGEST_TITLE).collect();
        let title_height = if title.is_empty() { 0 } else { LINE_HEIGHT };
        let top = MARGIN + title_height;
        let width = (map.shape.cols * zoom)
            .max(LEAST_WIDTH)
            .max(text_width(&title) as usize);
        let mut figure = Self {
            size: Shape {
                rows: top + map.shape.rows * zoom + MARGIN / 2,
                cols: width + 2 * MARGIN,
            },
            top,
            map,
            zoom,
            items: Vec::new(),
            cell_size: zoom as f64 / cells_to_a_pixel as f64,
        };
        figure.add_text((MARGIN as f64, MARGIN as f64 - 4.0), title, INK);
        figure
    }

    fn centre(&self, pos: Pos) -> Point {
        let x = MARGIN as f64 + (pos.col as f64 + 0.5) * self.cell_size;
        let y = self.top as f64 + (pos.row as f64 + 0.5) * self.cell_size;
        (x, y)
    }

    fn route_width(&self) -> f64 {
        (self.cell_size * 0.28).max(2.5)
    }

    fn add_rectangle(&mut self, corner: Point, size: Point, colour: Rgb) {
        self.items.push(Item::Rectangle {
            corner,
            size,
            colour,
        });
    }

    fn add_line(&mut self, points: Vec<Point>, width: f64, colour: Rgb) {
        self.items.push(Item::Line {
            points,
            width,
            colour,
        });
    }

    fn add_text(&mut self, corner: Point, text: String, colour: Rgb) {
        if !text.is_empty() {
            self.items.push(Item::Text {
                corner,
                text,
                colour,
            });
        }
    }

    fn add_letter(&mut self, (x, y): Point, letter: char, colour: Rgb) {
        let corner = (x - LETTER_WIDTH / 2.0, y - LETTER_HEIGHT / 2.0);
        self.add_text(corner, letter.to_string(), colour);
    }

    /// Draws what a cell's character stands for, in a square of this size around a centre.
    fn add_sign(&mut self, look: Look, (x, y): Point, size: f64) {
        let colour = look.colour.contrast().mixed(look.colour, 0.25);
        if let Some(sign) = Sign::of(look.glyph) {
            let radius = size * 0.28;
            let width = (size * sign.thickness).max(1.0);
            let place = |(right, down): Point| (x + right * radius, y + down * radius);
            for stroke in sign.strokes {
                self.add_line(stroke.into_iter().map(place).collect(), width, colour);
            }
            return;
        }
        let colour_says_it_all = look.is_shade() || matches!(look.glyph, glyph::WALL | ' ');
        if size >= LEAST_FOR_LETTERS && !colour_says_it_all {
            self.add_letter((x, y), look.glyph, colour);
        }
    }

    /// A wider white line under each route sets it off from any ground.
    fn add_routes(&mut self, routes: &[Vec<Pos>]) {
        let width = self.route_width();
        for (width, colour) in [(width + 2.0, WHITE), (width, ROUTE)] {
            for route in routes {
                let points = route.iter().map(|&pos| self.centre(pos)).collect();
                self.add_line(points, width, colour);
            }
        }
    }

    /// Turns go first, so that none covers a start or a goal.
    fn add_marks(&mut self, marks: &[(Pos, Mark)]) {
        for &(pos, mark) in marks {
            if mark == Mark::Turn {
                self.add_mark(mark, self.centre(pos), self.route_width() * 1.7);
            }
        }
        for &(pos, mark) in marks {
            if mark != Mark::Turn {
                self.add_mark(mark, self.centre(pos), (self.cell_size * 0.8).max(18.0));
            }
        }
    }

    fn add_mark(&mut self, mark: Mark, centre: Point, size: f64) {
        let diameter = if mark == Mark::Point {
            size.min(12.0)
        } else {
            size
        };
        if mark == Mark::Turn {
            self.add_line(vec![centre], diameter, ROUTE);
            self.add_line(vec![centre], diameter * 0.55, mark.colour());
        } else {
            self.add_line(vec![centre], diameter, WHITE);
            self.add_line(vec![centre], diameter - 3.0, mark.colour());
        }
        if matches!(mark, Mark::Start | Mark::Goal) {
            self.add_letter(centre, mark.glyph(), WHITE);
        }
    }

    /// Lays the keys out below the map, in as many lines as they need, and grows the figure to fit.
    fn add_legend(&mut self, keys: &[Key]) {
        let left = MARGIN as f64;
        let mut x = left;
        let mut y = self.size.rows as f64;
        for key in keys {
            let caption = Caption::of(key);
            let width = caption.width();
            if x > left && x + width > (self.size.cols - MARGIN) as f64 {
                x = left;
                y += LINE_HEIGHT as f64;
            }
            self.size.cols = self.size.cols.max(width as usize + 2 * MARGIN);
            let sample_left = x + text_width(&caption.before);
            let after_left = sample_left + caption.sample_width + GAP_AFTER_SAMPLE;
            self.add_text((x, y), caption.before, INK);
            self.add_text((after_left, y), caption.after, INK);
            self.add_sample(key, (sample_left, y));
            x += width + GAP_BETWEEN_KEYS;
        }
        self.size.rows = y as usize + LINE_HEIGHT + 4;
    }

    /// Draws what a key explains, from the top left of its place in a line of text.
    fn add_sample(&mut self, key: &Key, (x, y): Point) {
        let middle = y + LETTER_HEIGHT / 2.0;
        let centre = (x + SAMPLE_WIDTH / 2.0, middle);
        match *key {
            Key::Swatch(look, _) => {
                let inside = SAMPLE_WIDTH - 2.0;
                self.add_rectangle((x, y + 1.0), (SAMPLE_WIDTH, SAMPLE_WIDTH), STONE);
                self.add_rectangle((x + 1.0, y + 2.0), (inside, inside), look.colour);
                self.add_sign(look, centre, SAMPLE_WIDTH);
            }
            Key::Mark(Mark::Turn) => self.add_mark(Mark::Turn, centre, 11.0),
            Key::Mark(mark) => self.add_mark(mark, centre, 20.0),
            Key::Route => self.add_line(vec![(x, middle), (x + 16.0, middle)], 4.0, ROUTE),
            Key::Scale { ramp, .. } => self.add_ramp(ramp, (x, y + 3.0)),
        }
    }

    fn add_ramp(&mut self, ramp: Ramp, (x, y): Point) {
        const STRIPE: usize = 4;
        for offset in (0..RAMP_WIDTH).step_by(STRIPE) {
            let colour = ramp.at(offset as f64 / (RAMP_WIDTH - STRIPE) as f64);
            self.add_rectangle((x + offset as f64, y), (STRIPE as f64, 14.0), colour);
        }
    }
}

fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER_WIDTH
}

/// The text on each side of a key's sample.
struct Caption {
    before: String,
    sample_width: f64,
    after: String,
}

impl Caption {
    fn of(key: &Key) -> Self {
        let name = match key {
            Key::Swatch(_, name) => name,
            Key::Mark(mark) => mark.name(),
            Key::Route => "route",
            Key::Scale {
                name, low, high, ..
            } => {
                return Self {
                    before: format!("{name}: {low} "),
                    sample_width: RAMP_WIDTH as f64,
                    after: high.clone(),
                };
            }
        };
        Self {
            before: String::new(),
            sample_width: SAMPLE_WIDTH,
            after: name.to_owned(),
        }
    }

    fn width(&self) -> f64 {
        text_width(&self.before) + self.sample_width + GAP_AFTER_SAMPLE + text_width(&self.after)
    }
}

/// A character as lines within a circle of radius 1, so that it can be drawn at any size.
struct Sign {
    strokes: Vec<Vec<Point>>,
    /// As a part of the cell's side.
    thickness: f64,
}

impl Sign {
    const THIN: f64 = 0.06;

    fn of(symbol: char) -> Option<Self> {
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
