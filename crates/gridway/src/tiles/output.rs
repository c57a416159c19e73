//! Putting computed tiles together: into one raster in memory, or into sinks.

use super::pass::{Loader, Pass};
use super::source::Sink;
use crate::control::lock;
use crate::error::Result;
use crate::grid::{Header, Raster, ValueType, Values};
use crate::memory;
use std::sync::Mutex;

type Compute<'a, T> = Box<dyn Fn(&T) -> Result<Values> + Sync + 'a>;

/// A raster whose cells are computed on demand, a tile at a time, from tiles of type `T`.
pub(crate) struct LazyRaster<'a, T> {
    header: Header,
    compute: Compute<'a, T>,
}

impl<'a, T> LazyRaster<'a, T> {
    /// A raster that lies where `input` does. `compute` gives a tile's own cells, row by row, as
    /// values of `value_type`.
    pub fn new(
        input: &Header,
        value_type: ValueType,
        nodata: f64,
        compute: impl Fn(&T) -> Result<Values> + Sync + 'a,
    ) -> Self {
        let mut header = Header::new(input.shape, value_type);
        header.nodata = Some(nodata);
        header.georef = input.georef.clone();
        Self {
            header,
            compute: Box::new(compute),
        }
    }

    /// One tile's cells, row by row.
    pub fn compute(&self, tile: &T) -> Result<Values> {
        (self.compute)(tile)
    }

    /// Computes the whole raster in memory.
    pub fn assemble<L: Loader<Tile = T>>(&self, pass: Pass<L>) -> Result<Raster> {
        let shape = self.header.shape;
        let size = self.header.value_type.size();
        let bytes = shape.cells() as f64 * size as f64;
        memory::check(bytes, || format!("a result of {shape} cells"))?;
        let mut whole = self.header.value_type.zeros(shape.cells());
        // A lock for each row lets the threads share the cost of touching new memory.
        let rows = whole.bytes_mut().chunks_mut(shape.cols * size);
        let rows: Vec<_> = rows.map(Mutex::new).collect();
        let place = |tile: &T| {
            let values = self.compute(tile)?;
            let window = L::window(tile);
            let span = window.cols().start * size..window.cols().end * size;
            let pieces = values.bytes().chunks(span.len());
            for (row, piece) in rows[window.rows()].iter().zip(pieces) {
                lock(row)[span.clone()].copy_from_slice(piece);
            }
            Ok(())
        };
        pass.run(place, Ok)?;
        drop(rows);
        Ok(Raster::like(&self.header, shape, whole))
    }
}

/// A sink that has been told which raster it will receive.
pub(crate) struct Destination<'a, T> {
    raster: LazyRaster<'a, T>,
    sink: &'a dyn Sink,
}

impl<'a, T> Destination<'a, T> {
    /// Fails if the sink cannot take such a raster.
    pub fn start(raster: LazyRaster<'a, T>, sink: &'a mut dyn Sink) -> Result<Self> {
        sink.start(&raster.header)?;
        Ok(Self { raster, sink })
    }

    /// Fills them all in one pass. Tiles are encoded on every thread, and stored in order.
    pub fn write_all<L: Loader<Tile = T>>(destinations: &[Self], pass: Pass<L>) -> Result<()> {
        let encode = |tile: &T| {
            let window = L::window(tile);
            let mut encoded = Vec::new();
            for Self { raster, sink } in destinations {
                encoded.push(sink.pack(window, &raster.compute(tile)?)?);
            }
            Ok((window, encoded))
        };
        pass.run(encode, |(window, encoded)| {
            for (destination, blocks) in destinations.iter().zip(encoded) {
                destination.sink.put(window, blocks)?;
            }
            Ok(())
        })
    }
}
