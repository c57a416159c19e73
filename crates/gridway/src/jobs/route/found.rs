//! Routes that were found, as GeoJSON and as a picture.

use super::report::Details;
use crate::error::Result;
use crate::formats::Line;
use crate::grid::Grid;
use crate::jobs::drawing::{Drawn, Medium};
use crate::jobs::frame;
use crate::jobs::input::Inputs;
use crate::jobs::outputs;
use crate::jobs::words::rounded;
use crate::render::Picture;
use crate::route::Route;
use std::path::Path;

/// A route with the id of its trip.
pub(super) struct Named {
    pub id: Option<String>,
    pub route: Route,
}

fn line(id: Option<&str>, route: &Route, grid: &Grid) -> Line {
    Line::new(route.waypoints())
        .text("id", id)
        .number("cost", route.cost())
        .number("steps", route.steps() as f64)
        .number("turns", route.turns() as f64)
        .number("length_m", route.length_m(grid).map(rounded))
}

pub(super) fn geojson(routes: &[Named], grid: &Grid, wgs84: bool) -> Result<Vec<u8>> {
    let lines = routes
        .iter()
        .map(|named| line(named.id.as_deref(), &named.route, grid));
    frame::geojson(lines, grid.shape(), grid.georef(), wgs84)
}

pub(super) fn picture<'a>(routes: &[Named], grid: &'a Grid, title: &str) -> Picture<'a> {
    let mut picture = Picture::map(grid).titled(title);
    for named in routes {
        picture = picture.with_route(&named.route);
    }
    picture
}

/// One route that a front end has kept, on the grid where it was found.
pub struct Found<'a> {
    pub route: &'a Route,
    pub grid: &'a Grid,
    pub inputs: &'a Inputs,
}

impl Found<'_> {
    fn alone(&self) -> [Named; 1] {
        [Named {
            id: None,
            route: self.route.clone(),
        }]
    }

    /// Writes the route as GeoJSON; with `wgs84`, in longitude and latitude.
    pub fn write_geojson(&self, path: &Path, wgs84: bool) -> Result<()> {
        outputs::write_alone("geojson", path, self.inputs, || {
            geojson(&self.alone(), self.grid, wgs84)
        })
    }
}

impl Drawn for Found<'_> {
    fn inputs(&self) -> &Inputs {
        self.inputs
    }

    fn render(&self, medium: Medium) -> Result<Vec<u8>> {
        let headline = Details::of(self.route, self.grid).headline();
        let title = self.inputs.title(&headline);
        medium.render(&picture(&self.alone(), self.grid, &title))
    }
}
