//! What flow says of the whole raster.

use super::plain::Cell;
use super::scene::{self, CELL_HEIGHT, CELL_KM2, CELL_WIDTH, Scene};
use crate::flow::{Accumulation, Encoding, End, Flow, Layer, Tuning};
use crate::grid::{Raster, Scale, Values};
use crate::harness::seeds::{for_seeds, vector_levels};
use crate::space::{Pos, Shape};

#[test]
fn the_summary_counts_ends_outlets_and_loops() {
    for_seeds(600, |random| {
        let Scene { flow, plain, .. } = Scene::draw(random);
        let summary = flow.summary();
        assert_eq!(summary.cells, plain.walks().count() as u64);
        for end in End::ALL {
            let ending = plain.walks().filter(|walk| walk.end == end);
            assert_eq!(summary.ending(end), ending.count() as u64);
        }
        let basins = plain.basins();
        let loops: Vec<_> = basins.iter().filter(|w| w.end == End::Loop).collect();
        assert_eq!(summary.loops, loops.len() as u64);
        assert_eq!(summary.outlets, (basins.len() - loops.len()) as u64);
        assert_eq!(summary.first_loop, loops.first().map(|walk| walk.root()));

        let mut sizes = vec![0; plain.cells.len()];
        for walk in plain.walks() {
            sizes[plain.index(walk.root())] += 1;
        }
        assert_eq!(Some(summary.largest_basin), sizes.into_iter().max());
    });
}

#[test]
fn a_fate_is_how_the_path_ends() {
    for_seeds(400, |random| {
        let scene = Scene::draw(random);
        scene.check(Layer::Fate, |pos| {
            match scene.plain.walk(pos).map(|walk| walk.end) {
                None => 0.0,
                Some(End::Edge) => 1.0,
                Some(End::Pit) => 2.0,
                Some(End::NoData) => 3.0,
                Some(End::Loop) => 4.0,
            }
        });
    });
}

#[test]
fn basins_are_numbered_in_the_order_of_their_roots() {
    for_seeds(800, |random| {
        let scene = Scene::draw(random);
        let roots: Vec<_> = scene.plain.basins().iter().map(|w| w.root()).collect();
        scene.check(Layer::Basins, |pos| match scene.plain.walk(pos) {
            Some(walk) => (roots.binary_search(&walk.root()).unwrap() + 1) as f64,
            None => 0.0,
        });
    });
}

#[test]
fn loops_are_listed_from_their_first_cells() {
    for_seeds(400, |random| {
        let Scene { flow, plain, .. } = Scene::draw(random);
        let loops = plain.basins().into_iter().filter(|w| w.end == End::Loop);
        let expected: Vec<_> = loops.map(|walk| walk.cells.clone()).collect();
        assert_eq!(flow.loops().unwrap(), expected);
    });
}

#[test]
fn accumulation_counts_the_cells_upstream() {
    for_seeds(400, |random| {
        let scene = Scene::draw(random);
        let counts = scene.plain.counts();
        let layer = Layer::Accumulation(Accumulation::new());
        scene.check_with_data(layer, 0.0, |cell| counts[cell]);
    });
}

#[test]
fn a_count_without_the_cell_itself_has_its_maximum_for_no_data() {
    for_seeds(150, |random| {
        let scene = Scene::draw(random);
        let counts = scene.plain.counts();
        let maximum = if scene.is_wide {
            u64::MAX as f64
        } else {
            u32::MAX.into()
        };
        let layer = Layer::Accumulation(Accumulation::new().exclude_self(true));
        assert_eq!(scene.flow.layer(&layer).unwrap().nodata(), Some(maximum));
        scene.check_with_data(layer, maximum, |cell| counts[cell] - 1.0);
    });
}

#[test]
fn counts_and_ids_have_64_bits_from_the_threshold_on() {
    assert_eq!(Tuning::default().wide_from as u64, (1 << 32) - 1);
    for_seeds(30, |random| {
        let Scene { flow, is_wide, .. } = Scene::draw(random);
        for layer in [Layer::Basins, Layer::Accumulation(Accumulation::new())] {
            match flow.layer(&layer).unwrap().values() {
                Values::U64(_) => assert!(is_wide),
                Values::U32(_) => assert!(!is_wide),
                other => panic!("{layer:?} gave {other:?}"),
            }
        }
    });
}

/// The tile is large enough for full vectors, and for more than one run of its comparisons.
#[test]
fn every_vector_level_solves_a_large_tile() {
    for_seeds(6, |random| {
        let plain = scene::draw_cells_of_size(random, 41, 117);
        let counts: Vec<u32> = plain.counts().iter().map(|&count| count as u32).collect();
        let outlets = plain.basins().into_iter().filter(|w| w.end != End::Loop);
        let outlets = outlets.count() as u64;
        let tile = Shape {
            rows: 256,
            cols: 256,
        };
        for level in vector_levels() {
            let tuning = Tuning {
                level,
                ..Tuning::default()
            };
            let flow = scene::solve(&plain, None, tile, tuning);
            assert_eq!(flow.summary().outlets, outlets, "{level:?}");
            let found = flow.accumulation().unwrap().into_values();
            assert!(found == Values::U32(counts.clone()), "{level:?}");
        }
    });
}

#[test]
fn accumulation_sums_weights() {
    for_seeds(400, |random| {
        let scene = Scene::draw(random);
        let plain = &scene.plain;
        let weights = scene::draw_weights(random, plain);
        let sums = plain.accumulation(|pos| weights[plain.index(pos)]);
        let exclude_self = random.percent(50);
        let options = Accumulation::new()
            .weights(Raster::new(plain.rows, plain.cols, weights.clone()).unwrap())
            .exclude_self(exclude_self);
        scene.check_with_data(Layer::Accumulation(options), f64::NAN, |cell| {
            sums[cell] - if exclude_self { weights[cell] } else { 0.0 }
        });
    });
}

#[test]
fn accumulation_sums_areas() {
    for_seeds(100, |random| {
        let scene = Scene::draw_flat(random);
        let counts = scene.plain.counts();
        let layer = Layer::Accumulation(Accumulation::new().metric(true));
        scene.check_with_data(layer, f64::NAN, |cell| counts[cell] * CELL_KM2);
    });
}

#[test]
fn a_distance_is_the_moves_to_the_outlet() {
    for_seeds(400, |random| {
        let scene = Scene::draw(random);
        scene.check(Layer::Distance, |pos| scene.plain.distance(pos, |_, _| 1.0));
    });
}

#[test]
fn a_distance_in_metres_follows_the_sides_of_the_cells() {
    fn metres(from: Pos, to: Pos) -> f64 {
        let down = CELL_HEIGHT * from.row.abs_diff(to.row) as f64;
        let across = CELL_WIDTH * from.col.abs_diff(to.col) as f64;
        down.hypot(across)
    }
    for_seeds(150, |random| {
        let scene = Scene::draw_flat(random);
        scene.check(Layer::DistanceMetres, |pos| {
            scene.plain.distance(pos, metres)
        });
    });
}

#[test]
fn recoding_writes_the_same_arrows_in_another_table_with_the_same_north() {
    for_seeds(50, |random| {
        let scene = Scene::draw(random);
        // A table of each type of value: its arrows from north, its pit and its no data.
        let custom = Encoding::Custom([30, 40, 50, 60, 70, 80, 10, 20]);
        let with_pit = Encoding::CustomWithPit([30, 40, 50, 60, 70, 80, 10, 20], 99);
        let tables = [
            (Encoding::Ldd, [8, 9, 6, 3, 2, 1, 4, 7], 5, 255),
            (Encoding::Saga, [0, 1, 2, 3, 4, 5, 6, 7], -1, -32768),
            (custom, [10, 20, 30, 40, 50, 60, 70, 80], 0, i32::MIN),
            (with_pit, [10, 20, 30, 40, 50, 60, 70, 80], 99, i32::MIN),
            (Encoding::Clockwise, [1, 2, 3, 4, 5, 6, 7, 8], 0, -32768),
        ];
        for (encoding, arrows, pit, no_data) in tables {
            scene.check(Layer::Recode(encoding), |pos| {
                let mut cell = scene.plain.cell(pos);
                if scene.is_mirrored {
                    cell = cell.mirrored();
                }
                f64::from(match cell {
                    Cell::Arrow(arrow) => arrows[arrow],
                    Cell::Pit => pit,
                    Cell::NoData => no_data,
                })
            });
        }
    });
}

#[test]
fn streams_have_strahler_orders() {
    for_seeds(400, |random| {
        let scene = Scene::draw(random);
        let min_cells = random.pick(&[0, 1, 2, 6]);
        let orders = scene.plain.orders(min_cells);
        scene.check_with_data(Layer::Streams(min_cells), 0.0, |cell| orders[cell].into());
    });
}

#[test]
fn stream_lines_hold_each_move_once_with_the_order_of_the_cell_it_leaves() {
    for_seeds(400, |random| {
        let Scene { flow, plain, .. } = Scene::draw(random);
        let min_cells = random.pick(&[1, 2, 6]);
        let orders = plain.orders(min_cells);
        let mut expected = Vec::new();
        for walk in plain.walks() {
            let order = orders[plain.index(walk.cells[0])];
            // A move across the seam of a globe is in no line.
            if order > 0
                && walk.cells.len() > 1
                && walk.cells[0].col.abs_diff(walk.cells[1].col) <= 1
            {
                expected.push((walk.cells[0], walk.cells[1], order));
            }
        }
        let mut moves = Vec::new();
        for stream in flow.streams(min_cells).unwrap() {
            for pair in stream.cells.windows(2) {
                moves.push((pair[0], pair[1], stream.order));
            }
        }
        moves.sort();
        assert_eq!(moves, expected);
    });
}

#[test]
fn stream_lines_begin_at_sources_and_confluences_in_row_major_order() {
    for_seeds(200, |random| {
        let Scene { flow, plain, .. } = Scene::draw_flat(random);
        let min_cells = random.pick(&[1, 2, 6]);
        let expected = super::rivers::starts(&plain, &plain.orders(min_cells));
        let streams = flow.streams(min_cells).unwrap();
        let starts: Vec<_> = streams.iter().map(|stream| stream.cells[0]).collect();
        assert_eq!(starts, expected);
    });
}

#[test]
fn a_scale_is_applied_to_weights_and_never_to_codes() {
    let mut codes = Raster::new(1, 3, vec![1u8, 1, 0]).unwrap();
    codes.header.scale = Scale::new(4.0, 10.0).unwrap();
    let layer = Layer::Accumulation(Accumulation::new().weights(codes.clone()));
    let flow = Flow::new(codes, Encoding::Esri).unwrap();
    let sums = flow.layer(&layer).unwrap().into_values();
    assert!(sums == Values::F64(vec![14.0, 28.0, 38.0]));
}
