//! Lines through the whole raster: streams with their Strahler orders, and loops.

use super::Flow;
use super::arrow::NO_DATA;
use super::tile::Tile;
use crate::error::Result;
use crate::space::{Heading, Pos, Shape};
use crate::{control, memory};

/// A stretch of stream from a source or a confluence to the next confluence or the outlet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stream {
    /// Its Strahler order: 1 from a source, and one more where two of the highest order meet.
    pub order: u8,
    /// Its cells, downstream. The last is the first of the next stream, if there is one.
    pub cells: Vec<Pos>,
}

pub(super) struct Network {
    shape: Shape,
    arrows: Vec<u8>,
    /// 0 off the streams.
    pub orders: Vec<u8>,
}

fn ahead(shape: Shape, arrows: &[u8], pos: Pos) -> Option<Pos> {
    let next = shape.neighbour(
        pos,
        *Heading::ALL.get(usize::from(arrows[shape.index(pos)]))?,
    )?;
    (arrows[shape.index(next)] != NO_DATA).then_some(next)
}

/// The order below a meeting of streams.
fn confluence(orders: impl Iterator<Item = u8>) -> u8 {
    let (highest, second) = orders.fold((0, 0), |(first, second), order| {
        (first.max(order), second.max(first.min(order)))
    });
    highest + u8::from(highest == second)
}

impl Network {
    fn next(&self, pos: Pos) -> Option<Pos> {
        ahead(self.shape, &self.arrows, pos)
    }

    fn order(&self, pos: Pos) -> u8 {
        self.orders[self.shape.index(pos)]
    }

    /// The stream cells that lead to `pos`.
    fn inflows(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let from = move |heading: Heading| {
            let neighbour = self.shape.neighbour(pos, heading.reversed())?;
            (self.arrows[self.shape.index(neighbour)] == heading as u8 && self.order(neighbour) > 0)
                .then_some(neighbour)
        };
        Heading::ALL.into_iter().filter_map(from)
    }

    /// Replaces [`PENDING`] by orders. A loop is one confluence of all that enters it.
    fn rank(&mut self) -> Result<()> {
        for start in self.shape.positions() {
            if start.col == 0 {
                control::progress("ordering streams", start.row, self.shape.rows)?;
            }
            let mut cell = Some(start);
            while let Some(pos) = cell.filter(|&pos| self.order(pos) == PENDING)
                && self
                    .inflows(pos)
                    .all(|inflow| self.order(inflow) != PENDING)
            {
                self.orders[self.shape.index(pos)] =
                    confluence(self.inflows(pos).map(|inflow| self.order(inflow)));
                cell = self.next(pos);
            }
        }
        for start in self.shape.positions() {
            if self.order(start) == PENDING {
                let cells = around(self.shape, &self.arrows, start);
                let entering = cells
                    .iter()
                    .flat_map(|&pos| self.inflows(pos))
                    .map(|inflow| self.order(inflow));
                let order = confluence(entering.filter(|&order| order != PENDING));
                cells
                    .into_iter()
                    .for_each(|pos| self.orders[self.shape.index(pos)] = order);
            }
        }
        Ok(())
    }
}

const PENDING: u8 = u8::MAX;

/// The cells of the loop through `start`.
fn around(shape: Shape, arrows: &[u8], start: Pos) -> Vec<Pos> {
    std::iter::successors(Some(start), |&pos| {
        ahead(shape, arrows, pos).filter(|&next| next != start)
    })
    .collect()
}

impl Flow {
    pub(super) fn network(&self, min_cells: u64) -> Result<Network> {
        self.require_unlimited("--streams")?;
        let counts = self.borders.counts();
        let orders = self.bytes(|tile| {
            let counts = self.borders.inflows(tile.index, &counts).gather(
                tile,
                tile.ones::<u64>(),
                |cells| cells,
            );
            Ok(tile.unframed(
                &counts,
                0,
                |cells| if cells >= min_cells { PENDING } else { 0 },
            ))
        })?;
        let mut network = Network {
            shape: self.shape(),
            arrows: self.arrows()?,
            orders,
        };
        network.rank()?;
        Ok(network)
    }

    /// The streams: the cells that at least `min_cells` cells drain through, cut at their confluences.
    pub fn streams(&self, min_cells: u64) -> Result<Vec<Stream>> {
        let network = self.network(min_cells)?;
        let cells = network.orders.iter().filter(|&&order| order > 0).count();
        memory::check(cells as f64 * 64.0, || format!("streams of {cells} cells"))?;
        let is_head = |pos: Pos| network.order(pos) > 0 && network.inflows(pos).count() != 1;
        let from = |head: Pos| {
            let mut cells = vec![head];
            while let Some(next) = network.next(cells[cells.len() - 1]) {
                cells.push(next);
                if next == head || is_head(next) {
                    break;
                }
            }
            Stream {
                order: network.order(head),
                cells,
            }
        };
        let mut streams: Vec<_> = self
            .shape()
            .positions()
            .filter(|&pos| is_head(pos))
            .map(from)
            .collect();
        // A loop that no stream enters has no head.
        let unfed = |cells: &Vec<Pos>| {
            network.order(cells[0]) > 0 && !cells.iter().any(|&pos| is_head(pos))
        };
        streams.extend(
            self.loops()?
                .into_iter()
                .filter(unfed)
                .map(|cells| from(cells[0])),
        );
        Ok(streams)
    }

    /// Each loop's cells in order, from its first in row-major order. The loops come in the order of those.
    pub fn loops(&self) -> Result<Vec<Vec<Pos>>> {
        self.require_unlimited("--list-loops")?;
        if self.summary().loops == 0 {
            return Ok(Vec::new());
        }
        let most = self.summary().ending(super::End::Loop);
        memory::check(most as f64 * 40.0, || {
            format!("listing the loops of {most} cells")
        })?;
        let mut firsts: Vec<_> = self.borders.shared_loops().collect();
        let within = |tile: &Tile| {
            Ok(tile
                .forest
                .loops()
                .map(|cells| tile.pos(cells[0] as usize))
                .collect::<Vec<_>>())
        };
        self.each_tile("listing loops", None, within, |found| {
            firsts.extend(found);
            Ok(())
        })?;
        firsts.sort_unstable();
        let arrows = self.arrows()?;
        Ok(firsts
            .into_iter()
            .map(|first| around(self.shape(), &arrows, first))
            .collect())
    }
}
