//! A random grid with random rules, and what those rules allow, in the plainest terms.

use crate::geo::{Distance, Georef};
use crate::grid::{Cell, Grid};
use crate::random::Random;
use crate::rules::{Charge, Query, Rules, TurnCosts};
use crate::space::{Heading, Headings, Pos, Shape};
use std::cmp::Ordering;

/// Exactly `(a + b√2) / 400`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost(i64, i64);

impl Cost {
    fn of(whole: f64, root_twos: f64) -> Self {
        Self(
            (whole * 400.0).round() as i64,
            (root_twos * 400.0).round() as i64,
        )
    }

    pub fn value(self) -> f64 {
        (self.0 as f64 + self.1 as f64 * 2f64.sqrt()) / 400.0
    }
}

impl std::ops::Add for Cost {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (i128::from(self.0 - other.0), i128::from(other.1 - self.1));
        (a * a.abs()).cmp(&(2 * b * b.abs()))
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// All that a traveller remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub pos: Pos,
    heading: Option<Heading>,
    run: u32,
    on_first_run: bool,
    turns: u32,
    stops: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub shape: Shape,
    pub cells: Vec<Cell>,
    pub weighted: bool,
    pub moves: Headings,
    pub step: f64,
    /// By angle in steps of 45°.
    pub turn: [f64; 5],
    pub min_run: u32,
    pub max_run: Option<u32>,
    pub free_ends: bool,
    pub max_turns: Option<u32>,
    pub mean: bool,
    pub diagonal: Option<f64>,
    pub cut_corners: bool,
    pub one_way: bool,
    pub clearance: f64,
    /// Cells are then 4 m wide and 3 m tall.
    pub metric: bool,
    pub starts: Vec<Pos>,
    pub goals: Vec<Pos>,
    pub vias: Vec<Pos>,
    pub facing: Option<Heading>,
    pub end_facing: Option<Heading>,
}

impl Case {
    /// Walls, four headings, and costs that the corner search takes.
    pub fn even(random: &mut Random, longest: usize) -> Self {
        let shape = Shape {
            rows: random.between(1, longest),
            cols: random.between(1, longest),
        };
        let walls = random.pick(&[0, 3, 10, 20, 30]);
        let mut cells: Vec<Cell> = (0..shape.cells())
            .map(|_| random.percent(walls).into())
            .collect();
        for _ in 0..random.pick(&[0, 0, longest / 3]) {
            let (from, heading) = (
                shape.pos(random.below(shape.cells())),
                Heading::from_index(2 * random.below(4)),
            );
            let bar = (0..random.below(longest)).map(|steps| from.ahead(heading, steps));
            bar.filter(|&pos| shape.contains(pos))
                .for_each(|pos| cells[shape.index(pos)] = Cell::WALL);
        }
        let turn = TurnCosts::from(random.pick(&[0.0, 0.0, 0.5, 1.0, 5.0, 1000.0])).0;
        let step = random.pick(&[1.0, 1.0, 1.0, 0.1, 0.0, 100.0]);
        let mut case = Self {
            shape,
            cells,
            moves: Headings::FOUR,
            step,
            turn,
            ..Self::default()
        };
        case.choose_ends(random);
        case
    }

    pub fn place(&self, random: &mut Random) -> Pos {
        let tries = [(); 3].map(|()| random.below(self.cells.len()));
        self.shape.pos(
            tries
                .into_iter()
                .find(|&index| !self.cells[index].is_wall())
                .unwrap_or(tries[0]),
        )
    }

    pub fn choose_ends(&mut self, random: &mut Random) {
        let mut places = |counts: &[usize]| {
            (0..random.pick(counts))
                .map(|_| self.place(random))
                .collect()
        };
        (self.starts, self.goals) = (places(&[1, 1, 1, 3]), places(&[1, 1, 1, 2, 10]));
        let headings: Vec<_> = self
            .moves
            .iter()
            .chain([random.pick(&Heading::ALL)])
            .collect();
        self.facing = random.percent(25).then(|| random.pick(&headings));
        self.end_facing = random.percent(25).then(|| random.pick(&headings));
    }

    pub fn random_cell(&self, random: &mut Random, kinds: [usize; 3], weights: &[f64]) -> Cell {
        let cell = match kinds.map(|chance| random.percent(chance)) {
            [true, ..] => Cell::WALL,
            [_, true, _] => Cell::NO_TURN,
            [.., true] => Cell::arrow(random.pick(&Heading::ALL)),
            _ => Cell::OPEN,
        };
        if self.weighted {
            cell.with_weight(random.pick(weights))
        } else {
            cell
        }
    }

    /// Any combination of options.
    pub fn any(random: &mut Random, longest: usize) -> Self {
        let mut case = Self::even(random, longest);
        case.weighted = random.percent(35);
        let kinds = [
            random.pick(&[0, 8, 20]),
            random.pick(&[0, 0, 0, 20]),
            random.pick(&[0, 0, 0, 10]),
        ];
        let weights = random.pick::<&[f64]>(&[
            &[2.0],
            &[1.0, 2.0, 3.0, 9.0],
            &[0.0, 0.1, 0.7, 500.0],
            &[5.0, 5.5, 6.0],
        ]);
        case.cells = (0..case.cells.len())
            .map(|_| case.random_cell(random, kinds, weights))
            .collect();
        let some = Headings(random.between(1, 255) as u8);
        case.moves = random.pick(&[
            Headings::FOUR,
            Headings::FOUR,
            Headings::EIGHT,
            Headings::EIGHT,
            some,
        ]);
        for angle in 1..5 {
            if random.percent(12) {
                case.turn[angle] = random.pick(&[0.0, 0.3, 40.0, f64::INFINITY]);
            }
        }
        case.min_run = if random.percent(15) {
            random.between(2, 4) as u32
        } else {
            0
        };
        case.max_run = random
            .percent(15)
            .then(|| case.min_run.max(1) + random.below(4) as u32);
        case.max_turns = random.percent(15).then(|| random.below(6) as u32);
        [case.free_ends, case.mean, case.cut_corners, case.one_way] =
            [(); 4].map(|()| random.percent(40));
        case.metric = random.percent(10);
        case.diagonal =
            (!case.metric && random.percent(15)).then(|| random.pick(&[0.5, 1.0, 1.5, 2.0, 3.0]));
        if kinds[0] < 10 && !case.metric && random.percent(10) {
            case.clearance = random.pick(&[1.0, 1.5, 2.0]);
        }
        case.choose_ends(random);
        case
    }

    pub fn grid(&self) -> Grid {
        let grid = Grid::from_slice(self.shape.rows, self.shape.cols, &self.cells).unwrap();
        grid.with_georef(Georef::metres([0.0, 4.0, 0.0, 0.0, 0.0, -3.0]).unwrap())
    }

    pub fn rules(&self) -> Rules {
        let Self {
            min_run,
            max_run,
            free_ends,
            max_turns,
            diagonal,
            cut_corners,
            one_way,
            metric,
            ..
        } = *self;
        let rules = Rules {
            min_run,
            max_run,
            free_ends,
            max_turns,
            diagonal,
            cut_corners,
            one_way,
            metric,
            ..Rules::new()
        };
        let rules = rules
            .moves(self.moves)
            .step(self.step)
            .turn(TurnCosts(self.turn));
        let rules = rules.charge(if self.mean {
            Charge::Mean
        } else {
            Charge::Enter
        });
        if self.clearance > 0.0 {
            rules.clearance(Distance::Cells(self.clearance))
        } else {
            rules
        }
    }

    pub fn query(&self) -> Query {
        let query = self.starts.iter().copied().fold(Query::new(), Query::start);
        let query = self.goals.iter().copied().fold(query, Query::goal);
        self.vias
            .iter()
            .copied()
            .fold(query, Query::via)
            .facing(self.facing)
            .end_facing(self.end_facing)
    }

    fn cell(&self, pos: Pos) -> Cell {
        self.cells[self.shape.index(pos)]
    }

    fn is_open(&self, pos: Pos) -> bool {
        let reach = self.clearance as isize;
        let near =
            (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| (down, right)));
        let near =
            near.filter(|&(down, right)| (down as f64).hypot(right as f64) <= self.clearance);
        let mut near = near.map(|(down, right)| {
            Pos::new(
                pos.row.wrapping_add_signed(down),
                pos.col.wrapping_add_signed(right),
            )
        });
        self.shape.contains(pos)
            && !near.any(|pos| self.shape.contains(pos) && self.cell(pos).is_wall())
    }

    fn arrive(&self, mut state: State) -> State {
        while self.vias.get(state.stops) == Some(&state.pos) {
            state.stops += 1;
        }
        state
    }

    pub fn first_states(&self) -> Vec<State> {
        let start = |&pos: &Pos| State {
            pos,
            heading: self.facing,
            run: 0,
            on_first_run: true,
            turns: 0,
            stops: 0,
        };
        let open = self.starts.iter().filter(|&&pos| self.is_open(pos));
        open.map(|pos| self.arrive(start(pos)))
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// The cost of turning to `heading`, and whether that is a turn at all.
    fn turn_to(&self, state: State, heading: Option<Heading>) -> Option<(Cost, bool)> {
        match state
            .heading
            .zip(heading)
            .map_or(0, |(from, to)| from.angle_to(to))
        {
            0 => Some((Cost::default(), false)),
            _ if !self.cell(state.pos).allows_turn() || self.max_turns == Some(state.turns) => None,
            angle => self.turn[angle]
                .is_finite()
                .then(|| (Cost::of(self.turn[angle], 0.0), true)),
        }
    }

    fn allows_move(&self, from: Pos, heading: Heading) -> bool {
        let to = from.ahead(heading, 1);
        let against = |pos: Pos| {
            self.cell(pos)
                .exits()
                .only()
                .is_some_and(|arrow| arrow.angle_to(heading) >= 3)
        };
        let beside = [Pos::new(from.row, to.col), Pos::new(to.row, from.col)];
        self.moves.contains(heading)
            && self.is_open(to)
            && (self.cut_corners || beside.into_iter().all(|pos| self.is_open(pos)))
            && if self.one_way {
                !against(from) && !against(to)
            } else {
                self.cell(from).exits().contains(heading)
            }
    }

    /// The state after a move, its cost with any turn, and whether it turns.
    pub fn advance(&self, state: State, heading: Heading) -> Option<(State, Cost, bool)> {
        let (turn_cost, turns) = self
            .turn_to(state, Some(heading))
            .filter(|_| self.allows_move(state.pos, heading))?;
        let ends_run = turns && state.run > 0;
        let run = if turns { 1 } else { state.run + 1 };
        if (ends_run && state.run < self.min_run && !(self.free_ends && state.on_first_run))
            || self.max_run == Some(run - 1)
        {
            return None;
        }
        let pos = state.pos.ahead(heading, 1);
        let (left, entered) = (self.cell(state.pos).weight(), self.cell(pos).weight());
        let rate = self.step
            + if self.mean {
                (left + entered) / 2.0
            } else {
                entered
            };
        let cost = match (heading.delta(), self.metric) {
            ((0, _), true) => Cost::of(4.0 * rate, 0.0),
            ((_, 0), true) => Cost::of(3.0 * rate, 0.0),
            (_, true) => Cost::of(5.0 * rate, 0.0),
            ((0, _) | (_, 0), _) => Cost::of(rate, 0.0),
            _ => self
                .diagonal
                .map_or(Cost::of(0.0, rate), |length| Cost::of(length * rate, 0.0)),
        };
        let next = State {
            pos,
            heading: Some(heading),
            run: run.min(self.max_run.unwrap_or(self.min_run.max(1))),
            on_first_run: state.on_first_run && !ends_run && self.min_run > 1,
            turns: state.turns + u32::from(turns && self.max_turns.is_some()),
            stops: state.stops,
        };
        Some((self.arrive(next), turn_cost + cost, turns))
    }

    pub fn successors(&self, state: State) -> impl Iterator<Item = (State, Cost, bool)> {
        Heading::ALL
            .into_iter()
            .filter_map(move |heading| self.advance(state, heading))
    }

    /// Whether the last run is long enough to stop.
    pub fn may_stop(&self, state: State) -> bool {
        state.run == 0 || state.run >= self.min_run || self.free_ends
    }

    /// The last turn, if a route may end in this state.
    pub fn finish(&self, state: State) -> Option<(Cost, bool)> {
        let is_done = self.goals.contains(&state.pos)
            && state.stops == self.vias.len()
            && self.may_stop(state);
        self.turn_to(state, self.end_facing).filter(|_| is_done)
    }

    /// Follows cells move by move, and returns their cost, turns and steps if they are a route.
    pub fn replay(&self, cells: &[Pos]) -> Option<(Cost, usize, usize)> {
        let mut state = self
            .first_states()
            .into_iter()
            .find(|state| state.pos == cells[0])?;
        let (mut total, mut turns) = (Cost::default(), 0);
        for &pos in &cells[1..] {
            let (next, cost, turned) = self.successors(state).find(|(next, ..)| next.pos == pos)?;
            (state, total, turns) = (next, total + cost, turns + usize::from(turned));
        }
        self.finish(state)
            .map(|(cost, turned)| (total + cost, turns + usize::from(turned), cells.len() - 1))
    }
}
