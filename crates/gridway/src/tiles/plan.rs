//! Choosing the tiles and threads, within a memory limit if there is one.
//!
//! Larger tiles take more memory on each thread, and smaller ones have more border cells in all. So
//! a limit is met by a size between, and by fewer threads if no size will do. Bytes are floats
//! here, so that an estimate cannot wrap.

use super::source::{BLOCK_SIDE, Source};
use super::tiling::Tiling;
use crate::control::{self, option};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::{self, describe};
use crate::space::Shape;

const MIB: f64 = (1 << 20) as f64;
/// The program itself, with its threads' stacks and its compressors.
const PROGRAM_BYTES: f64 = 12.0 * MIB;
/// The sides of tiles to try under a limit, in blocks of an output file, the best first.
const SIDES_IN_BLOCKS: [usize; 5] = [2, 1, 4, 8, 16];

/// Memory that grows with the tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bytes {
    /// For each cell of a tile at work. It must cover the halo, and the finished tiles that wait
    /// for their turn.
    pub per_cell: f64,
    /// For each border cell of every tile.
    pub per_border_cell: f64,
}

/// The memory that a job takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    /// While it makes one output.
    pub one_output: Bytes,
    /// What each further output adds, if it is made in the same pass.
    pub further_output: Bytes,
}

/// How a job goes over one raster.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub tiling: Tiling,
    /// The size of a tile that no edge cuts short.
    pub(super) tile: Shape,
    /// The most threads to use.
    pub(super) threads: usize,
    /// How many outputs may be made in one pass.
    pub outputs_per_pass: usize,
    /// The bytes that each of two sources may keep of rows that were read ahead.
    pub(super) read_ahead: f64,
    /// Whether there is a memory limit, so that nothing may be kept for every cell.
    pub is_limited: bool,
}

impl Plan {
    /// The fastest plan.
    pub fn unlimited(shape: Shape) -> Self {
        // Small tiles stay in the cache. Large ones have fewer border cells.
        let blocks = if shape.cells() < 1 << 24 { 1 } else { 2 };
        Self::of_tiles(shape, square(blocks))
    }

    /// Tiles of a given size, with no limit.
    pub fn of_tiles(shape: Shape, tile: Shape) -> Self {
        Self {
            tiling: Tiling::even(shape, tile),
            tile,
            threads: usize::MAX,
            outputs_per_pass: usize::MAX,
            read_ahead: 1024.0 * MIB,
            is_limited: false,
        }
    }

    /// The plan with the most threads that keeps the process within `limit` bytes. If there is
    /// none, the error names the least limit that would do.
    pub fn within(source: &dyn Source, footprint: Footprint, limit: u64) -> Result<Self> {
        let shape = source.header().shape;
        let mut least = f64::INFINITY;
        for threads in (1..=control::threads()).rev() {
            for tile in SIDES_IN_BLOCKS.map(square) {
                let load = Load::of(shape, tile, threads);
                let need = PROGRAM_BYTES
                    + resident_bytes(source)
                    + threads as f64 * decoding_bytes(source)
                    + load.cells_at_work * footprint.one_output.per_cell
                    + load.border_cells * footprint.one_output.per_border_cell;
                if need <= limit as f64 {
                    // What is left has four equal uses: reading ahead in two sources, and the
                    // cells and the border cells of further outputs.
                    let share = (limit as f64 - need) / 4.0;
                    return Ok(Self {
                        tiling: Tiling::even(shape, tile),
                        tile,
                        threads,
                        outputs_per_pass: 1 + load.times_within(footprint.further_output, share),
                        read_ahead: share,
                        is_limited: true,
                    });
                }
                least = least.min(need);
            }
        }
        Err(limit_too_small(source, least, limit))
    }

    /// A limit to work within, if the raster is in a file and would not fit in memory together with
    /// `kept_per_cell` more bytes for each cell.
    pub fn limit_for(source: &dyn Source, kept_per_cell: f64) -> Result<Option<u64>> {
        if source.block().is_none() {
            return Ok(None);
        }
        let cells = source.header().shape.cells() as f64;
        let need = PROGRAM_BYTES + cells * (value_bytes(source) + kept_per_cell);
        let usable = memory::available()? / 5 * 4;
        Ok((need > usable as f64).then_some(usable))
    }

    /// Whether a second source, aligned with the first, can be read within the limit.
    pub fn has_room_for(&self, source: &dyn Source) -> bool {
        /// A block of ordinary size is covered by the bytes for a tile at work.
        const ALWAYS_FITS: f64 = 2.0 * MIB;
        let held = source.block().unwrap_or(source.header().shape);
        let bytes = held.cells() as f64 * value_bytes(source);
        !self.is_limited || bytes <= self.read_ahead + ALWAYS_FITS
    }
}

fn square(blocks: usize) -> Shape {
    Shape {
        rows: blocks * BLOCK_SIDE,
        cols: blocks * BLOCK_SIDE,
    }
}

/// How many cells of each kind a plan holds at once.
struct Load {
    cells_at_work: f64,
    border_cells: f64,
}

impl Load {
    fn of(shape: Shape, tile: Shape, threads: usize) -> Self {
        let rows = tile.rows.min(shape.rows) as f64;
        let cols = tile.cols.min(shape.cols) as f64;
        let tiles = shape.rows.div_ceil(tile.rows) * shape.cols.div_ceil(tile.cols);
        Self {
            cells_at_work: threads as f64 * rows * cols,
            border_cells: tiles as f64 * 2.0 * (rows + cols),
        }
    }

    /// How many times `bytes` fit, given `room` for the cells and as much for the border cells.
    fn times_within(&self, bytes: Bytes, room: f64) -> usize {
        let for_cells = self.cells_at_work * bytes.per_cell;
        let for_borders = self.border_cells * bytes.per_border_cell;
        (room / for_cells.max(for_borders)) as usize
    }
}

fn value_bytes(source: &dyn Source) -> f64 {
    source.header().value_type.size() as f64
}

/// What a source holds all the time: its cells if it is in memory, else an index of its blocks.
fn resident_bytes(source: &dyn Source) -> f64 {
    /// This also covers the index of each output, which has a block for every 256×256 cells.
    const INDEX_BYTES_PER_BLOCK: f64 = 256.0;
    let cells = source.header().shape.cells() as f64;
    match source.block() {
        Some(block) => {
            let smaller_block = block.cells().min(BLOCK_SIDE * BLOCK_SIDE);
            cells / smaller_block as f64 * INDEX_BYTES_PER_BLOCK
        }
        None => cells * value_bytes(source),
    }
}

/// What a thread holds while it decodes one block: up to three copies of it.
fn decoding_bytes(source: &dyn Source) -> f64 {
    let cells = source.block().map_or(0, Shape::cells);
    3.0 * cells as f64 * value_bytes(source)
}

fn limit_too_small(source: &dyn Source, least: f64, limit: u64) -> Error {
    let header = source.header();
    // The margin keeps the printed size from rounding to one that is refused again.
    let mut message = format!(
        "a raster of {} cells needs at least {}, and {} allows {}",
        header.shape,
        describe(least * 1.01),
        option("memory"),
        describe(limit as f64),
    );
    if decoding_bytes(source) > least / 2.0 {
        message += "; a tiled GeoTIFF would need far less";
    }
    header.blame(Error::new(ErrorKind::Memory, message))
}
