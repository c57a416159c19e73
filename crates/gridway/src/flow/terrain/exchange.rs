//! Passing distances across flats from tile to tile, until none changes.
//!
//! A flat may be far wider than a tile, and wind back into it. Each border cell keeps the least
//! distance found so far. One that a neighbour's lowers is a seed in its own tile, whose search may
//! lower others. A distance only falls, and is always that of a real way, so the end is the same in
//! any order.

use super::bits::Bits;
use super::border::Surroundings;
use super::descent::state;
use super::distances::{Distances, Seed, Sources};
use super::flats::{Shore, flat_cells};
use super::frame::Frame;
use super::surface::Site;
use crate::error::Result;
use crate::space::Pos;
use crate::tiles::{Numbered, Perimeter, Shelf};
use fearless_simd::dispatch;
use std::collections::BTreeMap;

/// A border cell.
#[derive(Clone, Copy)]
pub(super) struct BorderFlat {
    pub is_flat: bool,
    /// For a flat cell, its neighbours of the same height that are not flat. Until the tiles are
    /// joined, it also has the flat ones in other tiles.
    pub ways_out: u8,
    /// By shore.
    pub distances: [u32; 2],
}

/// Settles the border cells' distances from one shore. They begin as those within each tile.
pub(super) fn settle(
    site: &Site,
    states: &Shelf<u8>,
    flats: &mut [BorderFlat],
    shore: Shore,
) -> Result<()> {
    let mut exchange = Exchange {
        site,
        flats,
        shore: shore as usize,
        seeds: BTreeMap::new(),
    };
    for tile in 0..site.plan.tiling.count() {
        let round = site.border.round(tile);
        for (number, pos) in site.border.cells(tile) {
            let flat = exchange.flats[number];
            if shore == Shore::Low && flat.is_flat && flat.ways_out != 0 {
                exchange.lower(tile, number, 0);
            }
            exchange.tell_neighbours(&round, number, pos);
        }
    }
    while !exchange.seeds.is_empty() {
        exchange.search_from_seeds(states)?;
    }
    Ok(())
}

struct Exchange<'a> {
    site: &'a Site,
    flats: &'a mut [BorderFlat],
    shore: usize,
    /// By tile, the border cells that have been lowered since it was searched.
    seeds: BTreeMap<usize, Vec<usize>>,
}

impl Exchange<'_> {
    fn distance(&self, number: usize) -> u32 {
        self.flats[number].distances[self.shore]
    }

    fn lower(&mut self, tile: usize, number: usize, distance: u32) {
        if self.flats[number].is_flat && distance < self.distance(number) {
            self.flats[number].distances[self.shore] = distance;
            self.seeds.entry(tile).or_default().push(number);
        }
    }

    fn tell_neighbours(&mut self, round: &Surroundings, number: usize, pos: Pos) {
        let Some(further) = self.distance(number).checked_add(1) else {
            return;
        };
        for neighbour in round.beside(pos) {
            self.lower(neighbour.tile, neighbour.number, further);
        }
    }

    /// One round, over all the tiles that have seeds.
    fn search_from_seeds(&mut self, states: &Shelf<u8>) -> Result<()> {
        let seeds = std::mem::take(&mut self.seeds);
        let pass = self.site.pass("draining flats").only(seeds.keys().copied());
        let search = |tile: &Numbered| {
            let lowered =
                dispatch!(self.site.level, _ => self.search(tile, &seeds[&tile.index], states));
            Ok(vec![(tile.index, lowered?)])
        };
        for (tile, lowered) in pass.collect(search)? {
            let round = self.site.border.round(tile);
            for Lowered {
                number,
                pos,
                distance,
            } in lowered
            {
                // A tile before this one may have lowered it further.
                if distance <= self.distance(number) {
                    self.flats[number].distances[self.shore] = distance;
                    self.tell_neighbours(&round, number, pos);
                }
            }
        }
        Ok(())
    }

    /// The border cells that these seeds lower, and the seeds themselves.
    #[inline(always)]
    fn search(&self, tile: &Numbered, seeds: &[usize], states: &Shelf<u8>) -> Result<Vec<Lowered>> {
        let frame = Frame::new(tile.window);
        let first = self.site.border.of_tile(tile.index).start;
        let mut lowered = Vec::new();
        let mut sources = Sources {
            shore: Bits::empty(frame),
            seeds: Vec::new(),
            farthest: 0,
            digits: usize::MAX,
        };
        for &number in seeds {
            let pos = Perimeter(tile.window).pos(number - first);
            let distance = self.distance(number);
            let place = frame.place(pos);
            sources.seeds.push(Seed { distance, place });
            lowered.push(Lowered {
                number,
                pos,
                distance,
            });
        }
        let flat_border = || {
            let cells = self.site.border.cells(tile.index);
            cells.filter(|&(number, _)| self.flats[number].is_flat)
        };
        // Beyond the greatest distance on the border, nothing can be lowered.
        for (number, _) in flat_border() {
            sources.farthest = self.distance(number).max(sources.farthest);
        }
        let states = frame.framed(&states.get(tile.index)?, state::NO_DATA);
        let distances = Distances::new(frame, &flat_cells(frame, &states), sources);
        for (number, pos) in flat_border() {
            let distance = distances.get(frame.place(pos));
            if distance < self.distance(number) {
                lowered.push(Lowered {
                    number,
                    pos,
                    distance,
                });
            }
        }
        Ok(lowered)
    }
}

/// A border cell's new distance.
struct Lowered {
    number: usize,
    pos: Pos,
    distance: u32,
}
