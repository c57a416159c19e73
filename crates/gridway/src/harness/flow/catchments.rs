//! Polygons, means and longest paths against plain walks.

use super::plain::Plain;
use super::scene::{CELL_HEIGHT, CELL_WIDTH, Scene, draw_cells, solve};
use crate::flow::{Accumulation, Layer, North, Polygon, Threshold, Tuning};
use crate::geo::{Coordinates, Crs, Georef, Locator};
use crate::grid::Raster;
use crate::harness::seeds::{assert_close, for_seeds};
use crate::random::Random;
use crate::space::{Pos, Shape};
use std::collections::BTreeSet;

type Cells = BTreeSet<Pos>;

fn catchment(plain: &Plain, point: Pos) -> Cells {
    let through = plain.walks().filter(|walk| walk.cells.contains(&point));
    through.map(|walk| walk.cells[0]).collect()
}

/// Enough to lie within one another.
fn many_points(scene: &Scene, random: &mut Random) -> Vec<Pos> {
    let mut points = Vec::new();
    for _ in 0..random.pick(&[1, 4]) {
        points.extend(scene.draw_points(random));
    }
    points
}

/// The cells within a ring, by the sides to their west. The ring must be simple, turn at each
/// corner, and go clockwise if and only if it is an outside.
fn enclosed(ring: &[Pos], is_outside: bool, plain: &Plain) -> Cells {
    let mut windings = vec![0; plain.cells.len()];
    let mut passed = Cells::new();
    for (index, &from) in ring.iter().enumerate() {
        let to = ring[(index + 1) % ring.len()];
        let after = ring[(index + 2) % ring.len()];
        assert!((from.row == to.row) != (from.col == to.col));
        assert!((from.row == to.row) != (to.row == after.row));
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            for col in from.col.min(to.col)..=from.col.max(to.col) {
                let corner = Pos::new(row, col);
                assert!(
                    corner == to || passed.insert(corner),
                    "{ring:?} touches itself"
                );
            }
        }
        for row in from.row.min(to.row)..from.row.max(to.row) {
            for col in from.col..plain.cols {
                windings[row * plain.cols + col] += if to.row < from.row { 1 } else { -1 };
            }
        }
    }
    let inside = if is_outside { 1 } else { -1 };
    assert!(
        windings
            .iter()
            .all(|&winding| winding == 0 || winding == inside)
    );
    let cells = plain.positions();
    cells
        .filter(|&pos| windings[plain.index(pos)] != 0)
        .collect()
}

/// The sets of cells that are joined by edges, in the order of their first.
fn pieces(mut cells: Cells) -> Vec<Cells> {
    let mut pieces = Vec::new();
    while let Some(first) = cells.pop_first() {
        let mut piece = Cells::new();
        let mut reached = vec![first];
        while let Some(Pos { row, col }) = reached.pop() {
            piece.insert(Pos::new(row, col));
            let above = row.wrapping_sub(1);
            let left = col.wrapping_sub(1);
            for next in [(above, col), (row + 1, col), (row, left), (row, col + 1)] {
                reached.extend(cells.take(&next.into()));
            }
        }
        pieces.push(piece);
    }
    pieces
}

fn check_polygons(polygons: &[Polygon], cells: Cells, plain: &Plain) {
    let mut covered = Vec::new();
    for polygon in polygons {
        let mut inside = enclosed(&polygon.rings[0], true, plain);
        for hole in &polygon.rings[1..] {
            for pos in enclosed(hole, false, plain) {
                assert!(inside.remove(&pos), "a hole lies outside its polygon");
            }
        }
        covered.push(inside);
    }
    assert_eq!(covered, pieces(cells));
}

#[test]
fn a_catchment_has_a_valid_polygon_for_each_piece_of_its_cells() {
    for_seeds(250, |random| {
        let scene = Scene::draw(random);
        let points = many_points(&scene, random);
        let outlines = scene.flow.catchments(&points).unwrap();
        assert_eq!(outlines.count(), points.len());
        for (index, &point) in points.iter().enumerate() {
            let cells = catchment(&scene.plain, point);
            check_polygons(&outlines.polygons(index), cells, &scene.plain);
        }
    });
}

#[test]
fn the_polygons_of_basins_and_subbasins_cover_their_labels() {
    for_seeds(80, |random| {
        let Scene { flow, plain, .. } = Scene::draw(random);
        let threshold = Threshold::Cells(random.pick(&[3, 20]));
        let regions = [
            (flow.basin_outlines(), Layer::Basins),
            (
                flow.subbasin_outlines(threshold),
                Layer::Subbasins(threshold),
            ),
        ];
        for (outlines, layer) in regions {
            let outlines = outlines.unwrap();
            let labels = flow.layer(&layer).unwrap();
            let mut cells = vec![Cells::new(); outlines.count()];
            for pos in plain.positions() {
                if let Some(label) = labels.get(pos) {
                    cells[label as usize - 1].insert(pos);
                }
            }
            for (index, cells) in cells.into_iter().enumerate() {
                check_polygons(&outlines.polygons(index), cells, &plain);
            }
        }
    });
}

#[test]
fn the_longest_path_starts_at_the_first_of_the_farthest_cells() {
    // Moves are 300, 400 or 500 metres long, so sums are exact and ties are common.
    let metres = |pair: &[Pos]| {
        let (down, right) = pair[0].delta_to(pair[1]);
        ((down as f64 * CELL_HEIGHT).powi(2) + (right as f64 * CELL_WIDTH).powi(2)).sqrt()
    };
    for_seeds(250, |random| {
        let scene = Scene::draw_flat(random);
        let points = many_points(&scene, random);
        let list_cells = scene.flow.path_lister().unwrap();
        for (path, &point) in scene
            .flow
            .longest_paths(&points)
            .unwrap()
            .iter()
            .zip(&points)
        {
            let mut longest = (-1.0, &[][..]);
            for walk in scene.plain.walks() {
                if let Some(steps) = walk.cells.iter().position(|&pos| pos == point) {
                    let cells = &walk.cells[..=steps];
                    let length: f64 = cells.windows(2).map(metres).sum();
                    if length > longest.0 {
                        longest = (length, cells);
                    }
                }
            }
            assert_eq!(path.length_m, Some(longest.0));
            assert_eq!(list_cells(path, point), longest.1);
        }
    });
}

fn draw_values(random: &mut Random, shape: Shape, georef: Georef) -> Raster {
    let values: Vec<u8> = (0..shape.cells()).map(|_| random.below(20) as u8).collect();
    let raster = Raster::new(shape.rows, shape.cols, values).unwrap();
    raster.with_nodata(0.0).with_georef(georef)
}

fn check_means(scene: &Scene, points: &[Pos], values: &Raster, under: impl Fn(Pos) -> Option<Pos>) {
    let means = scene.flow.means(points, values.clone()).unwrap();
    for (mean, &point) in means.into_iter().zip(points) {
        let cells = catchment(&scene.plain, point).into_iter();
        let found: Vec<_> = cells.filter_map(|pos| values.get(under(pos)?)).collect();
        let expected = found.iter().sum::<f64>() / found.len() as f64;
        assert_close(mean.unwrap_or(f64::NAN), expected, &point);
    }
}

#[test]
fn a_mean_takes_the_value_under_each_centre_on_any_grid() {
    for_seeds(200, |random| {
        let scene = Scene::draw_flat(random);
        let own = scene.flow.georef().unwrap();
        let side = random.pick(&[100.0, 200.0, 730.0, 3000.0]);
        let mut shape = Shape { rows: 40, cols: 30 };
        let mut georef = Georef::metres([600.0, side, 0.0, 9.0 * side, 0.0, -side]).unwrap();
        if random.percent(30) {
            shape = scene.flow.shape();
            georef = own.clone();
        }
        let values = draw_values(random, shape, georef);
        check_means(&scene, &many_points(&scene, random), &values, |pos| {
            let (x, y) = own.centre(pos);
            Coordinates(x, y).as_xy(shape, values.georef()).ok()
        });
    });
}

#[test]
fn a_mean_of_a_raster_in_another_system_is_as_if_each_centre_were_projected() {
    let utm = Crs::parse("+proj=utm +zone=33 +datum=WGS84").unwrap();
    let own = Georef::new([400e3, CELL_WIDTH, 0.0, 5000e3, 0.0, -CELL_HEIGHT], utm).unwrap();
    for_seeds(30, |random| {
        let scene = Scene::draw_on(random, own.clone());
        let shape = Shape {
            rows: 40,
            cols: 600,
        };
        let georef = Georef::degrees([13.74, 0.0002, 0.0, 45.15, 0.0, -0.003]).unwrap();
        let values = draw_values(random, shape, georef);
        let locator = Locator::lon_lat(Some(&own), scene.flow.shape()).unwrap();
        check_means(&scene, &many_points(&scene, random), &values, |pos| {
            let (lon, lat) = locator.position(pos).unwrap();
            Coordinates(lon, lat).as_xy(shape, values.georef()).ok()
        });
    });
}

#[test]
fn a_mean_on_latitude_and_longitude_is_weighted_by_area() {
    for_seeds(40, |random| {
        let plain = draw_cells(random);
        let georef = Georef::degrees([0.0, 1.0, 0.0, 80.0, 0.0, -2.0]).unwrap();
        let tile = Shape { rows: 5, cols: 3 };
        let flow = solve(
            &plain,
            Some((georef.clone(), North::Top)),
            tile,
            Tuning::default(),
        );
        let values = draw_values(random, flow.shape(), georef).with_nodata(99.0);
        let points: Vec<_> = plain.walks().map(|walk| walk.cells[0]).step_by(7).collect();
        let area = Accumulation::new().metric(true);
        let volume = Layer::Accumulation(area.clone().weights(values.clone()));
        let volumes = flow.values_at(&volume, &points).unwrap();
        let areas = flow.values_at(&Layer::Accumulation(area), &points).unwrap();
        for (index, mean) in flow.means(&points, values).unwrap().into_iter().enumerate() {
            assert_close(mean.unwrap(), volumes[index] / areas[index], &index);
        }
    });
}
