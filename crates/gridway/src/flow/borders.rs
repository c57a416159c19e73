//! The graph of all tiles' border cells. Each leads to the cell at which its path enters the next tile.

use super::arrow::NO_DATA;
use super::forest::{Amount, Forest, Stretch};
use super::seeds::{BasinSeeds, Inflows};
use super::survey::{End, Mark, Port, Summary, Survey};
use super::tiling::{Rim, Tiling};
use crate::error::{Result, bail};
use crate::space::{Heading, Pos};
use std::ops::Range;

pub(super) struct Borders {
    pub tiling: Tiling,
    surveys: Vec<Survey>,
    /// Each tile's first node, then the spare node that every path ends in.
    first_nodes: Vec<usize>,
    next: Vec<u32>,
    forest: Forest,
    /// The nodes on loops, in order.
    looped: Vec<u32>,
    /// The roots that no tile could tell alone, in order: outlets into another tile's no data, and loops across tiles.
    shared_roots: Vec<Pos>,
    pub summary: Summary,
}

impl Borders {
    pub fn new(tiling: Tiling, surveys: Vec<Survey>) -> Result<Self> {
        let mut first_nodes = vec![0];
        surveys.iter().for_each(|survey| {
            first_nodes.push(first_nodes[first_nodes.len() - 1] + survey.ports.len())
        });
        if first_nodes[surveys.len()] > i32::MAX as usize {
            bail!("the tiles have over 2^31 border cells; use larger tiles");
        }
        let (next, forest, looped, shared_roots, summary) = Default::default();
        let mut borders = Self {
            tiling,
            surveys,
            first_nodes,
            next,
            forest,
            looped,
            shared_roots,
            summary,
        };
        borders.next.reserve_exact(borders.spare());
        (0..borders.surveys.len()).for_each(|tile| borders.link(tile));
        borders.sort();
        borders.summarise();
        Ok(borders)
    }

    fn spare(&self) -> usize {
        self.first_nodes[self.surveys.len()]
    }

    pub fn nodes(&self, tile: usize) -> Range<usize> {
        self.first_nodes[tile]..self.first_nodes[tile + 1]
    }

    /// Joins a tile's exits to their neighbours. An exit into no data turns out to be an outlet.
    fn link(&mut self, tile: usize) {
        let (rim, spare, first) = (
            Rim(self.tiling.window(tile)),
            self.spare() as u32,
            self.next.len(),
        );
        self.next.resize(self.first_nodes[tile + 1], spare);
        for slot in 0..rim.len() {
            let port = self.surveys[tile].ports[slot];
            if port.end.is_none() && port.exit as usize == slot {
                let ahead = rim
                    .pos(slot)
                    .ahead(Heading::from_index(port.arrow.into()), 1);
                let other = self.tiling.tile_at(ahead);
                let entry = Rim(self.tiling.window(other)).slot(ahead);
                if self.surveys[other].ports[entry].arrow == NO_DATA {
                    self.shared_roots.push(rim.pos(slot));
                    self.summary
                        .add_basin(End::NoData, || rim.pos(slot), port.cells.into());
                } else {
                    self.next[first + slot] = (self.first_nodes[other] + entry) as u32;
                }
            }
        }
        let ports = &mut self.surveys[tile].ports;
        for slot in 0..ports.len() {
            if ports[slot].end.is_none() {
                let exit = ports[slot].exit as usize;
                self.next[first + slot] = self.next[first + exit];
                if self.next[first + slot] == spare {
                    (ports[slot].end, ports[slot].mark) = (Some(End::NoData), ports[exit].mark);
                }
            }
        }
    }

    fn sort(&mut self) {
        let spare = self.spare();
        let mut waiting = vec![0u32; spare + 1];
        self.next
            .iter()
            .for_each(|&next| waiting[next as usize] += 1);
        waiting[spare] = u32::MAX;
        self.forest
            .sort(&mut waiting, spare, |node| self.next[node] as usize);
        self.looped = self.forest.loops().flatten().copied().collect();
        self.looped.sort_unstable();
    }

    /// The first cell of a loop across tiles, with its tile and mark.
    fn root_of(&self, nodes: &[u32]) -> (Pos, usize, Mark) {
        let first_on_path = |&node: &u32| {
            let tile = self
                .first_nodes
                .partition_point(|&first| first <= node as usize)
                - 1;
            let mark = self.surveys[tile].ports[node as usize - self.first_nodes[tile]].mark;
            (
                self.tiling.window(tile).pos(mark.index as usize),
                tile,
                mark,
            )
        };
        nodes.iter().map(first_on_path).min().unwrap_or_default()
    }

    fn summarise(&mut self) {
        let (inflows, mut summary) = (self.counts(), std::mem::take(&mut self.summary));
        for (tile, survey) in self.surveys.iter().enumerate() {
            summary.merge(&survey.summary);
            let ports = survey.ports.iter().zip(&inflows[self.nodes(tile)]);
            let mut ending: Vec<_> = ports
                .filter(|&(port, &inflow)| port.end.is_some() && inflow > 0)
                .collect();
            ending.sort_unstable_by_key(|(port, _)| port.mark);
            for basin in ending.chunk_by(|a, b| a.0.mark == b.0.mark) {
                let (port, more) = (basin[0].0, basin.iter().map(|(_, inflow)| **inflow).sum());
                summary.enlarge(port.end.unwrap_or(End::Loop), port.cells.into(), more);
            }
        }
        let loops: Vec<_> = self
            .forest
            .loops()
            .map(|nodes| (self.root_of(nodes).0, nodes[0] as usize))
            .collect();
        for (root, node) in loops {
            summary.add_basin(End::Loop, || root, inflows[node]);
            self.shared_roots.push(root);
        }
        self.shared_roots.sort_unstable();
        self.summary = summary;
    }

    pub fn sinks(&self) -> usize {
        self.surveys.iter().map(|survey| survey.sinks).sum()
    }

    fn ports(&self) -> impl Iterator<Item = (usize, &Port)> {
        self.surveys
            .iter()
            .flat_map(|survey| survey.ports.iter().enumerate())
    }

    /// What enters at each node from other tiles, given what each tile gathers by itself at its nodes.
    pub fn gather<T: Amount>(&self, own: impl Fn(usize, &Port) -> T) -> Vec<T> {
        let mut inflows = vec![T::default(); self.spare() + 1];
        for (node, (slot, port)) in self.ports().enumerate() {
            if port.end.is_none() && port.exit as usize == slot {
                let next = self.next[node] as usize;
                inflows[next] = inflows[next] + own(node, port);
            }
        }
        self.forest
            .gather(&mut inflows, |node| self.next[node] as usize);
        inflows
    }

    pub fn counts(&self) -> Vec<u64> {
        self.gather(|_, port| port.cells.into())
    }

    /// The slots at which a loop across tiles enters a tile.
    pub fn loop_entries(&self, tile: usize) -> impl Iterator<Item = usize> {
        let nodes = self.nodes(tile);
        let [from, to] = [nodes.start, nodes.end]
            .map(|end| self.looped.partition_point(|&node| (node as usize) < end));
        self.looped[from..to]
            .iter()
            .map(move |&node| node as usize - nodes.start)
    }

    /// A tile's part of what [`Borders::gather`] returned.
    pub fn inflows<T: Amount>(&self, tile: usize, gathered: &[T]) -> Inflows<T> {
        let mut slots = gathered[self.nodes(tile)].to_vec();
        let loops = self
            .loop_entries(tile)
            .map(|slot| (slot, std::mem::take(&mut slots[slot])))
            .collect();
        Inflows { slots, loops }
    }

    /// Extends each node's stretch, which runs to the end of its tile, to the whole path.
    pub fn descend<S: Stretch>(&self, mut stretches: Vec<S>) -> Vec<S> {
        stretches.reserve_exact(1);
        stretches.push(S::default());
        self.forest
            .descend(&mut stretches, |node| self.next[node] as usize);
        stretches
    }

    /// For each slot of a tile, the stretch that follows when the path has left the tile.
    pub fn onward<S: Stretch>(&self, tile: usize, descended: &[S]) -> Vec<S> {
        self.next[self.nodes(tile)]
            .iter()
            .map(|&next| descended[next as usize])
            .collect()
    }

    /// The roots in a tile that it could not tell alone.
    pub fn shared_roots(&self, tile: usize) -> Vec<Pos> {
        let window = self.tiling.window(tile);
        let before = |row, col| {
            self.shared_roots
                .partition_point(|&root| root < Pos::new(row, col))
        };
        let in_row = |row| {
            &self.shared_roots[before(row, window.cols().start)..before(row, window.cols().end)]
        };
        window.rows().flat_map(in_row).copied().collect()
    }

    /// The first cells of the loops across tiles.
    pub fn shared_loops(&self) -> impl Iterator<Item = Pos> {
        self.forest.loops().map(|nodes| self.root_of(nodes).0)
    }

    /// Each node's fate.
    pub fn fates(&self) -> Vec<u8> {
        let mut ends: Vec<u8> = self
            .ports()
            .map(|(_, port)| port.end.map_or(0, |end| end as u8))
            .collect();
        self.looped
            .iter()
            .for_each(|&node| ends[node as usize] = End::Loop as u8);
        self.descend(ends)
    }

    /// Numbers the basins in row-major order of their roots.
    pub fn basins(&self) -> Basins<'_> {
        let (across, mut total) = (self.tiling.across(), 0);
        let mut known_before = Vec::with_capacity(self.tiling.shape().rows * across);
        for band in self.surveys.chunks(across) {
            for roots in (0..band[0].roots_in_row.len())
                .flat_map(|row| band.iter().map(move |s| s.roots_in_row[row]))
            {
                known_before.push(total);
                total += u64::from(roots);
            }
        }
        let mut basins = Basins {
            borders: self,
            known_before,
            ids: Vec::new(),
        };
        let mut ids = Vec::with_capacity(self.spare() + 1);
        for (tile, survey) in self.surveys.iter().enumerate() {
            ids.extend(
                survey
                    .ports
                    .iter()
                    .map(|port| port.end.map_or(0, |_| basins.id(tile, port.mark))),
            );
        }
        for nodes in self.forest.loops() {
            let (_, tile, mark) = self.root_of(nodes);
            ids[nodes[0] as usize] = basins.id(tile, mark);
        }
        basins.ids = self.descend(ids);
        basins
    }
}

pub(super) struct Basins<'a> {
    borders: &'a Borders,
    /// For each row of each tile, in the raster's row-major order, the roots before it that tiles could tell alone.
    known_before: Vec<u64>,
    /// Each node's basin.
    ids: Vec<u64>,
}

impl Basins<'_> {
    fn id(&self, tile: usize, mark: Mark) -> u64 {
        let Borders {
            tiling,
            shared_roots,
            ..
        } = self.borders;
        let pos = tiling.window(tile).pos(mark.index as usize);
        let known = self.known_before[pos.row * tiling.across() + tile % tiling.across()]
            + u64::from(mark.rank);
        1 + known + shared_roots.partition_point(|&root| root < pos) as u64
    }

    pub fn seeds(&self, tile: usize) -> BasinSeeds {
        let shape = self.borders.tiling.window(tile).shape;
        let first_id = |row| {
            self.id(
                tile,
                Mark {
                    index: (row * shape.cols) as u32,
                    rank: 0,
                },
            )
        };
        BasinSeeds {
            first_ids: (0..shape.rows).map(first_id).collect(),
            shared_roots: self.borders.shared_roots(tile),
            onward: self.borders.onward(tile, &self.ids),
        }
    }
}
