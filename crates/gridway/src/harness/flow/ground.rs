//! Flow on latitude and longitude.
//!
//! The library uses the ellipsoid's radii of curvature at one latitude. These tests use other
//! formulas: straight lines between points in space, and the closed form of a zone's area. On cells
//! this small, the two agree to better than a part in ten million.

use super::scene::Scene;
use crate::flow::{Accumulation, Layer};
use crate::geo::Georef;
use crate::harness::seeds::for_seeds;
use crate::random::Random;
use crate::space::Pos;

/// WGS 84, in metres.
const SEMI_MAJOR: f64 = 6_378_137.0;
const SEMI_MINOR: f64 = SEMI_MAJOR * (1.0 - 1.0 / 298.257_223_563);

/// Where a raster's rows and columns lie, in degrees.
struct Graticule {
    /// The latitude of the top of the first row.
    top: f64,
    /// What a row adds to the latitude: below 0 if north is up.
    row_step: f64,
    col_step: f64,
}

impl Graticule {
    fn draw(random: &mut Random) -> Self {
        Self {
            top: random.pick(&[-70.0, -33.5, 0.01, 12.0, 47.25, 75.0]),
            row_step: random.pick(&[-1.0 / 1200.0, -0.004, 0.002]),
            col_step: random.pick(&[1.0 / 1200.0, 0.005]),
        }
    }

    fn georef(&self) -> Georef {
        Georef::degrees([0.0, self.col_step, 0.0, self.top, 0.0, self.row_step]).unwrap()
    }

    /// In radians, so many rows from the top.
    fn latitude(&self, rows: f64) -> f64 {
        (self.top + rows * self.row_step).to_radians()
    }

    /// A cell's centre, in metres from the Earth's.
    fn in_space(&self, pos: Pos) -> [f64; 3] {
        let latitude = self.latitude(pos.row as f64 + 0.5);
        let longitude = ((pos.col as f64 + 0.5) * self.col_step).to_radians();
        let reduced = (SEMI_MINOR / SEMI_MAJOR * latitude.tan()).atan();
        let from_axis = SEMI_MAJOR * reduced.cos();
        [
            from_axis * longitude.cos(),
            from_axis * longitude.sin(),
            SEMI_MINOR * reduced.sin(),
        ]
    }

    fn metres(&self, from: Pos, to: Pos) -> f64 {
        let axes = self.in_space(from).into_iter().zip(self.in_space(to));
        axes.map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
    }

    fn square_km(&self, pos: Pos) -> f64 {
        let top = zone_area(self.latitude(pos.row as f64));
        let bottom = zone_area(self.latitude(pos.row as f64 + 1.0));
        (top - bottom).abs() * self.col_step.to_radians() / 1e6
    }
}

/// The square metres between the equator and a latitude, for one radian of longitude.
fn zone_area(latitude: f64) -> f64 {
    let eccentricity = (1.0 - (SEMI_MINOR / SEMI_MAJOR).powi(2)).sqrt();
    let sine = eccentricity * latitude.sin();
    SEMI_MINOR.powi(2) / (2.0 * eccentricity) * (sine / (1.0 - sine * sine) + sine.atanh())
}

#[test]
fn areas_on_latitude_and_longitude_are_those_of_the_ellipsoid() {
    for_seeds(100, |random| {
        let graticule = Graticule::draw(random);
        let scene = Scene::draw_on(random, graticule.georef());
        let areas = scene.plain.accumulation(|pos| graticule.square_km(pos));
        let layer = Layer::Accumulation(Accumulation::new().metric(true));
        scene.check_with_data(layer, f64::NAN, |cell| areas[cell]);
    });
}

#[test]
fn distances_on_latitude_and_longitude_are_those_of_the_ellipsoid() {
    for_seeds(100, |random| {
        let graticule = Graticule::draw(random);
        let scene = Scene::draw_on(random, graticule.georef());
        let metres = |from, to| graticule.metres(from, to);
        scene.check(Layer::DistanceMetres, |pos| {
            scene.plain.distance(pos, metres)
        });
    });
}
