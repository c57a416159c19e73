//! A PROJ string for a coordinate system that a GeoTIFF spells out in keys, with no EPSG code.

use crate::geo::GeoTags;

const SEMI_MAJOR_AXIS: u16 = 2057;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;

const METHODS: [(u16, &str); 5] = [
    (1, "tmerc"),
    (8, "lcc"),
    (10, "laea"),
    (11, "aea"),
    (24, "sinu"),
];

/// Each parameter, with the keys that may hold it.
const PARAMETERS: [(&str, &[u16]); 7] = [
    ("lat_1", &[3078]),
    ("lat_2", &[3079]),
    ("lon_0", &[3080, 3084, 3088]),
    ("lat_0", &[3081, 3085, 3089]),
    ("x_0", &[3082, 3086]),
    ("y_0", &[3083, 3087]),
    ("k", &[3092]),
];

/// `metres` is the size of the map's unit. An older ellipsoid gives `None`, as its datum could shift the map.
pub(super) fn proj_string(tags: &GeoTags, metres: f64) -> Option<String> {
    let axis = tags
        .number(SEMI_MAJOR_AXIS)
        .filter(|&axis| axis == 6_378_137.0)?;
    let flattening = tags
        .number(INVERSE_FLATTENING)
        .filter(|inverse| (inverse - 298.257).abs() < 0.001)?;
    let projection = match tags.key(PROJECTION) {
        Some(code @ 16001..=16060) => format!("utm +zone={}", code - 16000),
        Some(code @ 16101..=16160) => format!("utm +zone={} +south", code - 16100),
        _ => {
            let (_, method) = METHODS
                .into_iter()
                .find(|&(code, _)| Some(code) == tags.key(METHOD))?;
            let parameter = |(name, keys): (&str, &[u16])| {
                let value = keys.iter().find_map(|&key| tags.number(key))?;
                // PROJ takes a false origin in metres, whatever the map's unit.
                Some(format!(
                    " +{name}={}",
                    if name.starts_with(['x', 'y']) {
                        value * metres
                    } else {
                        value
                    }
                ))
            };
            method.to_owned()
                + &PARAMETERS
                    .into_iter()
                    .filter_map(parameter)
                    .collect::<String>()
        }
    };
    Some(format!(
        "+proj={projection} +a={axis} +rf={flattening} +towgs84=0,0,0 +to_meter={metres}"
    ))
}
