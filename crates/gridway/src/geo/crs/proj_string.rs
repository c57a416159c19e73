//! Coordinate systems as PROJ strings, such as `+proj=utm +zone=33 +datum=WGS84`.

use super::definition::{
    Definition, Ellipsoid, Geographic, NAD_27, NAD_83, WGS_84, shift_of, usable_size,
};
use super::projection::{Method, Parameter, Projection};
use proj4rs::Proj;

/// PROJ's names for datums, each with the EPSG code of its longitude and latitude.
const DATUMS: [(&str, u16); 10] = [
    ("WGS84", WGS_84),
    ("NAD83", NAD_83),
    ("NAD27", NAD_27),
    ("GGRS87", 4121),
    ("potsdam", 4314),
    ("carthage", 4223),
    ("hermannskogel", 4312),
    ("ire65", 4299),
    ("nzgd49", 4272),
    ("OSGB36", 4277),
];

/// The terms of a PROJ string. A flag's value is empty.
struct Terms<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Terms<'a> {
    fn of(text: &'a str) -> Self {
        let mut terms = Vec::new();
        for word in text.split_whitespace() {
            let word = word.trim_start_matches('+');
            terms.push(word.split_once('=').unwrap_or((word, "")));
        }
        Self(terms)
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        let &(_, value) = self.0.iter().find(|&&(own, _)| own == name)?;
        Some(value)
    }

    /// The ellipsoid, meridian and unit, whose many names the projection library knows.
    fn frame(&self) -> Option<Proj> {
        // The shift keeps the library from looking for a datum's grid files.
        let mut text = String::from("+proj=longlat +towgs84=0,0,0");
        for name in "datum ellps R a b rf f es pm units to_meter".split(' ') {
            if let Some(value) = self.get(name) {
                text += &format!(" +{name}={value}");
            }
        }
        Proj::from_proj_string(&text).ok()
    }
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn read(text: &str) -> Option<Definition> {
    let terms = Terms::of(text);
    let name = terms.get("proj")?;
    let frame = terms.frame()?;
    let (radius, polar_radius) = frame.ellipse_parameters();
    let mut geographic = Geographic::on(Ellipsoid::of_axes(radius, polar_radius));
    geographic.prime_meridian = frame.from_greenwich().to_degrees();
    if let Some(shift) = terms.get("towgs84") {
        let shift: Option<Vec<_>> = shift.split(',').map(finite).collect();
        geographic.shift = Some(shift_of(&shift?)?);
    }
    if let Some(datum) = terms.get("datum") {
        let is_named = |(own, _): &(&str, u16)| own.eq_ignore_ascii_case(datum);
        geographic.epsg = DATUMS.into_iter().find(is_named).map(|(_, code)| code);
    }
    if matches!(name, "longlat" | "latlong" | "lonlat" | "latlon") {
        return Some(Definition::geographic(geographic));
    }
    let projection = read_projection(name, &terms)?;
    let metres = usable_size(frame.to_meter())?;
    Some(Definition::projected(Some(geographic), projection, metres))
}

fn read_projection(name: &str, terms: &Terms) -> Option<Projection> {
    if name == "utm" {
        let zone = terms.get("zone")?.parse().ok()?;
        return Some(Projection::utm(zone, terms.get("south").is_some()));
    }
    let has_no_offset = terms.get("no_uoff").or(terms.get("no_off")).is_some();
    let method = match (name, terms.get("axis").unwrap_or("enu")) {
        ("omerc", "enu") if has_no_offset => Method::Hotine,
        ("somerc", "enu") => Method::HotineFromCentre,
        ("etmerc", "enu") => Method::TransverseMercator,
        (_, "enu") => Method::of_proj_name(name),
        (_, axis) => Method::of_proj_name(&format!("{name} +axis={axis}")),
    };
    let mut projection = Projection::new(method);
    if name == "somerc" {
        projection.set(Parameter::Azimuth, 90.0);
        projection.set(Parameter::GridAngle, 90.0);
    }
    for parameter in Parameter::ALL {
        let mut names = parameter.proj_names().iter();
        if let Some(value) = names.find_map(|name| terms.get(name)) {
            projection.set(parameter, finite(value)?);
        }
    }
    Some(projection)
}

/// The system as the projection library takes it, with its datum shift or without.
pub(super) fn write(definition: &Definition, is_shifted: bool) -> Option<String> {
    let geographic = definition.geographic.as_ref()?;
    let mut text = match definition.projection {
        Some(projection) => projection.to_proj_string()?,
        None => "+proj=longlat".into(),
    };
    let Ellipsoid {
        radius,
        inverse_flattening,
    } = geographic.ellipsoid;
    if geographic.ellipsoid.is_sphere() {
        text += &format!(" +R={radius}");
    } else {
        text += &format!(" +a={radius} +rf={inverse_flattening}");
    }
    // Latitudes on a sphere are taken as they stand, as PROJ takes them.
    if let Some(shift) = geographic.shift
        && is_shifted
        && !geographic.ellipsoid.is_sphere()
    {
        let terms = shift.map(|term| term.to_string());
        text += &format!(" +towgs84={}", terms.join(","));
    }
    let meridian = geographic.prime_meridian;
    let metres = definition.metres_per_unit;
    Some(format!("{text} +pm={meridian} +to_meter={metres}"))
}
