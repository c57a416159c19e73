//! Moving points from one coordinate system to another.

use super::definition::{Definition, Ellipsoid, Geographic, NAD_27};
use super::proj_string;
use super::system::Crs;
use crate::control::note;
use crate::error::{Result, bail};
use proj4rs::Proj;

/// One of the two systems, as the projection library takes it.
struct End {
    proj: Proj,
    /// The library's units in one of the system's. It takes angles in radians.
    unit: f64,
}

impl End {
    fn new(definition: &Definition, is_shifted: bool) -> Option<Self> {
        let text = proj_string::write(definition, is_shifted)?;
        let unit = match definition.projection {
            Some(_) => 1.0,
            None => definition
                .geographic
                .as_ref()?
                .degrees_per_unit
                .to_radians(),
        };
        let proj = Proj::from_proj_string(&text).ok()?;
        Some(Self { proj, unit })
    }

    fn carry(&self, (x, y): (f64, f64), target: &Self) -> Option<(f64, f64)> {
        let mut point = (x * self.unit, y * self.unit, 0.0);
        proj4rs::transform::transform(&self.proj, &target.proj, &mut point).ok()?;
        let (x, y) = (point.0 / target.unit, point.1 / target.unit);
        (x.is_finite() && y.is_finite()).then_some((x, y))
    }
}

/// Moves points from a source system to a target and back.
pub(crate) struct Projector {
    /// The source and the target. Absent if they are the same.
    ends: Option<(End, End)>,
}

impl Projector {
    pub const IDENTITY: Self = Self { ends: None };

    /// With a note if a datum's shift is rough or unknown.
    pub fn new(source: &Crs, target: &Crs) -> Result<Self> {
        let Some(projector) = Self::quietly(source, target) else {
            let is_known = |crs: &Crs| Self::to_own_degrees(crs).is_some();
            let unknown = if is_known(source) { target } else { source };
            match unknown.epsg() {
                Some(code) => bail!("coordinates in EPSG:{code} cannot be converted here"),
                None if unknown.is_on_globe() => bail!("the projection cannot be computed here"),
                None => bail!("the map's coordinate system is not known"),
            }
        };
        if let Some(from) = base_of(source)
            && let Some(to) = base_of(target)
            && !is_same_datum(from, to)
        {
            note_doubtful_shift(from);
            note_doubtful_shift(to);
        }
        Ok(projector)
    }

    /// `None` if either system is unknown, or cannot be computed.
    pub fn quietly(source: &Crs, target: &Crs) -> Option<Self> {
        if source.epsg().is_some() && source.epsg() == target.epsg() {
            return Some(Self::IDENTITY);
        }
        let is_shifted = !is_same_datum(base_of(source)?, base_of(target)?);
        Self::between(source.definition()?, target.definition()?, is_shifted)
    }

    /// To longitude and latitude in degrees, on the system's own datum.
    pub fn to_own_degrees(crs: &Crs) -> Option<Self> {
        let degrees = Definition::geographic(Geographic {
            degrees_per_unit: 1.0,
            ..base_of(crs)?.clone()
        });
        Self::between(crs.definition()?, &degrees, false)
    }

    fn between(source: &Definition, target: &Definition, is_shifted: bool) -> Option<Self> {
        let ends = (End::new(source, is_shifted)?, End::new(target, is_shifted)?);
        Some(Self { ends: Some(ends) })
    }

    /// From the source to the target. `None` where a projection does not reach.
    pub fn forward(&self, point: (f64, f64)) -> Option<(f64, f64)> {
        match &self.ends {
            Some((source, target)) => source.carry(point, target),
            None => Some(point),
        }
    }

    /// From the target to the source.
    pub fn back(&self, point: (f64, f64)) -> Option<(f64, f64)> {
        match &self.ends {
            Some((source, target)) => target.carry(point, source),
            None => Some(point),
        }
    }
}

fn base_of(crs: &Crs) -> Option<&Geographic> {
    crs.definition()?.geographic.as_ref()
}

fn is_same_datum(first: &Geographic, second: &Geographic) -> bool {
    first.epsg.is_some() && first.epsg == second.epsg
}

fn note_doubtful_shift(own: &Geographic) {
    // Datums on WGS 84's ellipsoid are all within a metre or two of it.
    let needs_shift = !own.ellipsoid.is_same_as(Ellipsoid::WGS_84) && !own.ellipsoid.is_sphere();
    if own.epsg == Some(NAD_27) {
        note(
            "NAD27 is shifted to WGS 84 by its mean for the contiguous United States, \
             so positions may be 20 m out there, and 200 m elsewhere",
        );
    } else if needs_shift && own.shift.is_none() {
        note(
            "the datum's shift to WGS 84 is not known, \
             so positions may be some hundreds of metres out",
        );
    }
}
