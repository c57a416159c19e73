//! The EPSG table: the system that a code stands for, and the code of a system that came with none.

use super::definition::{Definition, Geographic, NAD_27, WEB_MERCATOR, WGS_84};
use super::projection::plain;
use super::wkt;
use std::borrow::Cow;
use std::ops::Range;

/// Every code that a GeoTIFF can hold.
const CODES: Range<u16> = 1024..32767;

/// NAD27 is shifted by grids, which are not at hand. This is EPSG's mean for the United States.
const NAD_27_SHIFT: [f64; 7] = [-8.0, 160.0, 176.0, 0.0, 0.0, 0.0, 0.0];

/// A system's well-known text.
#[cfg(feature = "epsg")]
fn entry(code: u16) -> Option<Cow<'static, str>> {
    let text = super::epsg_table::look_up(code)?;
    if !text.starts_with('+') {
        return Some(text.into());
    }
    let mut definition = super::proj_string::read(text)?;
    definition.epsg = Some(code);
    Some(wkt::write(&definition).into())
}

/// With no table, only WGS 84, its UTM zones and Web Mercator are known.
#[cfg(not(feature = "epsg"))]
fn entry(code: u16) -> Option<Cow<'static, str>> {
    let (name, projection) = match code {
        WGS_84 => ("WGS 84".into(), "longlat".into()),
        WEB_MERCATOR => ("WGS 84 / Pseudo-Mercator".into(), "webmerc".into()),
        32601..=32660 | 32701..=32760 => {
            let zone = code % 100;
            let (half, flag) = if code < 32700 {
                ('N', "")
            } else {
                ('S', "+south")
            };
            let name = format!("WGS 84 / UTM zone {zone}{half}");
            (name, format!("utm +zone={zone} {flag}"))
        }
        _ => return None,
    };
    let mut definition = super::proj_string::read(&format!("+proj={projection} +datum=WGS84"))?;
    definition.name = name;
    definition.epsg = Some(code);
    let geographic = definition.geographic.as_mut()?;
    geographic.name = "WGS 84".into();
    geographic.datum = "WGS_1984".into();
    Some(wkt::write(&definition).into())
}

/// A system's well-known text, for a file. The table's datum shift is left out, so that a reader
/// takes the system for the code's own and chooses the best shift that it has.
pub(super) fn text(code: u16) -> Option<String> {
    let text = entry(code)?;
    if let Some((before, shift)) = text.split_once(",TOWGS84[")
        && let Some((_, after)) = shift.split_once(']')
    {
        return Some(format!("{before}{after}"));
    }
    Some(text.into_owned())
}

/// The system with this code. Of a compound system, it is the horizontal part.
pub(super) fn definition(code: u16) -> Option<Definition> {
    let mut definition = wkt::read(&entry(code)?)?;
    if let Some(geographic) = &mut definition.geographic {
        match geographic.epsg {
            Some(WGS_84) => geographic.shift = Some([0.0; 7]),
            Some(NAD_27) => geographic.shift = Some(NAD_27_SHIFT),
            _ => {}
        }
    }
    Some(definition)
}

pub(super) fn geographic(code: u16) -> Option<Geographic> {
    definition(code)?.geographic
}

/// Adds what the table knows of a system: its datum's shift, and its code.
pub(super) fn complete(mut own: Definition) -> Definition {
    if own.is_web_mercator()
        && let Some(web_mercator) = definition(WEB_MERCATOR)
    {
        return web_mercator;
    }
    let Some(base) = &mut own.geographic else {
        return own;
    };
    complete_datum(base);
    if own.projection.is_none() {
        own.epsg = base.epsg;
    } else if own.epsg.is_none() {
        own.epsg = find_projected(&own);
    }
    own
}

fn complete_datum(own: &mut Geographic) {
    let listed = match own.epsg {
        Some(code) => geographic(code),
        None => find_geographic(own),
    };
    let Some(listed) = listed else {
        return;
    };
    // With a frame or a shift of its own, it is not the listed system.
    let has_own_shift =
        own.epsg.is_none() && own.shift.is_some_and(|shift| !is_listed(shift, &listed));
    own.shift = own.shift.or(listed.shift);
    if has_own_shift || !own.has_frame_of(&listed) {
        own.epsg = None;
    } else if own.degrees_per_unit == listed.degrees_per_unit {
        own.epsg = listed.epsg;
        own.name = listed.name;
        own.datum = listed.datum;
    }
}

fn is_listed(shift: [f64; 7], listed: &Geographic) -> bool {
    let mut pairs = shift.into_iter().zip(listed.shift.unwrap_or_default());
    pairs.all(|(own, listed)| (own - listed).abs() < 0.01)
}

/// A name in the form that EPSG's and ESRI's spellings share: `D_ETRS_1989` and `ETRS89` are both
/// `etrs89`.
fn common_name(name: &str) -> String {
    let name = name.strip_prefix("GCS_").unwrap_or(name);
    let name = name.strip_prefix("D_").unwrap_or(name);
    let mut name = plain(&name.replace('+', "plus"));
    for filler in ["geodetic", "datum", "ensemble", "19"] {
        name = name.replace(filler, "");
    }
    name.replace("worldsystem", "wgs")
}

/// The listed system of longitude and latitude that has this one's name, or else its datum's.
fn find_geographic(own: &Geographic) -> Option<Geographic> {
    let name = common_name(&own.name);
    let datum = common_name(&own.datum);
    if name == "unknown" && datum.starts_with("unknown") {
        return None;
    }
    let mut on_same_datum = None;
    // Several systems are called WGS 84, so the usual one is tried first.
    for code in [WGS_84].into_iter().chain(CODES) {
        let is_geographic = entry(code).is_some_and(|text| text.starts_with("GEOGCS"));
        if is_geographic
            && let Some(listed) = geographic(code)
            && own.has_frame_of(&listed)
        {
            let listed_name = common_name(&listed.name);
            if listed_name == name {
                return Some(listed);
            }
            if listed_name == datum || common_name(&listed.datum) == datum {
                on_same_datum.get_or_insert(listed);
            }
        }
    }
    on_same_datum
}

/// The code of the listed system that equals this one. Where several do, the name must decide.
fn find_projected(own: &Definition) -> Option<u16> {
    let projection = own.projection?;
    let base = format!(r#""{}"]],PROJECTION"#, own.geographic.as_ref()?.epsg?);
    let name = common_name(&own.name);
    let mut equals = Vec::new();
    for code in CODES {
        let is_candidate = |text: &str| {
            text.starts_with("PROJCS") && text.contains(&base) && !text.contains("(deprecated)")
        };
        if entry(code).is_some_and(|text| is_candidate(&text))
            && let Some(listed) = definition(code)
            && listed.has_unit(own.metres_per_unit)
        {
            let is_equal = projection.is_same_as(&listed.projection?);
            if common_name(&listed.name) == name && (is_equal || !projection.has_parameters()) {
                return Some(code);
            }
            if is_equal {
                equals.push(code);
            }
        }
    }
    match equals[..] {
        [only] => Some(only),
        _ => None,
    }
}
