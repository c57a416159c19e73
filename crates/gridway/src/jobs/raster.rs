//! Reading and writing a raster by itself, for a front end whose users hold arrays.

use super::input::{Holds, Input, Inputs, Reading};
use crate::error::Result;
use crate::formats;
use crate::geo::{Crs, Georef};
use crate::grid::{Raster, Values};
use std::path::Path;
use std::sync::Arc;

/// A raster, and where to place it.
#[derive(Debug)]
pub struct Options {
    pub input: Input,
    pub reading: Reading,
    /// Six numbers in GDAL's order, in place of the input's own place.
    pub transform: Option<[f64; 6]>,
    /// The transform is in longitude and latitude, not in metres.
    pub degrees: bool,
}

/// Reads a raster whole.
pub fn read(options: Options) -> Result<Arc<Raster>> {
    let mut inputs = Inputs::default();
    let mut raster = inputs.read(options.input, options.reading, Holds::AnyNumber)?;
    if let Some(fresh) = Arc::get_mut(&mut raster) {
        // These paths are absolute, so later jobs spare the files from any working folder.
        fresh.header.origin.paths = inputs.files().into();
    }
    let Some(transform) = options.transform else {
        return Ok(raster);
    };
    let georef = if options.degrees {
        Georef::degrees(transform)?
    } else {
        Georef::metres(transform)?
    };
    Ok(Arc::new(Arc::unwrap_or_clone(raster).with_georef(georef)))
}

/// Places a raster by six numbers in GDAL's order, in the system that `crs` states as well-known
/// text, a PROJ string or `EPSG:n`. With no system, the unit is told from the size of the numbers.
pub fn place(raster: Raster, transform: [f64; 6], crs: Option<&str>) -> Result<Raster> {
    let crs = match crs {
        Some(text) => Crs::parse(text)?,
        None => Crs::UNKNOWN,
    };
    Ok(raster.with_georef(Georef::new(transform, crs)?))
}

/// Writes `values`, placed where `like` lies. In bare floats, no data is NaN unless it is given.
///
/// This is the one way to replace a file that was read, as saving an edited raster does.
pub fn write(path: &Path, values: Input, like: Option<Input>, nodata: Option<f64>) -> Result<()> {
    let are_bare_floats = matches!(&values, Input::Array(array) if holds_floats(array));
    let reading = Reading {
        nodata: nodata.or(are_bare_floats.then_some(f64::NAN)),
        ..Reading::default()
    };
    let mut inputs = Inputs::default();
    let mut raster = inputs.read(values, reading, Holds::AnyNumber)?;
    if let Some(like) = like {
        let like = inputs.read(like, Reading::default(), Holds::AnyNumber)?;
        raster = Arc::new(Arc::unwrap_or_clone(raster).placed_like(&like)?);
    }
    formats::write(path, &raster)
}

fn holds_floats(raster: &Raster) -> bool {
    matches!(raster.values(), Values::F32(_) | Values::F64(_))
}
