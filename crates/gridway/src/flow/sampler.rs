//! The values of another raster, on any grid, under the centres of a tile's cells.

use super::drainage::Drainage;
use super::tile::Tile;
use crate::control::option;
use crate::error::{Result, invalid};
use crate::geo::Regrid;
use crate::grid::{Entry, FAR_FROM_THE_REST, Header, Raster, is_usual_nodata};
use crate::space::{Pos, Window};
use crate::tiles::{Reader, Source};

/// A finer raster is read in squares of this side, so that the memory does not grow with it.
const SIDE_READ: usize = 512;

pub(super) enum Sampler<'a> {
    /// On the grid of the arrows.
    Aligned(Reader<'a>),
    Elsewhere(&'a dyn Source, Box<Regrid<'a>>),
}

impl<'a> Sampler<'a> {
    pub fn new(drainage: &'a Drainage, source: &'a dyn Source) -> Result<Self> {
        require_room(drainage, source)?;
        let header = source.header();
        let georef = drainage.header.georef();
        let alignment = header.require_aligned("raster", drainage.shape(), georef);
        if alignment.is_err()
            && let Some(from) = georef
            && let Some(to) = header.georef()
        {
            let regrid = Regrid::new(from, drainage.shape(), to, header.shape);
            let regrid = regrid.map_err(|error| header.blame(error))?;
            return Ok(Self::Elsewhere(source, Box::new(regrid)));
        }
        alignment?;
        Ok(Self::Aligned(Reader::new(source, &drainage.plan)))
    }

    /// The value under each of the tile's own cells, row by row; NaN where there is none.
    pub fn values(&self, tile: &Tile) -> Result<Vec<f64>> {
        match self {
            Self::Aligned(reader) => numbers(&reader.read(tile.index)?.raster, tile.window),
            Self::Elsewhere(source, regrid) => resampled(*source, regrid, tile.window),
        }
    }
}

/// A cell of a tile, by its row-major index there, and the other raster's cell under it.
struct Request {
    index: usize,
    under: Pos,
}

impl Request {
    fn square(&self) -> Pos {
        Pos::new(self.under.row / SIDE_READ, self.under.col / SIDE_READ)
    }
}

fn resampled(source: &dyn Source, regrid: &Regrid, window: Window) -> Result<Vec<f64>> {
    let mut requests = Vec::with_capacity(window.shape.cells());
    for row in window.rows() {
        let first = window.index(Pos::new(row, window.corner.col));
        for (offset, under) in regrid.along(row, window.cols()).into_iter().enumerate() {
            if let Some(under) = under {
                let index = first + offset;
                requests.push(Request { index, under });
            }
        }
    }
    if !requests.is_sorted_by_key(Request::square) {
        requests.sort_unstable_by_key(Request::square);
    }
    let mut values = vec![f64::NAN; window.shape.cells()];
    for together in requests.chunk_by(|a, b| a.square() == b.square()) {
        let wanted = Window::around(together.iter().map(|request| request.under));
        let part = source.read(wanted)?;
        for request in together {
            let entry = part.entry(wanted.index(request.under));
            values[request.index] = number(&part, entry, || request.under)?;
        }
    }
    Ok(values)
}

/// The cells of the `part` of a raster that fills `window`, with NaN for no data.
pub(super) fn numbers(part: &Raster, window: Window) -> Result<Vec<f64>> {
    let mut numbers = Vec::with_capacity(window.shape.cells());
    for index in 0..window.shape.cells() {
        numbers.push(number(part, part.entry(index), || window.pos(index))?);
    }
    Ok(numbers)
}

#[inline]
fn number(part: &Raster, entry: Entry, pos: impl Fn() -> Pos) -> Result<f64> {
    match entry {
        Entry::Number(number) if number.is_finite() => Ok(number),
        Entry::NoData | Entry::Symbol('#') => Ok(f64::NAN),
        _ => {
            let cause = format!("{entry} is not a finite number");
            Err(part.header.fault_at(pos(), cause))
        }
    }
}

/// Fails if a raster declares no no-data value, but the values that count in a tile plainly have
/// one. `counts` takes an index into `values`.
pub(super) fn require_declared_nodata(
    header: &Header,
    values: &[f64],
    counts: impl Fn(usize) -> bool,
) -> Result<()> {
    if header.declares_nodata() {
        return Ok(());
    }
    let is_mark = |&(index, &value): &(usize, &f64)| is_usual_nodata(value) && counts(index);
    let Some((_, &mark)) = values.iter().enumerate().find(is_mark) else {
        return Ok(());
    };
    let is_near_or_beyond =
        |&value: &f64| value != mark && (mark - value) * mark.signum() <= FAR_FROM_THE_REST;
    if values.iter().any(is_near_or_beyond) {
        return Ok(());
    }
    Err(header.blame(invalid!(
        "some cells hold {}, far from every other value, and no no-data value is declared; \
         declare one in the raster",
        Entry::Number(mark)
    )))
}

/// Fails if a second raster cannot be read within the limit on memory.
pub(super) fn require_room(drainage: &Drainage, source: &dyn Source) -> Result<()> {
    let tile_cells = drainage.plan.tiling.window(0).shape.cells();
    let has_small_blocks = source
        .block()
        .is_some_and(|block| block.cells() <= tile_cells);
    if has_small_blocks || drainage.plan.has_room_for(source) {
        return Ok(());
    }
    Err(source.header().blame(invalid!(
        "the raster does not fit in {}; store it as a tiled GeoTIFF",
        option("memory")
    )))
}
