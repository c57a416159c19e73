//! The search round one point.

use crate::control::option;
use crate::error::Result;
use crate::flow::arrow::NO_DATA;
use crate::flow::lattice::Lattice;
use crate::flow::tile::Tile;
use crate::geo::{Distance, Georef, Radius};
use crate::grid::Values;
use crate::space::{Pos, Window};

/// A cell that a point might move to. The least is the best, field by field.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Candidate {
    /// How far its catchment is from the stated area; with none stated, minus its size.
    pub misfit: f64,
    pub distance: f64,
    pub pos: Pos,
}

pub(super) fn keep_better(best: &mut Option<Candidate>, candidate: Candidate) {
    if best.is_none_or(|best| candidate < best) {
        *best = Some(candidate);
    }
}

/// The size of each catchment in one tile.
pub(super) struct Catchments<'a> {
    pub tile: &'a Tile,
    pub sizes: Values,
}

impl Catchments<'_> {
    /// `None` for no data.
    pub fn size_at(&self, pos: Pos) -> Option<f64> {
        let has_data = self.tile.arrows[self.tile.cell(pos)] != NO_DATA;
        has_data.then(|| self.sizes.get(self.tile.window.index(pos)))
    }
}

/// A radius, laid on one raster.
pub(super) struct Reach {
    radius: Radius,
    /// The radius in its own unit.
    length: f64,
    lattice: Lattice,
    /// Whether [`is_regular`] holds. If not, a search learns nothing of a block's distance.
    is_regular: bool,
}

/// Whether the cells are rectangles, and none is narrower than cells both above and below it. Only
/// skewed cells and some distorted projections fail this.
fn is_regular(radius: &Radius, rows: usize) -> bool {
    const TOLERANCE: f64 = 1e-7;
    let mut widest = 0.0;
    let mut narrowest_since = 0.0;
    for row in 0..rows {
        let width = radius.measure(row, (0, 1));
        if width > narrowest_since * (1.0 + TOLERANCE)
            && narrowest_since < widest * (1.0 - TOLERANCE)
        {
            return false;
        }
        if width > widest {
            widest = width;
            narrowest_since = width;
        }
        narrowest_since = width.min(narrowest_since);

        let diagonals = radius.measure(row, (1, 1)) / radius.measure(row, (1, -1));
        if (diagonals - 1.0).abs() > TOLERANCE {
            return false;
        }
    }
    true
}

impl Reach {
    pub fn new(distance: Distance, georef: Option<&Georef>, lattice: Lattice) -> Result<Self> {
        let radius = Radius::new(distance, georef, lattice.shape, &option("snap").to_string())?;
        let (Distance::Cells(length) | Distance::Metres(length)) = distance;
        Ok(Self {
            is_regular: is_regular(&radius, lattice.shape.rows),
            radius,
            length,
            lattice,
        })
    }

    /// The searches for one point: one, and another for each side on which it reaches over the seam
    /// of a globe.
    pub fn searches(&self, point: usize, from: Pos, area: Option<f64>) -> Vec<Search<'_>> {
        let shape = self.lattice.shape;
        let margin = self.radius.reach(from.row, shape);
        let rows = Window::around([from].into_iter())
            .grown(margin, shape)
            .rows();
        let width = shape.cols as isize;
        let mut side = margin.cols as isize;
        let mut shifts = vec![0];
        if self.lattice.wraps {
            // Any farther cell is nearer the other way round.
            side = side.min(width / 2);
            shifts.extend([-width, width]);
        }
        let mut searches = Vec::new();
        for shift in shifts {
            let col = from.col as isize + shift;
            let left = (col - side).max(0);
            let right = (col + side + 1).min(width);
            if left < right {
                searches.push(Search {
                    reach: self,
                    point,
                    row: from.row,
                    col,
                    area,
                    bounds: Window::new(rows.clone(), left as usize..right as usize),
                });
            }
        }
        searches
    }
}

pub(super) struct Search<'a> {
    reach: &'a Reach,
    /// The point's index.
    pub point: usize,
    row: usize,
    /// The point's column. Seen across the seam, it lies off the raster.
    col: isize,
    /// The stated area of its catchment, in km².
    pub area: Option<f64>,
    /// It holds every cell within the radius.
    pub bounds: Window,
}

impl Search<'_> {
    pub fn misfit(&self, size: f64) -> f64 {
        self.area.map_or(-size, |area| (size - area).abs())
    }

    /// Improves `best` with each cell of a window in the tile.
    pub fn scan(&self, window: Window, catchments: &Catchments, best: &mut Option<Candidate>) {
        let radius = &self.reach.radius;
        let near = self.bounds.overlap(window);
        for row in near.rows() {
            for col in near.cols() {
                let pos = Pos::new(row, col);
                let Some(size) = catchments.size_at(pos) else {
                    continue;
                };
                let misfit = self.misfit(size);
                if best.is_some_and(|best| best.misfit < misfit) {
                    continue;
                }
                let delta = (row as isize - self.row as isize, col as isize - self.col);
                if radius.covers(self.row, delta) {
                    let candidate = Candidate {
                        misfit,
                        distance: radius.measure(self.row, delta),
                        pos,
                    };
                    keep_better(best, candidate);
                }
            }
        }
    }

    /// A distance that no cell of a window is nearer than; `None` if none is within the radius.
    pub fn least_distance(&self, window: Window) -> Option<f64> {
        /// Keeps rounding from lifting the bound above a cell's own distance.
        const SLACK: f64 = 1.0 - 1e-6;
        if !self.reach.is_regular {
            return Some(0.0);
        }
        let measure = |down, right| self.reach.radius.measure(self.row, (down, right));
        let top = window.rows().start as isize - self.row as isize;
        let bottom = top + window.shape.rows as isize - 1;
        let left = window.cols().start as isize - self.col;
        let right = 0.clamp(left, left + window.shape.cols as isize - 1);

        // Cells narrow toward the poles, so each part of the distance is least in the first or the
        // last row, or for the part along a column, in the point's own.
        let mut along_squared = f64::INFINITY;
        let mut across_squared = f64::INFINITY;
        for down in [top, bottom] {
            let along = measure(down, 0).powi(2);
            along_squared = along_squared.min(along);
            across_squared = across_squared.min(measure(down, right).powi(2) - along);
        }
        if (top..=bottom).contains(&0) {
            along_squared = 0.0;
        }
        let least = (along_squared + across_squared.max(0.0)).sqrt() * SLACK;
        (least <= self.reach.length).then_some(least)
    }
}
