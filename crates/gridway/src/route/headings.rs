//! Paid turns: a label for each cell and heading, most of which are never needed.
//!
//! Each cell keeps its best label. Another heading is worth having only if it is so little worse that it could
//! leave the cell more cheaply in some direction. That leaves about two labels in eight, and they wait in the queue,
//! so a cell stores just its best and four bits for each heading.

use super::estimate::Estimate;
use super::score::Score;
use super::search::{Field, Outcome, Pace, Search};
use super::slate::Slate;
use super::{Queue, Ranked};
use crate::error::Result;
use crate::rules::units;
use crate::space::{Heading, Pos};

#[derive(Default)]
pub(super) struct Scratch {
    cells: Slate<Record>,
    queue: Queue<Entry>,
}

/// In place of a heading: the move came from a start.
const FROM_START: u8 = 8;

#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Record {
    cost: u64,
    ties: u64,
    /// Four bits a heading: 0 until it is settled, then 1 more than the heading of the move before.
    parents: u32,
    /// The heading of the best label.
    heading: u8,
    reached: bool,
}

impl Record {
    fn best(&self) -> Score {
        Score {
            cost: self.cost,
            ties: self.ties,
        }
    }

    fn parent(&self, heading: Heading) -> Option<u8> {
        ((self.parents >> (4 * heading as u32) & 15) as u8).checked_sub(1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The score so far plus the estimate.
    rank: Score,
    /// The cell, the heading and the heading before, as one number that sorts quickly.
    state: u64,
}

impl Ranked for Entry {
    fn cost(&self) -> u64 {
        self.rank.cost
    }
}

/// `margins[a][b]`: how much better than heading `b` a label of heading `a` must be to do all that it can.
fn margins(search: &Search) -> [[i128; 8]; 8] {
    const NEVER: i128 = 1 << 126;
    let exits = search.model.moves.iter().chain(search.trip.end_facing);
    Heading::ALL.map(|a| {
        Heading::ALL.map(|b| {
            let turn = |from: Heading, exit| {
                Score::of_turn(search.tariff, from.angle_to(exit)).map(Score::wide)
            };
            let extra = |exit| {
                turn(b, exit).map(|theirs| turn(a, exit).map_or(NEVER, |ours| ours - theirs))
            };
            exits.clone().filter_map(extra).fold(0, i128::max)
        })
    })
}

struct Frontier<'a> {
    search: &'a Search<'a>,
    estimate: Option<Estimate<'a>>,
    margins: [[i128; 8]; 8],
    offsets: [usize; 8],
    cells: &'a mut Slate<Record>,
    queue: &'a mut Queue<Entry>,
}

impl Frontier<'_> {
    /// Whether the cell's best label, if it is another, makes this one useless.
    #[inline]
    fn is_dominated(&self, record: &Record, cell: usize, heading: Heading, score: Score) -> bool {
        let margin = self.margins[usize::from(record.heading % 8)][heading as usize];
        score.wide() - record.best().wide() >= margin
            && (record.heading == heading as u8 || self.search.model.allows_turn(cell))
    }

    #[inline]
    fn remaining(&self, pos: Pos, heading: Heading) -> Option<Score> {
        self.estimate
            .as_ref()
            .map_or(Some(Score::default()), |estimate| {
                estimate.score(pos, heading, 0)
            })
    }

    /// Offers the move along `exit`, for which `score` already includes the turn.
    #[inline]
    fn depart(&mut self, cell: usize, pos: Pos, parent: u8, exit: Heading, score: Score) {
        let Search { model, tariff, .. } = *self.search;
        let next = cell.wrapping_add(self.offsets[exit as usize]);
        let length = tariff.lengths(|| cell / model.shape().cols)[exit as usize];
        let score = score + Score::new(units(model.rate(cell, next), length), 0, 1);
        let record = self.cells.get(next);
        if record.reached && self.is_dominated(&record, next, exit, score) {
            return;
        }
        let Some(remaining) = self.remaining(pos.ahead(exit, 1), exit) else {
            return;
        };
        if !record.reached || score < record.best() {
            *self.cells.get_mut(next) = Record {
                cost: score.cost,
                ties: score.ties,
                heading: exit as u8,
                reached: true,
                ..record
            };
        }
        self.queue.push(Entry {
            rank: score + remaining,
            state: (next as u64) << 8 | (exit as u64) << 4 | u64::from(parent),
        });
    }
}

pub(super) fn search(search: &Search, scratch: &mut Scratch, field: Field) -> Result<Outcome> {
    let Search { model, trip, .. } = *search;
    let (shape, exits) = (model.shape(), search.exits());
    scratch.cells.reset(shape.cells())?;
    scratch.queue.reset(search.queue_span());
    let Scratch { cells, queue } = scratch;
    let (estimate, margins) = (Estimate::new(search), margins(search));
    let mut frontier = Frontier {
        search,
        estimate,
        margins,
        offsets: shape.offsets(),
        cells,
        queue,
    };

    for &start in &trip.starts {
        let cell = shape.index(start);
        search.record(field, cell, 0);
        for exit in exits[cell].iter() {
            if let Some(turn) =
                search.turn(cell, trip.facing.map_or(0, |facing| facing.angle_to(exit)))
            {
                frontier.depart(cell, start, FROM_START, exit, turn);
            }
        }
    }

    let goals: Vec<usize> = trip.goals.iter().map(|&goal| shape.index(goal)).collect();
    let mut best = search.standstill().map(|(score, pos)| (score, pos, None));
    let (mut pace, mut stopped_at) = (Pace::new(2 * shape.cells()), 0);
    while let Some(Entry { rank, state }) = frontier.queue.pop() {
        if search.is_beyond_reach(rank.cost) || best.is_some_and(|(score, ..)| score <= rank) {
            stopped_at = rank.cost;
            break;
        }
        let (cell, heading) = (
            (state >> 8) as usize,
            Heading::from_index(state as usize >> 4),
        );
        let record = frontier.cells.get(cell);
        if record.parent(heading).is_some() {
            continue;
        }
        let pos = if frontier.estimate.is_some() {
            shape.pos(cell)
        } else {
            Pos::default()
        };
        let score = rank - frontier.remaining(pos, heading).unwrap_or_default();
        let is_best = record.heading == heading as u8;
        if !is_best && frontier.is_dominated(&record, cell, heading, score) {
            continue;
        }
        frontier.cells.get_mut(cell).parents |= ((state as u32 & 15) + 1) << (4 * heading as u32);
        search.record(field, cell, score.cost);
        pace.tick()?;

        if goals.binary_search(&cell).is_ok()
            && let Some(turn) =
                search.turn(cell, trip.end_facing.map_or(0, |end| heading.angle_to(end)))
            && best.is_none_or(|(best, ..)| score + turn < best)
        {
            best = Some((score + turn, shape.pos(cell), Some(heading)));
        }
        for exit in exits[cell].iter() {
            let Some(turn) = search.turn(cell, heading.angle_to(exit)) else {
                continue;
            };
            let turn_of_best = || {
                search.turn(
                    cell,
                    Heading::from_index(record.heading.into()).angle_to(exit),
                )
            };
            if is_best || turn_of_best().is_none_or(|theirs| score + turn < record.best() + theirs)
            {
                frontier.depart(cell, pos, heading as u8, exit, score + turn);
            }
        }
    }

    let Some((score, mut pos, mut heading)) = best else {
        return Ok(search.given_up(stopped_at));
    };
    let mut points = vec![pos];
    while let Some(arrived) = heading {
        let parent = frontier
            .cells
            .get(shape.index(pos))
            .parent(arrived)
            .filter(|&parent| parent != FROM_START);
        (pos, heading) = (
            pos.ahead(arrived.reversed(), 1),
            parent.map(|parent| Heading::from_index(parent.into())),
        );
        points.push(pos);
    }
    points.reverse();
    Ok(Outcome::Found(score.cost, points))
}
