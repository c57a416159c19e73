//! The three steps of flow as plain functions, for a scheduler such as Dask to run where the chunks are.
//!
//! Only what [`survey`] and [`join`] return travels, and both grow with a chunk's border. This module serves the
//! Python package and is not part of the stable API.

use super::borders::Borders;
use super::encoding::Decoder;
use super::seeds::{self, BasinSeeds, Inflows, is_wide};
use super::sum::Sum;
use super::survey::Survey;
use super::tile::Tile;
use super::tiling::Tiling;
use crate::error::{Result, bail};
use crate::flow::Encoding;
use crate::grid::{Raster, Values};
use crate::space::{Shape, Window};
use serde::{Deserialize, Serialize};

/// One chunk of a raster of arrows.
pub struct Chunk<'a> {
    /// Its codes.
    pub codes: &'a Raster,
    /// Its weights, for a weighted accumulation.
    pub weights: Option<&'a Raster>,
    /// The table, which must be named.
    pub encoding: Encoding,
    /// Where it lies.
    pub window: Window,
    /// The whole raster's size.
    pub whole: Shape,
}

/// What to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Job {
    Accumulation,
    Basins,
    Fate,
}

/// What [`join`] needs of a chunk.
#[derive(Serialize, Deserialize)]
pub struct Report(Survey, Option<Vec<Sum>>);

/// What a chunk needs of the others.
#[derive(Serialize, Deserialize)]
pub struct Reply(Seeds);

#[derive(Serialize, Deserialize)]
enum Seeds {
    Counts(Inflows<u64>),
    Sums(Inflows<Sum>),
    Basins(BasinSeeds),
    Fates(Vec<u8>),
}

impl Chunk<'_> {
    fn solve(&self) -> Result<(Tile, Option<Vec<f64>>)> {
        if self.encoding.validate()? == Encoding::Auto {
            bail!("a chunk cannot tell the table by itself; name the encoding");
        }
        if self.codes.shape() != self.window.shape
            || self.weights.is_some_and(|w| w.shape() != self.window.shape)
        {
            bail!(
                "the chunk at {} is not of its stated size, {}",
                self.window.corner,
                self.window.shape
            );
        }
        let mut tile = Tile::default();
        tile.load(
            self.codes,
            &Decoder::new(self.encoding, &self.codes.header),
            self.window,
            self.whole,
        )?;
        let weights = self
            .weights
            .map(|part| seeds::weights(&tile, part))
            .transpose()?;
        Ok((tile, weights.map(|(weights, _)| weights)))
    }
}

/// Solves a chunk alone.
pub fn survey(chunk: &Chunk) -> Result<Report> {
    let (tile, weights) = chunk.solve()?;
    let at_rim = |weights: Vec<f64>| {
        let mut sums: Vec<_> = weights.into_iter().map(Sum::of).collect();
        tile.gather(&mut sums);
        tile.rim().map(|cell| sums[cell]).collect()
    };
    Ok(Report(Survey::of(&tile), weights.map(at_rim)))
}

/// Solves the graph of borders. Reports and replies are in row-major order of chunks with these heights and widths.
pub fn join(
    heights: &[usize],
    widths: &[usize],
    reports: Vec<Report>,
    job: Job,
) -> Result<Vec<Reply>> {
    let (count, (surveys, sums)): (_, (Vec<_>, Vec<_>)) = (
        reports.len(),
        reports.into_iter().map(|r| (r.0, r.1)).unzip(),
    );
    if count == 0 || count != heights.len() * widths.len() {
        bail!(
            "{count} chunks do not fill {}×{} places",
            heights.len(),
            widths.len()
        );
    }
    let borders = Borders::new(Tiling::of_sizes(heights, widths), surveys)?;
    let each = |seeds: &dyn Fn(usize) -> Seeds| (0..count).map(seeds).map(Reply).collect();
    Ok(
        match (
            job,
            sums.into_iter()
                .collect::<Option<Vec<_>>>()
                .map(|sums| sums.concat()),
        ) {
            (Job::Accumulation, Some(alone)) => {
                let sums = borders.gather(|node, _| alone[node]);
                each(&|tile| Seeds::Sums(borders.inflows(tile, &sums)))
            }
            (Job::Accumulation, None) => {
                let counts = borders.counts();
                each(&|tile| Seeds::Counts(borders.inflows(tile, &counts)))
            }
            (Job::Basins, _) => {
                let basins = borders.basins();
                each(&|tile| Seeds::Basins(basins.seeds(tile)))
            }
            (Job::Fate, _) => {
                let fates = borders.fates();
                each(&|tile| Seeds::Fates(borders.onward(tile, &fates)))
            }
        },
    )
}

/// A chunk's part of the result.
pub fn finish(chunk: &Chunk, reply: &Reply, exclude_self: bool) -> Result<Values> {
    let ((tile, weights), wide) = (chunk.solve()?, is_wide(chunk.whole));
    match &reply.0 {
        Seeds::Counts(inflows) => Ok(inflows.counts(&tile, exclude_self, wide)),
        Seeds::Sums(inflows) => {
            inflows.sums(&tile, &weights.unwrap_or_else(|| tile.ones()), exclude_self)
        }
        Seeds::Basins(seeds) => Ok(seeds.ids(&tile, wide)),
        Seeds::Fates(onward) => Ok(seeds::fates(&tile, onward)),
    }
}
