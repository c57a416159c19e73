//! A source whose scale and offset are applied as it is read.

use super::source::Source;
use crate::error::Result;
use crate::grid::{Entry, Header, Raster, Scale, ValueType};
use crate::space::{Shape, Window};
use std::sync::Arc;

/// The `quantities`, such as "weights", that a source's numbers stand for. If it has a scale, they
/// are floats with NaN for no data, and a note says so.
pub(crate) fn scaled(stored: Arc<dyn Source>, quantities: &str) -> Arc<dyn Source> {
    let Some(scale) = stored.header().announce_scale(quantities) else {
        return stored;
    };
    let header = Header {
        value_type: ValueType::F64,
        nodata: Some(f64::NAN),
        scale: None,
        ..stored.header().clone()
    };
    Arc::new(Scaled {
        stored,
        scale,
        header,
    })
}

struct Scaled {
    stored: Arc<dyn Source>,
    scale: Scale,
    header: Header,
}

impl Source for Scaled {
    fn read(&self, window: Window) -> Result<Raster> {
        let part = self.stored.read(window)?;
        let quantity = |stored| match part.header.entry_of(stored) {
            Entry::Number(number) => self.scale.apply(number),
            Entry::Symbol(_) | Entry::NoData => f64::NAN,
        };
        let mut quantities = Vec::with_capacity(window.shape.cells());
        for batch in part.values.batches() {
            quantities.extend(batch.into_iter().map(quantity));
        }
        Ok(Raster::like(&self.header, window.shape, quantities.into()))
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn block(&self) -> Option<Shape> {
        self.stored.block()
    }
}
