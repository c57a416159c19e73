//! Where a raster lies on the ground, and how large its cells are there.

use crate::control::note;
use crate::error::{Error, Result, bail, invalid, quoted};
use crate::space::{Pos, Shape};
use std::fmt;
use std::str::FromStr;

/// WGS 84. The other ellipsoids in use differ from it by under 0.02%.
const EQUATOR_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_141_317;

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

/// A GeoTIFF's own tags, kept so that outputs carry its CRS and transform unchanged.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GeoTags {
    pub doubles: Vec<(u16, Vec<f64>)>,
    pub keys: Vec<u16>,
    pub text: Option<String>,
}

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
    transform: [f64; 6],
    pub(crate) unit: Unit,
    pub(crate) epsg: Option<u16>,
    /// The coordinate system as a PROJ string, where it has no EPSG code.
    pub(crate) proj: Option<String>,
    pub(crate) tags: GeoTags,
}

impl Georef {
    pub(crate) fn new(transform: [f64; 6], unit: Unit) -> Result<Self> {
        let georef = Self {
            transform,
            unit,
            epsg: None,
            proj: None,
            tags: GeoTags::default(),
        };
        if !transform.iter().all(|term| term.is_finite()) || !georef.determinant().is_normal() {
            bail!("the transform {transform:?} gives the cells no size");
        }
        Ok(georef)
    }

    /// Map coordinates in metres, with a transform as in [`Georef::transform`].
    pub fn metres(transform: [f64; 6]) -> Result<Self> {
        Self::new(transform, Unit::Metres(1.0))
    }

    /// Longitude and latitude on WGS 84, with a transform as in [`Georef::transform`].
    pub fn degrees(transform: [f64; 6]) -> Result<Self> {
        Ok(Self {
            epsg: Some(4326),
            ..Self::new(transform, Unit::Degrees)?
        })
    }

    /// In GDAL's order: a cell's first corner is at `x = t[0] + col·t[1] + row·t[2]`, `y = t[3] + col·t[4] + row·t[5]`.
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    /// The EPSG code of the coordinate system, if the file gave one.
    pub fn epsg(&self) -> Option<u32> {
        self.epsg.map(u32::from)
    }

    /// The map x and y of a cell's centre.
    pub fn centre(&self, pos: Pos) -> (f64, f64) {
        let (x, y) = self.point(pos.row as f64 + 0.5, pos.col as f64 + 0.5);
        // Drops the float noise that would print 3.025 as 3.0250000000000004, far below a cell's size.
        let scale = 10f64.powi(9 - self.determinant().abs().sqrt().log10().floor() as i32);
        let tidy = |value: f64| {
            if (value * scale).abs() < 1e15 {
                (value * scale).round() / scale
            } else {
                value
            }
        };
        (tidy(x), tidy(y))
    }

    pub(crate) fn point(&self, row: f64, col: f64) -> (f64, f64) {
        let t = self.transform;
        (
            t[0] + col * t[1] + row * t[2],
            t[3] + col * t[4] + row * t[5],
        )
    }

    fn determinant(&self) -> f64 {
        self.transform[1] * self.transform[5] - self.transform[2] * self.transform[4]
    }

    pub(crate) fn is_rotated(&self) -> bool {
        self.transform[2] != 0.0 || self.transform[4] != 0.0
    }

    /// The row and column, with their fractions, of a map point.
    fn invert(&self, x: f64, y: f64) -> (f64, f64) {
        let t = self.transform;
        let (x, y) = (x - t[0], y - t[3]);
        (
            (y * t[1] - x * t[4]) / self.determinant(),
            (x * t[5] - y * t[2]) / self.determinant(),
        )
    }

    /// The least and greatest x, then the least and greatest y.
    pub(crate) fn bounds(&self, shape: Shape) -> [f64; 4] {
        let corners = corners(shape).map(|(row, col)| self.point(row, col));
        let (xs, ys) = (corners.map(|point| point.0), corners.map(|point| point.1));
        let least = |values: [f64; 4]| values.into_iter().fold(f64::INFINITY, f64::min);
        let most = |values: [f64; 4]| values.into_iter().fold(f64::NEG_INFINITY, f64::max);
        [least(xs), most(xs), least(ys), most(ys)]
    }

    pub(crate) fn locate(&self, x: f64, y: f64, shape: Shape) -> Result<Pos> {
        let (row, col) = self.invert(x, y);
        // A point on the line between two cells goes to the same side whatever the rounding.
        let (row, col) = ((row + 1e-9).floor(), (col + 1e-9).floor());
        if !((0.0..shape.rows as f64).contains(&row) && (0.0..shape.cols as f64).contains(&col)) {
            let [west, east, south, north] = self.bounds(shape).map(|bound| bound as f32);
            bail!(
                "{x},{y} is outside the map, where x runs from {west} to {east} and y from {south} to {north}"
            );
        }
        Ok(Pos::new(row as usize, col as usize))
    }

    /// Whether both put every corner of the raster in the same place, to a hundredth of a cell.
    pub(crate) fn aligns_with(&self, other: &Self, shape: Shape) -> bool {
        corners(shape).into_iter().all(|(row, col)| {
            let (x, y) = other.point(row, col);
            let here = self.invert(x, y);
            (here.0 - row).abs().max((here.1 - col).abs()) < 0.01
        })
    }

    /// The unit, taken from the size of the numbers if the file names none.
    pub(crate) fn likely_unit(&self, shape: Shape) -> Unit {
        let [west, east, south, north] = self.bounds(shape);
        let on_globe = west >= -181.0 && east <= 361.0 && south >= -91.0 && north <= 91.0;
        match self.unit {
            Unit::Unknown if on_globe && self.determinant().abs() < 1.0 => Unit::Degrees,
            Unit::Unknown => Unit::Metres(1.0),
            unit => unit,
        }
    }
}

fn corners(shape: Shape) -> [(f64, f64); 4] {
    let (rows, cols) = (shape.rows as f64, shape.cols as f64);
    [(0.0, 0.0), (0.0, cols), (rows, 0.0), (rows, cols)]
}

/// Lengths and areas on the ground. They may differ from row to row, never along one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    transform: [f64; 6],
    unit: Unit,
}

impl Ground {
    /// `option` names what asked for metres.
    pub fn new(georef: Option<&Georef>, shape: Shape, option: &str) -> Result<Self> {
        let georef = georef.ok_or_else(|| {
            invalid!("{option} needs the size of a cell: use a georeferenced GeoTIFF, ESRI ASCII grid or ROS map")
        })?;
        let ground = Self::quietly(georef, shape).ok_or_else(|| {
            invalid!("{option} cannot measure a rotated latitude/longitude raster; reproject it")
        })?;
        if georef.unit == Unit::Unknown {
            let unit = if ground.unit == Unit::Degrees {
                "degrees"
            } else {
                "metres"
            };
            note(format!(
                "the file names no coordinate system; its coordinates are taken as {unit}"
            ));
        }
        Ok(ground)
    }

    pub fn quietly(georef: &Georef, shape: Shape) -> Option<Self> {
        let ground = Self {
            transform: georef.transform,
            unit: georef.likely_unit(shape),
        };
        (!ground.varies() || !georef.is_rotated()).then_some(ground)
    }

    pub fn varies(&self) -> bool {
        matches!(self.unit, Unit::Degrees | Unit::Mercator)
    }

    /// Metres to one unit of x and of y, at the centre of a row or between two.
    fn scale(&self, row: f64) -> (f64, f64) {
        let y = self.transform[3] + (row + 0.5) * self.transform[5];
        let per_radian = |latitude: f64| {
            let flattening = 1.0 - ECCENTRICITY_SQUARED * latitude.sin().powi(2);
            let across = EQUATOR_RADIUS / flattening.sqrt();
            (
                across * latitude.cos().abs(),
                across * (1.0 - ECCENTRICITY_SQUARED) / flattening,
            )
        };
        match self.unit {
            Unit::Metres(factor) => (factor, factor),
            Unit::Unknown => (1.0, 1.0),
            Unit::Degrees => {
                let (east, north) = per_radian(y.to_radians());
                (east.to_radians(), north.to_radians())
            }
            Unit::Mercator => {
                let latitude = (y / EQUATOR_RADIUS).sinh().atan();
                let (east, north) = per_radian(latitude);
                (
                    east / EQUATOR_RADIUS,
                    north * latitude.cos() / EQUATOR_RADIUS,
                )
            }
        }
    }

    /// The metres from a cell in `row` to the one so many rows down and columns right.
    pub fn metres(&self, row: usize, (down, right): (isize, isize)) -> f64 {
        let (t, down, right) = (self.transform, down as f64, right as f64);
        let (east, north) = self.scale(row as f64 + down / 2.0);
        let (x, y) = (
            (right * t[1] + down * t[2]) * east,
            (right * t[4] + down * t[5]) * north,
        );
        (x * x + y * y).sqrt()
    }

    pub fn square_km(&self, row: usize) -> f64 {
        let (t, (east, north)) = (self.transform, self.scale(row as f64));
        (t[1] * t[5] - t[2] * t[4]).abs() * east * north / 1e6
    }
}

/// A radius. It parses from `3` for cells, and from `0.3m` or `2km` for metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Distance {
    /// In cells.
    Cells(f64),
    /// In metres on the ground.
    Metres(f64),
}

impl FromStr for Distance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| {
            part.trim()
                .parse::<f64>()
                .ok()
                .filter(|value| (0.0..f64::INFINITY).contains(value))
        };
        let distance = match (
            text.trim().strip_suffix("km"),
            text.trim().strip_suffix('m'),
        ) {
            (Some(km), _) => number(km).map(|km| Self::Metres(km * 1000.0)),
            (_, Some(metres)) => number(metres).map(Self::Metres),
            _ => number(text).map(Self::Cells),
        };
        distance.ok_or_else(|| {
            invalid!(
                "{} is not a distance such as 3 (cells) or 0.3m (metres)",
                quoted(text)
            )
        })
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells(cells) => write!(f, "{cells}"),
            Self::Metres(metres) => write!(f, "{metres}m"),
        }
    }
}

/// A [`Distance`] laid on a grid: which cells lie within it of one another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Radius {
    length: f64,
    ground: Option<Ground>,
}

impl Radius {
    pub fn new(
        distance: Distance,
        georef: Option<&Georef>,
        shape: Shape,
        option: &str,
    ) -> Result<Self> {
        let (Distance::Cells(length) | Distance::Metres(length)) = distance;
        if !(0.0..f64::INFINITY).contains(&length) {
            bail!("{option} must be a finite distance of 0 or more, not {length}");
        }
        let in_metres = matches!(distance, Distance::Metres(_));
        let ground = in_metres
            .then(|| Ground::new(georef, shape, &format!("{option} in metres")))
            .transpose()?;
        // 0.3 m must reach six cells of 0.05 m, however they round.
        Ok(Self {
            length: length * (1.0 + 1e-9),
            ground,
        })
    }

    /// The distance, in the radius's own unit, from a cell in `row` to another.
    pub fn measure(&self, row: usize, (down, right): (isize, isize)) -> f64 {
        let in_cells = || ((down as f64).powi(2) + (right as f64).powi(2)).sqrt();
        self.ground
            .map_or_else(in_cells, |ground| ground.metres(row, (down, right)))
    }

    pub fn covers(&self, row: usize, delta: (isize, isize)) -> bool {
        self.measure(row, delta) <= self.length
    }

    /// How many columns to either side are covered, `down` rows from `row`; at most `most`.
    pub fn half_width(&self, row: usize, down: isize, most: usize) -> Option<usize> {
        let (mut inside, mut outside) = (0, most + 1);
        while outside - inside > 1 {
            let middle = (inside + outside) / 2;
            *(if self.covers(row, (down, middle as isize)) {
                &mut inside
            } else {
                &mut outside
            }) = middle;
        }
        self.covers(row, (down, 0)).then_some(inside)
    }

    /// A number of rows and of columns past which nothing is covered from `row`.
    pub fn reach(&self, row: usize, shape: Shape) -> Shape {
        let rows =
            (self.length / self.measure(row, (1, 0)) * 1.02 + 1.0).min(shape.rows as f64) as usize;
        let rows_near = [
            row.saturating_sub(rows),
            row,
            (row + rows).min(shape.rows - 1),
        ];
        let narrowest = rows_near
            .map(|row| self.measure(row, (0, 1)))
            .into_iter()
            .fold(f64::INFINITY, f64::min);
        Shape {
            rows,
            cols: (self.length / narrowest + 1.0).min(shape.cols as f64) as usize,
        }
    }
}
