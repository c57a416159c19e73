//! The picture for each kind of result.

use super::colour::*;
use super::picture::{Key, Look, Mark, Picture};
use crate::error::Result;
use crate::flow::{End, Flow, Layer, arrow};
use crate::grid::{Entry, Grid, Raster, kind};
use crate::space::{Heading, Headings};

pub(super) const BLOCK: char = '█';
pub(super) const PIT: char = 'o';
pub(super) const NO_TURN: char = '+';
pub(super) const SHADES: [char; 4] = ['·', '░', '▒', '▓'];

const NOTHING: Look = Look {
    colour: WHITE,
    rank: f64::MIN,
    glyph: ' ',
};

fn flat(colour: Rgb, glyph: char) -> Look {
    Look {
        colour,
        rank: 0.0,
        glyph,
    }
}

fn shade(part: f64) -> char {
    SHADES[((part * 4.0) as usize).min(3)]
}

fn label(value: f64) -> String {
    match value.abs() {
        100.0..1e12 => format!("{value:.0}"),
        0.001..100.0 | 0.0 => format!("{}", (value * 1000.0).round() / 1000.0),
        _ => format!("{value:.1e}"),
    }
}

/// The least and greatest of the finite values.
fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite = values.filter(|value| value.is_finite());
    finite
        .fold(None, |range, v| {
            Some(range.map_or((v, v), |(a, b): (f64, f64)| (a.min(v), b.max(v))))
        })
        .unwrap_or_default()
}

fn arrow_glyph(arrow: u8) -> char {
    Heading::ALL
        .get(usize::from(arrow))
        .map_or(PIT, |heading| heading.arrow())
}

impl<'a> Picture<'a> {
    /// A map's walls, no-turn cells, arrows, weights and marks.
    pub fn map(grid: &'a Grid) -> Self {
        let open = || (0..grid.shape().cells()).filter(|&index| grid.kinds[index] != kind::WALL);
        let (least, most) = if grid.is_weighted() {
            range(open().map(|index| grid.weight(index)))
        } else {
            (0.0, 0.0)
        };
        let mut legend = Vec::new();
        legend.extend(
            grid.kinds
                .contains(&kind::WALL)
                .then_some(Key::Swatch(WALL, BLOCK, "wall")),
        );
        legend.extend(
            grid.kinds
                .contains(&kind::NO_TURN)
                .then_some(Key::Swatch(STONE, NO_TURN, "no turn")),
        );
        legend.extend(grid.exits.is_some().then_some(Key::Swatch(
            PAPER,
            Heading::E.arrow(),
            "one way",
        )));
        legend
            .extend((least < most).then(|| Key::Scale(EARTH, label(least), label(most), "weight")));
        legend.extend(grid.starts.first().map(|_| Key::Dot(Mark::Start, "start")));
        legend.extend(grid.goals.first().map(|_| Key::Dot(Mark::Goal, "goal")));
        let mut picture = Self::new(grid.shape(), legend, move |index| {
            let cell = grid.cell(index);
            // Costs tend to have a long tail, which would leave the rest all one colour.
            let part = if least < most {
                ((cell.weight() - least) / (most - least)).sqrt()
            } else {
                0.0
            };
            let ground = if least < most { EARTH.at(part) } else { PAPER };
            match cell.kind {
                kind::WALL => flat(WALL, BLOCK),
                kind::NO_TURN => flat(STONE, NO_TURN),
                _ if cell.exits != Headings::EIGHT => {
                    flat(ground, cell.exits.only().map_or('*', Heading::arrow))
                }
                _ => flat(ground, shade(part)),
            }
        });
        picture
            .marks
            .extend(grid.starts.iter().map(|&pos| (pos, Mark::Start)));
        picture
            .marks
            .extend(grid.goals.iter().map(|&pos| (pos, Mark::Goal)));
        picture
    }

    /// A heat map of [`Routes::share`](crate::Routes::share), or of a footfall, over the map that it is for.
    pub fn shares(grid: &'a Grid, shares: &'a Raster) -> Result<Self> {
        shares
            .header
            .require_aligned("raster of shares", grid.shape(), grid.georef())?;
        let most = range((0..shares.shape().cells()).map(|index| shares.values.get(index))).1;
        let Self {
            shape,
            look,
            mut legend,
            ..
        } = Self::map(grid);
        legend.insert(0, Key::Scale(HEAT, "0".into(), label(most), "visits"));
        legend.retain(|key| !matches!(key, Key::Scale(.., "weight") | Key::Dot(..)));
        let heat = move |index| match (look(index), shares.values.get(index) / most) {
            (under, part) if part > 0.0 => {
                let glyph = if SHADES.contains(&under.glyph) {
                    SHADES[1 + ((part * 3.0) as usize).min(2)]
                } else {
                    under.glyph
                };
                Look {
                    colour: HEAT.at(part),
                    rank: if part > 0.1 { part } else { 0.0 },
                    glyph,
                }
            }
            (under, _) if SHADES.contains(&under.glyph) => flat(PAPER, SHADES[0]),
            (under, _) => under,
        };
        Ok(Self::new(shape, legend, heat))
    }

    /// Any raster: characters as they are, and numbers from light to dark.
    pub fn raster(raster: &'a Raster) -> Self {
        let number = |index| {
            if let Entry::Number(number) = raster.entry(index) {
                number
            } else {
                f64::NAN
            }
        };
        let (least, most) = range((0..raster.shape().cells()).map(number));
        let legend = (least < most).then(|| Key::Scale(EARTH, label(least), label(most), "value"));
        Self::new(
            raster.shape(),
            legend.into_iter().collect(),
            move |index| match raster.entry(index) {
                Entry::NoData => NOTHING,
                Entry::Symbol('#') => flat(WALL, BLOCK),
                Entry::Symbol(symbol) => {
                    flat(PAPER, if symbol.is_control() { '?' } else { symbol })
                }
                entry @ Entry::Number(value) => {
                    let part = (value - least) / (most - least);
                    flat(
                        EARTH.at(part),
                        entry
                            .symbol()
                            .filter(|_| most < 10.0)
                            .unwrap_or(shade(part)),
                    )
                }
            },
        )
    }

    /// Arrows, coloured by how their paths end.
    pub fn fates(flow: &Flow) -> Result<Self> {
        const LOOKS: [(Rgb, &str); 4] = [
            (SKY, "off the edge"),
            (YELLOW, "into a pit"),
            (GREEN, "into no data"),
            (VERMILION, "into a loop"),
        ];
        let (fates, arrows) = (flow.layer(&Layer::Fate)?, flow.arrows()?);
        let present = End::ALL
            .into_iter()
            .zip(LOOKS)
            .filter(|(end, _)| flow.summary().ending(*end) > 0);
        let legend = present
            .map(|(_, (colour, name))| Key::Swatch(colour, ' ', name))
            .collect();
        Ok(Self::new(flow.shape(), legend, move |index| {
            match fates.values.get(index) as usize {
                0 => NOTHING,
                end => Look {
                    colour: LOOKS[end - 1].0,
                    rank: (end / 4) as f64,
                    glyph: arrow_glyph(arrows[index]),
                },
            }
        }))
    }

    /// Basins or watersheds, each in a colour, from a layer of their ids.
    pub fn basins(flow: &Flow, ids: &Layer) -> Result<Self> {
        const COLOURS: [Rgb; 7] = [SKY, ORANGE, GREEN, YELLOW, BLUE, PURPLE, VERMILION];
        let (ids, arrows) = (flow.layer(ids)?, flow.arrows()?);
        let legend = vec![Key::Swatch(
            SKY,
            ' ',
            "one colour for each basin; colours repeat",
        )];
        Ok(Self::new(flow.shape(), legend, move |index| {
            match (ids.values.get(index) as usize, arrows[index]) {
                (_, arrow::NO_DATA) => NOTHING,
                (0, arrow) => flat(PAPER, arrow_glyph(arrow)),
                (id, arrow) => flat(
                    COLOURS[(id - 1) % 7].mixed(WHITE, ((id - 1) / 7 % 3) as f64 * 0.25),
                    arrow_glyph(arrow),
                ),
            }
        }))
    }

    /// Accumulation as rivers, on a log scale.
    pub fn rivers(flow: &Flow) -> Result<Self> {
        let (cells, arrows) = (flow.accumulation()?, flow.arrows()?);
        let (shape, most) = (flow.shape(), flow.summary().largest_basin.max(2) as f64);
        // A large raster's smallest streams would fill every pixel.
        let least = (shape.cells() as f64 / 3e4)
            .clamp(1.0, (most / 100.0).max(1.0))
            .round();
        let legend = vec![Key::Scale(
            WATER,
            label(least),
            label(most),
            "cells upstream (log scale)",
        )];
        Ok(Self::new(shape, legend, move |index| {
            match cells.values.get(index) {
                0.0 => NOTHING,
                count => {
                    let part = if count > least {
                        (count / least).ln() / (most / least).ln()
                    } else {
                        0.0
                    };
                    Look {
                        colour: WATER.at(part),
                        rank: count,
                        glyph: arrow_glyph(arrows[index]),
                    }
                }
            }
        }))
    }
}
