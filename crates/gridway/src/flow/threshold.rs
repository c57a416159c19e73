//! Where a stream begins, and which cells that makes streams.

use super::accumulation::{self, Accumulation};
use super::arrow::NO_DATA;
use super::drainage::Drainage;
use super::tile::Tile;
use crate::control::option;
use crate::error::{Error, Result, bail, quoted};
use crate::tiles::LazyRaster;
use std::str::FromStr;
use std::sync::LazyLock;

/// The units that an area may be given in, each with its km².
const UNITS: [(&str, f64); 4] = [
    ("km2", 1.0),
    ("mi2", 2.589_988_110_336),
    ("m2", 1e-6),
    ("ha", 0.01),
];
/// Three cells of 0.1 km² must reach 0.3 km², however each was rounded.
const AREA_SLACK: f64 = 1e-12;

/// What must drain through a cell, itself included, to make it a stream. It parses from an area
/// such as `10km2`, `50ha`, `9000m2` or `4mi2`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Threshold {
    /// At least so many cells.
    Cells(u64),
    /// At least so many km².
    Km2(f64),
}

impl FromStr for Threshold {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.trim().to_lowercase().replace('²', "2");
        for (unit, km2) in UNITS {
            if let Some(number) = plain.strip_suffix(unit)
                && let Ok(area) = number.trim().parse::<f64>()
                && is_area(area)
            {
                return Ok(Self::Km2(area * km2));
            }
        }
        let text = quoted(text);
        bail!("{text} is not an area with its unit, such as 10km2, 50ha, 9000m2 or 4mi2")
    }
}

fn is_area(area: f64) -> bool {
    area.is_finite() && area >= 0.0
}

/// Tells the stream cells of any tile.
pub(super) struct StreamCells<'a> {
    sizes: LazyRaster<'a, Tile>,
    least: f64,
}

impl<'a> StreamCells<'a> {
    /// An area takes a pass.
    pub fn new(drainage: &'a Drainage, threshold: Threshold) -> Result<Self> {
        static AREAS: LazyLock<Accumulation> = LazyLock::new(|| Accumulation::new().metric(true));
        match threshold {
            Threshold::Cells(cells) => Ok(Self {
                sizes: accumulation::count_layer(drainage, false),
                least: cells as f64,
            }),
            Threshold::Km2(area) => {
                if !is_area(area) {
                    bail!("{} must be 0 or more, not {area}", option("min-area"));
                }
                // Fails here, as the accumulation's own error would name another option.
                drainage.areas(option("min-area"))?;
                Ok(Self {
                    sizes: accumulation::layer(drainage, &AREAS)?,
                    least: area * (1.0 - AREA_SLACK),
                })
            }
        }
    }

    /// The arrows of the tile's own cells, row by row, with no data off the streams.
    pub fn arrows(&self, tile: &Tile) -> Result<Vec<u8>> {
        let mut arrows = tile.unframed(&tile.arrows, NO_DATA, |arrow| arrow);
        let sizes = self.sizes.compute(tile)?;
        let mut done = 0;
        for batch in sizes.batches() {
            for (arrow, &size) in arrows[done..].iter_mut().zip(&batch) {
                *arrow = if size >= self.least { *arrow } else { NO_DATA };
            }
            done += batch.len();
        }
        Ok(arrows)
    }
}
