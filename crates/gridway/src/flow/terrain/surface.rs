//! The filled surface: each tile's hollows, and the levels that the other tiles give them.

use super::border::Border;
use super::flood::{OUTSIDE, Spill, flood};
use super::frame::Frame;
use super::heights::{self, Extremes};
use super::hollows::{BARRIER, Hollows, OUTLET, higher};
use super::saddles::{Saddle, Saddles};
use crate::error::{Result, bail};
use crate::grid::Raster;
use crate::space::Pos;
use crate::tiles::{Numbered, Numbers, Part, Pass, Plan, Reader, Shelf, Source};
use fearless_simd::{Level, dispatch};
use std::sync::Arc;

/// The heights, and how to go over them.
pub(super) struct Site {
    pub heights: Arc<dyn Source>,
    pub plan: Plan,
    pub border: Border,
    /// By tile.
    pub sinks: Vec<Vec<Pos>>,
    pub level: Level,
}

impl Site {
    pub fn pass_over_heights(&self, task: &'static str) -> Pass<'_, Reader<'_>> {
        Pass::new(task, &self.plan, Reader::new(&*self.heights, &self.plan))
    }

    pub fn pass(&self, task: &'static str) -> Pass<'_, Numbers<'_>> {
        Pass::new(task, &self.plan, Numbers(&self.plan))
    }

    pub fn tile_of(&self, part: &Part) -> usize {
        self.plan.tiling.tile_at(part.window.corner)
    }
}

/// What leaves the raster, besides the sinks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    /// The cells beside the edge or no data are outlets.
    Open,
    Closed,
}

pub(super) struct Surface {
    /// Each cell's hollow: the low halves of their numbers, then the high ones if any are needed.
    hollows: Shelf<u16>,
    spills: Shelf<Spill>,
    /// The levels of all the open hollows. The outside comes first, then each tile's in turn.
    levels: Vec<f64>,
    /// For each tile, what is added to the number of an open hollow to find it there.
    firsts: Vec<u32>,
}

/// What a tile tells the others.
struct TileReport {
    open: usize,
    saddles: Vec<Saddle>,
    border: Vec<BorderHeight>,
    extremes: Extremes,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct BorderHeight {
    height: f64,
    hollow: u32,
}

fn shared_number(first: u32, hollow: u32) -> u32 {
    if hollow == OUTSIDE {
        OUTSIDE
    } else {
        first + hollow
    }
}

impl Surface {
    /// Also gives the filled height of each border cell. That is NaN for no data, and infinite
    /// where no outlet can be reached.
    pub fn new(site: &Site, edges: Edges) -> Result<(Self, Vec<f64>)> {
        let hollows = Shelf::new(&site.plan)?;
        let spills = Shelf::new(&site.plan)?;
        let mut firsts = Vec::new();
        let mut open = 1;
        let mut saddles = Vec::new();
        let mut border = Vec::with_capacity(site.border.len());
        let mut extremes = Extremes::NONE;
        site.pass_over_heights("filling").run(
            |part| dispatch!(site.level, _ => flood_tile(site, part, edges, &hollows, &spills)),
            |mut tile| {
                let first = open - 1;
                let Some(more) = u32::checked_add(first, tile.open as u32) else {
                    bail!("the tiles' borders have over 2^32 hollows; cut the raster into parts");
                };
                open = more;
                firsts.push(first);
                for saddle in &mut tile.saddles {
                    saddle.hollows = saddle.hollows.map(|hollow| shared_number(first, hollow));
                }
                for cell in &mut tile.border {
                    cell.hollow = shared_number(first, cell.hollow);
                }
                saddles.append(&mut tile.saddles);
                border.append(&mut tile.border);
                extremes.include(tile.extremes);
                Ok(())
            },
        )?;
        extremes.require_declared_nodata(site.heights.header())?;

        let between_tiles = |tile: &Numbered| Ok(saddles_to_other_tiles(site, tile, &border));
        site.pass("joining tiles")
            .append_to(&mut saddles, between_tiles)?;
        let shared_spills = flood(open as usize, 1, saddles).spills;
        let levels: Vec<f64> = shared_spills.iter().map(|spill| spill.level).collect();
        let filled = |cell: &BorderHeight| match cell.height {
            OUTLET | BARRIER => f64::NAN,
            height => higher(height, levels[cell.hollow as usize]),
        };
        let border_heights = border.iter().map(filled).collect();
        let surface = Self {
            hollows,
            spills,
            levels,
            firsts,
        };
        Ok((surface, border_heights))
    }

    /// Raises a tile's heights to the filled surface. No data stays NaN.
    #[inline(always)]
    pub fn fill(&self, tile: usize, frame: Frame, heights: &mut [f64]) -> Result<()> {
        let mut levels = Vec::new();
        for spill in self.spills.get(tile)?.iter() {
            let beyond = self.levels[shared_number(self.firsts[tile], spill.into) as usize];
            levels.push(higher(spill.level, beyond));
        }
        let hollows = self.hollows.get(tile)?;
        let shape = frame.window.shape;
        let (low_halves, high_halves) = hollows.split_at(shape.cells());
        let zeros = vec![0; shape.cols];
        let mut high_halves = high_halves.chunks(shape.cols);
        for (row, low_halves) in frame.rows().zip(low_halves.chunks(shape.cols)) {
            let halves = low_halves.iter().zip(high_halves.next().unwrap_or(&zeros));
            for (height, (&low, &high)) in heights[row].iter_mut().zip(halves) {
                *height = higher(levels[usize::from(high) << 16 | usize::from(low)], *height);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn flood_tile(
    site: &Site,
    part: &Part,
    edges: Edges,
    hollows_shelf: &Shelf<u16>,
    spills_shelf: &Shelf<Spill>,
) -> Result<TileReport> {
    let tile = site.tile_of(part);
    let frame = Frame::new(part.window);
    let mut heights = heights::framed(&part.raster, frame)?;
    let extremes = Extremes::of(&heights, frame, site.heights.header())?;
    let sinks = places_of_sinks(&site.sinks[tile], &part.raster, &heights, frame)?;
    let gap = if edges == Edges::Open {
        OUTLET
    } else {
        BARRIER
    };
    for height in &mut heights {
        *height = if height.is_nan() { gap } else { *height };
    }
    for (place, _) in site.border.round(tile).ring() {
        heights[place] = BARRIER;
    }

    let hollows = Hollows::new(&heights, frame, &sinks);
    let flooded = flood(
        hollows.count,
        hollows.open,
        hollows.saddles(&heights, frame),
    );
    let mut halves = frame.unframed(&hollows.of_cells, |hollow| hollow as u16);
    if hollows.count > 1 << 16 {
        halves.extend(frame.unframed(&hollows.of_cells, |hollow| (hollow >> 16) as u16));
    }
    hollows_shelf.put(tile, halves)?;
    spills_shelf.put(tile, flooded.spills)?;
    let border_height = |place: usize| BorderHeight {
        height: heights[place],
        hollow: hollows.of_cells[place],
    };
    Ok(TileReport {
        open: hollows.open,
        saddles: flooded.saddles,
        border: frame.border().map(border_height).collect(),
        extremes,
    })
}

fn places_of_sinks(
    sinks: &[Pos],
    raster: &Raster,
    heights: &[f64],
    frame: Frame,
) -> Result<Vec<usize>> {
    let mut places = Vec::new();
    for &sink in sinks {
        if heights[frame.place(sink)].is_nan() {
            return Err(raster.header.fault_at(sink, "a sink lies on no data"));
        }
        places.push(frame.place(sink));
    }
    Ok(places)
}

/// Each pair of neighbours is taken once, from its cell with the lesser number.
fn saddles_to_other_tiles(site: &Site, tile: &Numbered, border: &[BorderHeight]) -> Vec<Saddle> {
    let round = site.border.round(tile.index);
    let mut saddles = Saddles::new();
    for (number, pos) in site.border.cells(tile.index) {
        for neighbour in round.beside(pos) {
            if neighbour.number > number {
                let [own, other] = [border[number], border[neighbour.number]];
                saddles.add(own.hollow, other.hollow, higher(own.height, other.height));
            }
        }
    }
    saddles.finish()
}
