//! The catchments of given points: each is labelled with its number, and labels travel upstream.

use super::arrow::NO_DATA;
use super::drainage::Drainage;
use super::points;
use super::tile::Tile;
use crate::error::Result;
use crate::grid::ValueType;
use crate::space::Pos;
use crate::tiles::LazyRaster;

/// A point's label is its entry in `numbers`, or with none its place in the list, from 1.
pub(super) fn layer<'a>(
    drainage: &'a Drainage,
    points: impl AsRef<[Pos]> + Sync + 'a,
    numbers: Option<&'a [u32]>,
) -> Result<LazyRaster<'a, Tile>> {
    let labels = labels(drainage, points)?;
    Ok(drainage.lazy_raster(ValueType::U32, 0.0, move |tile| {
        let mut labels = tile.unframed(&labels(tile), 0, |label| label);
        if let Some(numbers) = numbers {
            for label in labels.iter_mut().filter(|label| **label != 0) {
                *label = numbers[*label as usize - 1];
            }
        }
        Ok(labels.into())
    }))
}

/// A function that gives each cell of a tile the number, from 1, of the first point that it drains
/// through, or 0.
pub(super) fn labels<'a>(
    drainage: &'a Drainage,
    points: impl AsRef<[Pos]> + Sync + 'a,
) -> Result<impl Fn(&Tile) -> Vec<u32> + Sync + 'a> {
    let by_tile = points::by_tile(drainage, points.as_ref())?;
    drainage.path_values(move |tile| {
        let mut labels = tile.filled(0);
        for &point in by_tile.get(&tile.index).into_iter().flatten() {
            let cell = tile.cell(points.as_ref()[point]);
            // Of several points on one cell, the first counts.
            if tile.arrows[cell] != NO_DATA && labels[cell] == 0 {
                labels[cell] = point as u32 + 1;
            }
        }
        labels
    })
}
