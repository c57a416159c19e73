//! Routes and streams as GeoJSON.

use crate::control::note;
use crate::geo::{Georef, Unit};
use crate::space::Pos;
use serde_json::{Map, Value, json};

/// A line through the centres of cells, with properties.
#[derive(Clone, Debug)]
pub struct Line {
    cells: Vec<Pos>,
    properties: Map<String, Value>,
}

impl Line {
    /// A line through these cells.
    pub fn new(cells: impl Into<Vec<Pos>>) -> Self {
        Self {
            cells: cells.into(),
            properties: Map::new(),
        }
    }

    /// Adds a number, if there is one.
    pub fn number(mut self, name: &str, value: impl Into<Option<f64>>) -> Self {
        let written = |value: f64| {
            if value.fract() == 0.0 && value.abs() < 9e15 {
                json!(value as i64)
            } else {
                json!(value)
            }
        };
        self.properties
            .extend(value.into().map(|value| (name.into(), written(value))));
        self
    }

    /// Adds text, if there is any.
    pub fn text(mut self, name: &str, value: Option<&str>) -> Self {
        self.properties
            .extend(value.map(|value| (name.into(), value.into())));
        self
    }
}

/// A feature collection in map coordinates or, with no georeferencing, in columns and rows.
pub fn geojson(lines: impl IntoIterator<Item = Line>, georef: Option<&Georef>) -> String {
    let mut text = String::from(r#"{"type":"FeatureCollection","#);
    let name = |georef: &Georef| {
        georef
            .epsg()
            .map(|code| format!("urn:ogc:def:crs:EPSG::{code}"))
            .or(georef.proj.clone())
    };
    match georef
        .filter(|georef| georef.epsg() != Some(4326))
        .map(|georef| (name(georef), georef.unit))
    {
        // The current standard knows longitude and latitude alone, but GDAL and QGIS still read this member.
        Some((Some(name), _)) => {
            text += &format!(
                r#""crs":{},"#,
                json!({"type": "name", "properties": {"name": name}})
            )
        }
        Some((None, unit)) if unit != Unit::Degrees => {
            note(
                "the map's coordinate system is not known, so the GeoJSON names none; set it when you open the file",
            );
        }
        _ => {}
    }
    text += r#""features":["#;
    for (
        index,
        Line {
            mut cells,
            properties,
        },
    ) in lines.into_iter().enumerate()
    {
        // A line needs two points, even for a route of no moves.
        if let [only] = cells[..] {
            cells.push(only);
        }
        let point = |&pos: &Pos| {
            georef.map_or(json!([pos.col, pos.row]), |georef| {
                json!(georef.centre(pos))
            })
        };
        let geometry = json!({"type": "LineString", "coordinates": cells.iter().map(point).collect::<Vec<_>>()});
        text += if index == 0 { "\n" } else { ",\n" };
        text +=
            &json!({"type": "Feature", "properties": properties, "geometry": geometry}).to_string();
    }
    text + "\n]}\n"
}
