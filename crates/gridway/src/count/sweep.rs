//! All routes, for moves that cannot lead back to a cell.
//!
//! Such moves lie within four neighbouring headings, so one of the eight ways to read a grid line by line visits
//! every cell before those that it leads to. A state is a cell's place in that reading, with a stride.

use super::dag::{Dag, Opening};
use crate::error::{Result, invalid};
use crate::rules::{Model, MotionTable, Trip};
use crate::space::{Heading, Headings, Pos, Shape, Window};

/// An order in which to read a window: along a line, and from line to line.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    along: Heading,
    across: Heading,
}

impl Reading {
    /// Fails if the moves can lead back to a cell.
    pub fn for_moves(moves: Headings, shape: Shape) -> Result<Self> {
        let readings = Headings::FOUR.iter().flat_map(|along| {
            [2, 6].map(|by| Self {
                along,
                across: along.turned(by),
            })
        });
        let forward = |reading: &Self| {
            moves
                .iter()
                .all(|heading| reading.split(heading.delta()) > (0, 0))
        };
        // Short lines need the least memory.
        readings
            .filter(forward)
            .min_by_key(|reading| (reading.line_length(shape), reading.along.delta().0 != 0))
            .ok_or_else(|| {
                invalid!(
                    "the moves {moves} can lead back to a cell, so the routes never run out; \
                 pass --cheapest to count only the cheapest, or moves such as --moves E,S"
                )
            })
    }

    /// An offset as lines across and cells along.
    fn split(self, (down, right): (isize, isize)) -> (isize, isize) {
        let dot = |heading: Heading| heading.delta().0 * down + heading.delta().1 * right;
        (dot(self.across), dot(self.along))
    }

    fn line_length(self, shape: Shape) -> usize {
        if self.along.delta().0 == 0 {
            shape.cols
        } else {
            shape.rows
        }
    }
}

/// Beside a cell's exits.
const NO_TURN: u8 = 1;
const GOAL: u8 = 2;

pub(super) struct Sweep<'a> {
    model: &'a Model,
    trip: &'a Trip,
    window: Window,
    reading: Reading,
    /// The cell that is read first.
    origin: Pos,
    line_length: usize,
    motions: MotionTable,
    /// For each stride: the headings that may follow it with and without a turn, and its last turn if it may end.
    choices: Vec<(Headings, Headings, Option<usize>)>,
    /// What a move adds to a cell's place.
    jumps: [usize; 8],
    /// The exits and flags of the line last asked about. States are visited in order, so one line is enough.
    line: std::cell::RefCell<Line>,
    openings: Vec<Opening>,
}

#[derive(Default)]
struct Line {
    first_place: usize,
    cells: Vec<(Headings, u8)>,
}

impl<'a> Sweep<'a> {
    /// `bytes_each` is what the caller will keep for every state.
    pub fn new(model: &'a Model, trip: &'a Trip, bytes_each: f64) -> Result<Self> {
        let window = reachable_window(model, trip);
        let reading = Reading::for_moves(model.moves, window.shape)?;
        let line_length = reading.line_length(window.shape);
        let motions = match bytes_each {
            0.0 => MotionTable::new(model, line_length, 32.0)?,
            _ => MotionTable::new(model, window.shape.cells(), bytes_each)?,
        };
        let choices = (0..motions.all.len()).map(|gait| {
            let stride = motions.all[gait];
            let next = model
                .moves
                .iter()
                .filter(|&heading| motions.next(gait, heading).is_some());
            let straight = next
                .clone()
                .filter(|&heading| stride.angle_to(heading) == 0)
                .collect();
            (
                next.collect(),
                straight,
                stride.finish(model, trip.end_facing),
            )
        });
        let backward = |heading| reading.along == heading || reading.across == heading;
        let end = |span: std::ops::Range<usize>, last: bool| {
            if last {
                span.end.saturating_sub(1)
            } else {
                span.start
            }
        };
        let jump =
            |(across, along): (isize, isize)| (across * line_length as isize + along) as usize;
        let mut sweep = Self {
            model,
            trip,
            window,
            reading,
            origin: Pos::new(
                end(window.rows(), backward(Heading::N)),
                end(window.cols(), backward(Heading::W)),
            ),
            line_length,
            choices: choices.collect(),
            motions,
            jumps: Heading::ALL.map(|heading| jump(reading.split(heading.delta()))),
            line: Default::default(),
            openings: Vec::new(),
        };
        let mut openings = Vec::new();
        for &start in &trip.starts {
            let (place, gait) = (
                jump(reading.split(sweep.origin.delta_to(start))),
                sweep.motions.start(trip.facing),
            );
            let ends = sweep.follow(place, gait, |state| {
                openings.push(Opening {
                    start,
                    state: Some(state),
                })
            });
            openings.extend(ends.then_some(Opening { start, state: None }));
        }
        sweep.openings = openings;
        Ok(sweep)
    }

    fn pos_of(&self, place: usize) -> Pos {
        let Reading { along, across } = self.reading;
        self.origin
            .ahead(across, place / self.line_length)
            .ahead(along, place % self.line_length)
    }

    /// A cell's exits that stay inside the window, and its flags.
    fn describe(&self, pos: Pos, exits: Headings) -> (Headings, u8) {
        let inside = |heading: &Heading| self.window.contains(pos.ahead(*heading, 1));
        let on_rim = !inside(&Heading::NW) || !inside(&Heading::SE);
        let no_turn = !self.model.allows_turn(self.model.shape().index(pos));
        let flags = (u8::from(no_turn) * NO_TURN) | (u8::from(self.trip.is_goal(pos)) * GOAL);
        (
            if on_rim {
                exits.iter().filter(inside).collect()
            } else {
                exits
            },
            flags,
        )
    }

    #[inline]
    fn cell(&self, place: usize) -> (Headings, u8) {
        let line = self.line.borrow();
        let cached = line
            .cells
            .get(place.wrapping_sub(line.first_place))
            .copied();
        drop(line);
        cached.unwrap_or_else(|| self.load_line(place))
    }

    #[cold]
    fn load_line(&self, place: usize) -> (Headings, u8) {
        let mut line = self.line.borrow_mut();
        let first_place = place - place % self.line_length;
        let first = self.pos_of(first_place);
        let strip =
            Window::around([first, self.pos_of(first_place + self.line_length - 1)].into_iter());
        let exits = self.model.exit_table(strip);
        let cells = (0..self.line_length).map(|moves| first.ahead(self.reading.along, moves));
        *line = Line {
            first_place,
            cells: cells
                .map(|pos| self.describe(pos, exits[strip.index(pos)]))
                .collect(),
        };
        line.cells[place - first_place]
    }

    #[inline]
    fn follow_cell(
        &self,
        place: usize,
        (exits, flags): (Headings, u8),
        gait: usize,
        mut visit: impl FnMut(usize),
    ) -> bool {
        let (any, straight, last_turn) = self.choices[gait];
        let may_turn = flags & NO_TURN == 0;
        for heading in Headings(exits.0 & if may_turn { any.0 } else { straight.0 }).iter() {
            let next = self.motions.next(gait, heading).unwrap_or(0);
            visit(place.wrapping_add(self.jumps[heading as usize]) * self.motions.moving + next);
        }
        flags & GOAL != 0 && last_turn.is_some_and(|angle| angle == 0 || may_turn)
    }

    /// The moves from one cell, without loading its line.
    fn follow(&self, place: usize, gait: usize, visit: impl FnMut(usize)) -> bool {
        let pos = self.pos_of(place);
        self.follow_cell(
            place,
            self.describe(pos, self.model.exits(pos)),
            gait,
            visit,
        )
    }
}

/// Along an axis on which no move goes back, routes stay between their starts and goals.
fn reachable_window(model: &Model, trip: &Trip) -> Window {
    let (whole, ends) = (
        model.shape().window(),
        Window::around(trip.starts.iter().chain(&trip.goals).copied()),
    );
    let goes_both_ways = |part: fn((isize, isize)) -> isize| {
        [-1, 1].iter().all(|&sign| {
            model
                .moves
                .iter()
                .any(|heading| part(heading.delta()) == sign)
        })
    };
    let rows = if goes_both_ways(|delta| delta.0) {
        whole
    } else {
        ends
    }
    .rows();
    Window::new(
        rows,
        if goes_both_ways(|delta| delta.1) {
            whole
        } else {
            ends
        }
        .cols(),
    )
}

impl Dag for Sweep<'_> {
    fn states(&self) -> usize {
        self.window.shape.cells() * self.motions.moving
    }

    fn longest_jump(&self) -> usize {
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
        self.follow_cell(place, self.cell(place), state % self.motions.moving, visit)
    }

    fn moves_out_of_order(&self, state: usize, visit: impl FnMut(usize)) -> bool {
        self.follow(
            state / self.motions.moving,
            state % self.motions.moving,
            visit,
        )
    }
}
