//! Looking things up in the keys by which a GeoTIFF states its coordinate system.

const MODEL: u16 = 1024;
const RASTER_SPACE: u16 = 1025;
const GEOGRAPHIC_CRS: u16 = 2048;
const SEMI_MAJOR_AXIS: u16 = 2057;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_CRS: u16 = 3072;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

/// The values of `RASTER_SPACE`.
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;

/// In place of a code, this says that other keys spell the thing out.
const USER_DEFINED: u16 = 32767;

/// The values of `METHOD`, with PROJ's names for them.
const METHODS: [(u16, &str); 5] = [
    (1, "tmerc"),
    (8, "lcc"),
    (10, "laea"),
    (11, "aea"),
    (24, "sinu"),
];

/// Each of PROJ's parameters, with the keys that may hold it.
const PARAMETERS: [(&str, &[u16]); 7] = [
    ("lat_1", &[3078]),
    ("lat_2", &[3079]),
    ("lon_0", &[3080, 3084, 3088]),
    ("lat_0", &[3081, 3085, 3089]),
    ("x_0", &[3082, 3086]),
    ("y_0", &[3083, 3087]),
    ("k", &[3092]),
];

/// The values of `MODEL`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u16)]
pub(super) enum Model {
    Projected = 1,
    Geographic = 2,
    UserDefined = USER_DEFINED,
}

/// The three tags that hold the keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GeoKeys {
    /// Entries of four numbers: a key, the tag that holds its value, a count, and the value or its
    /// place in that tag. The first entry is a version and the number of keys.
    pub directory: Vec<u16>,
    pub doubles: Option<Vec<f64>>,
    pub text: Option<String>,
}

impl GeoKeys {
    pub(super) fn geographic(epsg: u16) -> Self {
        Self::of_code(Model::Geographic, GEOGRAPHIC_CRS, epsg)
    }

    pub(super) fn projected(epsg: u16) -> Self {
        Self::of_code(Model::Projected, PROJECTED_CRS, epsg)
    }

    fn of_code(model: Model, key: u16, epsg: u16) -> Self {
        let entries = [
            [1, 1, 0, 3],
            [MODEL, 0, 1, model as u16],
            [RASTER_SPACE, 0, 1, PIXEL_IS_AREA],
            [key, 0, 1, epsg],
        ];
        Self {
            directory: entries.concat(),
            ..Self::default()
        }
    }

    /// A key's value, or its place in the tag that holds it.
    fn value(&self, key: u16) -> Option<u16> {
        let (entries, _) = self.directory.as_chunks::<4>();
        let entry = entries.iter().skip(1).find(|entry| entry[0] == key)?;
        Some(entry[3])
    }

    fn double(&self, key: u16) -> Option<f64> {
        let place = usize::from(self.value(key)?);
        self.doubles.as_ref()?.get(place).copied()
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.value(key)
            .filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// Whether the file's tie point is a cell's centre, not its corner.
    pub fn pixel_is_point(&self) -> bool {
        self.value(RASTER_SPACE) == Some(PIXEL_IS_POINT)
    }

    pub(super) fn model(&self) -> Option<Model> {
        let value = self.value(MODEL)?;
        let known = [Model::Projected, Model::Geographic, Model::UserDefined];
        known.into_iter().find(|&model| model as u16 == value)
    }

    pub(super) fn geographic_code(&self) -> Option<u16> {
        self.code(GEOGRAPHIC_CRS)
    }

    pub(super) fn projected_code(&self) -> Option<u16> {
        self.code(PROJECTED_CRS)
    }

    pub(super) fn metres_per_unit(&self) -> Option<f64> {
        const METRE: u16 = 9001;
        const FOOT: u16 = 9002;
        const US_SURVEY_FOOT: u16 = 9003;
        const KILOMETRE: u16 = 9036;
        match self.value(LINEAR_UNIT) {
            None | Some(METRE) => Some(1.0),
            Some(FOOT) => Some(0.3048),
            Some(US_SURVEY_FOOT) => Some(1200.0 / 3937.0),
            Some(KILOMETRE) => Some(1000.0),
            Some(_) => self
                .double(LINEAR_UNIT_SIZE)
                .filter(|size| size.is_normal() && *size > 0.0),
        }
    }

    /// A PROJ string for a system that the keys spell out, whose unit is so many `metres`. An
    /// ellipsoid older than WGS 84 and GRS 80 gives `None`, as its datum could shift the map.
    pub(super) fn proj_string(&self, metres: f64) -> Option<String> {
        let axis = self.double(SEMI_MAJOR_AXIS)?;
        let inverse_flattening = self.double(INVERSE_FLATTENING)?;
        let is_modern = axis == 6_378_137.0 && (inverse_flattening - 298.257).abs() < 0.001;
        if !is_modern {
            return None;
        }
        let projection = match self.value(PROJECTION) {
            Some(code @ 16001..=16060) => format!("utm +zone={}", code - 16000),
            Some(code @ 16101..=16160) => format!("utm +zone={} +south", code - 16100),
            _ => self.method_and_parameters(metres)?,
        };
        let datum = format!("+a={axis} +rf={inverse_flattening} +towgs84=0,0,0");
        Some(format!("+proj={projection} {datum} +to_meter={metres}"))
    }

    fn method_and_parameters(&self, metres: f64) -> Option<String> {
        let method = self.value(METHOD)?;
        let (_, method) = METHODS.into_iter().find(|&(code, _)| code == method)?;
        let mut text = method.to_owned();
        for (name, keys) in PARAMETERS {
            let Some(mut value) = keys.iter().find_map(|&key| self.double(key)) else {
                continue;
            };
            // PROJ takes a false origin in metres, whatever the map's unit.
            if matches!(name, "x_0" | "y_0") {
                value *= metres;
            }
            text += &format!(" +{name}={value}");
        }
        Some(text)
    }
}
