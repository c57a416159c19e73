//! A figure as pixels.

use super::colour::{Rgb, WHITE};
use super::figure::{Figure, Item, LETTER_WIDTH, MARGIN, Point};
use crate::error::{Result, invalid};
use crate::space::{Pos, Shape, Window};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

struct Canvas {
    size: Shape,
    pixels: Vec<Rgb>,
}

impl Canvas {
    fn blend(&mut self, pos: Pos, colour: Rgb, cover: f64) {
        if cover > 0.0 && self.size.contains(pos) {
            let pixel = &mut self.pixels[self.size.index(pos)];
            *pixel = pixel.mixed(colour, cover.min(1.0));
        }
    }

    fn fill(&mut self, (x, y): Point, (width, height): Point, colour: Rgb) {
        let area = Window::new(
            y as usize..(y + height) as usize,
            x as usize..(x + width) as usize,
        );
        area.positions()
            .for_each(|pos| self.blend(pos, colour, 1.0));
    }

    /// A pixel is covered by how far its centre lies inside the line's edge.
    fn segment(&mut self, from: Point, to: Point, width: f64, colour: Rgb) {
        let span = |a: f64, b: f64| (a.min(b) - width) as usize..(a.max(b) + width) as usize + 1;
        let (run, rise) = (to.0 - from.0, to.1 - from.1);
        for pos in Window::new(span(from.1, to.1), span(from.0, to.0)).positions() {
            let (x, y) = (pos.col as f64 + 0.5 - from.0, pos.row as f64 + 0.5 - from.1);
            let along =
                ((x * run + y * rise) / (run * run + rise * rise).max(1e-9)).clamp(0.0, 1.0);
            self.blend(
                pos,
                colour,
                width / 2.0 + 0.5 - (x - along * run).hypot(y - along * rise),
            );
        }
    }

    fn text(&mut self, (x, y): Point, text: &str, colour: Rgb) {
        let raster = |symbol| get_raster(symbol, FontWeight::Regular, RasterHeight::Size20);
        for (place, symbol) in text.chars().enumerate() {
            let Some(letter) = raster(symbol).or(raster('?')) else {
                continue;
            };
            let left = (x + place as f64 * LETTER_WIDTH).round() as usize;
            for (down, row) in letter.rows().enumerate() {
                for (right, &cover) in row.iter().enumerate() {
                    self.blend(
                        Pos::new(y as usize + down, left + right),
                        colour,
                        f64::from(cover) / 255.0,
                    );
                }
            }
        }
    }
}

pub(super) fn draw(figure: &Figure) -> Result<Vec<u8>> {
    let mut canvas = Canvas {
        size: figure.size,
        pixels: vec![WHITE; figure.size.cells()],
    };
    let zoom = figure.zoom;
    for (pos, &colour) in figure.blocks.positions().zip(&figure.colours) {
        let corner = (
            (MARGIN + pos.col * zoom) as f64,
            (figure.top + pos.row * zoom) as f64,
        );
        canvas.fill(corner, (zoom as f64, zoom as f64), colour);
    }
    for item in &figure.items {
        match item {
            Item::Box(corner, size, colour) => canvas.fill(*corner, *size, *colour),
            Item::Text(corner, text, colour) => canvas.text(*corner, text, *colour),
            Item::Line(points, width, colour) => {
                let ends = points.iter().zip(&points[usize::from(points.len() > 1)..]);
                ends.for_each(|(from, to)| canvas.segment(*from, *to, *width, *colour));
            }
        }
    }
    encode(canvas.size, &canvas.pixels)
}

pub(super) fn encode(size: Shape, pixels: &[Rgb]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.cols as u32, size.rows as u32);
    encoder.set_color(png::ColorType::Rgb);
    let bytes: Vec<_> = pixels.iter().flat_map(|pixel| pixel.0).collect();
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&bytes).and(writer.finish()));
    written.map_err(|error| invalid!("the PNG cannot be written: {error}"))?;
    Ok(file)
}
