//! The public face of a scene: adding to it, and drawing it.

use super::figure::Figure;
use super::scene::{Key, Look, Mark, Scene};
use super::{png, svg, terminal};
use crate::error::Result;
use crate::route::Route;
use crate::space::{Pos, Shape};

/// A grid or a result, ready to draw at any size, with a legend. A small grid shows each cell.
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
    pub(super) fn new(shape: Shape, legend: Vec<Key>, look: impl Fn(usize) -> Look + 'a) -> Self {
        let scene = Scene {
            shape,
            title: String::new(),
            look: Box::new(look),
            routes: Vec::new(),
            marks: Vec::new(),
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
        if !points.is_empty() {
            scene.legend.push(Key::Mark(Mark::Point));
        }
        for &pos in points {
            if scene.shape.contains(pos) {
                scene.marks.push((pos, Mark::Point));
            }
        }
        self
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
