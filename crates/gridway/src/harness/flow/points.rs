//! What flow says of given points.

use super::plain::{Cell, Plain};
use super::scene::{CELL_KM2, Scene};
use crate::flow::{Layer, Snapped, Trace};
use crate::geo::Distance;
use crate::harness::seeds::for_seeds;
use crate::space::Pos;

/// The index of the first point on a path.
fn first_point(path: &[Pos], points: &[Pos]) -> Option<usize> {
    path.iter()
        .find_map(|pos| points.iter().position(|point| point == pos))
}

#[test]
fn a_watershed_labels_each_cell_with_the_first_point_below_it() {
    for_seeds(400, |random| {
        let scene = Scene::draw(random);
        let points = scene.draw_points(random);
        scene.check(Layer::Watershed(points.clone()), |pos| {
            let walk = scene.plain.walk(pos);
            let point = walk.and_then(|walk| first_point(&walk.cells, &points));
            point.map_or(0.0, |index| index as f64 + 1.0)
        });
    });
}

#[test]
fn a_trace_gives_the_path_below_a_point_and_the_catchment_above() {
    for_seeds(500, |random| {
        let scene = Scene::draw(random);
        let plain = &scene.plain;
        let points = scene.draw_points(random);
        let counts = plain.counts();
        let from_edge = plain.accumulation(|pos| plain.is_on_edge(pos).into());
        let mut expected = Vec::new();
        for &from in &points {
            let walk = plain.walk(from).unwrap();
            expected.push(Trace {
                from,
                end: walk.end,
                last: walk.cells[walk.steps],
                steps: walk.steps as u64,
                upstream: counts[plain.index(from)] as u64,
                touches_edge: from_edge[plain.index(from)] > 0.0,
                next: first_point(&walk.cells[1..], &points),
            });
        }
        assert_eq!(scene.flow.traces(&points).unwrap(), expected);
    });
}

/// The cell within the radius with the least misfit of its count; then the closest; then the first.
fn best_cell(plain: &Plain, from: Pos, radius: f64, misfit: impl Fn(f64) -> f64) -> Snapped {
    let counts = plain.counts();
    let mut candidates = Vec::new();
    for pos in plain.positions() {
        let squared = pos.row.abs_diff(from.row).pow(2) + pos.col.abs_diff(from.col).pow(2);
        let distance = (squared as f64).sqrt();
        if distance <= radius && plain.cell(pos) != Cell::NoData {
            candidates.push((misfit(counts[plain.index(pos)]), distance, pos));
        }
    }
    candidates.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let (_, distance, pos) = candidates[0];
    Snapped { pos, distance }
}

#[test]
fn a_point_snaps_to_its_stated_area_or_else_to_the_largest_stream() {
    for_seeds(400, |random| {
        let scene = Scene::draw_flat(random);
        let radius = random.pick(&[0.0, 1.5, 4.0]);
        let mut gauges = Vec::new();
        let mut expected = Vec::new();
        for from in scene.draw_points(random) {
            // The hundredth keeps the area from lying halfway between two catchments.
            let stated = 0.01 + CELL_KM2 * random.below(9) as f64;
            let area = random.percent(50).then_some(stated);
            gauges.push((from, area));
            expected.push(best_cell(&scene.plain, from, radius, |count| match area {
                Some(area) => (count * CELL_KM2 - area).abs(),
                None => -count,
            }));
        }
        let snapped = scene.flow.snap(&gauges, Distance::Cells(radius));
        assert_eq!(snapped.unwrap(), expected);
    });
}
