//! ESRI ASCII grids, and CSV output, which differs from them only by its header and separator.

use super::text::{is_space, lines, number};
use crate::error::{Result, bail, invalid, quoted};
use crate::geo::{Georef, Unit};
use crate::grid::{Entry, Raster, Values, each_type};
use crate::space::Shape;
use crate::{control, memory};
use std::collections::BTreeMap;
use std::io::Write;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

fn key(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

pub(super) fn is_grid(text: &str) -> bool {
    words(&text[..text.floor_char_boundary(1000)])
        .next()
        .and_then(key)
        .is_some()
}

/// Some locales write a decimal comma, and values are never separated by one.
fn value(word: &str) -> Option<f64> {
    number(word).or_else(|| number(&word.replacen(',', ".", 1)))
}

/// `projection` is the text of the `.prj` file beside it.
pub(super) fn read(text: &str, projection: Option<&str>) -> Result<Raster> {
    let mut lines = lines(text).filter(|line| !line.is_blank()).peekable();
    let mut header = BTreeMap::new();
    while let Some(name) = lines.peek().and_then(|line| key(words(line.text).next()?))
        && let Some(line) = lines.next()
    {
        let given = match words(line.text).collect::<Vec<_>>()[..] {
            [_, word] => value(word),
            _ => None,
        };
        let given =
            given.ok_or_else(|| invalid!("line {}: {name} needs one number", line.number))?;
        if header.insert(name, given).is_some() {
            bail!("line {}: {name} is given twice", line.number);
        }
    }
    let side = |name| {
        header
            .get(name)
            .filter(|side| **side >= 0.0 && side.fract() == 0.0)
            .map(|&side| side as usize)
    };
    let (rows, cols) = side("nrows")
        .zip(side("ncols"))
        .ok_or_else(|| invalid!("the header needs whole nrows and ncols"))?;
    if rows as f64 * cols as f64 > text.len() as f64 / 2.0 {
        bail!(
            "the header claims {rows}×{cols} cells, more than the file's {} bytes can hold",
            text.len()
        );
    }
    let shape = Shape::checked(rows, cols)?;
    let mut values = Values::I16(Vec::with_capacity(shape.cells()));
    for line in lines {
        if line.number % 64 == 0 {
            control::progress("reading", values.len(), shape.cells())?;
        }
        for (word, place) in words(line.text).zip(1..) {
            let at = || format!("line {}, value {place}", line.number);
            if values.len() == shape.cells() {
                bail!("{}: there are more values than the header's {shape}", at());
            }
            let small = word.parse::<i16>().ok().map(f64::from);
            let value = small
                .or_else(|| value(word))
                .ok_or_else(|| invalid!("{}: {} is not a number", at(), quoted(word)))?;
            push(&mut values, value, shape)?;
        }
    }
    if values.len() < shape.cells() {
        bail!(
            "the file ends after {} values, and the header's {shape} needs {}",
            values.len(),
            shape.cells()
        );
    }
    let mut raster = Raster::of(shape, values);
    (raster.header.nodata, raster.header.origin.format) =
        (header.get("nodata_value").copied(), "ESRI ASCII grid");
    raster.header.georef = georef(&header, shape, projection)?.map(Into::into);
    Ok(raster)
}

/// Codes and classes take two bytes each. The first other number widens them all.
fn push(values: &mut Values, value: f64, shape: Shape) -> Result<()> {
    match values {
        Values::I16(small) if f64::from(value as i16) == value => small.push(value as i16),
        Values::F64(wide) => wide.push(value),
        _ => {
            memory::check(shape.cells() as f64 * 8.0, || {
                format!("a raster of {shape} cells")
            })?;
            let mut wide = Vec::with_capacity(shape.cells());
            wide.extend(
                (0..values.len())
                    .map(|index| values.get(index))
                    .chain([value]),
            );
            *values = wide.into();
        }
    }
    Ok(())
}

fn georef(
    header: &BTreeMap<&str, f64>,
    shape: Shape,
    projection: Option<&str>,
) -> Result<Option<Georef>> {
    let get = |name: &str| header.get(name).copied();
    if KEYS[2..9].iter().all(|key| get(key).is_none()) {
        return Ok(None);
    }
    let size = |name| get(name).or(get("cellsize")).filter(|size| *size > 0.0);
    let (dx, dy) = size("dx")
        .zip(size("dy"))
        .ok_or_else(|| invalid!("the header needs a cellsize, or dx and dy, above 0"))?;
    let corner =
        |corner, centre, size: f64| get(corner).or(get(centre).map(|centre| centre - size / 2.0));
    let origin = corner("xllcorner", "xllcenter", dx).zip(corner("yllcorner", "yllcenter", dy));
    let (west, south) = origin
        .ok_or_else(|| invalid!("the header needs xllcorner and yllcorner, or their centers"))?;
    let (unit, epsg) = projection.map_or((Unit::Unknown, None), coordinate_system);
    let mut georef = Georef::new(
        [west, dx, 0.0, south + dy * shape.rows as f64, 0.0, -dy],
        unit,
    )?;
    georef.epsg = epsg;
    Ok(Some(georef))
}

/// The unit and EPSG code in well-known text. Those of the whole system come last in it.
fn coordinate_system(wkt: &str) -> (Unit, Option<u16>) {
    let wkt = wkt.trim().to_ascii_uppercase();
    let second_field = |after: &str| {
        Some(
            after
                .split([',', ']'])
                .nth(1)?
                .trim()
                .trim_matches('"')
                .to_owned(),
        )
    };
    let authority = wkt
        .rsplit_once("[\"EPSG\"")
        .filter(|(_, after)| after.matches(']').count() == 2);
    let epsg = authority.and_then(|(_, after)| second_field(after)?.parse().ok());
    let metres = wkt
        .rsplit_once("UNIT[")
        .and_then(|(_, after)| second_field(after)?.parse::<f64>().ok());
    let utm = wkt
        .strip_prefix("PROJCS[\"WGS_1984_UTM_ZONE_")
        .and_then(|zone| {
            let (zone, half) = zone
                .split_once('"')
                .and_then(|(zone, _)| zone.split_at_checked(zone.len().checked_sub(1)?))?;
            Some(u16::from(zone.parse::<u8>().ok()?) + if half == "N" { 32600 } else { 32700 })
        });
    match wkt.get(..4) {
        Some("GEOG") => (
            Unit::Degrees,
            epsg.or(wkt.contains("WGS_1984").then_some(4326)),
        ),
        Some("PROJ") if epsg == Some(3857) || wkt.contains("AUXILIARY_SPHERE") => {
            (Unit::Mercator, Some(3857))
        }
        Some("PROJ") if wkt.contains('[') => (
            Unit::Metres(
                metres
                    .filter(|factor| factor.is_normal() && *factor > 0.0)
                    .unwrap_or(1.0),
            ),
            epsg.or(utm),
        ),
        _ => (Unit::Unknown, None),
    }
}

/// Fails if the raster cannot be written as an ESRI ASCII grid.
pub(super) fn check(georef: Option<&Georef>) -> Result<()> {
    if georef.is_some_and(|georef| {
        georef.is_rotated() || georef.transform()[1] < 0.0 || georef.transform()[5] > 0.0
    }) {
        bail!("an ESRI ASCII grid cannot hold a rotated or south-up transform; write a .tif");
    }
    Ok(())
}

pub(super) fn write(out: &mut impl Write, raster: &Raster) -> Result<()> {
    let Shape { rows, cols } = raster.shape();
    let [west, dx, _, north, _, dy] = raster
        .georef()
        .map_or([0.0, 1.0, 0.0, rows as f64, 0.0, -1.0], Georef::transform);
    writeln!(
        out,
        "ncols {cols}\nnrows {rows}\nxllcorner {west}\nyllcorner {}",
        north + dy * rows as f64
    )?;
    match (dx + dy).abs() <= dx * 1e-12 {
        true => writeln!(out, "cellsize {dx}")?,
        false => writeln!(out, "dx {dx}\ndy {}", -dy)?,
    }
    // Most readers want a number for no data, so NaN gets one that no cell holds.
    let is_float = raster.values.value_type().letter() == 'f';
    let is_unused = |spare: &f64| (0..rows * cols).all(|index| raster.values.get(index) != *spare);
    let spare = || {
        [-9999.0, f64::from(f32::MIN)]
            .into_iter()
            .find(is_unused)
            .unwrap_or(f64::NAN)
    };
    let nodata = raster
        .header
        .nodata
        .filter(|nodata| !nodata.is_nan())
        .or(is_float.then(spare))
        .map(nodata_text);
    nodata
        .iter()
        .try_for_each(|nodata| writeln!(out, "NODATA_value {nodata}"))?;
    write_rows(out, raster, ' ', nodata.as_deref().unwrap_or("nan"))
}

pub(super) fn nodata_text(nodata: f64) -> String {
    match nodata {
        _ if nodata == u64::MAX as f64 => u64::MAX.to_string(),
        _ if nodata.is_nan() => "nan".into(),
        _ => Entry::Number(nodata).to_string(),
    }
}

pub(super) fn write_rows(
    out: &mut impl Write,
    raster: &Raster,
    separator: char,
    nan: &str,
) -> Result<()> {
    let Shape { rows, cols } = raster.shape();
    each_type!(&raster.values, values => for (row, values) in values.chunks(cols).enumerate() {
        control::progress("writing", row, rows)?;
        for (col, value) in values.iter().enumerate() {
            let end = if col + 1 == cols { '\n' } else { separator };
            match crate::grid::Sample::to_f64(*value).abs() {
                size if size.is_nan() => write!(out, "{nan}{end}")?,
                size if size >= 1e20 || (size > 0.0 && size < 1e-6) => write!(out, "{value:e}{end}")?,
                _ => write!(out, "{value}{end}")?,
            }
        }
    });
    Ok(())
}
