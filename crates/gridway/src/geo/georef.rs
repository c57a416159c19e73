//! Where a raster lies on the ground.

use super::crs::{Crs, Projector, Unit};
use super::distortion::Distortion;
use super::transform::{Bounds, Transform};
use crate::control::lock;
use crate::error::{Result, bail};
use crate::space::{Pos, Shape};
use std::sync::{Arc, Mutex};

/// The tags in which a GeoTIFF states a transform, each with its code.
pub(crate) type Placement = Vec<(u16, Vec<f64>)>;

/// The link between cells and map coordinates.
///
/// ```
/// use gridway::{Georef, Pos};
///
/// let georef = Georef::metres([1000.0, 30.0, 0.0, 5000.0, 0.0, -30.0])?;
/// assert_eq!(georef.centre(Pos::new(0, 1)), (1045.0, 4985.0));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Georef {
    pub(super) transform: Transform,
    crs: Crs,
    /// There are several ways to state one transform, and GIS tools do not all read them alike. An
    /// output repeats its input's own, so that the two lie together in every tool.
    pub(crate) placement: Option<Placement>,
    survey: Survey,
}

/// The distortion that was last measured, and for what size of raster. Every route asks for it.
#[derive(Clone, Debug, Default)]
struct Survey(Arc<Mutex<Option<(Shape, Distortion)>>>);

impl PartialEq for Survey {
    /// It follows from the rest of a [`Georef`].
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Georef {
    pub(crate) fn new(transform: [f64; 6], crs: Crs) -> Result<Self> {
        Ok(Self {
            transform: Transform::new(transform)?,
            crs,
            placement: None,
            survey: Survey::default(),
        })
    }

    /// Map coordinates in metres, with a transform as in [`Georef::transform`].
    pub fn metres(transform: [f64; 6]) -> Result<Self> {
        Self::new(transform, Crs::LOCAL_METRES)
    }

    /// Longitude and latitude on WGS 84, with a transform as in [`Georef::transform`].
    pub fn degrees(transform: [f64; 6]) -> Result<Self> {
        Self::new(transform, Crs::wgs_84())
    }

    /// In GDAL's order: a cell's first corner is at `x = t[0] + col·t[1] + row·t[2]`,
    /// `y = t[3] + col·t[4] + row·t[5]`.
    pub fn transform(&self) -> [f64; 6] {
        self.transform.terms()
    }

    /// The EPSG code of the coordinate system, if it is known.
    pub fn epsg(&self) -> Option<u32> {
        self.crs.epsg().map(u32::from)
    }

    /// The map x and y of a cell's centre.
    pub fn centre(&self, pos: Pos) -> (f64, f64) {
        self.rounded_point(pos.row as f64 + 0.5, pos.col as f64 + 0.5)
    }

    /// The map x and y of a cell's first corner.
    pub(crate) fn corner(&self, pos: Pos) -> (f64, f64) {
        self.rounded_point(pos.row as f64, pos.col as f64)
    }

    fn rounded_point(&self, row: f64, col: f64) -> (f64, f64) {
        let (x, y) = self.transform.point(row, col);
        // Rounding to a billionth of a cell keeps 3.025 from printing as 3.0250000000000004.
        let cell_size = self.transform.cell_area().sqrt();
        let decimals = 9 - cell_size.log10().floor() as i32;
        (rounded(x, decimals), rounded(y, decimals))
    }

    pub(crate) fn crs(&self) -> &Crs {
        &self.crs
    }

    /// The unit, taken from the size of the numbers if the file stated none: a raster that fits on
    /// the globe, in cells under a degree wide, is in degrees.
    pub(crate) fn likely_unit(&self, shape: Shape) -> Unit {
        if self.crs.unit() != Unit::Unknown {
            return self.crs.unit();
        }
        let bounds = self.transform.bounds(shape);
        let fits_longitudes = bounds.west >= -181.0 && bounds.east <= 361.0;
        let fits_latitudes = bounds.south >= -91.0 && bounds.north <= 91.0;
        if fits_longitudes && fits_latitudes && self.transform.cell_area() < 1.0 {
            Unit::Degrees
        } else {
            Unit::Metres(1.0)
        }
    }

    /// How the projection stretches a raster of this size.
    pub(super) fn distortion(&self, shape: Shape) -> Distortion {
        let Unit::Metres(metres) = self.crs.unit() else {
            return Distortion::Slight;
        };
        let mut survey = lock(&self.survey.0);
        if let Some((surveyed, distortion)) = &*survey
            && *surveyed == shape
        {
            return distortion.clone();
        }
        let distortion = Distortion::of(&self.crs, metres, self.transform, shape);
        *survey = Some((shape, distortion.clone()));
        distortion
    }

    pub(crate) fn is_rotated(&self) -> bool {
        self.transform.is_rotated()
    }

    /// Whether the first column lies just east or west of the last: the raster is in longitude and
    /// latitude, not rotated, and 360° wide to a hundredth of a cell.
    pub(crate) fn wraps_round_the_globe(&self, shape: Shape) -> bool {
        if self.likely_unit(shape) != Unit::Degrees || self.is_rotated() {
            return false;
        }
        let cell_width = self.transform()[1].abs() * self.crs.degrees_per_unit();
        (cell_width * shape.cols as f64 - 360.0).abs() < cell_width / 100.0
    }

    /// The least and greatest x, then the least and greatest y.
    pub(crate) fn bounds(&self, shape: Shape) -> [f64; 4] {
        let Bounds {
            west,
            east,
            south,
            north,
        } = self.transform.bounds(shape);
        [west, east, south, north]
    }

    /// The cell that holds a map point. A longitude may be a whole turn from the raster's own.
    pub(crate) fn locate(&self, x: f64, y: f64, shape: Shape) -> Result<Pos> {
        if let Some(pos) = self.cell_at(x, y, shape) {
            return Ok(pos);
        }
        if self.likely_unit(shape) == Unit::Degrees {
            let turn = 360.0 / self.crs.degrees_per_unit();
            for turned in [x + turn, x - turn] {
                if let Some(pos) = self.cell_at(turned, y, shape) {
                    return Ok(pos);
                }
            }
        }
        let [west, east, south, north] = self.bounds(shape).map(|bound| bound as f32);
        bail!(
            "{x},{y} is outside the map, \
             where x runs from {west} to {east} and y from {south} to {north}"
        )
    }

    fn cell_at(&self, x: f64, y: f64, shape: Shape) -> Option<Pos> {
        let (row, col) = self.transform.invert(x, y);
        // A point on the line between two cells goes to the same side whatever the rounding.
        let row = (row + 1e-9).floor();
        let col = (col + 1e-9).floor();
        let is_inside =
            (0.0..shape.rows as f64).contains(&row) && (0.0..shape.cols as f64).contains(&col);
        is_inside.then(|| Pos::new(row as usize, col as usize))
    }

    /// Whether both put a raster of this size in the same place. A system that is not known is
    /// taken to be the other's.
    pub(crate) fn aligns_with(&self, other: &Self, shape: Shape) -> bool {
        self.transform.aligns_with(other.transform, shape) && self.agrees_with(&other.crs, shape)
    }

    /// Whether the raster's coordinates mean the same place in another system, to half a cell. One
    /// system has many spellings, so points are compared and not names.
    fn agrees_with(&self, other: &Crs, shape: Shape) -> bool {
        let Some(projector) = Projector::quietly(&self.crs, other) else {
            return self.crs.epsg().is_none() || other.epsg().is_none();
        };
        let turn = 360.0 / self.crs.degrees_per_unit();
        // The corners of a map of the world can be off the globe, so these points are well inside.
        for (down, right) in [(0.5, 0.5), (0.3, 0.3), (0.7, 0.6)] {
            let row = down * shape.rows as f64;
            let col = right * shape.cols as f64;
            let (x, y) = self.transform.point(row, col);
            let Some((mut other_x, other_y)) = projector.forward((x, y)) else {
                return self.crs == *other;
            };
            if self.crs.unit() == Unit::Degrees {
                other_x += ((x - other_x) / turn).round() * turn;
            }
            let (other_row, other_col) = self.transform.invert(other_x, other_y);
            if (other_row - row).abs().max((other_col - col).abs()) > 0.5 {
                return false;
            }
        }
        true
    }
}

/// A value that is too large to have so many decimals stays as it is.
fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    let scaled = value * scale;
    if scaled.abs() < 1e15 {
        scaled.round() / scale
    } else {
        value
    }
}
