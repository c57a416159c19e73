//! Running every point's search, tile by tile.
//!
//! The threads share each point's best cell so far, which lets them pass over most tiles at a
//! glance. Cells are compared in a total order, so neither tiles nor timing can change the choice.

use super::blocks::{Block, Wanted};
use super::search::{Candidate, Catchments, Reach, Search, keep_better};
use crate::control::{self, lock};
use crate::error::Result;
use crate::flow::accumulation::{self, Accumulation};
use crate::flow::drainage::Drainage;
use crate::flow::tile::Tile;
use crate::geo::Distance;
use crate::space::{Pos, Window};
use std::sync::Mutex;

const TASK: &str = "snapping";
const SEARCHES_BETWEEN_REPORTS: usize = 64;
/// Putting a tile into blocks costs about as much as so many scans of it.
const SCANS_WORTH_BLOCKS: usize = 4;

/// Where a point was moved to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// The cell.
    pub pos: Pos,
    /// How far it moved, in the unit of the radius.
    pub distance: f64,
}

/// One point's best cell so far.
type Best = Mutex<Option<Candidate>>;

/// `None` for a point that has no cell with data within the radius.
pub(in crate::flow) fn snap(
    drainage: &Drainage,
    points: &[(Pos, Option<f64>)],
    radius: Distance,
) -> Result<Vec<Option<Snapped>>> {
    let shape = drainage.shape();
    let georef = drainage.header.georef();
    let reach = Reach::new(radius, georef, drainage.lattice)?;

    let mut by_count = Vec::new();
    let mut by_area = Vec::new();
    for (point, &(from, area)) in points.iter().enumerate() {
        shape.require("point", from)?;
        let searches = reach.searches(point, from, area);
        match area {
            Some(_) => by_area.extend(searches),
            None => by_count.extend(searches),
        }
    }
    if !by_area.is_empty() && georef.is_none() {
        // Fails here, as the accumulation's own error would name an option that was not given.
        drainage.ground("snapping to area_km2")?;
    }
    let best: Vec<_> = points.iter().map(|_| Best::default()).collect();
    run_searches(drainage, by_count, Wanted::Largest, &best)?;
    run_searches(drainage, by_area, Wanted::Any, &best)?;

    let snapped = |Candidate { pos, distance, .. }| Snapped { pos, distance };
    Ok(best.iter().map(|found| lock(found).map(snapped)).collect())
}

/// Sets the `best` cell of each search's point. The largest catchment is that of the most cells,
/// and any other is sought in km².
fn run_searches(
    drainage: &Drainage,
    searches: Vec<Search>,
    wanted: Wanted,
    best: &[Best],
) -> Result<()> {
    if searches.is_empty() {
        return Ok(());
    }
    let tiles = tiles_in_reach(drainage, &searches)?;
    let searches = SearchesByRow::new(searches);
    let size = Accumulation::new().metric(wanted == Wanted::Any);
    let sizes = accumulation::layer(drainage, &size)?;
    let search_tile = |tile: &Tile| {
        let catchments = Catchments {
            tile,
            sizes: sizes.compute(tile)?,
        };
        search_in(&catchments, &searches.reaching(tile.window), wanted, best)
    };
    drainage.pass(TASK).only(tiles).run(search_tile, Ok)
}

fn tiles_in_reach(drainage: &Drainage, searches: &[Search]) -> Result<Vec<usize>> {
    let tiling = &drainage.plan.tiling;
    let mut is_reached = vec![false; tiling.count()];
    for (done, search) in searches.iter().enumerate() {
        if done % SEARCHES_BETWEEN_REPORTS == 0 {
            control::progress("placing points", done, searches.len())?;
        }
        for tile in tiling.tiles_under(search.bounds) {
            is_reached[tile] = true;
        }
    }
    let tiles = 0..tiling.count();
    Ok(tiles.filter(|&tile| is_reached[tile]).collect())
}

fn search_in(
    catchments: &Catchments,
    searches: &[&Search],
    wanted: Wanted,
    best: &[Best],
) -> Result<()> {
    let window = catchments.tile.window;
    let cells_in_reach = |search: &&Search| search.bounds.overlap(window).shape.cells() as u64;
    let to_scan: u64 = searches.iter().map(cells_in_reach).sum();
    let is_worth_blocks = to_scan / SCANS_WORTH_BLOCKS as u64 > window.shape.cells() as u64;
    let blocks = is_worth_blocks.then(|| Block::new(window, catchments, wanted));

    for (done, search) in searches.iter().enumerate() {
        if done % SEARCHES_BETWEEN_REPORTS == 0 {
            control::progress(TASK, done, searches.len())?;
        }
        let mut found = *lock(&best[search.point]);
        match &blocks {
            Some(blocks) => blocks.search(search, catchments, &mut found),
            None => search.scan(window, catchments, &mut found),
        }
        if let Some(candidate) = found {
            keep_better(&mut lock(&best[search.point]), candidate);
        }
    }
    Ok(())
}

/// Finds the searches that reach a tile. A list for each tile would take memory for every pair of
/// a tile and a point, if the radius were large.
struct SearchesByRow<'a> {
    /// In the order of their first rows.
    searches: Vec<Search<'a>>,
    most_rows: usize,
}

impl<'a> SearchesByRow<'a> {
    fn new(mut searches: Vec<Search<'a>>) -> Self {
        searches.sort_unstable_by_key(|search| search.bounds.corner);
        let heights = searches.iter().map(|search| search.bounds.shape.rows);
        Self {
            most_rows: heights.max().unwrap_or(0),
            searches,
        }
    }

    fn reaching(&self, window: Window) -> Vec<&Search<'a>> {
        let starting_above = |row: usize| {
            self.searches
                .partition_point(|search| search.bounds.corner.row < row)
        };
        let first = starting_above(window.rows().start.saturating_sub(self.most_rows));
        let end = starting_above(window.rows().end);
        let reaches = |search: &&Search| search.bounds.overlap(window).shape.cells() > 0;
        self.searches[first..end].iter().filter(reaches).collect()
    }
}
