//! A grid under a set of rules: which moves it allows.

use super::clearance::grown_kinds;
use super::{Charge, Rules};
use crate::error::Result;
use crate::geo::{Ground, Radius};
use crate::grid::{Cell, Grid, kind};
use crate::space::{Heading, Headings, Pos, Shape, Window};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// The cells, with the clearance applied.
    pub grid: Grid,
    /// With a clearance, the cells without it.
    bare: Option<(Grid, Radius)>,
    /// As given, less the run limit that cannot bind.
    pub rules: Rules,
    pub moves: Headings,
    pub step: f64,
    /// By angle in steps of 45°. Infinite where the turn is forbidden.
    pub turn_costs: [f64; 5],
    /// Present when lengths are in metres.
    pub ground: Option<Ground>,
}

impl Model {
    pub fn new(grid: &Grid, rules: &Rules, default_moves: Headings) -> Result<Self> {
        rules.validate()?;
        let shape = grid.shape();
        let longest_run = u32::try_from(shape.rows.max(shape.cols) - 1).unwrap_or(u32::MAX);
        let sharpest = rules.max_angle.unwrap_or(180.0);
        let allowed = |angle: usize| angle as f64 * 45.0 <= sharpest;
        let mut model = Self {
            grid: grid.clone(),
            bare: None,
            rules: Rules {
                max_run: rules.max_run.filter(|&most| most < longest_run),
                ..rules.clone()
            },
            moves: rules.moves.unwrap_or(default_moves),
            step: rules
                .step
                .unwrap_or(if grid.is_weighted() { 0.0 } else { 1.0 }),
            turn_costs: std::array::from_fn(|angle| {
                if allowed(angle) {
                    rules.turn.0[angle]
                } else {
                    f64::INFINITY
                }
            }),
            ground: rules
                .metric
                .then(|| Ground::new(grid.georef(), shape, "--metric"))
                .transpose()?,
        };
        if let Some(distance) = rules.clearance {
            let radius = Radius::new(distance, grid.georef(), shape, "--clearance")?;
            model.grid.kinds = Arc::new(grown_kinds(grid, &radius, shape.window(), shape.window()));
            model.bare = Some((grid.clone(), radius));
        }
        Ok(model)
    }

    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// The grid as the user gave it.
    pub fn bare_grid(&self) -> &Grid {
        self.bare.as_ref().map_or(&self.grid, |(bare, _)| bare)
    }

    /// Replaces a cell, and returns each cell that this alters, with its content before.
    pub fn set(&mut self, pos: Pos, cell: Cell) -> Result<Vec<(Pos, Cell)>> {
        let shape = self.shape();
        shape.require("cell", pos)?;
        let mut updates = vec![(pos, cell)];
        if let Some((bare, radius)) = &mut self.bare {
            bare.set(pos, cell)?;
            let margin = radius.reach(pos.row, shape);
            let window = Window::around([pos].into_iter()).grown(margin, shape);
            let widest = window
                .rows()
                .map(|row| radius.reach(row, shape).cols)
                .max()
                .unwrap_or(0);
            let kinds = grown_kinds(
                bare,
                radius,
                window,
                window.grown(
                    Shape {
                        cols: widest,
                        ..margin
                    },
                    shape,
                ),
            );
            let cleared = |pos, kind| {
                if kind == kind::WALL {
                    Cell::WALL
                } else {
                    bare.cell(shape.index(pos))
                }
            };
            updates = window
                .positions()
                .zip(kinds)
                .map(|(pos, kind)| (pos, cleared(pos, kind)))
                .collect();
        }
        let mut altered = Vec::new();
        for (pos, cell) in updates {
            let before = self.grid.cell(shape.index(pos));
            if before != cell {
                self.grid.set(pos, cell)?;
                altered.push((pos, before));
            }
        }
        Ok(altered)
    }

    /// Says why an end of a route cannot be used.
    pub fn why_closed(&self, role: &str, pos: Pos) -> String {
        let cause = if self.bare_grid().is_wall(pos) {
            "a wall"
        } else {
            "within the clearance of a wall"
        };
        format!("the {role} {pos} is {cause}")
    }

    /// The cell that a move reaches, if the cells allow the move.
    pub fn destination(&self, from: Pos, heading: Heading) -> Option<Pos> {
        let to = self
            .shape()
            .neighbour(from, heading)
            .filter(|_| self.moves.contains(heading))?;
        let (here, there) = (self.grid.get(from)?, self.grid.get(to)?);
        let aisle = |cell: Cell| cell.exits().only().filter(|_| self.rules.one_way);
        let with_traffic = |aisle: Heading| aisle.angle_to(heading) <= 2;
        let may_leave = aisle(here).map_or(here.exits().contains(heading), with_traffic);
        let may_enter = !there.is_wall() && aisle(there).is_none_or(with_traffic);
        let beside = [Pos::new(from.row, to.col), Pos::new(to.row, from.col)];
        let has_room =
            self.rules.cut_corners || !beside.iter().any(|&side| self.grid.is_wall(side));
        (may_leave && may_enter && has_room).then_some(to)
    }

    /// The headings that have a [`Model::destination`].
    pub fn exits(&self, from: Pos) -> Headings {
        self.moves
            .iter()
            .filter(|&heading| self.destination(from, heading).is_some())
            .collect()
    }

    /// [`Model::exits`] for each cell of `window`, a row at a time so that it vectorises.
    pub fn exit_table(&self, window: Window) -> Vec<Headings> {
        let (shape, width) = (self.shape(), window.shape.cols);
        let mut table = crate::memory::zeroed(window.shape.cells());
        table.clear();
        let span = window.grown(Shape { rows: 0, cols: 1 }, shape).cols();
        // All ones where a cell is no wall, with one more cell at either end.
        let passable = |row: usize| {
            let mut line = vec![0u8; width + 2];
            if row < shape.rows {
                let kinds = &self.grid.kinds[row * shape.cols..][span.clone()];
                let cells = line[span.start + 1 - window.corner.col..]
                    .iter_mut()
                    .zip(kinds);
                cells.for_each(|(mask, &cell)| *mask = if cell == kind::WALL { 0 } else { 0xff });
            }
            line
        };
        let (mut above, mut here) = (
            passable(window.corner.row.wrapping_sub(1)),
            passable(window.corner.row),
        );
        let (cut, moves) = (if self.rules.cut_corners { 0xff } else { 0 }, self.moves.0);
        for row in window.rows() {
            let below = passable(row + 1);
            let (up, level, down) = (&above[..width + 2], &here[..width + 2], &below[..width + 2]);
            table.extend((0..width).map(|col| {
                let (n, e, s, w) = (up[col + 1], level[col + 2], down[col + 1], level[col]);
                let straight = n & 1 | e & 4 | s & 16 | w & 64;
                let north = up[col + 2] & (n & e | cut) & 2 | up[col] & (n & w | cut) & 128;
                let south = down[col + 2] & (s & e | cut) & 8 | down[col] & (s & w | cut) & 32;
                Headings((straight | north | south) & level[col + 1] & moves)
            }));
            (above, here) = (here, below);
        }
        if let Some(exits) = &self.grid.exits {
            let margin = Shape { rows: 1, cols: 1 };
            for arrow in window
                .grown(margin, shape)
                .positions()
                .filter(|&pos| exits[shape.index(pos)].0 != 0xff)
            {
                for pos in Window::around([arrow].into_iter())
                    .grown(margin, shape)
                    .overlap(window)
                    .positions()
                {
                    table[window.index(pos)] = self.exits(pos);
                }
            }
        }
        table
    }

    #[inline]
    pub fn allows_turn(&self, cell: usize) -> bool {
        self.grid.kinds[cell] != kind::NO_TURN
    }

    /// What a move between two cells costs for each unit of its length.
    #[inline]
    pub fn rate(&self, from: usize, to: usize) -> f64 {
        match self.rules.charge {
            Charge::Enter => self.step + self.grid.weight(to),
            Charge::Mean => self.step + (0.5 * self.grid.weight(from) + 0.5 * self.grid.weight(to)),
        }
    }

    pub fn length(&self, row: usize, heading: Heading) -> f64 {
        match self.ground {
            Some(ground) => ground.metres(row, heading.delta()),
            None if heading.is_diagonal() => {
                self.rules.diagonal.unwrap_or(std::f64::consts::SQRT_2)
            }
            None => 1.0,
        }
    }

    /// Whether a route's future depends on more of its past than its heading.
    pub fn has_limits(&self) -> bool {
        self.rules.min_run > 1 || self.rules.max_run.is_some() || self.rules.max_turns.is_some()
    }

    /// The rules in force, in words.
    pub fn describe(&self) -> String {
        let rules = &self.rules;
        let when = |set: bool, text: &str| set.then(|| text.to_string());
        let charge = if rules.charge == Charge::Mean {
            "mean weight of both cells"
        } else {
            "weight of the cell entered"
        };
        let parts = [
            Some(format!(
                "moves {}, step {}, turn {}",
                self.moves, self.step, rules.turn
            )),
            when(self.grid.is_weighted(), charge),
            rules.max_angle.map(|angle| format!("turns up to {angle}°")),
            (rules.min_run > 1).then(|| format!("runs of {} or more", rules.min_run)),
            when(rules.min_run > 1 && rules.free_ends, "free ends"),
            rules.max_run.map(|most| format!("runs of {most} or fewer")),
            rules.max_turns.map(|most| format!("at most {most} turns")),
            rules.diagonal.map(|length| format!("diagonal {length}")),
            when(rules.cut_corners, "corners cut"),
            when(rules.one_way, "one-way aisles"),
            rules.clearance.map(|radius| format!("clearance {radius}")),
            when(rules.metric, "lengths in metres"),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
