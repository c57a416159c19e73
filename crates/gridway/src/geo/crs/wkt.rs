//! Coordinate systems in well-known text (WKT): OGC's first version, ESRI's dialect and WKT 2.

use super::definition::{Definition, Ellipsoid, Geographic, shift_of, usable_size};
use super::proj_string;
use super::projection::{Method, Parameter, Projection, plain};
use super::wkt_tree::Node;

const GEOGRAPHIC: &[&str] = &[
    "GEOGCS",
    "GEOGCRS",
    "GEOGRAPHICCRS",
    "GEODCRS",
    "GEODETICCRS",
    "BASEGEOGCRS",
    "BASEGEODCRS",
];
const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const LOCAL: &[&str] = &["LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
/// These hold the horizontal system, with something more.
const WRAPPERS: &[&str] = &["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS"];
const UNITS: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

/// Whether the text is of the first version, which is all that most tools read from a `.prj`.
pub(super) fn is_first_version(text: &str) -> bool {
    let roots = ["GEOGCS", "PROJCS", "COMPD_CS", "LOCAL_CS"];
    Node::parse(text).is_some_and(|root| root.is(&roots))
}

/// The horizontal system that the text states.
pub(super) fn read(text: &str) -> Option<Definition> {
    read_system(&Node::parse(text)?)
}

fn read_system(node: &Node) -> Option<Definition> {
    if node.is(WRAPPERS) {
        let mut definition = node.children.iter().find_map(read_system)?;
        if let Some(transformation) = node.child(&["ABRIDGEDTRANSFORMATION"])
            && let Some(geographic) = &mut definition.geographic
        {
            geographic.shift = read_abridged_shift(transformation);
        }
        return Some(definition);
    }
    if node.is(GEOGRAPHIC) {
        return read_geographic(node).map(Definition::geographic);
    }
    let metres = unit_of(node).unwrap_or(1.0);
    let mut definition = if node.is(PROJECTED) {
        read_projected(node, metres)
    } else if node.is(LOCAL) {
        Definition::local(metres)
    } else {
        return None;
    };
    definition.name = node.name().into();
    definition.epsg = node.epsg();
    Some(definition)
}

/// The metres or radians in a node's own unit. WKT 2 may state it on each axis.
fn unit_of(node: &Node) -> Option<f64> {
    let of_axis = || node.child(&["AXIS"])?.child(UNITS);
    usable_size(node.child(UNITS).or_else(of_axis)?.number(1)?)
}

/// Files round the radians in a degree or a grad, each in its own way.
fn in_degrees(radians: f64) -> f64 {
    let degrees = radians.to_degrees();
    let is_near = |exact: &f64| (degrees / exact - 1.0).abs() < 1e-5;
    [1.0, 0.9].into_iter().find(is_near).unwrap_or(degrees)
}

fn read_geographic(node: &Node) -> Option<Geographic> {
    let datum = node.child(&["DATUM", "GEODETICDATUM", "TRF", "ENSEMBLE"])?;
    let ellipsoid = datum.child(&["SPHEROID", "ELLIPSOID"])?;
    let mut geographic = Geographic::on(Ellipsoid {
        radius: usable_size(ellipsoid.number(1)? * unit_of(ellipsoid).unwrap_or(1.0))?,
        inverse_flattening: ellipsoid.number(2)?,
    });
    geographic.name = node.name().into();
    geographic.datum = datum.name().into();
    geographic.epsg = node.epsg();
    if let Some(shift) = datum.child(&["TOWGS84"]) {
        let terms: Vec<_> = (0..7).filter_map(|index| shift.number(index)).collect();
        geographic.shift = shift_of(&terms);
    }
    let meridian = node.child(&["PRIMEM", "PRIMEMERIDIAN"]);
    let meridian_unit = meridian.and_then(unit_of);
    if let Some(longitude) = meridian.and_then(|meridian| meridian.number(1)) {
        geographic.prime_meridian = longitude * meridian_unit.map_or(1.0, in_degrees);
    }
    geographic.degrees_per_unit = unit_of(node).or(meridian_unit).map_or(1.0, in_degrees);
    Some(geographic)
}

/// WKT 2 gives the scale as a factor, and turns either the point or the axes.
fn read_abridged_shift(node: &Node) -> Option<[f64; 7]> {
    let parameters = node.all("PARAMETER");
    let terms: Vec<_> = parameters.filter_map(|term| term.number(1)).collect();
    let mut shift = shift_of(&terms)?;
    if terms.len() == 7 {
        shift[6] = (shift[6] - 1.0) * 1e6;
    }
    if plain(node.child(&["METHOD"])?.name()).starts_with("coordinateframe") {
        for rotation in &mut shift[3..6] {
            *rotation = -*rotation;
        }
    }
    Some(shift)
}

fn read_projected(node: &Node, metres: f64) -> Definition {
    // GDAL adds a PROJ string where the text cannot say all, as for Web Mercator.
    if let Some(extension) = node.child(&["EXTENSION"])
        && let ["PROJ4", text] = extension.values[..]
        && let Some(definition) = proj_string::read(text)
    {
        return definition;
    }
    let geographic = node.child(GEOGRAPHIC).and_then(read_geographic);
    let degrees = geographic.as_ref().map_or(1.0, |own| own.degrees_per_unit);
    let conversion = node.child(&["CONVERSION"]).unwrap_or(node);
    let method = conversion.child(&["PROJECTION", "METHOD"]);
    let mut projection = Projection::new(Method::of_wkt_name(method.map_or("", Node::name)));

    let first_axis = node.child(&["AXIS"]).and_then(|axis| axis.values.get(1));
    let mut runs_south = first_axis.is_some_and(|way| way.eq_ignore_ascii_case("south"));
    for field in conversion.all("PARAMETER") {
        let Some(value) = field.number(1) else {
            continue;
        };
        // ESRI's way to state the axes of Krovak's projection.
        runs_south |= plain(field.name()) == "xscale" && value == 1.0;
        let Some(parameter) = Parameter::of_wkt_name(field.name()) else {
            continue;
        };
        let unit = match parameter {
            Parameter::Scale => 1.0,
            _ if parameter.is_length() => unit_of(field).unwrap_or(metres),
            _ => unit_of(field).map_or(degrees, in_degrees),
        };
        projection.set(parameter, value * unit);
    }
    if projection.method == Method::Krovak && runs_south {
        projection.method = Method::KrovakSouthWest;
    }
    Definition::projected(geographic, projection, metres)
}

/// The system in OGC's first version. Of a projection that is not known, only the unit is left.
pub(super) fn write(definition: &Definition) -> String {
    let name = &definition.name;
    let metres = definition.metres_per_unit;
    let unit_name = if metres == 1.0 { "metre" } else { "unknown" };
    let unit = format!(r#"UNIT["{unit_name}",{metres}]"#);
    let local = || format!(r#"LOCAL_CS["{name}",{unit}]"#);
    let Some(geographic) = &definition.geographic else {
        return local();
    };
    let base = write_geographic(geographic);
    let Some(projection) = &definition.projection else {
        return base;
    };
    let Some(method) = projection.wkt_name() else {
        return local();
    };
    let mut text = format!(r#"PROJCS["{name}",{base},PROJECTION["{method}"],"#);
    for parameter in Parameter::ALL {
        let is_parallel = matches!(
            parameter,
            Parameter::FirstParallel | Parameter::SecondParallel
        );
        if is_parallel && method.ends_with("1SP") {
            continue;
        }
        let Some(value) = projection.stated(parameter) else {
            continue;
        };
        let value = match parameter {
            Parameter::Scale => value,
            _ if parameter.is_length() => value / metres,
            _ => value / geographic.degrees_per_unit,
        };
        text += &format!(r#"PARAMETER["{}",{value}],"#, parameter.wkt_names()[0]);
    }
    text += &unit;
    if projection.method == Method::KrovakSouthWest {
        text += r#",AXIS["X",SOUTH],AXIS["Y",WEST]"#;
    }
    format!("{text}{}]", authority(definition.epsg))
}

fn write_geographic(geographic: &Geographic) -> String {
    let Geographic { name, datum, .. } = geographic;
    let Ellipsoid {
        radius,
        inverse_flattening,
    } = geographic.ellipsoid;
    let mut datum = format!(r#""{datum}",SPHEROID["unknown",{radius},{inverse_flattening}]"#);
    if let Some(shift) = geographic.shift
        && geographic.epsg.is_none()
    {
        let terms = shift.map(|term| term.to_string());
        datum += &format!(",TOWGS84[{}]", terms.join(","));
    }
    let meridian = match geographic.prime_meridian {
        0.0 => r#"PRIMEM["Greenwich",0]"#.into(),
        longitude => format!(r#"PRIMEM["unknown",{longitude}]"#),
    };
    let unit = match geographic.degrees_per_unit {
        1.0 => r#"UNIT["degree",0.0174532925199433]"#.into(),
        degrees => format!(r#"UNIT["unknown",{}]"#, degrees.to_radians()),
    };
    let authority = authority(geographic.epsg);
    format!(r#"GEOGCS["{name}",DATUM[{datum}],{meridian},{unit}{authority}]"#)
}

fn authority(epsg: Option<u16>) -> String {
    match epsg {
        Some(code) => format!(r#",AUTHORITY["EPSG","{code}"]"#),
        None => String::new(),
    }
}
