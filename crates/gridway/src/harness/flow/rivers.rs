//! Links, sub-basins and height above the streams against plain walks.

use super::plain::Plain;
use super::scene::{CELL_HEIGHT, CELL_KM2, CELL_WIDTH, Scene, draw_weights};
use crate::flow::{Elevation, End, Layer, Link, Threshold};
use crate::grid::{Raster, Scale};
use crate::harness::seeds::{assert_close, for_seeds};
use crate::random::Random;
use crate::space::Pos;

/// A number of cells, and the same as a threshold of either kind.
fn draw_threshold(random: &mut Random) -> (u64, Threshold) {
    let cells = random.pick(&[1, 3, 10]);
    let area = Threshold::Km2(cells as f64 * CELL_KM2);
    (cells, random.pick(&[Threshold::Cells(cells), area]))
}

/// The first cell of each link: the heads, and then the loops that no stream enters.
pub(super) fn starts(plain: &Plain, orders: &[u8]) -> Vec<Pos> {
    let is_stream = |pos: Pos| orders[plain.index(pos)] > 0;
    let mut inflows = vec![0; plain.cells.len()];
    for walk in plain.walks() {
        if is_stream(walk.cells[0]) && walk.cells.len() > 1 {
            inflows[plain.index(walk.cells[1])] += 1;
        }
    }
    let is_head = |pos: &Pos| is_stream(*pos) && inflows[plain.index(*pos)] != 1;
    let mut starts: Vec<_> = plain.positions().filter(is_head).collect();
    for walk in plain.basins() {
        if walk.end == End::Loop && is_stream(walk.root()) && !walk.cells.iter().any(is_head) {
            starts.push(walk.root());
        }
    }
    starts
}

/// Each link's own cells, which stop short of the next start.
fn own_cells<'a>(plain: &'a Plain, starts: &[Pos]) -> Vec<&'a [Pos]> {
    let own = |&start: &Pos| {
        let cells = &plain.walk(start).unwrap().cells;
        let more = cells[1..].iter().take_while(|pos| !starts.contains(pos));
        &cells[..=more.count()]
    };
    starts.iter().map(own).collect()
}

#[test]
fn each_link_knows_its_next_its_length_and_what_drains_through_it() {
    for_seeds(120, |random| {
        let Scene { flow, plain, .. } = Scene::draw_flat(random);
        let (min_cells, threshold) = draw_threshold(random);
        let orders = plain.orders(min_cells);
        let counts = plain.counts();
        let starts = starts(&plain, &orders);
        let network = flow.network(threshold).unwrap();
        assert_eq!(network.count(), starts.len());
        for (index, own) in own_cells(&plain, &starts).into_iter().enumerate() {
            let last = own[own.len() - 1];
            let next = plain.walk(last).unwrap().cells.get(1);
            let cells: Vec<_> = own.iter().chain(next).copied().collect();
            let mut metres = 0.0;
            for pair in cells.windows(2) {
                let (down, right) = pair[0].delta_to(pair[1]);
                metres += (down as f64 * CELL_HEIGHT)
                    .hypot(right as f64 * CELL_WIDTH)
                    .round();
            }
            let link = network.link(index);
            let upstream = counts[plain.index(last)];
            assert_close(link.upstream_km2.unwrap(), upstream * CELL_KM2, &index);
            let expected = Link {
                id: index + 1,
                next_id: starts
                    .iter()
                    .position(|start| Some(start) == next)
                    .map(|at| at + 1),
                order: orders[plain.index(last)],
                cells,
                length_m: Some(metres),
                upstream: upstream as u64,
                upstream_km2: link.upstream_km2,
            };
            assert_eq!(link, expected);
        }
    });
}

#[test]
fn a_subbasin_is_the_cells_that_first_meet_one_link() {
    for_seeds(120, |random| {
        let scene = Scene::draw(random);
        let plain = &scene.plain;
        let min_cells = random.pick(&[1, 3, 10]);
        let mut ids = vec![None; plain.cells.len()];
        let starts = starts(plain, &plain.orders(min_cells));
        for (index, own) in own_cells(plain, &starts).into_iter().enumerate() {
            for &pos in own {
                ids[plain.index(pos)] = Some(index as f64 + 1.0);
            }
        }
        scene.check(Layer::Subbasins(Threshold::Cells(min_cells)), |pos| {
            let mut path = plain.walk(pos).into_iter().flat_map(|walk| &walk.cells);
            path.find_map(|&pos| ids[plain.index(pos)]).unwrap_or(0.0)
        });
    });
}

#[test]
fn hand_is_the_scaled_height_above_the_first_stream_cell() {
    for_seeds(200, |random| {
        let scene = Scene::draw_flat(random);
        let plain = &scene.plain;
        let (min_cells, threshold) = draw_threshold(random);
        let stored = draw_weights(random, plain);
        let mut raster = Raster::new(plain.rows, plain.cols, stored)
            .unwrap()
            .with_nodata(1.0);
        let factor = random.pick(&[1.0, 0.25]);
        let unscaled = raster.clone();
        raster.header.scale = Scale::new(factor, 100.0).unwrap();
        let height = |pos: Pos| unscaled.get(pos).unwrap_or(f64::NAN) * factor;
        let counts = plain.counts();
        scene.check(Layer::Hand(threshold, Elevation::new(raster)), |pos| {
            let mut path = plain.walk(pos).into_iter().flat_map(|walk| &walk.cells);
            let stream = path.find(|&&pos| counts[plain.index(pos)] >= min_cells as f64);
            stream.map_or(f64::NAN, |&stream| height(pos) - height(stream))
        });
    });
}

#[test]
fn an_area_needs_its_unit() {
    for text in ["2km2", " 2 KM² ", "200ha", "2e6m2"] {
        assert_eq!(text.parse::<Threshold>().unwrap(), Threshold::Km2(2.0));
    }
    for text in ["2", "2km", "-1km2", "nankm2", "km2"] {
        assert!(text.parse::<Threshold>().is_err(), "{text}");
    }
}
