//! Turning a score between two moves back into the way that has it.
//!
//! A score holds its turns and steps. With no turn or one, those fix the way. With more, the way is
//! split at its first crossing of the region's cut: the nearest move at which two entries of the
//! tables add up to the score. So the work follows the route's turns, not its length.

use super::graph::Move;
use super::keys::Key;
use super::leaf::{Direction, LeafSearch};
use super::partition::NodeKind;
use super::region::Cut;
use super::table::Part;
use super::tree::Tree;
use crate::space::Pos;

/// Where a move is listed in a region.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    /// Among those that enter it, for the beginning of a way, or that leave it, for the end.
    Boundary(usize),
    Cut(usize),
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub step: Move,
    pub slot: Slot,
}

impl End {
    /// One of the moves of a cut that lead out of `half`.
    pub fn on_cut(cut: &Cut, half: usize, row: usize) -> Self {
        let crossing = cut.out_of(half).start + row;
        Self {
            step: cut.moves[crossing],
            slot: Slot::Cut(crossing),
        }
    }
}

/// A way within one region, from having made a move to having made another.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub node: u32,
    pub from: End,
    pub to: End,
    pub key: Key,
}

impl Tree<'_> {
    /// Adds the cells where the way turns, and perhaps others of its cells, in order.
    pub fn unpack(&self, mut way: Way, search: &mut LeafSearch, points: &mut Vec<Pos>) {
        loop {
            match self.graph.keys.turns(way.key) {
                0 => return,
                1 => return points.push(self.only_bend(way)),
                _ => {}
            }
            let (cut, halves) = match &self.partition.nodes[way.node as usize].kind {
                NodeKind::Split { cut, halves } => (cut, halves),
                NodeKind::Leaf(region) => {
                    let leaf = self.leaf(way.node, region);
                    let from = way.from.step;
                    search.reset(Direction::Forward);
                    search.run(&leaf, from.to, Some(from.heading), way.key);
                    return search.trace_to(&leaf, way.to.step, points);
                }
            };
            let Some((crossing, key)) = self.first_crossing(way, cut) else {
                way = within_half(way, cut, halves);
                continue;
            };
            let head = Way {
                to: crossing,
                key,
                ..way
            };
            self.unpack(within_half(head, cut, halves), search, points);
            way = Way {
                from: crossing,
                key: way.key - key,
                ..way
            };
        }
    }

    /// Where a way of one turn makes it: so many steps along its first heading, and the rest along
    /// its last.
    fn only_bend(&self, way: Way) -> Pos {
        let (first, last) = (way.from.step, way.to.step);
        let steps = self.graph.keys.steps(way.key) as isize;
        let (down, right) = first.to.pos().delta_to(last.to.pos());
        let (first_down, first_right) = first.heading.delta();
        let (last_down, last_right) = last.heading.delta();
        // The headings differ, so they do along the rows or along the columns.
        let before_the_turn = if first_down != last_down {
            (down - steps * last_down) / (first_down - last_down)
        } else {
            (right - steps * last_right) / (first_right - last_right)
        };
        first
            .to
            .pos()
            .ahead(first.heading, before_the_turn as usize)
    }

    /// The first move of the cut strictly inside a best way, and the score up to it.
    fn first_crossing(&self, way: Way, cut: &Cut) -> Option<(End, Key)> {
        // A way first crosses out of the half that it begins in.
        let half = enter(way.from.slot, cut).0;
        let table = |part, half| self.store.table(way.node, cut, part, half);
        let tails = match way.to.slot {
            Slot::Boundary(leaving) => table(Part::Outward, half).column(leaving),
            Slot::Cut(to) => table(Part::Across, half).column(to),
        };
        let (row, head) = match way.from.slot {
            Slot::Boundary(entering) => {
                let heads = table(Part::Inward, half).column(entering);
                nearest_split(heads, tails, way.key)?
            }
            Slot::Cut(from) => {
                let across = table(Part::Across, 1 - half);
                let row = from - cut.in_to(half).start;
                let heads = cut.out_of(half).map(|crossing| across.get(row, crossing));
                nearest_split(heads, tails, way.key)?
            }
        };
        Some((End::on_cut(cut, half, row), head))
    }
}

/// The row with the least head, short of the whole way, whose head and tail add up to `key`.
#[inline(always)]
fn nearest_split(
    heads: impl Iterator<Item = Key>,
    tails: impl Iterator<Item = Key>,
    key: Key,
) -> Option<(usize, Key)> {
    let mut nearest = None;
    let mut least = key;
    for (row, (head, tail)) in heads.zip(tails).enumerate() {
        // The sum is tested first as it seldom fits, so the reads do not wait for one another.
        if head + tail == key && head < least {
            nearest = Some((row, head));
            least = head;
        }
    }
    nearest
}

/// The half that a move enters, and its place among that half's entering moves.
fn enter(slot: Slot, cut: &Cut) -> (usize, usize) {
    match slot {
        Slot::Boundary(place) => match cut.entering[0].binary_search(&(place as u32)) {
            Ok(own) => (0, own),
            // The others before it are the second half's.
            Err(in_first_half) => (1, place - in_first_half),
        },
        Slot::Cut(crossing) => {
            let half = usize::from(cut.in_to(1).contains(&crossing));
            (
                half,
                cut.entering[half].len() + crossing - cut.in_to(half).start,
            )
        }
    }
}

/// A move's place among those that leave a half.
fn leave(slot: Slot, cut: &Cut, half: usize) -> usize {
    match slot {
        Slot::Boundary(place) => cut.leaving[half].partition_point(|&own| (own as usize) < place),
        Slot::Cut(crossing) => cut.leaving[half].len() + crossing - cut.out_of(half).start,
    }
}

/// A way that does not cross the cut, as a way through the half that it lies in.
fn within_half(way: Way, cut: &Cut, halves: &[u32; 2]) -> Way {
    let (half, entering) = enter(way.from.slot, cut);
    let leaving = leave(way.to.slot, cut, half);
    Way {
        node: halves[half],
        from: End {
            slot: Slot::Boundary(entering),
            ..way.from
        },
        to: End {
            slot: Slot::Boundary(leaving),
            ..way.to
        },
        key: way.key,
    }
}
