//! How a file was understood.

use crate::geo::Unit;
use crate::grid::{Cell, Entry, Legend, Meaning, Raster};

/// What a [`Raster`] holds, in words and numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// The format's name.
    pub format: &'static str,
    /// `text`, or a NumPy type such as `uint8`.
    pub value_type: String,
    /// Each value, what it means on a plain map if anything, and its number of cells; empty if there are many.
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

fn meaning(entry: Entry, of: Meaning) -> Option<&'static str> {
    let mark = entry.symbol().filter(|_| of != Meaning::Terrain);
    Some(match mark {
        Some('S') => "start",
        Some('E' | 'G') => "goal",
        _ => match Legend::new().cell(entry, of).ok()? {
            Cell::OPEN => "open",
            Cell::WALL => "wall",
            Cell::NO_TURN => "no turn",
            _ => "arrow",
        },
    })
}

impl Description {
    /// Looks at every cell.
    pub fn of(raster: &Raster) -> Self {
        const MOST_KINDS: usize = 24;
        let (mut range, mut missing) = (None::<(f64, f64)>, 0);
        for index in 0..raster.shape().cells() {
            match raster.entry(index) {
                Entry::Number(n) => {
                    range = Some(range.map_or((n, n), |(least, most)| (least.min(n), most.max(n))))
                }
                Entry::NoData => missing += 1,
                Entry::Symbol(_) => {}
            }
        }
        let mut census = raster
            .census(if raster.is_text() {
                4 * MOST_KINDS
            } else {
                MOST_KINDS
            })
            .unwrap_or_default();
        census.retain(|(entry, _)| *entry != Entry::NoData);
        let is_map = raster.is_text()
            || census
                .iter()
                .all(|&(entry, _)| meaning(entry, raster.header.meaning).is_some());
        let kind = |(entry, count): (Entry, usize)| {
            let value = entry.symbol().map_or_else(
                || entry.to_string(),
                |symbol| symbol.escape_debug().to_string(),
            );
            (
                value,
                meaning(entry, raster.header.meaning).filter(|_| is_map),
                count,
            )
        };
        let value_type = match (
            raster.header.value_type.letter(),
            raster.header.value_type.size(),
        ) {
            _ if raster.is_text() => "text".into(),
            (letter, size) => format!(
                "{}{}",
                if letter == 'u' {
                    "uint"
                } else if letter == 'i' {
                    "int"
                } else {
                    "float"
                },
                8 * size
            ),
        };
        let unit = raster.georef().map(|georef| match georef.unit {
            Unit::Metres(1.0) => "metres",
            Unit::Metres(factor) if factor < 0.31 && factor > 0.3 => "feet",
            Unit::Metres(_) => "projected units",
            Unit::Degrees => "degrees",
            Unit::Mercator => "Web Mercator metres",
            Unit::Unknown => "unknown units",
        });
        let bounds = raster.georef().map(|georef| georef.bounds(raster.shape()));
        let kinds = census.into_iter().map(kind).collect();
        Self {
            format: raster.header.origin.format,
            value_type,
            kinds,
            range,
            missing,
            unit,
            bounds,
        }
    }
}
