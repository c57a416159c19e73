//! The catchments of given points: each is labelled with its number, and labels travel upstream.

use super::arrow::NO_DATA;
use super::drainage::Drainage;
use super::points;
use super::tile::Tile;
use crate::error::Result;
use crate::grid::ValueType;
use crate::space::Pos;
use crate::tiles::LazyRaster;

pub(super) fn layer<'a>(drainage: &'a Drainage, points: &'a [Pos]) -> Result<LazyRaster<'a, Tile>> {
    let labels = labels(drainage, points)?;
    Ok(drainage.lazy_raster(ValueType::U32, 0.0, move |tile| {
        Ok(tile.unframed(&labels(tile), 0, |label| label).into())
    }))
}

/// A function that gives each cell of a tile the number, from 1, of the first point that it drains
/// through, or 0.
pub(super) fn labels<'a>(
    drainage: &'a Drainage,
    points: &'a [Pos],
) -> Result<impl Fn(&Tile) -> Vec<u32> + Sync + 'a> {
    let by_tile = points::by_tile(drainage, points)?;
    drainage.path_values(move |tile| {
        let mut labels = tile.filled(0);
        for &point in by_tile.get(&tile.index).into_iter().flatten() {
            let cell = tile.cell(points[point]);
            // Of several points on one cell, the first counts.
            if tile.arrows[cell] != NO_DATA && labels[cell] == 0 {
                labels[cell] = point as u32 + 1;
            }
        }
        labels
    })
}
