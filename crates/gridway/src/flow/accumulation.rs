//! What drains through each cell: a count of cells, or a sum of weights and areas.
//!
//! Counts need no pass of their own to join the tiles, as the links hold them. Sums take one.

use super::arrow::NO_DATA;
use super::drainage::Drainage;
use super::inflows::Inflows;
use super::integer::{Integer, Width};
use super::sum::Sum;
use super::tile::Tile;
use crate::control::{note, option, switch};
use crate::error::{Result, bail, invalid};
use crate::geo::Ground;
use crate::grid::{Entry, Raster, ValueType, Values};
use crate::tiles::{LazyRaster, Reader, Source, scaled};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What [`Layer::Accumulation`](crate::Layer::Accumulation) sums. By default it counts cells, the
/// cell itself included, with 0 for no data.
///
/// ```
/// use gridway::{Accumulation, Flow, Layer, Raster};
///
/// let flow: Flow = "RRR".parse()?;
/// let rain = Accumulation::new().weights(Raster::new(1, 3, vec![0.5, 2.0, 1.0])?);
/// assert_eq!(flow.layer(&Layer::Accumulation(rain))?.get((0, 2)), Some(3.5));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Accumulation {
    exclude_self: bool,
    weights: Option<Arc<dyn Source>>,
    metric: bool,
}

impl Accumulation {
    /// A count of cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves the cell itself out, as ArcGIS does. A count then has its type's maximum for no
    /// data.
    pub fn exclude_self(self, exclude_self: bool) -> Self {
        Self {
            exclude_self,
            ..self
        }
    }

    /// Sums an aligned raster's values in place of ones, as floats. A cell with no weight adds 0,
    /// with a note. A file's scale and offset are applied, also with a note.
    pub fn weights(self, weights: impl Source) -> Self {
        Self {
            weights: Some(scaled(Arc::new(weights), "weights")),
            ..self
        }
    }

    /// Sums each cell's area in km², times its weight if there are weights.
    pub fn metric(self, metric: bool) -> Self {
        Self { metric, ..self }
    }
}

impl fmt::Debug for Accumulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Accumulation(exclude_self: {}, weighted: {}, metric: {})",
            self.exclude_self,
            self.weights.is_some(),
            self.metric,
        )
    }
}

/// Fails if the weights lie elsewhere than the arrows, or cannot be read within the limit.
pub(super) fn check(drainage: &Drainage, options: &Accumulation) -> Result<()> {
    let Some(weights) = options.weights.as_deref() else {
        return Ok(());
    };
    let header = weights.header();
    let georef = drainage.header.georef();
    header.require_aligned("raster of weights", drainage.shape(), georef)?;
    if !drainage.plan.has_room_for(weights) {
        return Err(header.blame(invalid!(
            "the weights do not fit in {}; store them as a tiled GeoTIFF",
            option("memory")
        )));
    }
    Ok(())
}

pub(super) fn layer<'a>(
    drainage: &'a Drainage,
    options: &'a Accumulation,
) -> Result<LazyRaster<'a, Tile>> {
    if options.weights.is_none() && !options.metric {
        Ok(count_layer(drainage, options.exclude_self))
    } else {
        sum_layer(drainage, options)
    }
}

/// The layer of counts.
pub(super) fn count_layer(drainage: &Drainage, exclude_self: bool) -> LazyRaster<'_, Tile> {
    let width = drainage.width;
    let nodata = if exclude_self { width.largest() } else { 0.0 };
    let inflows = drainage.graph.cell_inflows();
    drainage.lazy_raster(width.value_type(), nodata, move |tile| {
        let inflows = drainage.graph.inflows_of(tile.index, &inflows);
        Ok(counts(tile, &inflows, exclude_self, width))
    })
}

/// One tile's counts.
pub(super) fn counts(
    tile: &Tile,
    inflows: &Inflows<u64>,
    exclude_self: bool,
    width: Width,
) -> Values {
    match width {
        Width::U32 => counts_as::<u32>(tile, inflows, exclude_self),
        Width::U64 => counts_as::<u64>(tile, inflows, exclude_self),
    }
}

fn counts_as<T: Integer>(tile: &Tile, inflows: &Inflows<u64>, exclude_self: bool) -> Values {
    let mut counts = tile.ones::<T>();
    inflows.accumulate(tile, &mut counts, T::narrowed);
    let no_data = if exclude_self { T::MAX } else { T::default() };
    let excluded = T::from(exclude_self);
    T::wrap(tile.unframed(&counts, no_data, |count| count - excluded))
}

fn sum_layer<'a>(
    drainage: &'a Drainage,
    options: &'a Accumulation,
) -> Result<LazyRaster<'a, Tile>> {
    let mut ground = None;
    if options.metric {
        ground = Some(drainage.areas(switch("metric"))?);
    }
    let source = options.weights.as_deref();
    let reader = source.map(|source| Reader::new(source, &drainage.plan));
    let weigh = move |tile: &Tile| -> Result<Weights> {
        let mut weights = match &reader {
            Some(reader) => Weights::read(tile, &reader.read(tile.index)?.raster)?,
            None => Weights::ones(tile),
        };
        if let Some(ground) = &ground {
            weights.scale_by_area(tile, ground);
        }
        Ok(weights)
    };

    let missing = AtomicUsize::new(0);
    let inflows = drainage.inflows(|tile| {
        let weights = weigh(tile)?;
        missing.fetch_add(weights.missing, Ordering::Relaxed);
        Ok(weights.to_sums())
    })?;
    let missing = missing.into_inner();
    if missing > 0 {
        note(format!(
            "{missing} cells have an arrow but no weight, and add 0"
        ));
    }
    Ok(drainage.lazy_raster(ValueType::F64, f64::NAN, move |tile| {
        let inflows = drainage.graph.inflows_of(tile.index, &inflows);
        sums(tile, &inflows, &weigh(tile)?, options.exclude_self)
    }))
}

/// One tile's sums.
pub(super) fn sums(
    tile: &Tile,
    inflows: &Inflows<Sum>,
    weights: &Weights,
    exclude_self: bool,
) -> Result<Values> {
    let mut sums = weights.to_sums();
    inflows.accumulate(tile, &mut sums, |sum| sum);
    if exclude_self {
        for (sum, &own) in sums.iter_mut().zip(&weights.values) {
            *sum = *sum - Sum::of(own);
        }
    }
    let sums = tile.unframed(&sums, f64::NAN, Sum::value);
    if sums.iter().filter(|sum| sum.is_finite()).count() != tile.cells_with_data {
        bail!("a sum of the weights is too large to hold; scale them down");
    }
    Ok(sums.into())
}

/// What each cell of a tile adds to a sum.
pub(super) struct Weights {
    values: Vec<f64>,
    /// The cells that have an arrow but no weight.
    missing: usize,
}

impl Weights {
    pub fn ones(tile: &Tile) -> Self {
        Self {
            values: tile.ones(),
            missing: 0,
        }
    }

    /// From the part of a raster of weights that lies under the tile.
    pub fn read(tile: &Tile, part: &Raster) -> Result<Self> {
        let mut values = tile.filled(0.0);
        let mut missing = 0;
        for (index, cell) in tile.rows().flat_map(|(_, cells)| cells).enumerate() {
            if tile.arrows[cell] == NO_DATA {
                continue;
            }
            match part.entry(index) {
                Entry::Number(weight) if weight.is_finite() => values[cell] = weight,
                Entry::NoData | Entry::Symbol('#') => missing += 1,
                entry => {
                    let cause = format!("{entry} is not a finite weight");
                    return Err(part.header.fault_at(tile.pos(cell), cause));
                }
            }
        }
        Ok(Self { values, missing })
    }

    fn scale_by_area(&mut self, tile: &Tile, ground: &Ground) {
        for (row, cells) in tile.rows() {
            let area = ground.square_km(row);
            for weight in &mut self.values[cells] {
                *weight *= area;
            }
        }
    }

    pub fn to_sums(&self) -> Vec<Sum> {
        self.values.iter().copied().map(Sum::of).collect()
    }
}
