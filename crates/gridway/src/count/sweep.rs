//! All routes, for moves that cannot lead back to a cell.
//!
//! **Idea.** Such moves lie within four neighbouring headings. So one of the eight ways to read a
//! grid line by line visits every cell before those that it leads to. A cell's *place* is its
//! number in that reading, and a state is a place with the motion that the traveller arrives in.
//! The graph is never stored: a state's moves are worked out from its cell when they are asked for.
//!
//! **Invariant.** A state's number is `place × motions + motion`. Every move raises the place, by
//! at most a line and one cell, so it raises the number too, as a [`Dag`] requires.
//!
//! **Why it is exact.** A start and a sequence of moves fix the motion at every cell, so each route
//! is one path through the states. A path is allowed just when the model allows each exit and the
//! motion table each move, which is the definition of a route. The window leaves out only cells
//! that no route can visit.

use super::dag::{Dag, Opening};
use crate::control::{option_set, switch};
use crate::error::{Result, bail};
use crate::rules::{Model, MotionTable, Trip};
use crate::space::{Heading, Headings, Pos, Shape, Window};
use std::cell::RefCell;

/// An order in which to read a window: along a line, and from line to line.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    along: Heading,
    across: Heading,
}

impl Reading {
    /// A reading in which every move goes forward. Fails if the moves can lead back to a cell.
    pub fn for_moves(moves: Headings, shape: Shape) -> Result<Self> {
        let mut readings = Vec::new();
        for along in Headings::FOUR.iter() {
            for across in [along.turned(2), along.turned(6)] {
                let reading = Self { along, across };
                if moves.iter().all(|heading| reading.is_forward(heading)) {
                    readings.push(reading);
                }
            }
        }
        // Short lines need the least memory. On a tie, rows are quicker to read than columns.
        let best = readings
            .into_iter()
            .min_by_key(|reading| (reading.line_length(shape), !reading.is_by_rows()));
        let Some(reading) = best else {
            bail!(
                "the moves {moves} can lead back to a cell, so the routes never run out; \
                 pass {} to count only the cheapest, or moves such as {}",
                switch("cheapest"),
                option_set("moves", "E,S")
            );
        };
        Ok(reading)
    }

    /// An offset of rows and columns, as lines across and cells along.
    fn split(self, (down, right): (isize, isize)) -> (isize, isize) {
        let toward = |heading: Heading| {
            let (unit_down, unit_right) = heading.delta();
            unit_down * down + unit_right * right
        };
        (toward(self.across), toward(self.along))
    }

    /// Whether a move leads to a later line, or further along its own.
    fn is_forward(self, heading: Heading) -> bool {
        let (lines, cells) = self.split(heading.delta());
        lines > 0 || (lines == 0 && cells > 0)
    }

    fn is_by_rows(self) -> bool {
        matches!(self.along, Heading::E | Heading::W)
    }

    fn line_length(self, shape: Shape) -> usize {
        if self.is_by_rows() {
            shape.cols
        } else {
            shape.rows
        }
    }

    /// The corner that is read first.
    fn origin(self, window: Window) -> Pos {
        let mut origin = window.corner;
        if self.along == Heading::N || self.across == Heading::N {
            origin.row = window.rows().end.saturating_sub(1);
        }
        if self.along == Heading::W || self.across == Heading::W {
            origin.col = window.cols().end.saturating_sub(1);
        }
        origin
    }

    /// What an offset of rows and columns adds to a place, wrapping.
    fn jump(self, offset: (isize, isize), shape: Shape) -> usize {
        let (lines, cells) = self.split(offset);
        (lines * self.line_length(shape) as isize + cells) as usize
    }
}

/// What a cell allows.
#[derive(Clone, Copy)]
struct CellRules {
    /// Only those that stay inside the window.
    exits: Headings,
    may_turn: bool,
    is_goal: bool,
}

/// What a motion allows.
#[derive(Clone, Copy)]
struct MotionRules {
    /// The headings that may come next.
    next: Headings,
    /// Those of them that need no turn.
    straight: Headings,
    /// The angle of the last turn, if a route may end in this motion.
    last_turn: Option<usize>,
}

impl MotionRules {
    fn new(model: &Model, trip: &Trip, motions: &MotionTable, number: usize) -> Self {
        let motion = motions.all[number];
        let mut rules = Self {
            next: Headings::default(),
            straight: Headings::default(),
            last_turn: motion.finish(model, trip.end_facing),
        };
        for heading in model.moves.iter() {
            if motions.next(number, heading).is_some() {
                rules.next.insert(heading);
                if motion.angle_to(heading) == 0 {
                    rules.straight.insert(heading);
                }
            }
        }
        rules
    }
}

/// The cells of one line of the reading.
#[derive(Default)]
struct Line {
    first_place: usize,
    cells: Vec<CellRules>,
}

/// The graph of all the routes of a trip.
pub(super) struct Sweep<'a> {
    model: &'a Model,
    trip: &'a Trip,
    window: Window,
    reading: Reading,
    /// The cell at place 0.
    origin: Pos,
    line_length: usize,
    motions: MotionTable,
    motion_rules: Vec<MotionRules>,
    /// What a move along each heading adds to a place.
    jumps: [usize; 8],
    /// The line last asked about. States are visited in order, so one line is enough.
    line: RefCell<Line>,
    openings: Vec<Opening>,
}

impl<'a> Sweep<'a> {
    /// `bytes_each` is what the caller will keep for every state: 0 if it keeps only a ring.
    pub fn new(model: &'a Model, trip: &'a Trip, bytes_each: f64) -> Result<Self> {
        /// About what a ring of counts takes for each state of a line.
        const RING_BYTES: f64 = 32.0;

        let window = reachable_window(model, trip);
        let reading = Reading::for_moves(model.moves, window.shape)?;
        let line_length = reading.line_length(window.shape);
        let motions = if bytes_each == 0.0 {
            MotionTable::new(model, line_length, RING_BYTES)?
        } else {
            MotionTable::new(model, window.shape.cells(), bytes_each)?
        };
        let motion_rules = (0..motions.all.len())
            .map(|number| MotionRules::new(model, trip, &motions, number))
            .collect();
        let mut sweep = Self {
            model,
            trip,
            window,
            reading,
            origin: reading.origin(window),
            line_length,
            motions,
            motion_rules,
            jumps: Heading::ALL.map(|heading| reading.jump(heading.delta(), window.shape)),
            line: RefCell::default(),
            openings: Vec::new(),
        };
        sweep.openings = sweep.find_openings();
        Ok(sweep)
    }

    fn find_openings(&self) -> Vec<Opening> {
        let motion = self.motions.start(self.trip.facing);
        let mut openings = Vec::new();
        for &start in &self.trip.starts {
            let offset = self.origin.delta_to(start);
            let place = self.reading.jump(offset, self.window.shape);
            let may_end = self.follow(place, self.lone_cell(place), motion, |state| {
                let state = Some(state);
                openings.push(Opening { start, state });
            });
            if may_end {
                openings.push(Opening { start, state: None });
            }
        }
        openings
    }

    fn pos_of(&self, place: usize) -> Pos {
        self.origin
            .ahead(self.reading.across, place / self.line_length)
            .ahead(self.reading.along, place % self.line_length)
    }

    /// What a cell allows, given the model's exits from it.
    fn cell_rules(&self, pos: Pos, mut exits: Headings) -> CellRules {
        let stays_inside = |heading| self.window.contains(pos.ahead(heading, 1));
        let on_border = !stays_inside(Heading::NW) || !stays_inside(Heading::SE);
        if on_border {
            exits = exits.iter().filter(|&exit| stays_inside(exit)).collect();
        }
        CellRules {
            exits,
            may_turn: self.model.allows_turn(self.model.shape().index(pos)),
            is_goal: self.trip.is_goal(pos),
        }
    }

    /// One cell, without loading its line.
    fn lone_cell(&self, place: usize) -> CellRules {
        let pos = self.pos_of(place);
        self.cell_rules(pos, self.model.exits(pos))
    }

    /// One cell, for a caller that will ask about the rest of its line next.
    #[inline]
    fn cell_in_line(&self, place: usize) -> CellRules {
        let line = self.line.borrow();
        if let Some(&cell) = line.cells.get(place.wrapping_sub(line.first_place)) {
            return cell;
        }
        drop(line);
        self.load_line(place)
    }

    /// Loads the line that holds a place, and returns the cell there.
    #[cold]
    fn load_line(&self, place: usize) -> CellRules {
        let first_place = place - place % self.line_length;
        let first = self.pos_of(first_place);
        let last = self.pos_of(first_place + self.line_length - 1);
        let strip = Window::around([first, last].into_iter());
        let exits = self.model.exit_table(strip);
        let cells = (0..self.line_length).map(|moves| {
            let pos = first.ahead(self.reading.along, moves);
            self.cell_rules(pos, exits[strip.index(pos)])
        });
        let mut line = self.line.borrow_mut();
        *line = Line {
            first_place,
            cells: cells.collect(),
        };
        line.cells[place - first_place]
    }

    /// Calls `visit` with each state one move on, and returns whether a route may also end here.
    #[inline]
    fn follow(
        &self,
        place: usize,
        cell: CellRules,
        motion: usize,
        mut visit: impl FnMut(usize),
    ) -> bool {
        let rules = self.motion_rules[motion];
        let allowed = if cell.may_turn {
            rules.next
        } else {
            rules.straight
        };
        for heading in cell.exits.intersection(allowed).iter() {
            let next_place = place.wrapping_add(self.jumps[heading as usize]);
            // The heading is allowed, so the table has a motion for it.
            let next_motion = self.motions.next(motion, heading).unwrap_or(0);
            visit(next_place * self.motions.moving + next_motion);
        }
        cell.is_goal
            && rules
                .last_turn
                .is_some_and(|angle| angle == 0 || cell.may_turn)
    }
}

/// Along an axis on which no move goes back, routes stay between their starts and goals.
fn reachable_window(model: &Model, trip: &Trip) -> Window {
    use Heading::{E, N, NE, NW, S, SE, SW, W};

    let has_any = |headings: [Heading; 3]| headings.iter().any(|&one| model.moves.contains(one));
    let ends = Window::around(trip.starts.iter().chain(&trip.goals).copied());
    let mut rows = ends.rows();
    if has_any([NW, N, NE]) && has_any([SW, S, SE]) {
        rows = 0..model.shape().rows;
    }
    let mut cols = ends.cols();
    if has_any([NW, W, SW]) && has_any([NE, E, SE]) {
        cols = 0..model.shape().cols;
    }
    Window::new(rows, cols)
}

impl Dag for Sweep<'_> {
    fn states(&self) -> usize {
        self.window.shape.cells() * self.motions.moving
    }

    fn longest_jump(&self) -> usize {
        // A diagonal move passes a line and a cell, and the motion's number may rise too.
        (self.line_length + 2) * self.motions.moving
    }

    fn longest_route(&self) -> usize {
        // Some whole-number mix of rows and columns, with factors up to 2, grows with every move.
        2 * (self.window.shape.rows + self.window.shape.cols)
    }

    fn window(&self) -> Window {
        self.window
    }

    fn openings(&self) -> &[Opening] {
        &self.openings
    }

    fn pos(&self, state: usize) -> Pos {
        self.pos_of(state / self.motions.moving)
    }

    #[inline]
    fn moves(&self, state: usize, visit: impl FnMut(usize)) -> bool {
        let place = state / self.motions.moving;
        let motion = state % self.motions.moving;
        self.follow(place, self.cell_in_line(place), motion, visit)
    }

    fn moves_out_of_order(&self, state: usize, visit: impl FnMut(usize)) -> bool {
        let place = state / self.motions.moving;
        let motion = state % self.motions.moving;
        self.follow(place, self.lone_cell(place), motion, visit)
    }
}
