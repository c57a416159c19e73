//! Rasters to and from typed arrays.

use crate::arguments::{Arguments, is_not, number, required};
use crate::call::{Refusal, Result};
use crate::request::Request;
use bytemuck::{cast_slice, pod_collect_to_vec};
use gridway::jobs::{arrays, raster};
use gridway::{Raster, Values};
use serde_json::{Value, json};

/// A raster from `{ rows, cols, data, nodata, transform, crs }`, and the `type` of its data.
pub fn from_typed_array(mut fields: Arguments) -> Result<Raster> {
    let rows = required(fields.whole("rows")?, "rows")?;
    let cols = required(fields.whole("cols")?, "cols")?;
    let bytes = (fields.request).attachment(required(fields.whole("data")?, "data")?);
    let values = values_of(&required(fields.text("type")?, "type")?, bytes)?;
    let mut raster = Raster::new(rows, cols, values)?;
    if let Some(nodata) = fields.number("nodata")? {
        raster = raster.with_nodata(nodata);
    }
    let crs = fields.text("crs")?;
    match fields.take("transform", six_numbers)? {
        Some(transform) => Ok(raster::place(raster, transform, crs.as_deref())?),
        None if crs.is_some() => Err(Refusal("`crs` needs `transform`".into())),
        None => Ok(raster),
    }
}

fn six_numbers(value: Value) -> Result<[f64; 6]> {
    let terms = value.as_array().map(Vec::as_slice).unwrap_or_default();
    let terms: Vec<f64> = terms.iter().map(number).collect::<Result<_>>()?;
    terms.try_into().map_err(|_| is_not(&value, "six numbers"))
}

fn values_of(type_name: &str, bytes: Vec<u8>) -> Result<Values> {
    Ok(match type_name {
        "Uint8Array" | "Uint8ClampedArray" => Values::U8(bytes),
        "Int8Array" => Values::I8(pod_collect_to_vec(&bytes)),
        "Uint16Array" => Values::U16(pod_collect_to_vec(&bytes)),
        "Int16Array" => Values::I16(pod_collect_to_vec(&bytes)),
        "Uint32Array" => Values::U32(pod_collect_to_vec(&bytes)),
        "Int32Array" => Values::I32(pod_collect_to_vec(&bytes)),
        "BigUint64Array" => Values::U64(pod_collect_to_vec(&bytes)),
        "BigInt64Array" => Values::I64(pod_collect_to_vec(&bytes)),
        "Float32Array" => Values::F32(pod_collect_to_vec(&bytes)),
        "Float64Array" => Values::F64(pod_collect_to_vec(&bytes)),
        other => return Err(Refusal(format!("`data` cannot be a {other}"))),
    })
}

/// Adds a raster to the answer.
pub fn output(request: &Request, name: &str, raster: &Raster) -> Result<()> {
    let (type_name, bytes): (&str, &[u8]) = match raster.values() {
        Values::U8(values) => ("Uint8Array", values),
        Values::I8(values) => ("Int8Array", cast_slice(values)),
        Values::U16(values) => ("Uint16Array", cast_slice(values)),
        Values::I16(values) => ("Int16Array", cast_slice(values)),
        Values::U32(values) => ("Uint32Array", cast_slice(values)),
        Values::I32(values) => ("Int32Array", cast_slice(values)),
        Values::U64(values) => ("BigUint64Array", cast_slice(values)),
        Values::I64(values) => ("BigInt64Array", cast_slice(values)),
        Values::F32(values) => ("Float32Array", cast_slice(values)),
        Values::F64(values) => ("Float64Array", cast_slice(values)),
        _ => return Err(Refusal("no typed array holds these values".into())),
    };
    let georef = raster.georef();
    let form = json!({
        "type": type_name,
        "rows": raster.shape().rows,
        "cols": raster.shape().cols,
        // As text, since JSON has no NaN.
        "nodata": raster.nodata().map(|value| value.to_string().replace("inf", "Infinity")),
        "transform": georef.map(|georef| georef.transform()),
        "crs": georef.and_then(arrays::crs_text),
    });
    request.output(name, &form.to_string(), bytes);
    Ok(())
}
