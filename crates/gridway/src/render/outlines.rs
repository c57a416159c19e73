//! The lines between areas of a map, and colours that tell neighbouring areas apart.

use super::frame::Frame;
use super::place::middle;
use crate::grid::Raster;
use crate::space::{Pos, Shape};
use std::collections::{BTreeMap, BTreeSet};

/// A side of a sample, from one of its corners to the next, and the areas on either hand.
pub(super) struct Edge {
    ends: [Pos; 2],
    pub areas: [usize; 2],
}

/// The edges between samples whose middle cells have different `ids`. All round the frame is 0.
pub(super) fn edges(ids: &Raster, frame: &Frame) -> Vec<Edge> {
    let samples = frame.samples();
    let mut sampled = Vec::with_capacity(samples.cells());
    for pos in samples.positions() {
        let cell = middle(frame.cells_of(pos));
        sampled.push(ids.values.get(ids.shape().index(cell)) as usize);
    }
    let area_at = |row, col| {
        let pos = Pos::new(row, col);
        if samples.contains(pos) {
            sampled[samples.index(pos)]
        } else {
            0
        }
    };

    let corners = Shape {
        rows: samples.rows + 1,
        cols: samples.cols + 1,
    };
    let mut edges = Vec::new();
    for corner in corners.positions() {
        let Pos { row, col } = corner;
        let own = area_at(row, col);
        let top = (area_at(row.wrapping_sub(1), col), Pos::new(row, col + 1));
        let left = (area_at(row, col.wrapping_sub(1)), Pos::new(row + 1, col));
        for (other, end) in [top, left] {
            if other != own {
                edges.push(Edge {
                    ends: [corner, end],
                    areas: [own, other],
                });
            }
        }
    }
    edges
}

/// Edges joined end to end, as rows and columns from the grid's first corner.
pub(super) fn lines<'a>(
    edges: impl Iterator<Item = &'a Edge>,
    frame: &Frame,
) -> Vec<Vec<(f64, f64)>> {
    let mut links = BTreeMap::<Pos, Vec<Pos>>::new();
    for &Edge { ends: [a, b], .. } in edges {
        links.entry(a).or_default().push(b);
        links.entry(b).or_default().push(a);
    }
    let on_grid = |corner| {
        let cell = frame.cells_of(corner).corner;
        (cell.row as f64, cell.col as f64)
    };
    let mut lines = Vec::new();
    while let Some(mut corner) = links.keys().next().copied() {
        let mut line = vec![on_grid(corner)];
        while let Some(next) = links.get(&corner).map(|others| others[0]) {
            unlink(&mut links, corner, next);
            unlink(&mut links, next, corner);
            line.push(on_grid(next));
            corner = next;
        }
        lines.push(line);
    }
    lines
}

fn unlink(links: &mut BTreeMap<Pos, Vec<Pos>>, from: Pos, to: Pos) {
    let others = links.entry(from).or_default();
    others.retain(|&other| other != to);
    if others.is_empty() {
        links.remove(&from);
    }
}

/// For each area from 0 to `areas`, one of so many `colours`: the first that the fewest of its
/// neighbours have, counting from a different one each time.
pub(super) fn colouring(edges: &[Edge], areas: usize, colours: usize) -> Vec<usize> {
    let mut earlier_neighbours = vec![BTreeSet::new(); areas + 1];
    for &Edge { areas: [a, b], .. } in edges {
        if a.min(b) > 0 {
            earlier_neighbours[a.max(b)].insert(a.min(b));
        }
    }
    let mut chosen = vec![0; areas + 1];
    for area in 1..=areas {
        let mut uses = vec![0; colours];
        for &neighbour in &earlier_neighbours[area] {
            uses[chosen[neighbour]] += 1;
        }
        let in_turn = (0..colours).map(|step| (area - 1 + step) % colours);
        chosen[area] = in_turn.min_by_key(|&colour| uses[colour]).unwrap_or(0);
    }
    chosen
}
