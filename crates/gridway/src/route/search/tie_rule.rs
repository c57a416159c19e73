//! The tie rule, applied afterwards to the cheapest routes that a search has found.
//!
//! **Idea.** This walks back from the goals along the moves that lie on cheapest routes, a whole
//! straight leg at a time. A state is a cell and the heading that it is left with, and round `n`
//! reaches the states that are `n` turns from a goal. A wide plateau, on which nearly all moves
//! tie, thus takes one bit for each state, and no heap.
//!
//! **Invariant.** The first leg to reach a state gives it its fewest turns, and then fewest steps.
//!
//! **Why it is exact.** The rounds settle the turns. Legs that share a state lie on one line, where
//! their steps differ by the same amount at every state, so a round takes them in that order. A leg
//! can stop at a state that has been reached, since the leg that reached it went on from there.

use super::context::Search;
use super::progress::Progress;
use super::state_table::StateTable;
use crate::error::Result;
use crate::memory::{self, Reservation, bytes_of};
use crate::space::{Heading, Headings, Pos};

/// What a search has found out about the cheapest routes. It must be one under whose rules no
/// detour is cheaper than a turn on the spot, so that a route can begin on any start that it meets,
/// and never turns straight back on its way.
pub(crate) trait CheapestRoutes {
    /// Whether a cheapest route ends on this goal.
    fn end_on(&self, goal: usize) -> bool;

    /// For a cell and the heading that a cheapest route has on leaving it, if any, those of `among`
    /// along which such a route can arrive.
    fn arrivals(&self, cell: usize, leaving: Option<Heading>, among: Headings) -> Headings;
}

/// A cell on a cheapest route, and the best way on from it.
#[derive(Clone, Copy)]
struct Onward {
    cell: u32,
    steps: u32,
    /// The place of the leg that it lies on, or [`NO_LEG`] at a goal.
    leg: usize,
}

const NO_LEG: usize = usize::MAX;

/// A straight run of moves that ends in a turn or at a goal.
#[derive(Clone, Copy)]
struct Leg {
    end: Onward,
    heading: Heading,
    /// How many moves back it has been followed.
    length: u32,
    /// Among the legs of one line, this orders their steps from any state that they share.
    rank: isize,
}

/// A way for a route to begin.
#[derive(Clone, Copy)]
struct Beginning {
    turns: usize,
    start: Onward,
}

struct Walk<'a, C> {
    search: &'a Search<'a>,
    routes: &'a C,
    offsets: [usize; 8],
    /// By cell, the headings of its states that have been reached.
    reached: &'a mut StateTable<Headings>,
    followed: Vec<Leg>,
    /// The next round's legs whose line may hold a start. The last round needs no others.
    in_line: Vec<Leg>,
    out_of_line: Vec<Leg>,
    best: Option<Beginning>,
    legs_added: usize,
    progress: Progress,
    memory: Reservation,
}

/// The ends and bends of the best of the cheapest routes.
pub(crate) fn best_of_the_cheapest(
    search: &Search,
    routes: &impl CheapestRoutes,
) -> Result<Vec<Pos>> {
    let shape = search.model.shape();
    search.tables.reached.with(|reached| {
        reached.reset(shape.cells())?;
        let mut walk = Walk {
            search,
            routes,
            offsets: shape.offsets(),
            reached,
            followed: Vec::new(),
            in_line: Vec::new(),
            out_of_line: Vec::new(),
            best: None,
            legs_added: 0,
            progress: Progress::new(shape.cells()),
            memory: Reservation::default(),
        };
        let best = walk.run()?;
        walk.points_of(best)
    })
}

impl<C: CheapestRoutes> Walk<'_, C> {
    fn run(&mut self) -> Result<Beginning> {
        let Search { model, trip, .. } = *self.search;
        let mut goals = Vec::new();
        for cell in self.search.goal_cells() {
            if self.routes.end_on(cell) {
                goals.push(Onward {
                    cell: cell as u32,
                    steps: 0,
                    leg: NO_LEG,
                });
            }
        }
        let straight_in = trip.end_facing.map_or(model.moves, Headings::of);
        for &goal in &goals {
            self.try_to_begin(goal, trip.end_facing, 0);
            self.add_legs(goal, trip.end_facing, straight_in)?;
        }
        let mut turns = 0;
        loop {
            let first_of_round = self.followed.len();
            let in_line = std::mem::take(&mut self.in_line);
            self.in_line = self.follow_all(in_line);
            self.try_starts_on(first_of_round, turns);
            if let Some(best) = self.best
                && best.turns <= turns
            {
                return Ok(best);
            }
            let out_of_line = std::mem::take(&mut self.out_of_line);
            self.out_of_line = self.follow_all(out_of_line);

            if turns == 0 && trip.end_facing.is_some() {
                for &goal in &goals {
                    self.add_legs(goal, trip.end_facing, model.moves)?;
                }
            }
            for place in first_of_round..self.followed.len() {
                self.add_turns_into(place)?;
            }
            let has_legs = !self.in_line.is_empty() || !self.out_of_line.is_empty();
            assert!(
                has_legs || self.best.is_some(),
                "a cheapest route has a start"
            );
            turns += 1;
        }
    }

    /// Queues a leg along each of `among` that a cheapest route can take into `end`.
    #[inline(always)]
    fn add_legs(&mut self, end: Onward, leaving: Option<Heading>, among: Headings) -> Result<()> {
        let cell = end.cell as usize;
        for heading in self.routes.arrivals(cell, leaving, among).iter() {
            let before = cell.wrapping_sub(self.offsets[heading as usize]);
            if !self.reached.get(before).contains(heading) {
                self.add_leg(end, heading)?;
            }
        }
        Ok(())
    }

    fn add_leg(&mut self, end: Onward, heading: Heading) -> Result<()> {
        let Search { model, trip, .. } = *self.search;
        let pos = model.shape().pos(end.cell as usize);
        let (down, right) = heading.delta();
        let along_line = if down == 0 {
            right * pos.col as isize
        } else {
            down * pos.row as isize
        };
        let leg = Leg {
            end,
            heading,
            length: 0,
            rank: end.steps as isize + along_line,
        };
        let (rows, cols) = pos.delta_to(trip.starts[0]);
        if trip.starts.len() > 1 || rows * right == cols * down {
            self.in_line.push(leg);
        } else {
            self.out_of_line.push(leg);
        }
        self.legs_added += 1;
        if self.legs_added.is_multiple_of(1 << 12) {
            self.count_memory()?;
        }
        self.progress.advance(1)
    }

    #[cold]
    fn count_memory(&mut self) -> Result<()> {
        // The legs that wait take as much again to be sorted, and again to be kept.
        let waiting = bytes_of(&self.in_line) + bytes_of(&self.out_of_line);
        let bytes = 2 * bytes_of(&self.followed) + 3 * waiting;
        self.memory
            .grow_to(bytes as f64, || "following the route back".into())
    }

    /// The cells that a followed leg leaves, from its end back.
    fn cells_of(&self, place: usize) -> impl Iterator<Item = Onward> + use<C> {
        let leg = self.followed[place];
        let offset = self.offsets[leg.heading as usize] as u32;
        (1..leg.length + 1).map(move |moves| Onward {
            cell: leg.end.cell.wrapping_sub(offset.wrapping_mul(moves)),
            steps: leg.end.steps + moves,
            leg: place,
        })
    }

    fn add_turns_into(&mut self, place: usize) -> Result<()> {
        let heading = self.followed[place].heading;
        let same_line = Headings::of(heading).0 | Headings::of(heading.reversed()).0;
        let among = Headings(self.search.model.moves.0 & !same_line);
        for here in self.cells_of(place) {
            self.add_legs(here, Some(heading), among)?;
        }
        Ok(())
    }

    /// Follows each leg as far back as it goes, and returns the emptied list.
    fn follow_all(&mut self, mut legs: Vec<Leg>) -> Vec<Leg> {
        legs.sort_by_key(|leg| leg.rank);
        for leg in legs.drain(..) {
            let length = self.follow(leg);
            if length > 0 {
                self.followed.push(Leg { length, ..leg });
            }
        }
        legs
    }

    /// Marks a leg's new states, and returns how many they are.
    #[inline]
    fn follow(&mut self, leg: Leg) -> u32 {
        let straight = Headings::of(leg.heading);
        let mut cell = leg.end.cell as usize;
        let mut length = 0;
        loop {
            cell = cell.wrapping_sub(self.offsets[leg.heading as usize]);
            if self.reached.get(cell).contains(leg.heading) {
                return length;
            }
            self.reached.get_mut(cell).0 |= straight.0;
            length += 1;
            if self.routes.arrivals(cell, Some(leg.heading), straight) != straight {
                return length;
            }
        }
    }

    /// Looks for starts on the legs from place `first` on, which are so many turns from a goal.
    fn try_starts_on(&mut self, first: usize, turns: usize) {
        for place in first..self.followed.len() {
            let heading = self.followed[place].heading;
            for here in self.cells_of(place) {
                self.try_to_begin(here, Some(heading), turns);
            }
        }
    }

    /// Keeps the route that begins in this state, if that is a start and the best yet.
    fn try_to_begin(&mut self, start: Onward, leaving: Option<Heading>, turns: usize) {
        let Search { model, trip, .. } = *self.search;
        if !trip.is_start(model.shape().pos(start.cell as usize)) {
            return;
        }
        let turns_first = trip.facing.is_some() && leaving.is_some() && trip.facing != leaving;
        let turns = turns + usize::from(turns_first);
        let is_better = |best: Beginning| (turns, start.steps) < (best.turns, best.start.steps);
        if self.best.is_none_or(is_better) {
            self.best = Some(Beginning { turns, start });
        }
    }

    fn points_of(&self, Beginning { turns, start }: Beginning) -> Result<Vec<Pos>> {
        let shape = self.search.model.shape();
        let bytes = (turns + 2) * size_of::<Pos>();
        memory::check(bytes as f64, || format!("a route of {turns} turns"))?;
        let mut points = Vec::with_capacity(turns + 2);
        let mut here = start;
        points.push(shape.pos(here.cell as usize));
        while here.leg != NO_LEG {
            here = self.followed[here.leg].end;
            points.push(shape.pos(here.cell as usize));
        }
        Ok(points)
    }
}
