//! Routes and streams as GeoJSON.

use crate::control::note;
use crate::error::Result;
use crate::geo::{Crs, Georef, Locator, Unit, wrapped};
use crate::space::{Pos, Shape};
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

    /// A line needs two points, even for a route of no moves.
    fn vertices(&self) -> Vec<Pos> {
        match self.cells[..] {
            [only] => vec![only, only],
            _ => self.cells.clone(),
        }
    }

    fn geometry_on_map(&self, georef: Option<&Georef>) -> Value {
        let point = |pos: Pos| match georef {
            Some(georef) => json!(georef.centre(pos)),
            None => json!([pos.col, pos.row]),
        };
        let points: Vec<_> = self.vertices().into_iter().map(point).collect();
        json!({"type": "LineString", "coordinates": points})
    }

    /// The line is cut wherever it crosses the 180th meridian.
    fn geometry_on_globe(&self, locator: &Locator, shape: Shape) -> Result<Value> {
        let mut parts = Vec::new();
        let mut part: Vec<(f64, f64)> = Vec::new();
        let vertices = self.vertices();
        for (index, &pos) in vertices.iter().enumerate() {
            let (lon, lat) = lon_lat(locator, pos)?;
            if let Some(&(last_lon, last_lat)) = part.last() {
                let eastward = degrees_east(locator, vertices[index - 1], pos, shape)?;
                let is_crossing = (last_lon + eastward - lon).abs() > 180.0;
                if is_crossing {
                    let edge = 180f64.copysign(last_lon + eastward);
                    let span = lon + 2.0 * edge - last_lon;
                    let share = if span == 0.0 {
                        0.0
                    } else {
                        (edge - last_lon) / span
                    };
                    let crossing = last_lat + share * (lat - last_lat);
                    part.push((edge, crossing));
                    parts.push(part);
                    part = vec![(-edge, crossing)];
                }
            }
            part.push((lon, lat));
        }
        if parts.is_empty() {
            return Ok(json!({"type": "LineString", "coordinates": part}));
        }
        parts.push(part);
        Ok(json!({"type": "MultiLineString", "coordinates": parts}))
    }

    fn feature(self, geometry: Value) -> String {
        json!({"type": "Feature", "properties": self.properties, "geometry": geometry}).to_string()
    }
}

/// To a tenth of a millimetre.
fn lon_lat(locator: &Locator, pos: Pos) -> Result<(f64, f64)> {
    let (lon, lat) = locator.position(pos)?;
    let rounded = |degrees: f64| (degrees * 1e9).round() / 1e9;
    Ok((rounded(wrapped(lon)), rounded(lat)))
}

/// How far east a leg leads. On a map of the world that may be the long way round, which the leg's
/// middle shows. A stream's step from one edge of the map to the other is the short way.
fn degrees_east(locator: &Locator, from: Pos, to: Pos, shape: Shape) -> Result<f64> {
    let (start, _) = locator.position(from)?;
    let (end, _) = locator.position(to)?;
    let is_edge_to_edge = from.col.abs_diff(to.col) + 1 == shape.cols;
    if is_edge_to_edge && from.row.abs_diff(to.row) <= 1 && locator.wraps_round_the_globe(shape) {
        return Ok(wrapped(end - start));
    }
    let halfway = Pos::new(from.row.midpoint(to.row), from.col.midpoint(to.col));
    let (middle, _) = locator.position(halfway)?;
    Ok(wrapped(middle - start) + wrapped(end - middle))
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
    let member = georef.and_then(|georef| crs_member(georef.crs()));
    let mut text = Collection::start(member);
    for line in lines {
        let geometry = line.geometry_on_map(georef);
        text.push(&line.feature(geometry));
    }
    text.finish()
}

/// A feature collection in longitude and latitude on WGS 84, as RFC 7946 has it and web maps need
/// it, for a raster of this size and place. It fails if the raster has no known place on the globe.
///
/// ```
/// use gridway::formats::{Line, geojson_wgs84};
/// use gridway::{Georef, Pos, Shape};
///
/// let pacific = Georef::degrees([185.0, 10.0, 0.0, 65.0, 0.0, -10.0])?;
/// let line = Line::new([Pos::new(0, 0), Pos::new(0, 1)]);
/// let text = geojson_wgs84([line], Shape { rows: 1, cols: 2 }, Some(&pacific))?;
/// assert!(text.contains("[[-170.0,60.0],[-160.0,60.0]]"));
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn geojson_wgs84(
    lines: impl IntoIterator<Item = Line>,
    shape: Shape,
    georef: Option<&Georef>,
) -> Result<String> {
    let locator = Locator::lon_lat(georef, shape)?;
    let mut text = Collection::start(None);
    for line in lines {
        let geometry = line.geometry_on_globe(&locator, shape)?;
        text.push(&line.feature(geometry));
    }
    Ok(text.finish())
}

/// The text of a feature collection, with a feature to a line.
struct Collection {
    text: String,
    is_empty: bool,
}

impl Collection {
    fn start(crs_member: Option<Value>) -> Self {
        let mut text = String::from(r#"{"type":"FeatureCollection","#);
        if let Some(member) = crs_member {
            text += &format!(r#""crs":{member},"#);
        }
        text += r#""features":["#;
        Self {
            text,
            is_empty: true,
        }
    }

    fn push(&mut self, feature: &str) {
        self.text += if self.is_empty { "\n" } else { ",\n" };
        self.text += feature;
        self.is_empty = false;
    }

    fn finish(self) -> String {
        self.text + "\n]}\n"
    }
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
