//! Rivers as lines that widen downstream.

use super::colour::RIVER;
use super::frame::Frame;
use super::scene::Stroke;
use crate::grid::Raster;
use crate::space::{Heading, Pos};
use rustc_hash::FxHashSet;

/// In pixels.
const THINNEST: f64 = 0.8;
const WIDEST: f64 = 4.0;
/// Widths go up in steps of this much, so that a river is a few long lines.
const WIDTH_STEP: f64 = 0.2;

/// The cells in the frame that at least `least` drains through, joined along their arrows.
pub(super) fn strokes(upstream: &Raster, arrows: &[u8], least: f64, frame: &Frame) -> Vec<Stroke> {
    let shape = upstream.shape();
    let amount_at = |pos| upstream.values.get(shape.index(pos));
    let mut cells: Vec<Pos> = frame
        .extent
        .positions()
        .filter(|&pos| amount_at(pos) >= least)
        .collect();
    // Sources come first, so that each line is walked from its top.
    cells.sort_by(|&one, &other| amount_at(one).total_cmp(&amount_at(other)));
    let most = cells.last().map_or(least, |&pos| amount_at(pos));
    // A network of a few brooks gets no wide river.
    let span = (most / least).max(100.0).ln();
    let width_at = |pos| {
        let part = ((amount_at(pos) / least).ln() / span).powf(1.5);
        THINNEST + (part * (WIDEST - THINNEST) / WIDTH_STEP).round() * WIDTH_STEP
    };
    let next_of = |pos| {
        let heading = Heading::ALL.get(usize::from(arrows[shape.index(pos)]))?;
        let next = shape.neighbour(pos, *heading)?;
        (frame.extent.contains(next) && amount_at(next) >= least).then_some(next)
    };

    let centre = |pos: Pos| (pos.row as f64 + 0.5, pos.col as f64 + 0.5);
    // Large cells leave room for bolder lines.
    let boldness = (frame.cell_size() / 12.0).clamp(1.0, 1.6);
    let mut walked = FxHashSet::default();
    let mut strokes = Vec::new();
    for mut pos in cells {
        let width = width_at(pos);
        let mut points = vec![centre(pos)];
        while width_at(pos) == width && walked.insert(pos) {
            let Some(next) = next_of(pos) else {
                break;
            };
            points.push(centre(next));
            pos = next;
        }
        if points.len() > 1 {
            strokes.push(Stroke {
                points,
                width: width * boldness,
                colour: RIVER,
            });
        }
    }
    strokes
}
