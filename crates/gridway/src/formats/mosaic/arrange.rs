//! Placing files beside one another by their georeferencing.

use super::layout::{Layout, Piece, Shift, moved};
use crate::error::{Result, bail};
use crate::formats::vrt::TOLERANCE;
use crate::geo::{Crs, Georef, Unit};
use crate::space::Shape;
use std::sync::Arc;

/// A mosaic of more cells than this must be filled by its files to one part in [`MOST_SPARSE`].
const MOST_CELLS_UNCHECKED: f64 = (1u64 << 28) as f64;
const MOST_SPARSE: f64 = 1000.0;

/// Whether a mosaic is huge and nearly empty, so that a job would spend its time on the gaps.
pub(super) fn is_too_sparse(rows: f64, cols: f64, filled: f64) -> bool {
    rows * cols > MOST_CELLS_UNCHECKED.max(MOST_SPARSE * filled)
}

/// A file, and where it lies from the first one.
struct Placed {
    name: String,
    transform: [f64; 6],
    shape: Shape,
    /// Whole numbers.
    row: f64,
    col: f64,
    pieces: Vec<Piece>,
}

/// Files that are known to share a coordinate system, a cell size and a lattice.
#[derive(Default)]
pub(super) struct Arrangement {
    files: Vec<Placed>,
    /// The first system that a file states, with that file's name.
    system: Option<(String, Crs)>,
}

impl Arrangement {
    /// Adds a file on top of the others.
    pub fn add(&mut self, name: String, layout: Layout) -> Result<()> {
        let Some(georef) = &layout.georef else {
            bail!(
                "{name} is not georeferenced, so it has no place among several files; \
                 a mosaic takes GeoTIFFs, ESRI ASCII grids or images with world files"
            );
        };
        self.check_system(&name, georef, layout.shape)?;
        let mut file = Placed {
            name,
            transform: georef.transform(),
            shape: layout.shape,
            row: 0.0,
            col: 0.0,
            pieces: layout.pieces,
        };
        if let Some(first) = self.files.first() {
            check_cells(first, &file)?;
            (file.row, file.col) = place_on_lattice(first, &file)?;
        }
        self.files.push(file);
        Ok(())
    }

    /// A system that is not known is taken to be the others'.
    fn check_system(&mut self, name: &str, georef: &Georef, shape: Shape) -> Result<()> {
        let own = georef.crs();
        if own.unit() == Unit::Unknown && !own.is_on_globe() {
            return Ok(());
        }
        let Some((first_name, first)) = &self.system else {
            self.system = Some((name.to_owned(), own.clone()));
            return Ok(());
        };
        if own == first {
            return Ok(());
        }
        let has_same_unit = own.unit().name() == first.unit().name();
        let in_first = Georef::new(georef.transform(), first.clone())?;
        if !has_same_unit || !in_first.aligns_with(georef, shape) {
            bail!(
                "{first_name} and {name} are in different coordinate systems, {} and {}; \
                 reproject them to one with `gdalwarp`",
                system_name(first),
                system_name(own)
            );
        }
        Ok(())
    }

    /// The least rectangle that holds all the files.
    pub fn finish(self) -> Result<Layout> {
        if self.files.is_empty() {
            bail!("a mosaic needs at least one file");
        }
        let top = self.least_by(|file| file.row);
        let left = self.least_by(|file| file.col);
        let bottom = self.least_by(|file| -file.row - file.shape.rows as f64);
        let right = self.least_by(|file| -file.col - file.shape.cols as f64);
        let rows = bottom.row + bottom.shape.rows as f64 - top.row;
        let cols = right.col + right.shape.cols as f64 - left.col;
        let filled = self.files.iter().map(|file| file.shape.cells() as f64);
        if is_too_sparse(rows, cols, filled.sum()) {
            let ends = if rows > cols {
                [top, bottom]
            } else {
                [left, right]
            };
            bail!(
                "{} and {} lie far apart: the mosaic would be {rows}×{cols} cells, \
                 and nearly all gaps; give only files that belong together",
                ends[0].name,
                ends[1].name
            );
        }
        let shape = Shape::checked(rows as usize, cols as usize)?;

        let mut pieces = Vec::with_capacity(self.files.len());
        for file in &self.files {
            let shift = Shift {
                down: (file.row - top.row) as i64,
                right: (file.col - left.col) as i64,
            };
            pieces.extend(moved(&file.pieces, shift, shape.window()));
        }
        let transform = transform_from(top, left);
        let crs = self.system.map_or(Crs::UNKNOWN, |(_, crs)| crs);
        Ok(Layout {
            shape,
            georef: Some(Arc::new(Georef::new(transform, crs)?)),
            pieces,
        })
    }

    fn least_by(&self, key: fn(&Placed) -> f64) -> &Placed {
        let mut least = &self.files[0];
        for file in &self.files {
            if key(file) < key(least) {
                least = file;
            }
        }
        least
    }
}

/// The transform of a mosaic whose first row is in `top` and whose first column is in `left`.
/// Unless it is rotated, its corner has those files' own numbers, with no rounding.
fn transform_from(top: &Placed, left: &Placed) -> [f64; 6] {
    let mut terms = left.transform;
    terms[0] += (top.row - left.row) * terms[2];
    terms[3] = top.transform[3] + (left.col - top.col) * terms[4];
    terms
}

fn system_name(crs: &Crs) -> String {
    match crs.epsg() {
        Some(code) => format!("EPSG:{code}"),
        None => format!("one in {} with no EPSG code", crs.unit().name()),
    }
}

/// A change in x and y, in rows and columns of a transform.
fn in_cells(terms: [f64; 6], dx: f64, dy: f64) -> (f64, f64) {
    let determinant = terms[1] * terms[5] - terms[2] * terms[4];
    let rows = (dy * terms[1] - dx * terms[4]) / determinant;
    let cols = (dx * terms[5] - dy * terms[2]) / determinant;
    (rows, cols)
}

/// Fails if the two files' cells would drift apart across the larger of them.
fn check_cells(first: &Placed, file: &Placed) -> Result<()> {
    let rows = first.shape.rows.max(file.shape.rows) as f64;
    let cols = first.shape.cols.max(file.shape.cols) as f64;
    let own = file.transform;
    let along_row = in_cells(first.transform, own[1], own[4]);
    let along_col = in_cells(first.transform, own[2], own[5]);
    let is_near = |drift: f64| drift.abs() < TOLERANCE;
    let drifts = [
        along_row.0 * cols,
        (along_row.1 - 1.0) * cols,
        (along_col.0 - 1.0) * rows,
        along_col.1 * rows,
    ];
    if drifts.into_iter().all(is_near) {
        return Ok(());
    }
    let names = format!("{} and {}", first.name, file.name);
    let (first_width, first_height) = cell_size(first.transform);
    let (width, height) = cell_size(own);
    if is_near((width / first_width - 1.0) * cols) && is_near((height / first_height - 1.0) * rows)
    {
        bail!(
            "the rows or columns of {names} run different ways, as one is flipped or rotated; \
             turn it with `gdalwarp`"
        );
    }
    bail!(
        "{names} have different cell sizes, {first_width} × {first_height} and \
         {width} × {height}; resample them to one with `gdalwarp`"
    )
}

fn cell_size(terms: [f64; 6]) -> (f64, f64) {
    (terms[1].hypot(terms[4]), terms[2].hypot(terms[5]))
}

/// The row and column, in the first file, of another's first cell.
fn place_on_lattice(first: &Placed, file: &Placed) -> Result<(f64, f64)> {
    let dx = file.transform[0] - first.transform[0];
    let dy = file.transform[3] - first.transform[3];
    let (row, col) = in_cells(first.transform, dx, dy);
    let rows_off = (row - row.round()).abs();
    let cols_off = (col - col.round()).abs();
    if rows_off < TOLERANCE && cols_off < TOLERANCE {
        return Ok((row.round(), col.round()));
    }
    bail!(
        "the cells of {} and {} do not line up: their lattices are {rows_off:.2} of a row and \
         {cols_off:.2} of a column apart; resample them with `gdalwarp -tap`",
        first.name,
        file.name
    )
}
