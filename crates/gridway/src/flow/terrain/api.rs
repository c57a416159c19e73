//! The public face of an elevation model.

use super::border::Border;
use super::directions::{Directions, Filling, NO_DATA};
use super::frame::Frame;
use super::surface::{Edges, Site};
use crate::control::{option, switch};
use crate::error::{Result, bail};
use crate::flow::api::Flow;
use crate::flow::encoding::Encoding;
use crate::flow::lattice::Lattice;
use crate::flow::north::{North, is_south_up};
use crate::grid::{Header, Meaning, Raster, Sample, ValueType, Values, each_type};
use crate::memory;
use crate::space::{Pos, Shape, Window};
use crate::tiles::{
    BLOCK_SIDE, Bytes, Footprint, LazyRaster, Numbered, Plan, Shelf, Source, scaled,
};
use fearless_simd::Level;
use std::fmt;
use std::sync::Arc;

const AT_WORK: Bytes = Bytes {
    // A tile's input, its heights, hollows and saddles, and two distances with their queue.
    per_cell: 72.0,
    // A height and a hollow, two saddles, and the flooding of them all.
    per_border_cell: 64.0,
};
const FOOTPRINT: Footprint = Footprint {
    one_output: AT_WORK,
    further_output: AT_WORK,
};
/// With no limit, the bytes kept for each cell: its hollow, its share of their levels, its code,
/// and what a flow keeps.
const KEPT_PER_CELL: f64 = 6.0;

/// Where the water leaves a [`Terrain`], and the memory to find that in.
#[derive(Clone, Debug, Default)]
pub struct TerrainOptions {
    sinks: Vec<Pos>,
    closed: bool,
    north: Option<North>,
    memory: Option<u64>,
}

impl TerrainOptions {
    /// Water leaves at the edge and into no data.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cells that are kept as pits.
    pub fn sinks(mut self, cells: impl IntoIterator<Item = impl Into<Pos>>) -> Self {
        self.sinks = cells.into_iter().map(Into::into).collect();
        self
    }

    /// Makes the sinks the only outlets, as for heights that are clipped to their basin. Ground
    /// that no data cuts off from them all drains as usual, with a note.
    pub fn closed(mut self, closed: bool) -> Self {
        self.closed = closed;
        self
    }

    /// What north means on a south-up raster, in ties and in the codes. By default, the row above.
    pub fn north(mut self, north: North) -> Self {
        self.north = Some(north);
        self
    }

    /// Keeps the process within so many bytes, with a few bytes a cell in temporary files.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }
}

/// An elevation model with its hollows filled, and a direction for every cell.
///
/// A cell points down the steepest slope of the filled surface. Flats drain toward their outlets
/// and away from higher ground. Nothing is added to any height, no path loops, and the result is
/// the same for any threads and memory. It takes time about in proportion to the cells, and keeps
/// some four bytes for each.
///
/// ```
/// use gridway::{Raster, Terrain, TerrainOptions};
///
/// let heights = Raster::new(3, 3, vec![9i16, 9, 9, 9, 2, 5, 9, 9, 9])?;
/// let terrain = Terrain::new(heights, &TerrainOptions::new())?;
/// assert_eq!(terrain.filled()?.get((1, 1)), Some(5.0));
/// assert_eq!(terrain.directions()?.get((1, 1)), Some(1.0)); // east
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Terrain(Arc<Solved>);

struct Solved {
    site: Site,
    filling: Filling,
    codes: Shelf<u8>,
    north: North,
    limit: Option<u64>,
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({})", self.heights().shape)
    }
}

impl Terrain {
    /// Works out the directions of a [`Raster`] or an open file of heights. One too large for
    /// memory is worked as under [`TerrainOptions::memory`].
    pub fn new(heights: impl Source, options: &TerrainOptions) -> Result<Self> {
        let mut options = options.clone();
        if options.memory.is_none() {
            options.memory = Plan::limit_for(&heights, KEPT_PER_CELL)?;
        }
        // The smallest tiles keep their heights in the cache, and their hollows in 16 bits.
        let tile = Shape {
            rows: BLOCK_SIDE,
            cols: BLOCK_SIDE,
        };
        let plan = match options.memory {
            Some(bytes) => Plan::within(&heights, FOOTPRINT, bytes)?,
            None => Plan::of_tiles(heights.header().shape, tile),
        };
        Self::planned(Arc::new(heights), &options, plan, Level::new())
    }

    pub(crate) fn planned(
        mut heights: Arc<dyn Source>,
        options: &TerrainOptions,
        plan: Plan,
        level: Level,
    ) -> Result<Self> {
        // Any other scale keeps the order of the heights and of their drops.
        if heights
            .header()
            .scale
            .is_some_and(|scale| scale.factor <= 0.0)
        {
            heights = scaled(heights, "heights");
        }
        let header = heights.header();
        if options.closed && options.sinks.is_empty() {
            bail!(
                "{} needs at least one of {}",
                switch("closed"),
                option("sinks")
            );
        }
        let mut sinks = vec![Vec::new(); plan.tiling.count()];
        for &sink in &options.sinks {
            header.shape.require("sink", sink)?;
            sinks[plan.tiling.tile_at(sink)].push(sink);
        }
        let north = options.north.unwrap_or(North::Top);
        let is_flipped = north == North::Map && is_south_up(header);
        let lattice = Lattice::new(header.shape, header.georef());
        let site = Site {
            border: Border::new(plan.tiling.clone(), lattice),
            heights,
            plan,
            sinks,
            level,
        };
        let edges = if options.closed {
            Edges::Closed
        } else {
            Edges::Open
        };
        let (filling, border_heights) = Filling::new(&site, edges)?;
        let codes = Directions::new(&site, &filling, is_flipped)?.solve(border_heights)?;
        Ok(Self(Arc::new(Solved {
            site,
            filling,
            codes,
            north,
            limit: options.memory,
        })))
    }

    fn heights(&self) -> &Header {
        self.0.site.heights.header()
    }

    /// The directions, as ESRI codes in bytes: 0 for a sink, and 247 for no data.
    pub fn directions(&self) -> Result<Raster> {
        let codes = |tile: &Numbered| Ok(self.0.codes.get(tile.index)?.to_vec().into());
        let raster = LazyRaster::new(self.heights(), ValueType::U8, NO_DATA.into(), codes);
        raster.assemble(self.0.site.pass("filling in"))
    }

    /// The filled heights, in the input's type and with its no-data value.
    pub fn filled(&self) -> Result<Raster> {
        let header = self.heights();
        let bytes = header.shape.cells() as f64 * header.value_type.size() as f64;
        memory::check(bytes, || format!("a result of {} cells", header.shape))?;
        self.filled_source().read(header.shape.window())
    }

    /// Follows the directions, within the same limit on memory.
    pub fn flow(&self) -> Result<Flow> {
        let Solved { north, limit, .. } = *self.0;
        Flow::open(self.directions_source(), Encoding::Esri, Some(north), limit)
    }

    /// [`Terrain::directions`], to be read a window at a time.
    pub(crate) fn directions_source(&self) -> impl Source + use<> {
        let mut header = Header::new(self.heights().shape, ValueType::U8);
        header.nodata = Some(NO_DATA.into());
        header.georef = self.heights().georef.clone();
        header.origin = self.heights().origin.clone();
        Tiled {
            solved: Arc::clone(&self.0),
            header,
            tile: |solved, tile| Ok(solved.codes.get(tile)?.to_vec().into()),
        }
    }

    /// [`Terrain::filled`], to be read a window at a time. It has the input's scale.
    pub(crate) fn filled_source(&self) -> impl Source + use<> {
        let mut header = self.heights().clone();
        if header.is_text() {
            header.value_type = ValueType::U8;
        }
        header.meaning = Meaning::Numbers;
        Tiled {
            solved: Arc::clone(&self.0),
            header,
            tile: filled_tile,
        }
    }
}

/// A tile's filled heights, in the input's type. Each is some cell's own height, so none is rounded.
fn filled_tile(solved: &Solved, tile: usize) -> Result<Values> {
    let frame = Frame::new(solved.site.plan.tiling.window(tile));
    let raster = solved.site.heights.read(frame.window)?;
    let filled = solved.filling.tile(tile, frame, &raster)?.heights;
    if raster.is_text() {
        return Ok(frame.unframed(&filled, |height| height as u8).into());
    }
    let mut values = raster.into_values();
    let filled = frame.unframed(&filled, |height| height);
    each_type!(&mut values, values => {
        for (value, height) in values.iter_mut().zip(filled) {
            if !height.is_nan() {
                *value = Sample::from_f64(height);
            }
        }
    });
    Ok(values)
}

/// A raster that is made of a terrain's tiles.
struct Tiled {
    solved: Arc<Solved>,
    header: Header,
    tile: fn(&Solved, usize) -> Result<Values>,
}

impl Source for Tiled {
    fn read(&self, window: Window) -> Result<Raster> {
        let tiling = &self.solved.site.plan.tiling;
        let mut values = self.header.value_type.zeros(window.shape.cells());
        for tile in tiling.tiles_under(window) {
            let own = (self.tile)(&self.solved, tile)?;
            values.paste(window, own.bytes(), tiling.window(tile));
        }
        Ok(Raster::like(&self.header, window.shape, values))
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn block(&self) -> Option<Shape> {
        Some(self.solved.site.plan.tiling.window(0).shape)
    }
}
