//! From stored codes to arrows. A raster is decoded at the boundary, so no kernel knows a table.

use super::north::Convention;
use crate::grid::{Entry, Header, Raster, Sample, Values, each_type};

/// The least code that is looked up. From here on, 512 whole numbers hold every named table.
const LEAST_CODE: i32 = -128;

/// A convention made ready for one raster's type and no-data value.
pub(super) struct Decoder {
    pub convention: Convention,
    /// The arrows of the whole numbers from [`LEAST_CODE`] on.
    lookup: [u8; 512],
}

fn arrow_of(convention: Convention, entry: Entry) -> u8 {
    convention.oriented(convention.table.arrow_of(entry))
}

impl Decoder {
    pub fn new(convention: Convention, header: &Header) -> Self {
        let lookup = std::array::from_fn(|place| {
            let code = LEAST_CODE + place as i32;
            arrow_of(convention, header.entry_of(f64::from(code)))
        });
        Self { convention, lookup }
    }

    /// Fills `arrows` from the cells of `raster`, from index `first` on.
    pub fn decode(&self, raster: &Raster, first: usize, arrows: &mut [u8]) {
        if let Values::U8(bytes) = &raster.values {
            // A slice of just 256 spares the loop a bounds check.
            let lookup = &self.lookup[-LEAST_CODE as usize..][..256];
            for (arrow, &byte) in arrows.iter_mut().zip(&bytes[first..]) {
                *arrow = lookup[usize::from(byte)];
            }
        } else {
            each_type!(&raster.values, values => self.decode_any(raster, values, first, arrows));
        }
    }

    fn decode_any<T: Sample>(&self, raster: &Raster, values: &[T], first: usize, out: &mut [u8]) {
        for (index, (arrow, value)) in (first..).zip(out.iter_mut().zip(&values[first..])) {
            let value = value.to_f64();
            let code = value as i32;
            *arrow = match self.lookup.get(code.wrapping_sub(LEAST_CODE) as usize) {
                Some(&known) if f64::from(code) == value => known,
                // A character among numbers is stored as NaN, and only the raster knows which.
                _ if value.is_nan() => arrow_of(self.convention, raster.entry(index)),
                _ => arrow_of(self.convention, raster.header.entry_of(value)),
            };
        }
    }
}
