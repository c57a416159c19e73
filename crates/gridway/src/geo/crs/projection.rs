//! Map projections: their methods and parameters, and what each notation calls them.

/// A way to flatten the globe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Albers,
    AzimuthalEquidistant,
    Cassini,
    CylindricalEqualArea,
    EqualEarth,
    EquidistantConic,
    Equirectangular,
    Gnomonic,
    Hotine,
    HotineFromCentre,
    Krovak,
    KrovakSouthWest,
    LambertAzimuthal,
    LambertConic,
    Mercator,
    Miller,
    Mollweide,
    ObliqueStereographic,
    Orthographic,
    PolarStereographic,
    Polyconic,
    Robinson,
    Sinusoidal,
    Stereographic,
    TransverseMercator,
    TransverseMercatorSouth,
    WebMercator,
    /// One that cannot be computed here.
    Other,
}

/// A method, its name in PROJ, its GeoTIFF codes, and its names in well-known text with OGC's
/// first.
type MethodRow = (
    Method,
    &'static str,
    &'static [u16],
    &'static [&'static str],
);

#[rustfmt::skip]
const METHODS: [MethodRow; 27] = [
    (Method::Albers, "aea", &[11], &["Albers_Conic_Equal_Area", "Albers", "Albers Equal Area"]),
    (Method::AzimuthalEquidistant, "aeqd", &[12],
        &["Azimuthal_Equidistant", "Modified Azimuthal Equidistant"]),
    (Method::Cassini, "cass", &[18], &["Cassini_Soldner", "Cassini"]),
    (Method::CylindricalEqualArea, "cea", &[28],
        &["Cylindrical_Equal_Area", "Behrmann", "Lambert Cylindrical Equal Area"]),
    (Method::EqualEarth, "eqearth", &[], &["Equal_Earth"]),
    (Method::EquidistantConic, "eqdc", &[13], &["Equidistant_Conic"]),
    (Method::Equirectangular, "eqc", &[17],
        &["Equirectangular", "Equidistant_Cylindrical", "Plate_Carree"]),
    (Method::Gnomonic, "gnom", &[19], &["Gnomonic"]),
    (Method::HotineFromCentre, "omerc", &[9815],
        &["Hotine_Oblique_Mercator_Azimuth_Center", "Hotine Oblique Mercator (variant B)",
          "Rectified_Skew_Orthomorphic_Center", "Oblique_Mercator", "Swiss_Oblique_Cylindrical"]),
    (Method::Hotine, "omerc +no_uoff", &[3],
        &["Hotine_Oblique_Mercator", "Hotine Oblique Mercator (variant A)",
          "Hotine_Oblique_Mercator_Azimuth_Natural_Origin",
          "Rectified_Skew_Orthomorphic_Natural_Origin"]),
    (Method::Krovak, "krovak", &[], &["Krovak", "Krovak (North Orientated)"]),
    (Method::KrovakSouthWest, "krovak +axis=swu", &[], &["Krovak"]),
    (Method::LambertAzimuthal, "laea", &[10], &["Lambert_Azimuthal_Equal_Area"]),
    (Method::LambertConic, "lcc", &[8, 9],
        &["Lambert_Conformal_Conic_2SP", "Lambert_Conformal_Conic_1SP", "Lambert_Conformal_Conic",
          "Lambert Conic Conformal (1SP)", "Lambert Conic Conformal (2SP)"]),
    (Method::Mercator, "merc", &[7],
        &["Mercator_1SP", "Mercator_2SP", "Mercator", "Mercator (variant A)",
          "Mercator (variant B)"]),
    (Method::Miller, "mill", &[20], &["Miller_Cylindrical"]),
    (Method::Mollweide, "moll", &[], &["Mollweide"]),
    (Method::ObliqueStereographic, "sterea", &[16],
        &["Oblique_Stereographic", "Double_Stereographic"]),
    (Method::Orthographic, "ortho", &[21], &["Orthographic"]),
    (Method::Polyconic, "poly", &[22], &["Polyconic", "American Polyconic"]),
    (Method::Robinson, "robin", &[23], &["Robinson"]),
    (Method::Sinusoidal, "sinu", &[24], &["Sinusoidal"]),
    (Method::Stereographic, "stere", &[14], &["Stereographic"]),
    (Method::PolarStereographic, "stere", &[15],
        &["Polar_Stereographic", "Stereographic_North_Pole", "Stereographic_South_Pole",
          "Polar Stereographic (variant A)", "Polar Stereographic (variant B)"]),
    (Method::TransverseMercator, "tmerc", &[1], &["Transverse_Mercator", "Gauss_Kruger"]),
    (Method::TransverseMercatorSouth, "tmerc +axis=wsu", &[27],
        &["Transverse_Mercator_South_Orientated"]),
    (Method::WebMercator, "webmerc", &[],
        &["Mercator_Auxiliary_Sphere", "Popular Visualisation Pseudo Mercator"]),
];

/// A name with all but its letters and digits dropped, in lower case.
pub(super) fn plain(name: &str) -> String {
    let kept = name.chars().filter(char::is_ascii_alphanumeric);
    kept.map(|symbol| symbol.to_ascii_lowercase()).collect()
}

impl Method {
    fn find(is_wanted: impl Fn(&MethodRow) -> bool) -> Self {
        let row = METHODS.into_iter().find(is_wanted);
        row.map_or(Self::Other, |(method, ..)| method)
    }

    pub fn of_wkt_name(name: &str) -> Self {
        let name = plain(&name.replace("(Spherical)", ""));
        Self::find(|(.., names)| names.iter().any(|own| plain(own) == name))
    }

    pub fn of_proj_name(name: &str) -> Self {
        Self::find(|&(_, own, ..)| own == name)
    }

    pub fn of_geotiff_code(code: u16) -> Self {
        Self::find(|(_, _, codes, _)| codes.contains(&code))
    }

    fn row(self) -> Option<MethodRow> {
        METHODS.into_iter().find(|&(method, ..)| method == self)
    }

    fn is_hotine(self) -> bool {
        matches!(self, Self::Hotine | Self::HotineFromCentre)
    }
}

/// A projection's parameter. Angles are in degrees, and lengths in metres whatever the map's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Parameter {
    Latitude,
    Longitude,
    FirstParallel,
    SecondParallel,
    Azimuth,
    GridAngle,
    Scale,
    FalseEasting,
    FalseNorthing,
}

impl Parameter {
    pub const ALL: [Self; 9] = [
        Self::Latitude,
        Self::Longitude,
        Self::FirstParallel,
        Self::SecondParallel,
        Self::Azimuth,
        Self::GridAngle,
        Self::Scale,
        Self::FalseEasting,
        Self::FalseNorthing,
    ];

    pub fn is_length(self) -> bool {
        matches!(self, Self::FalseEasting | Self::FalseNorthing)
    }

    /// The usual one is first.
    pub fn proj_names(self) -> &'static [&'static str] {
        match self {
            Self::Latitude => &["lat_0"],
            Self::Longitude => &["lon_0", "lonc"],
            Self::FirstParallel => &["lat_1", "lat_ts"],
            Self::SecondParallel => &["lat_2"],
            Self::Azimuth => &["alpha"],
            Self::GridAngle => &["gamma"],
            Self::Scale => &["k_0", "k"],
            Self::FalseEasting => &["x_0"],
            Self::FalseNorthing => &["y_0"],
        }
    }

    pub fn geotiff_keys(self) -> &'static [u16] {
        match self {
            Self::Latitude => &[3081, 3085, 3089],
            Self::Longitude => &[3095, 3080, 3084, 3088],
            Self::FirstParallel => &[3078],
            Self::SecondParallel => &[3079],
            Self::Azimuth => &[3094],
            Self::GridAngle => &[3096],
            Self::Scale => &[3092, 3093],
            Self::FalseEasting => &[3082, 3086, 3090],
            Self::FalseNorthing => &[3083, 3087, 3091],
        }
    }

    /// How its names in well-known text begin. The first is OGC's whole name.
    pub fn wkt_names(self) -> &'static [&'static str] {
        match self {
            Self::Latitude => &[
                "latitude_of_origin",
                "latitude of cent",
                "latitude of natural origin",
                "latitude of false origin",
                "latitude of projection cent",
            ],
            Self::Longitude => &["central_meridian", "longitude of"],
            Self::FirstParallel => &[
                "standard_parallel_1",
                "latitude of 1st standard parallel",
                "latitude of standard parallel",
            ],
            Self::SecondParallel => &["standard_parallel_2", "latitude of 2nd standard parallel"],
            Self::Azimuth => &["azimuth", "co-latitude of cone axis"],
            Self::GridAngle => &[
                "rectified_grid_angle",
                "angle from rectified",
                "xy plane rotation",
            ],
            Self::Scale => &["scale_factor"],
            Self::FalseEasting => &["false_easting", "easting at"],
            Self::FalseNorthing => &["false_northing", "northing at"],
        }
    }

    pub fn of_wkt_name(name: &str) -> Option<Self> {
        let name = plain(name);
        let begins = |own: &&str| name.starts_with(&plain(own));
        let mut all = Self::ALL.into_iter();
        all.find(|parameter| parameter.wkt_names().iter().any(begins))
    }
}

/// A method with its parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Projection {
    pub method: Method,
    values: [Option<f64>; Parameter::ALL.len()],
}

impl Projection {
    pub fn new(method: Method) -> Self {
        Self {
            method,
            values: [None; _],
        }
    }

    pub fn utm(zone: u16, is_south: bool) -> Self {
        let mut utm = Self::new(Method::TransverseMercator);
        utm.set(Parameter::Latitude, 0.0);
        utm.set(Parameter::Longitude, f64::from(zone) * 6.0 - 183.0);
        utm.set(Parameter::Scale, 0.9996);
        utm.set(Parameter::FalseEasting, 500_000.0);
        utm.set(Parameter::FalseNorthing, if is_south { 1e7 } else { 0.0 });
        utm
    }

    pub fn set(&mut self, parameter: Parameter, value: f64) {
        self.values[parameter as usize] = Some(value);
    }

    pub fn stated(&self, parameter: Parameter) -> Option<f64> {
        self.values[parameter as usize]
    }

    pub fn has_parameters(&self) -> bool {
        self.values.iter().any(Option::is_some)
    }

    /// A parameter's value, or what is meant by leaving it out.
    fn get(&self, parameter: Parameter) -> f64 {
        if let Some(value) = self.stated(parameter) {
            return value;
        }
        match (parameter, self.method) {
            (Parameter::Scale, _) => 1.0,
            (Parameter::GridAngle, _) => self.get(Parameter::Azimuth),
            (Parameter::FirstParallel, Method::LambertConic) => self.get(Parameter::Latitude),
            (Parameter::SecondParallel, Method::LambertConic) => self.get(Parameter::FirstParallel),
            _ => 0.0,
        }
    }

    /// In one form, where the notations have several. A polar stereographic projection keeps its
    /// latitude of true scale as [`Parameter::Latitude`], as OGC's text does.
    pub fn tidied(mut self) -> Self {
        if self.method == Method::Stereographic && self.get(Parameter::Latitude).abs() == 90.0 {
            self.method = Method::PolarStereographic;
        }
        if self.method == Method::PolarStereographic
            && let Some(parallel) = self.values[Parameter::FirstParallel as usize].take()
        {
            self.set(Parameter::Latitude, parallel);
        }
        if !self.method.is_hotine() {
            self.values[Parameter::GridAngle as usize] = None;
        }
        self
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let agrees = |parameter: Parameter| {
            let gap = self.comparable(parameter) - other.comparable(parameter);
            gap.abs() < if parameter.is_length() { 1e-3 } else { 1e-8 }
        };
        self.method == other.method
            && self.method != Method::Other
            && Parameter::ALL.into_iter().all(agrees)
    }

    /// Two parallels may come in either order, and a bearing with a whole turn added.
    fn comparable(&self, parameter: Parameter) -> f64 {
        let first = self.get(Parameter::FirstParallel);
        let second = self.get(Parameter::SecondParallel);
        match parameter {
            Parameter::FirstParallel => first.min(second),
            Parameter::SecondParallel => first.max(second),
            Parameter::Azimuth | Parameter::GridAngle => self.get(parameter).rem_euclid(360.0),
            _ => self.get(parameter),
        }
    }

    /// The method's name in OGC's well-known text.
    pub fn wkt_name(&self) -> Option<&'static str> {
        let (.., names) = self.method.row()?;
        let first = self.get(Parameter::FirstParallel);
        let has_one_parallel =
            first == self.get(Parameter::Latitude) && first == self.get(Parameter::SecondParallel);
        Some(match self.method {
            Method::LambertConic if has_one_parallel => "Lambert_Conformal_Conic_1SP",
            Method::Mercator if first != 0.0 => "Mercator_2SP",
            _ => names[0],
        })
    }

    /// The part of a PROJ string that states the projection.
    pub fn to_proj_string(self) -> Option<String> {
        let (_, mut name, ..) = self.method.row()?;
        let latitude = self.get(Parameter::Latitude);
        let longitude = self.get(Parameter::Longitude);
        let first = self.get(Parameter::FirstParallel);
        let second = self.get(Parameter::SecondParallel);
        let azimuth = self.get(Parameter::Azimuth);
        let grid_angle = self.get(Parameter::GridAngle);
        let origin = format!("+lat_0={latitude} +lon_0={longitude}");
        let angles = match self.method {
            Method::PolarStereographic => {
                let pole = 90f64.copysign(latitude);
                format!("+lat_0={pole} +lat_ts={latitude} +lon_0={longitude}")
            }
            Method::HotineFromCentre if azimuth == 90.0 && grid_angle == 90.0 => {
                name = "somerc";
                origin
            }
            Method::Hotine | Method::HotineFromCentre => {
                format!("+lat_0={latitude} +lonc={longitude} +alpha={azimuth} +gamma={grid_angle}")
            }
            Method::Albers | Method::EquidistantConic | Method::LambertConic => {
                format!("{origin} +lat_1={first} +lat_2={second}")
            }
            _ if first != 0.0 => format!("{origin} +lat_ts={first}"),
            _ => origin,
        };
        let scale = self.get(Parameter::Scale);
        let east = self.get(Parameter::FalseEasting);
        let north = self.get(Parameter::FalseNorthing);
        Some(format!(
            "+proj={name} {angles} +k_0={scale} +x_0={east} +y_0={north}"
        ))
    }
}
