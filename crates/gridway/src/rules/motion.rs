//! What a traveller must remember between moves: the heading, the run so far and the turns used.

use super::Model;
use crate::error::Result;
use crate::memory;
use crate::space::Heading;
use rustc_hash::FxHashMap;

/// Each field is kept only as far as a rule in force can tell its values apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Motion {
    /// `None` before the first move of a route that may start any way.
    pub heading: Option<Heading>,
    /// Moves in the current run; 0 before the first move.
    run: u32,
    /// On a first run that free ends let stop short.
    excused: bool,
    turns: u32,
}

impl Motion {
    pub fn start(facing: Option<Heading>) -> Self {
        Self {
            heading: facing,
            run: 0,
            excused: false,
            turns: 0,
        }
    }

    /// The turn into `heading`, in steps of 45°.
    pub fn angle_to(self, heading: Heading) -> usize {
        self.heading.map_or(0, |own| own.angle_to(heading))
    }

    fn run_is_long_enough(self, model: &Model) -> bool {
        self.run == 0 || self.run >= model.rules.min_run || self.excused
    }

    /// The turns used after one more through `angle`, if that is allowed.
    fn turns_after(self, model: &Model, angle: usize) -> Option<u32> {
        match model.rules.max_turns {
            _ if model.turn_costs[angle].is_infinite() => None,
            Some(most) if angle > 0 => (self.turns < most).then(|| self.turns + 1),
            _ => Some(self.turns),
        }
    }

    /// The stride after a move along `heading`, if the rules allow it. The cell must also allow any turn.
    pub fn advance(self, model: &Model, heading: Heading) -> Option<Self> {
        let (rules, angle) = (&model.rules, self.angle_to(heading));
        let turns = self.turns_after(model, angle)?;
        let run = match angle {
            0 => self.run + 1,
            _ => self.run_is_long_enough(model).then_some(1)?,
        };
        let on_first_run = self.run == 0 || (self.excused && angle == 0);
        let excused = rules.free_ends && on_first_run && run < rules.min_run;
        let run = match rules.max_run {
            Some(most) => (run <= most).then_some(run)?,
            None => run.min(rules.min_run.max(1)),
        };
        Some(Self {
            heading: Some(heading),
            run,
            excused,
            turns,
        })
    }

    /// The angle of the last turn, if the route may end here. The cell must also allow any turn.
    pub fn finish(self, model: &Model, end_facing: Option<Heading>) -> Option<usize> {
        let angle = end_facing.map_or(0, |heading| self.angle_to(heading));
        self.turns_after(model, angle)?;
        (self.run_is_long_enough(model) || model.rules.free_ends).then_some(angle)
    }
}

/// Every [`Motion`] that the rules can reach, numbered, so that kernels look their moves up in a table.
#[derive(Debug)]
pub(crate) struct MotionTable {
    /// The strides after a move come first, then the nine that a route can start with.
    pub all: Vec<Motion>,
    /// How many strides can follow a move.
    pub moving: usize,
    next: Vec<[u32; 8]>,
}

impl MotionTable {
    const BARRED: u32 = u32::MAX;

    /// Fails at once if `cells` × strides × `bytes_each` will not fit in memory.
    pub fn new(model: &Model, cells: usize, bytes_each: f64) -> Result<Self> {
        let (rules, shape) = (&model.rules, model.shape());
        let longest = shape.rows.max(shape.cols) as u32;
        let runs = rules.max_run.unwrap_or(rules.min_run).clamp(1, longest);
        let headings = model.moves.iter().count();
        let turns = rules.max_turns.map_or(1.0, |most| f64::from(most) + 1.0);
        let strides = headings as f64 * f64::from(runs) * turns;
        memory::check(strides * (cells as f64 * bytes_each + 100.0), || {
            format!(
                "tracking {cells} cells × {headings} headings × {runs} run lengths × {turns} turn counts"
            )
        })?;

        let starts = || {
            Heading::ALL
                .map(Some)
                .into_iter()
                .chain([None])
                .map(Motion::start)
        };
        let follow = |stride: Motion, heading| {
            stride
                .advance(model, heading)
                .filter(|next| next.run <= longest)
        };
        let mut numbers = FxHashMap::default();
        let (mut strides, mut unexplored) = (Vec::new(), starts().collect::<Vec<_>>());
        while let Some(stride) = unexplored.pop() {
            for next in model
                .moves
                .iter()
                .filter_map(|heading| follow(stride, heading))
            {
                numbers.entry(next).or_insert_with(|| {
                    strides.push(next);
                    unexplored.push(next);
                    strides.len() as u32 - 1
                });
            }
        }
        let moving = strides.len();
        strides.extend(starts());
        let number =
            |stride, heading| follow(stride, heading).and_then(|next| numbers.get(&next).copied());
        let row = |&stride: &Motion| {
            Heading::ALL.map(|heading| number(stride, heading).unwrap_or(Self::BARRED))
        };
        Ok(Self {
            next: strides.iter().map(row).collect(),
            all: strides,
            moving,
        })
    }

    pub fn start(&self, facing: Option<Heading>) -> usize {
        self.moving + facing.map_or(8, |heading| heading as usize)
    }

    /// [`Motion::advance`], by number.
    #[inline]
    pub fn next(&self, gait: usize, heading: Heading) -> Option<usize> {
        Some(self.next[gait][heading as usize])
            .filter(|&next| next != Self::BARRED)
            .map(|next| next as usize)
    }
}
