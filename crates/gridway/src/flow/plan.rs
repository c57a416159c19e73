//! Choosing the tiles and threads, within a memory limit if there is one.

use crate::control;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{self, describe};
use crate::space::Shape;
use crate::tiles::{BLOCK_SIDE, Source};

/// The program itself, with its threads' stacks and its compressors.
const FIXED_BYTES: f64 = (12 << 20) as f64;
/// For each border cell: its port and its place in the graph.
const GRAPH_BYTES: f64 = 32.0;
/// For each border cell, while one output is made: what tiles gather alone, and what they then receive.
const LAYER_BYTES: f64 = 32.0;
/// For each cell of a tile at work: its input, order, sums and output, and finished tiles that wait their turn.
const TILE_BYTES: f64 = 72.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub tile: Shape,
    pub threads: usize,
    /// How many outputs may be made in one pass.
    pub layers: usize,
    /// The bytes that the arrows, and as many for the weights, may keep of rows that were read ahead.
    pub read_ahead: f64,
    pub limit: Option<u64>,
}

impl Plan {
    pub fn unlimited(shape: Shape) -> Self {
        // Small tiles stay in the cache. Large ones keep the border graph small.
        let side = if shape.cells() < 1 << 24 {
            BLOCK_SIDE
        } else {
            2 * BLOCK_SIDE
        };
        Self::of_tiles(Shape {
            rows: side,
            cols: side,
        })
    }

    pub fn of_tiles(tile: Shape) -> Self {
        Self {
            tile,
            threads: usize::MAX,
            layers: usize::MAX,
            read_ahead: (1u64 << 30) as f64,
            limit: None,
        }
    }

    pub fn within(source: &dyn Source, limit: u64) -> Result<Self> {
        let (shape, sample) = (
            source.header().shape,
            source.header().value_type.size() as f64,
        );
        let (held, block) = match source.block() {
            // A file's index takes some bytes for each block, and so does that of each output.
            Some(block) => (
                shape.cells() as f64 * 256.0 / block.cells().min(1 << 16) as f64,
                block.cells() as f64,
            ),
            None => (shape.cells() as f64 * sample, 0.0),
        };
        let mut least = f64::INFINITY;
        for threads in (1..=control::threads()).rev() {
            for side in [2, 1, 4, 8, 16].map(|blocks| blocks * BLOCK_SIDE) {
                let (rows, cols) = (side.min(shape.rows) as f64, side.min(shape.cols) as f64);
                let nodes = 2.0
                    * (rows + cols)
                    * (shape.rows.div_ceil(side) * shape.cols.div_ceil(side)) as f64;
                let at_work = threads as f64 * (rows * cols * TILE_BYTES + 3.0 * block * sample);
                let need = FIXED_BYTES + held + nodes * (GRAPH_BYTES + LAYER_BYTES) + at_work;
                let spare = limit as f64 - need;
                if spare >= 0.0 {
                    let (tile, layers) = (
                        Shape {
                            rows: side,
                            cols: side,
                        },
                        spare / 4.0 / (nodes * LAYER_BYTES),
                    );
                    let layers = 1
                        + layers.min(spare / 4.0 / (threads as f64 * rows * cols * 24.0)) as usize;
                    return Ok(Self {
                        tile,
                        threads,
                        layers,
                        read_ahead: spare / 4.0,
                        limit: Some(limit),
                    });
                }
                least = least.min(need);
            }
        }
        let hint = if block * sample * 6.0 > least {
            "; a tiled GeoTIFF would need far less"
        } else {
            ""
        };
        let (least, limit) = (describe(least * 1.01), describe(limit as f64));
        let message = format!(
            "a raster of {shape} cells needs at least {least}, and --memory allows {limit}{hint}"
        );
        Err(source
            .header()
            .blame(Error::new(ErrorKind::Memory, message)))
    }

    /// A limit to work within, if the raster is in a file and would not fit in memory.
    pub fn limit_for(source: &dyn Source) -> Result<Option<u64>> {
        if source.block().is_none() {
            return Ok(None);
        }
        let bytes =
            source.header().shape.cells() as f64 * (source.header().value_type.size() as f64 + 1.0);
        let available = memory::available()?;
        Ok((bytes + FIXED_BYTES > available as f64 * 0.8).then_some(available / 5 * 4))
    }
}
