//! The three steps of flow as plain functions, for a scheduler such as Dask to run where the chunks
//! are.
//!
//! Only what [`survey`] and [`join`] return travels, and both grow with a chunk's border. This
//! module serves the Python package and is not part of the stable API.

use super::accumulation::{self, Weights};
use super::arrow::NO_DATA;
use super::basins::{Numbering, TileNumbering};
use super::decoder::Decoder;
use super::encoding::Encoding;
use super::fate;
use super::graph::BorderGraph;
use super::inflows::Inflows;
use super::integer::{WIDE_FROM, Width};
use super::lattice::Lattice;
use super::links::TileLinks;
use super::north::Convention;
use super::sum::Sum;
use super::tile::Tile;
use crate::error::{Result, bail};
use crate::grid::{Raster, Values};
use crate::space::{Pos, Shape, Window};
use crate::tiles::Tiling;
use fearless_simd::Level;
use serde::{Deserialize, Serialize};

/// One chunk of a raster of arrows.
pub struct Chunk<'a> {
    /// Its codes. If they are georeferenced, and the whole raster is a globe, flow wraps round it.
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
    /// Its reports come from [`survey_watershed`].
    Watershed,
}

/// A point whose catchment is to be labelled.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outlet {
    /// On the whole raster.
    pub pos: Pos,
    /// From 1.
    pub label: u32,
}

/// What [`join`] needs of a chunk.
#[derive(Serialize, Deserialize)]
pub struct Report {
    links: TileLinks,
    /// Whether the whole raster is a globe.
    wraps: bool,
    /// With weights, what the chunk accumulates by itself at each border cell.
    sums: Option<Vec<Sum>>,
    /// For a watershed, the chunk's points.
    outlets: Vec<Outlet>,
    /// The label of the first of them on the path from each border cell.
    labels: Vec<u32>,
}

/// What a chunk needs of the others.
#[derive(Serialize, Deserialize)]
pub struct Reply(Surroundings);

#[derive(Serialize, Deserialize)]
enum Surroundings {
    Counts(Inflows<u64>),
    Sums(Inflows<Sum>),
    Basins(TileNumbering),
    /// The fate that follows each border cell.
    Fates(Vec<u8>),
    Watershed {
        outlets: Vec<Outlet>,
        /// The label that follows each border cell.
        onward: Vec<u32>,
    },
}

impl Chunk<'_> {
    fn lattice(&self) -> Lattice {
        Lattice::new(self.whole, self.codes.header.georef())
    }

    fn solve(&self) -> Result<Tile> {
        if self.encoding.validate()? == Encoding::Auto {
            bail!("a chunk cannot tell the table by itself; name the encoding");
        }
        let Window { corner, shape } = self.window;
        let has_other_size = |raster: &Raster| raster.shape() != shape;
        if has_other_size(self.codes) || self.weights.is_some_and(has_other_size) {
            bail!("the chunk at {corner} is not of its stated size, {shape}");
        }
        let convention = Convention {
            table: self.encoding,
            is_flipped: false,
        };
        let decoder = Decoder::new(convention, &self.codes.header);
        let mut tile = Tile::default();
        tile.decode(self.codes, &decoder, self.window, self.lattice())?;
        tile.solve(Level::new());
        Ok(tile)
    }
}

/// Solves a chunk alone.
pub fn survey(chunk: &Chunk) -> Result<Report> {
    let tile = chunk.solve()?;
    let mut border_sums = None;
    if let Some(weights) = chunk.weights {
        let mut sums = Weights::read(&tile, weights)?.to_sums();
        tile.accumulate(&mut sums);
        border_sums = Some(tile.on_border(&sums));
    }
    Ok(Report {
        links: TileLinks::of(&tile),
        wraps: chunk.lattice().wraps,
        sums: border_sums,
        outlets: Vec::new(),
        labels: Vec::new(),
    })
}

/// Solves a chunk alone, with the points that lie in it.
pub fn survey_watershed(chunk: &Chunk, outlets: Vec<Outlet>) -> Result<Report> {
    let tile = chunk.solve()?;
    let labels = labels_upstream(&tile, &outlets, &[]);
    Ok(Report {
        links: TileLinks::of(&tile),
        wraps: chunk.lattice().wraps,
        sums: None,
        outlets,
        labels: tile.on_border(&labels),
    })
}

/// The first label on each cell's path. Of several points on one cell, the first counts.
fn labels_upstream(tile: &Tile, outlets: &[Outlet], onward: &[u32]) -> Vec<u32> {
    let mut labels = tile.filled(0);
    for outlet in outlets.iter().rev() {
        let cell = tile.cell(outlet.pos);
        if tile.arrows[cell] != NO_DATA {
            labels[cell] = outlet.label;
        }
    }
    tile.extend_paths(&mut labels, onward.iter().copied());
    labels
}

/// Solves the graph of borders. Reports and replies are in row-major order of chunks with these
/// heights and widths.
pub fn join(
    heights: &[usize],
    widths: &[usize],
    reports: Vec<Report>,
    job: Job,
) -> Result<Vec<Reply>> {
    let count = reports.len();
    if count == 0 || count != heights.len() * widths.len() {
        bail!(
            "{count} chunks do not fill {}×{} places",
            heights.len(),
            widths.len()
        );
    }
    let tiling = Tiling::of_sizes(heights, widths);
    let lattice = Lattice {
        shape: tiling.shape(),
        wraps: reports.iter().any(|report| report.wraps),
    };
    let is_weighted = reports.iter().all(|report| report.sums.is_some());
    let mut tiles = Vec::with_capacity(count);
    let mut sums = Vec::new();
    let mut outlets = Vec::with_capacity(count);
    let mut labels = Vec::new();
    for report in reports {
        tiles.push(report.links);
        sums.extend(report.sums.unwrap_or_default());
        outlets.push(report.outlets);
        labels.extend(report.labels);
    }
    let graph = BorderGraph::new(tiling, lattice, tiles)?;

    let reply_to_each = |surroundings: &dyn Fn(usize) -> Surroundings| {
        (0..count).map(surroundings).map(Reply).collect()
    };
    Ok(match job {
        Job::Accumulation if is_weighted => {
            let inflows = graph.accumulate(|node, _| sums[node]);
            reply_to_each(&|tile| Surroundings::Sums(graph.inflows_of(tile, &inflows)))
        }
        Job::Accumulation => {
            let inflows = graph.cell_inflows();
            reply_to_each(&|tile| Surroundings::Counts(graph.inflows_of(tile, &inflows)))
        }
        Job::Basins => {
            let numbering = Numbering::new(&graph);
            reply_to_each(&|tile| Surroundings::Basins(numbering.of_tile(tile)))
        }
        Job::Fate => {
            let fates = fate::node_fates(&graph);
            reply_to_each(&|tile| Surroundings::Fates(graph.onward_of(tile, &fates)))
        }
        Job::Watershed => {
            let labels = graph.extend_paths(labels);
            reply_to_each(&|tile| Surroundings::Watershed {
                outlets: outlets[tile].clone(),
                onward: graph.onward_of(tile, &labels),
            })
        }
    })
}

/// A chunk's part of the result.
pub fn finish(chunk: &Chunk, reply: &Reply, exclude_self: bool) -> Result<Values> {
    let tile = chunk.solve()?;
    let width = Width::of(chunk.whole, WIDE_FROM);
    match &reply.0 {
        Surroundings::Counts(inflows) => {
            Ok(accumulation::counts(&tile, inflows, exclude_self, width))
        }
        Surroundings::Sums(inflows) => {
            let weights = match chunk.weights {
                Some(weights) => Weights::read(&tile, weights)?,
                None => Weights::ones(&tile),
            };
            accumulation::sums(&tile, inflows, &weights, exclude_self)
        }
        Surroundings::Basins(numbering) => Ok(numbering.ids(&tile, width)),
        Surroundings::Fates(onward) => Ok(fate::fates(&tile, onward)),
        Surroundings::Watershed { outlets, onward } => {
            let labels = labels_upstream(&tile, outlets, onward);
            Ok(tile.unframed(&labels, 0, |label| label).into())
        }
    }
}
