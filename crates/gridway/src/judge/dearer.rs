//! Where a cheapest track needs an arrival that is not the cheapest at its cell.
//!
//! A dearer arrival wins only if going on from each of the cheapest arrivals there costs more in
//! all. The cost of going on comes from a search back from the goal. The winner always goes
//! straight on: were it to turn, a cheapest arrival could make the same move for no more, or would
//! have come from the next cell, which the route would then not reach by way of this one.

use super::textbook::{Track, corner_cost};
use crate::grid::kind;
use crate::route::Route;
use crate::space::{Heading, Headings, Pos, Shape};

/// For each heading, the least cost of arriving at each cell with it.
type Arriving = [(Heading, Vec<Vec<Option<u64>>>)];

/// A cell at which a program with one cost for each cell drops the route.
pub(crate) struct DearerArrival {
    pub cell: Pos,
    pub heading: Heading,
    pub cost: u64,
    /// The first in the tables, if several are as cheap.
    pub cheapest_heading: Heading,
    pub cheapest_cost: u64,
}

/// The dearer arrivals that win along a cheapest route, in its order.
pub(super) fn dearer_arrivals(arriving: &Arriving, route: &Route) -> Vec<DearerArrival> {
    let onward = Onward::new(arriving);
    let total = route.cost() as u64;
    let mut winners = Vec::new();
    for (cell, heading) in moves(route) {
        let arrivals = arrivals_at(arriving, cell);
        let cheapest = arrivals.iter().min_by_key(|&&(_, cost)| cost);
        let &(cheapest_heading, cheapest_cost) = cheapest.expect("the route arrives here");
        let cheapest_will_do = arrivals.iter().any(|&(other, cost)| {
            cost == cheapest_cost && cost + onward.cost(cell, other) == total
        });
        if !cheapest_will_do {
            winners.push(DearerArrival {
                cell,
                heading,
                cost: total - onward.cost(cell, heading),
                cheapest_heading,
                cheapest_cost,
            });
        }
    }
    winners
}

/// Each cell of a route after the start, with the heading on arriving there.
fn moves(route: &Route) -> Vec<(Pos, Heading)> {
    let mut moves = Vec::new();
    for leg in route.legs() {
        for step in 1..=leg.steps {
            moves.push((leg.from.ahead(leg.heading, step), leg.heading));
        }
    }
    moves
}

fn arrivals_at(arriving: &Arriving, cell: Pos) -> Vec<(Heading, u64)> {
    let mut arrivals = Vec::new();
    for (heading, costs) in arriving {
        if let Some(cost) = costs[cell.row][cell.col] {
            arrivals.push((*heading, cost));
        }
    }
    arrivals
}

/// The least costs from each cell to the goal.
struct Onward {
    shape: Shape,
    /// The least costs on the board turned half round. A way that arrives there with some heading
    /// is, in reverse, one that leaves the same cell of the real board with that heading.
    turned: Vec<[Option<u64>; 8]>,
}

impl Onward {
    fn new(arriving: &Arriving) -> Self {
        let (_, table) = &arriving[0];
        let shape = Shape {
            rows: table.len(),
            cols: table[0].len(),
        };
        // A cell that nothing reaches may as well be a wall.
        let mut kinds = Vec::with_capacity(shape.cells());
        for pos in shape.positions() {
            let is_reached = !arrivals_at(arriving, pos).is_empty();
            kinds.push(if is_reached { kind::OPEN } else { kind::WALL });
        }
        kinds.reverse();
        let turned = Track::new(shape, &kinds).least_costs();
        Self { shape, turned }
    }

    /// The least cost of going on from a cell of the route, having arrived with this heading.
    fn cost(&self, cell: Pos, heading: Heading) -> u64 {
        let leaving = &self.turned[self.shape.cells() - 1 - self.shape.index(cell)];
        let mut least = u64::MAX;
        for way in Headings::FOUR.iter() {
            if let Some(cost) = leaving[way as usize] {
                least = least.min(cost + u64::from(corner_cost(heading, way)));
            }
        }
        least
    }
}
