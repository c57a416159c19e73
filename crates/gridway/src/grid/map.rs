//! The grid that `route` and `count` travel on.

use super::{Cell, kind};
use crate::error::{Result, bail};
use crate::geo::Georef;
use crate::memory;
use crate::space::{Headings, Pos, Shape};
use std::sync::Arc;

/// Weights take four bytes until one of them needs eight.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Weights {
    None,
    Narrow(Arc<Vec<f32>>),
    Wide(Arc<Vec<f64>>),
}

/// A map of [`Cell`]s, with its start and goal marks and its georeferencing. Clones share their cells.
///
/// ```
/// use gridway::{Cell, Grid};
///
/// let built = Grid::from_fn(2, 3, |pos| if pos.row == 0 && pos.col == 1 { Cell::WALL } else { Cell::OPEN })?;
/// assert_eq!(built, ".#.\n...".parse()?);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    shape: Shape,
    pub(crate) kinds: Arc<Vec<u8>>,
    /// Absent while every cell has all eight exits.
    pub(crate) exits: Option<Arc<Vec<Headings>>>,
    pub(crate) weights: Weights,
    pub(crate) starts: Vec<Pos>,
    pub(crate) goals: Vec<Pos>,
    pub(crate) georef: Option<Arc<Georef>>,
}

impl Grid {
    pub(crate) fn of_kinds(shape: Shape, kinds: Vec<u8>) -> Self {
        let kinds = Arc::new(kinds);
        Self {
            shape,
            kinds,
            exits: None,
            weights: Weights::None,
            starts: vec![],
            goals: vec![],
            georef: None,
        }
    }

    /// Builds a grid by asking for each cell. It is weighted if any cell has a weight.
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(Pos) -> Cell) -> Result<Self> {
        let shape = Shape::checked(rows, cols)?;
        memory::check(shape.cells() as f64 * 6.0, || {
            format!("a grid of {shape} cells")
        })?;
        let mut grid = Self::of_kinds(shape, vec![kind::OPEN; shape.cells()]);
        for pos in shape.positions() {
            let cell = cell(pos);
            if cell != Cell::OPEN {
                grid.set(pos, cell)?;
            }
        }
        Ok(grid)
    }

    /// Builds a grid from cells in row-major order, or from booleans in which true is a wall.
    pub fn from_slice<C: Copy + Into<Cell>>(rows: usize, cols: usize, cells: &[C]) -> Result<Self> {
        if Shape::checked(rows, cols)?.cells() != cells.len() {
            bail!("{} cells do not fill a {rows}×{cols} grid", cells.len());
        }
        Self::from_fn(rows, cols, |pos| cells[pos.row * cols + pos.col].into())
    }

    /// The size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Where the grid lies on the ground, if that is known.
    pub fn georef(&self) -> Option<&Georef> {
        self.georef.as_deref()
    }

    /// Places the grid on the ground.
    pub fn with_georef(mut self, georef: Georef) -> Self {
        self.georef = Some(Arc::new(georef));
        self
    }

    /// The cell at `pos`, or `None` outside the grid.
    pub fn get(&self, pos: impl Into<Pos>) -> Option<Cell> {
        let pos = pos.into();
        self.shape
            .contains(pos)
            .then(|| self.cell(self.shape.index(pos)))
    }

    /// Replaces the cell at `pos`.
    pub fn set(&mut self, pos: impl Into<Pos>, cell: Cell) -> Result<()> {
        let pos = pos.into();
        self.shape.require("cell", pos)?;
        if cell.weight() < 0.0 {
            bail!("cell {pos}: the weight {} is negative", cell.weight());
        }
        let (index, cells) = (self.shape.index(pos), self.shape.cells());
        Arc::make_mut(&mut self.kinds)[index] = cell.kind;
        if cell.exits != Headings::EIGHT || self.exits.is_some() {
            Arc::make_mut(
                self.exits
                    .get_or_insert_with(|| Arc::new(vec![Headings::EIGHT; cells])),
            )[index] = cell.exits;
        }
        if cell.weight.is_some() && !self.is_weighted() {
            self.weights = Weights::Narrow(Arc::new(vec![0.0; cells]));
        }
        let weight = cell.weight();
        if let Weights::Narrow(narrow) = &self.weights
            && f64::from(weight as f32) != weight
        {
            self.weights = Weights::Wide(Arc::new(narrow.iter().copied().map(f64::from).collect()));
        }
        match &mut self.weights {
            Weights::None => {}
            Weights::Narrow(weights) => Arc::make_mut(weights)[index] = weight as f32,
            Weights::Wide(weights) => Arc::make_mut(weights)[index] = weight,
        }
        Ok(())
    }

    /// Lays the walls, no-turn cells and arrows of `other` over this grid. Walls and weights here stay.
    pub(crate) fn cover(&mut self, other: &Self) -> Result<()> {
        for (index, pos) in self.shape.positions().enumerate() {
            let (under, over) = (self.cell(index), other.cell(index));
            if over.is_wall() {
                self.set(pos, over)?;
            } else if over != Cell::OPEN && !under.is_wall() {
                self.set(
                    pos,
                    Cell {
                        weight: under.weight,
                        ..over
                    },
                )?;
            }
        }
        Ok(())
    }

    pub(crate) fn is_weighted(&self) -> bool {
        !matches!(self.weights, Weights::None)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        if self.kinds[index] == kind::WALL {
            return Cell::WALL;
        }
        Cell {
            kind: self.kinds[index],
            exits: self
                .exits
                .as_ref()
                .map_or(Headings::EIGHT, |exits| exits[index]),
            weight: self.is_weighted().then(|| self.weight(index)),
        }
    }

    pub(crate) fn is_wall(&self, pos: Pos) -> bool {
        self.kinds[self.shape.index(pos)] == kind::WALL
    }

    #[inline]
    pub(crate) fn weight(&self, index: usize) -> f64 {
        match &self.weights {
            Weights::None => 0.0,
            Weights::Narrow(weights) => weights[index].into(),
            Weights::Wide(weights) => weights[index],
        }
    }
}
