//! A grid under a set of rules.

use super::clearance::grown_kinds;
use super::options::Rules;
use crate::control::{Control, note, option, option_set, switch};
use crate::error::Result;
use crate::geo::{Ground, Radius};
use crate::grid::{Cell, Grid, kind};
use crate::space::{Heading, Headings, Pos, Shape, Window};
use std::sync::Arc;

/// A grid and its rules, with every default filled in.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// The cells, with the clearance applied.
    pub grid: Grid,
    clearance: Option<Clearance>,
    /// As given, less a run limit that cannot bind.
    pub rules: Rules,
    pub moves: Headings,
    pub step: f64,
    /// By angle in steps of 45°. Infinite where the turn is forbidden.
    pub turn_costs: [f64; 5],
    /// Present when lengths are in metres.
    pub ground: Option<Ground>,
}

#[derive(Clone, Debug)]
struct Clearance {
    /// The cells before their walls grew.
    given: Grid,
    radius: Radius,
}

/// A cell of a model's grid that an edit has altered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub pos: Pos,
    pub before: Cell,
    pub after: Cell,
}

impl Model {
    pub fn new(grid: &Grid, rules: &Rules) -> Result<Self> {
        rules.validate()?;
        let shape = grid.shape();
        let mut model = Self {
            grid: grid.clone(),
            clearance: None,
            rules: rules.clone(),
            moves: rules.moves.unwrap_or(Headings::FOUR),
            step: step_on(grid, rules),
            turn_costs: turn_costs(rules),
            ground: None,
        };
        let longest_run = shape.rows.max(shape.cols) - 1;
        if rules
            .max_run
            .is_some_and(|most| most as usize >= longest_run)
        {
            model.rules.max_run = None;
        }
        if rules.metric {
            let asked_by = switch("metric").to_string();
            model.ground = Some(Ground::new(grid.georef(), shape, &asked_by)?);
        }
        if let Some(distance) = rules.clearance {
            let asked_by = option("clearance").to_string();
            let radius = Radius::new(distance, grid.georef(), shape, &asked_by)?;
            let whole = shape.window();
            model.grid.kinds = Arc::new(grown_kinds(grid, &radius, whole, whole)?);
            model.clearance = Some(Clearance {
                given: grid.clone(),
                radius,
            });
        }
        Ok(model)
    }

    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// The grid as the user gave it.
    pub fn given_grid(&self) -> &Grid {
        match &self.clearance {
            Some(clearance) => &clearance.given,
            None => &self.grid,
        }
    }

    /// Replaces a cell. With a clearance, that may alter the cells around it too.
    pub fn set(&mut self, pos: Pos, cell: Cell) -> Result<Vec<Change>> {
        let shape = self.shape();
        shape.require("cell", pos)?;
        let updates = match &mut self.clearance {
            Some(clearance) => clearance.set(pos, cell)?,
            None => vec![(pos, cell)],
        };
        let mut changes = Vec::new();
        for (pos, cell) in updates {
            let before = self.grid.cell(shape.index(pos));
            if before != cell {
                self.grid.set(pos, cell)?;
                let after = self.grid.cell(shape.index(pos));
                changes.push(Change { pos, before, after });
            }
        }
        let step = step_on(self.given_grid(), &self.rules);
        if step != self.step {
            note(format!(
                "the grid now has weights, so a step costs {step} and the other cells weigh 0; \
                 {} keeps their cost",
                option_set("step", self.step)
            ));
            self.step = step;
        }
        Ok(changes)
    }

    /// The memory that the cells take.
    pub fn bytes(&self) -> usize {
        let grown_kinds = if self.clearance.is_some() {
            self.shape().cells()
        } else {
            0
        };
        self.given_grid().bytes() + grown_kinds
    }

    #[inline]
    pub fn allows_turn(&self, cell: usize) -> bool {
        self.grid.kinds[cell] != kind::NO_TURN
    }

    /// The length of a move out of a cell in `row`.
    pub fn length(&self, row: usize, heading: Heading) -> f64 {
        if let Some(ground) = &self.ground {
            ground.metres(row, heading.delta())
        } else if heading.is_diagonal() {
            self.rules.diagonal.unwrap_or(std::f64::consts::SQRT_2)
        } else {
            1.0
        }
    }

    /// Whether a route's future depends on more of its past than its heading.
    pub fn has_limits(&self) -> bool {
        self.rules.min_run > 1 || self.rules.max_run.is_some() || self.rules.max_turns.is_some()
    }
}

fn step_on(grid: &Grid, rules: &Rules) -> f64 {
    let default = if grid.is_weighted() { 0.0 } else { 1.0 };
    rules.step.unwrap_or(default)
}

fn turn_costs(rules: &Rules) -> [f64; 5] {
    let sharpest = rules.max_angle.unwrap_or(180.0);
    let mut costs = rules.turn.0;
    for (angle, cost) in costs.iter_mut().enumerate() {
        if angle as f64 * 45.0 > sharpest {
            *cost = f64::INFINITY;
        }
    }
    costs
}

impl Clearance {
    /// Replaces a given cell, and returns the cells within its reach as they now are.
    fn set(&mut self, pos: Pos, cell: Cell) -> Result<Vec<(Pos, Cell)>> {
        self.given.set(pos, cell)?;
        let shape = self.given.shape();
        let reach = self.radius.reach(pos.row, shape);
        let affected = Window::around([pos].into_iter()).grown(reach, shape);

        // Any wall within reach of an affected cell may cover it.
        let mut margin = reach;
        for row in affected.rows() {
            margin.cols = margin.cols.max(self.radius.reach(row, shape).cols);
        }
        let around = affected.grown(margin, shape);
        // An edit that was cancelled half way would leave the two grids at odds.
        let grow = || grown_kinds(&self.given, &self.radius, affected, around);
        let kinds = Control::new().run(grow)?;

        let mut cells = Vec::new();
        for (pos, kind) in affected.positions().zip(kinds) {
            if kind == kind::WALL {
                cells.push((pos, Cell::WALL));
            } else {
                cells.push((pos, self.given.cell(shape.index(pos))));
            }
        }
        Ok(cells)
    }
}
