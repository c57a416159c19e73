//! Routes and streams as GeoJSON.

use crate::control::note;
use crate::geo::{Crs, Georef, Unit};
use crate::space::Pos;
use serde_json::{Map, Value, json};
use std::io::{self, Write};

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
        if let Some(value) = value.into() {
            self.properties.insert(name.into(), json_number(value));
        }
        self
    }

    /// Adds text, if there is any.
    pub fn text(mut self, name: &str, value: Option<&str>) -> Self {
        if let Some(value) = value {
            self.properties.insert(name.into(), value.into());
        }
        self
    }

    fn into_feature(mut self, georef: Option<&Georef>) -> Value {
        // A line needs two points, even for a route of no moves.
        if let [only] = self.cells[..] {
            self.cells.push(only);
        }
        let point = |&pos: &Pos| match georef {
            Some(georef) => json!(georef.centre(pos)),
            None => json!([pos.col, pos.row]),
        };
        let points: Vec<_> = self.cells.iter().map(point).collect();
        let geometry = json!({"type": "LineString", "coordinates": points});
        json!({"type": "Feature", "properties": self.properties, "geometry": geometry})
    }
}

/// A whole number is written with no point.
fn json_number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 9e15 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

/// A feature collection in map coordinates or, with no georeferencing, in columns and rows.
///
/// ```
/// use gridway::Pos;
/// use gridway::formats::{Line, geojson};
///
/// let line = Line::new([Pos::new(0, 1), Pos::new(2, 1)]).number("cost", 2.0);
/// assert!(geojson([line], None).contains(r#""coordinates":[[1,0],[1,2]]"#));
/// ```
pub fn geojson(lines: impl IntoIterator<Item = Line>, georef: Option<&Georef>) -> String {
    let mut bytes = Vec::new();
    write_geojson(&mut bytes, &mut lines.into_iter(), georef).expect("a Vec takes every write");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Writes what [`geojson`] returns, a line at a time. The stream should be buffered.
pub(crate) fn write_geojson(
    stream: &mut dyn Write,
    lines: &mut dyn Iterator<Item = Line>,
    georef: Option<&Georef>,
) -> io::Result<()> {
    stream.write_all(br#"{"type":"FeatureCollection","#)?;
    if let Some(georef) = georef
        && let Some(member) = crs_member(georef.crs())
    {
        write!(stream, r#""crs":{member},"#)?;
    }
    stream.write_all(br#""features":["#)?;
    let mut separator = "\n";
    for line in lines {
        let feature = line.into_feature(georef).to_string();
        write!(stream, "{separator}{feature}")?;
        separator = ",\n";
    }
    stream.write_all(b"\n]}\n")
}

/// The current standard knows longitude and latitude on WGS 84 alone, but GDAL and QGIS still read
/// the member that named any other system.
fn crs_member(crs: &Crs) -> Option<Value> {
    if crs.is_wgs_84() {
        return None;
    }
    if let Some(name) = crs.name() {
        return Some(json!({"type": "name", "properties": {"name": name}}));
    }
    if crs.unit() != Unit::Degrees {
        note(
            "the map's coordinate system is not known, so the GeoJSON names none; \
             set it when you open the file",
        );
    }
    None
}
