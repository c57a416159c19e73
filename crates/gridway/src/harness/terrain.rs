//! Directions from heights against the rule as the manual states it, applied cell by cell.

use super::plain_terrain::Landscape;
use super::seeds::{for_seeds, vector_levels};
use crate::control::Control;
use crate::flow::{End, North, Terrain, TerrainOptions};
use crate::geo::Georef;
use crate::grid::{Raster, ValueType};
use crate::random::Random;
use crate::space::{Pos, Shape};
use crate::tiles::Plan;
use std::sync::Arc;

const NODATA: f64 = 120.0;

/// Whole numbers from 0 to 99, so that every type holds them.
fn draw_height(random: &mut Random, kind: usize, pos: Pos, shape: Shape) -> usize {
    let from_bottom = shape.rows - 1 - pos.row;
    let from_right = shape.cols - 1 - pos.col;
    let ring = pos.row.min(pos.col).min(from_bottom).min(from_right);
    match kind {
        // Noise, with many ties and with few.
        0 => random.below(3),
        1 => random.below(100),
        // A flat with a few bumps and holes.
        2 => 5 + usize::from(random.percent(4)) - usize::from(random.percent(1)),
        // Terraces.
        3 => (pos.row + 2 * pos.col) / 9 + usize::from(random.percent(2)),
        // A bowl with one notch in its rim.
        4 if ring == 0 && pos != Pos::new(0, 1) => 50,
        4 => 9 - ring.min(9) + random.below(2),
        // Walls in rings with one gap each, on alternate sides: a flat that winds inward.
        _ => {
            let gap_row = if ring.is_multiple_of(4) {
                ring
            } else {
                shape.rows - 1 - ring
            };
            let is_gap = pos == Pos::new(gap_row, shape.cols / 2);
            if ring.is_multiple_of(2) && !is_gap {
                9
            } else {
                1
            }
        }
    }
}

fn draw_landscape(random: &mut Random, longest_side: usize) -> Landscape {
    let shape = Shape {
        rows: random.between(1, longest_side),
        cols: random.between(1, longest_side),
    };
    let kind = random.below(6);
    let gaps = random.pick(&[0, 0, 0, 2, 35]);
    let mut heights = Vec::new();
    for pos in shape.positions() {
        let height = draw_height(random, kind, pos, shape) as f64;
        heights.push((!random.percent(gaps)).then_some(height));
    }
    let mut sinks = Vec::new();
    for _ in 0..random.pick(&[0, 0, 1, 4]) {
        let cell = random.below(shape.cells());
        if heights[cell].is_some() {
            sinks.push(cell);
        }
    }
    Landscape {
        shape,
        heights,
        closed: !sinks.is_empty() && random.percent(50),
        sinks,
        cell_size: random.pick(&[[1.0, 1.0], [1.0, 1.0], [4.0, 3.0]]),
        wraps: false,
    }
}

fn raster_of(land: &Landscape, value_type: ValueType) -> Raster {
    let mut values = value_type.zeros(land.shape.cells());
    for (cell, height) in land.heights.iter().enumerate() {
        values.fill(cell..cell + 1, height.unwrap_or(NODATA));
    }
    let raster = Raster::of(land.shape, values).with_nodata(NODATA);
    match land.cell_size {
        [1.0, 1.0] => raster,
        [width, height] => {
            raster.with_georef(Georef::metres([0.0, width, 0.0, 0.0, 0.0, -height]).unwrap())
        }
    }
}

/// On tiles of any size, at any vector level, in memory or in temporary files.
fn solve(
    random: &mut Random,
    land: &Landscape,
    raster: Raster,
    options: TerrainOptions,
) -> Terrain {
    let side = random.pick(&[3, 8, 100]);
    let tile = Shape {
        rows: random.between(1, side),
        cols: random.between(1, side),
    };
    let mut plan = Plan::of_tiles(land.shape, tile);
    plan.is_limited = random.percent(20);
    let sinks = land.sinks.iter().map(|&cell| land.shape.pos(cell));
    let options = options.sinks(sinks).closed(land.closed);
    let level = random.pick(&vector_levels());
    Terrain::planned(Arc::new(raster), &options, plan, level).unwrap()
}

fn cells_of(raster: &Raster) -> Vec<Option<f64>> {
    let cells = raster.shape().positions();
    cells.map(|pos| raster.get(pos)).collect()
}

fn check(random: &mut Random, longest_side: usize) {
    use ValueType::*;
    let land = draw_landscape(random, longest_side);
    let value_type = random.pick(&[U8, I8, U16, I16, U32, I32, U64, I64, F32, F64]);
    let terrain = solve(
        random,
        &land,
        raster_of(&land, value_type),
        TerrainOptions::new(),
    );
    let filled = terrain.filled().unwrap();
    assert_eq!(filled.values().value_type(), value_type);
    assert_eq!(cells_of(&filled), land.filled(), "{land:?}");
    assert_eq!(
        cells_of(&terrain.directions().unwrap()),
        land.codes(),
        "{land:?}"
    );
    assert_eq!(terrain.flow().unwrap().summary().ending(End::Loop), 0);
}

#[test]
fn every_type_follows_the_rule_on_any_tiles() {
    for_seeds(500, |random| {
        let side = random.pick(&[4, 12, 26]);
        check(random, side);
    });
}

#[test]
fn flats_wider_than_a_word_follow_the_rule() {
    for_seeds(12, |random| check(random, 140));
}

#[test]
fn a_tile_may_have_more_hollows_than_sixteen_bits_hold() {
    let shape = Shape {
        rows: 520,
        cols: 520,
    };
    let height = |pos: Pos| match pos.row % 2 + pos.col % 2 {
        2 => 0,
        _ => 1 + (pos.row * 7 + pos.col * 13) % 50,
    };
    let heights: Vec<u8> = shape.positions().map(|pos| height(pos) as u8).collect();
    let filled_on = |side| {
        let plan = Plan::of_tiles(
            shape,
            Shape {
                rows: side,
                cols: side,
            },
        );
        let raster = Arc::new(Raster::of(shape, heights.clone().into()));
        let terrain = Terrain::planned(raster, &TerrainOptions::new(), plan, vector_levels()[1]);
        terrain.unwrap().filled().unwrap().into_values()
    };
    assert!(filled_on(520) == filled_on(100));
}

#[test]
fn a_globe_has_no_edge_at_its_seam() {
    for_seeds(100, |random| {
        let mut land = draw_landscape(random, 12);
        if land.shape.cols < 3 {
            return;
        }
        land.wraps = true;
        land.cell_size = [1.0, 1.0];
        let width = 360.0 / land.shape.cols as f64;
        let globe = Georef::degrees([-180.0, width, 0.0, 60.0, 0.0, -5.0]).unwrap();
        let raster = raster_of(&land, ValueType::F32).with_georef(globe);
        let terrain = solve(random, &land, raster, TerrainOptions::new());
        assert_eq!(
            cells_of(&terrain.filled().unwrap()),
            land.filled(),
            "{land:?}"
        );
        assert_eq!(terrain.flow().unwrap().summary().ending(End::Loop), 0);
    });
}

#[test]
fn slopes_on_latitude_and_longitude_are_measured_on_the_ground() {
    // A drop of 2 to the east, and of 3 to the north.
    let heights = vec![9u8, 2, 9, 9, 5, 3, 9, 9, 9];
    let way_at = |latitude: f64| {
        let georef = Georef::degrees([0.0, 0.01, 0.0, latitude, 0.0, -0.01]).unwrap();
        let raster = Raster::new(3, 3, heights.clone())
            .unwrap()
            .with_georef(georef);
        let terrain = Terrain::new(raster, &TerrainOptions::new()).unwrap();
        terrain.directions().unwrap().get((1, 1))
    };
    assert_eq!([way_at(10.0), way_at(60.0)], [Some(64.0), Some(1.0)]);
}

#[test]
fn north_on_the_map_gives_a_south_up_raster_the_same_codes() {
    for_seeds(40, |random| {
        let mut land = draw_landscape(random, 12);
        land.sinks.clear();
        land.closed = false;
        land.cell_size = [1.0, 1.0];
        let upside_down =
            |cells: &[Option<f64>], cols| cells.rchunks(cols).flatten().copied().collect();
        let cols = land.shape.cols;
        let expected: Vec<_> = upside_down(&land.codes(), cols);
        land.heights = upside_down(&land.heights, cols);
        let south_up = Georef::metres([0.0, 1.0, 0.0, 0.0, 0.0, 1.0]).unwrap();
        let raster = raster_of(&land, ValueType::I16).with_georef(south_up);
        let terrain = solve(
            random,
            &land,
            raster,
            TerrainOptions::new().north(North::Map),
        );
        assert_eq!(cells_of(&terrain.directions().unwrap()), expected);
        assert_eq!(terrain.flow().unwrap().summary().ending(End::Loop), 0);
    });
}

#[test]
fn heights_that_a_float_cannot_tell_apart_keep_their_order() {
    let top = 1 << 30;
    let heights = vec![
        top + 9,
        top + 9,
        top + 9,
        top + 1,
        top + 2,
        top + 9,
        top + 9,
        top + 9,
        top + 9i32,
    ];
    let terrain = Terrain::new(Raster::new(3, 3, heights).unwrap(), &TerrainOptions::new());
    assert_eq!(
        terrain.unwrap().directions().unwrap().get((1, 1)),
        Some(16.0)
    );
}

#[test]
fn numbers_that_are_no_heights_are_refused_by_name() {
    let refusal = |raster: Raster, options: TerrainOptions| {
        let error = Terrain::new(raster, &options).unwrap_err();
        error.to_string()
    };
    let row = |values: Vec<f64>| Raster::new(1, values.len(), values).unwrap();
    let plain = TerrainOptions::new;
    assert!(refusal(row(vec![5.0, -32768.0, 7.0]), plain()).contains("hold -32768"));
    assert!(refusal(row(vec![5.0, 3.4e38]), plain()).contains("no no-data value"));
    assert!(refusal(row(vec![5.0, f64::INFINITY]), plain()).contains("cell 0,1"));
    assert!(refusal(Raster::new(1, 1, vec![i64::MAX]).unwrap(), plain()).contains("2^53"));
    assert!(refusal(row(vec![1.0, f64::NAN]), plain().sinks([(0, 1)])).contains("on no data"));
    assert!(refusal(row(vec![1.0]), plain().closed(true)).contains("sinks"));
    let with_gaps = row(vec![5.0, f64::NAN, -32768.0]).with_nodata(f64::NAN);
    assert!(refusal(with_gaps, plain()).contains("hold -32768"));
    // A trench is that deep, but so is the ground beside it.
    assert!(Terrain::new(row(vec![-9999.0, -9950.0]), &plain()).is_ok());
}

#[test]
fn filling_can_be_cancelled() {
    let heights = Raster::new(600, 600, vec![0u8; 360_000]).unwrap();
    let stopped = Control::new().on_event(|_| false);
    let outcome = stopped.run(|| Terrain::new(heights, &TerrainOptions::new()));
    assert_eq!(
        outcome.unwrap_err().kind(),
        crate::error::ErrorKind::Cancelled
    );
}
