//! A scene laid out in pixels, as the few shapes that both PNG and SVG draw.

use super::colour::{INK, ROUTE, Ramp, STONE, WHITE};
use super::frame::{Frame, part_of};
use super::item::{Items, LETTER_HEIGHT, Point, text_width};
use super::labels;
use super::margins::{AXIS_HEIGHT, Axes, ScaleBar};
use super::scene::{Image, Key, Look, Mark, Scene, Stroke, glyph};
use super::sign::Sign;
use crate::space::{Heading, Pos, Shape};

const MARGIN: usize = 16;
const LINE_HEIGHT: usize = 26;
/// In letters.
const LONGEST_TITLE: usize = 130;
/// A narrower map still gets this much room for its legend.
const LEAST_WIDTH: usize = 440;

/// The least size of a cell in which a sign can be made out, and a letter.
const LEAST_FOR_SIGNS: f64 = 10.0;
const LEAST_FOR_LETTERS: f64 = 16.0;

/// The width of a legend's sample of a cell, a mark or a route, and of a ramp.
const SAMPLE_WIDTH: f64 = 18.0;
const RAMP_WIDTH: usize = 96;
const GAP_AFTER_SAMPLE: f64 = 6.0;
const GAP_BETWEEN_KEYS: f64 = 20.0;

/// A title, the map below it, and the legend below that.
pub(super) struct Figure {
    pub size: Shape,
    pub frame: Frame,
    /// It is stretched to fill the frame.
    pub map: Image,
    /// Drawn over the map.
    pub items: Items,
}

impl Figure {
    pub fn of(scene: &Scene) -> Self {
        let mut figure = Self::with_title_and_map(scene);
        let frame = figure.frame;
        if scene.has_signs && frame.cell_size() >= LEAST_FOR_SIGNS {
            for pos in frame.extent.positions() {
                let look = upright(scene.look_at(pos), &frame);
                figure.add_sign(look, frame.centre(pos), frame.cell_size());
            }
        }
        for stroke in &scene.strokes {
            figure.add_stroke(stroke);
        }
        figure.add_routes(&scene.routes);
        figure.add_marks(&scene.marks);
        let named = labels::draw(&scene.labels, &frame, &mut figure.items);
        figure.add_legend(&scene.legend);
        if named < scene.labels.len() {
            let all = scene.labels.len();
            figure.add_footnote(format!("there is room for {named} of the {all} names"));
        }
        if let Some(place) = &scene.place
            && let Some(bar) = ScaleBar::of(place, &frame)
        {
            let corner = figure.add_line_of_text(bar.width());
            bar.draw(corner, &mut figure.items);
        }
        figure.size.rows += 4;
        figure
    }

    fn with_title_and_map(scene: &Scene) -> Self {
        let title: String = scene.title.chars().take(LONGEST_TITLE).collect();
        let title_height = if title.is_empty() { 0 } else { LINE_HEIGHT };
        let mut frame = scene.frame();
        let axes = scene.place.as_ref().map(|place| Axes::of(place, &frame));
        let left = MARGIN + axes.as_ref().map_or(0, |axes| axes.width() as usize);
        let top = MARGIN + title_height;
        frame.corner = (left as f64, top as f64);

        let width = frame
            .size
            .cols
            .max(LEAST_WIDTH)
            .max(text_width(&title) as usize);
        let mut size = Shape {
            rows: top + frame.size.rows + MARGIN / 2,
            cols: left + width + MARGIN,
        };
        let mut items = Items::default();
        items.text((left as f64, MARGIN as f64 - 4.0), title, INK);
        if let Some(axes) = axes {
            axes.draw(&frame, (size.cols - MARGIN / 4) as f64, &mut items);
            size.rows += AXIS_HEIGHT as usize;
        }
        Self {
            size,
            frame,
            map: map_image(scene, &frame),
            items,
        }
    }

    fn route_width(&self) -> f64 {
        (self.frame.cell_size() * 0.28).max(2.5)
    }

    /// Points are left out until the line has moved on by a pixel or two, which smooths its steps.
    fn add_stroke(&mut self, stroke: &Stroke) {
        const LEAST_STEP: f64 = 2.0;
        let mut points: Vec<Point> = Vec::new();
        for (index, &(row, col)) in stroke.points.iter().enumerate() {
            let (x, y) = self.frame.point(row, col);
            let is_far = |last: &Point| (x - last.0).hypot(y - last.1) >= LEAST_STEP;
            if index + 1 == stroke.points.len() || points.last().is_none_or(is_far) {
                points.push((x, y));
            }
        }
        self.items.line(points, stroke.width, stroke.colour);
    }

    /// Draws what a cell's character stands for, in a square of this size around a centre.
    fn add_sign(&mut self, look: Look, (x, y): Point, size: f64) {
        let colour = look.colour.contrast().mixed(look.colour, 0.25);
        if let Some(sign) = Sign::of(look.glyph) {
            let radius = size * 0.28;
            let width = (size * sign.thickness).max(1.0);
            let place = |(right, down): Point| (x + right * radius, y + down * radius);
            for stroke in sign.strokes {
                self.items
                    .line(stroke.into_iter().map(place).collect(), width, colour);
            }
            return;
        }
        let colour_says_it_all = look.is_shade() || matches!(look.glyph, glyph::WALL | ' ');
        if size >= LEAST_FOR_LETTERS && !colour_says_it_all {
            self.items.letter((x, y), look.glyph, colour);
        }
    }

    /// A wider white line under each route sets it off from any ground.
    fn add_routes(&mut self, routes: &[Vec<Pos>]) {
        let width = self.route_width();
        for (width, colour) in [(width + 2.0, WHITE), (width, ROUTE)] {
            for route in routes {
                let points = route.iter().map(|&pos| self.frame.centre(pos)).collect();
                self.items.line(points, width, colour);
            }
        }
    }

    /// Turns go first, so that none covers a start or a goal.
    fn add_marks(&mut self, marks: &[(Pos, Mark)]) {
        for &(pos, mark) in marks {
            if mark == Mark::Turn {
                self.add_mark(mark, self.frame.centre(pos), self.route_width() * 1.7);
            }
        }
        for &(pos, mark) in marks {
            if mark != Mark::Turn {
                self.add_mark(
                    mark,
                    self.frame.centre(pos),
                    (self.frame.cell_size() * 0.8).max(18.0),
                );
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
            self.items.line(vec![centre], diameter, ROUTE);
            self.items
                .line(vec![centre], diameter * 0.55, mark.colour());
        } else {
            self.items.line(vec![centre], diameter, WHITE);
            self.items.line(vec![centre], diameter - 3.0, mark.colour());
        }
        if matches!(mark, Mark::Start | Mark::Goal) {
            self.items.letter(centre, mark.glyph(), WHITE);
        }
    }

    /// Lays the keys out below the map, in as many lines as they need, and grows the figure to fit.
    fn add_legend(&mut self, keys: &[Key]) {
        let mut x = f64::INFINITY;
        let mut y = 0.0;
        for key in keys {
            let caption = Caption::of(key);
            let width = caption.width();
            if x + width > (self.size.cols - MARGIN) as f64 {
                (x, y) = self.add_line_of_text(width);
            }
            let sample_left = x + text_width(&caption.before);
            let after_left = sample_left + caption.sample_width + GAP_AFTER_SAMPLE;
            self.items.text((x, y), caption.before, INK);
            self.items.text((after_left, y), caption.after, INK);
            self.add_sample(key, (sample_left, y));
            x += width + GAP_BETWEEN_KEYS;
        }
    }

    fn add_footnote(&mut self, text: String) {
        let corner = self.add_line_of_text(text_width(&text));
        self.items.text(corner, text, INK);
    }

    /// Grows the figure by a line that is at least so wide, and returns its top left.
    fn add_line_of_text(&mut self, width: f64) -> Point {
        let left = self.frame.corner.0;
        let top = self.size.rows as f64;
        self.size.rows += LINE_HEIGHT;
        self.size.cols = self.size.cols.max((left + width) as usize + MARGIN);
        (left, top)
    }

    /// Draws what a key explains, from the top left of its place in a line of text.
    fn add_sample(&mut self, key: &Key, (x, y): Point) {
        let middle = y + LETTER_HEIGHT / 2.0;
        let centre = (x + SAMPLE_WIDTH / 2.0, middle);
        match *key {
            Key::Swatch(look, _) => {
                let size = (SAMPLE_WIDTH, SAMPLE_WIDTH);
                self.items.bordered((x, y + 1.0), size, look.colour, STONE);
                self.add_sign(look, centre, SAMPLE_WIDTH);
            }
            Key::Mark(Mark::Turn) => self.add_mark(Mark::Turn, centre, 11.0),
            Key::Mark(mark) => self.add_mark(mark, centre, 20.0),
            Key::Route => self
                .items
                .line(vec![(x, middle), (x + 16.0, middle)], 4.0, ROUTE),
            Key::Line(colour, width, _) => {
                self.items
                    .line(vec![(x, middle), (x + 16.0, middle)], width, colour);
            }
            Key::Scale { ramp, .. } => self.add_ramp(ramp, (x, y + 3.0)),
        }
    }

    fn add_ramp(&mut self, ramp: Ramp, (x, y): Point) {
        const STRIPE: usize = 4;
        for offset in (0..RAMP_WIDTH).step_by(STRIPE) {
            let colour = ramp.at(offset as f64 / (RAMP_WIDTH - STRIPE) as f64);
            self.items
                .rectangle((x + offset as f64, y), (STRIPE as f64, 14.0), colour);
        }
    }
}

/// The cells' colours, with the top of the map first. Relief takes one for each pixel.
fn map_image(scene: &Scene, frame: &Frame) -> Image {
    let samples = frame.samples();
    let colour_of = |pos| scene.colour_of(frame.cells_of(pos));
    let mut image = Image {
        shape: samples,
        pixels: samples.positions().map(colour_of).collect(),
    };
    if let Some(relief) = &scene.relief {
        image = stretched(&image, frame.size);
        for (pos, pixel) in frame.size.positions().zip(&mut image.pixels) {
            if *pixel != Look::NO_DATA.colour {
                let down = (pos.row as f64 + 0.5) / frame.height();
                *pixel = relief.shade(*pixel, down, (pos.col as f64 + 0.5) / frame.width());
            }
        }
    }
    if frame.is_flipped {
        let rows = image.pixels.chunks(image.shape.cols);
        image.pixels = rows.rev().flatten().copied().collect();
    }
    image
}

/// An image at a larger size, with each pixel in the colour under its centre.
pub(super) fn stretched(image: &Image, shape: Shape) -> Image {
    let colour_at = |pos: Pos| {
        let row = part_of(image.shape.rows, 2 * pos.row + 1, 2 * shape.rows);
        let col = part_of(image.shape.cols, 2 * pos.col + 1, 2 * shape.cols);
        image.pixels[image.shape.index(Pos::new(row, col))]
    };
    let pixels = shape.positions().map(colour_at).collect();
    Image { shape, pixels }
}

/// A cell's look, with its arrow turned over if the map is.
fn upright(mut look: Look, frame: &Frame) -> Look {
    if frame.is_flipped
        && let Some(heading) = Heading::of_arrow(look.glyph)
    {
        let (down, right) = heading.delta();
        let is_mirror = |other: &Heading| other.delta() == (-down, right);
        look.glyph = Heading::ALL
            .into_iter()
            .find(is_mirror)
            .unwrap_or(heading)
            .arrow();
    }
    look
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
            Key::Swatch(_, name) => *name,
            Key::Mark(mark) => mark.name(),
            Key::Route => "route",
            Key::Line(_, _, name) => name.as_str(),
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
