//! How a raster's characters and numbers become cells.

use super::map::Weights;
use super::{Cell, Entry, Grid, Meaning, Raster, Sample, Values, each_type, kind};
use crate::error::{Error, Result, bail, invalid, quoted};
use crate::memory;
use crate::space::{Heading, Headings};
use bytemuck::Zeroable;
use std::str::FromStr;
use std::sync::Arc;

/// A weight for each class of a land-cover raster. It parses from `11=50,21=1,90=inf`, where `inf` is a wall.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassCosts(Vec<(f64, f64)>);

impl ClassCosts {
    /// From pairs of class and weight.
    pub fn new(costs: impl IntoIterator<Item = (f64, f64)>) -> Result<Self> {
        let mut costs: Vec<_> = costs
            .into_iter()
            .map(|(class, cost)| (class + 0.0, cost))
            .collect();
        costs.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((class, cost)) = costs
            .iter()
            .find(|(class, cost)| class.is_nan() || cost.is_nan() || *cost < 0.0)
        {
            bail!("class {class} cannot cost {cost}: a cost is 0 or more, or inf for a wall");
        }
        if let Some(pair) = costs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            bail!("class {} has two costs", pair[0].0);
        }
        Ok(Self(costs))
    }

    fn cost(&self, class: f64) -> Option<f64> {
        self.0
            .binary_search_by(|entry| entry.0.total_cmp(&(class + 0.0)))
            .ok()
            .map(|found| self.0[found].1)
    }
}

impl FromStr for ClassCosts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let pair = |item: &str| {
            let numbers = item
                .split_once('=')
                .and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
            numbers.ok_or_else(|| invalid!("{} is not CLASS=COST, as in 11=50", quoted(item)))
        };
        Self::new(text.split(',').map(pair).collect::<Result<Vec<_>>>()?)
    }
}

/// The cell that a character stands for unless a [`Legend`] says otherwise.
fn default_cell(symbol: char) -> Option<Cell> {
    match symbol {
        '0' | '.' | ' ' | 'S' | 'E' | 'G' => Some(Cell::OPEN),
        '1' | '#' | '@' | '*' | 'X' | 'x' => Some(Cell::WALL),
        '2' | '+' => Some(Cell::NO_TURN),
        _ => Heading::of_arrow(symbol).map(Cell::arrow),
    }
}

/// Reads a [`Raster`] as a [`Grid`].
///
/// By default `0 .` and a space are open, `1 # @ * X x` are walls, `2 +` allow no turn, `^ > v <` and the Unicode
/// arrows are arrows, `S` marks a start, and `E` or `G` a goal. No data is a wall.
///
/// ```
/// use gridway::{Cell, Legend};
///
/// let grid = Legend::new().wall("~").grid(&"S~\n.E".parse()?)?;
/// assert_eq!(grid.get((0, 1)), Some(Cell::WALL));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Legend {
    symbols: Vec<(char, Cell)>,
    weighted: bool,
    class_costs: Option<ClassCosts>,
    /// In an overlay, no data changes nothing.
    see_through: bool,
}

impl Legend {
    /// The default symbols.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, symbols: &str, cell: Cell) -> Self {
        self.symbols
            .extend(symbols.chars().map(|symbol| (symbol, cell)));
        self
    }

    /// Makes these characters walls.
    pub fn wall(self, symbols: &str) -> Self {
        self.with(symbols, Cell::WALL)
    }

    /// Makes these characters open cells.
    pub fn open(self, symbols: &str) -> Self {
        self.with(symbols, Cell::OPEN)
    }

    /// Makes these characters no-turn cells.
    pub fn straight(self, symbols: &str) -> Self {
        self.with(symbols, Cell::NO_TURN)
    }

    /// Takes the numbers as weights. No data, NaN, infinity and `#` are walls.
    pub fn weighted(mut self, weighted: bool) -> Self {
        self.weighted = weighted;
        self
    }

    /// Takes the numbers as classes with these weights.
    pub fn class_costs(mut self, costs: ClassCosts) -> Self {
        self.class_costs = Some(costs);
        self
    }

    fn has_weights(&self) -> bool {
        self.weighted || self.class_costs.is_some()
    }

    /// The grid that `raster` shows.
    pub fn grid(&self, raster: &Raster) -> Result<Grid> {
        for &(symbol, cell) in &self.symbols {
            if self.chosen(Entry::Symbol(symbol)) != Some(cell) {
                bail!(
                    "{} is given to more than one of --wall, --open and --straight",
                    Entry::Symbol(symbol)
                );
            }
        }
        let (shape, bytes) = (raster.shape(), if self.has_weights() { 9.0 } else { 1.0 });
        memory::check(shape.cells() as f64 * bytes, || {
            format!("a grid of {shape} cells")
        })?;
        let mut grid = match &raster.values {
            Values::U8(bytes) => self.through_table(raster, bytes)?,
            values => each_type!(values, values => {
                self.plain_weights(raster, values).map_or_else(|| self.cell_by_cell(raster, values), Ok)
            })?,
        };
        grid.georef.clone_from(&raster.header.georef);
        if raster.header.meaning == Meaning::Symbols && !self.has_weights() {
            let marked = |marks: &[u8]| {
                let unclaimed = marks
                    .iter()
                    .filter(|&&mark| self.chosen(Entry::Symbol(mark.into())).is_none());
                unclaimed
                    .flat_map(|&mark| find(&raster.values, mark))
                    .map(|index| shape.pos(index))
                    .collect::<Vec<_>>()
            };
            (grid.starts, grid.goals) = (marked(b"S"), marked(b"EG"));
            grid.goals.sort();
        }
        Ok(grid)
    }

    /// [`Legend::grid`], with no copy if the raster holds the bytes 0, 1 and 2 in their usual meanings.
    pub fn take(&self, raster: Raster) -> Result<Grid> {
        let is_usual = self.symbols.is_empty()
            && !self.has_weights()
            && raster.highest_plain_byte() <= kind::NO_TURN;
        match (raster.shape(), raster) {
            (
                shape,
                Raster {
                    values: Values::U8(kinds),
                    header,
                    ..
                },
            ) if is_usual => {
                let mut grid = Grid::of_kinds(shape, kinds);
                grid.georef = header.georef;
                Ok(grid)
            }
            (_, raster) => self.grid(&raster),
        }
    }

    /// Lays the walls, no-turn cells and arrows of `overlay` over `grid`, whose own walls and weights stay.
    /// No data in the overlay changes nothing.
    pub fn overlay(&self, grid: &mut Grid, overlay: &Raster) -> Result<()> {
        overlay
            .header
            .require_aligned("overlay", grid.shape(), grid.georef())?;
        grid.cover(
            &Self {
                symbols: self.symbols.clone(),
                see_through: true,
                ..Self::default()
            }
            .grid(overlay)?,
        )
    }

    fn chosen(&self, entry: Entry) -> Option<Cell> {
        self.symbols
            .iter()
            .find(|(symbol, _)| Some(*symbol) == entry.symbol())
            .map(|(_, cell)| *cell)
    }

    /// The cell for an entry, or the reason that there is none.
    #[inline]
    pub(crate) fn cell(&self, entry: Entry, meaning: Meaning) -> Result<Cell, String> {
        let chosen = self.chosen(entry);
        let cell = match (entry, meaning) {
            (Entry::NoData, _) => Some(if self.see_through {
                Cell::OPEN
            } else {
                Cell::WALL
            }),
            (Entry::Number(number), _) if self.has_weights() && chosen != Some(Cell::WALL) => {
                return Ok(chosen
                    .unwrap_or(Cell::OPEN)
                    .with_weight(self.weight(number)?));
            }
            _ if chosen.is_some() => chosen,
            (Entry::Symbol('#'), _) => Some(Cell::WALL),
            _ if self.has_weights() => {
                return Err(format!("{entry} is not a weight; --wall makes it a wall"));
            }
            (Entry::Number(grey), Meaning::Brightness { white }) => {
                Some(Cell::from(grey < white / 2.0))
            }
            (Entry::Symbol('.' | 'G' | 'S' | 'E'), Meaning::Terrain) => Some(Cell::OPEN),
            (Entry::Symbol('@' | 'O' | 'T' | 'W'), Meaning::Terrain) => Some(Cell::WALL),
            _ => entry.symbol().and_then(default_cell),
        };
        cell.ok_or_else(|| match entry {
            Entry::Number(_) => format!(
                "{entry} is not 0 (open), 1 (wall) or 2 (no turn); \
                 if the numbers are costs, pass --weighted, and if it means no data, --nodata {entry}"
            ),
            _ => format!("{entry} is not a known symbol; give it a meaning with --wall, --open or --straight"),
        })
    }

    #[inline]
    fn weight(&self, number: f64) -> Result<f64, String> {
        let shown = Entry::Number(number);
        match &self.class_costs {
            Some(costs) => costs.cost(number).ok_or_else(|| {
                format!(
                    "class {shown} has no cost; add it to --class-costs, or pass --nodata {shown}"
                )
            }),
            None if number < 0.0 => Err(format!(
                "the weight {shown} is negative; if it means no data, pass --nodata {shown}"
            )),
            None => Ok(number),
        }
    }

    /// Bytes have few enough values to work each one out once.
    fn through_table(&self, raster: &Raster, bytes: &[u8]) -> Result<Grid> {
        const UNKNOWN: u8 = 0x80;
        const ARROW: u8 = 0x40;
        let cell_of =
            |byte: u8| self.cell(raster.header.entry_of(byte.into()), raster.header.meaning);
        // Text holds few distinct bytes, and wording a refusal for each of the others would cost more than the rest.
        let (least, most) = bytes.iter().fold((u8::MAX, 0), |(least, most), &byte| {
            (byte.min(least), byte.max(most))
        });
        let cells: [Option<Cell>; 256] = std::array::from_fn(|byte| {
            (least..=most)
                .contains(&(byte as u8))
                .then(|| cell_of(byte as u8).ok())?
        });
        let flagged = |cell: Cell| {
            cell.kind
                | if cell.exits == Headings::EIGHT {
                    0
                } else {
                    ARROW
                }
        };
        let table = cells.map(|cell| cell.map_or(UNKNOWN, flagged));

        let mut kinds: Vec<u8> =
            if (least..=most).all(|byte| table[usize::from(byte)] == byte - least) {
                bytes.iter().map(|byte| byte - least).collect()
            } else {
                bytes.iter().map(|&byte| table[usize::from(byte)]).collect()
            };
        let flags = kinds.iter().fold(0, |flags, kind| flags | kind);
        if flags & UNKNOWN != 0 {
            let index = kinds
                .iter()
                .position(|kind| kind & UNKNOWN != 0)
                .unwrap_or(0);
            return Err(raster.fault(index, cell_of(bytes[index]).err().unwrap_or_default()));
        }
        let cells = cells.map(|cell| cell.unwrap_or(Cell::WALL));
        fn spread<T: Copy + Zeroable>(bytes: &[u8], table: [T; 256]) -> Arc<Vec<T>> {
            collect_large(bytes.iter().map(|&byte| table[usize::from(byte)]))
        }
        let exits = (flags & ARROW != 0).then(|| {
            kinds.iter_mut().for_each(|kind| *kind &= !ARROW);
            spread(bytes, cells.map(|cell| cell.exits))
        });
        let mut grid = Grid::of_kinds(raster.shape(), kinds);
        grid.exits = exits;
        if self.has_weights() {
            let weights = cells.map(Cell::weight);
            grid.weights = match weights.iter().all(|&weight| fits_f32(weight)) {
                true => Weights::Narrow(spread(bytes, weights.map(|weight| weight as f32))),
                false => Weights::Wide(spread(bytes, weights)),
            };
        }
        Ok(grid)
    }

    /// The usual cost raster, in loops that vectorise. Anything odd, and every error, is left to the general case.
    fn plain_weights<T: Sample>(&self, raster: &Raster, values: &[T]) -> Option<Grid> {
        if !self.weighted
            || self.class_costs.is_some()
            || !self.symbols.is_empty()
            || raster.is_text()
            || !raster.strays.is_empty()
        {
            return None;
        }
        let nodata = raster.header.nodata.unwrap_or(f64::NAN);
        let is_wall = |value: f64| value.is_nan() | (value == f64::INFINITY) | (value == nodata);
        let weights = || {
            values
                .iter()
                .map(|value| value.to_f64())
                .map(|value| if is_wall(value) { 0.0 } else { value + 0.0 })
        };
        let (valid, narrow) = weights().fold((true, true), |(a, b), weight| {
            (a & (weight >= 0.0), b & fits_f32(weight))
        });
        let mut grid = Grid::of_kinds(
            raster.shape(),
            values
                .iter()
                .map(|value| is_wall(value.to_f64()).into())
                .collect(),
        );
        grid.weights = match narrow {
            true => Weights::Narrow(collect_large(weights().map(|weight| weight as f32))),
            false => Weights::Wide(collect_large(weights())),
        };
        valid.then_some(grid)
    }

    fn cell_by_cell<T: Sample>(&self, raster: &Raster, values: &[T]) -> Result<Grid> {
        let mut kinds = vec![kind::OPEN; values.len()];
        let (mut narrow, mut wide) = (Vec::<f32>::new(), Vec::<f64>::new());
        narrow.reserve_exact(if self.has_weights() { values.len() } else { 0 });
        let mut arrows = Vec::new();
        for (index, value) in values.iter().enumerate() {
            let entry = match raster.header.entry_of(value.to_f64()) {
                Entry::NoData => raster.entry(index),
                entry => entry,
            };
            let cell = self
                .cell(entry, raster.header.meaning)
                .map_err(|cause| raster.fault(index, cause))?;
            kinds[index] = cell.kind;
            if cell.exits != Headings::EIGHT {
                arrows.push((index, cell));
            }
            if self.has_weights() && wide.is_empty() && fits_f32(cell.weight()) {
                narrow.push(cell.weight() as f32);
            } else if self.has_weights() {
                if wide.is_empty() {
                    wide.reserve_exact(values.len());
                    wide.extend(std::mem::take(&mut narrow).into_iter().map(f64::from));
                }
                wide.push(cell.weight());
            }
        }
        let mut grid = Grid::of_kinds(raster.shape(), kinds);
        if self.has_weights() {
            grid.weights = if wide.is_empty() {
                Weights::Narrow(narrow.into())
            } else {
                Weights::Wide(wide.into())
            };
        }
        arrows
            .into_iter()
            .try_for_each(|(index, cell)| grid.set(raster.shape().pos(index), cell))?;
        Ok(grid)
    }
}

fn collect_large<T: Zeroable>(values: impl ExactSizeIterator<Item = T>) -> Arc<Vec<T>> {
    let mut all = memory::zeroed(values.len());
    all.iter_mut()
        .zip(values)
        .for_each(|(slot, value)| *slot = value);
    Arc::new(all)
}

fn fits_f32(weight: f64) -> bool {
    f64::from(weight as f32) == weight
}

/// The indices that hold an ASCII character.
fn find(values: &Values, symbol: u8) -> Vec<usize> {
    match values {
        Values::U8(bytes) => memchr::memchr_iter(symbol, bytes).collect(),
        _ => (0..values.len())
            .filter(|&index| values.get(index) == f64::from(symbol))
            .collect(),
    }
}
