//! Snapping many points at once, which takes the tiles' blocks, against a look at every cell.

use super::plain::Cell;
use super::scene::Scene;
use crate::control::{Control, Event};
use crate::error::ErrorKind;
use crate::flow::{Accumulation, Encoding, Flow, Layer, Snapped};
use crate::geo::{Distance, Georef, Radius};
use crate::grid::Raster;
use crate::harness::seeds::for_seeds;
use crate::random::Random;
use crate::space::Pos;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The cell within the radius with the least misfit; then the closest; then the first.
fn best_cell(scene: &Scene, from: Pos, radius: &Radius, misfit: impl Fn(usize) -> f64) -> Snapped {
    let plain = &scene.plain;
    let mut best = None;
    for (index, pos) in plain.positions().enumerate() {
        let down = pos.row as isize - from.row as isize;
        let mut across = pos.col as isize - from.col as isize;
        if plain.wraps {
            across = across.abs().min(plain.cols as isize - across.abs());
        }
        if plain.cell(pos) == Cell::NoData || !radius.covers(from.row, (down, across)) {
            continue;
        }
        let found = (misfit(index), radius.measure(from.row, (down, across)), pos);
        if best.is_none_or(|best| found < best) {
            best = Some(found);
        }
    }
    let (_, distance, pos) = best.unwrap();
    Snapped { pos, distance }
}

/// The sizes of catchments are the library's own, which other tests check, so that ties are exact.
fn check(random: &mut Random, scene: &Scene, distance: Distance) {
    let flow = &scene.flow;
    let radius = Radius::new(distance, flow.georef(), flow.shape(), "snap").unwrap();
    let counts = flow.accumulation().unwrap().values;
    let in_km2 = Layer::Accumulation(Accumulation::new().metric(true));
    let areas = flow.layer(&in_km2).unwrap().values;

    let mut gauges = Vec::new();
    let mut expected = Vec::new();
    for _ in 0..8 {
        for from in scene.draw_points(random) {
            let own_area = areas.get(scene.plain.index(from));
            let stated = own_area * random.pick(&[0.0, 0.5, 1.0, 3.0, 40.0]);
            let area = random.percent(50).then_some(stated);
            gauges.push((from, area));
            expected.push(best_cell(scene, from, &radius, |cell| match area {
                Some(area) => (areas.get(cell) - area).abs(),
                None => -counts.get(cell),
            }));
        }
    }
    assert_eq!(flow.snap(&gauges, distance).unwrap(), expected);
}

#[test]
fn many_points_snap_within_a_radius_in_cells() {
    for_seeds(150, |random| {
        let scene = Scene::draw(random);
        let cells = random.pick(&[1.0, 5.0, 13.0, 1e6]);
        check(random, &scene, Distance::Cells(cells));
    });
}

#[test]
fn many_points_snap_within_a_radius_in_metres() {
    for_seeds(200, |random| {
        let scene = Scene::draw(random);
        let metres = random.pick(&[1500.0, 5000.0, 2e6, 6e6, 1e9]);
        check(random, &scene, Distance::Metres(metres));
    });
}

#[test]
fn many_points_snap_on_turned_and_on_skewed_cells() {
    let turned = [0.0, 24.0, 6.0, 0.0, 18.0, -8.0];
    let skewed = [0.0, 30.0, 25.0, 0.0, 0.0, -10.0];
    for_seeds(60, |random| {
        let (transform, metres) = random.pick(&[(turned, 200.0), (skewed, 1e6)]);
        let scene = Scene::draw_on(random, Georef::metres(transform).unwrap());
        check(random, &scene, Distance::Metres(metres));
    });
}

#[test]
fn snapping_can_be_cancelled_within_one_tile() {
    let codes = Raster::new(20, 20, vec![1u8; 400]).unwrap();
    let flow = Flow::new(codes, Encoding::Esri).unwrap();
    let gauges = vec![(Pos::new(5, 5), None); 1000];
    let reports = AtomicUsize::new(0);
    let stop_later = Control::new().on_event(move |event| match event {
        Event::Progress {
            task: "snapping", ..
        } => reports.fetch_add(1, Ordering::Relaxed) < 5,
        _ => true,
    });
    let outcome = stop_later.run(|| flow.snap(&gauges, Distance::Cells(9.0)));
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
}
