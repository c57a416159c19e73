//! ESRI ASCII grids: a few lines of key and number, and then the values, with line breaks anywhere.

use super::companions::Companions;
use super::decode;
use super::print::{nodata_text, write_rows};
use super::text::{Line, is_space, lines, number};
use crate::error::{Result, bail, quoted};
use crate::geo::{Crs, Georef};
use crate::grid::{Header, Raster, Values};
use crate::space::Shape;
use crate::{control, memory};
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

const GRID_KEYS: [&str; 3] = ["ncols", "nrows", "nodata_value"];
const PLACE_KEYS: [&str; 7] = [
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// The key that a text starts with.
fn leading_key(text: &str) -> Option<&'static str> {
    let word = words(text).next()?;
    let mut keys = GRID_KEYS.into_iter().chain(PLACE_KEYS);
    keys.find(|key| key.eq_ignore_ascii_case(word))
}

pub(super) fn is_grid(text: &str) -> bool {
    // Another kind of text may be one long word.
    leading_key(&text[..text.floor_char_boundary(1000)]).is_some()
}

/// Some locales write a decimal comma, and values are never separated by one.
fn parse_value(word: &str) -> Option<f64> {
    number(word).or_else(|| number(&word.replacen(',', ".", 1)))
}

pub(super) fn read(text: &str, companions: &mut dyn Companions) -> Result<Raster> {
    let mut lines = lines(text).filter(|line| !line.is_blank()).peekable();
    let mut fields = Fields::default();
    while let Some(&line) = lines.peek()
        && let Some(key) = leading_key(line.text)
    {
        fields.add(key, line)?;
        lines.next();
    }
    let shape = fields.shape(text.len())?;
    let mut raster = Raster::of(shape, read_values(lines, shape)?);
    raster.header.nodata = fields.get("nodata_value");
    raster.header.origin.format = "ESRI ASCII grid";
    if let Some(transform) = fields.transform(shape)? {
        let georef = Georef::new(transform, read_crs(companions))?;
        raster.header.georef = Some(Arc::new(georef));
    }
    Ok(raster)
}

/// GIS tools keep the coordinate system in a `.prj` file beside the grid.
fn read_crs(companions: &mut dyn Companions) -> Crs {
    if let Some(bytes) = companions.with_extension("prj")
        && let Ok(text) = decode::text(&bytes)
    {
        return Crs::from_prj(&text);
    }
    Crs::UNKNOWN
}

/// The numbers in the header, by key.
#[derive(Default)]
struct Fields(BTreeMap<&'static str, f64>);

impl Fields {
    fn add(&mut self, key: &'static str, line: Line) -> Result<()> {
        let value = match words(line.text).collect::<Vec<_>>()[..] {
            [_, word] => parse_value(word),
            _ => None,
        };
        let Some(value) = value else {
            bail!("line {}: {key} needs one number", line.number);
        };
        if self.0.insert(key, value).is_some() {
            bail!("line {}: {key} is given twice", line.number);
        }
        Ok(())
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.0.get(key).copied()
    }

    fn side(&self, key: &str) -> Result<usize> {
        match self.get(key) {
            Some(side) if side >= 0.0 && side.fract() == 0.0 => Ok(side as usize),
            _ => bail!("the header needs whole nrows and ncols"),
        }
    }

    fn shape(&self, file_size: usize) -> Result<Shape> {
        let rows = self.side("nrows")?;
        let cols = self.side("ncols")?;
        // A value takes a digit and a space at least.
        if rows as f64 * cols as f64 > file_size as f64 / 2.0 {
            bail!(
                "the header claims {rows}×{cols} cells, \
                 more than the file's {file_size} bytes can hold"
            );
        }
        Shape::checked(rows, cols)
    }

    fn cell_size(&self, key: &str) -> Result<f64> {
        match self.get(key).or(self.get("cellsize")) {
            Some(size) if size > 0.0 => Ok(size),
            _ => bail!("the header needs a cellsize, or dx and dy, above 0"),
        }
    }

    /// The lower left corner along one axis, which may be given by its cell's centre.
    fn corner(&self, corner_key: &str, centre_key: &str, cell_size: f64) -> Result<f64> {
        if let Some(corner) = self.get(corner_key) {
            return Ok(corner);
        }
        let Some(centre) = self.get(centre_key) else {
            bail!("the header needs xllcorner and yllcorner, or their centers");
        };
        Ok(centre - cell_size / 2.0)
    }

    /// `None` if the header says nothing of the grid's place.
    fn transform(&self, shape: Shape) -> Result<Option<[f64; 6]>> {
        if PLACE_KEYS.iter().all(|key| self.get(key).is_none()) {
            return Ok(None);
        }
        let dx = self.cell_size("dx")?;
        let dy = self.cell_size("dy")?;
        let west = self.corner("xllcorner", "xllcenter", dx)?;
        let south = self.corner("yllcorner", "yllcenter", dy)?;
        let north = south + dy * shape.rows as f64;
        Ok(Some([west, dx, 0.0, north, 0.0, -dy]))
    }
}

fn read_values<'a>(lines: impl Iterator<Item = Line<'a>>, shape: Shape) -> Result<Values> {
    let cells = shape.cells();
    let mut values = Values::I16(Vec::with_capacity(cells));
    for line in lines {
        if line.number % 64 == 0 {
            control::progress("reading", values.len(), cells)?;
        }
        for (index, word) in words(line.text).enumerate() {
            let place = || format!("line {}, value {}", line.number, index + 1);
            if values.len() == cells {
                bail!(
                    "{}: there are more values than the header's {shape}",
                    place()
                );
            }
            // Small integers are the usual case, and much quicker to parse than floats.
            let small = word.parse::<i16>().ok().map(f64::from);
            let Some(value) = small.or_else(|| parse_value(word)) else {
                bail!("{}: {} is not a number", place(), quoted(word));
            };
            push(&mut values, value, shape)?;
        }
    }
    if values.len() < cells {
        let found = values.len();
        bail!("the file ends after {found} values, and the header's {shape} needs {cells}");
    }
    Ok(values)
}

/// Codes and classes take two bytes each. The first other number widens them all.
fn push(values: &mut Values, value: f64, shape: Shape) -> Result<()> {
    match values {
        Values::I16(small) if f64::from(value as i16) == value => small.push(value as i16),
        Values::F64(wide) => wide.push(value),
        _ => {
            let bytes = shape.cells() as f64 * 8.0;
            memory::check(bytes, || format!("a raster of {shape} cells"))?;
            let mut wide = Vec::with_capacity(shape.cells());
            wide.extend(values.batches().flatten());
            wide.push(value);
            *values = Values::F64(wide);
        }
    }
    Ok(())
}

/// Fails if such a raster cannot be written as an ESRI ASCII grid.
pub(super) fn check_writable(header: &Header) -> Result<()> {
    let Some(georef) = header.georef() else {
        return Ok(());
    };
    let [_, dx, _, _, _, dy] = georef.transform();
    if georef.is_rotated() || dx < 0.0 || dy > 0.0 {
        bail!("an ESRI ASCII grid cannot hold a rotated or south-up transform; write a .tif");
    }
    Ok(())
}

pub(super) fn write(stream: &mut dyn Write, raster: &Raster) -> Result<()> {
    check_writable(&raster.header)?;
    let Shape { rows, cols } = raster.shape();
    let [west, dx, _, north, _, dy] = match raster.georef() {
        Some(georef) => georef.transform(),
        None => [0.0, 1.0, 0.0, rows as f64, 0.0, -1.0],
    };
    let south = north + dy * rows as f64;
    let mut header = format!("ncols {cols}\nnrows {rows}\nxllcorner {west}\nyllcorner {south}\n");
    let is_square = (dx + dy).abs() <= dx * 1e-12;
    if is_square {
        header += &format!("cellsize {dx}\n");
    } else {
        header += &format!("dx {dx}\ndy {}\n", -dy);
    }
    let nodata = written_nodata(raster).map(nodata_text);
    if let Some(nodata) = &nodata {
        header += &format!("NODATA_value {nodata}\n");
    }
    stream.write_all(header.as_bytes())?;
    write_rows(stream, raster, b' ', nodata.as_deref().unwrap_or("nan"))
}

/// Most readers want a number for no data, so NaN gets one that no cell holds.
fn written_nodata(raster: &Raster) -> Option<f64> {
    if let Some(nodata) = raster.nodata()
        && !nodata.is_nan()
    {
        return Some(nodata);
    }
    if raster.header.value_type.letter() != 'f' {
        return None;
    }
    let is_unused = |spare: &f64| !raster.values.batches().any(|batch| batch.contains(spare));
    let spare = [-9999.0, f64::from(f32::MIN)].into_iter().find(is_unused);
    Some(spare.unwrap_or(f64::NAN))
}
