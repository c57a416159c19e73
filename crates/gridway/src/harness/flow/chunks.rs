//! The three steps as another scheduler runs them, on chunks of uneven sizes.

use super::plain::Plain;
use super::scene::{draw_cells, draw_weights, esri_code, globe};
use crate::flow::Encoding;
use crate::flow::chunks::{self, Chunk, Job};
use crate::grid::Raster;
use crate::harness::seeds::for_seeds;
use crate::random::Random;
use crate::space::{Pos, Shape, Window};

/// Sizes that add up to `length`.
fn draw_sizes(random: &mut Random, mut length: usize) -> Vec<usize> {
    let mut sizes = Vec::new();
    while length > 0 {
        let size = random.between(1, length.min(12));
        sizes.push(size);
        length -= size;
    }
    sizes
}

fn windows(heights: &[usize], widths: &[usize]) -> Vec<Window> {
    let mut windows = Vec::new();
    let mut top = 0;
    for &rows in heights {
        let mut left = 0;
        for &cols in widths {
            windows.push(Window::new(top..top + rows, left..left + cols));
            left += cols;
        }
        top += rows;
    }
    windows
}

/// Runs a job on random chunks, and asserts its value in each cell with data.
fn check(
    random: &mut Random,
    plain: &Plain,
    job: Job,
    weights: Option<&[f64]>,
    expected: impl Fn(Pos) -> f64,
) {
    let heights = draw_sizes(random, plain.rows);
    let widths = draw_sizes(random, plain.cols);
    let windows = windows(&heights, &widths);
    let crop = |window: Window, value: &dyn Fn(Pos) -> f64| {
        let values: Vec<_> = window.positions().map(value).collect();
        Raster::new(window.shape.rows, window.shape.cols, values).unwrap()
    };
    let mut inputs = Vec::new();
    for &window in &windows {
        let codes = crop(window, &|pos| esri_code(plain.cell(pos)).into());
        let codes = if plain.wraps {
            codes.with_georef(globe(plain.cols, -1.0))
        } else {
            codes
        };
        let weights = weights.map(|weights| crop(window, &|pos| weights[plain.index(pos)]));
        inputs.push((codes, weights));
    }
    let mut all = Vec::new();
    for ((codes, weights), &window) in inputs.iter().zip(&windows) {
        all.push(Chunk {
            codes,
            weights: weights.as_ref(),
            encoding: Encoding::Esri,
            window,
            whole: Shape {
                rows: plain.rows,
                cols: plain.cols,
            },
        });
    }

    let reports = all.iter().map(|chunk| chunks::survey(chunk).unwrap());
    let replies = chunks::join(&heights, &widths, reports.collect(), job).unwrap();
    assert_eq!(replies.len(), all.len());
    for (chunk, reply) in all.iter().zip(&replies) {
        let values = chunks::finish(chunk, reply, false).unwrap();
        for (index, pos) in chunk.window.positions().enumerate() {
            if plain.walk(pos).is_some() {
                assert_eq!(values.get(index), expected(pos), "{pos}");
            }
        }
    }
}

#[test]
fn chunks_give_counts() {
    for_seeds(40, |random| {
        let plain = draw_cells(random);
        let counts = plain.counts();
        check(random, &plain, Job::Accumulation, None, |pos| {
            counts[plain.index(pos)]
        });
    });
}

#[test]
fn chunks_of_a_globe_wrap_round() {
    for_seeds(40, |random| {
        let plain = draw_cells(random).round_the_globe();
        let counts = plain.counts();
        check(random, &plain, Job::Accumulation, None, |pos| {
            counts[plain.index(pos)]
        });
    });
}

#[test]
fn chunks_give_sums_of_weights() {
    for_seeds(40, |random| {
        let plain = draw_cells(random);
        let weights = draw_weights(random, &plain);
        let sums = plain.accumulation(|pos| weights[plain.index(pos)]);
        check(random, &plain, Job::Accumulation, Some(&weights), |pos| {
            sums[plain.index(pos)]
        });
    });
}

#[test]
fn chunks_give_basins() {
    for_seeds(40, |random| {
        let plain = draw_cells(random);
        let roots: Vec<_> = plain.basins().iter().map(|walk| walk.root()).collect();
        check(random, &plain, Job::Basins, None, |pos| {
            let root = plain.walk(pos).unwrap().root();
            (roots.binary_search(&root).unwrap() + 1) as f64
        });
    });
}

#[test]
fn chunks_give_fates() {
    for_seeds(40, |random| {
        let plain = draw_cells(random);
        check(random, &plain, Job::Fate, None, |pos| {
            f64::from(plain.walk(pos).unwrap().end as u8)
        });
    });
}
