//! Pictures of a map, of the shares of its routes, and of any raster.

use super::colour::{EARTH, HEAT, PAPER, STONE, WALL};
use super::picture::Picture;
use super::scene::glyph::{self, SHADES};
use super::scene::{Key, Look, Mark};
use crate::error::Result;
use crate::grid::{Cell, Entry, Grid, Raster, kind};
use crate::space::{Heading, Headings};

const WALL_LOOK: Look = Look::new(WALL, glyph::WALL);
const NO_TURN_LOOK: Look = Look::new(STONE, glyph::NO_TURN);

impl<'a> Picture<'a> {
    /// A map's walls, no-turn cells, arrows, weights and marks.
    pub fn map(grid: &'a Grid) -> Self {
        let weights = weight_range(grid);
        let mut legend = cell_keys(grid);
        if weights.varies() {
            legend.push(Key::scale("weight", EARTH, weights.least, weights.most));
        }
        let mut marks = Vec::new();
        for (cells, mark) in [(&grid.starts, Mark::Start), (&grid.goals, Mark::Goal)] {
            if !cells.is_empty() {
                legend.push(Key::Mark(mark));
            }
            marks.extend(cells.iter().map(|&pos| (pos, mark)));
        }
        let look = move |index| cell_look(grid.cell(index), weights);
        let mut picture = Self::new(grid.shape(), grid.georef(), legend, look);
        picture.scene.marks = marks;
        picture
    }

    /// A heat map of [`Routes::share`](crate::Routes::share), or of a footfall, over the map that
    /// it is for.
    pub fn shares(grid: &'a Grid, shares: &'a Raster) -> Result<Self> {
        shares
            .header
            .require_aligned("raster of shares", grid.shape(), grid.georef())?;
        let share = |index| shares.values.get(index);
        let most = ValueRange::of((0..shares.shape().cells()).map(share)).most;
        let weights = weight_range(grid);
        let mut legend = vec![Key::scale("visits", HEAT, 0.0, most)];
        legend.extend(cell_keys(grid));
        let look = move |index| {
            let ground = cell_look(grid.cell(index), weights);
            heat_look(ground, share(index) / most)
        };
        Ok(Self::new(grid.shape(), grid.georef(), legend, look))
    }

    /// Any raster: characters as they are, and numbers from light to dark.
    pub fn raster(raster: &'a Raster) -> Self {
        let number = |index| match raster.entry(index) {
            Entry::Number(number) => Some(number),
            _ => None,
        };
        let range = ValueRange::of((0..raster.shape().cells()).filter_map(number));
        let mut legend = Vec::new();
        if range.varies() {
            legend.push(Key::scale("value", EARTH, range.least, range.most));
        }
        let look = move |index| entry_look(raster.entry(index), range);
        Self::new(raster.shape(), raster.georef(), legend, look)
    }
}

#[derive(Clone, Copy, Default)]
struct ValueRange {
    least: f64,
    most: f64,
}

impl ValueRange {
    /// The range of the finite values: from 0 to 0 if there are none.
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut finite = values.filter(|value| value.is_finite());
        let first = finite.next().unwrap_or(0.0);
        let mut range = Self {
            least: first,
            most: first,
        };
        for value in finite {
            range.least = range.least.min(value);
            range.most = range.most.max(value);
        }
        range
    }

    fn varies(self) -> bool {
        self.least < self.most
    }

    /// How far along the range a value is, from 0 to 1.
    fn part(self, value: f64) -> f64 {
        (value - self.least) / (self.most - self.least)
    }
}

fn weight_range(grid: &Grid) -> ValueRange {
    if !grid.is_weighted() {
        return ValueRange::default();
    }
    let open = (0..grid.shape().cells()).filter(|&index| grid.kinds[index] != kind::WALL);
    ValueRange::of(open.map(|index| grid.weight(index)))
}

/// A key for each kind of cell that a map holds, but for plain ground.
fn cell_keys(grid: &Grid) -> Vec<Key> {
    let mut keys = Vec::new();
    if grid.kinds.contains(&kind::WALL) {
        keys.push(Key::Swatch(WALL_LOOK, "wall"));
    }
    if grid.kinds.contains(&kind::NO_TURN) {
        keys.push(Key::Swatch(NO_TURN_LOOK, "no turn"));
    }
    if grid.exits.is_some() {
        keys.push(Key::Swatch(Look::new(PAPER, Heading::E.arrow()), "one way"));
    }
    keys
}

/// The shade so far along, from 0 to 1.
fn shade(shades: &[char], part: f64) -> char {
    let place = (part * shades.len() as f64) as usize;
    shades[place.min(shades.len() - 1)]
}

fn cell_look(cell: Cell, weights: ValueRange) -> Look {
    match cell.kind {
        kind::WALL => return WALL_LOOK,
        kind::NO_TURN => return NO_TURN_LOOK,
        _ => {}
    }
    let mut look = Look::new(PAPER, SHADES[0]);
    if weights.varies() {
        // Costs tend to have a long tail, which would leave the rest all one colour.
        let part = weights.part(cell.weight()).sqrt();
        look = Look::new(EARTH.at(part), shade(&SHADES, part));
    }
    if cell.exits != Headings::EIGHT {
        look.glyph = cell.exits.only().map_or('*', Heading::arrow);
    }
    look
}

/// A cell that has this part of the busiest cell's visits. Heat takes the place of the weights'
/// shades, but walls and signs stay.
fn heat_look(ground: Look, part: f64) -> Look {
    if part > 0.0 {
        let mut look = Look::new(HEAT.at(part), ground.glyph);
        if ground.is_shade() {
            look.glyph = shade(&SHADES[1..], part);
        }
        // Scaled down, busy streets stand out, and quiet ones blend with the walls beside them.
        if part > 0.1 { look.ranked(part) } else { look }
    } else if ground.is_shade() {
        Look::new(PAPER, SHADES[0])
    } else {
        ground
    }
}

fn entry_look(entry: Entry, range: ValueRange) -> Look {
    match entry {
        Entry::NoData => Look::NO_DATA,
        Entry::Symbol('#') => WALL_LOOK,
        Entry::Symbol(symbol) if symbol.is_control() => Look::new(PAPER, '?'),
        Entry::Symbol(symbol) => Look::new(PAPER, symbol),
        Entry::Number(value) => {
            let part = range.part(value);
            let glyph = match entry.symbol() {
                Some(digit) if range.most < 10.0 => digit,
                _ => shade(&SHADES, part),
            };
            Look::new(EARTH.at(part), glyph)
        }
    }
}
