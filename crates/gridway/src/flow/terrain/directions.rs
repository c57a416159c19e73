//! The passes from the filled surface to each cell's direction.

use super::descent::{Descent, Order, Spacing, state};
use super::distances::{Distances, Seed, Sources, UNREACHED};
use super::exchange::{self, BorderFlat};
use super::flats::{self, Shore};
use super::frame::Frame;
use super::heights;
use super::surface::{Edges, Site, Surface};
use crate::control::note;
use crate::error::Result;
use crate::grid::Raster;
use crate::space::Heading;
use crate::tiles::{Numbered, Part, Shelf};
use fearless_simd::dispatch;

/// The ESRI codes of the directions, in the order that breaks ties. Then a pit, and no data.
const CODES: [u8; 10] = [1, 64, 16, 4, 128, 32, 8, 2, 0, NO_DATA];
/// In ESRI's table 255 would be a pit.
pub(super) const NO_DATA: u8 = 247;

/// `is_flipped` says that north is the row below.
fn order_of_ties(is_flipped: bool) -> Order {
    use Heading::*;
    if is_flipped {
        [E, S, W, N, SE, SW, NW, NE]
    } else {
        [E, N, W, S, NE, NW, SW, SE]
    }
}

/// The filled surface under either kind of edge.
pub(super) struct Filling {
    /// With the sinks as the only outlets, if that was asked for.
    closed: Option<Surface>,
    /// For all the ground, or for what is cut off from the sinks.
    open: Surface,
}

/// A tile's filled heights, in its frame.
pub(super) struct Filled {
    pub heights: Vec<f64>,
    /// With closed edges, the cells that no sink drains. Otherwise empty.
    cut_off: Vec<bool>,
}

impl Filling {
    /// Also gives the filled heights of the border cells.
    pub fn new(site: &Site, edges: Edges) -> Result<(Self, Vec<f64>)> {
        let (open, mut border_heights) = Surface::new(site, Edges::Open)?;
        let mut filling = Self { closed: None, open };
        if edges == Edges::Closed {
            let (closed, closed_heights) = Surface::new(site, Edges::Closed)?;
            filling.closed = Some(closed);
            for (height, closed) in border_heights.iter_mut().zip(closed_heights) {
                if closed.is_finite() {
                    *height = closed;
                }
            }
        }
        Ok((filling, border_heights))
    }

    #[inline(always)]
    pub fn tile(&self, tile: usize, frame: Frame, raster: &Raster) -> Result<Filled> {
        let mut heights = heights::framed(raster, frame)?;
        let mut cut_off = Vec::new();
        let Some(closed) = &self.closed else {
            self.open.fill(tile, frame, &mut heights)?;
            return Ok(Filled { heights, cut_off });
        };
        let mut open_heights = heights.clone();
        self.open.fill(tile, frame, &mut open_heights)?;
        closed.fill(tile, frame, &mut heights)?;
        for (height, open_height) in heights.iter_mut().zip(open_heights) {
            cut_off.push(height.is_infinite());
            if height.is_infinite() {
                *height = open_height;
            }
        }
        Ok(Filled { heights, cut_off })
    }
}

pub(super) struct Directions<'a> {
    site: &'a Site,
    filling: &'a Filling,
    order: Order,
    spacing: Spacing,
    /// Each tile's states, and in the end its codes.
    cells: Shelf<u8>,
}

/// What a tile tells the others.
struct TileReport {
    border: Vec<BorderFlat>,
    cut_off: usize,
}

impl<'a> Directions<'a> {
    pub fn new(site: &'a Site, filling: &'a Filling, is_flipped: bool) -> Result<Self> {
        let header = site.heights.header();
        Ok(Self {
            site,
            filling,
            order: order_of_ties(is_flipped),
            spacing: Spacing::new(header.georef(), header.shape),
            cells: Shelf::new(&site.plan)?,
        })
    }

    /// Each tile's ESRI codes.
    pub fn solve(self, border_heights: Vec<f64>) -> Result<Shelf<u8>> {
        let site = self.site;
        let mut flats = Vec::with_capacity(site.border.len());
        let mut cut_off = 0;
        site.pass_over_heights("finding slopes").run(
            |part| dispatch!(site.level, _ => self.descend(part, &border_heights)),
            |tile| {
                flats.extend(tile.border);
                cut_off += tile.cut_off;
                Ok(())
            },
        )?;
        drop(border_heights);
        if cut_off > 0 {
            note(format!(
                "no data cuts {cut_off} cells off from every sink, so they drain as usual"
            ));
        }
        self.drop_flat_ways_out(&mut flats);
        for shore in Shore::BOTH {
            exchange::settle(site, &self.cells, &mut flats, shore)?;
        }
        let finish = |tile: &Numbered| dispatch!(site.level, _ => self.finish(tile, &flats));
        site.pass("draining flats").run(finish, Ok)?;
        Ok(self.cells)
    }

    #[inline(always)]
    fn descend(&self, part: &Part, border_heights: &[f64]) -> Result<TileReport> {
        let tile = self.site.tile_of(part);
        let frame = Frame::new(part.window);
        let Filled {
            mut heights,
            cut_off,
        } = self.filling.tile(tile, frame, &part.raster)?;
        for (place, number) in self.site.border.round(tile).ring() {
            heights[place] = border_heights[number];
        }
        let drains_out = |place: usize| cut_off.get(place).is_none_or(|&is_cut_off| is_cut_off);
        let mut descent = Descent::new(&heights, frame, &self.order, &self.spacing, drains_out);
        for &sink in &self.site.sinks[tile] {
            descent.states[frame.place(sink)] = state::PIT;
        }
        descent.leave_flats(frame, &self.order);

        let Descent {
            mut states,
            level_with,
        } = descent;
        let mut border = Vec::new();
        for place in frame.border() {
            let is_flat = states[place] & state::FLAT != 0;
            if is_flat {
                // Its way out may prove to be another tile's flat.
                states[place] = states[place] & !state::WAY | state::UNDECIDED;
            }
            border.push(BorderFlat {
                is_flat,
                ways_out: level_with[place],
                distances: [UNREACHED; 2],
            });
        }
        if border.iter().any(|cell| cell.is_flat) {
            let flats = flats::flat_cells(frame, &states);
            for shore in Shore::BOTH {
                let sources = Sources {
                    shore: shore.cells(frame, &states),
                    seeds: Vec::new(),
                    farthest: UNREACHED,
                    digits: usize::MAX,
                };
                let distances = Distances::new(frame, &flats, sources);
                for (cell, place) in border.iter_mut().zip(frame.border()) {
                    if cell.is_flat {
                        cell.distances[shore as usize] = distances.get(place);
                    }
                }
            }
        }
        self.cells
            .put(tile, frame.unframed(&states, |state| state))?;
        Ok(TileReport {
            border,
            cut_off: cut_off.iter().filter(|&&is_cut_off| is_cut_off).count(),
        })
    }

    /// Now that every tile has told which of its border cells are flat.
    fn drop_flat_ways_out(&self, flats: &mut [BorderFlat]) {
        let border = &self.site.border;
        for tile in 0..border.tiling.count() {
            let round = border.round(tile);
            for (number, pos) in border.cells(tile) {
                if !flats[number].is_flat {
                    continue;
                }
                for (way, heading) in self.order.into_iter().enumerate() {
                    if flats[number].ways_out & 1 << way != 0
                        && let Some(neighbour) = round.cell_at(pos.ahead(heading, 1))
                        && flats[neighbour.number].is_flat
                    {
                        flats[number].ways_out &= !(1 << way);
                    }
                }
            }
        }
    }

    /// Gives a tile's flat cells their ways, and turns its states into codes.
    #[inline(always)]
    fn finish(&self, tile: &Numbered, flats: &[BorderFlat]) -> Result<()> {
        let frame = Frame::new(tile.window);
        let mut states = frame.framed(&self.cells.get(tile.index)?, state::NO_DATA);
        let border = &flats[self.site.border.of_tile(tile.index)];
        for (cell, place) in border.iter().zip(frame.border()) {
            if cell.is_flat && cell.ways_out != 0 {
                states[place] = states[place] & !state::WAY | cell.ways_out.trailing_zeros() as u8;
            }
        }
        let flat_cells = flats::flat_cells(frame, &states);
        let mut remainders: Vec<u8> = states.iter().map(|state| state & state::FLAT).collect();
        remainders.resize(frame.len().next_multiple_of(8), 0);
        for shore in Shore::BOTH {
            let mut seeds = Vec::new();
            for (cell, place) in border.iter().zip(frame.border()) {
                let distance = cell.distances[shore as usize];
                if distance != UNREACHED {
                    seeds.push(Seed { distance, place });
                }
            }
            let sources = Sources {
                shore: shore.cells(frame, &states),
                seeds,
                farthest: UNREACHED,
                digits: 2,
            };
            Distances::new(frame, &flat_cells, sources)
                .add_remainders(&mut remainders, shore.unit());
        }
        for (place, number) in self.site.border.round(tile.index).ring() {
            if flats[number].is_flat {
                remainders[place] = flats::remainders(flats[number].distances);
            }
        }
        flats::decide(&mut states, &remainders, frame, &self.order);
        let codes = frame.unframed(&states, code_of);
        self.cells.put(tile.index, codes)
    }
}

/// Comparing with each state in turn vectorises, where a look-up would not.
#[inline(always)]
fn code_of(state: u8) -> u8 {
    let mut code = 0;
    for (way, &its_code) in CODES.iter().enumerate() {
        code |= if state & state::WAY == way as u8 {
            its_code
        } else {
            0
        };
    }
    code
}
