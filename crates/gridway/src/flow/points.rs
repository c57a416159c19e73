//! Reading results at a few points, from just the tiles that hold them.

use super::drainage::Drainage;
use super::tile::Tile;
use crate::error::Result;
use crate::space::Pos;
use crate::tiles::LazyRaster;
use std::collections::BTreeMap;

/// The indices of the points in each tile that has any. A point off the raster is an error.
pub(super) fn by_tile(drainage: &Drainage, points: &[Pos]) -> Result<BTreeMap<usize, Vec<usize>>> {
    let mut by_tile = BTreeMap::<usize, Vec<usize>>::new();
    for (point, &pos) in points.iter().enumerate() {
        drainage.shape().require("point", pos)?;
        let tile = drainage.plan.tiling.tile_at(pos);
        by_tile.entry(tile).or_default().push(point);
    }
    Ok(by_tile)
}

/// A value for each point: `solve` runs once on each tile with points, and `read` takes a point's
/// value from its result.
pub(super) fn pick<S, T: Send>(
    drainage: &Drainage,
    points: &[Pos],
    solve: impl Fn(&Tile) -> Result<S> + Sync,
    read: impl Fn(&Tile, &S, Pos) -> T + Sync,
) -> Result<Vec<T>> {
    let by_tile = by_tile(drainage, points)?;
    let pass = drainage.pass("tracing").only(by_tile.keys().copied());
    let mut picked = pass.collect(|tile| {
        let solved = solve(tile)?;
        let mut picked = Vec::new();
        for &point in &by_tile[&tile.index] {
            picked.push((point, read(tile, &solved, points[point])));
        }
        Ok(picked)
    })?;
    picked.sort_unstable_by_key(|&(point, _)| point);
    Ok(picked.into_iter().map(|(_, value)| value).collect())
}

/// A layer's value at each point.
pub(super) fn values_at(
    drainage: &Drainage,
    layer: &LazyRaster<Tile>,
    points: &[Pos],
) -> Result<Vec<f64>> {
    let solve = |tile: &Tile| layer.compute(tile);
    pick(drainage, points, solve, |tile, values, pos| {
        values.get(tile.window.index(pos))
    })
}
