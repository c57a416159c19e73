//! Where a picture lies on the ground, and how large its cells are there.

use crate::geo::{Georef, Ground, Unit};
use crate::space::{Pos, Shape, Window};

/// The georeferencing of a picture's grid.
#[derive(Clone)]
pub(super) struct Place {
    pub georef: Georef,
    /// The file's own, or else the one that its numbers suggest.
    pub unit: Unit,
    /// `None` if the cells' size changes along a row.
    ground: Option<Ground>,
}

impl Place {
    pub fn new(georef: &Georef, shape: Shape) -> Self {
        Self {
            georef: georef.clone(),
            unit: georef.likely_unit(shape),
            ground: Ground::quietly(georef, shape),
        }
    }

    /// A cell's width in metres.
    pub fn cell_width(&self, row: usize) -> Option<f64> {
        Some(self.ground.as_ref()?.metres(row, (0, 1)))
    }

    pub fn square_km(&self, row: usize) -> Option<f64> {
        Some(self.ground.as_ref()?.square_km(row))
    }

    /// A cell's width over its height: on the ground if that can be measured, or else on the map.
    pub fn aspect(&self, row: usize) -> f64 {
        let terms = self.georef.transform();
        let on_map = terms[1].hypot(terms[4]) / terms[2].hypot(terms[5]);
        let Some(ground) = &self.ground else {
            return on_map;
        };
        let height = (ground.metres(row, (1, 0)) + ground.metres(row, (-1, 0))) / 2.0;
        let on_ground = ground.metres(row, (0, 1)) / height;
        if on_ground.is_normal() {
            on_ground
        } else {
            on_map
        }
    }

    /// Whether the first row is the southernmost.
    pub fn is_south_up(&self) -> bool {
        !self.georef.is_rotated() && self.georef.transform()[5] > 0.0
    }
}

/// The cell at which a part of a grid is drawn true to scale.
pub(super) fn middle(extent: Window) -> Pos {
    let row = extent.corner.row + extent.shape.rows / 2;
    Pos::new(row, extent.corner.col + extent.shape.cols / 2)
}
