//! The length of each cell's path to its outlet: the lengths of its moves, summed upstream.

use super::drainage::Drainage;
use super::sum::Sum;
use super::tile::Tile;
use crate::error::Result;
use crate::geo::Ground;
use crate::grid::ValueType;
use crate::space::Heading;
use crate::tiles::LazyRaster;

/// In metres on `ground`, or with none in moves.
pub(super) fn layer(drainage: &Drainage, ground: Option<Ground>) -> Result<LazyRaster<'_, Tile>> {
    let lengths =
        drainage.path_values(move |tile| move_lengths(drainage, tile, ground.as_ref()))?;
    Ok(drainage.lazy_raster(ValueType::F64, f64::NAN, move |tile| {
        Ok(tile.unframed(&lengths(tile), f64::NAN, Sum::value).into())
    }))
}

/// The length of each cell's own move. An outlet's arrow is no part of a path.
fn move_lengths(drainage: &Drainage, tile: &Tile, ground: Option<&Ground>) -> Vec<Sum> {
    let mut lengths = moves(tile, |row| match ground {
        Some(ground) => Heading::ALL.map(|heading| ground.metres(row, heading.delta())),
        None => [1.0; 8],
    });
    for cell in drainage.outlets(tile) {
        lengths[cell] = Sum::default();
    }
    lengths
}

/// The length of each cell's arrow, given that of each heading in a row.
pub(super) fn moves(tile: &Tile, lengths_in_row: impl Fn(usize) -> [f64; 8]) -> Vec<Sum> {
    let mut lengths = tile.filled(Sum::default());
    for (row, cells) in tile.rows() {
        let by_heading = lengths_in_row(row);
        for cell in cells {
            let length = by_heading.get(usize::from(tile.arrows[cell]));
            lengths[cell] = Sum::of(length.copied().unwrap_or(0.0));
        }
    }
    lengths
}
