//! A raster's numbers as text, for CSV files and ESRI ASCII grids.

use crate::control;
use crate::error::Result;
use crate::grid::{Entry, Raster, Values, each_type};
use std::io::{self, BufWriter, Write};

/// A no-data value as text that reads back as the same value.
pub(super) fn nodata_text(nodata: f64) -> String {
    if nodata.is_nan() {
        "nan".into()
    } else if nodata == u64::MAX as f64 {
        // As a float it was rounded up, out of its own type's range.
        u64::MAX.to_string()
    } else {
        Entry::Number(nodata).to_string()
    }
}

/// Writes a line for each row. `nan` is written for a value that is not a number.
pub(super) fn write_rows(
    stream: &mut dyn Write,
    raster: &Raster,
    separator: u8,
    nan: &str,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, stream);
    let shape = raster.shape();
    for row in 0..shape.rows {
        control::progress("writing", row, shape.rows)?;
        for col in 0..shape.cols {
            write_value(&mut out, &raster.values, row * shape.cols + col, nan)?;
            let is_last = col + 1 == shape.cols;
            out.write_all(&[if is_last { b'\n' } else { separator }])?;
        }
    }
    Ok(out.flush()?)
}

/// Each type prints the fewest digits that read back as the same value of that type.
fn write_value(out: &mut impl Write, values: &Values, index: usize, nan: &str) -> io::Result<()> {
    let size = values.get(index).abs();
    let needs_exponent = size >= 1e20 || (size > 0.0 && size < 1e-6);
    match values {
        _ if size.is_nan() => out.write_all(nan.as_bytes()),
        Values::F32(floats) if needs_exponent => write!(out, "{:e}", floats[index]),
        Values::F64(floats) if needs_exponent => write!(out, "{:e}", floats[index]),
        _ => each_type!(values, values => write!(out, "{}", values[index])),
    }
}
