//! Lengths and areas on the ground.

use super::crs::Unit;
use super::georef::Georef;
use super::transform::Transform;
use crate::control::note;
use crate::error::{Result, bail};
use crate::space::Shape;

/// WGS 84. The other ellipsoids in use differ from it by under 0.02%.
const EQUATOR_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_141_317;

/// The metres in one unit of x and in one of y.
struct Scale {
    east: f64,
    north: f64,
}

/// Measures a raster's cells. Their size may differ from row to row, never along one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    transform: Transform,
    unit: Unit,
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
        let Some(ground) = Self::quietly(georef, shape) else {
            bail!("{option} cannot measure a rotated latitude/longitude raster; reproject it");
        };
        if georef.crs().unit() == Unit::Unknown {
            let unit = ground.unit.name();
            note(format!(
                "the file names no coordinate system; its coordinates are taken as {unit}"
            ));
        }
        Ok(ground)
    }

    /// With no note of a guessed unit. `None` if the cells' size would change along a row.
    pub fn quietly(georef: &Georef, shape: Shape) -> Option<Self> {
        let ground = Self {
            transform: georef.transform,
            unit: georef.likely_unit(shape),
        };
        if ground.varies() && georef.is_rotated() {
            return None;
        }
        Some(ground)
    }

    /// Whether the cells' size differs from row to row.
    pub fn varies(&self) -> bool {
        matches!(self.unit, Unit::Degrees | Unit::Mercator)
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
                let radian = scale_of_radians(y.to_radians());
                Scale {
                    east: radian.east.to_radians(),
                    north: radian.north.to_radians(),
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
        let scale = self.scale(halfway);
        let (dx, dy) = self.transform.offset(down as f64, right as f64);
        let east = dx * scale.east;
        let north = dy * scale.north;
        (east * east + north * north).sqrt()
    }

    /// The area of a cell in `row`.
    pub fn square_km(&self, row: usize) -> f64 {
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
