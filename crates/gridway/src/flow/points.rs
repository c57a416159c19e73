//! Questions about given points: where each leads, what drains to it, and where nearby a gauge belongs.

use super::arrow::NO_DATA;
use super::forest::Stretch;
use super::tile::Tile;
use super::{Accumulation, End, Flow, Layer};
use crate::control::note;
use crate::error::{Result, bail};
use crate::geo::{Distance, Radius};
use crate::space::{Pos, Window};
use std::collections::BTreeMap;

/// The path from one point, and the catchment above it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// The point.
    pub from: Pos,
    /// How its path ends.
    pub end: End,
    /// The outlet, or the first loop cell reached.
    pub last: Pos,
    /// The moves to `last`.
    pub steps: u64,
    /// The cells that drain through the point, itself included.
    pub upstream: u64,
    /// Whether one of those is on the raster's border, so that the catchment may be cut off.
    pub touches_edge: bool,
    /// The index of the next point downstream.
    pub next: Option<usize>,
}

/// Where a point was moved to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// The cell.
    pub pos: Pos,
    /// How far it moved, in the unit of the radius.
    pub distance: f64,
}

/// The moves to the first cell at which a path stops, and that cell's index and end, packed; 0 until there is one.
#[derive(Clone, Copy, Default)]
struct Walk {
    steps: u64,
    stop: u64,
}

impl Stretch for Walk {
    fn then(self, rest: Self) -> Self {
        if self.stop == 0 {
            Self {
                steps: self.steps + rest.steps,
                stop: rest.stop,
            }
        } else {
            self
        }
    }
}

impl Flow {
    /// The indices of the points in each tile that has any.
    pub(super) fn by_tile(&self, points: &[Pos]) -> Result<BTreeMap<usize, Vec<usize>>> {
        let mut by_tile = BTreeMap::<_, Vec<_>>::new();
        for (index, &pos) in points.iter().enumerate() {
            self.shape().require("point", pos)?;
            by_tile
                .entry(self.tiles.tiling.tile_at(pos))
                .or_default()
                .push(index);
        }
        Ok(by_tile)
    }

    /// Solves the tiles that hold points, and picks a value for each point.
    fn at_points<S, T: Send>(
        &self,
        points: &[Pos],
        solve: impl Fn(&Tile) -> Result<S> + Sync,
        pick: impl Fn(&Tile, &S, Pos) -> T + Sync,
    ) -> Result<Vec<T>> {
        let (by_tile, mut picked) = (self.by_tile(points)?, Vec::new());
        let work = |tile: &Tile| {
            let solved = solve(tile)?;
            Ok(by_tile[&tile.index]
                .iter()
                .map(|&point| (point, pick(tile, &solved, points[point])))
                .collect::<Vec<_>>())
        };
        self.each_tile(
            "tracing",
            Some(&by_tile.keys().copied().collect::<Vec<_>>()),
            work,
            |found| {
                picked.extend(found);
                Ok(())
            },
        )?;
        picked.sort_unstable_by_key(|&(point, _)| point);
        Ok(picked.into_iter().map(|(_, value)| value).collect())
    }

    /// A layer's values at some points, without making all of it; NaN for no data in a layer of floats.
    pub fn values_at(&self, layer: &Layer, points: &[Pos]) -> Result<Vec<f64>> {
        let painter = self.painter(layer)?;
        self.at_points(points, &painter.paint, |tile, values, pos| {
            values.get(tile.window.index(pos))
        })
    }

    /// Follows each point downstream and measures its catchment. A point with no data is an error.
    ///
    /// ```
    /// use gridway::{End, Flow, Pos};
    ///
    /// let flow: Flow = "RRD\nUU.".parse()?;
    /// let trace = &flow.traces(&[Pos::new(0, 1)])?[0];
    /// assert_eq!((trace.end, trace.last, trace.steps, trace.upstream), (End::Pit, Pos::new(1, 2), 2, 4));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn traces(&self, points: &[Pos]) -> Result<Vec<Trace>> {
        if points.is_empty() {
            return Ok(Vec::new());
        }
        let upstream = self.values_at(&Layer::Accumulation(Accumulation::new()), points)?;
        if let Some(point) = upstream.iter().position(|&cells| cells == 0.0) {
            bail!(
                "the point {} has no data; --snap moves a point to a stream nearby",
                points[point]
            );
        }
        let touches = self.border_cells_above(points)?;
        let walks = self.walks(points)?;
        let mut next = vec![0; points.len()];
        if points.len() > 1 {
            let labels = self.labels(points)?;
            next = self.at_points(
                points,
                |tile| Ok(labels(tile)),
                |tile, ids, pos| ids[tile.next(tile.cell(pos))],
            )?;
        }
        let trace = |(point, &from): (usize, &Pos)| Trace {
            from,
            end: End::ALL[(walks[point].stop % 8) as usize - 1],
            last: self.shape().pos((walks[point].stop / 8) as usize),
            steps: walks[point].steps,
            upstream: upstream[point] as u64,
            touches_edge: touches[point] > 0,
            next: (next[point] as usize)
                .checked_sub(1)
                .filter(|&next| points[next] != from),
        };
        let traces: Vec<_> = points.iter().enumerate().map(trace).collect();
        let mut cut = traces
            .iter()
            .filter(|trace| trace.touches_edge)
            .map(|trace| trace.from);
        if let Some(first) = cut.next() {
            let more = Some(cut.count())
                .filter(|&more| more > 0)
                .map(|more| format!(", like {more} more,"));
            let more = more.unwrap_or_default();
            note(format!(
                "the catchment of {first}{more} reaches the raster's border and may be cut off"
            ));
        }
        Ok(traces)
    }

    fn border_cells_above(&self, points: &[Pos]) -> Result<Vec<u64>> {
        let own = |tile: &Tile| {
            let mut on_border = tile.filled(0u64);
            for cell in tile.rim().filter(|&cell| tile.arrows[cell] != NO_DATA) {
                on_border[cell] = self.shape().on_border(tile.pos(cell)).into();
            }
            on_border
        };
        let gathered = self.gathered(|tile| Ok(own(tile)))?;
        let solve = |tile: &Tile| {
            Ok(self
                .borders
                .inflows(tile.index, &gathered)
                .gather(tile, own(tile), |cells| cells))
        };
        self.at_points(points, solve, |tile, cells, pos| cells[tile.cell(pos)])
    }

    fn walks(&self, points: &[Pos]) -> Result<Vec<Walk>> {
        let walks = self.descent(|tile| {
            let mut walks: Vec<_> = tile
                .ones::<u64>()
                .into_iter()
                .map(|steps| Walk { steps, stop: 0 })
                .collect();
            let mut stop = |cell: usize, end: End| {
                walks[cell] = Walk {
                    steps: 0,
                    stop: self.shape().index(tile.pos(cell)) as u64 * 8 + end as u64,
                };
            };
            self.outlets(tile)
                .into_iter()
                .for_each(|cell| stop(cell, tile.end_at(cell).unwrap_or(End::NoData)));
            let within = tile.forest.loops().flatten().map(|&cell| cell as usize);
            self.shared_loop_cells(tile)
                .chain(within)
                .for_each(|cell| stop(cell, End::Loop));
            walks
        })?;
        self.at_points(
            points,
            |tile| Ok(walks(tile)),
            |tile, walks, pos| walks[tile.cell(pos)],
        )
    }

    /// Moves each point within `radius`: to the cell whose catchment is nearest to the point's stated area in km²,
    /// or with none stated, to the largest accumulation. Of equal cells it takes the closest, then the first.
    pub fn snap(&self, points: &[(Pos, Option<f64>)], radius: Distance) -> Result<Vec<Snapped>> {
        let radius = Radius::new(radius, self.georef(), self.shape(), "--snap")?;
        let mut best = vec![None; points.len()];
        for by_area in [false, true] {
            let chosen = points
                .iter()
                .enumerate()
                .filter(|(_, (_, area))| area.is_some() == by_area);
            let mut by_tile = BTreeMap::<usize, Vec<(usize, Window)>>::new();
            for (point, &(pos, _)) in chosen {
                self.shape().require("point", pos)?;
                let near = Window::around([pos].into_iter())
                    .grown(radius.reach(pos.row, self.shape()), self.shape());
                self.tiles
                    .tiling
                    .tiles_under(near)
                    .for_each(|tile| by_tile.entry(tile).or_default().push((point, near)));
            }
            if !by_tile.is_empty() {
                self.search(points, radius, by_area, &by_tile, &mut best)?;
            }
        }
        let snapped = |(found, (from, _)): (Option<Candidate>, &(Pos, _))| match found {
            Some((_, distance, pos)) => Ok(Snapped { pos, distance }),
            None => bail!("the point {from} has no cell with data within the --snap radius"),
        };
        best.into_iter().zip(points).map(snapped).collect()
    }

    fn search(
        &self,
        points: &[(Pos, Option<f64>)],
        radius: Radius,
        by_area: bool,
        by_tile: &BTreeMap<usize, Vec<(usize, Window)>>,
        best: &mut [Option<Candidate>],
    ) -> Result<()> {
        if by_area && self.georef().is_none() {
            self.ground("snapping to area_km2")?;
        }
        let layer = Layer::Accumulation(Accumulation::new().metric(by_area));
        let painter = self.painter(&layer)?;
        let better = |a: Candidate, b: Candidate| if b < a { b } else { a };
        let work = |tile: &Tile| {
            let sizes = (painter.paint)(tile)?;
            let best_near = |&(point, near): &(usize, Window)| {
                let (from, area) = points[point];
                let with_data = near
                    .overlap(tile.window)
                    .positions()
                    .filter(|&p| tile.arrows[tile.cell(p)] != NO_DATA);
                let candidates = with_data
                    .filter(|&pos| radius.covers(from.row, from.delta_to(pos)))
                    .map(|pos| {
                        let size = sizes.get(tile.window.index(pos));
                        (
                            area.map_or(-size, |area| (size - area).abs()),
                            radius.measure(from.row, from.delta_to(pos)),
                            pos,
                        )
                    });
                (point, candidates.reduce(better))
            };
            Ok(by_tile[&tile.index]
                .iter()
                .map(best_near)
                .collect::<Vec<_>>())
        };
        self.each_tile(
            "snapping",
            Some(&by_tile.keys().copied().collect::<Vec<_>>()),
            work,
            |found| {
                found.into_iter().for_each(|(point, new)| {
                    best[point] = best[point].into_iter().chain(new).reduce(better)
                });
                Ok(())
            },
        )
    }
}

/// A cell's misfit, its distance, and the cell: the least is the best.
type Candidate = (f64, f64, Pos);
