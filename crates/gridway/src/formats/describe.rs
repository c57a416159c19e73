//! How a file was understood.

use crate::grid::{Cell, Entry, Legend, Meaning, Raster};

/// What a [`Raster`] holds, in words and numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// The format's name.
    pub format: &'static str,
    /// `text`, or a NumPy type such as `uint8`.
    pub value_type: String,
    /// Each value, what it means on a plain map if anything, and its number of cells; empty if
    /// there are many.
    pub kinds: Vec<(String, Option<&'static str>, usize)>,
    /// The least and the greatest number.
    pub range: Option<(f64, f64)>,
    /// The cells with no data.
    pub missing: usize,
    /// What the map coordinates measure, if there are any.
    pub unit: Option<&'static str>,
    /// The least and greatest x, then the least and greatest y.
    pub bounds: Option<[f64; 4]>,
}

impl Description {
    /// Looks at every cell.
    pub fn of(raster: &Raster) -> Self {
        let header = &raster.header;
        let value_type = if raster.is_text() {
            "text".into()
        } else {
            header.value_type.name()
        };
        let mut description = Self {
            format: header.origin.format,
            value_type,
            kinds: kinds_of(raster),
            range: None,
            missing: 0,
            unit: header.georef().map(|georef| georef.crs().unit().name()),
            bounds: header.georef().map(|georef| georef.bounds(header.shape)),
        };
        for index in 0..header.shape.cells() {
            match raster.entry(index) {
                Entry::Number(number) => {
                    let (least, most) = description.range.unwrap_or((number, number));
                    description.range = Some((least.min(number), most.max(number)));
                }
                Entry::NoData => description.missing += 1,
                Entry::Symbol(_) => {}
            }
        }
        description
    }
}

fn kinds_of(raster: &Raster) -> Vec<(String, Option<&'static str>, usize)> {
    const MOST_NUMBERS: usize = 24;
    const MOST_SYMBOLS: usize = 96;
    let most = if raster.is_text() {
        MOST_SYMBOLS
    } else {
        MOST_NUMBERS
    };
    let mut census = raster.census(most).unwrap_or_default();
    census.retain(|(entry, _)| *entry != Entry::NoData);

    // Among weights or codes, a 1 is no wall.
    let role = |entry| role_on_map(entry, raster.header.meaning);
    let is_map = raster.is_text() || census.iter().all(|&(entry, _)| role(entry).is_some());
    let mut kinds = Vec::new();
    for (entry, count) in census {
        let value = match entry.symbol() {
            Some(symbol) => symbol.escape_debug().to_string(),
            None => entry.to_string(),
        };
        kinds.push((value, if is_map { role(entry) } else { None }, count));
    }
    kinds
}

/// What an entry means under the default legend.
fn role_on_map(entry: Entry, meaning: Meaning) -> Option<&'static str> {
    // A Moving AI map has no marks.
    if meaning != Meaning::Terrain {
        match entry.symbol() {
            Some('S') => return Some("start"),
            Some('E' | 'G') => return Some("goal"),
            _ => {}
        }
    }
    Some(match Legend::new().cell(entry, meaning)? {
        Cell::OPEN => "open",
        Cell::WALL => "wall",
        Cell::NO_TURN => "no turn",
        _ => "arrow",
    })
}
