//! Every output of flow, at any tile size, against the plain walks.

use super::plain_flow::Walks;
use super::{assert_close, for_seeds};
use crate::flow::arrow::{NO_DATA, PIT};
use crate::flow::{Accumulation, Encoding, End, Flow, Layer, Summary};
use crate::geo::{Distance, Georef};
use crate::grid::Raster;
use crate::random::Random;
use crate::space::{Heading, Pos, Shape};

const ESRI: [u8; 10] = [64, 128, 1, 2, 4, 8, 16, 32, 0, 247];

fn arrows(random: &mut Random, shape: Shape) -> Vec<u8> {
    let (pits, gaps, style) = (
        random.pick(&[0, 0, 5]),
        random.pick(&[0, 0, 3, 30]),
        random.below(3),
    );
    let (slope, noise) = (random.pick(&Heading::ALL), random.pick(&[0, 3, 20]));
    let arrow = |pos: Pos| match style {
        _ if random.percent(gaps) => NO_DATA,
        _ if random.percent(pits) => PIT,
        0 => slope.turned(7 + random.below(3)) as u8,
        // Rings around the centre make loops that cross many tiles.
        1 if !random.percent(noise) => {
            let (up, left, down, right) = (
                pos.row,
                pos.col,
                shape.rows - 1 - pos.row,
                shape.cols - 1 - pos.col,
            );
            let ring = up.min(left).min(down).min(right);
            let sides = [
                (up, right, Heading::E),
                (right, down, Heading::S),
                (down, left, Heading::W),
            ];
            sides
                .into_iter()
                .find(|&(side, ahead, _)| side == ring && ahead > ring)
                .map_or(Heading::N, |side| side.2) as u8
        }
        _ => random.below(8) as u8,
    };
    shape.positions().map(arrow).collect()
}

fn scene(random: &mut Random) -> (Flow, Walks, Vec<u8>) {
    let longest = random.pick(&[3, 10, 34]);
    let shape = Shape {
        rows: random.between(1, longest),
        cols: random.between(1, longest),
    };
    let arrows = arrows(random, shape);
    let codes: Vec<u8> = arrows
        .iter()
        .map(|&arrow| ESRI[usize::from(arrow)])
        .collect();
    let georef = Georef::metres([0.0, 400.0, 0.0, 0.0, 0.0, -300.0]).unwrap();
    let [rows, cols] = [(); 2].map(|()| random.pick(&[1, 2, 3, 5, 8, 13, 100]));
    let flow = Flow::with_tiles(
        Raster::of(shape, codes.into()).with_georef(georef),
        Encoding::Esri,
        Shape { rows, cols },
    );
    (flow.unwrap(), Walks::new(shape, &arrows), arrows)
}

#[track_caller]
fn check(flow: &Flow, layer: Layer, expected: impl Fn(usize) -> f64) {
    let raster = flow.layer(&layer).unwrap();
    (0..flow.shape().cells())
        .for_each(|cell| assert_close(raster.values.get(cell), expected(cell), &(cell, &layer)));
}

#[test]
fn the_summary_fates_basins_and_loops() {
    for_seeds(1200, |random| {
        let (flow, walks, _) = scene(random);
        let (roots, sizes, mut summary) = (
            walks.roots(),
            walks.accumulation(|_| 1.0),
            Summary::default(),
        );
        let end = |pos: Pos| walks.ends[walks.shape.index(pos)].unwrap().0;
        roots.iter().for_each(|&root| {
            summary.add_basin(end(root), || root, sizes[walks.shape.index(root)] as u64)
        });
        assert_eq!(flow.summary(), &summary);
        assert_eq!(summary.cells as usize, walks.ends.iter().flatten().count());
        check(&flow, Layer::Fate, |cell| {
            walks.ends[cell].map_or(0, |(end, _)| end as u8).into()
        });
        check(&flow, Layer::Basins, |cell| {
            walks
                .root(cell)
                .map_or(0, |root| roots.binary_search(&root).unwrap() + 1) as f64
        });
        let loops = roots
            .iter()
            .filter(|&&root| end(root) == End::Loop)
            .map(|&root| &walks.paths[walks.shape.index(root)]);
        assert!(flow.loops().unwrap().iter().eq(loops));
    });
}

#[test]
fn accumulations_distances_and_streams() {
    for_seeds(600, |random| {
        let (flow, walks, arrows) = scene(random);
        let (shape, cells) = (walks.shape, walks.accumulation(|_| 1.0));
        let unless_missing = |cell: usize, missing: f64, value: f64| {
            if arrows[cell] == NO_DATA {
                missing
            } else {
                value
            }
        };
        let sums = |sums: Accumulation| Layer::Accumulation(sums);
        check(&flow, sums(Accumulation::new()), |cell| cells[cell]);
        check(&flow, sums(Accumulation::new().exclude_self(true)), |i| {
            unless_missing(i, u32::MAX.into(), cells[i] - 1.0)
        });
        check(&flow, sums(Accumulation::new().metric(true)), |i| {
            unless_missing(i, f64::NAN, cells[i] * 0.12)
        });
        let weights: Vec<f64> = (0..shape.cells())
            .map(|_| random.below(99) as f64 / 8.0 - 2.0)
            .collect();
        let (rain, exclude) = (
            walks.accumulation(|pos| weights[shape.index(pos)]),
            random.percent(50),
        );
        let weighted = Accumulation::new()
            .weights(Raster::of(shape, weights.clone().into()))
            .exclude_self(exclude);
        check(&flow, sums(weighted), |i| {
            unless_missing(i, f64::NAN, rain[i] - weights[i] * f64::from(exclude))
        });
        let length = |cell: usize, of_move: fn(Pos, Pos) -> f64| match walks.ends[cell] {
            None | Some((End::Loop, _)) => f64::NAN,
            _ => walks.paths[cell]
                .windows(2)
                .map(|pair| of_move(pair[0], pair[1]))
                .sum(),
        };
        check(&flow, Layer::Distance, |cell| length(cell, |_, _| 1.0));
        let metres = |a: Pos, b: Pos| {
            (300.0 * a.row.abs_diff(b.row) as f64).hypot(400.0 * a.col.abs_diff(b.col) as f64)
        };
        check(&flow, Layer::DistanceMetres, |cell| length(cell, metres));
        check(&flow, Layer::Recode(Encoding::Ldd), |cell| {
            [8, 9, 6, 3, 2, 1, 4, 7, 5, 255][usize::from(arrows[cell])].into()
        });
        let min_cells = random.pick(&[1, 2, 6]);
        let orders = walks.orders(min_cells as f64);
        check(&flow, Layer::Streams(min_cells), |cell| orders[cell]);
        // The lines hold each move along a stream once, with the order of the cell that it leaves.
        let mut moves = Vec::new();
        for line in flow.streams(min_cells).unwrap() {
            moves.extend(
                line.cells
                    .windows(2)
                    .map(|pair| (pair[0], pair[1], f64::from(line.order))),
            );
        }
        moves.sort_by_key(|&(from, ..)| from);
        let on_streams = walks
            .paths
            .iter()
            .zip(&orders)
            .filter(|&(path, &order)| order > 0.0 && path.len() > 1);
        assert!(
            moves
                .into_iter()
                .eq(on_streams.map(|(path, &order)| (path[0], path[1], order)))
        );
    });
}

#[test]
fn traces_watersheds_and_snapping() {
    for_seeds(600, |random| {
        let (flow, walks, arrows) = scene(random);
        let (shape, cells) = (walks.shape, walks.accumulation(|_| 1.0));
        let with_data = (0..5)
            .map(|_| random.below(shape.cells()))
            .filter(|&cell| arrows[cell] != NO_DATA);
        let points: Vec<_> = with_data.map(|cell| shape.pos(cell)).collect();
        let first_point = |path: &[Pos]| {
            path.iter()
                .find_map(|pos| points.iter().position(|point| point == pos))
        };
        check(&flow, Layer::Watershed(points.clone()), |cell| {
            first_point(&walks.paths[cell]).map_or(0, |i| i + 1) as f64
        });
        let from_border = walks.accumulation(|pos| shape.on_border(pos).into());
        for (trace, &from) in flow.traces(&points).unwrap().iter().zip(&points) {
            let cell = shape.index(from);
            let (path, (end, steps)) = (&walks.paths[cell], walks.ends[cell].unwrap());
            assert_eq!(
                (trace.from, trace.end, trace.last, trace.steps),
                (from, end, path[steps], steps as u64)
            );
            assert_eq!(
                (trace.upstream as f64, trace.touches_edge),
                (cells[cell], from_border[cell] > 0.0)
            );
            assert_eq!(trace.next, first_point(&path[1..]));
        }
        let radius = random.pick(&[0.0, 1.5, 4.0]);
        let stated: Vec<_> = points
            .iter()
            .map(|&pos| {
                (
                    pos,
                    random
                        .percent(50)
                        .then(|| 0.01 + 0.12 * random.below(9) as f64),
                )
            })
            .collect();
        for (snapped, (from, area)) in flow
            .snap(&stated, Distance::Cells(radius))
            .unwrap()
            .into_iter()
            .zip(stated)
        {
            let away = |pos: Pos| {
                ((pos.row.abs_diff(from.row).pow(2) + pos.col.abs_diff(from.col).pow(2)) as f64)
                    .sqrt()
            };
            let misfit = |size: f64| area.map_or(-size, |area| (size * 0.12 - area).abs());
            let near = shape
                .positions()
                .filter(|&pos| away(pos) <= radius && arrows[shape.index(pos)] != NO_DATA);
            let best = near
                .map(|pos| (misfit(cells[shape.index(pos)]), away(pos), pos))
                .min_by(|a, b| a.partial_cmp(b).unwrap());
            assert_eq!(
                Some((snapped.distance, snapped.pos)),
                best.map(|(_, distance, pos)| (distance, pos))
            );
        }
    });
}
