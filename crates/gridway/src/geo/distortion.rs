//! How far a projection's lengths are from those on the ground, over one raster.
//!
//! A small step on the map is projected back to the globe, and its length there is measured. Steps
//! along x and along y give the length of every other, as a quadratic form. The searches take one
//! set of lengths to a row, so a distorted raster is measured down its middle column. A lattice of
//! points over the whole raster then tells how well that column stands for the others.

use super::crs::{Crs, Projector};
use super::transform::Transform;
use crate::space::Shape;
use std::sync::Arc;

/// WGS 84. The other ellipsoids in use differ from it by under 0.02%.
pub(super) const EQUATOR_RADIUS: f64 = 6_378_137.0;
pub(super) const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_141_317;

/// The share by which a length may be out.
pub(super) const TOLERANCE: f64 = 0.01;

/// The lattice has this many points along each side.
const LATTICE_SIDE: usize = 17;

/// Rows between those that are measured are interpolated.
const MOST_ROWS_MEASURED: usize = 2049;

/// The half-length of a step, in metres: far above a projection's rounding, far below its curving.
const STEP: f64 = 20.0;

/// At one place, a step `(dx, dy)` on the map is `√(xx·dx² + 2·xy·dx·dy + yy·dy²)` metres long.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Stretch {
    fn even(metres_per_unit: f64) -> Self {
        Self {
            xx: metres_per_unit.powi(2),
            xy: 0.0,
            yy: metres_per_unit.powi(2),
        }
    }

    pub fn metres(self, dx: f64, dy: f64) -> f64 {
        (self.xx * dx * dx + 2.0 * self.xy * dx * dy + self.yy * dy * dy).sqrt()
    }

    /// The square metres in a square of one unit.
    pub fn area(self) -> f64 {
        (self.xx * self.yy - self.xy * self.xy).max(0.0).sqrt()
    }

    /// The greatest share by which its lengths differ from the true ones, in any direction.
    fn error_from(self, truth: Self) -> f64 {
        // The extreme ratios of the squared lengths are the eigenvalues of one form in the other.
        let determinant = truth.area().powi(2);
        let trace = self.xx * truth.yy + self.yy * truth.xx - 2.0 * self.xy * truth.xy;
        let mean = trace / (2.0 * determinant);
        let product = self.area().powi(2) / determinant;
        let spread = (mean * mean - product).max(0.0).sqrt();
        let longest = (mean + spread).sqrt();
        let shortest = (mean - spread).max(0.0).sqrt();
        (longest - 1.0).max(1.0 - shortest)
    }
}

/// The stretch at evenly spaced rows, from the first to the last.
#[derive(Clone, Debug)]
pub(super) struct Profile {
    stretches: Arc<[Stretch]>,
    last_row: f64,
}

impl Profile {
    /// At the centre of a row, or between two.
    pub fn at(&self, row: f64) -> Stretch {
        let last = self.stretches.len() - 1;
        let place = (row / self.last_row.max(1.0)).clamp(0.0, 1.0) * last as f64;
        let above = self.stretches[place as usize];
        let below = self.stretches[(place as usize + 1).min(last)];
        let between = |above: f64, below: f64| above + (below - above) * place.fract();
        Stretch {
            xx: between(above.xx, below.xx),
            xy: between(above.xy, below.xy),
            yy: between(above.yy, below.yy),
        }
    }
}

/// How a projected raster can be measured.
#[derive(Clone, Debug)]
pub(super) enum Distortion {
    /// Its plain units are within the tolerance.
    Slight,
    /// The projection cannot be computed, so its plain units must do.
    Unchecked,
    ByRow(Profile),
    /// It also changes along rows.
    Uneven {
        /// Lengths in plain units are out by up to this share.
        error: f64,
        /// Areas in plain units are within the tolerance all the same.
        keeps_areas: bool,
    },
}

impl Distortion {
    pub fn of(crs: &Crs, metres_per_unit: f64, transform: Transform, shape: Shape) -> Self {
        if !crs.is_on_globe() {
            return Self::Slight;
        }
        let Some(surveyor) = Surveyor::new(crs, metres_per_unit, transform) else {
            return Self::Unchecked;
        };
        let plain = Stretch::even(metres_per_unit);
        let Some(plain_error) = surveyor.greatest(shape, |_, truth| plain.error_from(truth)) else {
            return Self::Unchecked;
        };
        if plain_error <= TOLERANCE {
            return Self::Slight;
        }
        if let Some(profile) = surveyor.profile(shape)
            && let Some(error) =
                surveyor.greatest(shape, |row, truth| profile.at(row).error_from(truth))
            && error <= TOLERANCE
        {
            return Self::ByRow(profile);
        }
        let area_error =
            surveyor.greatest(shape, |_, truth| (plain.area() / truth.area() - 1.0).abs());
        Self::Uneven {
            error: plain_error,
            keeps_areas: area_error.is_some_and(|error| error <= TOLERANCE),
        }
    }
}

/// Measures steps on a projected raster.
struct Surveyor {
    to_degrees: Projector,
    transform: Transform,
    /// [`STEP`] in the map's unit.
    step: f64,
    radius: f64,
}

impl Surveyor {
    fn new(crs: &Crs, metres_per_unit: f64, transform: Transform) -> Option<Self> {
        // A sphere that stands for the Earth is measured as the Earth, but not so another planet.
        let radius = crs.radius()?;
        let is_earth = (radius / EQUATOR_RADIUS - 1.0).abs() < 0.01;
        Some(Self {
            to_degrees: Projector::to_own_degrees(crs)?,
            transform,
            step: STEP / metres_per_unit,
            radius: if is_earth { EQUATOR_RADIUS } else { radius },
        })
    }

    /// A map point in metres from the globe's centre. `None` if it is off the globe.
    fn in_space(&self, x: f64, y: f64) -> Option<[f64; 3]> {
        let (longitude, latitude) = self.to_degrees.forward((x, y))?;
        let (sin_lon, cos_lon) = longitude.to_radians().sin_cos();
        let (sin_lat, cos_lat) = latitude.to_radians().sin_cos();
        let normal = self.radius / (1.0 - ECCENTRICITY_SQUARED * sin_lat * sin_lat).sqrt();
        Some([
            normal * cos_lat * cos_lon,
            normal * cos_lat * sin_lon,
            normal * (1.0 - ECCENTRICITY_SQUARED) * sin_lat,
        ])
    }

    /// The move in space for one unit along `(dx, dy)`.
    fn tangent(&self, (x, y): (f64, f64), dx: f64, dy: f64) -> Option<[f64; 3]> {
        let ahead = self.in_space(x + dx * self.step, y + dy * self.step)?;
        let behind = self.in_space(x - dx * self.step, y - dy * self.step)?;
        Some([0, 1, 2].map(|axis| (ahead[axis] - behind[axis]) / (2.0 * self.step)))
    }

    /// At the centre of a cell.
    fn stretch(&self, row: f64, col: f64) -> Option<Stretch> {
        let point = self.transform.point(row + 0.5, col + 0.5);
        let along_x = self.tangent(point, 1.0, 0.0)?;
        let along_y = self.tangent(point, 0.0, 1.0)?;
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let stretch = Stretch {
            xx: dot(along_x, along_x),
            xy: dot(along_x, along_y),
            yy: dot(along_y, along_y),
        };
        stretch.area().is_normal().then_some(stretch)
    }

    /// The greatest error over the lattice, given each point's row and true stretch. `None` if no
    /// point is on the globe.
    fn greatest(&self, shape: Shape, error: impl Fn(f64, Stretch) -> f64) -> Option<f64> {
        let mut errors = Vec::new();
        for row in spaced(shape.rows, LATTICE_SIDE) {
            for col in spaced(shape.cols, LATTICE_SIDE) {
                if let Some(truth) = self.stretch(row, col) {
                    errors.push(error(row, truth));
                }
            }
        }
        errors.into_iter().reduce(f64::max)
    }

    fn profile(&self, shape: Shape) -> Option<Profile> {
        let middle = (shape.cols as f64 - 1.0) / 2.0;
        // Moves are measured halfway between rows, so those places are measured too.
        let count = (2 * shape.rows).saturating_sub(1).min(MOST_ROWS_MEASURED);
        let rows = spaced(shape.rows, count);
        let measured: Vec<_> = rows.map(|row| self.stretch(row, middle)).collect();
        // A row beyond a pole takes the stretch of the nearest that is not.
        let mut latest = *measured.iter().flatten().next()?;
        let mut stretches = Vec::new();
        for stretch in measured {
            latest = stretch.unwrap_or(latest);
            stretches.push(latest);
        }
        Some(Profile {
            stretches: stretches.into(),
            last_row: shape.rows as f64 - 1.0,
        })
    }
}

/// So many evenly spaced places from the first of some cells to the last.
fn spaced(cells: usize, count: usize) -> impl Iterator<Item = f64> {
    let gap = (cells as f64 - 1.0) / (count as f64 - 1.0).max(1.0);
    (0..count).map(move |index| index as f64 * gap)
}
