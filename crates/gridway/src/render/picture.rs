//! The public face of a scene: adding to it, and drawing it.

use super::figure::Figure;
use super::place::Place;
use super::relief::Relief;
use super::scene::{Key, Look, Mark, Scene};
use super::{png, svg, terminal};
use crate::error::Result;
use crate::geo::Georef;
use crate::route::Route;
use crate::space::{Pos, Shape};
use crate::tiles::Source;

/// A grid or a result, ready to draw at any size, with a legend. A small grid shows each cell.
///
/// An image of a georeferenced grid has the ground's own proportions, with coordinates along its
/// sides and a scale bar.
///
/// Drawing takes time in proportion to the cells, and memory in proportion to what is drawn.
pub struct Picture<'a> {
    pub(super) scene: Scene<'a>,
}

impl std::fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({})", self.shape())
    }
}

impl<'a> Picture<'a> {
    /// `look` is given a cell's row-major index.
    pub(super) fn new(
        shape: Shape,
        georef: Option<&Georef>,
        legend: Vec<Key>,
        look: impl Fn(usize) -> Look + 'a,
    ) -> Self {
        let scene = Scene {
            shape,
            extent: shape.window(),
            place: georef.map(|georef| Place::new(georef, shape)),
            title: String::new(),
            look: Box::new(look),
            has_signs: true,
            relief: None,
            strokes: Vec::new(),
            routes: Vec::new(),
            marks: Vec::new(),
            labels: Vec::new(),
            legend,
        };
        Self { scene }
    }

    /// The size of the grid that it shows.
    pub fn shape(&self) -> Shape {
        self.scene.shape
    }

    /// Sets the line of text above an image.
    pub fn titled(mut self, title: &str) -> Self {
        self.scene.title = title.replace(char::is_control, " ");
        self
    }

    /// Adds a route, with its turns and ends marked. One that leaves the grid is not drawn.
    pub fn with_route(mut self, route: &Route) -> Self {
        let scene = &mut self.scene;
        let waypoints = route.waypoints();
        if !waypoints.iter().all(|&pos| scene.shape.contains(pos)) {
            return self;
        }
        if scene.routes.is_empty() {
            // The routes' own ends take the place of those that the map marks.
            scene.marks.clear();
            scene.legend.retain(|key| !matches!(key, Key::Mark(_)));
            let keys = [
                Key::Route,
                Key::Mark(Mark::Turn),
                Key::Mark(Mark::Start),
                Key::Mark(Mark::Goal),
            ];
            scene.legend.splice(0..0, keys);
        }
        if let [_, turns @ .., _] = waypoints {
            for &pos in turns {
                scene.marks.push((pos, Mark::Turn));
            }
        }
        scene.marks.push((waypoints[0], Mark::Start));
        scene
            .marks
            .push((waypoints[waypoints.len() - 1], Mark::Goal));
        scene.routes.push(waypoints.to_vec());
        self
    }

    /// Marks points, such as gauges. Those off the grid are not drawn.
    pub fn with_points(mut self, points: &[Pos]) -> Self {
        let scene = &mut self.scene;
        let marks_before = scene.marks.len();
        for &pos in points {
            if scene.extent.contains(pos) {
                scene.marks.push((pos, Mark::Point));
            }
        }
        if scene.marks.len() > marks_before {
            scene.legend.push(Key::Mark(Mark::Point));
        }
        self
    }

    /// Names cells in an image. No name covers another, or a named cell. Where there is no room for
    /// all, the earlier ones get it, and the legend says so.
    pub fn with_labels(
        mut self,
        labels: impl IntoIterator<Item = (Pos, impl Into<String>)>,
    ) -> Self {
        for (pos, name) in labels {
            let name = name.into();
            if self.scene.extent.contains(pos) && !name.trim().is_empty() {
                self.scene.labels.push((pos, name));
            }
        }
        self
    }

    /// Shades an image by heights that are aligned with the grid, lit from the top left. Slopes are
    /// drawn as steep as it takes to see them.
    pub fn with_relief(mut self, heights: &dyn Source) -> Result<Self> {
        let scene = &mut self.scene;
        let georef = scene.place.as_ref().map(|place| &place.georef);
        heights
            .header()
            .require_aligned("raster of heights", scene.shape, georef)?;
        scene.relief = Relief::of(heights, &scene.frame())?;
        Ok(self)
    }

    /// As text of at most so many columns, with ANSI colours or without. A wider grid is scaled
    /// down.
    pub fn terminal(&self, columns: usize, colour: bool) -> String {
        terminal::draw(&self.scene, columns, colour)
    }

    /// As a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        png::draw(&Figure::of(&self.scene))
    }

    /// As an SVG file.
    pub fn svg(&self) -> Result<String> {
        svg::draw(&Figure::of(&self.scene))
    }
}
