//! A coordinate reference system: what map coordinates measure, and what the system is called.
//!
//! Every conclusion about a system is drawn here. `geo_keys` and `wkt` only look things up in the
//! two notations that files use.

use super::geo_keys::{GeoKeys, Model};
use super::transform::Transform;
use super::wkt::Wkt;
use crate::error::{Result, bail, quoted};
use crate::space::Shape;

/// EPSG codes.
const WGS_84: u16 = 4326;
const WEB_MERCATOR: u16 = 3857;

/// What map coordinates measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    /// A projected system, with this many metres to its unit.
    Metres(f64),
    Degrees,
    /// Web Mercator, whose metres are true at the equator alone.
    Mercator,
    Unknown,
}

impl Unit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Metres(1.0) => "metres",
            // The international foot and the survey feet differ only in the sixth digit.
            Self::Metres(metres) if metres > 0.3 && metres < 0.31 => "feet",
            Self::Metres(_) => "projected units",
            Self::Degrees => "degrees",
            Self::Mercator => "Web Mercator metres",
            Self::Unknown => "unknown units",
        }
    }
}

/// A coordinate reference system, as far as a file made it known.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Crs {
    unit: Unit,
    epsg: Option<u16>,
    /// The keys of the GeoTIFF that stated it, so that outputs carry them unchanged.
    keys: Option<GeoKeys>,
}

impl Crs {
    pub const UNKNOWN: Self = Self::new(Unit::Unknown, None);
    /// Metres on a plane that has no name, such as a robot's floor.
    pub const LOCAL_METRES: Self = Self::new(Unit::Metres(1.0), None);
    pub const WGS_84: Self = Self::new(Unit::Degrees, Some(WGS_84));

    const fn new(unit: Unit, epsg: Option<u16>) -> Self {
        Self {
            unit,
            epsg,
            keys: None,
        }
    }

    /// The system in well-known text.
    pub fn parse(text: &str) -> Result<Self> {
        let crs = Self::from_wkt(text);
        if crs.unit == Unit::Unknown {
            bail!("{} is not a coordinate system", quoted(text));
        }
        Ok(crs)
    }

    /// The system that a GeoTIFF states.
    pub fn from_geo_keys(keys: GeoKeys) -> Self {
        let model = keys.model();
        let code = keys.projected_code();
        let mut crs = if model == Some(Model::Geographic) {
            Self::new(Unit::Degrees, keys.geographic_code())
        } else if code == Some(WEB_MERCATOR) {
            Self::new(Unit::Mercator, code)
        } else if model.is_some() || code.is_some() {
            let unit = keys.metres_per_unit().map_or(Unit::Unknown, Unit::Metres);
            Self::new(unit, code)
        } else {
            Self::UNKNOWN
        };
        crs.keys = Some(keys);
        crs
    }

    /// The system in well-known text, as a `.prj` file holds it. ESRI's tools write no EPSG code,
    /// so the commonest systems are also known by their names.
    pub fn from_wkt(text: &str) -> Self {
        let wkt = Wkt::new(text);
        let code = wkt.epsg();
        if wkt.is_geographic() {
            let by_name = wkt.mentions("WGS_1984").then_some(WGS_84);
            Self::new(Unit::Degrees, code.or(by_name))
        } else if !wkt.is_projected() {
            Self::UNKNOWN
        } else if code == Some(WEB_MERCATOR) || wkt.mentions("AUXILIARY_SPHERE") {
            Self::new(Unit::Mercator, Some(WEB_MERCATOR))
        } else {
            let metres = wkt.metres_per_unit().unwrap_or(1.0);
            Self::new(Unit::Metres(metres), code.or(wkt.utm_code()))
        }
    }

    /// The unit that the file stated.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The unit, taken from the size of the numbers if the file stated none: a raster that fits on
    /// the globe, in cells under a degree wide, is in degrees.
    pub(super) fn likely_unit(&self, transform: Transform, shape: Shape) -> Unit {
        if self.unit != Unit::Unknown {
            return self.unit;
        }
        let bounds = transform.bounds(shape);
        let fits_longitudes = bounds.west >= -181.0 && bounds.east <= 361.0;
        let fits_latitudes = bounds.south >= -91.0 && bounds.north <= 91.0;
        if fits_longitudes && fits_latitudes && transform.cell_area() < 1.0 {
            Unit::Degrees
        } else {
            Unit::Metres(1.0)
        }
    }

    pub fn epsg(&self) -> Option<u16> {
        self.epsg
    }

    pub fn is_wgs_84(&self) -> bool {
        self.epsg == Some(WGS_84)
    }

    /// A name that GDAL understands: a URN, or a PROJ string where there is no EPSG code.
    pub fn name(&self) -> Option<String> {
        if let Some(code) = self.epsg {
            return Some(format!("urn:ogc:def:crs:EPSG::{code}"));
        }
        let Unit::Metres(metres) = self.unit else {
            return None;
        };
        self.keys.as_ref()?.proj_string(metres)
    }

    /// The keys that state this system in a GeoTIFF, if there are any.
    pub fn to_geo_keys(&self) -> Option<GeoKeys> {
        if self.keys.is_some() {
            return self.keys.clone();
        }
        let code = self.epsg?;
        Some(match self.unit {
            Unit::Degrees => GeoKeys::geographic(code),
            _ => GeoKeys::projected(code),
        })
    }
}
