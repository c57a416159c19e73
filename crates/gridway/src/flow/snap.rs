//! Moving gauges onto the raster's own rivers.
//!
//! Each tile within reach of a point offers its best cell, and the best of those wins. Cells are
//! compared in a total order, so the tiles cannot change the choice.

use super::accumulation::{self, Accumulation};
use super::arrow::NO_DATA;
use super::drainage::Drainage;
use super::tile::Tile;
use crate::control::option;
use crate::error::{Result, bail};
use crate::geo::{Distance, Radius};
use crate::grid::Values;
use crate::space::{Pos, Window};
use std::collections::BTreeMap;

/// Where a point was moved to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// The cell.
    pub pos: Pos,
    /// How far it moved, in the unit of the radius.
    pub distance: f64,
}

/// A cell that a point might move to. The least is the best, field by field.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Candidate {
    /// How far its catchment is from the stated area; with none stated, minus its size.
    misfit: f64,
    distance: f64,
    pos: Pos,
}

fn keep_better(best: &mut Option<Candidate>, candidate: Candidate) {
    if best.is_none_or(|best| candidate < best) {
        *best = Some(candidate);
    }
}

/// The search round one point.
#[derive(Clone, Copy)]
struct Search {
    /// The point's index.
    point: usize,
    from: Pos,
    /// The stated area of its catchment, in km².
    area: Option<f64>,
    /// It holds every cell within the radius.
    bounds: Window,
}

impl Search {
    /// The best cell in one tile, given the size of each cell's catchment.
    fn best_in(&self, tile: &Tile, sizes: &Values, radius: &Radius) -> Option<Candidate> {
        let near = self.bounds.overlap(tile.window);
        let mut best = None;
        for row in near.rows() {
            for col in near.cols() {
                let pos = Pos::new(row, col);
                let delta = self.from.delta_to(pos);
                if tile.arrows[tile.cell(pos)] == NO_DATA || !radius.covers(self.from.row, delta) {
                    continue;
                }
                let size = sizes.get(tile.window.index(pos));
                let candidate = Candidate {
                    misfit: self.area.map_or(-size, |area| (size - area).abs()),
                    distance: radius.measure(self.from.row, delta),
                    pos,
                };
                keep_better(&mut best, candidate);
            }
        }
        best
    }
}

pub(super) fn snap(
    drainage: &Drainage,
    points: &[(Pos, Option<f64>)],
    radius: Distance,
) -> Result<Vec<Snapped>> {
    let shape = drainage.shape();
    let georef = drainage.header.georef();
    let radius = Radius::new(radius, georef, shape, &option("snap").to_string())?;

    let mut by_count = Vec::new();
    let mut by_area = Vec::new();
    for (point, &(from, area)) in points.iter().enumerate() {
        shape.require("point", from)?;
        let reach = radius.reach(from.row, shape);
        let search = Search {
            point,
            from,
            area,
            bounds: Window::around([from].into_iter()).grown(reach, shape),
        };
        match area {
            Some(_) => by_area.push(search),
            None => by_count.push(search),
        }
    }
    if !by_area.is_empty() && georef.is_none() {
        // Fails here, as the accumulation's own error would name an option that was not given.
        drainage.ground("snapping to area_km2")?;
    }
    let mut best = vec![None; points.len()];
    let cells = Accumulation::new();
    let areas = Accumulation::new().metric(true);
    run_searches(drainage, &by_count, &cells, &radius, &mut best)?;
    run_searches(drainage, &by_area, &areas, &radius, &mut best)?;

    let mut snapped = Vec::with_capacity(points.len());
    for (found, (from, _)) in best.into_iter().zip(points) {
        let Some(Candidate { pos, distance, .. }) = found else {
            bail!(
                "the point {from} has no cell with data within the {} radius",
                option("snap")
            );
        };
        snapped.push(Snapped { pos, distance });
    }
    Ok(snapped)
}

/// Sets the `best` cell of each search's point, with catchments measured by `size`.
fn run_searches(
    drainage: &Drainage,
    searches: &[Search],
    size: &Accumulation,
    radius: &Radius,
    best: &mut [Option<Candidate>],
) -> Result<()> {
    if searches.is_empty() {
        return Ok(());
    }
    let mut by_tile = BTreeMap::<usize, Vec<&Search>>::new();
    for search in searches {
        for tile in drainage.plan.tiling.tiles_under(search.bounds) {
            by_tile.entry(tile).or_default().push(search);
        }
    }
    let sizes = accumulation::layer(drainage, size)?;
    let search_tile = |tile: &Tile| {
        let sizes = sizes.compute(tile)?;
        let mut offers = Vec::new();
        for search in &by_tile[&tile.index] {
            if let Some(candidate) = search.best_in(tile, &sizes, radius) {
                offers.push((search.point, candidate));
            }
        }
        Ok(offers)
    };
    let pass = drainage.pass("snapping").only(by_tile.keys().copied());
    pass.run(search_tile, |offers| {
        for (point, candidate) in offers {
            keep_better(&mut best[point], candidate);
        }
        Ok(())
    })
}
