//! What all features have: properties, and coordinates on one plane.

use crate::error::Result;
use crate::geo::{Georef, Locator};
use crate::space::Shape;
use serde::Serialize;
use serde_json::{Value, json};
use std::borrow::Cow;
use std::io::{self, Write};

/// What a file's coordinates are.
pub(crate) enum Plane<'a> {
    /// With no georeferencing: columns and rows, whole at the centres of cells.
    Cells,
    /// The raster's own.
    Map(&'a Georef),
    /// Longitude and latitude on WGS 84.
    Globe(Box<Locator<'a>>, Shape),
}

impl<'a> Plane<'a> {
    pub fn own(georef: Option<&'a Georef>) -> Self {
        georef.map_or(Self::Cells, Self::Map)
    }

    /// Fails if the raster has no known place on the globe.
    pub fn wgs84(shape: Shape, georef: Option<&'a Georef>) -> Result<Self> {
        Ok(Self::Globe(
            Box::new(Locator::lon_lat(georef, shape)?),
            shape,
        ))
    }
}

/// A feature's properties, in the order in which they were first set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Vec<(Cow<'static, str>, Value)>);

impl Properties {
    pub fn set(&mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Value>) {
        let name = name.into();
        match self.0.iter_mut().find(|(own, _)| *own == name) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((name, value.into())),
        }
    }

    /// Appends a feature to `text`. Its geometry is of this `kind` if it has one part, and
    /// otherwise of the kind that has several.
    pub(super) fn write_feature(
        &self,
        kind: &str,
        parts: &[impl Serialize],
        text: &mut Vec<u8>,
    ) -> Result<()> {
        text.extend(br#"{"type":"Feature","properties":{"#);
        for (index, (name, value)) in self.0.iter().enumerate() {
            if index > 0 {
                text.push(b',');
            }
            write_json(name, text)?;
            text.push(b':');
            write_json(value, text)?;
        }
        let prefix = if parts.len() == 1 { "" } else { "Multi" };
        write!(
            text,
            r#"}},"geometry":{{"type":"{prefix}{kind}","coordinates":"#
        )?;
        match parts {
            [only] => write_json(only, text)?,
            _ => write_json(&parts, text)?,
        }
        text.extend(b"}}");
        Ok(())
    }
}

fn write_json(value: &impl Serialize, text: &mut Vec<u8>) -> io::Result<()> {
    Ok(serde_json::to_writer(text, value)?)
}

/// A whole number is written with no point.
pub(crate) fn json_number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 9e15 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

/// To a tenth of a millimetre.
pub(super) fn rounded_degrees(degrees: f64) -> f64 {
    (degrees * 1e9).round() / 1e9
}
