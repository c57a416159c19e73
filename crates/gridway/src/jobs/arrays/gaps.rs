//! Storing the gaps of an array as its no-data value.

use crate::grid::{Values, stored_nodata};
use crate::jobs::input::Input;
use std::sync::Arc;

/// Replaces NaN by the value that a file is to name as no data, since other tools mask that value
/// alone. It is `nodata`, or else the raster's own, and is returned.
pub fn store_gaps(input: &mut Input, nodata: Option<f64>) -> Option<f64> {
    let raster = match &*input {
        Input::Array(raster) => raster,
        Input::Shared(raster) => raster.as_ref(),
        Input::Path(_) | Input::Mosaic(_) | Input::Bytes(_) | Input::Among { .. } => return nodata,
    };
    let nodata = nodata.or(raster.nodata())?;
    if !nodata.is_nan() && has_nan(&raster.values) {
        let stored = stored_nodata(nodata, raster.header.value_type);
        match input {
            Input::Array(raster) => replace_nan(&mut raster.values, stored),
            Input::Shared(raster) => replace_nan(&mut Arc::make_mut(raster).values, stored),
            Input::Path(_) | Input::Mosaic(_) | Input::Bytes(_) | Input::Among { .. } => {}
        }
    }
    Some(nodata)
}

fn has_nan(values: &Values) -> bool {
    match values {
        Values::F32(values) => values.iter().any(|value| value.is_nan()),
        Values::F64(values) => values.iter().any(|value| value.is_nan()),
        _ => false,
    }
}

fn replace_nan(values: &mut Values, nodata: f64) {
    for index in 0..values.len() {
        if values.get(index).is_nan() {
            values.fill(index..index + 1, nodata);
        }
    }
}
