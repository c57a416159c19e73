//! What a picture of a flow shows.

use super::dem::Dem;
use super::layers::Layers;
use crate::error::{Error, Result, bail, quoted};
use crate::flow::{Encoding, Flow, Layer};
use crate::jobs::drawing::Medium;
use crate::jobs::input::Inputs;
use crate::render::Picture;
use crate::space::Pos;
use crate::tiles::Source;
use std::str::FromStr;

/// Up to this many cells, a picture has room for each cell's arrow.
const MOST_CELLS_FOR_FATES: usize = 2500;

/// What to draw. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Fate,
    Basins,
    Rivers,
    Watershed,
}

impl FromStr for View {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "fate" => Self::Fate,
            "basins" => Self::Basins,
            "rivers" => Self::Rivers,
            "watershed" => Self::Watershed,
            _ => bail!(
                "{} is not a view: use {}",
                quoted(name),
                Self::NAMES.join(", ")
            ),
        })
    }
}

impl View {
    /// The names that it parses from.
    pub const NAMES: [&str; 4] = ["fate", "basins", "rivers", "watershed"];
}

/// All that a picture of a flow may show.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub flow: &'a Flow,
    pub dem: Option<&'a Dem>,
    /// Their points have been snapped.
    pub layers: Option<&'a Layers>,
    pub inputs: &'a Inputs,
}

impl Subject<'_> {
    fn points(&self) -> Vec<Pos> {
        self.layers
            .map(|layers| layers.points.cells())
            .unwrap_or_default()
    }

    fn heights(&self) -> Option<&dyn Source> {
        let given = self.layers.and_then(|layers| layers.elevation.as_deref());
        given.or(self.dem.map(|dem| &*dem.heights))
    }

    /// The view when none is asked for: the catchments of any points, or else that of a raster
    /// that is `written`, or else fates for a maze or a few arrows, and otherwise rivers.
    pub fn default_view(&self, written: Option<View>) -> View {
        let is_maze = self.flow.encoding() == Encoding::Letters;
        let is_small = self.flow.shape().cells() <= MOST_CELLS_FOR_FATES;
        if !self.points().is_empty() {
            View::Watershed
        } else if let Some(view) = written {
            view
        } else if (is_maze || is_small) && !self.suits_a_map() {
            View::Fate
        } else {
            View::Rivers
        }
    }

    /// Whether rivers are better drawn as lines than as the accumulation of every cell.
    fn suits_a_map(&self) -> bool {
        self.heights().is_some() || self.layers.is_some_and(|layers| layers.threshold.is_some())
    }

    pub fn picture(&self, view: View, medium: Medium) -> Result<Picture<'static>> {
        let flow = self.flow;
        let points = self.points();
        let threshold = self.layers.and_then(|layers| layers.threshold);
        let is_image = medium != Medium::Text;
        let (mut picture, name) = match view {
            View::Fate => (Picture::fates(flow)?, "where paths end"),
            View::Basins => (Picture::basins(flow, &Layer::Basins)?, "basins"),
            View::Rivers if is_image && self.suits_a_map() => {
                (Picture::catchments(flow, &[], threshold)?, "rivers")
            }
            View::Rivers => (Picture::rivers(flow)?, "accumulation"),
            View::Watershed => (Picture::catchments(flow, &points, threshold)?, "catchments"),
        };
        picture = picture.with_points(&points);
        if is_image {
            picture = picture.with_labels(self.labels());
            if let Some(heights) = self.heights() {
                picture = picture.with_relief(heights)?;
            }
        }
        Ok(picture.titled(&self.inputs.title(name)))
    }

    /// Gauges have their ids, and other points their cells.
    fn labels(&self) -> Vec<(Pos, String)> {
        let mut labels = Vec::new();
        if let Some(layers) = self.layers {
            for point in &layers.points.placed {
                labels.push((point.pos, point.name()));
            }
        }
        labels
    }
}
