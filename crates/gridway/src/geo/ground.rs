//! Lengths and areas on the ground.

use super::crs::Unit;
use super::distortion::{Distortion, ECCENTRICITY_SQUARED, EQUATOR_RADIUS, Profile};
use super::georef::Georef;
use super::transform::Transform;
use crate::control::note;
use crate::error::{Result, bail};
use crate::space::Shape;

/// The metres in one unit of x and in one of y.
struct Scale {
    east: f64,
    north: f64,
}

/// Measures a raster's cells. Their size may differ from row to row, never along one.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    transform: Transform,
    unit: Unit,
    degrees_per_unit: f64,
    /// Present where a projection is too far from true scale for its plain units.
    profile: Option<Profile>,
}

impl Ground {
    /// `option` names what asked for metres, as its caller spells it.
    pub fn new(georef: Option<&Georef>, shape: Shape, option: &str) -> Result<Self> {
        let Some(georef) = georef else {
            bail!(
                "{option} needs the size of a cell: \
                 use a georeferenced GeoTIFF, ESRI ASCII grid or ROS map"
            );
        };
        match georef.distortion(shape) {
            Distortion::Uneven { error, .. } => bail!(
                "{option} cannot measure this raster: its projection is up to {:.1}% from true \
                 scale, and differs along each row; reproject it, or cut out a smaller part",
                100.0 * error
            ),
            Distortion::Unchecked => {
                note("the projection cannot be computed here, so it is taken as true to scale");
            }
            Distortion::Slight | Distortion::ByRow(_) => {}
        }
        let Some(ground) = Self::quietly(georef, shape) else {
            bail!("{option} cannot measure a rotated latitude/longitude raster; reproject it");
        };
        if georef.crs().unit() == Unit::Unknown {
            let unit = ground.unit.name();
            let cause = match georef.epsg() {
                Some(code) => format!("the unit of EPSG:{code} is not known here"),
                None => "the file names no coordinate system".into(),
            };
            note(format!("{cause}; its coordinates are taken as {unit}"));
        }
        Ok(ground)
    }

    /// As [`Ground::new`], for areas alone. An equal-area projection has them right in its plain
    /// units, however far out its lengths are.
    pub fn for_areas(georef: Option<&Georef>, shape: Shape, option: &str) -> Result<Self> {
        if let Some(georef) = georef
            && let Distortion::Uneven {
                keeps_areas: true, ..
            } = georef.distortion(shape)
        {
            return Ok(Self {
                transform: georef.transform,
                unit: georef.crs().unit(),
                degrees_per_unit: 1.0,
                profile: None,
            });
        }
        Self::new(georef, shape, option)
    }

    /// With no note of a guessed unit. `None` if the cells' size would change along a row.
    pub fn quietly(georef: &Georef, shape: Shape) -> Option<Self> {
        let profile = match georef.distortion(shape) {
            Distortion::Slight | Distortion::Unchecked => None,
            Distortion::ByRow(profile) => Some(profile),
            Distortion::Uneven { .. } => return None,
        };
        let ground = Self {
            transform: georef.transform,
            unit: georef.likely_unit(shape),
            degrees_per_unit: georef.crs().degrees_per_unit(),
            profile,
        };
        if matches!(ground.unit, Unit::Degrees | Unit::Mercator) && georef.is_rotated() {
            return None;
        }
        Some(ground)
    }

    /// Whether the cells' size differs from row to row.
    pub fn varies(&self) -> bool {
        self.profile.is_some() || matches!(self.unit, Unit::Degrees | Unit::Mercator)
    }

    /// The scale at the centre of a row, or between two.
    fn scale(&self, row: f64) -> Scale {
        let (_, y) = self.transform.point(row + 0.5, 0.0);
        match self.unit {
            Unit::Metres(metres) => Scale {
                east: metres,
                north: metres,
            },
            Unit::Unknown => Scale {
                east: 1.0,
                north: 1.0,
            },
            Unit::Degrees => {
                let radian = scale_of_radians((y * self.degrees_per_unit).to_radians());
                Scale {
                    east: radian.east.to_radians() * self.degrees_per_unit,
                    north: radian.north.to_radians() * self.degrees_per_unit,
                }
            }
            Unit::Mercator => {
                let latitude = (y / EQUATOR_RADIUS).sinh().atan();
                let radian = scale_of_radians(latitude);
                Scale {
                    east: radian.east / EQUATOR_RADIUS,
                    north: radian.north * latitude.cos() / EQUATOR_RADIUS,
                }
            }
        }
    }

    /// The metres from a cell in `row` to the one so many rows down and columns right.
    pub fn metres(&self, row: usize, (down, right): (isize, isize)) -> f64 {
        let halfway = row as f64 + down as f64 / 2.0;
        let (dx, dy) = self.transform.offset(down as f64, right as f64);
        if let Some(profile) = &self.profile {
            return profile.at(halfway).metres(dx, dy);
        }
        let scale = self.scale(halfway);
        let east = dx * scale.east;
        let north = dy * scale.north;
        (east * east + north * north).sqrt()
    }

    /// The area of a cell in `row`.
    pub fn square_km(&self, row: usize) -> f64 {
        if let Some(profile) = &self.profile {
            return self.transform.cell_area() * profile.at(row as f64).area() / 1e6;
        }
        let scale = self.scale(row as f64);
        self.transform.cell_area() * scale.east * scale.north / 1e6
    }
}

/// The metres in a radian of longitude and of latitude, from the ellipsoid's radii of curvature.
fn scale_of_radians(latitude: f64) -> Scale {
    let squeeze = 1.0 - ECCENTRICITY_SQUARED * latitude.sin().powi(2);
    let prime_vertical = EQUATOR_RADIUS / squeeze.sqrt();
    Scale {
        east: prime_vertical * latitude.cos().abs(),
        north: prime_vertical * (1.0 - ECCENTRICITY_SQUARED) / squeeze,
    }
}
