//! GeoJSON points, read as a table with a column for each property.

use super::places::{Axes, Places};
use crate::error::{Result, bail, invalid};
use crate::formats::table::Table;
use crate::geo::{Crs, Georef, Locator, Unit};
use crate::space::Shape;
use serde_json::Value;
use std::slice;

/// The columns that hold each point's coordinates.
const POSITION: [&str; 2] = ["geometry x", "geometry y"];

pub(super) fn is_geojson(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The points' properties, and the columns that give their places.
pub(super) fn parse<'a>(
    text: &str,
    shape: Shape,
    georef: Option<&'a Georef>,
) -> Result<(Table, Places<'a>)> {
    let root: Value =
        serde_json::from_str(text).map_err(|error| invalid!("this is not GeoJSON: {error}"))?;
    let features = match root["features"].as_array() {
        Some(features) => features,
        None => slice::from_ref(&root),
    };
    let names = column_names(features);
    let mut records = Vec::new();
    for (index, feature) in features.iter().enumerate() {
        let Some([x, y]) = point_of(feature) else {
            bail!("feature {}: its geometry is not one point", index + 1);
        };
        let mut fields = vec![x.to_string(), y.to_string()];
        for name in &names[POSITION.len()..] {
            fields.push(property(feature, name));
        }
        records.push(fields);
    }
    let mut table = Table::of_features(names, records);
    let places = Places {
        columns: table.take_all(&POSITION)?.unwrap_or_default(),
        axes: axes_of(&root, shape, georef)?,
        shape,
        georef,
    };
    Ok((table, places))
}

fn column_names(features: &[Value]) -> Vec<String> {
    let mut properties = std::collections::BTreeSet::new();
    for feature in features {
        if let Some(own) = feature["properties"].as_object() {
            properties.extend(own.keys().map(String::as_str));
        }
    }
    let has_own_ids = features.iter().any(|feature| !feature["id"].is_null());
    let is_id = |name: &&str| name.eq_ignore_ascii_case("id");
    if has_own_ids && !properties.iter().any(is_id) {
        properties.insert("id");
    }
    let names = POSITION.into_iter().chain(properties);
    names.map(str::to_owned).collect()
}

fn property(feature: &Value, name: &str) -> String {
    let mut value = &feature["properties"][name];
    if value.is_null() && name == "id" {
        value = &feature["id"];
    }
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// GIS tools often save a point as a multi-point of one.
fn point_of(feature: &Value) -> Option<[f64; 2]> {
    let geometry = feature.get("geometry").unwrap_or(feature);
    let coordinates = &geometry["coordinates"];
    let point = match geometry["type"].as_str()? {
        "Point" => coordinates,
        "MultiPoint" if coordinates.as_array()?.len() == 1 => &coordinates[0],
        _ => return None,
    };
    Some([point[0].as_f64()?, point[1].as_f64()?])
}

/// Points are on WGS 84 unless the file names another system. On a map that has no place on the
/// globe they are its own coordinates, as in the GeoJSON that is written for it.
fn axes_of<'a>(root: &Value, shape: Shape, georef: Option<&'a Georef>) -> Result<Axes<'a>> {
    let is_on_globe = georef.is_some_and(|georef| georef.crs().is_on_globe());
    let locator = match root["crs"]["properties"]["name"].as_str() {
        Some(name) => {
            let crs = Crs::parse(name)?;
            if !is_on_globe && crs.unit() != Unit::Degrees {
                return Ok(Axes::Map);
            }
            Locator::new(&crs, georef, shape)?
        }
        None if is_on_globe => Locator::lon_lat(georef, shape)?,
        None => return Ok(Axes::Map),
    };
    Ok(Axes::Other(Box::new(locator)))
}
