//! One query: two climbs up the tree, and where they meet.

use super::graph::{Move, Place};
use super::keys::{Key, NO_WAY};
use super::leaf::{Leaf, LeafSearch};
use super::matrix::Matrix;
use super::partition::{NO_NODE, Node, NodeKind};
use super::region::{Cut, Region};
use super::unpack::{End, Slot, Tree, Way};
use crate::rules::Trip;
use crate::space::Pos;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Scratch {
    from_start: Climb,
    to_goal: Climb,
    /// For the leaves that the route passes between its ends.
    passing: LeafSearch,
    meeting: Vec<Key>,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    /// Scores from the start to each move that leaves a region.
    Forward,
    /// Scores from each move that enters a region to the goal.
    Backward,
}

/// One end's scores, for its leaf and each region above it so far.
#[derive(Default)]
struct Climb {
    search: LeafSearch,
    /// Each region's node, and where its scores lie in `keys`.
    levels: Vec<(u32, Range<usize>)>,
    keys: Vec<Key>,
}

/// A region as one of its halves, and one direction, sees it.
struct Parent<'a> {
    node: u32,
    cut: &'a Cut,
    /// The places of the half's outer moves among the region's.
    places: &'a [u32],
    boundary: usize,
    /// The half's moves on the cut.
    crossings: Range<usize>,
    table: &'a Matrix,
}

impl<'a> Parent<'a> {
    #[inline(always)]
    fn of(tree: &Tree<'a>, child: u32, direction: Direction) -> Self {
        let Node {
            parent: node, half, ..
        } = tree.partition.nodes[child as usize];
        let NodeKind::Split { cut, .. } = &tree.partition.nodes[node as usize].kind else {
            unreachable!("a parent is split");
        };
        let tables = &tree.tables[node as usize];
        match direction {
            Direction::Forward => Self {
                node,
                cut,
                places: &cut.leaving[half],
                boundary: cut.leaving_count(),
                crossings: cut.out_of(half),
                table: &tables.outward,
            },
            Direction::Backward => Self {
                node,
                cut,
                places: &cut.entering[half],
                boundary: cut.entering_count(),
                crossings: cut.in_to(half),
                table: &tables.inward,
            },
        }
    }
}

impl Climb {
    /// Takes the scores of the leaf's boundary from its search.
    fn begin(
        &mut self,
        leaf: Leaf,
        boundary: &[Move],
        key: impl Fn(&LeafSearch, Leaf, Move) -> Key,
    ) {
        self.keys.clear();
        for &step in boundary {
            self.keys.push(key(&self.search, leaf, step));
        }
        self.levels.clear();
        self.levels.push((leaf.node, 0..self.keys.len()));
    }

    fn top(&self) -> usize {
        self.levels.len() - 1
    }

    fn node(&self) -> u32 {
        self.levels[self.top()].0
    }

    #[inline(always)]
    fn keys_at(&self, level: usize) -> &[Key] {
        &self.keys[self.levels[level].1.clone()]
    }

    #[inline(always)]
    fn least(&self) -> Key {
        self.keys_at(self.top())
            .iter()
            .fold(NO_WAY, |least, &key| least.min(key))
    }

    /// Carries the scores up one region. A way to its boundary stays in the half, or crosses the
    /// cut.
    #[inline(always)]
    fn ascend(&mut self, tree: &Tree, direction: Direction) {
        let parent = Parent::of(tree, self.node(), direction);
        let Range { start, end } = self.levels[self.top()].1;
        self.keys.resize(end + parent.boundary, NO_WAY);
        let (below, above) = self.keys[start..].split_at_mut(end - start);
        let (staying, crossing) = below.split_at(parent.places.len());
        for (&place, &key) in parent.places.iter().zip(staying) {
            above[place as usize] = key;
        }
        parent
            .table
            .combine_rows(parent.crossings.start, crossing, above);
        self.levels.push((parent.node, end..self.keys.len()));
    }

    /// Follows one score back down to the leaf. It lists the ways that it is made of, from the top
    /// down, and returns the move on the leaf's boundary.
    fn descend(
        &self,
        tree: &Tree,
        direction: Direction,
        top: Crossing,
        ways: &mut Vec<Way>,
    ) -> Move {
        let Crossing {
            mut place,
            mut step,
            ..
        } = top;
        for level in (1..=top.level).rev() {
            let parent = Parent::of(tree, self.levels[level - 1].0, direction);
            let key = self.keys_at(level)[place];
            let below = self.keys_at(level - 1);
            if let Ok(own) = parent.places.binary_search(&(place as u32))
                && below[own] == key
            {
                place = own;
                continue;
            }
            let mut crossings = (parent.places.len()..).zip(parent.crossings.clone());
            let adds_up =
                |&(own, row): &(usize, usize)| below[own] + parent.table.get(row, place) == key;
            let (own, crossing) = crossings.find(adds_up).expect("a score has a source");
            let outer = End {
                step,
                slot: Slot::Boundary(place),
            };
            let inner = End::on_cut(parent.cut, crossing);
            let (from, to) = match direction {
                Direction::Forward => (inner, outer),
                Direction::Backward => (outer, inner),
            };
            ways.push(Way {
                node: parent.node,
                from,
                to,
                key: key - below[own],
            });
            place = own;
            step = inner.step;
        }
        step
    }
}

/// A move on the boundary of a climb's region.
#[derive(Clone, Copy)]
struct Crossing {
    level: usize,
    place: usize,
    step: Move,
}

/// Where the best route so far was found.
#[derive(Clone, Copy)]
enum Meeting {
    /// It makes no move.
    Standstill,
    /// It stays in the leaf of both ends, and this is its last move.
    InLeaf(Move),
    /// It crosses the cut above these two levels of the climbs.
    OnCut {
        start_level: usize,
        goal_level: usize,
    },
}

pub(super) struct Query<'a> {
    tree: Tree<'a>,
    trip: &'a Trip,
    start_leaf: Leaf<'a>,
    goal_leaf: Leaf<'a>,
    scratch: &'a mut Scratch,
    best: Key,
    meeting: Meeting,
}

fn leaf_at<'a>(tree: &Tree<'a>, pos: Pos) -> (Leaf<'a>, &'a Region) {
    let node = tree.partition.homes[tree.graph.model.shape().index(pos)].leaf;
    let NodeKind::Leaf(region) = &tree.partition.nodes[node as usize].kind else {
        unreachable!("a cell's home is a leaf");
    };
    (tree.leaf(node, &region.cells), region)
}

impl<'a> Query<'a> {
    /// Finds the least score for a trip with one start and one goal.
    pub fn run(tree: Tree<'a>, trip: &'a Trip, level: Level, scratch: &'a mut Scratch) -> Self {
        let (start_leaf, start_region) = leaf_at(&tree, trip.starts[0]);
        let (goal_leaf, goal_region) = leaf_at(&tree, trip.goals[0]);

        let Scratch {
            from_start,
            to_goal,
            ..
        } = scratch;
        from_start
            .search
            .forward(start_leaf, Place::of(trip.starts[0]), trip.facing, NO_WAY);
        from_start.begin(start_leaf, &start_region.leaving, LeafSearch::key_after);
        to_goal
            .search
            .backward(goal_leaf, Place::of(trip.goals[0]), trip.end_facing);
        to_goal.begin(goal_leaf, &goal_region.entering, LeafSearch::key_from);

        let mut query = Self {
            tree,
            trip,
            start_leaf,
            goal_leaf,
            scratch,
            best: NO_WAY,
            meeting: Meeting::Standstill,
        };
        if start_leaf.node == goal_leaf.node {
            query.meet_in_leaf();
        }
        dispatch!(level, _ => query.climb());
        query
    }

    pub fn best(&self) -> Key {
        self.best
    }

    fn meet_in_leaf(&mut self) {
        let graph = self.tree.graph;
        let trip = self.trip;
        let shape = graph.model.shape();
        let goal = trip.goals[0];
        if trip.starts[0] == goal {
            self.best = graph.turn(shape.index(goal), trip.facing, trip.end_facing);
        }
        for heading in graph.model.moves.iter() {
            let Some(from) = shape.neighbour(goal, heading.reversed()) else {
                continue;
            };
            if !self.start_leaf.cells.contains(&Place::of(from)) {
                continue;
            }
            let step = Move::new(from, heading);
            let arrival = self
                .scratch
                .from_start
                .search
                .key_after(self.start_leaf, step);
            let key = arrival + graph.turn(shape.index(goal), Some(heading), trip.end_facing);
            if key < self.best {
                self.best = key;
                self.meeting = Meeting::InLeaf(step);
            }
        }
    }

    /// A route may leave the least region of its ends and come back, so the climbs go on above it
    /// for as long as leaving and returning could beat the best.
    #[inline(always)]
    fn climb(&mut self) {
        let nodes = &self.tree.partition.nodes;
        loop {
            let Scratch {
                from_start,
                to_goal,
                ..
            } = &mut *self.scratch;
            let start_side = &nodes[from_start.node() as usize];
            let goal_side = &nodes[to_goal.node() as usize];
            if start_side.parent != goal_side.parent {
                if start_side.depth >= goal_side.depth {
                    from_start.ascend(&self.tree, Direction::Forward);
                } else {
                    to_goal.ascend(&self.tree, Direction::Backward);
                }
                continue;
            }
            if start_side.parent == NO_NODE || from_start.least() + to_goal.least() >= self.best {
                return;
            }
            self.meet_on_cut();
            self.scratch
                .from_start
                .ascend(&self.tree, Direction::Forward);
            self.scratch.to_goal.ascend(&self.tree, Direction::Backward);
        }
    }

    /// Tries the routes that cross the cut above both climbs.
    #[inline(always)]
    fn meet_on_cut(&mut self) {
        let Scratch {
            from_start,
            to_goal,
            meeting,
            ..
        } = &mut *self.scratch;
        let first = Parent::of(&self.tree, from_start.node(), Direction::Forward);
        let last = Parent::of(&self.tree, to_goal.node(), Direction::Backward);
        let to_first = &from_start.keys_at(from_start.top())[first.places.len()..];
        let from_last = &to_goal.keys_at(to_goal.top())[last.places.len()..];

        meeting.clear();
        meeting.resize(last.crossings.len(), NO_WAY);
        let across = &self.tree.tables[first.node as usize].across;
        across.combine_parts(
            first.crossings.start,
            last.crossings.start,
            to_first,
            meeting,
        );
        let mut least = NO_WAY;
        for (&there, &onward) in meeting.iter().zip(from_last) {
            least = least.min(there + onward);
        }
        if least < self.best {
            self.best = least;
            self.meeting = Meeting::OnCut {
                start_level: from_start.top(),
                goal_level: to_goal.top(),
            };
        }
    }

    /// Cells of the best route in order, with both ends and every turn among them.
    pub fn points(&mut self) -> Vec<Pos> {
        let mut points = Vec::with_capacity(64);
        match self.meeting {
            Meeting::Standstill => {}
            Meeting::InLeaf(last) => {
                self.scratch
                    .from_start
                    .search
                    .trace_to(self.start_leaf, last, &mut points);
            }
            Meeting::OnCut {
                start_level,
                goal_level,
            } => self.unpack(start_level, goal_level, &mut points),
        }
        points.push(self.trip.goals[0]);
        points
    }

    fn unpack(&mut self, start_level: usize, goal_level: usize, points: &mut Vec<Pos>) {
        let (first, middle, last) = self.best_crossings(start_level, goal_level);
        let Scratch {
            from_start,
            to_goal,
            passing,
            ..
        } = &mut *self.scratch;
        let mut ways = vec![middle];
        let out_of_leaf = from_start.descend(&self.tree, Direction::Forward, first, &mut ways);
        ways.reverse();
        let into_leaf = to_goal.descend(&self.tree, Direction::Backward, last, &mut ways);

        from_start
            .search
            .trace_to(self.start_leaf, out_of_leaf, points);
        for way in ways {
            self.tree.unpack(way, passing, points);
        }
        to_goal.search.trace_from(self.goal_leaf, into_leaf, points);
    }

    /// The best route's first and last crossing of the cut where it was found, and the way between.
    fn best_crossings(&self, start_level: usize, goal_level: usize) -> (Crossing, Way, Crossing) {
        let Scratch {
            from_start,
            to_goal,
            ..
        } = &*self.scratch;
        let first = Parent::of(
            &self.tree,
            from_start.levels[start_level].0,
            Direction::Forward,
        );
        let last = Parent::of(
            &self.tree,
            to_goal.levels[goal_level].0,
            Direction::Backward,
        );
        let across = &self.tree.tables[first.node as usize].across;
        let to_first = from_start.keys_at(start_level);
        let from_last = to_goal.keys_at(goal_level);
        for (first_place, row) in (first.places.len()..).zip(first.crossings) {
            for (last_place, col) in (last.places.len()..).zip(last.crossings.clone()) {
                let key = across.get(row, col);
                if to_first[first_place] + key + from_last[last_place] != self.best {
                    continue;
                }
                let from = End::on_cut(first.cut, row);
                let to = End::on_cut(first.cut, col);
                return (
                    Crossing {
                        level: start_level,
                        place: first_place,
                        step: from.step,
                    },
                    Way {
                        node: first.node,
                        from,
                        to,
                        key,
                    },
                    Crossing {
                        level: goal_level,
                        place: last_place,
                        step: to.step,
                    },
                );
            }
        }
        unreachable!("the best score came from this cut")
    }
}
