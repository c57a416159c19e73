//! Matching an array to a grid by its coordinates: rows or columns that run the other way are
//! reversed. An array that lies elsewhere is left for the job to refuse.

use crate::control::Control;
use crate::error::Result;
use crate::geo::Georef;
use crate::grid::{Raster, each_type};
use crate::jobs::input::{Input, Inputs, Reading};
use crate::space::Shape;
use std::path::PathBuf;
use std::sync::Arc;

/// Which of an array's axes run against a grid's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mirror {
    pub rows: bool,
    pub cols: bool,
}

impl Mirror {
    pub(super) fn between(own: &Georef, grid: &Georef) -> Self {
        let own = own.transform();
        let grid = grid.transform();
        Self {
            rows: own[2] * grid[2] + own[5] * grid[5] < 0.0,
            cols: own[1] * grid[1] + own[4] * grid[4] < 0.0,
        }
    }

    /// The place of a raster once these axes are reversed.
    pub(super) fn place(self, georef: &Georef, shape: Shape) -> Result<Georef> {
        let mut terms = georef.transform();
        for corner in [0, 3] {
            if self.cols {
                terms[corner] += terms[corner + 1] * shape.cols as f64;
                terms[corner + 1] = -terms[corner + 1];
            }
            if self.rows {
                terms[corner] += terms[corner + 2] * shape.rows as f64;
                terms[corner + 2] = -terms[corner + 2];
            }
        }
        Georef::new(terms, georef.crs().clone())
    }

    fn reverse<T>(self, values: &mut [T], cols: usize) {
        // Reversing the whole reverses both axes.
        if self.rows {
            values.reverse();
        }
        if self.rows != self.cols {
            for row in values.chunks_mut(cols) {
                row.reverse();
            }
        }
    }
}

/// The grid that other arrays are matched to. A file is looked at only if an array needs it.
#[derive(Debug)]
pub struct Anchor {
    origin: Origin,
    reading: Reading,
}

#[derive(Debug)]
enum Origin {
    Known(Option<Arc<Georef>>),
    Files(Vec<PathBuf>),
    Content(Box<Input>),
}

impl Origin {
    fn of_files(paths: &[PathBuf]) -> Self {
        let mut files = Vec::new();
        for path in paths {
            match std::path::absolute(path) {
                Ok(path) if path.is_file() => files.push(path),
                // A stream cannot be read twice.
                _ => return Self::Known(None),
            }
        }
        Self::Files(files)
    }
}

impl Anchor {
    pub fn new(grid: &Input, reading: Reading) -> Self {
        let origin = match grid {
            Input::Array(raster) => Origin::Known(raster.header.georef.clone()),
            Input::Shared(raster) => Origin::Known(raster.header.georef.clone()),
            Input::Bytes(_) | Input::Among { .. } => Origin::Content(Box::new(grid.clone())),
            Input::Path(path) => Origin::of_files(std::slice::from_ref(path)),
            Input::Mosaic(paths) => Origin::of_files(paths),
        };
        Self { origin, reading }
    }

    /// Where the grid lies.
    pub fn place(&self) -> Result<Option<Arc<Georef>>> {
        let input = match &self.origin {
            Origin::Files(paths) => Input::from(paths.clone()),
            Origin::Known(georef) => return Ok(georef.clone()),
            Origin::Content(input) => Input::clone(input),
        };
        let source = Control::new().run(|| Inputs::default().open(input, self.reading))?;
        Ok(source.header().georef.clone())
    }

    /// What is wrong with the grid itself is for the job to say, so this says nothing.
    fn georef(&self) -> Option<Arc<Georef>> {
        self.place().ok()?
    }

    /// Reverses the axes of an array that run against the grid's.
    pub fn align(&self, input: &mut Input) -> Result<()> {
        if let Input::Array(raster) = input
            && let Some(own) = raster.header.georef.clone()
            && let Some(grid) = self.georef()
        {
            mirror(raster, &own, Mirror::between(&own, &grid))?;
        }
        Ok(())
    }

    /// Aligns an array, and fails if it has a place that is not the grid's.
    pub fn require(&self, input: &mut Input) -> Result<()> {
        self.align(input)?;
        if let Input::Array(raster) = input
            && raster.georef().is_some()
        {
            let grid = self.georef();
            let header = &raster.header;
            header.require_aligned("array", header.shape, grid.as_deref())?;
        }
        Ok(())
    }
}

fn mirror(raster: &mut Raster, georef: &Georef, axes: Mirror) -> Result<()> {
    if axes == Mirror::default() {
        return Ok(());
    }
    let shape = raster.shape();
    raster.header.georef = Some(Arc::new(axes.place(georef, shape)?));
    each_type!(&mut raster.values, values => axes.reverse(values, shape.cols));
    Ok(())
}
