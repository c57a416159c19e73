//! The mean of a raster over each catchment, by area.

use super::nest::Nest;
use crate::control::{note, option};
use crate::error::{Result, invalid};
use crate::flow::drainage::Drainage;
use crate::flow::sampler::{Sampler, require_declared_nodata};
use crate::flow::sum::Sum;
use crate::flow::tile::Tile;
use crate::flow::watershed;
use crate::geo::Ground;
use crate::space::Pos;
use crate::tiles::{Source, scaled};
use rustc_hash::FxHashMap;
use std::ops::Add;
use std::sync::Arc;

/// What some cells add to a mean.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Of the cells with a value.
    area: Sum,
    /// The sum of their values times their areas.
    volume: Sum,
    /// The cells with no value.
    missing: u64,
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            area: self.area + other.area,
            volume: self.volume + other.volume,
            missing: self.missing + other.missing,
        }
    }
}

pub(in crate::flow) fn means(
    drainage: &Drainage,
    points: &[Pos],
    source: Arc<dyn Source>,
) -> Result<Vec<Option<f64>>> {
    let source = scaled(in_memory_if_small(drainage, source)?, "values");
    let sampler = Sampler::new(drainage, &*source)?;
    let mut ground = None;
    if drainage.header.georef().is_some() {
        ground = Some(drainage.areas(option("mean"))?).filter(Ground::varies);
    }
    let labels = watershed::labels(drainage, points)?;
    let nest = Nest::new(drainage, points, &labels)?;

    let mut zones = vec![Tally::default(); points.len()];
    let tally = |tile: &Tile| {
        let labels = tile.unframed(&labels(tile), 0, |label| label);
        if labels.iter().all(|&label| label == 0) {
            return Ok(FxHashMap::default());
        }
        let values = sampler.values(tile)?;
        require_declared_nodata(source.header(), &values, |index| labels[index] != 0)?;
        Ok(tallies(tile, &labels, &values, ground.as_ref()))
    };
    drainage.pass("averaging").run(tally, |found| {
        for (point, tally) in found {
            zones[point] = zones[point] + tally;
        }
        Ok(())
    })?;

    let totals = nest.totals(zones);
    note_gaps(&totals, &*source);
    let mut means = Vec::with_capacity(points.len());
    for Tally { area, volume, .. } in totals {
        if !volume.value().is_finite() {
            let error = invalid!("a sum of the values is too large to hold; scale them down");
            return Err(source.header().blame(error));
        }
        means.push((area.value() > 0.0).then(|| volume.value() / area.value()));
    }
    Ok(means)
}

/// A coarse file's blocks each lie under many tiles, and would be decoded again for each.
fn in_memory_if_small(drainage: &Drainage, source: Arc<dyn Source>) -> Result<Arc<dyn Source>> {
    const MOST_BYTES: usize = 64 << 20;
    const MOST_BYTES_UNDER_A_LIMIT: usize = 1 << 20;
    let header = source.header();
    let most = if drainage.plan.is_limited {
        MOST_BYTES_UNDER_A_LIMIT
    } else {
        MOST_BYTES
    };
    if source.block().is_none() || header.shape.cells() > most / header.value_type.size() {
        return Ok(source);
    }
    Ok(Arc::new(source.read(header.shape.window())?))
}

/// What a tile adds to each point's zone. With no `ground`, all cells have the same area.
fn tallies(
    tile: &Tile,
    labels: &[u32],
    values: &[f64],
    ground: Option<&Ground>,
) -> FxHashMap<usize, Tally> {
    let mut tallies = FxHashMap::<usize, Tally>::default();
    let mut done = 0;
    for (row, labels) in tile
        .window
        .rows()
        .zip(labels.chunks(tile.window.shape.cols))
    {
        let area = ground.map_or(1.0, |ground| ground.square_km(row));
        for run in labels.chunk_by(|a, b| a == b) {
            let values = &values[done..done + run.len()];
            done += run.len();
            let Some(point) = (run[0] as usize).checked_sub(1) else {
                continue;
            };
            let tally = tallies.entry(point).or_default();
            for &value in values {
                if value.is_nan() {
                    tally.missing += 1;
                } else {
                    tally.area = tally.area + Sum::of(area);
                    tally.volume = tally.volume + Sum::of(area * value);
                }
            }
        }
    }
    tallies
}

fn note_gaps(totals: &[Tally], source: &dyn Source) {
    let with_gaps = totals.iter().filter(|tally| tally.missing > 0).count();
    if with_gaps == 0 {
        return;
    }
    let file = source.header().origin.file.as_deref();
    let mut text = format!(
        "{} lacks values in {with_gaps} of {} catchments; a mean leaves those cells out",
        file.unwrap_or("the raster"),
        totals.len()
    );
    let empty = totals
        .iter()
        .filter(|tally| tally.area.value() == 0.0)
        .count();
    if empty > 0 {
        text += &format!(", and there is none for {empty}");
    }
    note(text);
}
