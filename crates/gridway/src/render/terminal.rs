//! A scene as text, with or without colour.

use super::colour::{ROUTE, Rgb};
use super::scene::glyph::{SHADES, WALL};
use super::scene::{Key, Look, Mark, Scene};
use crate::route::legs;
use crate::space::{Heading, Headings, Pos, Shape};
use std::collections::BTreeMap;

/// Past this, a drawing would only scroll by.
const MOST_LINES: usize = 200;
const RESET: &str = "\x1b[0m";

/// The scene in at most so many columns, and then its legend in one line.
pub(super) fn draw(scene: &Scene, columns: usize, colour: bool) -> String {
    let Shape { rows, cols } = scene.shape;
    let lines = if cols <= columns && rows <= MOST_LINES {
        cell_by_cell(scene, 2 * cols <= columns, colour)
    } else {
        let side = cols.div_ceil(columns.max(1)).max(rows.div_ceil(MOST_LINES));
        if colour {
            scaled_in_colour(scene, side)
        } else {
            scaled_in_shades(scene, side)
        }
    };
    let mut text = String::new();
    for line in lines {
        if colour {
            text += &line;
            text += RESET;
        } else {
            text += line.trim_end();
        }
        text.push('\n');
    }
    let keys: Vec<_> = scene
        .legend
        .iter()
        .filter_map(|key| key_text(key, colour))
        .collect();
    if !keys.is_empty() {
        text += &keys.join("   ");
        text.push('\n');
    }
    text
}

/// One character for each cell, or two if `wide`, which makes the cells about square.
fn cell_by_cell(scene: &Scene, wide: bool, colour: bool) -> Vec<String> {
    let route_sides = route_sides(scene);
    let marks: BTreeMap<_, _> = lettered_marks(scene).collect();
    let mut lines = vec![String::new(); scene.shape.rows];
    for pos in scene.shape.positions() {
        let look = scene.look_at(pos);
        let sides = route_sides.get(&pos).copied();
        let character = Character::for_cell(look, marks.get(&pos).copied(), sides, colour);
        let line = &mut lines[pos.row];
        if colour {
            *line += &set_colours(character.front, character.back);
        }
        line.push(character.glyph);
        if wide {
            line.push(second_half(character.glyph, look, sides));
        }
    }
    lines
}

struct Character {
    glyph: char,
    front: Rgb,
    back: Rgb,
}

impl Character {
    /// A mark covers a route, and a route covers the cell's own look.
    fn for_cell(look: Look, mark: Option<Mark>, sides: Option<Headings>, colour: bool) -> Self {
        if let Some(mark) = mark {
            return Self::on(mark.colour(), mark.glyph());
        }
        let mut character = Self::on(look.colour, look.glyph);
        if let Some(sides) = sides {
            character.glyph = line_glyph(sides);
            character.front = ROUTE;
        } else if colour && (look.is_shade() || look.glyph == WALL) {
            // The colour alone shows it.
            character.glyph = ' ';
            character.front = look.colour;
        }
        character
    }

    fn on(back: Rgb, glyph: char) -> Self {
        let front = back.contrast();
        Self { glyph, front, back }
    }
}

/// What follows the first character of a wide cell: more of a route or a filling, or a space.
fn second_half(first: char, look: Look, sides: Option<Headings>) -> char {
    let is_filling = look.glyph == WALL || SHADES[1..].contains(&look.glyph);
    if sides.is_some_and(|sides| sides.contains(Heading::E)) {
        '─'
    } else if is_filling && first == look.glyph {
        first
    } else {
        ' '
    }
}

/// The character that joins these sides of a cell, or a dot if there is none.
fn line_glyph(sides: Headings) -> char {
    use Heading::{E, N, NE, NW, S, SE, SW, W};
    /// By the sum of 1 for north, 2 for east, 4 for south and 8 for west.
    const STRAIGHT: [char; 16] = [
        '•', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼',
    ];

    if !sides.has_diagonal() {
        let has = |side| usize::from(sides.contains(side));
        STRAIGHT[has(N) + 2 * has(E) + 4 * has(S) + 8 * has(W)]
    } else if sides == Headings::from_iter([NE, SW]) {
        '╱'
    } else if sides == Headings::from_iter([NW, SE]) {
        '╲'
    } else {
        '•'
    }
}

/// The sides by which routes leave or enter each cell.
fn route_sides(scene: &Scene) -> BTreeMap<Pos, Headings> {
    let mut sides = BTreeMap::<Pos, Headings>::new();
    for leg in scene.routes.iter().flat_map(|route| legs(route)) {
        for step in 0..leg.steps {
            let from = leg.from.ahead(leg.heading, step);
            let to = from.ahead(leg.heading, 1);
            sides.entry(from).or_default().insert(leg.heading);
            sides.entry(to).or_default().insert(leg.heading.reversed());
        }
    }
    sides
}

/// The marks but for turns, which a route's own line shows.
fn lettered_marks(scene: &Scene) -> impl Iterator<Item = (Pos, Mark)> {
    let marks = scene.marks.iter().copied();
    marks.filter(|&(_, mark)| mark != Mark::Turn)
}

/// A character of a scaled-down scene. It is about twice as tall as wide, so it holds two pixels.
struct PixelPair {
    upper: Rgb,
    lower: Rgb,
    /// That of a route or a mark on either pixel.
    glyph: Option<char>,
}

/// The scene in lines of characters, with blocks of so many cells a side for pixels.
fn pixel_pairs(scene: &Scene, side: usize) -> Vec<Vec<PixelPair>> {
    let mut image = scene.scaled_down(side);
    let mut glyphs = BTreeMap::new();
    let mut paint = |cell: Pos, colour, glyph| {
        let pixel = Pos::new(cell.row / side, cell.col / side);
        image.pixels[image.shape.index(pixel)] = colour;
        glyphs.insert((pixel.row / 2, pixel.col), glyph);
    };
    for pos in route_sides(scene).into_keys() {
        paint(pos, ROUTE, '*');
    }
    for (pos, mark) in lettered_marks(scene) {
        paint(pos, mark.colour(), mark.glyph());
    }

    let Shape { rows, cols } = image.shape;
    let mut lines = Vec::new();
    for line in 0..rows.div_ceil(2) {
        let upper_row = 2 * line;
        let lower_row = (upper_row + 1).min(rows - 1);
        let pair = |col| PixelPair {
            upper: image.pixels[upper_row * cols + col],
            lower: image.pixels[lower_row * cols + col],
            glyph: glyphs.get(&(line, col)).copied(),
        };
        lines.push((0..cols).map(pair).collect());
    }
    lines
}

fn scaled_in_colour(scene: &Scene, side: usize) -> Vec<String> {
    let half_block = |pair: &PixelPair| set_colours(pair.upper, pair.lower) + "▀";
    let lines = pixel_pairs(scene, side).into_iter();
    lines
        .map(|line| line.iter().map(half_block).collect())
        .collect()
}

fn scaled_in_shades(scene: &Scene, side: usize) -> Vec<String> {
    const BY_DARKNESS: [char; 5] = [' ', SHADES[1], SHADES[2], SHADES[3], WALL];
    let shade = |pair: &PixelPair| {
        let darkness = 1.0 - (pair.upper.lightness() + pair.lower.lightness()) / 2.0;
        // In sixths, as even a wall is only two thirds dark.
        let level = ((darkness * 6.0) as usize).min(BY_DARKNESS.len() - 1);
        pair.glyph.unwrap_or(BY_DARKNESS[level])
    };
    let lines = pixel_pairs(scene, side).into_iter();
    lines.map(|line| line.iter().map(shade).collect()).collect()
}

/// A route's line needs no key, and other lines are not drawn. Without colour, a key that is only a
/// colour is left out too.
fn key_text(key: &Key, colour: bool) -> Option<String> {
    match key {
        Key::Route | Key::Line(..) | Key::Mark(Mark::Turn) => None,
        Key::Swatch(look, _) if !colour && look.glyph == ' ' => None,
        Key::Swatch(look, name) => {
            let sample = sample(look.glyph, look.colour, colour);
            Some(format!("{sample} {name}"))
        }
        Key::Mark(mark) => {
            let sample = sample(mark.glyph(), mark.colour(), colour);
            Some(format!("{sample} {}", mark.name()))
        }
        Key::Scale {
            name,
            ramp,
            low,
            high,
        } => {
            let mut samples = String::new();
            for (shade, part) in SHADES.into_iter().zip([0.0, 0.33, 0.67, 1.0]) {
                let glyph = if colour { ' ' } else { shade };
                samples += &sample(glyph, ramp.at(part), colour);
            }
            Some(format!("{name}: {low} {samples} {high}"))
        }
    }
}

/// A cell as the legend shows it.
fn sample(glyph: char, back: Rgb, colour: bool) -> String {
    if !colour {
        return glyph.to_string();
    }
    let glyph = if glyph == WALL { ' ' } else { glyph };
    format!("{}{glyph} {RESET}", set_colours(back.contrast(), back))
}

/// The ANSI sequence that colours the text after it.
fn set_colours(front: Rgb, back: Rgb) -> String {
    format!(
        "\x1b[38;5;{};48;5;{}m",
        palette_index(front),
        palette_index(back)
    )
}

/// The nearest of the 256 colours that nearly every terminal has.
fn palette_index(Rgb([red, green, blue]): Rgb) -> u8 {
    /// Where the 6×6×6 colours begin. Their levels are 0, then 95 to 255 in steps of 40.
    const CUBE: u8 = 16;
    /// Where the 24 greys begin. They run from 8 to 238 in steps of 10.
    const GREYS: u8 = 232;

    let least = red.min(green).min(blue);
    let most = red.max(green).max(blue);
    let is_grey = most - least < 16 && most < 250;
    if is_grey {
        return GREYS + (least.saturating_sub(3) / 10).min(23);
    }
    let level = |channel: u8| channel.saturating_sub(35) / 40;
    CUBE + 36 * level(red) + 6 * level(green) + level(blue)
}
