//! Height above the nearest drainage: each stream cell's height travels upstream like a label.

use super::arrow::NO_DATA;
use super::drainage::Drainage;
use super::forest::PathValue;
use super::sampler::{numbers, require_declared_nodata, require_room};
use super::threshold::{StreamCells, Threshold};
use super::tile::Tile;
use crate::error::Result;
use crate::grid::ValueType;
use crate::tiles::{LazyRaster, Reader, Source, scaled};
use std::fmt;
use std::sync::Arc;

/// The heights for [`Layer::Hand`](crate::Layer::Hand).
#[derive(Clone)]
pub struct Elevation(Arc<dyn Source>);

impl Elevation {
    /// A raster that is aligned with the arrows. A file's scale and offset are applied, with a
    /// note.
    pub fn new(heights: impl Source) -> Self {
        Self(scaled(Arc::new(heights), "heights"))
    }
}

impl fmt::Debug for Elevation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Elevation({})", self.0.header().shape)
    }
}

/// The height of the first stream cell on a path, if it has one. NaN if that cell has no height.
#[derive(Clone, Copy, Default)]
struct StreamHeight(Option<f64>);

impl PathValue for StreamHeight {
    fn then(self, rest: Self) -> Self {
        Self(self.0.or(rest.0))
    }
}

/// Fails if the heights lie elsewhere than the arrows, or cannot be read within the limit.
pub(super) fn check(drainage: &Drainage, Elevation(source): &Elevation) -> Result<()> {
    let georef = drainage.header.georef();
    let header = source.header();
    header.require_aligned("raster of heights", drainage.shape(), georef)?;
    require_room(drainage, &**source)
}

pub(super) fn layer<'a>(
    drainage: &'a Drainage,
    threshold: Threshold,
    Elevation(source): &'a Elevation,
) -> Result<LazyRaster<'a, Tile>> {
    let streams = StreamCells::new(drainage, threshold)?;
    let reader = Reader::new(&**source, &drainage.plan);
    let read = move |tile: &Tile| numbers(&reader.read(tile.index)?.raster, tile.window);
    let paths = drainage.node_paths(|tile| {
        let heights = read(tile)?;
        let has_arrow = |index| tile.arrows[tile.cell(tile.window.pos(index))] != NO_DATA;
        require_declared_nodata(source.header(), &heights, has_arrow)?;
        stream_heights(tile, &streams, &heights)
    })?;
    Ok(drainage.lazy_raster(ValueType::F64, f64::NAN, move |tile| {
        let heights = read(tile)?;
        let mut below = stream_heights(tile, &streams, &heights)?;
        tile.extend_paths(&mut below, drainage.graph.onward_of(tile.index, &paths));
        let mut hand = tile.unframed(&below, f64::NAN, |below| below.0.unwrap_or(f64::NAN));
        for (value, height) in hand.iter_mut().zip(heights) {
            *value = height - *value;
        }
        Ok(hand.into())
    }))
}

/// Each cell's own value: its height if it is a stream.
fn stream_heights(
    tile: &Tile,
    streams: &StreamCells,
    heights: &[f64],
) -> Result<Vec<StreamHeight>> {
    let arrows = streams.arrows(tile)?;
    let mut values = tile.filled(StreamHeight(None));
    for (index, cell) in tile.rows().flat_map(|(_, cells)| cells).enumerate() {
        if arrows[index] != NO_DATA {
            values[cell] = StreamHeight(Some(heights[index]));
        }
    }
    Ok(values)
}
