//! Run limits, a turn budget and stops: a label for each cell, stride and number of stops passed.
//!
//! The budget needs no states of its own. Labels settle in order of cost, so a later one at the same state is
//! worth having only if it has used fewer turns.

use super::estimate::Estimate;
use super::score::Score;
use super::search::{Field, Outcome, Pace, Search};
use super::slate::Slate;
use super::{Queue, Ranked};
use crate::error::Result;
use crate::memory;
use crate::rules::{Model, MotionTable};
use crate::space::Pos;

#[derive(Default)]
pub(super) struct Scratch {
    /// For each state, the complement of the fewest turns that it was settled with.
    thrift: Slate<u32>,
    /// Each settled label's cell, and the label before it.
    trail: Vec<(u32, usize)>,
    queue: Queue<Entry>,
}

const NO_LABEL: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The score so far plus the estimate.
    rank: Score,
    cell: u32,
    gait: u32,
    passed: usize,
    parent: usize,
}

impl Ranked for Entry {
    fn cost(&self) -> u64 {
        self.rank.cost
    }
}

fn gaits_without_budget(model: &Model) -> Result<MotionTable> {
    let mut unlimited = model.clone();
    unlimited.rules.max_turns = None;
    MotionTable::new(&unlimited, model.shape().cells(), 4.0)
}

pub(super) fn search(search: &Search, scratch: &mut Scratch, field: Field) -> Result<Outcome> {
    let Search {
        model,
        tariff,
        trip,
        tables,
        ..
    } = *search;
    let Scratch {
        thrift,
        trail,
        queue,
    } = scratch;
    let motions = tables
        .motions
        .get_or_init(|| gaits_without_budget(model))
        .as_ref()
        .map_err(Clone::clone)?;
    let (shape, exits, estimate) = (model.shape(), search.exits(), Estimate::new(search));
    let states = shape
        .cells()
        .saturating_mul(motions.moving)
        .saturating_mul(trip.vias.len() + 1);
    thrift.reset(states)?;
    trail.clear();
    queue.reset(search.queue_span());

    let budget = model.rules.max_turns;
    let state = |cell: usize, gait: usize, passed: usize| {
        (passed * shape.cells() + cell) * motions.moving + gait
    };
    // Without a budget every label is equally thrifty, so each state settles once.
    let thrift_of = |score: Score| if budget.is_some() { !score.turns() } else { 1 };
    let remaining =
        |pos: Pos, gait: usize, passed: usize| match (&estimate, motions.all[gait].heading) {
            (Some(estimate), Some(heading)) if gait < motions.moving => {
                estimate.score(pos, heading, passed)
            }
            _ => Some(Score::default()),
        };
    for &start in &trip.starts {
        let (cell, gait) = (shape.index(start) as u32, motions.start(trip.facing) as u32);
        queue.push(Entry {
            rank: Score::default(),
            cell,
            gait,
            passed: trip.stops_passed(0, start),
            parent: NO_LABEL,
        });
    }

    let mut best: Option<(Score, usize)> = None;
    let (mut pace, mut stopped_at) = (Pace::new(states), 0);
    while let Some(Entry {
        rank,
        cell,
        gait,
        passed,
        parent,
    }) = queue.pop()
    {
        if search.is_beyond_reach(rank.cost) || best.is_some_and(|(score, _)| score <= rank) {
            stopped_at = rank.cost;
            break;
        }
        let (cell, gait) = (cell as usize, gait as usize);
        let (pos, stride) = (shape.pos(cell), motions.all[gait]);
        let score = rank - remaining(pos, gait, passed).unwrap_or_default();
        if gait < motions.moving {
            if thrift.get(state(cell, gait, passed)) >= thrift_of(score) {
                continue;
            }
            *thrift.get_mut(state(cell, gait, passed)) = thrift_of(score);
        }
        if trail.len() == trail.capacity() {
            let labels = trail.len();
            memory::check(labels as f64 * 32.0, || {
                format!("a search that has kept {labels} labels")
            })?;
        }
        trail.push((cell as u32, parent));
        pace.tick()?;

        let turned = |angle| {
            let total = score + search.turn(cell, angle)?;
            budget
                .is_none_or(|most| total.turns() <= most)
                .then_some(total)
        };
        if (!field.is_empty() || (passed == trip.vias.len() && trip.is_goal(pos)))
            && let Some(total) = stride.finish(model, trip.end_facing).and_then(turned)
        {
            search.record(field, cell, total.cost);
            if field.is_empty() && best.is_none_or(|(best, _)| total < best) {
                best = Some((total, trail.len() - 1));
            }
        }
        for exit in exits[cell].iter() {
            let Some((gait, score)) = motions.next(gait, exit).zip(turned(stride.angle_to(exit)))
            else {
                continue;
            };
            let pos = pos.ahead(exit, 1);
            let (next, passed) = (shape.index(pos), trip.stops_passed(passed, pos));
            if thrift.get(state(next, gait, passed)) < thrift_of(score)
                && let Some(remaining) = remaining(pos, gait, passed)
            {
                let rank =
                    score + Score::new(tariff.move_cost(model, cell, next, exit), 0, 1) + remaining;
                queue.push(Entry {
                    rank,
                    cell: next as u32,
                    gait: gait as u32,
                    passed,
                    parent: trail.len() - 1,
                });
            }
        }
    }

    let Some((score, last)) = best else {
        return Ok(search.given_up(stopped_at));
    };
    let labels = std::iter::successors(trail.get(last), |&&(_, parent)| trail.get(parent));
    let mut points: Vec<Pos> = labels.map(|&(cell, _)| shape.pos(cell as usize)).collect();
    points.reverse();
    Ok(Outcome::Found(score.cost, points))
}
