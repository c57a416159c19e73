//! A feature collection, with a feature to a line.

use super::feature::Plane;
use super::lines::Line;
use crate::control::note;
use crate::error::Result;
use crate::geo::{Crs, Georef, Unit};
use crate::space::Shape;
use serde_json::{Value, json};

const ENDING: &[u8] = b"\n]}\n";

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
    collected(lines, &Plane::own(georef)).expect("a line on its own map can always be written")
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
    collected(lines, &Plane::wgs84(shape, georef)?)
}

fn collected(lines: impl IntoIterator<Item = Line>, plane: &Plane) -> Result<String> {
    let mut text = opening(plane).into_bytes();
    for (index, line) in lines.into_iter().enumerate() {
        text.extend(separator(index));
        plane.write_line(&line, &mut text)?;
    }
    text.extend(ENDING);
    Ok(String::from_utf8(text).expect("JSON is UTF-8"))
}

/// Hands a collection to `write` in pieces, so that it is never held whole. `feature` appends the
/// feature with an index below `count` to some text, on any thread.
#[cfg(feature = "jobs")]
pub(crate) fn write_collection(
    plane: &Plane,
    count: usize,
    feature: impl Fn(usize, &mut Vec<u8>) -> Result<()> + Sync,
    write: &mut (dyn FnMut(&[u8]) -> Result<()> + Send),
) -> Result<()> {
    // Where features are few they are large, and where they are many, one is too little work.
    let in_piece = (count / 1024).clamp(1, 256);
    let piece = |_: &mut (), piece: usize| {
        let mut text = Vec::new();
        for index in piece * in_piece..count.min((piece + 1) * in_piece) {
            text.extend(separator(index));
            feature(index, &mut text)?;
        }
        Ok(text)
    };
    write(opening(plane).as_bytes())?;
    crate::control::in_order("writing", count.div_ceil(in_piece), piece, |_, text| {
        write(&text)
    })?;
    write(ENDING)
}

fn opening(plane: &Plane) -> String {
    let mut text = String::from(r#"{"type":"FeatureCollection","#);
    if let Plane::Map(georef) = plane
        && let Some(member) = crs_member(georef.crs())
    {
        text += &format!(r#""crs":{member},"#);
    }
    text + r#""features":["#
}

/// What comes before the feature with this index.
fn separator(index: usize) -> &'static [u8] {
    if index == 0 { b"\n" } else { b",\n" }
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
