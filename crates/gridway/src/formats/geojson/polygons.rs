//! Polygons along the edges of cells, wound as RFC 7946 has it.

use super::feature::{Plane, Properties, rounded_degrees};
use crate::error::{Result, bail};
use crate::flow::Polygon;
use crate::geo::{Georef, Locator, Unit};
use crate::space::{Pos, Shape};

type Ring = Vec<(f64, f64)>;

impl Plane<'_> {
    /// Appends the feature of one region to `text`.
    pub fn write_polygons(
        &self,
        polygons: &[Polygon],
        properties: &Properties,
        text: &mut Vec<u8>,
    ) -> Result<()> {
        let off_centre = |pos: Pos| (pos.col as f64 - 0.5, pos.row as f64 - 0.5);
        let mut parts = match self {
            Self::Cells => placed(polygons, |ring| {
                Ok(ring.iter().copied().map(off_centre).collect())
            }),
            Self::Map(georef) => placed(polygons, |ring| Ok(on_map(ring, georef))),
            Self::Globe(locator, shape) => on_globe(polygons, locator, *shape),
        }?;
        for rings in &mut parts {
            for (index, ring) in rings.iter_mut().enumerate() {
                ring.push(ring[0]);
                let is_outside = index == 0;
                if is_anticlockwise(ring) != is_outside {
                    ring.reverse();
                }
            }
        }
        properties.write_feature("Polygon", &parts, text)
    }
}

fn placed(polygons: &[Polygon], place: impl Fn(&[Pos]) -> Result<Ring>) -> Result<Vec<Vec<Ring>>> {
    let mut parts = Vec::with_capacity(polygons.len());
    for polygon in polygons {
        let rings = polygon.rings.iter().map(|ring| place(ring));
        parts.push(rings.collect::<Result<_>>()?);
    }
    Ok(parts)
}

fn on_map(ring: &[Pos], georef: &Georef) -> Ring {
    ring.iter().map(|&pos| georef.corner(pos)).collect()
}

fn is_anticlockwise(closed: &Ring) -> bool {
    // From the first corner, so that large coordinates do not drown a small area.
    let (x, y) = closed[0];
    let cross =
        |pair: &[(f64, f64)]| (pair[0].0 - x) * (pair[1].1 - y) - (pair[1].0 - x) * (pair[0].1 - y);
    closed.windows(2).map(cross).sum::<f64>() > 0.0
}

/// A region that crosses the 180th meridian stays whole, with longitudes that run on past it.
fn on_globe(polygons: &[Polygon], locator: &Locator, shape: Shape) -> Result<Vec<Vec<Ring>>> {
    let Some(first) = polygons.first() else {
        return Ok(Vec::new());
    };
    let georef = locator.georef();
    let is_in_degrees = georef.likely_unit(shape) == Unit::Degrees;
    let (first_lon, _) = locator.corner(first.rings[0][0])?;
    let place = |ring: &[Pos]| {
        // An edge that is straight on another map is curved on this one.
        let corners = if is_in_degrees {
            ring.to_vec()
        } else {
            every_corner(ring)
        };
        let mut points = Ring::with_capacity(corners.len() + 1);
        for pos in corners {
            let (lon, lat) = locator.corner(pos)?;
            let near = if is_in_degrees {
                georef.corner(pos).0
            } else {
                first_lon
            };
            points.push((lon + 360.0 * ((near - lon) / 360.0).round(), lat));
        }
        let onward = points.iter().cycle().skip(1);
        let leaps = points
            .iter()
            .zip(onward)
            .any(|(from, to)| (from.0 - to.0).abs() > 180.0);
        if leaps && !is_in_degrees {
            bail!(
                "the polygon at the cell {} goes round a pole or half the globe, \
                 so it can be written only in the raster's own coordinates",
                ring[0]
            );
        }
        Ok(points)
    };
    let mut parts = placed(polygons, place)?;
    let longitudes = || parts.iter().flatten().flatten().map(|&(lon, _)| lon);
    let west = longitudes().fold(f64::INFINITY, f64::min);
    let east = longitudes().fold(f64::NEG_INFINITY, f64::max);
    let turns = ((west.midpoint(east) + 180.0) / 360.0).floor();
    for (lon, lat) in parts.iter_mut().flatten().flatten() {
        *lon = rounded_degrees(*lon - 360.0 * turns);
        *lat = rounded_degrees(*lat);
    }
    Ok(parts)
}

/// A ring with the corner of every cell along its sides.
fn every_corner(ring: &[Pos]) -> Vec<Pos> {
    let mut corners = Vec::new();
    for (&start, &end) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let (down, right) = start.delta_to(end);
        let mut pos = start;
        while pos != end {
            corners.push(pos);
            pos.row = pos.row.wrapping_add_signed(down.signum());
            pos.col = pos.col.wrapping_add_signed(right.signum());
        }
    }
    corners
}
