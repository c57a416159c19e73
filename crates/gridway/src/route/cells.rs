//! Free turns: one label for each cell.
//!
//! When turning costs nothing, a route's future depends on its heading only through the count of turns. So a cell
//! keeps its least (cost, turns) and the set of headings that arrive with it; any other heading is at least one
//! turn worse, and turning out of the set does as well. Where the tie rule is not promised, turns are not counted.

use super::Queue;
use super::estimate::Estimate;
use super::search::{Field, Outcome, Pace, Search};
use super::slate::Slate;
use crate::error::Result;
use crate::rules::{COST_LIMIT, units};
use crate::space::{Heading, Headings, Pos};

#[derive(Default)]
pub(super) struct Scratch {
    labels: Slate<Label>,
    arrivals: Slate<u8>,
    turns: Slate<u32>,
    queue: Queue<u128>,
}

/// A cost, stored so that zero means unreached and greater means cheaper. The low bit marks a cell that waits.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Label(u64);

impl Label {
    fn waiting(cost: u64) -> Self {
        Self(Self::merit_of(cost) << 1 | 1)
    }

    fn merit_of(cost: u64) -> u64 {
        COST_LIMIT + 1 - cost
    }

    fn merit(self) -> u64 {
        self.0 >> 1
    }

    fn cost(self) -> u64 {
        COST_LIMIT + 1 - self.merit()
    }

    fn is_waiting(self) -> bool {
        self.0 & 1 == 1
    }
}

fn counts_turns(search: &Search) -> bool {
    let free_of_tie_rule = search.model.moves.has_diagonal()
        && search.tariff.weights.least < search.tariff.weights.most;
    !free_of_tie_rule && !search.trip.goals.is_empty()
}

pub(super) fn applies(search: &Search) -> bool {
    let Search {
        model,
        tariff,
        trip,
        tables,
        ..
    } = *search;
    let mut angles = model
        .moves
        .iter()
        .flat_map(|a| model.moves.iter().map(move |b| a.angle_to(b)));
    // With free turns no best route visits a cell twice, so the price of 180° does not matter.
    let free_turns = angles.all(|angle| angle == 4 || tariff.turn_cost(angle) == Some(0));
    // On even ground the tie rule also asks for the fewest steps, which the cost must then settle.
    let cost_settles_steps = tariff.is_even()
        && model.step + tariff.weights.least > 0.0
        && model.rules.diagonal.is_none()
        && model.ground.is_none();
    let has_steps_rule = tariff.weights.least == tariff.weights.most && !trip.goals.is_empty();
    free_turns
        && (cost_settles_steps || !has_steps_rule)
        && tables.no_turn_cells == 0
        && trip.facing.is_none()
        && trip.end_facing.is_none()
}

pub(super) fn search(search: &Search, scratch: &mut Scratch, field: Field) -> Result<Outcome> {
    match (counts_turns(search), Estimate::new(search)) {
        (true, Some(estimate)) => {
            run::<true>(search, scratch, field, Some(|pos| estimate.moves(pos, 0)))
        }
        (false, Some(estimate)) => {
            run::<false>(search, scratch, field, Some(|pos| estimate.moves(pos, 0)))
        }
        (true, None) => run::<true>(search, scratch, field, None::<fn(Pos) -> u64>),
        (false, None) => run::<false>(search, scratch, field, None::<fn(Pos) -> u64>),
    }
}

fn run<const COUNTS_TURNS: bool>(
    search: &Search,
    scratch: &mut Scratch,
    field: Field,
    estimate: Option<impl Fn(Pos) -> u64>,
) -> Result<Outcome> {
    let Search {
        model,
        tariff,
        trip,
        ..
    } = *search;
    let Scratch {
        labels,
        arrivals,
        turns,
        queue,
    } = scratch;
    let (shape, exits) = (model.shape(), search.exits());
    let offsets = shape.offsets();
    labels.reset(shape.cells())?;
    arrivals.reset(shape.cells())?;
    turns.reset(if COUNTS_TURNS { shape.cells() } else { 0 })?;

    // Within a bucket no wider than the cheapest move, no cell can improve another, so order does not matter.
    let cheapest = model
        .moves
        .iter()
        .map(|heading| tariff.least_move_cost(model, tariff.weights.least, heading))
        .min();
    let width = cheapest.filter(|&width| {
        estimate.is_none() && width > search.queue_span() / 256 && width < COST_LIMIT
    });
    match width {
        Some(width) if trip.goals.len() <= 1 && trip.max_cost.is_none() => {
            queue.reset_unsorted(width)
        }
        _ => queue.reset(search.queue_span()),
    }
    let even = tariff
        .is_even()
        .then(|| Heading::ALL.map(|way| tariff.least_move_cost(model, tariff.weights.least, way)));
    // Taking tied cells in the direction of travel saves doing one again when a tied neighbour reaches it.
    let flip = if trip.goals.first() < trip.starts.first() {
        u32::MAX
    } else {
        0
    };
    let entry = |cost: u64, turns: u32, cell: usize, pos: Pos| {
        let rank = estimate
            .as_ref()
            .map_or(cost, |estimate| (cost + estimate(pos)).min(COST_LIMIT));
        u128::from(rank) << 64 | u128::from(turns) << 32 | u128::from(cell as u32 ^ flip)
    };
    for &start in &trip.starts {
        *labels.get_mut(shape.index(start)) = Label::waiting(0);
        *arrivals.get_mut(shape.index(start)) = Headings::EIGHT.0;
        queue.push(entry(0, 0, shape.index(start), start));
    }

    let goals: Vec<usize> = trip.goals.iter().map(|&goal| shape.index(goal)).collect();
    let mut pace = Pace::new(shape.cells());
    while let Some(popped) = queue.pop() {
        let (rank, cell) = ((popped >> 64) as u64, (popped as u32 ^ flip) as usize);
        let label = labels.get(cell);
        if !label.is_waiting() {
            continue;
        }
        if search.is_beyond_reach(rank) {
            return Ok(search.given_up(rank));
        }
        let cost = label.cost();
        if goals.binary_search(&cell).is_ok() {
            return Ok(Outcome::Found(cost, retrace(search, arrivals, cell)));
        }
        labels.get_mut(cell).0 &= !1;
        search.record(field, cell, cost);
        pace.tick()?;

        let pos = if estimate.is_some() {
            shape.pos(cell)
        } else {
            Pos::default()
        };
        let lengths = tariff.lengths(|| cell / shape.cols);
        let (turns_here, free_exits) = if COUNTS_TURNS {
            (turns.get(cell), arrivals.get(cell))
        } else {
            (0, 0xff)
        };
        // Half the neighbours are already cheaper than this cell, and need no arithmetic.
        let mut candidates = 0u8;
        for heading in exits[cell].iter() {
            let theirs = labels.get(cell.wrapping_add(offsets[heading as usize]));
            candidates |= u8::from(theirs.merit() <= label.merit()) << heading as u8;
        }
        for heading in Headings(candidates).iter() {
            let (next, bit) = (
                cell.wrapping_add(offsets[heading as usize]),
                Headings::of(heading).0,
            );
            let uneven = || units(model.rate(cell, next), lengths[heading as usize]);
            let cost = (cost
                + even
                    .as_ref()
                    .map_or_else(uneven, |costs| costs[heading as usize]))
            .min(COST_LIMIT);
            let (theirs, merit) = (labels.get(next), Label::merit_of(cost));
            let turns_there = turns_here + u32::from(free_exits & bit == 0);
            let ties = COUNTS_TURNS && merit == theirs.merit();
            if merit > theirs.merit() || (ties && turns_there < turns.get(next)) {
                *arrivals.get_mut(next) = bit;
                if COUNTS_TURNS {
                    *turns.get_mut(next) = turns_there;
                }
            } else if ties && turns_there == turns.get(next) && arrivals.get(next) & bit == 0 {
                *arrivals.get_mut(next) |= bit;
                if theirs.is_waiting() {
                    continue;
                }
            } else {
                continue;
            }
            *labels.get_mut(next) = Label::waiting(cost);
            queue.push(entry(cost, turns_there, next, pos.ahead(heading, 1)));
        }
    }
    Ok(Outcome::NoRoute)
}

/// Walks back from the goal, keeping its heading for as long as that is a best arrival.
fn retrace(search: &Search, arrivals: &Slate<u8>, goal: usize) -> Vec<Pos> {
    let shape = search.model.shape();
    let (mut pos, mut heading) = (shape.pos(goal), None);
    let mut points = vec![pos];
    while search.trip.starts.binary_search(&pos).is_err() {
        let best = Headings(arrivals.get(shape.index(pos)));
        let kept = heading
            .filter(|&heading| best.contains(heading))
            .or(best.iter().next())
            .unwrap_or(Heading::N);
        (pos, heading) = (pos.ahead(kept.reversed(), 1), Some(kept));
        points.push(pos);
    }
    points.reverse();
    points
}
