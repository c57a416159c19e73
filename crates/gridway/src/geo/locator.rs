//! Between a raster's cells and another coordinate system, usually longitude and latitude.

use super::coordinates::Coordinates;
use super::crs::{Crs, Projector, Unit};
use super::georef::Georef;
use crate::error::{Result, bail, invalid};
use crate::space::{Pos, Shape};

/// Finds the cells at positions in another system, and the positions of cells.
pub(crate) struct Locator<'a> {
    georef: &'a Georef,
    /// From the other system to the raster's.
    projector: Projector,
    takes_degrees: bool,
}

impl<'a> Locator<'a> {
    /// For longitude and latitude on WGS 84, on a raster of this size.
    pub fn lon_lat(georef: Option<&'a Georef>, shape: Shape) -> Result<Self> {
        let locator = Self::new(&Crs::wgs_84(), georef, shape);
        locator.map_err(|error| error.at("longitude and latitude in degrees cannot be used"))
    }

    pub fn new(other: &Crs, georef: Option<&'a Georef>, shape: Shape) -> Result<Self> {
        let Some(georef) = georef else {
            bail!("the grid is not georeferenced");
        };
        let takes_degrees = other.unit() == Unit::Degrees;
        let seems_in_degrees =
            georef.crs().unit() == Unit::Unknown && georef.likely_unit(shape) == Unit::Degrees;
        let projector = if takes_degrees && seems_in_degrees {
            Projector::IDENTITY
        } else {
            Projector::new(other, georef.crs())?
        };
        Ok(Self {
            georef,
            projector,
            takes_degrees,
        })
    }

    pub fn cell(&self, given: Coordinates, shape: Shape) -> Result<Pos> {
        let Coordinates(x, y) = given;
        if self.takes_degrees && (x.abs() > 360.0 || y.abs() > 90.0) {
            bail!("{given} is not a longitude and a latitude, in that order and in degrees");
        }
        let Some(point) = self.projector.forward((x, y)) else {
            bail!("{given} is outside the map, beyond the reach of its projection");
        };
        let pos = self.georef.locate(point.0, point.1, shape);
        if point == (x, y) {
            return pos;
        }
        let middle = self.position(Pos::new(shape.rows / 2, shape.cols / 2));
        pos.map_err(|error| match middle {
            Ok((x, y)) => invalid!("{given} is outside the map, whose middle is at {x:.4},{y:.4}"),
            Err(_) => error.at(given),
        })
    }

    pub fn georef(&self) -> &Georef {
        self.georef
    }

    pub fn wraps_round_the_globe(&self, shape: Shape) -> bool {
        self.georef.wraps_round_the_globe(shape)
    }

    /// Where a cell's first corner is.
    pub fn corner(&self, pos: Pos) -> Result<(f64, f64)> {
        let position = self.projector.back(self.georef.corner(pos));
        position.ok_or_else(|| invalid!("a corner of the cell {pos} is off the globe"))
    }

    /// Where a cell's centre is.
    pub fn position(&self, pos: Pos) -> Result<(f64, f64)> {
        let position = self.projector.back(self.georef.centre(pos));
        position.ok_or_else(|| invalid!("the cell {pos} is off the globe"))
    }
}

/// A longitude, or a difference of two, from −180 to 180.
pub(crate) fn wrapped(longitude: f64) -> f64 {
    if longitude.abs() <= 180.0 {
        return longitude;
    }
    (longitude + 180.0).rem_euclid(360.0) - 180.0
}

impl Coordinates {
    /// The cell at this longitude and latitude on WGS 84, whatever the raster's own system.
    ///
    /// ```
    /// use gridway::{Coordinates, Georef, Pos, Shape};
    ///
    /// let pacific = Georef::degrees([165.0, 10.0, 0.0, 65.0, 0.0, -10.0])?;
    /// let shape = Shape { rows: 2, cols: 5 };
    /// assert_eq!(Coordinates(-160.0, 50.0).as_lon_lat(shape, Some(&pacific))?, Pos::new(1, 3));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn as_lon_lat(self, shape: Shape, georef: Option<&Georef>) -> Result<Pos> {
        Locator::lon_lat(georef, shape)?.cell(self, shape)
    }
}
