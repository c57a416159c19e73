//! A picture as text, with or without colour.

use super::colour::Rgb;
use super::picture::{Key, Mark, Picture, ROUTE};
use super::views::{BLOCK, SHADES};
use crate::route::legs;
use crate::space::{Heading, Headings, Pos, Shape};
use std::collections::BTreeMap;

/// The nearest of the 256 colours that nearly every terminal has.
fn code(Rgb(channels): Rgb) -> u8 {
    let [least, most] =
        [channels.iter().min(), channels.iter().max()].map(|channel| channel.copied().unwrap_or(0));
    if most - least < 16 && most < 250 {
        return 232 + (least.saturating_sub(3) / 10).min(23);
    }
    16 + channels.iter().fold(0, |code, &channel| {
        code * 6 + channel.saturating_sub(35) / 40
    })
}

fn coloured(text: &str, front: Rgb, back: Rgb) -> String {
    format!("\x1b[38;5;{};48;5;{}m{text}", code(front), code(back))
}

const RESET: &str = "\x1b[0m";

/// The character that joins these sides of a cell.
fn joint(sides: Headings) -> char {
    let has = |heading| usize::from(sides.contains(heading));
    let straight =
        has(Heading::N) + 2 * has(Heading::E) + 4 * has(Heading::S) + 8 * has(Heading::W);
    match (
        straight,
        has(Heading::NE) + has(Heading::SW),
        has(Heading::NW) + has(Heading::SE),
    ) {
        (_, 0, 0) => "•│─└││┌├─┘─┴┐┤┬┼".chars().nth(straight).unwrap_or('•'),
        (0, 2, 0) => '╱',
        (0, 0, 2) => '╲',
        _ => '•',
    }
}

impl Picture<'_> {
    /// As text of at most so many columns, with ANSI colours or without. A wider grid is scaled down.
    pub fn terminal(&self, columns: usize, colour: bool) -> String {
        /// Past this, a drawing would only scroll by.
        const MOST_LINES: usize = 200;
        let lines = match self.shape.cols <= columns && self.shape.rows <= MOST_LINES {
            true => self.each_cell(2 * self.shape.cols <= columns, colour),
            false => self.scaled(
                self.shape
                    .cols
                    .div_ceil(columns.max(1))
                    .max(self.shape.rows.div_ceil(MOST_LINES)),
                colour,
            ),
        };
        let ended = lines.into_iter().map(|line| {
            if colour {
                line + RESET + "\n"
            } else {
                format!("{}\n", line.trim_end())
            }
        });
        let keys: Vec<_> = self
            .legend
            .iter()
            .filter_map(|key| key_text(key, colour))
            .collect();
        ended
            .chain((!keys.is_empty()).then(|| keys.join("   ") + "\n"))
            .collect()
    }

    /// The sides by which routes leave or enter each cell.
    fn joints(&self) -> BTreeMap<Pos, Headings> {
        let mut joints = BTreeMap::<Pos, Headings>::new();
        for leg in self.routes.iter().flat_map(|route| legs(route)) {
            for step in 0..leg.steps {
                for (steps, side) in [(step, leg.heading), (step + 1, leg.heading.reversed())] {
                    joints
                        .entry(leg.from.ahead(leg.heading, steps))
                        .or_default()
                        .0 |= Headings::of(side).0;
                }
            }
        }
        joints
    }

    fn ends(&self) -> impl Iterator<Item = (Pos, Mark)> {
        self.marks
            .iter()
            .copied()
            .filter(|(_, mark)| *mark != Mark::Turn)
    }

    fn each_cell(&self, wide: bool, colour: bool) -> Vec<String> {
        let (joints, ends) = (self.joints(), self.ends().collect::<BTreeMap<_, _>>());
        let cell = |pos: Pos| {
            let (look, sides) = ((self.look)(self.shape.index(pos)), joints.get(&pos));
            let fills = look.glyph == BLOCK || SHADES[1..].contains(&look.glyph);
            let (glyph, front, back) = match (ends.get(&pos), sides) {
                (Some(mark), _) => (mark.glyph(), mark.colour().contrast(), mark.colour()),
                (_, Some(&sides)) => (joint(sides), ROUTE, look.colour),
                _ if colour && (fills || look.glyph == SHADES[0]) => {
                    (' ', look.colour, look.colour)
                }
                _ => (look.glyph, look.colour.contrast(), look.colour),
            };
            let beside = match sides {
                Some(sides) if sides.contains(Heading::E) => '─',
                _ if fills && glyph == look.glyph => glyph,
                _ => ' ',
            };
            let text: String = [glyph].into_iter().chain(wide.then_some(beside)).collect();
            if colour {
                coloured(&text, front, back)
            } else {
                text
            }
        };
        (0..self.shape.rows)
            .map(|row| {
                (0..self.shape.cols)
                    .map(|col| cell(Pos::new(row, col)))
                    .collect()
            })
            .collect()
    }

    /// A character is about twice as tall as wide, so it stands for two blocks.
    fn scaled(&self, side: usize, colour: bool) -> Vec<String> {
        let (blocks, mut colours) = self.shrunk(side);
        let (Shape { rows, cols }, mut glyphs) = (blocks, BTreeMap::new());
        let routes = self.joints().into_keys().map(|pos| (pos, ROUTE, '*'));
        for (pos, paint, glyph) in routes.chain(
            self.ends()
                .map(|(pos, mark)| (pos, mark.colour(), mark.glyph())),
        ) {
            colours[blocks.index(Pos::new(pos.row / side, pos.col / side))] = paint;
            glyphs.insert((pos.row / side / 2, pos.col / side), glyph);
        }
        let character = |line: usize, col: usize| {
            let [upper, lower] =
                [2 * line, (2 * line + 1).min(rows - 1)].map(|row| colours[row * cols + col]);
            let darkness = 1.0 - (upper.lightness() + lower.lightness()) / 2.0;
            let shade =
                [' ', SHADES[1], SHADES[2], SHADES[3], BLOCK][((darkness * 6.0) as usize).min(4)];
            if colour {
                coloured("▀", upper, lower)
            } else {
                glyphs.get(&(line, col)).unwrap_or(&shade).to_string()
            }
        };
        (0..rows.div_ceil(2))
            .map(|line| (0..cols).map(|col| character(line, col)).collect())
            .collect()
    }
}

/// Without colour, a key that is only a colour is left out.
fn key_text(key: &Key, colour: bool) -> Option<String> {
    let sample = |glyph: char, back: Rgb| match colour {
        true => Some(
            coloured(
                &format!("{} ", if glyph == BLOCK { ' ' } else { glyph }),
                back.contrast(),
                back,
            ) + RESET,
        ),
        false => (glyph != ' ').then(|| glyph.to_string()),
    };
    Some(match key {
        Key::Swatch(back, glyph, name) => format!("{} {name}", sample(*glyph, *back)?),
        Key::Dot(Mark::Turn, _) | Key::Line(_) => return None,
        Key::Dot(mark, name) => format!("{} {name}", sample(mark.glyph(), mark.colour())?),
        Key::Scale(ramp, low, high, name) => {
            let steps = SHADES
                .iter()
                .zip([0.0, 0.33, 0.67, 1.0])
                .map(|(&glyph, part)| (glyph, ramp.at(part)));
            let steps =
                steps.filter_map(|(glyph, back)| sample(if colour { ' ' } else { glyph }, back));
            format!("{name}: {low} {} {high}", steps.collect::<String>())
        }
    })
}
